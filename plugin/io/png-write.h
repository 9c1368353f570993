#pragma once

#include <stdio.h>

#include "io/write.h"

/* An RGBA file. The caller checks `file` for errors. */
gboolean dw_png_write (const DwPicture *picture, FILE *file, GError **error);
