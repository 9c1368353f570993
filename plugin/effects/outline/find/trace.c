/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/find/trace.h"

#include "core/gather.h"
#include "effects/outline/find/criteria.h"
#include "effects/outline/find/curves.h"
#include "effects/outline/marks/materials.h"

#define CURVES_PER_BATCH 32

/* In cracks: lines too short to draw, with both ends loose and with one. */
#define MAX_SPECK 3
#define MAX_SPUR 1

/* The same on a bump map, as a share of the picture's height. */
#define MAX_BUMP 0.03f

#define MAX_STEP_GAP 16  /* cracks */
#define VAGUE_SLACK 0.5f /* pixels */

#define TANGENT_POINTS 3 /* that give an end its direction, past a stair */
#define SKY_DEPTH 1e3f   /* times the farthest, for a line on the sky: finite */
#define CLEAR_PIXELS 2   /* from a border, past its anti-aliasing */

typedef struct
{
  const DwCracks *cracks;
  DwLocator       locate;
  gconstpointer   data;
  const DwCurve  *curves;
} Tracing;

DwCrossing
dw_locate_edge (const DwCracks *cracks, DwCrack crack, gconstpointer data)
{
  if (dw_crack_bits (cracks, crack) & DW_CRACK_VAGUE)
    return (DwCrossing){ 0.5f, 0.5f };
  if (dw_crack_kind (cracks, crack) == DW_LINE_MATERIAL)
    return dw_locate_material (cracks, crack);
  if (!(dw_crack_bits (cracks, crack) & DW_CRACK_STEP))
    return dw_locate_crease (cracks, crack);
  return cracks->blur > 0 ? dw_locate_soft_step (cracks, crack)
                          : (DwCrossing){ 0.5f, 0.5f };
}

/* Where a step hovers about its threshold, creases fill its gaps. They are not
 * where two planes meet, and should not be drawn in another way. */
static void
find_gaps_in_steps (const DwCracks *cracks, const DwCurve *curve)
{
  for (int i = 0, last = -1; i < curve->count; i++)
    if (dw_crack_kind (cracks, curve->points[i].crack) == DW_LINE_SILHOUETTE &&
        (dw_crack_bits (cracks, curve->points[i].crack) & DW_CRACK_STEP))
      {
        for (int k = last + 1; last >= 0 && i - last <= MAX_STEP_GAP && k < i;
             k++)
          curve->points[k].is_amid_steps = TRUE;
        last = i;
      }
}

static void
place_points (const Tracing *tracing, const DwCurve *curve)
{
  const DwCracks *cracks = tracing->cracks;

  /* A reduced scene was sampled twice, and its borders carry both errors. */
  const float resampling =
      cracks->scene->scale < 1.0 ? 0.5f * (float) cracks->scene->scale : 0.0f;

  for (int i = 0; i < curve->count; i++)
    {
      DwCurvePoint    *point = &curve->points[i];
      const DwCrack    crack = point->crack;
      const DwCrossing crossing =
          point->is_amid_steps ? (DwCrossing){ 0.5f, 0.5f }
                               : tracing->locate (cracks, crack, tracing->data);

      point->x = (float) crack.x + 0.5f + (crack.axis ? 0.0f : crossing.at);
      point->y = (float) crack.y + 0.5f + (crack.axis ? crossing.at : 0.0f);
      point->tolerance = crossing.tolerance + resampling;
      point->slack =
          dw_crack_bits (cracks, crack) & DW_CRACK_VAGUE ? VAGUE_SLACK : 0.0f;
    }
}

static gboolean
is_bump (const DwCracks *cracks, const DwCurve *curve)
{
  if ((float) curve->count > MAX_BUMP * dw_scene_frame_height (cracks->scene))
    return FALSE;

  for (int i = 0; i < curve->count; i++)
    {
      const DwCrack    crack = curve->points[i].crack;
      const DwLineKind kind = dw_crack_kind (cracks, crack);

      if ((kind != DW_LINE_CREASE && kind != DW_LINE_BEVEL) ||
          !dw_is_bump (cracks, crack))
        return FALSE;
    }
  return TRUE;
}

/* A wide pen would make a blot of every stray crack. */
static gboolean
is_speck (const DwCracks *cracks, const DwCurve *curve)
{
  const DwArm first = curve->points[0].arm;
  const DwArm last = dw_arm_reverse (curve->points[curve->count - 1].arm);
  const int   longest[] = { 0, MAX_SPUR, MAX_SPECK * (1 + cracks->blur) };
  const int   n_loose = dw_corner_is_loose_end (cracks, first) +
                      dw_corner_is_loose_end (cracks, last);

  return !curve->is_closed && n_loose > 0 &&
         (curve->count <= longest[n_loose] || is_bump (cracks, curve));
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
finite_depth (const DwScene *scene, size_t pixel)
{
  return dw_min (scene->depth[pixel], scene->farthest * SKY_DEPTH);
}

DwLinePoint
dw_point_on_surface (const DwCracks *cracks, float x, float y, DwLineKind kind)
{
  const DwScene *scene = cracks->scene;
  const DwCrack  at = { (int) dw_clamp (x, 0.0f, (float) scene->width - 1.0f),
                        (int) dw_clamp (y, 0.0f, (float) scene->height - 1.0f) };
  const guint32  pixel = dw_crack_pixel (scene, at, 0);
  const float    slope = surface_slope (cracks, at, 0);

  return (DwLinePoint){ x,
                        y,
                        kind,
                        1.0f,
                        finite_depth (scene, pixel),
                        INFINITY,
                        .slopes = { slope, slope },
                        .pixels = { pixel, pixel } };
}

static DwLinePoint
describe_point (const DwCracks *cracks, const DwCurvePoint *at)
{
  const DwScene *scene = cracks->scene;
  const DwCrack  crack = at->crack;
  const guint    bits = dw_crack_bits (cracks, crack);
  const int      owner = dw_crack_owner (scene, crack);
  const int   left = at->arm.way == DW_ARM_DOWN || at->arm.way == DW_ARM_LEFT;
  DwLinePoint point = { at->x,
                        at->y,
                        bits & DW_CRACK_KIND,
                        1.0f,
                        finite_depth (scene, inner_pixel (cracks, crack, owner,
                                                          cracks->blur)),
                        INFINITY };

  for (int surface = DW_OWNER; surface <= DW_OTHER; surface++)
    {
      point.slopes[surface] = surface_slope (cracks, crack, owner ^ surface);
      point.pixels[surface] = inner_pixel (cracks, crack, owner ^ surface,
                                           CLEAR_PIXELS + cracks->blur);
    }
  if (bits & DW_CRACK_STEP)
    {
      const float behind =
          scene->depth[inner_pixel (cracks, crack, 1 - owner, cracks->blur)];

      point.owner_side = owner == left ? 1 : -1;
      point.drop = dw_scene_nearness (scene, point.z) -
                   dw_scene_nearness (scene, behind);
    }
  return point;
}

/* A line runs on to its last crack's corner, where it may meet another. */
static void
add_end (const DwCracks *cracks, const DwCurve *curve, int which, DwLine *line)
{
  const int           end = which ? curve->count - 1 : 0;
  const DwCurvePoint *last = &curve->points[end];
  const DwCurvePoint *inner = &curve->points[dw_curve_index (
      curve, end + (which ? -TANGENT_POINTS : TANGENT_POINTS))];
  const DwArm         corner = which ? dw_arm_reverse (last->arm) : last->arm,
              back = dw_arm_reverse (corner);
  const float length = dw_length (last->x - inner->x, last->y - inner->y);
  DwLinePoint point = describe_point (cracks, last);

  point.x += 0.5f * (length > 0.1f ? (last->x - inner->x) / length
                                   : (float) (corner.x - back.x));
  point.y += 0.5f * (length > 0.1f ? (last->y - inner->y) / length
                                   : (float) (corner.y - back.y));
  g_array_append_val (line->points, point);

  if (dw_corner_is_on_border (cracks->scene, corner))
    line->ends[which] = DW_END_BORDER;
  else if (!dw_corner_is_loose_end (cracks, corner))
    line->ends[which] = DW_END_JOINED;
}

static DwLine
make_line (const DwCracks *cracks, const DwCurve *curve)
{
  DwLine line = dw_line_new (curve->count + 2);

  line.is_closed = curve->is_closed;
  if (!curve->is_closed)
    add_end (cracks, curve, 0, &line);
  for (int i = 0; i < curve->count; i++)
    {
      DwLinePoint point = describe_point (cracks, &curve->points[i]);

      if (curve->points[i].is_amid_steps)
        {
          point.kind = DW_LINE_SILHOUETTE;
          point.owner_side =
              dw_line_point (&line, dw_line_count (&line) - 1)->owner_side;
        }

      g_array_append_val (line.points, point);
    }
  if (!curve->is_closed)
    add_end (cracks, curve, 1, &line);
  return line;
}

static void
trace_curves (int start, int end, GArray *lines, gpointer data)
{
  const Tracing *tracing = data;

  for (int i = start; i < end; i++)
    {
      const DwCurve *curve = &tracing->curves[i];

      if (is_speck (tracing->cracks, curve))
        continue;

      find_gaps_in_steps (tracing->cracks, curve);
      place_points (tracing, curve);
      dw_curve_smooth (curve);

      const DwLine line = make_line (tracing->cracks, curve);

      g_array_append_val (lines, line);
    }
}

gboolean
dw_cracks_trace (DwCracks *cracks, DwLocator locate, gconstpointer data,
                 GArray *lines, DwJob *job, GError **error)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (DwCurvePoint));
  g_autoptr (GArray) curves = g_array_new (FALSE, FALSE, sizeof (DwCurve));

  return dw_cracks_link (cracks, curves, points, job, error) &&
         dw_lines_expect (points->len + 2 * (size_t) curves->len, error) &&
         dw_parallel_gather (
             job, (int) curves->len, CURVES_PER_BATCH, trace_curves,
             &(Tracing){ cracks, locate, data, (DwCurve *) curves->data },
             lines, error);
}
