/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A plane of numbers at any size. */
#pragma once

#include "core/maths.h"

typedef struct
{
  int    width, height;
  float *values;
} DwCells;

static inline size_t
dw_cells_size (const DwCells *cells)
{
  return (size_t) cells->width * cells->height;
}

/* The border repeats. */
static inline float *
dw_cells_address (const DwCells *cells, int x, int y)
{
  return cells->values +
         (size_t) CLAMP (y, 0, cells->height - 1) * cells->width +
         CLAMP (x, 0, cells->width - 1);
}

static inline float
dw_cells_at (const DwCells *cells, int x, int y)
{
  return *dw_cells_address (cells, x, y);
}

/* Bilinear; a cell's centre is at whole numbers. */
static inline float
dw_cells_between (const DwCells *cells, float x, float y)
{
  const float across = dw_max (x, 0.0f), down = dw_max (y, 0.0f);
  const int   left = (int) across, top = (int) down;
  const float right = across - (float) left;

  return dw_mix (dw_mix (dw_cells_at (cells, left, top),
                         dw_cells_at (cells, left + 1, top), right),
                 dw_mix (dw_cells_at (cells, left, top + 1),
                         dw_cells_at (cells, left + 1, top + 1), right),
                 down - (float) top);
}

/* Where a pixel's centre lies among cells of `side` pixels. */
static inline float
dw_among_cells (int place, int side)
{
  return ((float) place + 0.5f) / (float) side - 0.5f;
}

/* These leave `values` for the caller to free. New cells are all zeros. */
gboolean dw_cells_init (DwCells *cells, int width, int height, int side,
                        GError **error);

/* The mean of each square of `side` pixels. */
gboolean dw_cells_reduce (DwCells *cells, const DwCells *from, int side,
                          GError **error);

/* The binomial filter: each round adds a half to the variance. */
void dw_cells_blur (DwCells *cells, int rounds);

static inline void
dw_cells_clear (DwCells *cells)
{
  g_clear_pointer (&cells->values, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwCells, dw_cells_clear)
