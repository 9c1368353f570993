/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Straight lines in the picture's plane. */
#pragma once

#include "effects/outline/lines.h"

/* An endless straight line; `way` has unit length. */
typedef struct
{
  DwPoint at, way;
} DwAxis;

static inline DwPoint
dw_axis_foot (DwAxis axis, DwPoint point)
{
  return dw_step (axis.at, axis.way,
                  dw_dot (dw_way (axis.at, point), axis.way));
}

static inline float
dw_axis_distance (DwAxis axis, DwPoint point)
{
  return fabsf (dw_cross (axis.way, dw_way (axis.at, point)));
}

/* Moves `point` to where the two cross, unless that is farther than `limit`. */
static inline gboolean
dw_axes_meet (DwAxis a, DwAxis b, float limit, DwPoint *point)
{
  const float sine = dw_cross (a.way, b.way);

  if (fabsf (sine) < 1e-4f)
    return FALSE;

  const DwPoint crossing =
      dw_step (a.at, a.way, dw_cross (dw_way (a.at, b.at), b.way) / sine);

  if (dw_distance (crossing, *point) > limit)
    return FALSE;
  *point = crossing;
  return TRUE;
}

static inline DwPoint
dw_line_at (const DwLine *line, int i)
{
  return (DwPoint){ dw_line_point (line, i)->x, dw_line_point (line, i)->y };
}
