/* Where one surface ends in front of another. */
#pragma once

#include "core/scene.h"

/* The least jump, in pixel widths and in quantisation steps. */
#define DW_JUMP_PIXELS 3.0f
#define DW_JUMP_CODES 2.5f

/* Whether the depth jumps between the pixel (x, y) and the one at (dx, dy) from
 * it by more than the slopes on either side explain. */
static inline gboolean
dw_depth_jumps (const DwScene *scene, int x, int y, int dx, int dy)
{
  const float *depth = scene->depth;
  const float  here = depth[dw_scene_index (scene, x, y)];
  const float  next = depth[dw_scene_clamped_index (scene, x + dx, y + dy)];
  const float  z = dw_min (here, next);
  const float  least = DW_JUMP_PIXELS * dw_scene_footprint (scene, z) +
                      DW_JUMP_CODES * dw_scene_depth_step (scene, z);

  if (dw_is_sky (here) || dw_is_sky (next))
    return here != next;
  if (fabsf (next - here) <= least)
    return FALSE;

  const float from = dw_scene_nearness (scene, here);
  const float to = dw_scene_nearness (scene, next);
  const float before =
      from - dw_scene_nearness (
                 scene, depth[dw_scene_clamped_index (scene, x - dx, y - dy)]);
  const float after =
      dw_scene_nearness (
          scene,
          depth[dw_scene_clamped_index (scene, x + 2 * dx, y + 2 * dy)]) -
      to;
  const float explained =
      dw_clamp (to - from, dw_min (dw_min (before, after), 0.0f),
                dw_max (dw_max (before, after), 0.0f));

  return fabsf (to - from - explained) >
         least * dw_scene_nearness_per_unit (scene, dw_max (from, to));
}
