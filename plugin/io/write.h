/* Writes a picture as PNG or EXR. Call gegl_init first. */
#pragma once

#include "core/color.h"

typedef enum
{
  DW_FORMAT_PNG_8, /* sRGB, straight alpha */
  DW_FORMAT_PNG_16,
  DW_FORMAT_EXR, /* linear, premultiplied, 32-bit float */
} DwFormat;

/* Says before any work is done whether `path` can be written. */
gboolean dw_file_check_writable (const char *path, GError **error);

/* The file appears whole or not at all. `pixels` serve as working space, and
 * are left spoilt. */
gboolean dw_file_write (const char *path, DwFormat format, DwColor *pixels,
                        int width, int height, GError **error);
