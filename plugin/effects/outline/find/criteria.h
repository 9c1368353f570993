/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a crack is a depth step or a crease, and where exactly it lies. */
#pragma once

#include "effects/outline/find/cracks.h"

/* How many times steeper than its neighbour a smooth surface can get from one
 * pixel to the next. */
#define DW_STEEPENING 1.5f

/* A crease may be shared by three cracks, so one has a third of its angle. */
#define DW_CREASE_LEAST_SHARE 0.33f

/* The least step at a crack, as nearness: a share of the distance, or so many
 * quantisation steps. Unlike other effects' tests, it is not in pixel widths:
 * the user chooses the share, and gets the same lines at any size. */
static inline float
dw_least_step (const DwScene *scene, DwCrack crack, float share, float steps)
{
  const float z = dw_min (dw_crack_depth (scene, crack, 0),
                          dw_crack_depth (scene, crack, 1));

  return dw_max (share *
                     dw_nearness_scale (scene, dw_scene_nearness (scene, z)),
                 steps * dw_nearness_step (scene, z));
}

/* For depth that is sampled at pixel centres. */
gboolean dw_is_sharp_step (const DwCracks *cracks, DwCrack crack);

/* For anti-aliased, enlarged or estimated depth: DwCracks.blur, and the one
 * crack of each blurred step that is its middle. */
int        dw_measure_blur (const DwScene *scene);
gboolean   dw_is_soft_step (const DwCracks *cracks, DwCrack crack);
DwCrossing dw_locate_soft_step (const DwCracks *cracks, DwCrack crack);

/* The turn, in radians, that means nothing. Normals from coarse depth are
 * noisy, and at some point they say nothing about the surface. */
float dw_normal_noise (const DwCracks *cracks, DwCrack crack);

/* Whether the normals turn here but the depth does not, as on a bump map. */
gboolean dw_is_bump (const DwCracks *cracks, DwCrack crack);

/* Once the steps are marked. */
gboolean   dw_is_crease (const DwCracks *cracks, DwCrack crack);
DwCrossing dw_locate_crease (const DwCracks *cracks, DwCrack crack);
