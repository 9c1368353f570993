/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Line tracking: follows a rod from a seed, a row or a column at a time. */
#pragma once

#include "effects/outline/wires/course.h"
#include "effects/outline/wires/seeds.h"

/* What is known of each pixel. */
#define DW_WIRE_TAKEN 1u /* by a track */
#define DW_WIRE_TRIED 2u /* by one that came to nothing */
#define DW_WIRE_TINTED                                                      \
  4u                    /* a wire may have a share in its colour and normal \
                         */
#define DW_WIRE_HOLE 8u /* its depth is a wire's */
#define DW_WIRE_EARLIER 16u  /* tinted by a wire before the latest */
#define DW_WIRE_CROSSED 32u  /* tinted by two */
#define DW_WIRE_COVERING 64u /* as near as a wire that tints it, or nearer */

typedef struct
{
  const DwScene *scene;
  float          share; /* the step threshold */
  guint8        *flags; /* for each pixel */
} DwTracker;

/* Replaces the DwStations in `track` with those of the rod through a seed, and
 * takes its pixels. FALSE if no new rod passes there. */
gboolean dw_track_rod (const DwTracker *tracker, const DwSeed *seed,
                       GArray *track);

/* Sets and clears flags on the pixels of a run. */
void dw_run_flag (const DwTracker *tracker, const DwRun *run, guint set,
                  guint clear);

/* Whether a pixel is so near that a rod of this nearness is in it or behind it.
 */
gboolean dw_covers_rod (const DwScene *scene, size_t pixel, float nearness);
