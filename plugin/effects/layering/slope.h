#pragma once

#include "core/scene.h"

/* A change in depth for each pixel. */
typedef struct
{
  float right, down;
} DwSlope;

/* From the gentler side along each axis, so that a step beside the pixel does
 * not count. 0 on the sky. */
static inline DwSlope
dw_depth_slope (const DwScene *scene, int x, int y)
{
  const float *depth = scene->depth;
  const float  z = depth[dw_scene_index (scene, x, y)];

  if (dw_is_sky (z))
    return (DwSlope){ 0 };
  return (DwSlope){
    dw_minmod (z - depth[dw_scene_clamped_index (scene, x - 1, y)],
               depth[dw_scene_clamped_index (scene, x + 1, y)] - z),
    dw_minmod (z - depth[dw_scene_clamped_index (scene, x, y - 1)],
               depth[dw_scene_clamped_index (scene, x, y + 1)] - z)
  };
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
