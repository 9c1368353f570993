/* Normals that are fit to be lit. */
#pragma once

#include "core/scene.h"

/* An anti-aliased pass blends two surfaces' normals where they meet. This gives
 * the normal of the surface that the pixel's depth lies on. */
DwVec3 dw_unmixed_normal (const DwScene *scene, int x, int y);

/* The height of the picture, in scene units, at the middle of its depths. */
static inline float
dw_typical_size (const DwScene *scene)
{
  return dw_clamp (dw_scene_footprint (scene, dw_scene_quantile (scene, 0.5f)) *
                       (float) scene->height,
                   1e-6f, 1e11f);
}
