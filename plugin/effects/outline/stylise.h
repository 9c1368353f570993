/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Stage 3 of the outline: curves get width, depth and colour, and are cut into
 * straight segments. */
#pragma once

#include "effects/common/ink-style.h"
#include "effects/outline/curves.h"

#define DW_MAX_LINE_WIDTH 500 /* pixels; time grows with the width */

/* Where a silhouette's ink lies on the surface that owns it. */
typedef enum
{
  DW_ALIGN_INSIDE,
  DW_ALIGN_CENTER,
  DW_ALIGN_OUTSIDE,
} DwAlign;

typedef struct
{
  float      width;
  float      relative_width[DW_N_LINE_KINDS];
  gboolean   antialias;
  int        align; /* DwAlign */
  float      taper, taper_distance, min_width;
  float      fade, fade_start, fade_end;
  float      surface_color, darken;
  DwInkStyle style;
} DwPen;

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

  int   side; /* ink to the left only (1), the right only (−1), or both (0) */
  float next_dx, next_dy; /* the direction of the curve's next segment, or 0 */
} DwSegment;

/* Appends the curve's DwSegments. */
void dw_curve_stylise (const DwCurve *curve, const DwCracks *cracks,
                       const DwPen *pen, GArray *segments);

/* Appends one along a wire. It runs between the first pixels of two cracks, and
 * is as wide as the wire's two silhouettes together. */
void dw_wire_stylise (DwCrack from, DwCrack to, const DwCracks *cracks,
                      const DwPen *pen, GArray *segments);
