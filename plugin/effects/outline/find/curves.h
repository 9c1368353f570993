/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cracks linked into smooth curves. */
#pragma once

#include "effects/outline/find/corner.h"

typedef struct
{
  DwArm    arm; /* the crack, in the direction of the curve */
  DwCrack  crack;
  float    x, y;          /* pixel coordinates */
  float    tolerance;     /* along the crack's axis, before smoothing */
  float    slack;         /* more of it, in any direction */
  gboolean is_amid_steps; /* no step itself, but in a short gap between two */
} DwCurvePoint;

typedef struct
{
  DwCurvePoint *points;
  int           count;
  gboolean      is_closed;
} DwCurve;

/* Fills two empty arrays with every line of `cracks`: its DwCurves, and the
 * DwCurvePoints that they point into. */
gboolean dw_cracks_link (DwCracks *cracks, GArray *curves, GArray *points,
                         DwJob *job, GError **error);

/* Takes the pixel stairs out of a curve, and keeps its corners. */
void dw_curve_smooth (const DwCurve *curve);

/* Index `i` wrapped round a closed curve, or clamped to an open one. */
static inline int
dw_curve_index (const DwCurve *curve, int i)
{
  const int count = curve->count;

  if (i >= 0 && i < count)
    return i;
  return curve->is_closed ? (i % count + count) % count
                          : CLAMP (i, 0, count - 1);
}
