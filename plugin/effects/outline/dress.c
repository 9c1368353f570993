/* Gives a curve its width, depth and colour, and cuts it into segments. */
#include "config.h"

#include "effects/outline/strokes.h"

/* Points to each side over which width and colour are evened out. */
#define EVEN_REACH 4

/* How far a segment may stray from its curve, in pixels. */
#define FLATNESS 0.04f
#define MAX_SEGMENT_POINTS 48
#define MAX_COLORED_POINTS 6

/* A surface this share of the distance nearer than a line hides it. */
#define HIDING_SHARE 0.01f

typedef struct
{
  DwNode node;
  float  width;
  float  slope, drop; /* as in DwSegment */
  int    side;
} Knot;

typedef struct
{
  const DwCracks     *cracks;
  const DwPen        *pen;
  const DwCurvePoint *points;
  int                 count;
  gboolean            is_closed;
  Knot               *knots;
  GArray             *segments;
} Dressing;

/* Which of the crack's pixels is nearer, and so owns the line. */
static int
owner_of (const DwScene *scene, DwCrack crack)
{
  return scene->depth[dw_crack_pixel (scene, crack, 1)] <
         scene->depth[dw_crack_pixel (scene, crack, 0)];
}

/* A pixel of the owner that is clear of its blurred or anti-aliased border. */
static size_t
inner_pixel (const DwCracks *cracks, DwCrack crack, int owner, int reach)
{
  for (int i = 0; i < reach; i++)
    {
      const DwCrack next = dw_crack_along (crack, 2 * owner - 1);

      if (!dw_crack_exists (cracks->scene, next) ||
          (dw_crack_bits (cracks, next) & (DW_CRACK_STEP | DW_CRACK_KIND)) ||
          dw_is_sky (cracks->scene
                         ->depth[dw_crack_pixel (cracks->scene, next, owner)]))
        break;
      crack = next;
    }
  return dw_crack_pixel (cracks->scene, crack, owner);
}

/* Nearness per pixel, on the surface of one of the crack's pixels. */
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
color_at (const Dressing *dressing, DwCrack crack, int owner, float z)
{
  const DwPen   *pen = dressing->pen;
  const DwScene *scene = dressing->cracks->scene;
  DwColor        color = pen->look.color;

  if (pen->surface_color > 0.0f)
    {
      const DwColor surface = scene->color[inner_pixel (
          dressing->cracks, crack, owner, 2 + dressing->cracks->blur)];
      const float   kept = (float) dw_srgb_decode (1.0f - pen->darken);

      color.r = dw_mix (color.r, dw_sat (surface.r) * kept, pen->surface_color);
      color.g = dw_mix (color.g, dw_sat (surface.g) * kept, pen->surface_color);
      color.b = dw_mix (color.b, dw_sat (surface.b) * kept, pen->surface_color);
    }
  color.a = 1.0f - pen->fade * dw_sat ((z - pen->fade_start) /
                                       (pen->fade_end - pen->fade_start));
  return color;
}

static Knot
make_knot (const Dressing *dressing, const DwCurvePoint *point)
{
  const DwCracks *cracks = dressing->cracks;
  const DwScene  *scene = cracks->scene;
  const DwCrack   crack = point->crack;
  const guint     bits = dw_crack_bits (cracks, crack);
  const int       owner = owner_of (scene, crack);
  const float     z =
      dw_min (scene->depth[inner_pixel (cracks, crack, owner, cracks->blur)],
              scene->farthest * 1e3f);
  const float behind =
      scene->depth[inner_pixel (cracks, crack, 1 - owner, cracks->blur)];
  Knot knot = { .node = { .x = point->x,
                          .y = point->y,
                          .nearness = dw_scene_nearness (scene, z),
                          .color = color_at (dressing, crack, owner, z) },
                .width = width_at (dressing->pen, bits & DW_CRACK_KIND, z),

                .drop = INFINITY };

  if (bits & DW_CRACK_STEP)
    {
      const int left =
          point->arm.way == DW_ARM_DOWN || point->arm.way == DW_ARM_LEFT;

      knot.side =
          (owner == left ? 1 : -1) * (DW_ALIGN_CENTER - dressing->pen->align);
      knot.drop = knot.node.nearness - dw_scene_nearness (scene, behind);
    }

  /* Only the surfaces that the ink lies on count. */
  if (knot.side == 0 || dressing->pen->align == DW_ALIGN_INSIDE)
    knot.slope = surface_slope (cracks, crack, owner);
  if (knot.side == 0 || dressing->pen->align == DW_ALIGN_OUTSIDE)
    knot.slope = dw_max (knot.slope, surface_slope (cracks, crack, 1 - owner));
  return knot;
}

/* Where a silhouette carries on as a crease, as at the foot of an object, the
 * ink keeps its side. A curve that is mostly crease stays centred. */
static void
spread_sides (Knot *knots, int count)
{
  int votes = 0, n_sided = 0;

  for (int i = 0; i < count; i++)
    {
      votes += knots[i].side;
      n_sided += knots[i].side != 0;
    }

  for (int i = 0; i < count; i++)
    if (n_sided * 5 < count)
      knots[i].side = 0;
    else if (knots[i].side == 0)
      knots[i].side = votes < 0 ? -1 : 1;
}

/* Without this, a line beads wherever its kind or its owner flickers. */
static Knot
even_out (const Dressing *dressing, const Knot *raw, int index)
{
  const int n = 2 * EVEN_REACH + 1;
  Knot      knot = raw[index];
  DwColor   change = { 0 };
  float     widening = 0.0f;
  int       sides = 0;

  for (int i = index - EVEN_REACH; i <= index + EVEN_REACH; i++)
    {
      const Knot *other =
          &raw[dw_curve_index (i, dressing->count, dressing->is_closed)];

      widening += other->width - knot.width;
      change.r += other->node.color.r - knot.node.color.r;
      change.g += other->node.color.g - knot.node.color.g;
      change.b += other->node.color.b - knot.node.color.b;
      sides += other->side;
    }

  knot.width += widening / (float) n;
  knot.node.color.r += change.r / (float) n;
  knot.node.color.g += change.g / (float) n;
  knot.node.color.b += change.b / (float) n;
  knot.side = (sides > 0) - (sides < 0);
  return knot;
}

/* Under one pixel, a line keeps that width and fades instead. */
static DwNode
node_of (const Knot *knot, int side)
{
  DwNode node = knot->node;

  node.reach = dw_max (knot->width, 1.0f) * (side == 0 ? 0.5f : 1.0f);
  node.color.a *= dw_min (knot->width, 1.0f);
  return node;
}

static DwSegment
make_segment (const DwScene *scene, const Knot *from, const Knot *to,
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
                      .slope = 1.5f * slope + pixel,
                      .drop = dw_min (from->drop, to->drop),
                      .side = from->side };
}

/* A one-pixel line without anti-aliasing is the pixel nearest to each crack. */
static void
add_dot (const Dressing *dressing, int index)
{
  const DwScene      *scene = dressing->cracks->scene;
  const DwCurvePoint *point = &dressing->points[index];
  const DwCrack       crack = point->crack;
  const int           owner = owner_of (scene, crack);
  const float past_middle = crack.axis == 0 ? point->x - (float) crack.x - 1.0f
                                            : point->y - (float) crack.y - 1.0f;
  int         pixel = past_middle > 0.01f;
  Knot        knot = dressing->knots[index];

  if (dw_crack_bits (dressing->cracks, crack) & DW_CRACK_STEP)
    pixel = dressing->pen->align == DW_ALIGN_OUTSIDE
                ? 1 - owner
                : past_middle > (owner ? -0.01f : 0.01f);

  knot.node.x = (float) dw_crack_along (crack, pixel).x + 0.5f;
  knot.node.y = (float) dw_crack_along (crack, pixel).y + 0.5f;
  knot.side = 0;

  DwSegment dot = make_segment (scene, &knot, &knot, 0.0f);

  dot.margin = G_MAXFLOAT;
  g_array_append_val (dressing->segments, dot);
}

static gboolean
is_dotted (const Dressing *dressing, const Knot *knot)
{
  return !dressing->pen->antialias && knot->width <= 1.001f;
}

/* The knot between two others that a straight segment would serve worst, or 0.
 */
static int
worst_knot (const Dressing *dressing, int first, int last)
{
  const Knot *from = &dressing->knots[first], *to = &dressing->knots[last];
  const float dx = to->node.x - from->node.x, dy = to->node.y - from->node.y;
  const float length = dw_max (dw_length (dx, dy), 1e-6f);
  const float nearness_unit =
      0.25f * HIDING_SHARE *
      dw_nearness_scale (dressing->cracks->scene, from->node.nearness);
  float worst_error = 1.0f;
  int   worst = 0;

  if (last - first > (dressing->pen->surface_color > 0.0f ? MAX_COLORED_POINTS
                                                          : MAX_SEGMENT_POINTS))
    return (first + last) / 2;

  for (int i = first + 1; i < last; i++)
    {
      const Knot *knot = &dressing->knots[i];
      const float x = knot->node.x - from->node.x,
                  y = knot->node.y - from->node.y;
      const float t = dw_sat ((x * dx + y * dy) / (length * length));
      const float stray =
          dw_length (x - t * dx, y - t * dy) +
          0.25f * fabsf (knot->width - dw_mix (from->width, to->width, t));
      const float sink =
          fabsf (knot->node.nearness -
                 dw_mix (from->node.nearness, to->node.nearness, t));
      const float error = dw_max (stray / FLATNESS,
                                  sink / (nearness_unit + 2.0f * knot->slope));

      if (knot->side != from->side ||
          is_dotted (dressing, knot) != is_dotted (dressing, from))
        return i;
      if (error > worst_error)
        {
          worst_error = error;
          worst = i;
        }
    }
  return worst;
}

/* Douglas and Peucker's splitting, from the first knot on. */
static void
add_segments (const Dressing *dressing, int first, int last)
{
  while (first < last)
    {
      int   end = MIN (last, first + MAX_SEGMENT_POINTS);
      float slope = 0.0f;

      for (int worst; (worst = worst_knot (dressing, first, end)) != 0;)
        end = worst;
      for (int i = first; i <= end; i++)
        slope = dw_max (slope, dressing->knots[i].slope);

      if (!is_dotted (dressing, &dressing->knots[first]))
        {
          const DwSegment segment =
              make_segment (dressing->cracks->scene, &dressing->knots[first],
                            &dressing->knots[end], slope);

          g_array_append_val (dressing->segments, segment);
        }
      first = end;
    }
}

/* The knot beyond an open end. A line runs on to the corner of its last crack,
 * where it may meet another, and well out of the picture at the border. */
static Knot
run_out (const Dressing *dressing, int end, int way)
{
  const DwScene      *scene = dressing->cracks->scene;
  const DwCurvePoint *point = &dressing->points[end];
  const DwCurvePoint *inner =
      &dressing->points[CLAMP (end - 3 * way, 0, dressing->count - 1)];
  const DwArm corner = way < 0 ? point->arm : dw_arm_reverse (point->arm),
              back = dw_arm_reverse (corner);
  const float crack_dx = (float) (corner.x - back.x),
              crack_dy = (float) (corner.y - back.y);
  const float length = dw_length (point->x - inner->x, point->y - inner->y);
  Knot        knot = dressing->knots[end];
  const float run =
      dw_corner_is_on_border (scene, corner) ? 1.0f + knot.width : 0.5f;

  knot.node.x +=
      run * (length > 0.1f ? (point->x - inner->x) / length : crack_dx);
  knot.node.y +=
      run * (length > 0.1f ? (point->y - inner->y) / length : crack_dy);
  return knot;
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
dw_strokes_dress (const DwCracks *cracks, const DwPen *pen,
                  const DwCurvePoint *points, int count, gboolean is_closed,
                  GArray *segments)
{
  g_autofree Knot *raw = g_new (Knot, count);
  g_autofree Knot *padded = g_new (Knot, count + 2);
  Dressing         dressing = { cracks,    pen,        points,  count,
                                is_closed, padded + 1, segments };

  for (int i = 0; i < count; i++)
    raw[i] = make_knot (&dressing, &points[i]);
  spread_sides (raw, count);
  for (int i = 0; i < count; i++)
    {
      dressing.knots[i] = even_out (&dressing, raw, i);
      if (is_dotted (&dressing, &dressing.knots[i]))
        add_dot (&dressing, i);
    }

  const guint first_segment = segments->len;

  padded[0] = is_closed ? padded[count] : run_out (&dressing, 0, -1);
  padded[count + 1] = is_closed ? padded[1] : run_out (&dressing, count - 1, 1);
  dressing.knots = padded;
  add_segments (&dressing, 0, count + !is_closed);

  if (segments->len > first_segment)
    link_segments (&g_array_index (segments, DwSegment, first_segment),
                   segments->len - first_segment, is_closed);
}
