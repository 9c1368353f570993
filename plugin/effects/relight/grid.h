/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo's normals and shadows, for any place and depth. Its map has slopes
 * where the picture has steps, and knows nothing of loose hair, which so takes
 * the light of the nearest surface that is as far away. */
#pragma once

#include "core/scene/scene.h"
#include "core/vector.h"

typedef struct
{
  int     columns, rows;
  DwPoint density; /* cells to a pixel */
  float   lowest;  /* nearness */
  float   levels_per_nearness;

  /* Weighted sums: of normals, with the weight last; and of the share of each
   * light that is stopped, or NULL. */
  DwQuad *normals, *shadows;
} DwShapeGrid;

/* A reduced scene that has only the depth and normals of a photo's main
 * surfaces, for the grid to be filled from. */
DwScene *dw_shape_samples (const DwScene *scene, DwJob *job, GError **error);

/* `shadows` has a value for each of the `samples`, or is NULL. The grid starts
 * as zeros, and smooths over `radius` of the scene's pixels. */
gboolean dw_shape_grid_fill (DwShapeGrid *grid, const DwScene *scene,
                             const DwScene *samples, const DwQuad *shadows,
                             float radius, DwJob *job, GError **error);
void     dw_shape_grid_clear (DwShapeGrid *grid);

/* For the surfaces at `depths` in `count` pixels from (x, y). The normals are
 * not of unit length. `shadows` is filled only if the grid has any. */
void dw_shape_grid_read (const DwShapeGrid *grid, const DwScene *scene, int x,
                         int y, int count, const float *depths, DwVec3 *normals,
                         DwQuad *shadows);

/* Whether the grid would take two depths for one surface's. */
gboolean dw_shape_grid_joins (const DwShapeGrid *grid, const DwScene *scene,
                              float a, float b);
