/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sub-pixel curves, by local least-squares fits. A crack only says that the
 * line passes somewhere between two pixel centres. Each stretch of a curve is
 * fitted with the longest line or parabola that passes through all its cracks,
 * and the overlapping fits are blended. No fit reaches round a corner, so
 * corners stay. */
#include "config.h"

#include "effects/outline/find/curves.h"

#define MIN_FIT 4   /* points; a parabola passes through any three */
#define MAX_FIT 256 /* points; bounds the work and the stack */
#define OVERLAP 3   /* fits that are blended at any one point */

/* Pixels by which a fit may miss a crack. */
#define SLACK 0.14f

/* Keeps the weight of a nearly exact point finite; in square pixels. */
#define LEAST_VARIANCE 0.006f

/* A stretch whose chord is shorter than this, per point, curls too far. */
#define MIN_CHORD 0.55f

/* v = a + b·u + c·u², with u from −1 to 1 along the chord and v across it. */
typedef struct
{
  int   start, count;
  float x, y;   /* the chord's middle */
  float dx, dy; /* its direction */
  float half;   /* half its length */
  float a, b, c;
} Fit;

/* A stretch's points in the frame of its chord. */
typedef struct
{
  float u[MAX_FIT], v[MAX_FIT];
  float tolerance_u[MAX_FIT], tolerance_v[MAX_FIT]; /* both in pixels */
  float slack[MAX_FIT];
} ChordFrame;

typedef struct
{
  float dx, dy, weight;
} Pull;

static const DwCurvePoint *
point_at (DwCurve curve, int i)
{
  return &curve.points[dw_curve_index (&curve, i)];
}

static gboolean
set_frame (DwCurve curve, Fit *fit, ChordFrame *frame)
{
  const DwCurvePoint *first = point_at (curve, fit->start),
                     *last = point_at (curve, fit->start + fit->count - 1);
  const float length = dw_length (last->x - first->x, last->y - first->y);

  if (length < MIN_CHORD * (float) (fit->count - 1))
    return FALSE;

  fit->x = 0.5f * (first->x + last->x);
  fit->y = 0.5f * (first->y + last->y);
  fit->dx = (last->x - first->x) / length;
  fit->dy = (last->y - first->y) / length;
  fit->half = 0.5f * length;

  const float axis_u[] = { fit->dx, fit->dy }, axis_v[] = { -fit->dy, fit->dx };

  for (int i = 0; i < fit->count; i++)
    {
      const DwCurvePoint *point = point_at (curve, fit->start + i);
      const float         x = point->x - fit->x, y = point->y - fit->y;

      frame->u[i] = (x * fit->dx + y * fit->dy) / fit->half;
      frame->v[i] = y * fit->dx - x * fit->dy;
      frame->tolerance_u[i] = point->tolerance * axis_u[point->crack.axis];
      frame->tolerance_v[i] = point->tolerance * axis_v[point->crack.axis];
      frame->slack[i] = point->slack;
    }
  return TRUE;
}

static gboolean
is_within_tolerance (const Fit *fit, const ChordFrame *frame)
{
  int misses = 0;

  for (int i = 0; i < fit->count; i++)
    {
      const float u = frame->u[i];
      const float slope = (fit->b + 2.0f * fit->c * u) / fit->half;
      const float miss = frame->v[i] - (fit->a + u * (fit->b + u * fit->c));

      misses += !(fabsf (miss) <= fabsf (frame->tolerance_v[i] -
                                         slope * frame->tolerance_u[i]) +
                                      frame->slack[i] + SLACK);
    }
  return misses == 0;
}

/* Weighted least squares. The step of a pixel stair pins a shallow line down
 * far better than the tread does, and weighs more. */
static gboolean
try_fit (DwCurve curve, Fit *fit)
{
  ChordFrame frame;
  double     s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, t0 = 0, t1 = 0, t2 = 0;

  if (!set_frame (curve, fit, &frame))
    return FALSE;

  for (int i = 0; i < fit->count; i++)
    {
      const double w =
          1.0f / (frame.tolerance_v[i] * frame.tolerance_v[i] +
                  frame.slack[i] * frame.slack[i] + LEAST_VARIANCE);
      const double u = frame.u[i], v = frame.v[i], wu = w * u, wuu = wu * u;

      s0 += w;
      s1 += wu;
      s2 += wuu;
      s3 += wuu * u;
      s4 += wuu * u * u;
      t0 += w * v;
      t1 += wu * v;
      t2 += wuu * v;
    }

  /* The normal equations, with the constant term eliminated. */
  const double uu = s2 - s1 * s1 / s0, uq = s3 - s1 * s2 / s0,
               qq = s4 - s2 * s2 / s0;
  const double uv = t1 - s1 * t0 / s0, qv = t2 - s2 * t0 / s0;
  const double curvatures[] = { 0.0,
                                (qv * uu - uv * uq) / (qq * uu - uq * uq) };

  for (size_t i = 0; i < G_N_ELEMENTS (curvatures); i++)
    {
      const double c = curvatures[i], b = (uv - c * uq) / uu;

      fit->a = (float) ((t0 - b * s1 - c * s2) / s0);
      fit->b = (float) b;
      fit->c = (float) c;
      if (is_within_tolerance (fit, &frame))
        return TRUE;
    }
  return FALSE;
}

/* A galloping search from the likely length `hint`. Count 0 means no fit. */
static Fit
longest_fit (DwCurve curve, int start, int limit, int hint)
{
  Fit best = { 0 };
  int good = MIN_FIT - 1, bad = limit + 1;
  int count = CLAMP (hint, MIN_FIT, limit);

  for (int stride = 1 + count / 8; bad - good > 1; stride *= 2)
    {
      Fit fit = { .start = start, .count = count };

      if (try_fit (curve, &fit))
        {
          best = fit;
          good = count;
          count = MIN (good + stride, bad > limit ? limit : (good + bad) / 2);
        }
      else
        {
          bad = count;
          count = MAX (bad - stride, (good + bad) / 2);
        }
    }
  return best;
}

/* Long fits outweigh short ones, and each fades out towards its ends. */
static void
add_pulls (DwCurve curve, const Fit *fit, Pull *pulls)
{
  for (int i = 0; i < fit->count; i++)
    {
      const int   index = dw_curve_index (&curve, fit->start + i);
      const float x = curve.points[index].x - fit->x,
                  y = curve.points[index].y - fit->y;
      const float u = (x * fit->dx + y * fit->dy) / fit->half;
      const float gap =
          fit->a + u * (fit->b + u * fit->c) - (y * fit->dx - x * fit->dy);
      const float inside = (float) ((i + 1) * (fit->count - i));
      const float weight = inside * (float) fit->count;

      pulls[index].dx -= weight * gap * fit->dy;
      pulls[index].dy += weight * gap * fit->dx;
      pulls[index].weight += weight;
    }
}

void
dw_curve_smooth (const DwCurve *curve)
{
  const int        count = curve->count;
  g_autofree Pull *pulls = g_new0 (Pull, count);
  int              hint = MAX_FIT / 8;

  for (int start = 0; start < count;)
    {
      const int limit =
          MIN (curve->is_closed ? count / 2 : count - start, MAX_FIT);

      if (limit < MIN_FIT)
        break;

      const Fit fit = longest_fit (*curve, start, limit, hint);

      add_pulls (*curve, &fit, pulls);
      if (!curve->is_closed && start + fit.count == count)
        break;

      hint = fit.count;
      start += MAX (1, fit.count / OVERLAP);
    }

  for (int i = 0; i < count; i++)
    if (pulls[i].weight > 0.0f)
      {
        curve->points[i].x += pulls[i].dx / pulls[i].weight;
        curve->points[i].y += pulls[i].dy / pulls[i].weight;
      }
}
