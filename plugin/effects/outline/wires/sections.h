/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a row or a column shows of a thin rod that crosses it. */
#pragma once

#include "effects/outline/find/cracks.h"

#define DW_LONGEST_RUN 6 /* pixels: a stout rod, crossed at 45° */

/* Pixels along an axis that stand before the surfaces on both sides. */
typedef struct
{
  DwCrack start;
  int     length; /* 0: there is none */
  float   nearness;
} DwRun;

/* The run that starts at a pixel, whose steps are at least `share` of the
 * distance. */
DwRun dw_run_at (const DwScene *scene, DwCrack start, float share);

/* The pixel coordinate of its middle, along its axis. */
static inline float
dw_run_middle (const DwRun *run)
{
  return (float) (run->start.axis ? run->start.y : run->start.x) +
         0.5f * (float) run->length;
}

/* The nearness that the width of a pixel is worth, and that of the depth's
 * noise. */
static inline float
dw_pixel_nearness (const DwScene *scene, float nearness)
{
  const float z = dw_scene_depth_of_nearness (scene, nearness);

  return (dw_scene_footprint (scene, z) +
          0.5f * dw_scene_depth_step (scene, z)) *
         dw_scene_nearness_per_unit (scene, nearness);
}

/* A thin line in the anti-aliased colour, which shows a wire where the depth
 * has missed it. */
typedef struct
{
  float contrast; /* of square roots, summed over the channels; 0 if none */
  float at;       /* along the axis; NaN if the two sides differ too much */
} DwRidge;

/* The strongest one within a pixel of `near`, a pixel coordinate on the axis of
 * `line`. */
DwRidge dw_ridge_near (const DwScene *scene, DwCrack line, float near);

/* The pixel of that row or column at a coordinate along it. */
static inline DwCrack
dw_section_pixel (DwCrack line, float at)
{
  *(line.axis ? &line.y : &line.x) = (int) floorf (at);
  return line;
}

static inline gboolean
dw_pixel_exists (const DwScene *scene, DwCrack pixel)
{
  return pixel.x >= 0 && pixel.y >= 0 && pixel.x < scene->width &&
         pixel.y < scene->height;
}
