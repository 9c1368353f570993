/* Paints segments as depth-tested capsules. A pixel keeps the most opaque ink
 * that reaches it, so overlaps do not build up. */
#include "config.h"

#include "effects/outline/strokes.h"

#include "core/vector.h"

/* Ink that only just touches a pixel centre must land on one side, not both. */
#define TIE_BREAK 0.004f

/* Lets the areas of neighbouring one-sided segments overlap a little. */
#define SEAM 0.02f

/* Within this distance, a pixel is the border that a segment was traced from.
 */
#define OWN_BORDER 1.5f

/* Pixels to a vector. */
#define LANES 8

/* Pixels that are checked for ink at once. */
#define BLANK_RUN 32

/* The ink on some rows of a band, a plane to each quantity. */
typedef struct
{
  GeglRectangle area;
  float        *alpha;
  float        *nearness; /* of the ink's owner */
  guint        *segment;
} Canvas;

static void
canvas_clear (Canvas *canvas)
{
  g_free (canvas->alpha);
  g_free (canvas->nearness);
  g_free (canvas->segment);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Canvas, canvas_clear)

/* A segment, ready for its pixels. Offsets are from its start. */
typedef struct
{
  const DwSegment *segment;
  guint            index;
  float            dx, dy, length;
  float            sharpness; /* 1 over the width of the anti-aliased ramp */
} Brush;

static Brush
make_brush (const DwStrokes *strokes, const DwPen *pen, guint index)
{
  const DwSegment *segment =
      &g_array_index (strokes->segments, DwSegment, index);
  const float dx = segment->to.x - segment->from.x,
              dy = segment->to.y - segment->from.y;
  const float length = sqrtf (dx * dx + dy * dy);
  Brush       brush = { segment, index, 1.0f, 0.0f, 1e-6f, 1e6f };

  if (length > brush.length)
    {
      brush.dx = dx / length;
      brush.dy = dy / length;
      brush.length = length;
    }

  /* A ramp as wide as the pixels are apart across the line sums to the line's
   * width exactly, at any angle. */
  if (pen->antialias)
    brush.sharpness = 1.0f / dw_max (fabsf (brush.dx), fabsf (brush.dy));
  return brush;
}

/* Of two equally opaque inks, the nearer shows. */
static inline gboolean
outdoes (float alpha, float nearness, float old_alpha, float old_nearness)
{
  return (alpha > old_alpha) |
         ((alpha == old_alpha) & (nearness > old_nearness));
}

/* Whether a pixel is on the near side of a depth step. */
static gboolean
owns_step (const DwCracks *cracks, int x, int y)
{
  const DwScene *scene = cracks->scene;

  for (int axis = 0; axis < 2; axis++)
    for (int side = 0; side < 2; side++)
      {
        const DwCrack crack = dw_crack_along ((DwCrack){ x, y, axis }, -side);

        if ((dw_crack_bits (cracks, crack) & DW_CRACK_STEP) &&
            scene->depth[dw_crack_pixel (scene, crack, side)] <
                scene->depth[dw_crack_pixel (scene, crack, 1 - side)])
          return TRUE;
      }
  return FALSE;
}

/* The usual case, as a loop that vectorises. */
static void
paint_centered (const Brush *brush, const DwScene *scene, int left, int y,
                int count, float *restrict alphas, float *restrict nearnesses,
                guint *restrict indices)
{
  const DwSegment segment = *brush->segment;
  const Brush     b = *brush;
  const float *restrict depth = &scene->depth[dw_scene_index (scene, left, y)];
  const gboolean is_perspective = scene->camera.projection == DW_PERSPECTIVE;
  const float    nudge = b.sharpness > 2.0f ? TIE_BREAK : 0.0f;
  const float    down = (float) y + 0.5f + nudge - segment.from.y,
              per_length = 1.0f / b.length;

  for (int i = 0; i < count; i++)
    {
      const float right =
          (float) (left + i) + 0.5f + 2.0f * nudge - segment.from.x;
      const float along = right * b.dx + down * b.dy,
                  across = right * b.dy - down * b.dx;
      const float foot = dw_clamp (along, 0.0f, b.length),
                  t = foot * per_length;
      const float distance =
          sqrtf (across * across + (along - foot) * (along - foot));
      const float coverage = dw_sat (
          (dw_mix (segment.from.reach, segment.to.reach, t) - distance) *
              b.sharpness +
          0.5f);
      const float nearness =
          dw_mix (segment.from.nearness, segment.to.nearness, t);
      const float limit = nearness + segment.margin + segment.slope * distance;
      const gboolean is_hidden =
          (is_perspective ? 1.0f - limit * depth[i] : -depth[i] - limit) > 0.0f;
      const float    alpha = is_hidden ? 0.0f
                                       : coverage * dw_mix (segment.from.color.a,
                                                            segment.to.color.a, t);
      const gboolean wins = outdoes (alpha, nearness, alphas[i], nearnesses[i]);

      alphas[i] = wins ? alpha : alphas[i];
      nearnesses[i] = wins ? nearness : nearnesses[i];
      indices[i] = wins ? b.index : indices[i];
    }
}

/* The distance from the curve, negative on the side without ink. NaN outside
 * the segment's own strip and the wedge that rounds its join to the next. */
static float
signed_distance (const Brush *brush, float along, float across, float right,
                 float down)
{
  const DwSegment *segment = brush->segment;
  const float      past_x = right - brush->length * brush->dx,
              past_y = down - brush->length * brush->dy;

  if (along < -SEAM)
    return NAN;
  if (along <= brush->length + SEAM)
    return across * (float) segment->side;
  if ((segment->next_dx == 0.0f && segment->next_dy == 0.0f) ||
      past_x * segment->next_dx + past_y * segment->next_dy > SEAM)
    return NAN;

  const float next_across =
      past_x * segment->next_dy - past_y * segment->next_dx;

  return copysignf (sqrtf (past_x * past_x + past_y * past_y),
                    (across + next_across) * (float) segment->side);
}

/* One pixel's ink when silhouettes are drawn inside or outside. */
static float
aligned_alpha (const Brush *brush, const DwStrokes *strokes, const DwPen *pen,
               int x, int y, float *nearness)
{
  const DwSegment *segment = brush->segment;
  const DwScene   *scene = strokes->cracks.scene;
  const float right = (float) x + 0.5f + 2.0f * TIE_BREAK - segment->from.x,
              down = (float) y + 0.5f + TIE_BREAK - segment->from.y;
  const float along = right * brush->dx + down * brush->dy,
              across = right * brush->dy - down * brush->dx;
  const float foot = dw_clamp (along, 0.0f, brush->length),
              t = foot / brush->length;
  const float beyond = along - foot;
  const float distance =
      segment->side == 0 ? sqrtf (across * across + beyond * beyond)
                         : signed_distance (brush, along, across, right, down);
  const float reach = dw_mix (segment->from.reach, segment->to.reach, t);
  const float coverage =
      dw_sat ((reach - distance) * brush->sharpness + 0.5f) -
      (segment->side == 0 ? 0.0f : dw_sat (0.5f - distance * brush->sharpness));

  *nearness = dw_mix (segment->from.nearness, segment->to.nearness, t);
  if (!(coverage > 0.0f))
    return 0.0f;

  const float lead =
      dw_scene_nearness (scene, scene->depth[dw_scene_index (scene, x, y)]) -
      *nearness;
  const float    leeway = segment->margin + segment->slope * fabsf (distance);
  const gboolean is_away = distance > OWN_BORDER + (float) strokes->cracks.blur;

  if (lead > leeway)
    return 0.0f;

  /* Inside ink stops at the far border of a narrow body, and leaves that
   * border's own pixels to the line that is anti-aliased there. */
  if (pen->align == DW_ALIGN_INSIDE && is_away &&
      (lead < -dw_min (leeway, 0.8f * segment->drop) ||
       (segment->side != 0 && owns_step (&strokes->cracks, x, y))))
    return 0.0f;
  return coverage * dw_mix (segment->from.color.a, segment->to.color.a, t);
}

/* Narrows a row to the columns near a slanting segment. */
static void
clip_row (const Brush *brush, int y, int *left, int *right)
{
  const DwSegment *segment = brush->segment;

  if (fabsf (brush->dy) < 0.1f)
    return;

  const float middle = segment->from.x + ((float) y + 0.5f - segment->from.y) *
                                             brush->dx / brush->dy;
  const float half = (dw_max (segment->from.reach, segment->to.reach) + 0.6f) /
                     fabsf (brush->dy);

  *left = MAX (*left, (int) (middle - half - 1.0f));
  *right = MIN (*right, (int) (middle + half + 1.0f));
}

static void
paint_segment (const DwStrokes *strokes, const DwPen *pen, guint index,
               const Canvas *canvas)
{
  GeglRectangle area =
      dw_segment_bounds (&g_array_index (strokes->segments, DwSegment, index));

  if (!gegl_rectangle_intersect (&area, &area, &canvas->area))
    return;

  const Brush brush = make_brush (strokes, pen, index);

  for (int y = area.y; y < area.y + area.height; y++)
    {
      int left = area.x, right = area.x + area.width;

      clip_row (&brush, y, &left, &right);

      size_t at = (size_t) (y - canvas->area.y) * canvas->area.width + left -
                  canvas->area.x;

      /* A whole vector is quicker than a part, and the rest gets no ink. */
      if (pen->align == DW_ALIGN_CENTER && left < right)
        paint_centered (&brush, strokes->cracks.scene, left, y,
                        MIN ((right - left + LANES - 1) / LANES * LANES,
                             canvas->area.x + canvas->area.width - left),
                        &canvas->alpha[at], &canvas->nearness[at],
                        &canvas->segment[at]);

      for (int x = left; pen->align != DW_ALIGN_CENTER && x < right; x++, at++)
        {
          float       nearness;
          const float alpha =
              aligned_alpha (&brush, strokes, pen, x, y, &nearness);

          if (outdoes (alpha, nearness, canvas->alpha[at],
                       canvas->nearness[at]))
            {
              canvas->alpha[at] = alpha;
              canvas->nearness[at] = nearness;
              canvas->segment[at] = index;
            }
        }
    }
}

static DwColor
ink_color (const DwStrokes *strokes, const DwPen *pen, guint index, int x,
           int y)
{
  const Brush   brush = make_brush (strokes, pen, index);
  const DwNode *from = &brush.segment->from, *to = &brush.segment->to;
  const float   t = dw_sat ((((float) x + 0.5f - from->x) * brush.dx +
                           ((float) y + 0.5f - from->y) * brush.dy) /
                            brush.length);

  return (DwColor){ dw_mix (from->color.r, to->color.r, t),
                    dw_mix (from->color.g, to->color.g, t),
                    dw_mix (from->color.b, to->color.b, t), pen->look.color.a };
}

static void
develop (const DwStrokes *strokes, const DwPen *pen, const Canvas *canvas,
         DwColor *out)
{
  const GeglRectangle area = canvas->area;
  const DwColor       blank = dw_look_pixel (&pen->look, pen->look.color, 0.0f);
  const size_t        size = (size_t) area.width * area.height;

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
          out[at] =
              dw_look_pixel (&pen->look,
                             pen->surface_color > 0.0f
                                 ? ink_color (strokes, pen, canvas->segment[at],
                                              area.x + (int) (at % area.width),
                                              area.y + (int) (at / area.width))
                                 : pen->look.color,
                             canvas->alpha[at]);
    }
}

/* Paints an area that lies within one band of the filing. */
static Canvas
paint_canvas (const DwStrokes *strokes, const DwPen *pen, GeglRectangle area)
{
  const size_t size = (size_t) area.width * area.height;
  const int    filed = area.y / DW_BAND_ROWS;
  const Canvas canvas = { area, g_new0 (float, size), g_new0 (float, size),
                          g_new0 (guint, size) };

  for (size_t i = strokes->band_starts[filed];
       i < strokes->band_starts[filed + 1]; i++)
    paint_segment (strokes, pen, strokes->band_segments[i], &canvas);
  return canvas;
}

static void
paint_band (const DwStrokes *strokes, const DwPen *pen, const DwBand *band)
{
  const GeglRectangle area = band->area;

  for (int top = area.y, bottom; top < area.y + area.height; top = bottom)
    {
      bottom =
          MIN ((top / DW_BAND_ROWS + 1) * DW_BAND_ROWS, area.y + area.height);

      g_auto (Canvas) canvas = paint_canvas (
          strokes, pen,
          (GeglRectangle){ area.x, top, area.width, bottom - top });

      develop (strokes, pen, &canvas,
               band->pixels + (size_t) (top - area.y) * area.width);
    }
}

DW_VECTORISED (extern, dw_strokes_paint, paint_band,
               (const DwStrokes *strokes, const DwPen *pen, const DwBand *band),
               (strokes, pen, band))

void
dw_strokes_paint_depth (const DwStrokes *strokes, const DwPen *pen, int top,
                        int bottom, float *depth)
{
  const DwScene  *scene = strokes->cracks.scene;
  const float     opacity = pen->look.intensity * pen->look.color.a;
  g_auto (Canvas) canvas = paint_canvas (
      strokes, pen, (GeglRectangle){ 0, top, scene->width, bottom - top });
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
                  0.5f * segment->drop);

      if (dw_scene_nearness (scene, rows[i]) < canvas.nearness[i] - leeway)
        rows[i] = dw_scene_depth_of_nearness (scene, canvas.nearness[i]);
    }
}
