/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/folds/relief.h"

/* A ridge of the tilt, as seen from a place on or beside it. */
typedef struct
{
  DwPoint along;  /* a unit vector */
  float   offset; /* to its crest, along dw_across */
  float   height; /* radians above the higher of its feet; 0 if it is none */
  DwPoint feet[2];
} DwRidge;

DwRidge dw_relief_ridge (const DwRelief *relief, DwPoint at);

/* Sums of how the normal swings from crests to feet, times itself, and times
 * how the depth's own normal does. */
typedef struct
{
  float swing, shared;
} DwAgreement;

void dw_relief_weigh (const DwRelief *relief, DwPoint at, DwPoint foot,
                      DwAgreement *sums);
