/* Stage 2 of the outline: cracks joined into smooth curves. */
#pragma once

#include "effects/outline/corner.h"

typedef struct
{
  DwArm   arm; /* the crack, in the direction of the curve */
  DwCrack crack;
  float   x, y;  /* pixel coordinates */
  float   doubt; /* along the crack's axis, before smoothing */
} DwCurvePoint;

typedef struct
{
  guint    start, count; /* in the points */
  gboolean is_closed;
} DwCurve;

typedef struct
{
  GArray *points; /* DwCurvePoint */
  GArray *curves; /* DwCurve */
} DwCurves;

gboolean dw_cracks_close_gaps (DwCracks *cracks, DwJob *job, GError **error);

/* Appends every line of `cracks`, and marks it as traced there. */
gboolean dw_curves_trace (DwCurves *curves, DwCracks *cracks, DwJob *job,
                          GError **error);

/* Takes the pixel stairs out of one curve, and keeps its corners. */
void dw_curve_smooth (DwCurvePoint *points, int count, gboolean is_closed);

/* Several times quicker than hypotf, whose care pixels do not need. */
static inline float
dw_length (float dx, float dy)
{
  return sqrtf (dx * dx + dy * dy);
}

/* Index `i` wrapped round a closed curve, or held at the ends of an open one.
 */
static inline int
dw_curve_index (int i, int count, gboolean is_closed)
{
  if (i >= 0 && i < count)
    return i;
  return is_closed ? (i % count + count) % count : CLAMP (i, 0, count - 1);
}
