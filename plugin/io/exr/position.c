/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Camera resectioning from a position pass, by the direct linear transform
 * (DLT; Abdel-Aziz and Karara, "Direct linear transformation from comparator
 * coordinates into object space coordinates in close-range photogrammetry",
 * 1971), as least squares that are trimmed and fitted again. */
#include "config.h"

#include "io/exr/position.h"

#include <string.h>

#include "core/least-squares.h"
#include "core/scene/pass.h"

#define N_SAMPLES 2048
#define N_UNKNOWNS 11 /* a 3×4 matrix, less its scale */

/* Pixels that mix two surfaces miss the fit, and are left out of the next. */
#define N_ROUNDS 4
#define MAX_MISS 1.0  /* pixels, for the median sample */
#define MAX_SKEW 0.02 /* a cosine: about 1° from a right angle */
#define OUTLIER 3.0   /* times the median miss */

/* In radians. An optical axis this near the centre is on it, but for noise. */
#define LEAST_TILT 0.003

/* `p` is a position and 1; `at` is its pixel, right and up from the centre
 * in pixel heights. */
typedef struct
{
  double p[4], at[2];
} Sample;

static double
dot (const double *a, const double *b, int count)
{
  double sum = 0.0;

  for (int i = 0; i < count; i++)
    sum += a[i] * b[i];
  return sum;
}

static gboolean
get_sample (const DwPositions *positions, size_t index, Sample *sample)
{
  const float *p = positions->samples + index * positions->channels;
  const size_t x = index % positions->width, y = index / positions->width;

  *sample = (Sample){ { p[0], p[1], p[2], 1.0 },
                      { ((double) x + 0.5 - positions->width / 2.0) *
                            positions->pixel_aspect,
                        positions->height / 2.0 - (double) y - 0.5 } };

  const double square = dot (sample->p, sample->p, 3);

  return square > 0.0 && square < 1e18;
}

/* In pixels. */
static double
measure_miss (const DwViewpoint *view, const Sample *sample)
{
  const double scale = view->focal / dot (view->rows[2], sample->p, 4);

  return hypot (dot (view->rows[0], sample->p, 4) * scale - view->centre[0] -
                    sample->at[0],
                dot (view->rows[1], sample->p, 4) * scale - view->centre[1] -
                    sample->at[1]);
}

/* Splits a projection matrix, in the rows, into a pose and a lens. */
static void
decompose (DwViewpoint *view)
{
  double      *ahead = view->rows[2];
  const double scale = sqrt (dot (ahead, ahead, 3));

  for (int i = 0; i < 12; i++)
    view->rows[i / 4][i % 4] /= scale;
  for (int r = 0; r < 2; r++)
    {
      view->centre[r] = -dot (view->rows[r], ahead, 3);
      for (int i = 0; i < 4; i++)
        view->rows[r][i] += view->centre[r] * ahead[i];
    }

  view->focal = sqrt (dot (view->rows[1], view->rows[1], 3));
  for (int i = 0; i < 8; i++)
    view->rows[i / 4][i % 4] /= view->focal;
}

/* Solves at·(c·p + 1) = a·p. Positions are measured from
 * their centre, which is ahead of the camera, so that the 1 is safe. */
static gboolean
fit_once (const Sample *samples, guint count, DwViewpoint *view)
{
  double system[N_UNKNOWNS * (N_UNKNOWNS + 1)] = { 0 };
  double centre[3] = { 0 }, matrix[N_UNKNOWNS + 1] = { [N_UNKNOWNS] = 1.0 };

  for (guint n = 0; n < count * 3; n++)
    centre[n % 3] += samples[n / 3].p[n % 3] / count;

  for (guint n = 0; n < count * 2; n++)
    {
      const Sample *sample = &samples[n / 2];
      const guint   axis = n % 2;
      double        equation[N_UNKNOWNS + 1] = { 0 };

      for (guint i = 0; i < 3; i++)
        {
          equation[4 * axis + i] = sample->p[i] - centre[i];
          equation[8 + i] = -sample->at[axis] * equation[4 * axis + i];
        }
      equation[4 * axis + 3] = 1.0;
      equation[N_UNKNOWNS] = sample->at[axis];
      dw_least_squares_add (system, N_UNKNOWNS, equation, 1.0);
    }
  if (!dw_least_squares_solve (system, N_UNKNOWNS, matrix))
    return FALSE;

  for (size_t r = 0; r < 3; r++)
    {
      memcpy (view->rows[r], matrix + 4 * r, sizeof view->rows[r]);
      view->rows[r][3] -= dot (view->rows[r], centre, 3);
    }
  decompose (view);
  return TRUE;
}

/* A real camera has pixels of its aspect, and axes at right angles. */
static gboolean
is_camera (const DwViewpoint *view)
{
  for (int i = 0; i < 3; i++)
    for (int j = 0; j <= i; j++)
      if (!(fabs (dot (view->rows[i], view->rows[j], 3) - (i == j)) < MAX_SKEW))
        return FALSE;
  return TRUE;
}

/* Drops the samples that miss by far more than the median, and returns that. */
static float
drop_outliers (GArray *samples, const DwViewpoint *view)
{
  g_autofree float *misses = g_new (float, samples->len);

  for (guint n = 0; n < samples->len; n++)
    misses[n] = (float) fmin (
        measure_miss (view, &g_array_index (samples, Sample, n)), 1e9);
  qsort (misses, samples->len, sizeof (float), dw_compare_floats);

  const float median = misses[samples->len / 2];

  for (guint n = samples->len; n-- > 0;)
    if (!(measure_miss (view, &g_array_index (samples, Sample, n)) <=
          OUTLIER * median))
      g_array_remove_index_fast (samples, n);
  return median;
}

gboolean
dw_positions_fit (const DwPositions *positions, DwViewpoint *view)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (Sample));
  float              miss = INFINITY;
  Sample             sample;

  for (int n = 0; n < N_SAMPLES * 16 && samples->len < N_SAMPLES; n++)
    if (get_sample (positions,
                    dw_scattered_index (positions->width, positions->height, n),
                    &sample))
      g_array_append_val (samples, sample);

  for (int round = 0; round < N_ROUNDS; round++)
    {
      if (samples->len < N_UNKNOWNS ||
          !fit_once (&g_array_index (samples, Sample, 0), samples->len, view))
        return FALSE;
      miss = drop_outliers (samples, view);
    }
  for (int i = 0; i < 2; i++)
    if (fabs (view->centre[i]) < MAX (MAX_MISS, LEAST_TILT * view->focal))
      view->centre[i] = 0.0;
  return miss < MAX_MISS && is_camera (view);
}

/* An anti-aliased pass mixes a silhouette with the background's 0, 0, 0, and an
 * aliased one does not: the right reading lands on its own pixel. */
static Sample
unmix (Sample sample, const DwViewpoint *view, float coverage)
{
  Sample whole = sample;

  for (int i = 0; i < 3; i++)
    whole.p[i] /= coverage;
  return measure_miss (view, &whole) < measure_miss (view, &sample) ? whole
                                                                    : sample;
}

void
dw_positions_to_depth (const DwPositions *positions, const DwViewpoint *view,
                       const float *coverage)
{
  for (size_t i = 0; i < (size_t) positions->width * positions->height; i++)
    {
      Sample         sample;
      const gboolean is_hit = get_sample (positions, i, &sample);

      if (is_hit && coverage && coverage[i] > 0.0f && coverage[i] < 1.0f)
        sample = unmix (sample, view, coverage[i]);

      const double z = dot (view->rows[2], sample.p, 4);

      positions->samples[i] =
          is_hit && z > 0.0 && z < G_MAXFLOAT ? (float) z : NAN;
    }
}
