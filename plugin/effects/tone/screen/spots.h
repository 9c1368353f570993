/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Spot functions: the order in which the samples of a screen's cell get ink. */
#pragma once

#include "effects/tone/params.h"

/* A side of the square cell, in whole pixels to the right and down, so that all
 * cells have the same pixels. Lines run along it. */
typedef struct
{
  int x, y;
} DwCell;

static inline int
dw_cell_area (DwCell cell)
{
  return cell.x * cell.x + cell.y * cell.y;
}

/* How many equal steps of whole pixels its side is made of. */
static inline int
dw_cell_steps (DwCell cell)
{
  while (cell.y != 0)
    cell = (DwCell){ cell.y, cell.x % cell.y };
  return MAX (ABS (cell.x), 1);
}

#define DW_SPOT_RANKS 4

/* Samples are sorted by the first rank, then by the second, and so on. Where an
 * earlier rank changes, the ink laid so far has a more regular shape. */
typedef struct
{
  double ranks[DW_SPOT_RANKS];
} DwSpot;

/* Of one of the `subsamples` squared samples of pixel (x, y). Ink starts at the
 * centre of pixel (0, 0), and ends half a cell's diagonal from there. */
DwSpot dw_spot_at (DwPattern pattern, DwCell cell, int x, int y, int sample,
                   int subsamples);
