/* Stage 3 of the outline: curves dressed with width, depth and colour, and
 * cut into straight segments. Stage 4 paints those. */
#pragma once

#include "effects/effect.h"
#include "effects/look.h"
#include "effects/outline/curves.h"

#define DW_MAX_LINE_WIDTH 500

/* Where a silhouette's ink lies on the surface that owns it. */
typedef enum
{
  DW_ALIGN_INSIDE,
  DW_ALIGN_CENTER,
  DW_ALIGN_OUTSIDE,
} DwAlign;

typedef struct
{
  float    width;
  float    relative_width[DW_N_LINE_KINDS];
  gboolean antialias;
  int      align; /* DwAlign */
  float    taper, taper_distance, min_width;
  float    fade, fade_start, fade_end;
  float    surface_color, darken;
  DwLook   look;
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

typedef struct
{
  DwCracks cracks;
  GArray  *segments; /* DwSegment */

  /* The segments that touch each band of DW_BAND_ROWS rows: those of band b
   * are listed in `band_segments` from band_starts[b] to band_starts[b + 1]. */
  size_t *band_starts;
  guint  *band_segments;
} DwStrokes;

/* Appends the segments of one curve. */
void dw_strokes_dress (const DwCracks *cracks, const DwPen *pen,
                       const DwCurvePoint *points, int count,
                       gboolean is_closed, GArray *segments);

gboolean dw_strokes_build (DwStrokes *strokes, const DwScene *scene,
                           const DwLineRules *rules, const DwPen *pen,
                           DwJob *job, GError **error);
void     dw_strokes_clear (DwStrokes *strokes);

void dw_strokes_paint (const DwStrokes *strokes, const DwPen *pen,
                       const DwBand *band);

/* Moves what is mostly ink to its owner's depth, in one band of DW_BAND_ROWS
 * rows of the whole picture's `depth`. */
void dw_strokes_paint_depth (const DwStrokes *strokes, const DwPen *pen,
                             int top, int bottom, float *depth);

/* The pixels that a segment can ink; they may lie outside the picture. */
static inline GeglRectangle
dw_segment_bounds (const DwSegment *segment)
{
  const float reach = dw_max (segment->from.reach, segment->to.reach) + 0.5f;
  const int   left =
      (int) floorf (dw_min (segment->from.x, segment->to.x) - reach + 0.5f);
  const int top =
      (int) floorf (dw_min (segment->from.y, segment->to.y) - reach + 0.5f);

  return (GeglRectangle){
    left, top,
    (int) floorf (dw_max (segment->from.x, segment->to.x) + reach + 0.5f) -
        left,
    (int) floorf (dw_max (segment->from.y, segment->to.y) + reach + 0.5f) - top
  };
}
