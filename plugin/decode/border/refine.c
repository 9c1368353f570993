/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each round is a Kalman update of the enlarged coverage by the pixel's colour,
 * which counts for as much as the two sides can be told apart. Back-projection
 * (Irani and Peleg, 1991) then restores each square's mean, if that is exact. A
 * guess's errors would show as blocks. */
#include "config.h"

#include "decode/border/refine.h"

#include "core/memory.h"
#include "core/vector.h"
#include "decode/border/models.h"

#define N_ROUNDS 3

/* The variance of a pixel's coverage c round the enlarged one, over c(1 − c).
 */
#define PRIOR_VARIANCE 0.5f

/* Times the usual variance: JPEG's halved chroma errs from pixel to pixel at an
 * edge. */
#define EDGE_NOISE 15.0f

#define MARGIN 2 /* squares of pure pixels, which show the sides' colours */

typedef struct
{
  const DwCells *rough;
  int            side;
  DwMattingBand *band;
  DwColorModels *models;
  float         *doubts; /* the variance of each pixel's coverage */
  gboolean       is_exact, is_last;
} Refining;

static inline DwVec3
spread_times (DwCovariance c, DwVec3 v)
{
  return (DwVec3){ c.xx * v.x + c.xy * v.y + c.xz * v.z,
                   c.xy * v.x + c.yy * v.y + c.yz * v.z,
                   c.xz * v.x + c.yz * v.y + c.zz * v.z };
}

static inline float
enlarged_at (const Refining *work, int x, int y)
{
  return dw_cells_between (work->rough, dw_among_cells (x, work->side),
                           dw_among_cells (y, work->side));
}

static inline gboolean
is_pure (float coverage)
{
  return coverage <= 0.0f || coverage >= 1.0f;
}

static inline void
weigh_sides (DwBandPixel *pixel)
{
  for (int i = 0; i < DW_N_SIDES; i++)
    {
      const float share =
          i == DW_NEAR_SIDE ? pixel->coverage : 1.0f - pixel->coverage;

      pixel->weights[i] = share * share * share * share;
    }
}

static float
update_pixel (const Refining *work, DwBandPixel *pixel, int y)
{
  const float prior = enlarged_at (work, pixel->x, y);
  const float variance = PRIOR_VARIANCE * prior * (1.0f - prior);
  const float noise = EDGE_NOISE * dw_pixel_noise (pixel->color);
  DwGaussian  sides[DW_N_SIDES];

  dw_color_models_at (work->models, pixel->x, y, sides);

  const DwFactors spread =
      dw_factorise (dw_mixed_spread (sides, pixel->coverage, noise), noise);
  const DwVec3 far = sides[DW_FAR_SIDE].mean;
  const DwVec3 contrast = dw_vec3_sub (sides[DW_NEAR_SIDE].mean, far);
  const DwVec3 lever = dw_factors_solve (spread, contrast);
  const DwVec3 color = dw_vec3_sub (pixel->color, far);
  const float  sharpness = dw_max (dw_vec3_dot (lever, contrast), 0.0f);
  const float  doubt = variance / (1.0f + variance * sharpness);

  pixel->coverage =
      dw_sat (prior + doubt * (dw_vec3_dot (lever, color) - prior * sharpness));

  /* What the means leave unexplained goes to the side that varies so. */
  const DwVec3 rest = dw_factors_solve (
      spread, dw_vec3_sub (color, dw_vec3_scale (contrast, pixel->coverage)));

  for (int i = 0; i < DW_N_SIDES && !work->is_last; i++)
    {
      const DwVec3 side = dw_vec3_add (
          sides[i].mean,
          dw_vec3_scale (spread_times (sides[i].spread, rest),
                         i == DW_NEAR_SIDE ? pixel->coverage
                                           : 1.0f - pixel->coverage));

      pixel->sides[i] =
          (DwVec3){ dw_sat (side.x), dw_sat (side.y), dw_sat (side.z) };
    }
  return doubt;
}

/* The band has whole squares, so all of a square's rows are equally long. */
static void
refine_square (const Refining *work, size_t first, int top, float mean)
{
  const DwMattingBand *band = work->band;
  const size_t         pitch = band->rows[top + 1] - band->rows[top];
  const int width = MIN (work->side, band->width - band->pixels[first].x);
  const int height = MIN (work->side, band->height - top);
  float     missing = mean * (float) (width * height), doubts = 1e-12f;

  for (int y = 0; y < height; y++)
    for (size_t i = first + y * pitch; i < first + y * pitch + width; i++)
      {
        work->doubts[i] = update_pixel (work, band->pixels + i, top + y);
        missing -= band->pixels[i].coverage;
        doubts += work->doubts[i];
      }
  for (int y = 0; y < height; y++)
    for (size_t i = first + y * pitch; i < first + y * pitch + width; i++)
      {
        DwBandPixel *pixel = band->pixels + i;

        if (work->is_exact)
          pixel->coverage =
              dw_sat (pixel->coverage + missing * work->doubts[i] / doubts);
        weigh_sides (pixel);
      }
}

static void
refine_rows (int start, int end, gpointer data)
{
  const Refining      *work = data;
  const DwMattingBand *band = work->band;

  for (int row = start; row < end; row++)
    {
      const int top = row * work->side;

      for (size_t i = band->rows[top]; i < band->rows[top + 1]; i += work->side)
        {
          const float mean =
              dw_cells_at (work->rough, band->pixels[i].x / work->side, row);

          if (!is_pure (mean))
            refine_square (work, i, top, mean);
        }
    }
}

DW_VECTORISED_RANGE (refine_rows)

static void
start_rows (int start, int end, gpointer data)
{
  const Refining *work = data;

  for (int y = start; y < end; y++)
    for (DwBandPixel *pixel = dw_matting_row (work->band, y);
         pixel < dw_matting_row (work->band, y + 1); pixel++)
      {
        pixel->coverage =
            dw_cells_at (work->rough, pixel->x / work->side, y / work->side);
        weigh_sides (pixel);
      }
}

static guint8 *
choose_squares (const DwCells *rough, GError **error)
{
  guint8 *chosen = dw_alloc_zeros (dw_cells_size (rough), 1, error);

  for (int y = 0; chosen && y < rough->height; y++)
    for (int x = 0; x < rough->width; x++)
      if (!is_pure (rough->values[(size_t) y * rough->width + x]))
        for (int v = MAX (y - MARGIN, 0);
             v <= MIN (y + MARGIN, rough->height - 1); v++)
          for (int u = MAX (x - MARGIN, 0);
               u <= MIN (x + MARGIN, rough->width - 1); u++)
            chosen[(size_t) v * rough->width + u] = TRUE;
  return chosen;
}

gboolean
dw_coverage_refine (DwMattingBand *band, const DwCells *rough, int side,
                    gboolean is_exact, const DwScene *scene, DwJob *job,
                    GError **error)
{
  g_autofree guint8 *chosen = choose_squares (rough, error);

  if (!chosen ||
      !dw_matting_band_init (band, scene, 1, chosen, side, job, error))
    return FALSE;

  g_autofree float *doubts =
      dw_alloc (band->rows[band->height] + 1, sizeof *doubts, error);
  g_autoptr (DwColorModels) models =
      doubts ? dw_color_models_new (band, side > 2 ? 2 * side : side, error)
             : NULL;
  Refining work = { rough, side, band, models, doubts, is_exact };

  if (!models || !dw_parallel_for (job, band->height, DW_BAND_ROWS, start_rows,
                                   &work, error))
    return FALSE;
  for (int round = 1; round <= N_ROUNDS; round++)
    {
      work.is_last = round == N_ROUNDS;
      if (!dw_color_models_fit (models, job, error) ||
          !dw_parallel_for (job, rough->height, DW_BAND_ROWS, refine_rows_fast,
                            &work, error))
        return FALSE;
    }
  return TRUE;
}
