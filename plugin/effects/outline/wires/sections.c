/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/wires/sections.h"

#include "core/scene/geometry.h"

/* Pixel widths by which a rod stands clear of what is behind it. */
#define CLEARANCE 1.5f

/* Least steps that the depth may change by within a rod, for each pixel. */
#define STEEPEST 8.0f

#define RIDGE_REACH 2 /* pixels from a ridge to the clean background */

static float
nearness_along (const DwScene *scene, DwCrack start, int pixels)
{
  const DwCrack at = dw_crack_along (start, pixels);

  return dw_clamped_nearness (scene, at.x, at.y);
}

/* How far a pixel stands before the surface on the side `way`, continued. */
static float
lead (const DwScene *scene, DwCrack start, int pixel, int way)
{
  const float beside = nearness_along (scene, start, pixel + way);

  return nearness_along (scene, start, pixel) - beside -
         dw_max (beside - nearness_along (scene, start, pixel + 2 * way), 0.0f);
}

DwRun
dw_run_at (const DwScene *scene, DwCrack start, float share)
{
  const DwRun none = { start };

  if (!dw_pixel_exists (scene, start))
    return none;

  /* Most pixels fail this, which needs no division. */
  const DwCrack before = dw_crack_along (start, -1);
  const float   z = dw_crack_depth (scene, start, 0);

  if (!(dw_clamped_depth (scene, before.x, before.y) >
        z + 0.5f * dw_scene_footprint (scene, z)))
    return none;

  const float first = nearness_along (scene, start, 0);
  const float least = dw_max (share * dw_nearness_scale (scene, first),
                              CLEARANCE * dw_pixel_nearness (scene, first));
  const float rise = lead (scene, start, 0, -1);
  float       sum = 0.0f;

  for (int i = 0; rise > least && i < DW_LONGEST_RUN; i++)
    {
      const float here = nearness_along (scene, start, i);
      const float fall = lead (scene, start, i, 1);

      /* A rod that recedes is steep across, but less so than its sides. */
      if (fabsf (here - first) >
          dw_min (0.5f * rise, STEEPEST * least * (float) i))
        break;

      sum += here;
      if (fall > least &&
          (fall > 0.5f * dw_min (rise, 2.0f * STEEPEST * least) ||
           lead (scene, start, i + 1, 1) < least))
        return (DwRun){ start, i + 1, sum / (float) (i + 1) };
    }
  return none;
}

static DwVec3
tone_along (const DwScene *scene, DwCrack start, int pixels)
{
  const DwCrack at = dw_crack_along (start, pixels);
  const DwColor color =
      scene->color[dw_scene_clamped_index (scene, at.x, at.y)];

  return (DwVec3){ sqrtf (dw_max (color.r * color.a, 0.0f)),
                   sqrtf (dw_max (color.g * color.a, 0.0f)),
                   sqrtf (dw_max (color.b * color.a, 0.0f)) };
}

static float
total (DwVec3 v)
{
  return fabsf (v.x) + fabsf (v.y) + fabsf (v.z);
}

/* From the middle of three tones, with the background two pixels away. */
static float
centroid (const DwVec3 *tone, DwVec3 peak)
{
  float sum = 0.0f, moment = 0.0f;

  for (int i = -1; i <= 1; i++)
    {
      const float side = 0.5f + 0.5f * (float) i / RIDGE_REACH;
      const float weight =
          dw_max (dw_vec3_dot (tone[i], peak) -
                      dw_mix (dw_vec3_dot (tone[-RIDGE_REACH], peak),
                              dw_vec3_dot (tone[RIDGE_REACH], peak), side),
                  0.0f);

      sum += weight;
      moment += weight * (float) i;
    }
  return moment / sum;
}

DwRidge
dw_ridge_near (const DwScene *scene, DwCrack line, float near)
{
  DwRidge best = { 0.0f, NAN };

  for (int i = 0; scene->color && i < 2; i++)
    {
      const float centre = floorf (near - 0.5f) + (float) i + 0.5f;
      DwVec3      tones[2 * RIDGE_REACH + 1], *tone = tones + RIDGE_REACH;

      for (int j = -RIDGE_REACH; j <= RIDGE_REACH; j++)
        tone[j] = tone_along (scene, dw_section_pixel (line, centre), j);

      const DwVec3 a = dw_vec3_sub (*tone, tone[-RIDGE_REACH]),
                   b = dw_vec3_sub (*tone, tone[RIDGE_REACH]);
      const DwVec3 peak = { dw_minmod (a.x, b.x), dw_minmod (a.y, b.y),
                            dw_minmod (a.z, b.z) };

      if (total (peak) > best.contrast)
        best = (DwRidge){ total (peak),
                          total (dw_vec3_sub (a, b)) < 0.5f * total (peak)
                              ? centre + centroid (tone, peak)
                              : NAN };
    }
  return best;
}
