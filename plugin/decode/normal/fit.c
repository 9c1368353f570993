/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fits the rotation, or the flips, that take a pass's normals to the depth's:
 * the orthogonal Procrustes problem (Wahba's, or Kabsch's). It is solved as in
 * Horn, "Closed-form solution of absolute orientation using unit quaternions",
 * 1987, also with a mirror, inside iteratively reweighted least squares (IRLS)
 * with Cauchy weights. The focal length is searched for around that. */
#include "config.h"

#include "decode/normal/fit.h"

#include <stdlib.h>
#include <string.h>

#include "decode/normal/residual.h"
#include "decode/search.h"

/* A mirror must beat a rotation clearly, since two planes fit both. */
#define MIRROR_GAIN 0.8f

/* The weight of the evidence that flips an axis, as a share of the probes. */
#define FLIP_EVIDENCE 0.002

/* The search: vertical degrees, from a long lens to a very wide one. It ends
 * with steps of 0.3% of the focal length. */
#define MIN_FOV 2.0
#define MAX_FOV 150.0
#define ORTHO_SPAN 100.0 /* to each side of the assumed height, as a factor */
#define N_COARSE 14
#define N_HALVINGS 7

/* Flips are screened on every nth probe. Those that the evidence does not ask
 * for must cut the cost to this share. */
#define ALL_AXES 7 /* as bits */
#define SCREENING_STRIDE 5
#define FLIP_GAIN 0.9f

/* A back face fits if its residual is below this chord: about 15°. */
#define BACK_FACE_FIT 0.3f

#define WILD 35.0f /* degrees; more than any bump map tilts most normals */

typedef struct
{
  const DwSlopeProbes *probes;
  DwVec3 target[DW_MAX_PROBES]; /* the normals that the depth gives */
  float  weight[DW_MAX_PROBES]; /* negative for a back face */
} Problem;

typedef struct
{
  float square; /* first, to sort by */
  float trust;
} Error;

static inline DwResidual
residual_of (const Problem *problem, const DwAxes *axes, int i)
{
  return dw_residual (dw_axes_apply (axes, problem->probes->probe[i].stored),
                      problem->target[i]);
}

static float
cost_of (const Problem *problem, const DwAxes *axes, int stride)
{
  const DwSlopeProbe *probe = problem->probes->probe;
  float               sum = 0.0f, total = 0.0f;

  for (int i = 0; i < problem->probes->count; i += stride)
    {
      sum += probe[i].trust * logf (residual_of (problem, axes, i).square +
                                    DW_ERROR_FLOOR * DW_ERROR_FLOOR);
      total += probe[i].trust;
    }
  return expf (0.5f * sum / total) / DW_DEGREE;
}

/* Without back faces, which would let a rotation fit a mirrored box. */
static float
one_sided_cost (const Problem *problem, const DwAxes *axes)
{
  const DwSlopeProbe *probe = problem->probes->probe;
  float               sum = 0.0f, total = 0.0f;

  for (int i = 0; i < problem->probes->count; i++)
    {
      const DwVec3 gap = dw_vec3_sub (dw_axes_apply (axes, probe[i].stored),
                                      problem->target[i]);

      sum += probe[i].trust *
             logf (dw_vec3_dot (gap, gap) + DW_ERROR_FLOOR * DW_ERROR_FLOOR);
      total += probe[i].trust;
    }
  return expf (0.5f * sum / total) / DW_DEGREE;
}

/* m[a][b]: the weighted mean of the stored part a times the target's part b. */
static void
cross_covariance (const Problem *problem, double m[3][3])
{
  double total = 0.0;

  memset (m, 0, sizeof (double[3][3]));
  for (int i = 0; i < problem->probes->count; i++)
    {
      const DwVec3 s = problem->probes->probe[i].stored;
      const DwVec3 t = dw_vec3_scale (problem->target[i], problem->weight[i]);
      const double from[] = { s.x, s.y, s.z }, to[] = { t.x, t.y, t.z };

      for (int k = 0; k < 9; k++)
        m[k / 3][k % 3] += from[k / 3] * to[k % 3];
      total += fabsf (problem->weight[i]);
    }
  for (int k = 0; k < 9; k++)
    m[k / 3][k % 3] /= total;
}

/* The eigenvector of the largest eigenvalue, where none is negative: power
 * iteration by repeated squaring leaves nothing else in the matrix. */
static void
leading_eigenvector (double n[4][4], double q[4])
{
  int column = 0;

  for (int round = 0; round < 32; round++)
    {
      double square[4][4] = { { 0 } }, trace = 0.0;

      for (int k = 0; k < 64; k++)
        square[k / 16][k / 4 % 4] += n[k / 16][k % 4] * n[k % 4][k / 4 % 4];
      for (int k = 0; k < 4; k++)
        trace += square[k][k];
      for (int k = 0; k < 16; k++)
        n[k / 4][k % 4] = square[k / 4][k % 4] / trace;
    }

  for (int k = 1; k < 4; k++)
    column = n[k][k] > n[column][column] ? k : column;
  for (int k = 0; k < 4; k++)
    q[k] = n[k][column] / sqrt (n[column][column]);
}

/* With `hand` −1, a rotation that also mirrors. */
static DwAxes
horn_rotation (double m[3][3], float hand)
{
  double q[4];

  for (int k = 0; k < 9; k++)
    m[k / 3][k % 3] *= hand;

  /* What one plane leaves open: X to the right and Z upwards, if they can. */
  m[0][0] += 1e-5;
  m[2][1] += 1e-5;

  double n[4][4] = {
    { 2 + m[0][0] + m[1][1] + m[2][2], m[1][2] - m[2][1], m[2][0] - m[0][2],
      m[0][1] - m[1][0] },
    { m[1][2] - m[2][1], 2 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0],
      m[2][0] + m[0][2] },
    { m[2][0] - m[0][2], m[0][1] + m[1][0], 2 - m[0][0] + m[1][1] - m[2][2],
      m[1][2] + m[2][1] },
    { m[0][1] - m[1][0], m[2][0] + m[0][2], m[1][2] + m[2][1],
      2 - m[0][0] - m[1][1] + m[2][2] },
  };

  leading_eigenvector (n, q);

  const DwVec3 pivot = { (float) q[1], (float) q[2], (float) q[3] };
  const DwAxes start = { { { hand, 0, 0 }, { 0, hand, 0 }, { 0, 0, hand } } };

  return dw_axes_turn (start, pivot, (float) q[0]);
}

static void
weigh_evenly (Problem *problem)
{
  for (int i = 0; i < problem->probes->count; i++)
    problem->weight[i] = problem->probes->probe[i].trust;
}

/* The scale shrinks, so that a bad start does not lose the inliers. */
static DwAxes
irls_rotation (Problem *problem, float hand)
{
  static const float scales[] = { 10.0f * DW_DEGREE, 3.0f * DW_DEGREE,
                                  DW_DEGREE };
  double             m[3][3];

  weigh_evenly (problem);
  for (size_t round = 0;; round++)
    {
      cross_covariance (problem, m);

      const DwAxes axes = horn_rotation (m, hand);

      if (round == G_N_ELEMENTS (scales))
        return axes;
      for (int i = 0; i < problem->probes->count; i++)
        {
          const DwResidual residual = residual_of (problem, &axes, i);

          problem->weight[i] =
              problem->probes->probe[i].trust * residual.side /
              (residual.square + scales[round] * scales[round]);
        }
    }
}

static DwAxes
flipped (DwAxes axes, int flips)
{
  for (int a = 0; a < 3; a++)
    if (flips >> a & 1)
      axes.axis[a] = dw_vec3_scale (axes.axis[a], -1.0f);
  return axes;
}

/* Back faces cancel the correlations that a fit rests on, and may leave any of
 * its axes reversed. Returns `best`, unless flips of `axes` clearly beat it. */
static DwAxes
screen_flips (const Problem *problem, DwAxes best, DwAxes axes, int allowed)
{
  float to_beat = FLIP_GAIN * cost_of (problem, &best, SCREENING_STRIDE);

  for (int flips = 0; flips <= ALL_AXES; flips++)
    {
      const DwAxes trial = flipped (axes, flips);
      const float  cost = flips & ~allowed
                              ? INFINITY
                              : cost_of (problem, &trial, SCREENING_STRIDE);

      if (cost < to_beat)
        {
          best = trial;
          to_beat = cost;
        }
    }
  return best;
}

static DwAxes
find_flips (Problem *problem, const DwNormalFit *fit)
{
  double m[3][3];
  int    allowed = 0, evident = 0;

  weigh_evenly (problem);
  cross_covariance (problem, m);
  for (int a = 0; a < 3; a++)
    {
      allowed |= (fit->may_flip[a] != 0) << a;
      evident |= (m[a][a] < -FLIP_EVIDENCE) << a;
    }
  return screen_flips (problem, flipped (fit->axes, evident & allowed),
                       fit->axes, allowed);
}

static DwAxes
find_rotation (Problem *problem)
{
  const DwAxes plain = irls_rotation (problem, 1.0f),
               mirror = irls_rotation (problem, -1.0f);
  const DwAxes best = one_sided_cost (problem, &mirror) <
                              MIRROR_GAIN * one_sided_cost (problem, &plain)
                          ? mirror
                          : plain;

  return screen_flips (problem, screen_flips (problem, best, plain, ALL_AXES),
                       mirror, ALL_AXES);
}

static void
aim (Problem *problem, const DwNormalFit *fit)
{
  for (int i = 0; i < problem->probes->count; i++)
    problem->target[i] = dw_probe_normal (&problem->probes->probe[i], fit);
}

/* Fits the axes, with the camera at e^`log_density` pixels per unit. */
static DwNormalFit
fit_axes (Problem *problem, DwNormalFit fit, double log_density)
{
  fit.camera.pixels_per_unit = (float) exp (log_density);
  aim (problem, &fit);

  fit.axes =
      fit.may_turn ? find_rotation (problem) : find_flips (problem, &fit);
  fit.cost = cost_of (problem, &fit.axes, 1);
  return fit;
}

/* The logarithm of the best pixels per unit; NaN if none is clearly best. */
static double
search_density (Problem *problem, const DwNormalFit *start)
{
  const double   half = 0.5 * problem->probes->height;
  const double   assumed = start->camera.pixels_per_unit;
  const gboolean is_flat = start->camera.projection != DW_PERSPECTIVE;
  const double   low = log (is_flat ? assumed / ORTHO_SPAN
                                    : half / tan (DW_RADIANS (MAX_FOV) / 2));
  const double   high = log (is_flat ? assumed * ORTHO_SPAN
                                     : half / tan (DW_RADIANS (MIN_FOV) / 2));
  DwSearch       search = { low, (high - low) / N_COARSE, N_COARSE, N_HALVINGS,
                            INFINITY };
  double         trial;

  do
    trial = search.centre + search.offset;
  while (
      dw_search_step (&search, trial, fit_axes (problem, *start, trial).cost));

  for (int way = -1; way <= 1; way += 2)
    if (fit_axes (problem, *start, search.best + way * logf (DW_TRIAL_ZOOM))
            .cost < DW_SHARP * (float) search.least)
      return NAN;
  return search.best;
}

/* In degrees. `errors` are in order. */
static float
median_of (const Error *errors, int count, gboolean by_trust)
{
  float rest = 0.0f;
  int   i = 0;

  for (int n = 0; n < count; n++)
    rest += 0.5f * (by_trust ? errors[n].trust : 1.0f);
  for (; i < count - 1; i++)
    {
      rest -= by_trust ? errors[i].trust : 1.0f;
      if (rest < 0.0f)
        break;
    }
  return 2.0f * asinf (dw_sat (sqrtf (errors[i].square) / 2)) / DW_DEGREE;
}

static void
measure (const Problem *problem, DwNormalFit *fit)
{
  const int count = problem->probes->count;
  Error     errors[DW_MAX_PROBES] = { { 0 } };
  int       n_back = 0;

  for (int i = 0; i < count; i++)
    {
      const DwResidual residual = residual_of (problem, &fit->axes, i);

      errors[i] = (Error){ residual.square, problem->probes->probe[i].trust };
      n_back += residual.side < 0.0f &&
                residual.square < BACK_FACE_FIT * BACK_FACE_FIT;
    }
  qsort (errors, count, sizeof *errors, dw_compare_floats);

  fit->cost = cost_of (problem, &fit->axes, 1);
  fit->median = median_of (errors, count, TRUE);
  fit->back_share = (float) n_back / (float) count;

  /* A rotation fits any floor, so the small things must not be wild either. */
  const float even_median = median_of (errors, count, FALSE);

  if (even_median > WILD)
    fit->median = even_median;
}

void
dw_normal_measure (const DwSlopeProbes *probes, DwNormalFit *fit)
{
  g_autofree Problem *problem = g_new (Problem, 1);

  problem->probes = probes;
  aim (problem, fit);
  measure (problem, fit);
}

DwNormalFit
dw_normal_fit (const DwSlopeProbes *probes, DwNormalFit start)
{
  g_autofree Problem *problem = g_new (Problem, 1);

  problem->probes = probes;

  const double found = start.may_zoom ? search_density (problem, &start) : NAN;
  DwNormalFit  fit = fit_axes (
       problem, start,
      isnan (found) ? log ((double) start.camera.pixels_per_unit) : found);

  fit.may_zoom = !isnan (found);
  measure (problem, &fit);
  return fit;
}
