/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cubic Bézier curves through a smooth stretch of a track. */
#pragma once

#include "effects/outline/vector/track.h"

typedef struct
{
  DwPoint points[4];
} DwCubic;

DwPoint dw_cubic_at (const DwCubic *cubic, float t);
DwPoint dw_cubic_velocity (const DwCubic *cubic, float t);

/* Where two pieces of a spline meet. */
typedef struct
{
  int      index; /* in the track */
  DwPoint  at;
  gboolean is_smooth; /* if so, both pieces run along `tangent` */
  DwPoint  tangent;
  DwPoint  in, out; /* the handles, from `at`; zeros beside a straight piece */
} DwKnot;

/* A smooth knot, with the tangent of the `reach` points to each side. */
DwKnot dw_knot_smooth (const DwTrack *track, int index, int reach);

/* Carries a spline on from the last of its DwKnots to `end`. */
void dw_cubics_fit (const DwTrack *track, GArray *knots, DwKnot end);
