/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Expectation-maximisation. Each pixel's coverage is its posterior mean, with a
 * prior from its distance to the contour, and a likelihood from both sides'
 * colours. Those are then learnt anew from the pixels that turned out pure. */
#include "config.h"

#include "decode/border/estimate.h"

#include "core/memory.h"
#include "core/vector.h"
#include "decode/border/islands.h"
#include "decode/border/models.h"
#include "decode/border/smooth.h"
#include "decode/border/solids.h"

#define N_ROUNDS 4
#define MODEL_CELL 8.0f /* units; finer models would learn the hair itself */

/* In units: how far the contour usually lies from the true one, and how far out
 * and in the chance of a mixed pixel falls by a factor of e. */
#define CONTOUR_ERROR 2.5f
#define HAIR_LENGTH 24.0f
#define GAP_DEPTH 5.0f
#define DEEPEST_GAP 14.0f /* units; a deeper one is a groove or a fold */
#define MIXED_CHANCE 0.9f /* on the contour */

/* Hair is sought only on a thing that stands well before its background: these
 * are steps of nearness. Other things have a fuzz of so many units. */
#define BALD_STEP 0.1f
#define HAIRY_STEP 0.3f
#define FUZZ_LENGTH 3.0f

/* Where the subject's colour is this far from the background's, as a squared
 * Mahalanobis distance, half as much hair is expected. Else a guess would leave
 * a ghost of the sharp background. */
#define INDISTINCT 2.0f

#define FADE_SHARE \
  0.25f /* of the border's reach, over which mixed pixels end */

/* In units: where a side's colours are first trusted, and how much farther on
 * fully. They count a little from the start, for a thing that is thinner than
 * that. */
#define TRUSTED_FROM 3.0f
#define NEAR_TRUST 6.0f
#define FAR_TRUST 20.0f
#define FIRST_TRUST 0.02f

#define SETTLED 0.025f /* a coverage that is taken for noise */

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

/* The prior chance that a pixel shows both sides. */
static inline float
mixed_chance (const DwContourPoint *point, float distance, float distinctness)
{
  const float hairiness =
      point->source != DW_FROM_DEPTH
          ? 1.0f
          : point->certainty * dw_sat ((point->near - point->far - BALD_STEP) /
                                       (HAIRY_STEP - BALD_STEP));
  const float length =
      dw_mix (FUZZ_LENGTH, HAIR_LENGTH,
              hairiness * distinctness / (distinctness + INDISTINCT));
  const float reached =
      dw_max (distance / DW_FAR_REACH, -distance / DEEPEST_GAP);

  return MIXED_CHANCE * dw_sat ((1.0f - reached) / FADE_SHARE) *
         expf (distance > 0.0f ? -distance / length : distance / GAP_DEPTH);
}

static void
weigh_pixel (const Estimating *work, DwBandPixel *pixel, int y)
{
  const DwBorderSurvey *survey = work->survey;
  const float           distance = distance_at (work, pixel->x, y);
  const float           noise = dw_pixel_noise (pixel->color);
  DwGaussian            sides[DW_N_SIDES];
  float                 chances[N_GUESSES], total = 1e-37f, sum = 0.0f;

  /* The logistic function, as close to the normal distribution as it comes. */
  const float near =
      1.0f / (1.0f + expf (1.7f * distance / (CONTOUR_ERROR * survey->misfit)));

  dw_color_models_at (work->models, pixel->x, y, sides);

  const DwVec3    far = sides[DW_FAR_SIDE].mean;
  const DwVec3    contrast = dw_vec3_sub (sides[DW_NEAR_SIDE].mean, far);
  const DwVec3    color = dw_vec3_sub (pixel->color, far);
  const DwFactors background =
      dw_factorise (dw_mixed_spread (sides, 0.0f, noise), noise);
  const float mixed = mixed_chance (
      dw_survey_point (survey, pixel->x, y), distance,
      dw_max (dw_vec3_dot (contrast, dw_factors_solve (background, contrast)),
              0.0f));

  for (int i = 0; i < N_GUESSES; i++)
    chances[i] = likelihood (sides, contrast, color, guesses[i],
                             shares[i] > 0.0f ? GUESS_VARIANCE : 0.0f, noise);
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
  pixel->weights[DW_FAR_SIDE] = clear * clear * clear * clear;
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

static void
trust_by_distance (const Estimating *work)
{
  for (int y = 0; y < work->band.height; y++)
    for (DwBandPixel *pixel = dw_matting_row (&work->band, y);
         pixel < dw_matting_row (&work->band, y + 1); pixel++)
      {
        const float distance =
            distance_at (work, pixel->x, y) / work->survey->misfit;
        const float far = dw_sat ((distance - TRUSTED_FROM) / FAR_TRUST);

        pixel->weights[DW_NEAR_SIDE] =
            dw_sat ((-distance - TRUSTED_FROM) / NEAR_TRUST) +
            FIRST_TRUST * dw_sat (-distance / TRUSTED_FROM);
        pixel->weights[DW_FAR_SIDE] =
            far * far + FIRST_TRUST * dw_sat (distance / FAR_TRUST);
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
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Estimating, estimating_clear)

gboolean
dw_coverage_estimate (DwCells *coverage, const DwBorderSurvey *survey,
                      const DwScene *scene, gboolean mends_matte, DwJob *job,
                      GError **error)
{
  const int           height = survey->distance.height;
  g_auto (Estimating) work = { survey };

  if (!dw_cells_init (coverage, survey->distance.width, height, 1, error) ||
      !choose_band (&work, scene, mends_matte, job, error))
    return FALSE;

  work.models = dw_color_models_new (
      &work.band, (int) lroundf (MODEL_CELL * survey->unit), error);
  if (!work.models)
    return FALSE;

  trust_by_distance (&work);
  for (int round = 0; round < N_ROUNDS; round++)
    if (!dw_color_models_fit (work.models, job, error) ||
        !dw_parallel_for (job, height, DW_BAND_ROWS, weigh_rows_fast, &work,
                          error) ||
        !dw_coverage_drop_solids (&work.band, survey, error))
      return FALSE;

  for (size_t i = 0; i < dw_cells_size (coverage); i++)
    coverage->values[i] = survey->distance.values[i] < 0.0f ? 1.0f : 0.0f;
  dw_matting_band_store (&work.band, coverage);
  if (!dw_coverage_drop_islands (coverage, survey, error) ||
      !dw_coverage_smooth (coverage, &work.band, job, error))
    return FALSE;
  for (size_t i = 0; i < dw_cells_size (coverage); i++)
    coverage->values[i] = dw_coverage_settle (coverage->values[i], SETTLED);
  return TRUE;
}
