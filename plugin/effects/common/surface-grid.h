/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Anti-aliased lines that lie on surfaces. A grid is where three sets of evenly
 * spaced planes cut them, so it needs no texture coordinates and has no seams.
 */
#pragma once

#include "effects/common/shapes.h"

/* The piece of a surface that one pixel shows. */
typedef struct
{
  DwVec3 point, normal;
  DwVec3 right, down; /* along the surface, to the next pixels */
} DwPatch;

typedef struct
{
  float size; /* of a cell, in scene units */
  float line; /* a line's width, in cells */

  /* In view space. The axes are at right angles, and the second is up. */
  DwVec3 origin, axes[3];
} DwSurfaceGrid;

/* Of a surface that the ray meets at depth z. */
DwPatch dw_patch_on_ray (const DwScene *scene, const DwRay *ray, float z,
                         DwVec3 normal);

/* Of the scene's own surface in a solid pixel. */
DwPatch dw_patch_of_pixel (const DwScene *scene, int x, int y);

/* The width of the filter that anti-aliases lines across `direction`. It is
 * more than a pixel's, since thin bright lines would look like ropes. */
static inline float
dw_patch_blur (const DwPatch *patch, DwVec3 direction)
{
  const float right = dw_vec3_dot (patch->right, direction);
  const float down = dw_vec3_dot (patch->down, direction);

  return 1.4f * sqrtf (right * right + down * down);
}

/* With a line of this width at every whole number, the share that they cover of
 * the stretch `blur` long round `place`. Lines too close to tell apart give
 * their average. */
float dw_lines_cover (float place, float blur, float width);

/* The share that two sets of lines cover together. */
static inline float
dw_lines_cross (float a, float b)
{
  return a + b - a * b;
}

/* Sets the axes: the third is `front`, and the second as near to the scene's up
 * as that allows. */
void dw_surface_grid_face (DwSurfaceGrid *grid, const DwScene *scene,
                           DwVec3 front);

/* Sets the axes to follow the scene's ground, and the walls in the normals of
 * `surfaces`, which is the scene or its object. */
void dw_surface_grid_align (DwSurfaceGrid *grid, const DwScene *scene,
                            const DwScene *surfaces);

/* A view-space patch along the grid's axes, measured in cells. */
DwPatch dw_surface_grid_localise (const DwSurfaceGrid *grid,
                                  const DwPatch       *patch);

/* The share of such a local patch that the lines cover. */
float dw_surface_grid_cover (const DwSurfaceGrid *grid, const DwPatch *local);
