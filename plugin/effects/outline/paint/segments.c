/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Simplifies a line as Douglas and Peucker do ("Algorithms for the Reduction of
 * the Number of Points Required to Represent a Digitized Line or its
 * Caricature", 1973). Our error also counts width, depth and colour. */
#include "config.h"

#include "effects/outline/paint/segments.h"

#include "core/scene/geometry.h"
#include "effects/outline/find/cracks.h"
#include "effects/outline/paint/bilevel.h"

#define FLATNESS 0.04f /* pixels that a segment may stray from its curve */
#define MAX_SEGMENT_POINTS 48 /* bounds the search, and each segment's box */
#define COLOR_ERROR 0.002f    /* linear light, summed over the channels */
#define WIDTH_WEIGHT 0.25f    /* an error in width shows less than a shift */
#define DOT_TIE                                                              \
  0.01f /* pixels; a dot on the very crack goes to the owner, or else up and \
           left */

/* The depth bias: a surface this share of the distance nearer than a line hides
 * it. It is not the step threshold, which only chooses the lines. */
#define HIDING_SHARE 0.01f
#define SLOPE_BIAS 1.5f /* times the slope, which is measured at one pixel */

typedef struct
{
  DwNode     node;
  float      width;
  float      slope, drop; /* as in DwSegment */
  int        side, owner_side;
  DwLineKind kind;
  int        thickness; /* in bilevel ink; else 0 */
} Vertex;

typedef struct
{
  const DwScene *scene;
  const DwPen   *pen;
  float          zoom; /* at least 1 */
  gboolean       splits_kinds;
  Vertex        *vertices;
  GArray        *segments;
} Stroke;

static Vertex
make_vertex (const Stroke *stroke, const DwLinePoint *point)
{
  const int align = point->owner_side ? stroke->pen->align : DW_ALIGN_CENTER;

  /* Only the surfaces that the ink lies on count. */
  return (Vertex){
    { point->x, point->y, 0.0f, dw_scene_nearness (stroke->scene, point->z),
      point->color },
    point->width,
    dw_max (align == DW_ALIGN_OUTSIDE ? 0.0f : point->slopes[DW_OWNER],
            align == DW_ALIGN_INSIDE ? 0.0f : point->slopes[DW_OTHER]),
    point->drop,
    point->side,
    point->owner_side,
    point->kind
  };
}

static DwNode
node_of (const Vertex *vertex, int side)
{
  DwNode node = vertex->node;

  node.reach = vertex->width * (side == 0 ? 0.5f : 1.0f);
  return node;
}

static DwSegment
make_segment (const Stroke *stroke, const Vertex *from, const Vertex *to,
              float slope)
{
  const DwScene *scene = stroke->scene;
  const float    nearness = dw_max (from->node.nearness, to->node.nearness);
  const float    z = dw_scene_depth_of_nearness (scene, nearness);
  const float    pixel = dw_scene_footprint (scene, z) *
                      dw_scene_nearness_per_unit (scene, nearness);

  /* Slopes fall short on a hollow surface, so allow 45° more. */
  return (DwSegment){
    .from = node_of (from, from->side),
    .to = node_of (to, from->side),
    .margin = HIDING_SHARE * dw_nearness_scale (scene, nearness) +
              2.0f * (dw_nearness_step (scene, z) + slope * stroke->zoom),
    .slope = SLOPE_BIAS * slope + pixel,
    .drop = dw_min (from->drop, to->drop),
    .kind = from->kind,
    .side = from->side
  };
}

static void
add_dot (const Stroke *stroke, Vertex vertex, float x, float y)
{
  vertex.node.x = floorf (x) + 0.5f;
  vertex.node.y = floorf (y) + 0.5f;
  vertex.side = 0;
  vertex.width = dw_min (vertex.width, 1.0f);

  DwSegment dot = make_segment (stroke, &vertex, &vertex, 0.0f);

  dot.margin = G_MAXFLOAT;
  g_array_append_val (stroke->segments, dot);
}

/* A one-pixel line without anti-aliasing, by grid-intersect quantisation: the
 * nearest pixel wherever it crosses a row or a column of centres. */
static void
add_dots (const Stroke *stroke, const Vertex *from, const Vertex *to)
{
  const float start[] = { from->node.x, from->node.y };
  const float run[] = { to->node.x - start[0], to->node.y - start[1] };
  const float shift =
      (float) from->owner_side *
      (stroke->pen->align == DW_ALIGN_OUTSIDE ? -0.5f : DOT_TIE);
  const float left[] = { copysignf (1.0f, run[1]), copysignf (1.0f, -run[0]) };

  for (int axis = 0; axis < 2; axis++)
    {
      const float low = dw_min (start[axis], start[axis] + run[axis]),
                  high = dw_max (start[axis], start[axis] + run[axis]);

      for (int line = (int) ceilf (low - 0.5f);
           low < high && (float) line + 0.5f <= high; line++)
        {
          float at[2];

          at[axis] = (float) line + 0.5f;
          at[!axis] = start[!axis] +
                      run[!axis] * (at[axis] - start[axis]) / run[axis] +
                      (from->owner_side ? shift * left[!axis] : -DOT_TIE);
          add_dot (stroke, from->width > 0.0f ? *from : *to, at[0], at[1]);
        }
    }
}

static gboolean
is_dotted (const Stroke *stroke, const Vertex *vertex)
{
  if (stroke->pen->bilevel)
    return vertex->thickness == 1;
  return !stroke->pen->antialias && vertex->width <= 1.001f;
}

static float
color_error (DwColor color, DwColor from, DwColor to, float t)
{
  return fabsf (color.r - dw_mix (from.r, to.r, t)) +
         fabsf (color.g - dw_mix (from.g, to.g, t)) +
         fabsf (color.b - dw_mix (from.b, to.b, t));
}

/* The vertex between two others that a straight segment serves worst, or 0. */
static int
worst_vertex (const Stroke *stroke, int first, int last)
{
  const Vertex *from = &stroke->vertices[first], *to = &stroke->vertices[last];
  const float   dx = to->node.x - from->node.x, dy = to->node.y - from->node.y;
  const float   length = dw_max (dw_length (dx, dy), 1e-6f);
  const float   nearness_unit =
      0.25f * HIDING_SHARE *
      dw_nearness_scale (stroke->scene, from->node.nearness);
  float worst_error = 1.0f;
  int   worst = 0;

  for (int i = first + 1; i < last; i++)
    {
      const Vertex *vertex = &stroke->vertices[i];
      const float   x = vertex->node.x - from->node.x,
                  y = vertex->node.y - from->node.y;
      const float t = dw_sat ((x * dx + y * dy) / (length * length));
      const float stray =
          dw_length (x - t * dx, y - t * dy) +
          WIDTH_WEIGHT *
              fabsf (vertex->width - dw_mix (from->width, to->width, t));
      const float sink =
          fabsf (vertex->node.nearness -
                 dw_mix (from->node.nearness, to->node.nearness, t));
      const float tint =
          color_error (vertex->node.color, from->node.color, to->node.color, t);
      const float error =
          dw_max (dw_max (stray / FLATNESS, tint / COLOR_ERROR),
                  sink / (nearness_unit + 2.0f * vertex->slope));

      if (vertex->side != from->side || vertex->thickness != from->thickness ||
          (stroke->splits_kinds && vertex->kind != from->kind) ||
          is_dotted (stroke, vertex) != is_dotted (stroke, from))
        return i;
      if (error > worst_error)
        {
          worst_error = error;
          worst = i;
        }
    }
  return worst;
}

static void
add_segment (const Stroke *stroke, Vertex from, Vertex to, float slope)
{
  const float dx = fabsf (to.node.x - from.node.x),
              dy = fabsf (to.node.y - from.node.y);

  if (from.thickness > 0 && dw_length (dx, dy) > 0.0f)
    from.width = to.width =
        (float) from.thickness * dw_max (dx, dy) / dw_length (dx, dy);

  const DwSegment segment = make_segment (stroke, &from, &to, slope);

  g_array_append_val (stroke->segments, segment);
}

/* Splits at the worst vertex, from the first one on. */
static void
add_segments (const Stroke *stroke, int first, int last)
{
  while (first < last)
    {
      int   end = MIN (last, first + MAX_SEGMENT_POINTS);
      float slope = 0.0f;

      for (int worst; (worst = worst_vertex (stroke, first, end)) != 0;)
        end = worst;
      for (int i = first; i <= end; i++)
        slope = dw_max (slope, stroke->vertices[i].slope);

      if (!is_dotted (stroke, &stroke->vertices[first]))
        add_segment (stroke, stroke->vertices[first], stroke->vertices[end],
                     slope);
      first = end;
    }
}

/* At the border, a line runs well out of the picture. */
static Vertex
extend_end (const Stroke *stroke, const Vertex *end, const Vertex *inner)
{
  const float dx = end->node.x - inner->node.x,
              dy = end->node.y - inner->node.y;
  const float run =
      (0.5f * stroke->zoom + end->width) / dw_max (dw_length (dx, dy), 1e-3f);
  Vertex vertex = *end;

  vertex.node.x += run * dx;
  vertex.node.y += run * dy;
  return vertex;
}

/* Ink on one side of a line ends square. Enlarged, that leaves a wedge bare
 * where the line slants behind something, so there it runs on. */
static Vertex
finish_end (const Stroke *stroke, DwLineEnd kind, const Vertex *end,
            const Vertex *inner)
{
  const Vertex beyond = extend_end (stroke, end, inner);

  if (kind == DW_END_BORDER)
    return beyond;
  if (kind == DW_END_LOOSE || end->side == 0 || stroke->zoom == 1.0f ||
      stroke->pen->align != DW_ALIGN_INSIDE)
    return *end;

  const float ahead = dw_scene_nearness (
      stroke->scene, dw_depth_at (stroke->scene, beyond.node.x, beyond.node.y));

  return ahead > end->node.nearness +
                     make_segment (stroke, end, end, end->slope).margin +
                     SLOPE_BIAS * end->slope * end->width
             ? beyond
             : *end;
}

static void
link_segments (DwSegment *segments, guint count, gboolean is_closed)
{
  for (guint i = 0; i + !is_closed < count; i++)
    {
      const DwSegment *next = &segments[(i + 1) % count];
      const float      dx = next->to.x - next->from.x,
                  dy = next->to.y - next->from.y;
      const float length = dw_max (dw_length (dx, dy), 1e-6f);

      segments[i].next_dx = dx / length;
      segments[i].next_dy = dy / length;
    }
}

void
dw_line_cut (const DwLine *line, const DwPainter *painter, GArray *segments)
{
  g_return_if_fail (dw_line_count (line) >= 2);

  const int          last = dw_line_count (line) - !line->is_closed;
  g_autofree Vertex *vertices = g_new0 (Vertex, last + 1);
  const Stroke       stroke = {
          painter->scene,        &painter->pen, dw_max (painter->zoom, 1.0f),
          painter->splits_kinds, vertices,      segments
  };

  for (int i = 0; i <= last; i++)
    vertices[i] = make_vertex (&stroke, dw_line_point (line, i));
  for (int i = 0; painter->pen.bilevel && i <= last; i++)
    vertices[i].thickness = dw_line_thickness (
        line, i, &painter->pen, i > 0 ? vertices[i - 1].thickness : 0);
  if (!line->is_closed)
    {
      vertices[0] =
          finish_end (&stroke, line->ends[0], &vertices[0], &vertices[1]);
      vertices[last] = finish_end (&stroke, line->ends[1], &vertices[last],
                                   &vertices[last - 1]);
    }

  for (int i = 0; i < last; i++)
    if (is_dotted (&stroke, &vertices[i]))
      add_dots (&stroke, &vertices[i], &vertices[i + 1]);

  const guint first_segment = segments->len;

  add_segments (&stroke, 0, last);
  if (segments->len > first_segment)
    link_segments (&g_array_index (segments, DwSegment, first_segment),
                   segments->len - first_segment, line->is_closed);
}
