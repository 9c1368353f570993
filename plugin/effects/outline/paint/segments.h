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

/* Appends the line's DwSegments. */
void dw_line_cut (const DwLine *line, const DwScene *scene, const DwPen *pen,
                  gboolean splits_kinds, GArray *segments);
