/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A uniform grid that finds the points near a place. */
#pragma once

#include "effects/outline/vector/plane.h"

typedef struct DwGrid DwGrid;

/* `points` must outlive it. */
DwGrid *dw_grid_new (const DwPoint *points, int count);
void    dw_grid_free (DwGrid *grid);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwGrid, dw_grid_free)

void dw_grid_remove (DwGrid *grid, int index);

/* Sets the ints of `found` to the indices of the points within `radius`. */
void dw_grid_find (const DwGrid *grid, DwPoint at, float radius, GArray *found);
