/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the points of lines by their place: a uniform grid of linked lists. */
#pragma once

#include "effects/outline/inker/inking.h"

#define DW_GRID_CELL 2.0f /* pixels */

/* A point, where it was when the grid was made. */
typedef struct
{
  float   x, y;
  int     line, index;
  guint32 next; /* in its cell; 0 after the last */
} DwSpot;

typedef struct
{
  const DwInking *inking;
  int             columns, rows;
  guint32        *heads;  /* each cell's first spot, or 0 */
  DwSpot         *spots;  /* from 1 on, in the order of lines and points */
  guint32        *starts; /* each line's first spot, and then their end */
} DwGrid;

gboolean dw_grid_init (DwGrid *grid, const DwInking *inking, GError **error);
void     dw_grid_clear (DwGrid *grid);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwGrid, dw_grid_clear)

/* The column or row of a coordinate, of which there are `count`. */
static inline int
dw_grid_slot (float coordinate, int count)
{
  return (int) dw_clamp (coordinate / DW_GRID_CELL, 0.0f, (float) (count - 1));
}

static inline size_t
dw_grid_cell (const DwGrid *grid, float x, float y)
{
  return (size_t) dw_grid_slot (y, grid->rows) * grid->columns +
         dw_grid_slot (x, grid->columns);
}

static inline const DwSpot *
dw_grid_spot (const DwGrid *grid, int line, int index)
{
  return &grid->spots[grid->starts[line] + index];
}

static inline DwLinePoint *
dw_grid_point (const DwGrid *grid, const DwSpot *spot)
{
  return dw_line_point (dw_inking_line (grid->inking, spot->line), spot->index);
}

/* At least `distance`, and infinite for a spot that will not do. */
typedef float (*DwSpotCost) (const DwSpot *spot, float distance,
                             gconstpointer data);

/* The cheapest spot within `radius` of another, or NULL. The stretch of line
 * that leads up to `from` is left out. Without `cost`, it is the nearest. */
const DwSpot *dw_grid_find (const DwGrid *grid, const DwSpot *from,
                            float radius, DwSpotCost cost, gconstpointer data);

/* The spot that an end of an open line rests on, or NULL. */
const DwSpot *dw_grid_contact (const DwGrid *grid, int line, int which);
