/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "io/raster/raster.h"

/* Refuses an EXR whose compression the library lacks, which the library would
 * not name; and one with an attribute of a false length, for which it could
 * first fill gigabytes. */
gboolean dw_exr_header_check (const char *path, const DwRaster *raster,
                              GError **error);
