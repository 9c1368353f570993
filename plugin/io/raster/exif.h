/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The EXIF fields that decide where a pixel is, and how large. */
#pragma once

#include "io/raster/raster.h"

/* Gives the raster its orientation, and a resolution and a copy of `exif` if it
 * has none. `exif` is untrusted, and starts at its byte-order mark. */
void dw_exif_read (const guint8 *exif, size_t size, DwRaster *raster);

/* Of a raster's EXIF: in mm, as on 35 mm film; 0 if it does not say. */
double dw_exif_film_focal_length (GBytes *bytes);
