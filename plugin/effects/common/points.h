/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Points and directions in the picture's plane. */
#pragma once

#include "core/maths.h"
#include "core/settings/param.h"

/* Several times quicker than hypotf, whose care pixels do not need. */
static inline float
dw_length (float dx, float dy)
{
  return sqrtf (dx * dx + dy * dy);
}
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
