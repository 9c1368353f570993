/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Measures along one line, and filters for profiles: a number for each point.
 * Radii are in points, which is about pixels. */
#pragma once

#include "effects/outline/plane.h"

static inline float
dw_point_distance (const DwLinePoint *a, const DwLinePoint *b)
{
  return dw_length (a->x - b->x, a->y - b->y);
}

/* The index of the first point (0) or the last (1). */
static inline int
dw_end_index (const DwLine *line, int which)
{
  return which ? dw_line_count (line) - 1 : 0;
}

float dw_line_length (const DwLine *line);
float dw_line_mean_width (const DwLine *line);

/* Unit vectors, or 0 on a line of no length: its direction at a point, and that
 * in which an end leaves it. */
DwPoint dw_line_tangent (const DwLine *line, int index);
DwPoint dw_line_heading (const DwLine *line, int which);

/* Zeros. Use g_free. */
static inline float *
dw_profile_new (const DwLine *line)
{
  return g_new0 (float, dw_line_count (line));
}

/* The mean, the greatest and the least within a radius. */
void dw_profile_blur (float *profile, const DwLine *line, float radius);
void dw_profile_dilate (float *profile, const DwLine *line, float radius);
void dw_profile_erode (float *profile, const DwLine *line, float radius);

/* A majority filter, for a profile of 0 and 1. */
void dw_profile_vote (float *profile, const DwLine *line, float radius);

/* Turns steps into ramps that are gentle for the line's width. */
void dw_profile_ease (float *profile, const DwLine *line);
