/* SPDX-License-Identifier: GPL-3.0-or-later */
/* All is measured in cells along the grid's axes. Whatever moves is a function
 * of the phase's sine and cosine, so it loops. */
#include "config.h"

#include "effects/intersect/pattern.h"

#include "effects/intersect/cells.h"
#include "effects/intersect/noise.h"

#define TURN (2.0f * (float) G_PI)

/* A wave of light climbs the object. Its length is in radii, and its trough and
 * its crest are shares of the steady light. */
#define WAVE_LENGTH 1.1f
#define WAVE_TROUGH 0.25f
#define WAVE_CREST 1.6f

/* The light in a hexagon, as shares of its lines': next to them, and all over
 * when it flashes. */
#define BEVEL_LIGHT 0.14f
#define FLASH_LIGHT 0.3f

/* The means of the cube of 1 − inset, and of a flash. */
#define MEAN_BEVEL 0.4f
#define MEAN_FLASH 0.1f

/* Two sides' hexagons cross-fade where the normal's parts along them are within
 * this of each other. */
#define SIDE_BLEND 0.12f

/* Noise: its largest swirls, and how far each layer circles, in cells. */
#define SWIRL 2.0f
#define ORBIT 0.3f
#define NOISE_RANGE 0.6f /* a blur this wide leaves only the mean */
#define MIST_LIGHT 0.12f

/* Its ripple is in cells, along the grid's axes. */
typedef DwPatternSample Sample;

/* The patch, moved straight from or to the origin onto a ball. */
static DwPatch
onto_ball (const DwPatch *patch, float radius)
{
  const DwVec3 out = dw_vec3_normalize (patch->point);
  const float  gain = radius / dw_vec3_length (patch->point);
  DwPatch      moved = { dw_vec3_scale (out, radius), out };

  moved.right = dw_vec3_scale (
      dw_vec3_sub (patch->right,
                   dw_vec3_scale (out, dw_vec3_dot (out, patch->right))),
      gain);
  moved.down = dw_vec3_scale (
      dw_vec3_sub (patch->down,
                   dw_vec3_scale (out, dw_vec3_dot (out, patch->down))),
      gain);
  return moved;
}

/* 1 at whole numbers, and 0 halfway between. */
static inline float
pulse (float loops)
{
  return dw_sat (0.5f + 0.5f * cosf (TURN * loops));
}

/* Each cell is a weak lens, and flashes once in a loop. */
static Sample
light_hexagon (const DwPattern *pattern, DwHexagon hexagon, DwVec3 point)
{
  const float moment =
      4.0f * dw_solid_noise (dw_vec3_add (dw_vec3_scale (hexagon.centre, 1.37f),
                                          (DwVec3){ 0.3f, 0.6f, 0.45f }));
  const float flash = powf (pulse (pattern->phase + moment), 32.0f);
  const float outset = 1.0f - hexagon.inset;
  const float fill = BEVEL_LIGHT * dw_mix (MEAN_BEVEL, outset * outset * outset,
                                           hexagon.sharpness) +
                     FLASH_LIGHT * pattern->shimmer *
                         dw_mix (MEAN_FLASH, flash, hexagon.sharpness);

  return (Sample){ dw_mix (fill, 1.0f, hexagon.lines),
                   dw_vec3_scale (dw_vec3_sub (hexagon.centre, point),
                                  0.5f * hexagon.inset * hexagon.sharpness) };
}

/* Swaps z with another axis; twice, that changes nothing. */
static inline DwVec3
seen_along (DwVec3 v, int axis)
{
  return axis == 0   ? (DwVec3){ v.z, v.y, v.x }
         : axis == 1 ? (DwVec3){ v.x, v.z, v.y }
                     : v;
}

/* Triplanar mapping. */
static Sample
hexagons_from_sides (const DwPattern *pattern, const DwPatch *patch)
{
  const float parts[] = { fabsf (patch->normal.x), fabsf (patch->normal.y),
                          fabsf (patch->normal.z) };
  const float most = dw_max (parts[0], dw_max (parts[1], parts[2]));
  Sample      sum = { 0 };
  float       weights = 0.0f;

  for (int axis = 0; axis < 3; axis++)
    {
      const float weight = parts[axis] - most + SIDE_BLEND;
      DwPatch     side = { .point = seen_along (patch->point, axis),
                           .right = seen_along (patch->right, axis),
                           .down = seen_along (patch->down, axis) };

      if (weight <= 0.0f)
        continue;
      side.point.z = 0.0f;

      const Sample sample = light_hexagon (
          pattern, dw_hexagon_on_plane (&side, pattern->grid.line), side.point);

      sum.light += weight * sample.light;
      sum.ripple = dw_vec3_add (
          sum.ripple, dw_vec3_scale (seen_along (sample.ripple, axis), weight));
      weights += weight;
    }
  return (Sample){ sum.light / weights,
                   dw_vec3_scale (sum.ripple, 1.0f / weights) };
}

/* The nth layer of noise, at a point in its own cells. Each has its axes turned
 * and circles its own way, so that their sum churns and does not slide. */
static float
noise_layer (const DwPattern *pattern, int n, DwVec3 point)
{
  const float  angle = TURN * (pattern->phase + 0.38f * (float) n);
  const DwVec3 turned = {
    (2.0f * point.x + 2.0f * point.y - point.z) / 3.0f,
    (2.0f * point.y + 2.0f * point.z - point.x) / 3.0f,
    (2.0f * point.z + 2.0f * point.x - point.y) / 3.0f,
  };

  return dw_solid_noise (
      dw_vec3_add (seen_along (turned, n % 3),
                   (DwVec3){ ORBIT * cosf (angle), ORBIT * sinf (angle),
                             7.3f * (float) n }));
}

/* A thread of light where a noise passes 0. A blur widens and dims it. */
static float
thread (float noise, float width, float blur)
{
  const float spread = dw_min (blur, NOISE_RANGE);
  const float square = width * width + spread * spread + 1e-12f;

  return width * sqrtf (square) / (square + noise * noise);
}

/* Threads like those of a plasma, in a thin mist. */
static Sample
plasma (const DwPattern *pattern, const DwPatch *patch)
{
  const DwVec3 point = dw_vec3_scale (patch->point, 1.0f / SWIRL);
  const float  pixel =
      dw_max (dw_vec3_length (patch->right), dw_vec3_length (patch->down)) /
      SWIRL;
  float layers[5];

  /* A layer that is too fine for the pixels fades out. */
  for (int n = 0; n < 5; n++)
    {
      static const float frequencies[] = { 1.0f, 1.3f, 0.6f, 2.9f, 6.1f };

      layers[n] =
          noise_layer (pattern, n, dw_vec3_scale (point, frequencies[n])) *
          dw_sat (2.0f - 4.0f * pixel * frequencies[n]);
    }

  const float detail = 0.3f * layers[3] + 0.1f * layers[4];
  const float width = 0.45f * pattern->grid.line;
  const float cloud = dw_smoothstep (0.5f + 1.3f * layers[2]);
  const float threads =
      thread (layers[0] + detail, width, pixel) * dw_mix (0.25f, 1.0f, cloud) +
      thread (layers[1] - detail, 0.6f * width, 1.3f * pixel) * 0.5f *
          (1.0f - cloud);

  return (Sample){ threads + MIST_LIGHT * cloud * dw_sat (0.5f + 2.0f * detail),
                   dw_vec3_scale ((DwVec3){ layers[0], layers[1], layers[3] },
                                  0.4f) };
}

static Sample
sample_kind (const DwPattern *pattern, const DwPatch *local, float radius)
{
  const float line = pattern->grid.line;

  if (pattern->kind == DW_PATTERN_NOISE)
    return plasma (pattern, local);
  if (!pattern->is_round)
    return pattern->kind == DW_PATTERN_GRID
               ? (Sample){ dw_surface_grid_cover (&pattern->grid, local) }
               : hexagons_from_sides (pattern, local);

  const DwPatch ball = onto_ball (local, radius);

  if (pattern->kind == DW_PATTERN_GRID)
    return (Sample){ dw_squares_on_ball (&ball, radius, line) };
  return light_hexagon (pattern, dw_hexagon_on_ball (&ball, radius, line),
                        ball.point);
}

static float
wave_gain (const DwPattern *pattern, const DwPatch *local, float radius)
{
  const float length = WAVE_LENGTH * radius;
  const float blur = dw_patch_blur (local, (DwVec3){ 0, 1, 0 }) / length;
  const float height =
      dw_mix (0.5f, pulse (local->point.y / length - pattern->phase),
              dw_sat (2.0f - 4.0f * blur));

  return dw_mix (1.0f, dw_mix (WAVE_TROUGH, WAVE_CREST, height * height),
                 pattern->shimmer);
}

DwPatternSample
dw_pattern_sample (const DwPattern *pattern, const DwPatch *patch)
{
  const DwSurfaceGrid *grid = &pattern->grid;
  const DwPatch        local = dw_surface_grid_localise (grid, patch);
  const float  radius = dw_clamp (pattern->radius / grid->size, 1e-3f, 1e6f);
  const Sample sample = sample_kind (pattern, &local, radius);
  const DwVec3 ripple =
      dw_vec3_add (dw_vec3_add (dw_vec3_scale (grid->axes[0], sample.ripple.x),
                                dw_vec3_scale (grid->axes[1], sample.ripple.y)),
                   dw_vec3_scale (grid->axes[2], sample.ripple.z));

  /* Absurd sizes overflow, and then give no light. */
  return (DwPatternSample){
    pattern->strength * dw_clamp (sample.light, 0.0f, 2.0f) *
        wave_gain (pattern, &local, radius),
    dw_vec3_scale (ripple, grid->size),
  };
}
