/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A picture with its depth map beside, below or above it, in one file. */
#pragma once

#include "io/maps/file-keys.h"
#include "io/raster/raster.h"

/* In the upright raster. They leave out a white gap and captions. */
typedef struct
{
  GeglRectangle picture, map;
} DwHalves;

/* They are empty if the raster is too small. */
DwHalves dw_halves_measure (const DwRaster *raster, DwLayout layout);

/* The layout that the pixels show. */
DwLayout dw_halves_guess (const DwRaster *raster);

/* Whether all of it is a map that was painted with a colour map. */
gboolean dw_raster_is_painted (const DwRaster *raster);
