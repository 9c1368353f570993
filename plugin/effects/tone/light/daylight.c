/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fits a sun and an ambient light to colour over albedo. No one threshold would
 * do: a wall in grazing sun is dimmer than a floor in shadow may be. The fit is
 * by expectation-maximisation, which in turn sorts the samples into lit and
 * shaded, and solves for the lights by reweighted least squares. */
#include "config.h"

#include "effects/tone/light/daylight.h"

#include "core/least-squares.h"
#include "core/scene/geometry.h"

#define GRID 48 /* samples along a side */
#define FEWEST_SAMPLES 16
#define ROUNDS 8
#define UNKNOWNS 7

/* The scale of Cauchy's loss, as a share of a sample's light. */
#define TOLERANCE 0.1f

/* The cost, for each sample, of an ambient light that is as uneven as it is
 * bright. Without it the sky could stand in for the sun. */
#define UNEVEN_COST 0.3f

/* Settles the parts of the sun that no sample's normal tells. */
#define DAMPING 1e-4f

/* The least sun that makes a shadow, as a share of the ambient light. */
#define FAINTEST_SUN 0.15f

/* Times the median. Beyond it, a sample is a lamp or a hole. */
#define RANGE 100.0f

#define FILMIC_SHOULDER 0.95f

typedef struct
{
  DwVec3 normal;
  float  light; /* as a share of the median */
} Sample;

typedef struct
{
  Sample at[GRID * GRID];
  int    count;
  float  median;
} Samples;

static int
compare_samples (const void *a, const void *b)
{
  return dw_compare_floats (&((const Sample *) a)->light,
                            &((const Sample *) b)->light);
}

/* The darkest comes first. */
static gboolean
gather (const DwFaces *faces, float shoulder, Samples *samples)
{
  const DwScene *scene = faces->scene;
  const int      side = MIN (GRID, MAX (scene->width, scene->height));

  samples->count = 0;
  for (int n = 0, x, y; n < side * side; n++)
    {
      dw_grid_pixel (scene, side, n, &x, &y);

      const size_t i = dw_scene_index (scene, x, y);

      if (dw_face_is_pure (faces, i) &&
          dw_color_luminance (scene->albedo[i]) > 2.0f * DW_LEAST_ALBEDO)
        samples->at[samples->count++] =
            (Sample){ scene->normal[i],
                      dw_clamp (dw_irradiance (scene, i, shoulder), 1e-6f,
                                1e6f) };
    }
  if (samples->count < FEWEST_SAMPLES)
    return FALSE;

  qsort (samples->at, samples->count, sizeof (Sample), compare_samples);
  samples->median = samples->at[samples->count / 2].light;
  for (int n = 0; n < samples->count; n++)
    samples->at[n].light =
        dw_clamp (samples->at[n].light / samples->median, 1.0f / RANGE, RANGE);
  return TRUE;
}

/* The share by which the nearer of light and shadow misses the sample. */
static float
miss (const DwDaylight *fit, Sample sample, gboolean *is_lit)
{
  const float ambient = dw_daylight_ambient (fit, sample.normal);
  const float sun = dw_vec3_dot (fit->sun, sample.normal);

  *is_lit = sun > 0.0f && sample.light > ambient + 0.5f * sun;

  const float expected = ambient + (*is_lit ? sun : 0.0f);

  return 2.0f * fabsf (sample.light - expected) / (sample.light + expected);
}

static void
add_sample (double *system, Sample sample, gboolean is_lit, float weight)
{
  const DwVec3 n = sample.normal, lit = dw_vec3_scale (n, is_lit ? 1.0f : 0.0f);

  dw_least_squares_add (
      system, UNKNOWNS,
      (double[]){ 1.0, n.x, n.y, n.z, lit.x, lit.y, lit.z, sample.light },
      weight / (sample.light * sample.light));
}

static gboolean
solve (double *system, const Samples *samples, DwDaylight *fit)
{
  const float uneven =
      UNEVEN_COST * TOLERANCE * TOLERANCE / (fit->ambient * fit->ambient);
  double v[UNKNOWNS];

  for (int n = 1; n < UNKNOWNS; n++)
    system[n * (UNKNOWNS + 1) + n] +=
        (double) samples->count * (n <= 3 ? uneven : DAMPING * TOLERANCE);
  if (!dw_least_squares_solve (system, UNKNOWNS, v))
    return FALSE;

  fit->ambient = dw_max ((float) v[0], 1.0f / RANGE);
  fit->sky = (DwVec3){ (float) v[1], (float) v[2], (float) v[3] };
  fit->sun = (DwVec3){ (float) v[4], (float) v[5], (float) v[6] };
  return TRUE;
}

/* Starts with the darkest `share` of the samples in shadow. Gives the cost. */
static float
fit_from (const Samples *samples, float share, DwDaylight *fit)
{
  const int n_dark = (int) (share * (float) samples->count);
  float     loss = 0.0f;

  fit->ambient = samples->at[n_dark / 2].light;
  for (int round = 0; round < ROUNDS; round++)
    {
      double system[UNKNOWNS * (UNKNOWNS + 1)] = { 0 };

      for (int n = 0; n < samples->count; n++)
        {
          gboolean    is_lit = n >= n_dark;
          const float off =
              round ? miss (fit, samples->at[n], &is_lit) / TOLERANCE : 0.0f;

          add_sample (system, samples->at[n], is_lit,
                      1.0f / (1.0f + off * off));
        }
      if (!solve (system, samples, fit))
        return INFINITY;
    }

  for (int n = 0; n < samples->count; n++)
    {
      gboolean    is_lit;
      const float off = miss (fit, samples->at[n], &is_lit) / TOLERANCE;

      loss += log1pf (off * off) / (float) samples->count;
    }
  fit->spread = TOLERANCE * sqrtf (expm1f (loss));
  return loss + UNEVEN_COST * dw_vec3_dot (fit->sky, fit->sky) /
                    (fit->ambient * fit->ambient);
}

gboolean
dw_daylight_fit (const DwFaces *faces, DwDaylight *daylight)
{
  static const float  starts[] = { 0.04f, 0.12f, 0.3f, 0.55f, 0.85f };
  static const float  shoulders[] = { 0.0f, FILMIC_SHOULDER };
  g_autofree Samples *samples = g_new (Samples, 1);
  const int           n_curves = faces->scene->light ? 1 : 2;
  float               least = INFINITY;

  for (int c = 0; c < n_curves && gather (faces, shoulders[c], samples); c++)
    for (size_t n = 0; n < G_N_ELEMENTS (starts); n++)
      {
        DwDaylight  fit = { 0 };
        const float cost = fit_from (samples, starts[n], &fit);

        if (cost < least)
          {
            least = cost;
            *daylight = (DwDaylight){ fit.ambient * samples->median,
                                      dw_vec3_scale (fit.sky, samples->median),
                                      dw_vec3_scale (fit.sun, samples->median),
                                      fit.spread, shoulders[c] };
          }
      }
  return least < INFINITY &&
         dw_vec3_length (daylight->sun) > FAINTEST_SUN * daylight->ambient;
}
