/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A threshold array: a sample has ink where the tone's coverage is above its
 * threshold, so a darker tone only adds to a lighter one. It is laid like
 * bricks, which can hold a turned screen (Holladay 1980, "An optimum algorithm
 * for halftone generation for displays and hard copies"). */
#pragma once

#include "core/memory.h"

#define DW_MOST_SUBSAMPLES 4 /* along a pixel's side */

typedef struct
{
  gint16 x, y;
} DwTileOffset;

typedef struct
{
  int width, height;
  int shift; /* of each course of bricks against the one above, to the right */

  int    subsamples; /* along a pixel's side */
  float *thresholds; /* between 0 and 1; a pixel's are together */

  /* From each pixel to one that stands for all those that must get their ink
   * together with it. NULL if the tile is smooth. */
  DwTileOffset *anchors;
} DwTile;

/* From 0 to below `modulus`, for a negative number too. */
static inline int
dw_wrap (gint64 number, int modulus)
{
  const int rest = (int) (number % modulus);

  return rest < 0 ? rest + modulus : rest;
}

/* These give the tile's pixel at (x, y) of the page. */
static inline int
dw_tile_row (const DwTile *tile, int y)
{
  return dw_wrap (y, tile->height);
}

static inline int
dw_tile_column (const DwTile *tile, int x, int y)
{
  const gint64 course = (y - dw_tile_row (tile, y)) / tile->height;

  return dw_wrap (x - course * tile->shift, tile->width);
}

static inline int
dw_tile_samples_per_pixel (const DwTile *tile)
{
  return tile->subsamples * tile->subsamples;
}

static inline size_t
dw_tile_size (const DwTile *tile)
{
  return (size_t) tile->width * tile->height * dw_tile_samples_per_pixel (tile);
}

/* Gives it as many subsamples as keep its size within `most`. */
static inline void
dw_tile_subsample (DwTile *tile, size_t most)
{
  tile->subsamples = DW_MOST_SUBSAMPLES;
  while (tile->subsamples > 1 && dw_tile_size (tile) > most)
    tile->subsamples--;
}

static inline gboolean
dw_tile_alloc (DwTile *tile, gboolean is_smooth, GError **error)
{
  tile->thresholds = dw_alloc (dw_tile_size (tile), sizeof (float), error);
  if (tile->thresholds && !is_smooth)
    tile->anchors =
        dw_alloc (dw_tile_size (tile), sizeof (DwTileOffset), error);
  return tile->thresholds && (is_smooth || tile->anchors);
}
