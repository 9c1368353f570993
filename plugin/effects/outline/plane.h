/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Points and directions in the picture's plane. */
#pragma once

#include "effects/outline/lines.h"

static inline DwPoint
dw_way (DwPoint from, DwPoint to)
{
  return (DwPoint){ to.x - from.x, to.y - from.y };
}

static inline DwPoint
dw_step (DwPoint from, DwPoint way, float times)
{
  return (DwPoint){ from.x + times * way.x, from.y + times * way.y };
}

static inline DwPoint
dw_between (DwPoint from, DwPoint to, float share)
{
  return dw_step (from, dw_way (from, to), share);
}

static inline float
dw_distance (DwPoint a, DwPoint b)
{
  return dw_length (b.x - a.x, b.y - a.y);
}

/* Of unit length, even between two points that coincide. */
static inline DwPoint
dw_heading (DwPoint from, DwPoint to)
{
  const float length = dw_distance (from, to);

  return length > 1e-6f
             ? (DwPoint){ (to.x - from.x) / length, (to.y - from.y) / length }
             : (DwPoint){ 1.0f, 0.0f };
}

/* As seen on the screen. */
static inline DwPoint
dw_left_of (DwPoint way)
{
  return (DwPoint){ way.y, -way.x };
}

static inline float
dw_dot (DwPoint a, DwPoint b)
{
  return a.x * b.x + a.y * b.y;
}

/* Positive if `b` lies to the right of `a` on the screen. */
static inline float
dw_cross (DwPoint a, DwPoint b)
{
  return a.x * b.y - a.y * b.x;
}

/* In radians, with the sign of dw_cross. */
static inline float
dw_angle (DwPoint from, DwPoint to)
{
  return atan2f (dw_cross (from, to), dw_dot (from, to));
}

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
