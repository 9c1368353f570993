/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A shift shears the depth's normals, which looks much like a rotation. So the
 * principal point, the focal length and the rotation are refined together, by
 * damped Gauss–Newton steps with Cauchy weights. */
#include "config.h"

#include "decode/normal/shift.h"

#include "core/least-squares.h"
#include "decode/normal/residual.h"

/* Each is in radians, or as good as: a shift over the focal length, and the
 * logarithm of a zoom. The turn is about three axes. */
enum
{
  SHIFT_X,
  SHIFT_Y,
  ZOOM,
  TURN,
  N_UNKNOWNS = TURN + 3
};

#define NUDGE 0.002 /* for derivatives */
#define MAX_STEP 0.3
#define DAMPING 1e-5 /* holds still what the probes leave open */

/* The weights' scale shrinks, so that a bad start does not lose the inliers. */
#define MAX_ROUNDS 24
#define FIRST_SCALE (20.0f * DW_DEGREE)
#define LAST_SCALE (0.7f * DW_DEGREE)
#define SHRINK 0.6f
#define CONVERGED 5e-4

/* Each further unknown must cut the cost to this share. */
#define FREEDOM_GAIN 0.85f

/* The picture's centre is no farther from the optical axis than this tangent:
 * 50°. A wilder shear would squeeze any normals into a fit. */
#define MAX_OFF_AXIS 1.2f

/* Focal lengths, in heights of the picture: 150°, 15° and 2°. A long lens
 * squeezes a few planes into a fit, so it takes more to vouch for one. */
#define SHORTEST_LENS 0.134f
#define LONG_LENS 3.8f
#define LONGEST_LENS 28.6f

typedef struct
{
  gboolean is_free[TURN];
} Freedom;

static DwNormalFit
stepped (DwNormalFit fit, const double step[N_UNKNOWNS])
{
  DwCamera    *camera = &fit.camera;
  const DwVec3 turn = { (float) step[TURN], (float) step[TURN + 1],
                        (float) step[TURN + 2] };
  const float  angle = dw_vec3_length (turn);
  const DwVec3 pivot = dw_vec3_normalize (turn);

  camera->principal.x +=
      (float) step[SHIFT_X] * dw_camera_columns_per_unit (camera);
  camera->principal.y += (float) step[SHIFT_Y] * camera->pixels_per_unit;
  camera->pixels_per_unit *= (float) exp (step[ZOOM]);
  fit.axes = dw_axes_turn (fit.axes, dw_vec3_scale (pivot, sinf (0.5f * angle)),
                           cosf (0.5f * angle));
  return fit;
}

static void
add_probe (double *system, const DwSlopeProbe *probe, const DwNormalFit *fit,
           const DwNormalFit *nudged[TURN], float scale)
{
  const DwVec3     target = dw_probe_normal (probe, fit);
  const DwVec3     stored = dw_axes_apply (&fit->axes, probe->stored);
  const DwResidual residual = dw_residual (stored, target);
  const DwVec3     normal = dw_vec3_scale (stored, residual.side);
  const double     weight =
      probe->trust / (1.0 + residual.square / (scale * scale));
  DwVec3 rates[N_UNKNOWNS + 1] = { { 0 } };
  double equations[3][N_UNKNOWNS + 1];

  for (int k = 0; k < TURN; k++)
    if (nudged[k])
      rates[k] = dw_vec3_scale (
          dw_vec3_sub (dw_probe_normal (probe, nudged[k]), target),
          (float) (1.0 / NUDGE));
  for (int a = 0; a < 3 && fit->may_turn; a++)
    rates[TURN + a] = dw_vec3_cross (normal, DW_VIEW_AXES.axis[a]);
  rates[N_UNKNOWNS] = dw_vec3_sub (normal, target);

  for (int k = 0; k <= N_UNKNOWNS; k++)
    {
      equations[0][k] = rates[k].x;
      equations[1][k] = rates[k].y;
      equations[2][k] = rates[k].z;
    }
  for (int a = 0; a < 3; a++)
    dw_least_squares_add (system, N_UNKNOWNS, equations[a], weight);
}

/* Returns the step's length. */
static double
take_step (const DwSlopeProbes *probes, DwNormalFit *fit, Freedom freedom,
           float scale)
{
  double             system[N_UNKNOWNS * (N_UNKNOWNS + 1)] = { 0 };
  double             step[N_UNKNOWNS], length = 0.0;
  DwNormalFit        trials[TURN];
  const DwNormalFit *nudged[TURN];

  for (int k = 0; k < TURN; k++)
    {
      double nudge[N_UNKNOWNS] = { 0 };

      nudge[k] = NUDGE;
      trials[k] = stepped (*fit, nudge);
      nudged[k] = freedom.is_free[k] ? &trials[k] : NULL;
    }
  for (int i = 0; i < probes->count; i++)
    add_probe (system, &probes->probe[i], fit, nudged, scale);
  for (size_t k = 0; k < N_UNKNOWNS; k++)
    system[k * (N_UNKNOWNS + 2)] += DAMPING * probes->count;
  if (!dw_least_squares_solve (system, N_UNKNOWNS, step))
    return 0.0;

  for (int k = 0; k < N_UNKNOWNS; k++)
    length = hypot (length, step[k]);
  for (int k = 0; k < N_UNKNOWNS && length > MAX_STEP; k++)
    step[k] *= MAX_STEP / length;
  *fit = stepped (*fit, step);
  return length;
}

static gboolean
is_plausible (const DwSlopeProbes *probes, const DwCamera *camera,
              Freedom freedom)
{
  const float lens = camera->pixels_per_unit / (float) probes->height;
  const float longest =
      probes->variety < DW_MIN_VARIETY ? LONG_LENS : LONGEST_LENS;
  const DwVec3 centre =
      dw_camera_unproject (camera, 0.5f * (float) probes->width,
                           0.5f * (float) probes->height, 1.0f);

  return hypotf (centre.x, centre.y) < MAX_OFF_AXIS &&
         (!freedom.is_free[ZOOM] || (lens > SHORTEST_LENS && lens < longest));
}

static DwNormalFit
refine (const DwSlopeProbes *probes, DwNormalFit fit, Freedom freedom)
{
  float scale = FIRST_SCALE;

  for (int round = 0; round < MAX_ROUNDS; round++)
    {
      const double length = take_step (probes, &fit, freedom, scale);

      if (scale == LAST_SCALE && length < CONVERGED)
        break;
      if (length < MAX_STEP)
        scale = dw_max (SHRINK * scale, LAST_SCALE);
    }

  dw_normal_measure (probes, &fit);
  if (!is_plausible (probes, &fit.camera, freedom) || !isfinite (fit.cost))
    fit.cost = INFINITY;
  return fit;
}

/* A level camera that sees only planes may not show its focal length. */
static DwNormalFit
settle_zoom (const DwSlopeProbes *probes, DwNormalFit fit, Freedom freedom,
             float assumed)
{
  DwNormalFit plain = fit;

  fit.may_zoom = freedom.is_free[ZOOM];
  if (!fit.may_zoom)
    return fit;

  freedom.is_free[ZOOM] = plain.may_zoom = FALSE;
  plain.camera.pixels_per_unit = assumed;
  plain = refine (probes, plain, freedom);
  if (plain.cost < fit.cost + dw_chance_gain (probes))
    return plain;

  /* A lens that is found near the assumed one is still found, if it is sharp.
   */
  for (int way = -1; way <= 1 && FREEDOM_GAIN * plain.cost < fit.cost; way += 2)
    {
      DwNormalFit trial = fit;

      trial.camera.pixels_per_unit *= powf (DW_TRIAL_ZOOM, (float) way);
      if (refine (probes, trial, freedom).cost < DW_SHARP * fit.cost)
        return plain;
    }
  return fit;
}

DwNormalFit
dw_normal_fit_shift (const DwSlopeProbes *probes, DwNormalFit start,
                     const gboolean may_shift[2], float assumed, float to_beat)
{
  Freedom     freedom = { { may_shift[0], may_shift[1], assumed > 0.0f } };
  DwNormalFit best = refine (probes, start, freedom);

  /* What planes leave open may drift out of bounds. */
  if (isinf (best.cost) && freedom.is_free[ZOOM] &&
      dw_chance_gain (probes) > 0.0f)
    {
      freedom.is_free[ZOOM] = FALSE;
      start.camera.pixels_per_unit = assumed;
      best = refine (probes, start, freedom);
    }
  if (!(best.cost < to_beat))
    return (DwNormalFit){ .cost = INFINITY };

  /* Most lenses are not shifted, and most others only up or down. */
  const Freedom plainer[] = { { { FALSE, FALSE, freedom.is_free[ZOOM] } },
                              { { FALSE, TRUE, freedom.is_free[ZOOM] } },
                              { { TRUE, FALSE, freedom.is_free[ZOOM] } } };

  for (int i = 0; i < (may_shift[0] && may_shift[1] ? 3 : 1); i++)
    {
      const DwNormalFit fit = refine (probes, start, plainer[i]);

      if (fit.cost < to_beat && FREEDOM_GAIN * fit.cost < best.cost)
        {
          best = fit;
          freedom = plainer[i];
          break;
        }
    }

  best = settle_zoom (probes, best, freedom, assumed);
  best.is_shifted = freedom.is_free[SHIFT_X] || freedom.is_free[SHIFT_Y];
  return best;
}
