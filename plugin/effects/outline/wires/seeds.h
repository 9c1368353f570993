/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The places from which to track wires. */
#pragma once

#include "effects/outline/wires/sections.h"

typedef struct
{
  DwRun run;
  int   support; /* runs that follow on from it without a gap, and itself */
  float slope;   /* of their middles, from one row or column to the next */
} DwSeed;

/* An array of every short run, the best supported first. It is empty if the
 * depth is mere noise. */
GArray *dw_seeds_find (const DwScene *scene, float share, DwJob *job,
                       GError **error);

/* The run in a row or column whose middle is nearest to `near`, among those
 * within `reach` pixels of it and `leeway` of the nearness. */
typedef struct
{
  float near, reach;
  float nearness, leeway;
} DwExpected;

DwRun dw_run_near (const DwScene *scene, DwCrack line, DwExpected expected,
                   float share);
