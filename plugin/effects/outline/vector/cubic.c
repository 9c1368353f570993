/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fits as Schneider does ("An Algorithm for Automatically Fitting Digitized
 * Curves", 1990): least squares for the handles, Newton's method for the
 * parameters, and a split where the error is worst. Errors along the curve
 * weigh little, so that few rounds are needed (Wang, Pottmann and Liu, "Fitting
 * B-Spline Curves to Point Clouds by Curvature-Based Squared Distance
 * Minimization", 2006). */
#include "config.h"

#include "effects/outline/vector/cubic.h"

#include "core/least-squares.h"

#define MAX_ROUNDS 4
#define HOPELESS 6.0f /* tolerances; more rounds will not mend such a miss */

/* Weights, where a miss across the curve has 1. */
#define SLIP_WEIGHT 0.02  /* of a miss along it */
#define REST_WEIGHT 0.002 /* of a handle's leaving its first guess */
#define LOCK_WEIGHT 1e6   /* of a smooth knot's handle leaving its tangent */

/* Shares of a piece's length. Handles beyond these make kinks and loops. */
#define SHORTEST_HANDLE 0.08f
#define LONGEST_HANDLE 0.75f

/* A cubic makes a poor half circle, even within the tolerance. So a piece of
 * more points than these has a chord of this share of its length at least. */
#define SHORT_PIECE 12
#define LEAST_CHORD 0.75f

/* A tangent is measured over a share of the pieces beside it, in points. */
#define TANGENT_SHARE 4
#define MAX_TANGENT_REACH 16
#define MAX_KNOT_SHIFT 0.6f /* tolerances */

enum
{
  N_UNKNOWNS = 4 /* each handle, along its tangent and across it */
};

typedef struct
{
  const DwTrack *track;
  DwKnot         ends[2];
  int            count; /* of steps from the one to the other */
  float          length;
  float         *parameters;
  DwPoint        ways[2]; /* from each end into the piece */
  DwCubic        cubic;   /* from the first end, so that floats stay exact */
} Fit;

DwPoint
dw_cubic_at (const DwCubic *cubic, float t)
{
  const DwPoint *p = cubic->points;
  const DwPoint  middle = dw_between (p[1], p[2], t);

  return dw_between (dw_between (dw_between (p[0], p[1], t), middle, t),
                     dw_between (middle, dw_between (p[2], p[3], t), t), t);
}

DwPoint
dw_cubic_velocity (const DwCubic *cubic, float t)
{
  const DwPoint *p = cubic->points;
  const DwPoint  middle = dw_way (p[1], p[2]);

  return dw_step ((DwPoint){ 0 },
                  dw_between (dw_between (dw_way (p[0], p[1]), middle, t),
                              dw_between (middle, dw_way (p[2], p[3]), t), t),
                  3.0f);
}

/* A curve is split where its points stray most, so the knot is taken from the
 * points round it. The centroid of an arc lies inside it by the square of its
 * length; two centroids cancel that (Richardson extrapolation). */
DwKnot
dw_knot_smooth (const DwTrack *track, int index, int reach)
{
  const int       half = CLAMP (reach, 1, MAX_TANGENT_REACH) / 2;
  const DwSample *sample = dw_track_sample (track, index);
  const DwAxis    wide = dw_track_axis (track, index - MAX (2 * half, 1),
                                        index + MAX (2 * half, 1));
  const DwPoint   left = dw_left_of (wide.way);
  const DwPoint   even =
      half > 0
            ? dw_between (wide.at,
                          dw_track_axis (track, index - half, index + half).at,
                          4.0f / 3)
            : sample->at;
  const float limit = MAX_KNOT_SHIFT * sample->tolerance;

  return (DwKnot){ index,
                   dw_step (sample->at, left,
                            dw_clamp (dw_dot (left, dw_way (sample->at, even)),
                                      -limit, limit)),
                   TRUE, wide.way };
}

static DwPoint
point_of (const Fit *fit, int i)
{
  return dw_way (fit->ends[0].at,
                 dw_track_at (fit->track, fit->ends[0].index + i));
}

static void
place_handles (Fit *fit, const double *offsets)
{
  for (size_t end = 0; end < 2; end++)
    {
      const float along =
          dw_clamp ((float) offsets[2 * end], SHORTEST_HANDLE * fit->length,
                    LONGEST_HANDLE * fit->length);

      fit->cubic.points[1 + end] = dw_step (
          dw_step (fit->cubic.points[3 * end], fit->ways[end], along),
          dw_left_of (fit->ways[end]),
          dw_clamp ((float) offsets[2 * end + 1], -fit->length, fit->length));
    }
}

/* Parameters by chord length, and handles a third as long as the piece. */
static void
guess (Fit *fit)
{
  const int reach = MAX (fit->count / TANGENT_SHARE, 1);

  fit->parameters[0] = 0.0f;
  for (int i = 1; i <= fit->count; i++)
    fit->parameters[i] = fit->parameters[i - 1] +
                         dw_distance (point_of (fit, i - 1), point_of (fit, i));
  fit->length = dw_max (fit->parameters[fit->count], 1e-6f);
  for (int i = 1; i <= fit->count; i++)
    fit->parameters[i] /= fit->length;

  fit->cubic.points[3] = dw_way (fit->ends[0].at, fit->ends[1].at);
  fit->ways[0] = fit->ends[0].is_smooth
                     ? fit->ends[0].tangent
                     : dw_heading (point_of (fit, 0), point_of (fit, reach));
  fit->ways[1] = fit->ends[1].is_smooth
                     ? dw_way (fit->ends[1].tangent, (DwPoint){ 0 })
                     : dw_heading (point_of (fit, fit->count),
                                   point_of (fit, fit->count - reach));
  place_handles (fit, (double[]){ fit->length / 3, 0, fit->length / 3, 0 });
}

/* Asks that the curve pass point `i`, as measured along `way`. */
static void
add_equation (const Fit *fit, int i, DwPoint way, double weight, double *system)
{
  const float   t = fit->parameters[i], s = 1.0f - t;
  const float   first = 3.0f * t * s * s, second = 3.0f * t * t * s;
  const DwPoint rest =
      dw_step (point_of (fit, i), fit->cubic.points[3], -second - t * t * t);
  const double equation[] = { first * dw_dot (fit->ways[0], way),
                              first * dw_dot (dw_left_of (fit->ways[0]), way),
                              second * dw_dot (fit->ways[1], way),
                              second * dw_dot (dw_left_of (fit->ways[1]), way),
                              dw_dot (rest, way) };

  dw_least_squares_add (system, N_UNKNOWNS, equation, weight);
}

static float
tolerance_of (const Fit *fit, int i)
{
  return dw_track_sample (fit->track, fit->ends[0].index + i)->tolerance;
}

static void
solve_handles (Fit *fit)
{
  double system[N_UNKNOWNS * (N_UNKNOWNS + 1)] = { 0 }, offsets[N_UNKNOWNS];
  double heaviest = 1.0;

  for (int i = 1; i < fit->count; i++)
    {
      const DwPoint way = dw_heading (
          (DwPoint){ 0 }, dw_cubic_velocity (&fit->cubic, fit->parameters[i]));
      const double weight =
          1.0f / (tolerance_of (fit, i) * tolerance_of (fit, i));

      add_equation (fit, i, dw_left_of (way), weight, system);
      add_equation (fit, i, way, weight * SLIP_WEIGHT, system);
      heaviest = MAX (heaviest, weight);
    }

  for (int i = 0; i < N_UNKNOWNS; i++)
    {
      const gboolean is_across = i % 2;
      double         equation[N_UNKNOWNS + 1] = { 0 };

      equation[i] = 1.0;
      equation[N_UNKNOWNS] = is_across ? 0.0f : fit->length / 3;
      dw_least_squares_add (system, N_UNKNOWNS, equation,
                            heaviest * (is_across && fit->ends[i / 2].is_smooth
                                            ? LOCK_WEIGHT
                                            : REST_WEIGHT));
    }
  if (dw_least_squares_solve (system, N_UNKNOWNS, offsets))
    place_handles (fit, offsets);
}

/* Slides each parameter to its point. Gives the worst miss, in tolerances. */
static float
reparameterize (const Fit *fit, int *worst)
{
  float worst_miss = 0.0f;

  for (int i = 1; i < fit->count; i++)
    {
      float        *t = &fit->parameters[i];
      const DwPoint point = point_of (fit, i);
      const DwPoint velocity = dw_cubic_velocity (&fit->cubic, *t);

      *t = dw_sat (*t + dw_dot (dw_way (dw_cubic_at (&fit->cubic, *t), point),
                                velocity) /
                            dw_max (dw_dot (velocity, velocity), 1e-12f));

      const float miss = dw_distance (dw_cubic_at (&fit->cubic, *t), point) /
                         tolerance_of (fit, i);

      if (miss > worst_miss)
        {
          worst_miss = miss;
          *worst = i;
        }
    }
  return worst_miss;
}

/* Sets the handles between two knots if one curve will do. Otherwise `split`
 * gets the index of the point that is served worst. */
static gboolean
try_curve (const DwTrack *track, DwKnot *from, DwKnot *to, int *split)
{
  const int         count = to->index - from->index;
  g_autofree float *parameters = g_new (float, count + 1);
  Fit   fit = { track, { *from, *to }, count, .parameters = parameters };
  float miss = 0.0f;
  int   worst = 0;

  guess (&fit);
  if (count > SHORT_PIECE &&
      dw_distance (from->at, to->at) < LEAST_CHORD * fit.length)
    {
      *split = from->index + count / 2;
      return FALSE;
    }

  for (int round = 0; round < MAX_ROUNDS && miss < HOPELESS; round++)
    {
      solve_handles (&fit);
      miss = reparameterize (&fit, &worst);
      if (miss <= 1.0f)
        {
          from->out = fit.cubic.points[1];
          to->in = dw_way (fit.cubic.points[3], fit.cubic.points[2]);
          return TRUE;
        }
    }
  *split = from->index + worst;
  return FALSE;
}

void
dw_cubics_fit (const DwTrack *track, GArray *knots, DwKnot end)
{
  const guint        n_fixed = knots->len;
  g_autoptr (GArray) ahead = g_array_new (FALSE, FALSE, sizeof (DwKnot));

  g_array_append_val (ahead, end);
  while (ahead->len > 0)
    {
      DwKnot *from = &g_array_index (knots, DwKnot, knots->len - 1);
      DwKnot  to = g_array_index (ahead, DwKnot, ahead->len - 1);
      int     split;

      if (try_curve (track, from, &to, &split))
        {
          /* A later split may have made an earlier one needless. */
          while (knots->len > n_fixed && try_curve (track, --from, &to, &split))
            g_array_set_size (knots, knots->len - 1);
          g_array_append_val (knots, to);
          g_array_set_size (ahead, ahead->len - 1);
        }
      else
        {
          const int    room = MIN (split - from->index, to.index - split);
          const DwKnot middle =
              dw_knot_smooth (track, split, 1 + room / TANGENT_SHARE);

          g_array_append_val (ahead, middle);
        }
    }
}
