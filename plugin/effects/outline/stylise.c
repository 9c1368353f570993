/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Stroke stylisation: gives each point of a curve its width, depth and colour,
 * then simplifies the curve as Douglas and Peucker do ("Algorithms for the
 * Reduction of the Number of Points Required to Represent a Digitized Line or
 * its Caricature", 1973). Our error also counts width and depth. */
#include "config.h"

#include "effects/outline/stylise.h"

/* Points to each side over which width and colour are evened out. */
#define FILTER_RADIUS 4

#define FLATNESS 0.04f /* pixels that a segment may stray from its curve */
#define MAX_SEGMENT_POINTS 48 /* bounds the search, and each segment's box */
#define MAX_COLORED_POINTS 6  /* fewer, since the error leaves colour out */
#define WIDTH_WEIGHT 0.25f    /* an error in width shows less than a shift */
#define CENTRED_BELOW 5  /* ink is centred if under 1 point in 5 is a step */
#define TANGENT_POINTS 3 /* that give an end its direction, past a stair */
#define DOT_TIE 0.01f    /* pixels; a dot on the very crack goes to the owner */
#define SKY_DEPTH 1e3f   /* times the farthest, for a line on the sky: finite */

/* The depth bias: a surface this share of the distance nearer than a line hides
 * it. It is not the step threshold, which only chooses the lines. */
#define HIDING_SHARE 0.01f
#define SLOPE_BIAS 1.5f /* times the slope, which is measured at one pixel */

typedef struct
{
  DwNode node;
  float  width;
  float  slope, drop; /* as in DwSegment */
  int    side;
} Vertex;

typedef struct
{
  const DwCracks *cracks;
  const DwPen    *pen;
  const DwCurve  *curve;
  Vertex         *vertices;
  GArray         *segments;
} Stroke;

/* A pixel of the owner that is clear of its blurred or anti-aliased border. */
static size_t
inner_pixel (const DwCracks *cracks, DwCrack crack, int owner, int reach)
{
  for (int i = 0; i < reach; i++)
    {
      const DwCrack next = dw_crack_along (crack, 2 * owner - 1);

      if (!dw_crack_exists (cracks->scene, next) ||
          (dw_crack_bits (cracks, next) & (DW_CRACK_STEP | DW_CRACK_KIND)) ||
          dw_is_sky (dw_crack_depth (cracks->scene, next, owner)))
        break;
      crack = next;
    }
  return dw_crack_pixel (cracks->scene, crack, owner);
}

/* Nearness per pixel, on the surface of one of the crack's pixels. A depth bias
 * needs the steeper side, where minmod would take the gentler. */
static float
surface_slope (const DwCracks *cracks, DwCrack crack, int side)
{
  const DwScene *scene = cracks->scene;
  const DwCrack  pixel = dw_crack_along (crack, side);
  float          squares = 0.0f;

  for (int axis = 0; axis < 2; axis++)
    {
      float steepest = 0.0f;

      for (int back = 0; back < 2; back++)
        {
          const DwCrack beside =
              dw_crack_along ((DwCrack){ pixel.x, pixel.y, axis }, -back);

          if (!(dw_crack_bits (cracks, beside) & DW_CRACK_STEP))
            steepest = dw_max (fabsf (dw_crack_rise (scene, beside)), steepest);
        }
      squares += steepest * steepest;
    }
  return sqrtf (squares);
}

static float
width_at (const DwPen *pen, DwLineKind kind, float z)
{
  const float width = pen->width * pen->relative_width[kind];
  const float tapered = pen->taper > 0.0f
                            ? width * powf (pen->taper_distance / z, pen->taper)
                            : width;

  return dw_clamp (tapered, dw_min (pen->min_width, width), DW_MAX_LINE_WIDTH);
}

static DwColor
color_at (const Stroke *stroke, DwCrack crack, int owner, float z)
{
  const DwPen   *pen = stroke->pen;
  const DwScene *scene = stroke->cracks->scene;
  DwColor        color = pen->style.color;

  if (pen->surface_color > 0.0f)
    {
      const DwColor surface = scene->color[inner_pixel (
          stroke->cracks, crack, owner, 2 + stroke->cracks->blur)];
      const float   kept = (float) dw_srgb_decode (1.0f - pen->darken);

      color.r = dw_mix (color.r, dw_sat (surface.r) * kept, pen->surface_color);
      color.g = dw_mix (color.g, dw_sat (surface.g) * kept, pen->surface_color);
      color.b = dw_mix (color.b, dw_sat (surface.b) * kept, pen->surface_color);
    }
  color.a = 1.0f - pen->fade * dw_sat ((z - pen->fade_start) /
                                       (pen->fade_end - pen->fade_start));
  return color;
}

static Vertex
make_vertex (const Stroke *stroke, const DwCurvePoint *point)
{
  const DwCracks *cracks = stroke->cracks;
  const DwScene  *scene = cracks->scene;
  const DwCrack   crack = point->crack;
  const guint     bits = dw_crack_bits (cracks, crack);
  const int       owner = dw_crack_owner (scene, crack);
  const float     z =
      dw_min (scene->depth[inner_pixel (cracks, crack, owner, cracks->blur)],
              scene->farthest * SKY_DEPTH);
  const float behind =
      scene->depth[inner_pixel (cracks, crack, 1 - owner, cracks->blur)];
  Vertex vertex = { .node = { .x = point->x,
                              .y = point->y,
                              .nearness = dw_scene_nearness (scene, z),
                              .color = color_at (stroke, crack, owner, z) },
                    .width = width_at (stroke->pen, bits & DW_CRACK_KIND, z),
                    .drop = INFINITY };

  if (bits & DW_CRACK_STEP)
    {
      const int left =
          point->arm.way == DW_ARM_DOWN || point->arm.way == DW_ARM_LEFT;

      vertex.side =
          (owner == left ? 1 : -1) * (DW_ALIGN_CENTER - stroke->pen->align);
      vertex.drop = vertex.node.nearness - dw_scene_nearness (scene, behind);
    }

  /* Only the surfaces that the ink lies on count. */
  if (vertex.side == 0 || stroke->pen->align == DW_ALIGN_INSIDE)
    vertex.slope = surface_slope (cracks, crack, owner);
  if (vertex.side == 0 || stroke->pen->align == DW_ALIGN_OUTSIDE)
    vertex.slope =
        dw_max (vertex.slope, surface_slope (cracks, crack, 1 - owner));
  return vertex;
}

/* Where a silhouette carries on as a crease, as at the foot of an object, the
 * ink keeps its side. A curve that is mostly crease stays centred. */
static void
unify_sides (Vertex *vertices, int count)
{
  int votes = 0, n_sided = 0;

  for (int i = 0; i < count; i++)
    {
      votes += vertices[i].side;
      n_sided += vertices[i].side != 0;
    }

  for (int i = 0; i < count; i++)
    if (n_sided * CENTRED_BELOW < count)
      vertices[i].side = 0;
    else if (vertices[i].side == 0)
      vertices[i].side = votes < 0 ? -1 : 1;
}

/* Without this, a line beads wherever its kind or its owner flickers. */
static Vertex
box_filter (const Stroke *stroke, const Vertex *raw, int index)
{
  const int n = 2 * FILTER_RADIUS + 1;
  Vertex    vertex = raw[index];
  DwColor   change = { 0 };
  float     widening = 0.0f;
  int       sides = 0;

  for (int i = index - FILTER_RADIUS; i <= index + FILTER_RADIUS; i++)
    {
      const Vertex *other = &raw[dw_curve_index (stroke->curve, i)];

      widening += other->width - vertex.width;
      change.r += other->node.color.r - vertex.node.color.r;
      change.g += other->node.color.g - vertex.node.color.g;
      change.b += other->node.color.b - vertex.node.color.b;
      sides += other->side;
    }

  vertex.width += widening / (float) n;
  vertex.node.color.r += change.r / (float) n;
  vertex.node.color.g += change.g / (float) n;
  vertex.node.color.b += change.b / (float) n;
  vertex.side = (sides > 0) - (sides < 0);
  return vertex;
}

/* Under one pixel, a line keeps that width and fades instead. */
static DwNode
node_of (const Vertex *vertex, int side)
{
  DwNode node = vertex->node;

  node.reach = dw_max (vertex->width, 1.0f) * (side == 0 ? 0.5f : 1.0f);
  node.color.a *= dw_min (vertex->width, 1.0f);
  return node;
}

static DwSegment
make_segment (const DwScene *scene, const Vertex *from, const Vertex *to,
              float slope)
{
  const float nearness = dw_max (from->node.nearness, to->node.nearness);
  const float z = dw_scene_depth_of_nearness (scene, nearness);
  const float pixel = dw_scene_footprint (scene, z) *
                      dw_scene_nearness_per_unit (scene, nearness);

  /* Slopes fall short on a hollow surface, so allow 45° more. */
  return (DwSegment){ .from = node_of (from, from->side),
                      .to = node_of (to, from->side),
                      .margin =
                          HIDING_SHARE * dw_nearness_scale (scene, nearness) +
                          2.0f * (dw_nearness_step (scene, z) + slope),
                      .slope = SLOPE_BIAS * slope + pixel,
                      .drop = dw_min (from->drop, to->drop),
                      .side = from->side };
}

/* A one-pixel line without anti-aliasing is the pixel nearest to each crack. */
static void
add_dot (const Stroke *stroke, int index)
{
  const DwScene      *scene = stroke->cracks->scene;
  const DwCurvePoint *point = &stroke->curve->points[index];
  const DwCrack       crack = point->crack;
  const int           owner = dw_crack_owner (scene, crack);
  const float past_middle = crack.axis == 0 ? point->x - (float) crack.x - 1.0f
                                            : point->y - (float) crack.y - 1.0f;
  int         pixel = past_middle > DOT_TIE;
  Vertex      vertex = stroke->vertices[index];

  if (dw_crack_bits (stroke->cracks, crack) & DW_CRACK_STEP)
    pixel = stroke->pen->align == DW_ALIGN_OUTSIDE
                ? 1 - owner
                : past_middle > (owner ? -DOT_TIE : DOT_TIE);

  vertex.node.x = (float) dw_crack_along (crack, pixel).x + 0.5f;
  vertex.node.y = (float) dw_crack_along (crack, pixel).y + 0.5f;
  vertex.side = 0;

  DwSegment dot = make_segment (scene, &vertex, &vertex, 0.0f);

  dot.margin = G_MAXFLOAT;
  g_array_append_val (stroke->segments, dot);
}

static gboolean
is_dotted (const Stroke *stroke, const Vertex *vertex)
{
  return !stroke->pen->antialias && vertex->width <= 1.001f;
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
      dw_nearness_scale (stroke->cracks->scene, from->node.nearness);
  float worst_error = 1.0f;
  int   worst = 0;

  if (last - first > (stroke->pen->surface_color > 0.0f ? MAX_COLORED_POINTS
                                                        : MAX_SEGMENT_POINTS))
    return (first + last) / 2;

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
      const float error = dw_max (
          stray / FLATNESS, sink / (nearness_unit + 2.0f * vertex->slope));

      if (vertex->side != from->side ||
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
        {
          const DwSegment segment =
              make_segment (stroke->cracks->scene, &stroke->vertices[first],
                            &stroke->vertices[end], slope);

          g_array_append_val (stroke->segments, segment);
        }
      first = end;
    }
}

/* The vertex beyond an open end. A line runs on to its last crack's corner,
 * where it may meet another, and well out of the picture at the border. */
static Vertex
extend_end (const Stroke *stroke, int end, int way)
{
  const DwScene      *scene = stroke->cracks->scene;
  const DwCurve      *curve = stroke->curve;
  const DwCurvePoint *point = &curve->points[end];
  const DwCurvePoint *inner =
      &curve->points[dw_curve_index (curve, end - TANGENT_POINTS * way)];
  const DwArm corner = way < 0 ? point->arm : dw_arm_reverse (point->arm),
              back = dw_arm_reverse (corner);
  const float crack_dx = (float) (corner.x - back.x),
              crack_dy = (float) (corner.y - back.y);
  const float length = dw_length (point->x - inner->x, point->y - inner->y);
  Vertex      vertex = stroke->vertices[end];
  const float run =
      dw_corner_is_on_border (scene, corner) ? 1.0f + vertex.width : 0.5f;

  vertex.node.x +=
      run * (length > 0.1f ? (point->x - inner->x) / length : crack_dx);
  vertex.node.y +=
      run * (length > 0.1f ? (point->y - inner->y) / length : crack_dy);
  return vertex;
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
dw_curve_stylise (const DwCurve *curve, const DwCracks *cracks,
                  const DwPen *pen, GArray *segments)
{
  const int          count = curve->count;
  const gboolean     is_closed = curve->is_closed;
  g_autofree Vertex *raw = g_new (Vertex, count);
  g_autofree Vertex *padded = g_new (Vertex, count + 2);
  Stroke             stroke = { cracks, pen, curve, padded + 1, segments };

  for (int i = 0; i < count; i++)
    raw[i] = make_vertex (&stroke, &curve->points[i]);
  unify_sides (raw, count);
  for (int i = 0; i < count; i++)
    {
      stroke.vertices[i] = box_filter (&stroke, raw, i);
      if (is_dotted (&stroke, &stroke.vertices[i]))
        add_dot (&stroke, i);
    }

  const guint first_segment = segments->len;

  padded[0] = is_closed ? padded[count] : extend_end (&stroke, 0, -1);
  padded[count + 1] =
      is_closed ? padded[1] : extend_end (&stroke, count - 1, 1);
  stroke.vertices = padded;
  add_segments (&stroke, 0, count + !is_closed);

  if (segments->len > first_segment)
    link_segments (&g_array_index (segments, DwSegment, first_segment),
                   segments->len - first_segment, is_closed);
}

static Vertex
make_wire_vertex (const Stroke *stroke, DwCrack crack)
{
  const DwCurvePoint point = { .crack = crack,
                               .x = (float) crack.x + 0.5f,
                               .y = (float) crack.y + 0.5f };
  Vertex             vertex = make_vertex (stroke, &point);
  const float        outwards = (float) stroke->pen->align / DW_ALIGN_OUTSIDE;

  vertex.width = dw_min (vertex.width, 1.0f) + 2.0f * outwards * vertex.width;
  vertex.side = 0;
  return vertex;
}

void
dw_wire_stylise (DwCrack from, DwCrack to, const DwCracks *cracks,
                 const DwPen *pen, GArray *segments)
{
  const Stroke    stroke = { cracks, pen };
  const Vertex    ends[] = { make_wire_vertex (&stroke, from),
                             make_wire_vertex (&stroke, to) };
  const DwSegment segment =
      make_segment (cracks->scene, &ends[0], &ends[1], 0.0f);

  g_array_append_val (segments, segment);
}
