#pragma once

#include "core/scene.h"

/* A change in depth for each pixel. */
typedef struct
{
  float right, down;
} DwSlope;

/* As a share of the depth. Ground at the horizon is steeper, and carried on in
 * a straight line it would reach the camera within the pixel. */
#define DW_STEEPEST_SLOPE 0.05f

/* From the gentler side along each axis, so that a step beside the pixel does
 * not count. 0 on the sky. */
static inline DwSlope
dw_depth_slope (const DwScene *scene, int x, int y)
{
  const float *depth = scene->depth;
  const float  z = depth[dw_scene_index (scene, x, y)];

  if (dw_is_sky (z))
    return (DwSlope){ 0 };

  const float most = DW_STEEPEST_SLOPE * fabsf (z);
  const float right =
      dw_minmod (z - depth[dw_scene_clamped_index (scene, x - 1, y)],
                 depth[dw_scene_clamped_index (scene, x + 1, y)] - z);
  const float down =
      dw_minmod (z - depth[dw_scene_clamped_index (scene, x, y - 1)],
                 depth[dw_scene_clamped_index (scene, x, y + 1)] - z);

  return (DwSlope){ dw_clamp (right, -most, most),
                    dw_clamp (down, -most, most) };
}

/* The depth that one pixel spans across a line of equal depth. */
static inline float
dw_slope_span (DwSlope slope)
{
  return dw_max (fabsf (slope.right), fabsf (slope.down));
}

/* 0 up to 0, 1 from 1 on, and smooth between. */
static inline float
dw_ease (float share)
{
  const float t = dw_sat (share);

  return t * t * (3.0f - 2.0f * t);
}
