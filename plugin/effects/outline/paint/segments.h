/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Inked lines, cut into straight segments. */
#pragma once

#include "effects/outline/pen.h"

/* One end of a segment. */
typedef struct
{
  float   x, y;
  float   reach;    /* pixels from the curve to the ink's edge */
  float   nearness; /* of the surface that owns the line */
  DwColor color;    /* its alpha holds the fade */
} DwNode;

typedef struct
{
  DwNode from, to;

  /* How far from the line's nearness a pixel can be and still lie on its own
   * surfaces: `margin`, and `slope` more for each pixel of distance. */
  float margin, slope;
  float drop; /* in nearness, to what lies behind a step; else infinite */

  DwLineKind kind;
  int   side; /* ink to the left only (1), the right only (−1), or both (0) */
  float next_dx, next_dy; /* the direction of the curve's next segment, or 0 */
} DwSegment;

/* What lines are painted with, and on. */
typedef struct
{
  DwPen          pen;
  const DwScene *scene; /* its depth hides the ink */
  float zoom; /* its pixels to one of the scene that the lines were found in */
  gboolean splits_kinds; /* no segment is to span two kinds of line */
} DwPainter;

/* Under one pixel, a line keeps that width and fades instead. */
static inline float
dw_least_reach (const DwSegment *segment)
{
  return segment->side == 0 ? 0.5f : 1.0f;
}

static inline float
dw_segment_reach (const DwSegment *segment)
{
  return dw_max (dw_max (segment->from.reach, segment->to.reach),
                 dw_least_reach (segment));
}

/* Appends the line's DwSegments. */
void dw_line_cut (const DwLine *line, const DwPainter *painter,
                  GArray *segments);
