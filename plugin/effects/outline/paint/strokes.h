/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A picture's lines as segments: built in strokes.c, painted in canvas.c. */
#pragma once

#include "effects/effect.h"
#include "effects/outline/find/cracks.h"
#include "effects/outline/paint/segments.h"

typedef struct
{
  DwPainter painter;
  DwCracks  cracks; /* of the scene that the lines were found in */

  GArray *segments; /* DwSegment */

  /* The segments that touch each band of DW_BAND_ROWS rows: those of band b
   * are listed in `band_segments` from band_starts[b] to band_starts[b + 1]. */
  size_t *band_starts;
  guint  *band_segments;
} DwStrokes;

/* Fills the rest of `strokes`. Its scene and cracks stay the caller's.
 * `uses_up` frees each line's points once it is cut. */
gboolean dw_strokes_build (DwStrokes *strokes, GArray *lines, gboolean uses_up,
                           DwJob *job, GError **error);
void     dw_strokes_clear (DwStrokes *strokes);

/* One kind of line, or with DW_LINE_NONE all of them. */
void dw_strokes_paint (const DwStrokes *strokes, DwLineKind kind,
                       const DwBand *band);

/* Moves what is mostly ink to its owner's depth, in one band of DW_BAND_ROWS
 * rows of the whole picture's `depth`. */
void dw_strokes_paint_depth (const DwStrokes *strokes, int top, int bottom,
                             float *depth);

/* The pixels that a segment can ink; they may lie outside the picture. */
static inline GeglRectangle
dw_segment_bounds (const DwSegment *segment)
{
  const DwNode *from = &segment->from, *to = &segment->to;
  const float   reach = dw_segment_reach (segment) + 0.5f;
  const int     left = (int) floorf (dw_min (from->x, to->x) - reach + 0.5f);
  const int     top = (int) floorf (dw_min (from->y, to->y) - reach + 0.5f);
  const int     right = (int) floorf (dw_max (from->x, to->x) + reach + 0.5f);
  const int     bottom = (int) floorf (dw_max (from->y, to->y) + reach + 0.5f);

  return (GeglRectangle){ left, top, right - left, bottom - top };
}
