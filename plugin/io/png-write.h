#pragma once

#include "core/color.h"

/* An RGBA file of 8 or 16 `bits`. Spoils `pixels`. */
GBytes *dw_png_encode (DwColor *pixels, int width, int height, int bits,
                       GError **error);
