/* Reads a pass from a PNG, JPEG, TIFF or EXR file. Call gegl_init first. */
#pragma once

#include "core/pass.h"

/* The type comes from the content, and the picture is turned upright.
 * `transfer` is DW_AUTO, or the DwTransfer that a colour file's numbers are in,
 * whatever it declares. Sentences for the user are added to `notes`. */
DwPass *dw_file_read (const char *path, DwRole role, int transfer,
                      GPtrArray *notes, GError **error);
