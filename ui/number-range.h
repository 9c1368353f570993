/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The arithmetic of a number's row: its limits, its slider and its units. */
#pragma once

#include "core/scene/scene.h"

/* In the unit that the row shows. */
typedef struct
{
  double   min, max;  /* of what may be typed */
  double   low, high; /* of the slider */
  gboolean is_logarithmic, is_whole;

  /* If above 0, the scale is log (1 + (value − low) / knee). That gives more
   * room to the low end, where most of a deep scene's picture lies. */
  double knee;
} DwNumberRange;

/* The scale of the histogram and the depth view: that of a position's slider.
 */
DwNumberRange dw_depth_range (const DwScene *scene);

/* The share of the depth range that holds half of the picture. */
double dw_depth_median_share (const DwScene *scene);

/* `units` may be NULL. */
DwNumberRange dw_number_range (const DwParam *param, DwUnit unit,
                               const DwUnits *units);

/* Bends the slider so that this share of its range takes half of its length. */
void dw_number_range_bend (DwNumberRange *range, double share);

/* Positions on the slider run from 0 to 1. Its values are round numbers. */
double dw_number_range_position (const DwNumberRange *range, double value);
double dw_number_range_value (const DwNumberRange *range, double position);

/* The same, not rounded and with no limits. */
double dw_number_range_exact (const DwNumberRange *range, double position);

/* How far an arrow key moves `value`. */
double dw_number_range_step (const DwNumberRange *range, double value);

/* Whether `units`, which may be NULL, give that unit a size. */
gboolean dw_number_can_convert (const DwParam *param, DwUnit unit,
                                const DwUnits *units);

/* Whether the slider spans the scene's depth range. */
gboolean dw_number_follows_scene (const DwParam *param);
