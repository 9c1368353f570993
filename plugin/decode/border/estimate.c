/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Expectation-maximisation. Each pixel's coverage is its posterior mean, with a
 * prior from its distance to the contour, and a likelihood from both sides'
 * colours. Those are then learnt anew from the pixels that turned out pure. */
#include "config.h"

#include "decode/border/estimate.h"

#include "core/memory.h"
#include "core/vector.h"
#include "decode/border/models.h"

#define N_ROUNDS ((int) 4)
#define MODEL_CELL 8.0f /* units; finer models would learn the hair itself */

/* In units: how far the contour lies from the true one, and how far out and in
 * the chance of a mixed pixel falls by a factor of e. */
#define CONTOUR_ERROR 2.5f
#define HAIR_LENGTH 20.0f
#define GAP_DEPTH 8.0f
#define MIXED_CHANCE 0.9f /* on the contour */

/* In units: where a side's colours are first trusted, and then fully. */
#define TRUSTED_FROM 3.0f
#define NEAR_TRUST 6.0f
#define FAR_TRUST 12.0f

/* A depth map misses only hair that is sparse. So if a neighbourhood holds more
 * than a half, falling by e in so many units to a least share, it is a
 * background that looks like the subject: clutter. */
#define SPARSE_LENGTH 14.0f
#define SPARSE_SHARE 0.03f
#define CLUTTER_CELL 6.0f

#define N_GUESSES 8
#define GUESS_VARIANCE 0.004f /* of the coverage round a mixed guess */

static const float guesses[N_GUESSES] = { 0.0f,  0.1f,  0.22f, 0.38f,
                                          0.55f, 0.72f, 0.88f, 1.0f };

/* The chance of each, among mixed pixels of the farther side. Those of the
 * nearer side run the other way. */
static const float shares[N_GUESSES] = { 0.0f,  0.25f, 0.21f, 0.17f,
                                         0.14f, 0.12f, 0.11f, 0.0f };

typedef struct
{
  const DwBorderSurvey *survey;
  DwMattingBand         band;
  DwColorModels        *models;
  DwCells               clutter;
  int                   clutter_side;
} Estimating;

static inline float
distance_at (const Estimating *work, int x, int y)
{
  return work->survey->distance.values[dw_survey_index (work->survey, x, y)];
}

/* Of Student's t with 9 degrees of freedom, since colours have outliers. */
static inline float
likelihood (const DwGaussian sides[DW_N_SIDES], DwVec3 contrast, DwVec3 color,
            float guess, float variance, float noise)
{
  DwCovariance spread = dw_mixed_spread (sides, guess, noise);
  const DwVec3 blur = dw_vec3_scale (contrast, variance);

  spread.xx += blur.x * contrast.x;
  spread.xy += blur.x * contrast.y;
  spread.xz += blur.x * contrast.z;
  spread.yy += blur.y * contrast.y;
  spread.yz += blur.y * contrast.z;
  spread.zz += blur.z * contrast.z;

  const DwFactors f = dw_factorise (spread, noise);
  const DwVec3    miss = dw_vec3_sub (color, dw_vec3_scale (contrast, guess));
  const float     y = miss.y - f.yx * miss.x;
  const float     z = miss.z - f.zx * miss.x - f.zy * y;
  const float square = miss.x * miss.x * f.precision.x + y * y * f.precision.y +
                       z * z * f.precision.z;
  const float fit = 1.0f / (1.0f + dw_min (square, 1e5f) / 9);

  return sqrtf (f.precision.x * f.precision.y * f.precision.z) *
         (fit * fit * fit) * (fit * fit * fit);
}

static void
weigh_pixel (const Estimating *work, DwBandPixel *pixel, int y)
{
  const float distance = distance_at (work, pixel->x, y);
  const float clutter =
      dw_cells_between (&work->clutter,
                        dw_among_cells (pixel->x, work->clutter_side),
                        dw_among_cells (y, work->clutter_side)) *
      dw_sat ((distance - 2.0f) / 8);
  const float fade = dw_sat (
      4 * (1.0f - dw_max (distance / DW_FAR_REACH, -distance / DW_NEAR_REACH)));
  const float near = 1.0f / (1.0f + expf (1.7f * distance / CONTOUR_ERROR));
  const float mixed =
      MIXED_CHANCE * (1.0f - 0.9f * clutter) * fade *
      expf (distance > 0.0f ? -distance / HAIR_LENGTH : distance / GAP_DEPTH);
  const float noise = dw_pixel_noise (pixel->color);
  DwGaussian  sides[DW_N_SIDES];
  float       chances[N_GUESSES], total = 1e-37f, sum = 0.0f;

  dw_color_models_at (work->models, pixel->x, y, sides);

  const DwVec3 far = sides[DW_FAR_SIDE].mean;
  const DwVec3 contrast = dw_vec3_sub (sides[DW_NEAR_SIDE].mean, far);
  const DwVec3 color = dw_vec3_sub (pixel->color, far);
  const float  variance = GUESS_VARIANCE;

  for (int i = 0; i < N_GUESSES; i++)
    chances[i] = likelihood (sides, contrast, color, guesses[i],
                             shares[i] > 0.0f ? variance : 0.0f, noise);
  chances[0] *= (1.0f - mixed) * (1.0f - near);
  chances[N_GUESSES - 1] *= (1.0f - mixed) * near;
  for (int i = 1; i < N_GUESSES - 1; i++)
    chances[i] *= mixed * dw_mix (shares[i], shares[N_GUESSES - 1 - i], near);
  for (int i = 0; i < N_GUESSES; i++)
    {
      total += chances[i];
      sum += chances[i] * guesses[i];
    }

  const float clear = chances[0] / total;
  const float solid =
      (chances[N_GUESSES - 1] + 0.5f * chances[N_GUESSES - 2]) / total;

  pixel->coverage = sum / total;
  pixel->weights[DW_NEAR_SIDE] = solid * solid;
  pixel->weights[DW_FAR_SIDE] =
      dw_max (clear * clear * clear * clear, clutter * clutter);
}

static void
weigh_rows (int start, int end, gpointer data)
{
  const Estimating *work = data;

  for (int y = start; y < end; y++)
    for (DwBandPixel *pixel = dw_matting_row (&work->band, y);
         pixel < dw_matting_row (&work->band, y + 1); pixel++)
      weigh_pixel (work, pixel, y);
}

DW_VECTORISED_RANGE (weigh_rows)

static gboolean
mark_clutter (Estimating *work, GError **error)
{
  const DwMattingBand *band = &work->band;
  const int            side = work->clutter_side;
  g_auto (DwCells)     found = { 0 }, allowed = { 0 };

  if (!dw_cells_init (&found, band->width, band->height, side, error) ||
      !dw_cells_init (&allowed, band->width, band->height, side, error))
    return FALSE;

  for (int y = 0; y < band->height; y++)
    for (const DwBandPixel *pixel = dw_matting_row (band, y);
         pixel < dw_matting_row (band, y + 1); pixel++)
      {
        const float  distance = distance_at (work, pixel->x, y);
        const size_t at = (size_t) (y / side) * found.width + pixel->x / side;

        if (distance < 3.0f)
          continue;
        found.values[at] += pixel->coverage;
        allowed.values[at] +=
            0.5f * expf (-distance / SPARSE_LENGTH) + SPARSE_SHARE;
      }

  dw_cells_blur (&found, 2);
  dw_cells_blur (&allowed, 2);
  for (size_t i = 0; i < dw_cells_size (&found); i++)
    found.values[i] =
        dw_clamp (found.values[i] / (allowed.values[i] + 0.01f) - 1.0f, 0, 2);
  dw_cells_blur (&found, (int) 3);
  for (size_t i = 0; i < dw_cells_size (&found); i++)
    work->clutter.values[i] =
        dw_clamp (2 * found.values[i], work->clutter.values[i], 1.0f);
  return TRUE;
}

static void
trust_by_distance (const Estimating *work)
{
  for (int y = 0; y < work->band.height; y++)
    for (DwBandPixel *pixel = dw_matting_row (&work->band, y);
         pixel < dw_matting_row (&work->band, y + 1); pixel++)
      {
        const float distance = distance_at (work, pixel->x, y);
        const float far = dw_sat ((distance - TRUSTED_FROM) / FAR_TRUST);

        /* A little from the start, for a thing that is thinner than that. */
        pixel->weights[DW_NEAR_SIDE] =
            dw_sat ((-distance - TRUSTED_FROM) / NEAR_TRUST) +
            0.02f * dw_sat (-distance / TRUSTED_FROM);
        pixel->weights[DW_FAR_SIDE] =
            far * far + 0.02f * dw_sat (distance / FAR_TRUST);
      }
}

static gboolean
choose_band (Estimating *work, const DwScene *scene, gboolean mends_matte,
             DwJob *job, GError **error)
{
  const DwBorderSurvey *survey = work->survey;
  g_autofree guint8    *chosen =
      dw_alloc (dw_cells_size (&survey->distance), 1, error);

  for (int y = 0; chosen && y < survey->distance.height; y++)
    for (int x = 0; x < survey->distance.width; x++)
      {
        const DwContourPoint *point = dw_survey_point (survey, x, y);

        chosen[dw_survey_index (survey, x, y)] =
            point && (mends_matte || point->source == DW_FROM_DEPTH);
      }
  return chosen && dw_matting_band_init (&work->band, scene, survey->zoom,
                                         chosen, 1, job, error);
}

static void
estimating_clear (Estimating *work)
{
  g_clear_pointer (&work->models, dw_color_models_free);
  dw_matting_band_clear (&work->band);
  dw_cells_clear (&work->clutter);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Estimating, estimating_clear)

gboolean
dw_coverage_estimate (DwCells *coverage, const DwBorderSurvey *survey,
                      const DwScene *scene, gboolean mends_matte, DwJob *job,
                      GError **error)
{
  const int           width = survey->distance.width;
  const int           height = survey->distance.height;
  g_auto (Estimating) work = { survey, .clutter_side = (int) lroundf (
                                           CLUTTER_CELL * survey->unit) };

  if (!dw_cells_init (coverage, width, height, 1, error) ||
      !dw_cells_init (&work.clutter, width, height, work.clutter_side, error) ||
      !choose_band (&work, scene, mends_matte, job, error))
    return FALSE;

  work.models = dw_color_models_new (
      &work.band, (int) lroundf (MODEL_CELL * survey->unit), error);
  if (!work.models)
    return FALSE;

  trust_by_distance (&work);
  for (int round = 0; round < N_ROUNDS; round++)
    if ((round > 0 && !mark_clutter (&work, error)) ||
        !dw_color_models_fit (work.models, job, error) ||
        !dw_parallel_for (job, height, DW_BAND_ROWS, weigh_rows_fast, &work,
                          error))
      return FALSE;

  for (size_t i = 0; i < dw_cells_size (coverage); i++)
    coverage->values[i] = survey->distance.values[i] < 0.0f ? 1.0f : 0.0f;
  for (int y = 0; y < height; y++)
    for (const DwBandPixel *pixel = dw_matting_row (&work.band, y);
         pixel < dw_matting_row (&work.band, y + 1); pixel++)
      coverage->values[dw_survey_index (survey, pixel->x, y)] =
          dw_coverage_settle (pixel->coverage, 0.03f);
  return TRUE;
}
