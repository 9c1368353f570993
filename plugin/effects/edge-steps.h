/* What the edge repair learns from the depth alone. */
#pragma once

#include "core/scene.h"

static inline float
dw_depth_at (const DwScene *scene, int x, int y)
{
  return scene->depth[dw_scene_clamped_index (scene, x, y)];
}

/* From 0 for equal depths to 1 against the sky. */
static inline float
dw_depth_contrast (float a, float b)
{
  return dw_is_sky (a) || dw_is_sky (b) ? (float) (a != b)
                                        : fabsf (a - b) / (a + b);
}

/* The share of the pixel, from a half to 1, that its own surface covers, judged
 * by where its stair of the jagged edge with the depth `other` begins and ends.
 */
float dw_step_cover (const DwScene *scene, int x, int y, float other);
