/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pattern of light on a force field. */
#pragma once

#include "effects/common/surface-grid.h"

typedef enum
{
  DW_PATTERN_NONE,
  DW_PATTERN_HEXAGONS,
  DW_PATTERN_GRID,
  DW_PATTERN_NOISE,
} DwPatternKind;

typedef struct
{
  int           kind;
  DwSurfaceGrid grid;
  float         strength, shimmer;
  float         phase; /* in loops */

  /* The object's, in scene units. A round object is wrapped as a ball about the
   * grid's origin is, and any other from the grid's three sides. */
  float    radius;
  gboolean is_round;
} DwPattern;

typedef struct
{
  float  light;
  DwVec3 ripple; /* how it bends what is behind: view space, scene units */
} DwPatternSample;

DwPatternSample dw_pattern_sample (const DwPattern *pattern,
                                   const DwPatch   *patch);
