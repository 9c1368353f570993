/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Evenly spaced lines that follow the field, wherever a set belongs. */
#pragma once

#include "effects/tone/hatch/field.h"
#include "effects/tone/hatch/set.h"

typedef struct
{
  DwPoint at, way;
  float   room; /* the width of the strip of paper that is nearest to it */
  int     end;  /* one past its line's last point */
} DwStreamPoint;

/* One line after another, each of at least two points. */
typedef struct
{
  DwStreamPoint *points;
  int            count;
} DwStreamlines;

/* Free the points with g_free, even after a failure. */
gboolean dw_streamlines_trace (DwStreamlines *lines, const DwStrokeSet *set,
                               const DwField *field, DwJob *job,
                               GError **error);
