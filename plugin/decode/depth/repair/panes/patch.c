/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/depth/repair/panes/patch.h"

#include <stdlib.h>

#include "core/least-squares.h"

#define SEED_SAMPLES 20
#define MOST_SAMPLES 96

#define N_GUESSES 12
#define SEED_MEDIANS 2.5f

/* A seed must be smooth, to this share of the distance, and stand alone: few
 * other samples lie within so many tolerances of it, as in foliage they would.
 */
#define SEED_ROUGHNESS 1e-4f
#define CLEARANCE 4.0f
#define MOST_STRAYS 0.25f

/* The tolerance, in median residuals and in how far the patch bends; and its
 * limits, as shares of the distance. A ball falls away fast at its rim. */
#define MEDIANS 6.0f
#define BENDS 2.0f
#define LEAST_TOLERANCE 1e-4f
#define MOST_TOLERANCE 0.03f

/* The median residuals of a plane: in depth steps, and as a share of the
 * distance. */
#define ROUNDING 0.4f
#define FLAT_ROUGHNESS 5e-6f

#define PLANE_TERMS 3

/* Settles the terms that a strip of samples leaves open. */
#define DAMPING 1e-4

/* A renderer may sample this many pixels off their centres, which roughens a
 * slope; but by no more than this share of the distance. */
#define JITTER 0.4f
#define MOST_JITTER 4e-4f

static float
residual (const DwPatch *patch, const DwPaneSample *sample)
{
  return sample->level - dw_patch_level (patch, sample->x, sample->y);
}

/* Every so many samples are enough to judge and fit by. */
static int
pace_of (const DwPaneSamples *samples)
{
  return 1 + samples->count / MOST_SAMPLES;
}

static float
median_residual (const DwPaneSamples *samples, const DwPatch *patch)
{
  float offs[MOST_SAMPLES];
  int   count = 0;

  for (int i = 0; i < samples->count; i += pace_of (samples))
    offs[count++] = fabsf (residual (patch, &samples->items[i]));
  qsort (offs, count, sizeof *offs, dw_compare_floats);
  return offs[count / 2];
}

/* Refits the first `n` terms of a patch and drops the rest. Only samples within
 * `limit` of it count: a frame's edge does not, nor does a second layer. */
static DwPatch
corrected (const DwPaneSamples *samples, const DwPatch *patch, int n,
           float limit)
{
  double  system[DW_PATCH_TERMS * (DW_PATCH_TERMS + 1)] = { 0 };
  double  change[DW_PATCH_TERMS];
  DwPatch result = *patch;

  result.is_curved = n > PLANE_TERMS;
  for (int i = n; i < DW_PATCH_TERMS; i++)
    result.terms[i] = 0.0f;
  for (int i = 1; i < n; i++)
    system[(size_t) i * (n + 2)] = DAMPING;
  for (int i = 0; i < samples->count; i += pace_of (samples))
    {
      const DwPaneSample *sample = &samples->items[i];
      const double        x = sample->x, y = sample->y;
      double equation[DW_PATCH_TERMS + 1] = { 1.0, x, y, x * x, x * y, y * y };

      equation[n] = residual (&result, sample);
      if (fabsf (residual (patch, sample)) <= limit)
        dw_least_squares_add (system, n, equation, 1.0);
    }
  if (dw_least_squares_solve (system, n, change))
    for (int i = 0; i < n; i++)
      result.terms[i] += (float) change[i];
  return result;
}

/* Fits the samples that are within so many medians of the patch: with a plane,
 * if rounding explains the rest. Returns the new median. */
static float
refit (const DwScene *scene, const DwPaneSamples *samples, float medians,
       DwPatch *patch)
{
  const float level = samples->items[0].level;
  const float least =
      dw_max (dw_level_step (scene, level), LEAST_TOLERANCE * level);
  const float limit =
      dw_max (medians * median_residual (samples, patch), least);
  DwPatch fitted = corrected (samples, patch, PLANE_TERMS, limit);
  float   median = median_residual (samples, &fitted);

  fitted.tolerance = least;
  if (median > ROUNDING * dw_level_step (scene, level) + FLAT_ROUGHNESS * level)
    {
      fitted = corrected (samples, patch, DW_PATCH_TERMS, limit);
      median = median_residual (samples, &fitted);

      const float *t = fitted.terms;
      const float  bend = fabsf (t[3] + t[5]) + fabsf (t[4]);

      fitted.tolerance =
          dw_max (dw_min (dw_max (MEDIANS * median, BENDS * bend),
                          MOST_TOLERANCE * level),
                  least);
    }
  *patch = fitted;
  return median;
}

/* Of planes through three samples, the one with the least median residual
 * (Rousseeuw, "Least median of squares regression", 1984). */
static void
guess_plane (const DwPaneSamples *samples, DwPatch *patch)
{
  const int third = samples->count / 3;
  float     least = INFINITY;

  for (int n = 0; n < N_GUESSES; n++)
    {
      double system[3 * 4] = { 0 }, plane[3];

      for (int k = 0; k < 3; k++)
        {
          const DwPaneSample *sample =
              &samples->items[k * third + (n * (4 * k + 3) + k) % third];

          dw_least_squares_add (
              system, 3, (double[]){ 1.0, sample->x, sample->y, sample->level },
              1.0);
        }
      if (!dw_least_squares_solve (system, 3, plane))
        continue;

      const DwPatch guess = { { (float) plane[0], (float) plane[1],
                                (float) plane[2] },
                              .pane = patch->pane };
      const float   median = median_residual (samples, &guess);

      if (median < least)
        {
          least = median;
          *patch = guess;
        }
    }
}

gboolean
dw_patch_seed (const DwScene *scene, const DwPaneSamples *samples,
               DwPatch *patch)
{
  int n_on = 0, n_strays = 0;

  if (samples->count < SEED_SAMPLES)
    return FALSE;

  const float level = samples->items[0].level;

  guess_plane (samples, patch);
  refit (scene, samples, SEED_MEDIANS, patch);

  const float slope =
      hypotf (patch->terms[1], patch->terms[2]) / (0.5f * DW_PATCH_WINDOW);

  if (!(refit (scene, samples, SEED_MEDIANS, patch) <=
        SEED_ROUGHNESS * level + dw_min (JITTER * slope, MOST_JITTER * level) +
            ROUNDING * dw_level_step (scene, level)))
    return FALSE;

  for (int i = 0; i < samples->count; i++)
    {
      const float off = fabsf (residual (patch, &samples->items[i]));

      n_on += off <= patch->tolerance;
      n_strays += off > patch->tolerance && off < CLEARANCE * patch->tolerance;
    }
  return (float) n_strays <= MOST_STRAYS * (float) n_on;
}

void
dw_patch_refit (const DwScene *scene, const DwPaneSamples *samples,
                DwPatch *patch)
{
  refit (scene, samples, MEDIANS, patch);
}
