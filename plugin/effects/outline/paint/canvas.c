/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Paints a band's segments. In foliage, wide ones overlap a hundredfold. They
 * go from front to back, and skip the tiles where they cannot show, as with a
 * hierarchical z-buffer (Greene, Kass and Miller, 1993). */
#include "config.h"

#include "core/memory.h"
#include "core/vector.h"
#include "effects/outline/paint/capsules.h"

#define WIDE_REACH \
  6.0f                 /* pixels; narrower ink is quicker painted than tested */
#define TILE_WIDTH 32  /* pixels */
#define N_BUCKETS 1024 /* of nearness; their order only saves time */

/* Of a value: more than rounding can add to a mix of it. */
#define ROUNDING 1e-6f

/* The share of a step's drop past which a pixel is the surface behind, and
 * takes the ink's depth. */
#define DEPTH_DROP 0.5f

#define BLANK_RUN 32 /* pixels that are checked for ink at once */

typedef struct
{
  DwInk         best; /* none of its pixels outdoes this */
  GeglRectangle area;
} Wide;

static void
canvas_clear (DwCanvas *canvas)
{
  g_free (canvas->alpha);
  g_free (canvas->nearness);
  g_free (canvas->segment);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwCanvas, canvas_clear)

static float
greatest_mix (float from, float to)
{
  return dw_max (from, to) +
         (from == to ? 0.0f : ROUNDING * (fabsf (from) + fabsf (to)));
}

/* The least alpha in a tile, and the least nearness. */
static DwInk
weakest_ink (const DwCanvas *canvas, int left)
{
  const int width = MIN (TILE_WIDTH, canvas->area.width - left);
  float     alphas[TILE_WIDTH], nearnesses[TILE_WIDTH];
  DwInk     weakest = { INFINITY, INFINITY };

  for (int x = 0; x < TILE_WIDTH; x++)
    alphas[x] = nearnesses[x] = INFINITY;
  for (int y = 0; y < canvas->area.height; y++)
    for (int x = 0; x < width; x++)
      {
        const size_t at = (size_t) y * canvas->area.width + left + x;

        alphas[x] = dw_min (alphas[x], canvas->alpha[at]);
        nearnesses[x] = dw_min (nearnesses[x], canvas->nearness[at]);
      }
  for (int x = 0; x < TILE_WIDTH; x++)
    {
      weakest.alpha = dw_min (weakest.alpha, alphas[x]);
      weakest.nearness = dw_min (weakest.nearness, nearnesses[x]);
    }
  return weakest;
}

/* `floors` holds each tile's weakest ink. */
static void
paint_unhidden (const DwStrokes *strokes, const Wide *wide, DwInk *floors,
                const DwCanvas *canvas)
{
  const int left = wide->area.x - canvas->area.x,
            right = left + wide->area.width;

  for (int tile = left / TILE_WIDTH; tile * TILE_WIDTH < right; tile++)
    {
      if (wide->best.alpha < floors[tile].alpha ||
          (wide->best.alpha == floors[tile].alpha &&
           wide->best.nearness < floors[tile].nearness))
        continue;

      const int from = MAX (left, tile * TILE_WIDTH),
                to = MIN (right, (tile + 1) * TILE_WIDTH);

      dw_capsule_paint (strokes, wide->best.segment,
                        (GeglRectangle){ canvas->area.x + from, wide->area.y,
                                         to - from, wide->area.height },
                        canvas);
      if (wide->area.height == canvas->area.height)
        floors[tile] = weakest_ink (canvas, tile * TILE_WIDTH);
    }
}

/* A counting sort, by bucket. */
static void
order_front_to_back (const Wide *wides, guint count, guint *order)
{
  guint starts[N_BUCKETS + 1] = { 0 };
  float nearest = -INFINITY, farthest = INFINITY;

  for (guint i = 0; i < count; i++)
    {
      nearest = dw_max (nearest, wides[i].best.nearness);
      farthest = dw_min (farthest, wides[i].best.nearness);
    }

  for (int is_placing = FALSE; is_placing <= TRUE; is_placing++)
    {
      for (guint i = 0; i < count; i++)
        {
          const int bucket = (int) ((N_BUCKETS - 1) *
                                    dw_sat ((nearest - wides[i].best.nearness) /
                                            (nearest - farthest)));

          if (is_placing)
            order[starts[bucket]++] = i;
          else
            starts[bucket + 1]++;
        }
      for (int bucket = 0; !is_placing && bucket < N_BUCKETS; bucket++)
        starts[bucket + 1] += starts[bucket];
    }
}

static void
paint_wide (const DwStrokes *strokes, const Wide *wides, guint count,
            const DwCanvas *canvas)
{
  g_autofree guint *order = g_new0 (guint, count);
  g_autofree DwInk *floors =
      g_new0 (DwInk, canvas->area.width / TILE_WIDTH + 1);

  order_front_to_back (wides, count, order);
  for (guint i = 0; i < count; i++)
    paint_unhidden (strokes, &wides[order[i]], floors, canvas);
}

/* Paints an area that lies within one band of DW_BAND_ROWS rows. */
static DwCanvas
paint_canvas (const DwStrokes *strokes, DwLineKind kind, GeglRectangle area)
{
  const size_t   size = (size_t) area.width * area.height;
  const size_t  *starts = &strokes->band_starts[area.y / DW_BAND_ROWS];
  const DwCanvas canvas = { area, g_new0 (float, size), g_new0 (float, size),
                            g_new0 (guint, size) };

  /* Without the memory, it only takes longer. */
  g_autofree Wide *wides =
      dw_alloc (starts[1] - starts[0], sizeof *wides, NULL);
  guint n_wide = 0;

  for (size_t i = starts[0]; i < starts[1]; i++)
    {
      const guint      index = strokes->band_segments[i];
      const DwSegment *segment =
          &g_array_index (strokes->segments, DwSegment, index);
      GeglRectangle bounds = dw_segment_bounds (segment);

      if ((kind != DW_LINE_NONE && kind != segment->kind) ||
          !gegl_rectangle_intersect (&bounds, &bounds, &area))
        continue;

      if (!wides || dw_segment_reach (segment) < WIDE_REACH)
        dw_capsule_paint (strokes, index, bounds, &canvas);
      else
        wides[n_wide++] = (Wide){
          { greatest_mix (segment->from.color.a, segment->to.color.a),
            greatest_mix (segment->from.nearness, segment->to.nearness),
            index },
          bounds
        };
    }
  if (n_wide > 0)
    paint_wide (strokes, wides, n_wide, &canvas);
  return canvas;
}

static DwColor
ink_color (const DwStrokes *strokes, guint index, int x, int y)
{
  const DwSegment *segment =
      &g_array_index (strokes->segments, DwSegment, index);
  const DwNode *from = &segment->from, *to = &segment->to;
  const float   dx = to->x - from->x, dy = to->y - from->y;
  const float   t = dw_sat (
        (((float) x + 0.5f - from->x) * dx + ((float) y + 0.5f - from->y) * dy) /
        dw_max (dx * dx + dy * dy, 1e-12f));

  return (DwColor){ dw_mix (from->color.r, to->color.r, t),
                    dw_mix (from->color.g, to->color.g, t),
                    dw_mix (from->color.b, to->color.b, t),
                    strokes->painter.pen.style.color.a };
}

static void
write_colors (const DwStrokes *strokes, const DwCanvas *canvas, DwColor *out)
{
  const DwPen        *pen = &strokes->painter.pen;
  const GeglRectangle area = canvas->area;
  const DwColor       blank =
      dw_ink_style_pixel (&pen->style, pen->style.color, 0.0f);
  const size_t size = (size_t) area.width * area.height;

  for (size_t start = 0; start < size; start += BLANK_RUN)
    {
      const size_t end = MIN (start + BLANK_RUN, size);
      int          has_ink = 0;

      for (size_t at = start; at < end; at++)
        {
          dw_quad_store (&out[at], dw_quad_load (&blank));
          has_ink |= canvas->alpha[at] != 0.0f;
        }
      for (size_t at = start; has_ink && at < end; at++)
        if (canvas->alpha[at] != 0.0f)
          out[at] = dw_ink_style_pixel (
              &pen->style,
              ink_color (strokes, canvas->segment[at],
                         area.x + (int) (at % area.width),
                         area.y + (int) (at / area.width)),
              pen->bilevel ? roundf (canvas->alpha[at]) : canvas->alpha[at]);
    }
}

static void
paint_band (const DwStrokes *strokes, DwLineKind kind, const DwBand *band)
{
  const GeglRectangle area = band->area;

  for (int top = area.y, bottom; top < area.y + area.height; top = bottom)
    {
      bottom =
          MIN ((top / DW_BAND_ROWS + 1) * DW_BAND_ROWS, area.y + area.height);

      g_auto (DwCanvas) canvas = paint_canvas (
          strokes, kind,
          (GeglRectangle){ area.x, top, area.width, bottom - top });

      write_colors (strokes, &canvas,
                    band->pixels + (size_t) (top - area.y) * area.width);
    }
}

DW_VECTORISED (extern, dw_strokes_paint, paint_band,
               (const DwStrokes *strokes, DwLineKind kind, const DwBand *band),
               (strokes, kind, band))

void
dw_strokes_paint_depth (const DwStrokes *strokes, int top, int bottom,
                        float *depth)
{
  const DwScene *scene = strokes->painter.scene;
  const float    opacity =
      strokes->painter.pen.style.intensity * strokes->painter.pen.style.color.a;
  g_auto (DwCanvas) canvas =
      paint_canvas (strokes, DW_LINE_NONE,
                    (GeglRectangle){ 0, top, scene->width, bottom - top });
  float *rows = depth + dw_scene_index (scene, 0, top);

  for (size_t i = 0; i < (size_t) scene->width * (bottom - top); i++)
    {
      if (canvas.alpha[i] * opacity < 0.5f)
        continue;

      /* Ink that lies on its own surfaces leaves their slope as it is. */
      const DwSegment *segment =
          &g_array_index (strokes->segments, DwSegment, canvas.segment[i]);
      const float leeway =
          dw_min (segment->margin + segment->slope * segment->from.reach,
                  DEPTH_DROP * segment->drop);

      if (dw_scene_nearness (scene, rows[i]) < canvas.nearness[i] - leeway)
        rows[i] = dw_scene_depth_of_nearness (scene, canvas.nearness[i]);
    }
}
