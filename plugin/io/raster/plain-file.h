/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Files that hold one picture: every format but EXR. */
#pragma once

#include "io/raster/raster.h"

/* At most so many bytes of a regular file that is not empty; else says why not.
 * They are a copy: a mapped file that shrank would end the program. */
GBytes *dw_file_read (const char *path, const char *name, size_t most,
                      GError **error);

/* Fills a raster that has its bytes. Returns the format's name. */
const char *dw_plain_file_read (DwRaster *raster, GError **error);
