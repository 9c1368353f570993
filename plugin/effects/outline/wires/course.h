/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A track is an array of stations, one for each row or column that a rod
 * crosses. Its course is the straight line that it ends on. */
#pragma once

#include "effects/outline/wires/sections.h"

typedef enum
{
  DW_SIGHT_NOTHING,
  DW_SIGHT_COVERED, /* by something as near as the rod, or nearer */
  DW_SIGHT_RIDGE,
  DW_SIGHT_RUN,
} DwSight;

typedef struct
{
  float    at[2];       /* x and y */
  gboolean is_measured; /* else `at` is only expected */
  DwSight  sight;
  DwRun    run;      /* always has the axis and the nearness */
  float    girth;    /* of the run, at right angles to the rod */
  float    contrast; /* of the ridge */
} DwStation;

static inline DwStation *
dw_station_at (const GArray *track, int i)
{
  return &g_array_index (track, DwStation, i);
}

typedef struct
{
  float centre[2], way[2];
  float nearness, receding; /* at the centre, and for each pixel on */

  /* Means over the last runs. */
  float run_length, girth, contrast;
  int   n_runs;
} DwCourse;

/* Fits the course to the last `memory` sightings. It keeps its sense, and its
 * direction where they tell none. */
void dw_course_fit (DwCourse *course, const GArray *track, int memory);

/* Where it meets the next row or column after a station. */
DwStation dw_course_next (const DwCourse *course, const DwStation *last);
