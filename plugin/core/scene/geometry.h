/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The shape of the surfaces, from their depth alone. */
#pragma once

#include "core/scene/scene.h"

/* These three repeat the border for a place outside the picture. */
static inline float
dw_clamped_depth (const DwScene *scene, int x, int y)
{
  return scene->depth[dw_scene_clamped_index (scene, x, y)];
}

static inline float
dw_clamped_nearness (const DwScene *scene, int x, int y)
{
  return dw_scene_nearness (scene, dw_clamped_depth (scene, x, y));
}

static inline float
dw_depth_at (const DwScene *scene, float x, float y)
{
  return scene->depth[dw_scene_index (
      scene, (int) dw_clamp (x, 0.0f, (float) scene->width - 1.0f),
      (int) dw_clamp (y, 0.0f, (float) scene->height - 1.0f))];
}

/* The middle pixel of the nth cell of a side × side grid over the picture. */
static inline void
dw_grid_pixel (const DwScene *scene, int side, int n, int *x, int *y)
{
  *x = (2 * (n % side) + 1) * scene->width / (2 * side);
  *y = (2 * (n / side) + 1) * scene->height / (2 * side);
}

/* The view-space point at a pixel's centre and depth z. */
static inline DwVec3
dw_pixel_point (const DwScene *scene, int x, int y, float z)
{
  return dw_scene_point (scene, (float) x + 0.5f, (float) y + 0.5f, z);
}

/* A share of the picture's height, in scene units at depth z. */
static inline float
dw_view_height (const DwScene *scene, float share, float z)
{
  return share * (float) scene->height * dw_scene_footprint (scene, z);
}

/* The picture's height at the middle of its depths. */
static inline float
dw_typical_size (const DwScene *scene)
{
  return dw_clamp (dw_view_height (scene, 1, dw_scene_quantile (scene, 0.5f)),
                   1e-6f, 1e11f);
}

/* Normals without a pass: for the scene, and for one pixel. */
gboolean dw_normal_derive (DwScene *scene, DwJob *job, GError **error);
DwVec3   dw_normal_from_depth (const DwScene *scene, int x, int y);

/* The change in nearness from a solid pixel to the next, along its surface. */
void dw_depth_slopes (const DwScene *scene, int x, int y, float *right,
                      float *down);

/* The same along (dx, dy), cheaply, from the gentler side: the other may be a
 * step. 0 where the surface ends on both sides, so no depth is invented. */
static inline float
dw_depth_gentle_slope (const DwScene *scene, int x, int y, int dx, int dy)
{
  const float here = dw_clamped_nearness (scene, x, y);

  return dw_minmod (here - dw_clamped_nearness (scene, x - dx, y - dy),
                    dw_clamped_nearness (scene, x + dx, y + dy) - here);
}

/* A depth whose nearness has grown by `shift`, unless that takes it past the
 * camera or towards the horizon. */
static inline float
dw_depth_shifted (const DwScene *scene, float depth, float shift)
{
  const float moved = dw_scene_depth_of_nearness (
      scene, dw_scene_nearness (scene, depth) + shift);

  return shift != 0.0f && moved > 0.0f && moved < 2.0f * depth ? moved : depth;
}

/* The depth at pixel coordinates inside the picture. The nearest pixel alone
 * would turn a plane into uneven stairs, so its surface is followed there. */
static inline float
dw_depth_sample (const DwScene *scene, double spot_x, double spot_y)
{
  const int   x = (int) spot_x, y = (int) spot_y;
  const float depth = scene->depth[dw_scene_index (scene, x, y)];

  if (dw_is_sky (depth) || (spot_x == x + 0.5 && spot_y == y + 0.5))
    return depth;
  return dw_depth_shifted (scene, depth,
                           dw_depth_gentle_slope (scene, x, y, 1, 0) *
                                   (float) (spot_x - x - 0.5) +
                               dw_depth_gentle_slope (scene, x, y, 0, 1) *
                                   (float) (spot_y - y - 0.5));
}

/* A change for each pixel. */
typedef struct
{
  float right, down;
} DwSlope;

/* The gentler slopes of a solid pixel's depth itself, not of its nearness. */
static inline DwSlope
dw_depth_gradient (const DwScene *scene, int x, int y)
{
  const float    *z = scene->depth + dw_scene_index (scene, x, y);
  const ptrdiff_t up = y > 0 ? -scene->width : 0;
  const ptrdiff_t down = y + 1 < scene->height ? scene->width : 0;

  return (DwSlope){ dw_minmod (*z - z[-(x > 0)], z[x + 1 < scene->width] - *z),
                    dw_minmod (*z - z[up], z[down] - *z) };
}

/* As a share of the depth. Ground at the horizon is steeper, and carried on in
 * a straight line it would reach the camera within the pixel. */
#define DW_STEEPEST_SLOPE 0.05f

/* The same, no steeper than that, and 0 on the sky. */
static inline DwSlope
dw_limited_gradient (const DwScene *scene, int x, int y)
{
  const float z = scene->depth[dw_scene_index (scene, x, y)];

  if (dw_is_sky (z))
    return (DwSlope){ 0 };

  const float   most = DW_STEEPEST_SLOPE * fabsf (z);
  const DwSlope slope = dw_depth_gradient (scene, x, y);

  return (DwSlope){ dw_clamp (slope.right, -most, most),
                    dw_clamp (slope.down, -most, most) };
}

/* The depth that one pixel spans across a line of equal depth. */
static inline float
dw_slope_span (DwSlope slope)
{
  return dw_max (fabsf (slope.right), fabsf (slope.down));
}

/* "Is this a step (a depth discontinuity)?" has a test for each purpose:
 *
 * - dw_depth_jumps: where a body ends. In pixel widths, as its thickness is.
 *   effects/common/denoise.c asks for more of a noisy map.
 * - effects/common/edge-steps.c: where a pixel may mix two colours. A share of
 *   the depth, which is the same at any scale; it looks along diagonals too.
 * - effects/common/interleave.c: a weight, not a verdict; creases count too.
 * - effects/outline: the user's threshold, and a test for blurred steps.
 * - effects/defocus: a change in blur radius, since no other step shows.
 * - decode/enlarge.c: between the samples of a small map, along their slopes.
 * - decode/depth/repair/snap.c: across a window, as an estimate's are blurred.
 *
 * Where they count quantisation steps ("codes") they want more than two, since
 * rounding leaves one unexplained and a little curvature a second. */
#define DW_JUMP_CODES 2.5f
#define DW_JUMP_PIXELS 3.0f

/* Whether the depth jumps between the pixel (x, y) and the one at (dx, dy) from
 * it by more than the slopes on either side explain. */
static inline gboolean
dw_depth_jumps (const DwScene *scene, int x, int y, int dx, int dy)
{
  const float here = scene->depth[dw_scene_index (scene, x, y)];
  const float next = dw_clamped_depth (scene, x + dx, y + dy);
  const float z = dw_min (here, next);
  const float least = DW_JUMP_PIXELS * dw_scene_footprint (scene, z) +
                      DW_JUMP_CODES * dw_scene_depth_step (scene, z);

  if (dw_is_sky (here) || dw_is_sky (next))
    return here != next;
  if (fabsf (next - here) <= least)
    return FALSE;

  const float from = dw_scene_nearness (scene, here);
  const float to = dw_scene_nearness (scene, next);
  const float before = from - dw_clamped_nearness (scene, x - dx, y - dy);
  const float after = dw_clamped_nearness (scene, x + 2 * dx, y + 2 * dy) - to;
  const float explained =
      dw_clamp (to - from, dw_min (dw_min (before, after), 0.0f),
                dw_max (dw_max (before, after), 0.0f));

  return fabsf (to - from - explained) >
         least * dw_scene_nearness_per_unit (scene, dw_max (from, to));
}
