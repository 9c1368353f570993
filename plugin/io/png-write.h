#pragma once

#include "io/write.h"

/* An RGBA file. */
GBytes *dw_png_encode (const DwPicture *source, GError **error);
