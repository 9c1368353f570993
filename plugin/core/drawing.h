/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Line art as curves: what becomes a path in GIMP, or an SVG file. Lengths and
 * coordinates are in pixels. */
#pragma once

#include "core/color.h"
#include "core/scene/camera.h"
#include "core/scene/framing.h"

/* A node of a cubic Bézier spline, and the handles before and after it. Those
 * of a straight piece lie on its nodes. */
typedef struct
{
  DwPoint in, at, out;
} DwAnchor;

typedef struct
{
  const char *kind; /* static and never translated, such as "creases" */
  DwColor     color;
  float       width;   /* of a round pen; 0 if the curve is filled instead */
  GArray     *anchors; /* DwAnchor; at least two */
  gboolean    is_closed;
} DwStroke;

typedef struct
{
  int    width, height;
  float  pixel_aspect; /* a pixel's width over its height */
  double dpi;          /* rows to the inch; 0 if it is not known */

  DwBox   window; /* the paper fills it, and no ink shows outside it */
  DwColor paper;  /* clear if there is none */

  /* DwStrokes, kind after kind. These are the centre lines, each line once. */
  GArray *strokes;

  /* The same lines as they look: a stroke whose width varies is a filled
   * outline here. NULL if only centre lines were asked for. */
  GArray *ink;
  float   opacity; /* of all the ink together */
} DwDrawing;

/* An empty array of DwStrokes, which frees the anchors of those that leave. */
GArray *dw_stroke_array_new (void);

/* It has no strokes, ink or paper yet. */
DwDrawing *dw_drawing_new (int width, int height);
void       dw_drawing_free (DwDrawing *drawing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwDrawing, dw_drawing_free)

/* Moves all that it holds onto a canvas of another size. */
void dw_drawing_transform (DwDrawing *drawing, const GeglMatrix3 *matrix,
                           int width, int height);

/* Index `i` wraps round. */
static inline DwAnchor *
dw_stroke_anchor (const DwStroke *stroke, guint i)
{
  return &g_array_index (stroke->anchors, DwAnchor, i % stroke->anchors->len);
}
