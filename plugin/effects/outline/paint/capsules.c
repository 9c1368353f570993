/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rasterises segments as depth-tested capsules, anti-aliased by their signed
 * distance. A pixel keeps the most opaque ink that reaches it (max blending),
 * so overlaps do not build up. */
#include "config.h"

#include "effects/outline/paint/capsules.h"

#include "core/vector.h"

/* Pixels. Ink that just touches a centre must land on one side, not both. */
#define TIE_BREAK 0.004f

/* Pixels by which neighbouring one-sided segments overlap, to leave no seam. */
#define SEAM 0.02f

/* Within these pixels lies the border that a segment was traced from. */
#define OWN_BORDER 1.5f

/* The share of a step's drop past which a pixel is the surface behind, where
 * inside ink stops. */
#define INSIDE_DROP 0.8f

#define LANES 8 /* floats in an AVX2 vector */

/* A segment, ready for its pixels. Offsets are from its start. */
typedef struct
{
  const DwSegment *segment;
  guint            index;
  float            dx, dy, length;
  float            sharpness; /* 1 over the width of the anti-aliased ramp */
} Capsule;

static Capsule
make_capsule (const DwStrokes *strokes, guint index)
{
  const DwSegment *segment =
      &g_array_index (strokes->segments, DwSegment, index);
  const float dx = segment->to.x - segment->from.x,
              dy = segment->to.y - segment->from.y;
  const float length = dw_length (dx, dy);
  Capsule     capsule = { segment, index, 1.0f, 0.0f, 1e-6f, 1e6f };

  if (length > capsule.length)
    {
      capsule.dx = dx / length;
      capsule.dy = dy / length;
      capsule.length = length;
    }

  /* A ramp as wide as the pixels are apart across the line sums to the line's
   * width exactly, at any angle. */
  if (strokes->painter.pen.antialias)
    capsule.sharpness = 1.0f / dw_max (fabsf (capsule.dx), fabsf (capsule.dy));
  return capsule;
}

/* Of two equally opaque inks, the nearer shows, and then the earlier. So the
 * order of painting does not matter. */
static inline gboolean
outdoes (DwInk ink, DwInk old)
{
  return (ink.alpha > old.alpha) |
         ((ink.alpha == old.alpha) &
          ((ink.nearness > old.nearness) |
           ((ink.nearness == old.nearness) & (ink.segment < old.segment))));
}

/* Whether a pixel is on the near side of a depth step. At another size than
 * the cracks', that is a fall of more than `drop` in nearness. */
static gboolean
owns_step (const DwStrokes *strokes, int x, int y, float drop)
{
  const DwScene *scene = strokes->painter.scene;

  for (int axis = 0; axis < 2; axis++)
    for (int side = 0; side < 2; side++)
      {
        const DwCrack crack = dw_crack_along ((DwCrack){ x, y, axis }, -side);

        if (!dw_crack_exists (scene, crack))
          continue;

        const float own = dw_crack_depth (scene, crack, side),
                    other = dw_crack_depth (scene, crack, 1 - side);

        if (own < other && (scene == strokes->cracks.scene
                                ? (dw_crack_bits (&strokes->cracks, crack) &
                                   DW_CRACK_STEP) != 0
                                : dw_scene_nearness (scene, own) -
                                          dw_scene_nearness (scene, other) >
                                      drop))
          return TRUE;
      }
  return FALSE;
}

/* The usual case, as a loop that vectorises. */
static void
paint_centered (const Capsule *capsule, const DwScene *scene, int left, int y,
                int count, float *restrict alphas, float *restrict nearnesses,
                guint *restrict indices)
{
  const DwSegment segment = *capsule->segment;
  const Capsule   b = *capsule;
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
      const float distance = dw_length (across, along - foot);
      const float reach = dw_mix (segment.from.reach, segment.to.reach, t);
      const float coverage =
          dw_sat ((dw_max (reach, 0.5f) - distance) * b.sharpness + 0.5f) *
          dw_min (2.0f * reach, 1.0f);
      const float nearness =
          dw_mix (segment.from.nearness, segment.to.nearness, t);
      const float limit = nearness + segment.margin + segment.slope * distance;
      const gboolean is_hidden =
          (is_perspective ? 1.0f - limit * depth[i] : -depth[i] - limit) > 0.0f;
      const float    alpha = is_hidden ? 0.0f
                                       : coverage * dw_mix (segment.from.color.a,
                                                            segment.to.color.a, t);
      const gboolean wins =
          outdoes ((DwInk){ alpha, nearness, b.index },
                   (DwInk){ alphas[i], nearnesses[i], indices[i] });

      alphas[i] = wins ? alpha : alphas[i];
      nearnesses[i] = wins ? nearness : nearnesses[i];
      indices[i] = wins ? b.index : indices[i];
    }
}

/* The distance from the curve, negative on the side without ink. NaN outside
 * the segment's own strip and the wedge that rounds its join to the next. */
static float
signed_distance (const Capsule *capsule, float along, float across, float right,
                 float down)
{
  const DwSegment *segment = capsule->segment;
  const float      past_x = right - capsule->length * capsule->dx,
              past_y = down - capsule->length * capsule->dy;

  if (along < -SEAM)
    return NAN;
  if (along <= capsule->length + SEAM)
    return across * (float) segment->side;
  if ((segment->next_dx == 0.0f && segment->next_dy == 0.0f) ||
      past_x * segment->next_dx + past_y * segment->next_dy > SEAM)
    return NAN;

  const float next_across =
      past_x * segment->next_dy - past_y * segment->next_dx;

  return copysignf (dw_length (past_x, past_y),
                    (across + next_across) * (float) segment->side);
}

/* One pixel's ink when silhouettes are drawn inside or outside. */
static float
aligned_alpha (const Capsule *capsule, const DwStrokes *strokes, int x, int y,
               float *nearness)
{
  const DwSegment *segment = capsule->segment;
  const DwScene   *scene = strokes->painter.scene;
  const float right = (float) x + 0.5f + 2.0f * TIE_BREAK - segment->from.x,
              down = (float) y + 0.5f + TIE_BREAK - segment->from.y;
  const float along = right * capsule->dx + down * capsule->dy,
              across = right * capsule->dy - down * capsule->dx;
  const float foot = dw_clamp (along, 0.0f, capsule->length),
              t = foot / capsule->length;
  const float distance =
      segment->side == 0
          ? dw_length (across, along - foot)
          : signed_distance (capsule, along, across, right, down);
  const float reach = dw_mix (segment->from.reach, segment->to.reach, t);
  const float least = dw_least_reach (segment);
  const float coverage =
      dw_sat ((dw_max (reach, least) - distance) * capsule->sharpness + 0.5f) -
      (segment->side == 0 ? 0.0f
                          : dw_sat (0.5f - distance * capsule->sharpness));

  *nearness = dw_mix (segment->from.nearness, segment->to.nearness, t);
  if (!(coverage > 0.0f))
    return 0.0f;

  const float lead =
      dw_scene_nearness (scene, scene->depth[dw_scene_index (scene, x, y)]) -
      *nearness;
  const float leeway = segment->margin + segment->slope * fabsf (distance);
  const float zoom =
      segment->side == 0 ? 1.0f : dw_max (strokes->painter.zoom, 1.0f);
  const gboolean is_away =
      distance >
      OWN_BORDER * zoom + (float) strokes->cracks.blur * strokes->painter.zoom;

  if (lead > leeway)
    return 0.0f;

  /* Inside ink stops at the far border of a narrow body, and leaves that
   * border's own pixels to the line that is anti-aliased there. Wobbly ink
   * keeps to no border. */
  if (strokes->painter.pen.align == DW_ALIGN_INSIDE && is_away &&
      strokes->painter.pen.wobble == 0.0f &&
      (lead < -dw_min (leeway, INSIDE_DROP * segment->drop) ||
       (segment->side != 0 && owns_step (strokes, x, y, leeway))))
    return 0.0f;
  return coverage * dw_min (reach / least, 1.0f) *
         dw_mix (segment->from.color.a, segment->to.color.a, t);
}

/* Narrows a row to the columns near a slanting segment. */
static void
clip_row (const Capsule *capsule, int y, int *left, int *right)
{
  const DwSegment *segment = capsule->segment;

  if (fabsf (capsule->dy) < 0.1f)
    return;

  const float middle = segment->from.x + ((float) y + 0.5f - segment->from.y) *
                                             capsule->dx / capsule->dy;
  const float half = (dw_segment_reach (segment) + 0.6f) / fabsf (capsule->dy);

  *left = MAX (*left, (int) (middle - half - 1.0f));
  *right = MIN (*right, (int) (middle + half + 1.0f));
}

static void
paint_segment (const DwStrokes *strokes, guint index, GeglRectangle area,
               const DwCanvas *canvas)
{
  const Capsule capsule = make_capsule (strokes, index);

  for (int y = area.y; y < area.y + area.height; y++)
    {
      int left = area.x, right = area.x + area.width;

      clip_row (&capsule, y, &left, &right);

      size_t at = (size_t) (y - canvas->area.y) * canvas->area.width + left -
                  canvas->area.x;

      /* A whole vector is quicker than a part, and the rest gets no ink. */
      if (strokes->painter.pen.align == DW_ALIGN_CENTER && left < right)
        paint_centered (&capsule, strokes->painter.scene, left, y,
                        MIN ((right - left + LANES - 1) / LANES * LANES,
                             canvas->area.x + canvas->area.width - left),
                        &canvas->alpha[at], &canvas->nearness[at],
                        &canvas->segment[at]);

      for (int x = left;
           strokes->painter.pen.align != DW_ALIGN_CENTER && x < right;
           x++, at++)
        {
          float       nearness;
          const float alpha =
              aligned_alpha (&capsule, strokes, x, y, &nearness);

          if (outdoes ((DwInk){ alpha, nearness, index },
                       (DwInk){ canvas->alpha[at], canvas->nearness[at],
                                canvas->segment[at] }))
            {
              canvas->alpha[at] = alpha;
              canvas->nearness[at] = nearness;
              canvas->segment[at] = index;
            }
        }
    }
}

DW_VECTORISED (extern, dw_capsule_paint, paint_segment,
               (const DwStrokes *strokes, guint index, GeglRectangle area,
                const DwCanvas *canvas),
               (strokes, index, area, canvas))
