/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/border/border.h"

#include "core/memory.h"
#include "decode/border/estimate.h"
#include "decode/border/refine.h"
#include "decode/border/sides.h"

/* Squares wider than this are no longer made exact: they are interpolated. */
#define WIDEST_SQUARE 16

/* A matte with fewer mixed pixels than this across its rim is a selection,
 * which knows nothing of hair. */
#define HARD_RIM 1.5

#define SETTLED 0.004f /* of coverage: a code of eight bits */

/* One source of coverage, for the borders that it serves. */
typedef struct
{
  DwScene              *scene;
  const DwBorderSurvey *survey;
  const DwBorderSides  *sides;
  const DwCells        *rough;
  int                   side; /* of its squares, in the scene's pixels */
  DwMattingBand         exact;
  gboolean              is_matte, serves_matte, serves_depth;
} Writing;

static void
write_pixel (const Writing *work, int x, int y, float coverage)
{
  const size_t at = dw_scene_index (work->scene, x, y);
  const float  own = work->scene->depth[at];
  const int    main_side = coverage < 0.5f ? DW_FAR_SIDE : DW_NEAR_SIDE;
  float        depths[DW_N_SIDES];

  depths[main_side] =
      dw_border_side_depth (work->sides, work->survey, main_side, x, y, own);
  if (depths[main_side] == own && (coverage == 0.0f || coverage == 1.0f))
    return;
  depths[!main_side] =
      dw_border_side_depth (work->sides, work->survey, !main_side, x, y, own);
  if (depths[DW_NEAR_SIDE] < depths[DW_FAR_SIDE])
    work->scene->border[at] =
        (DwBorderPixel){ depths[DW_NEAR_SIDE], depths[DW_FAR_SIDE], coverage };
}

static void
write_row (const Writing *work, int y)
{
  const DwBorderSurvey *survey = work->survey;
  const int             zoom = survey->zoom, row = y / zoom;
  const DwBandPixel    *exact = NULL, *end = NULL;

  if (work->exact.pixels)
    {
      exact = dw_matting_row (&work->exact, y);
      end = dw_matting_row (&work->exact, y + 1);
    }
  for (int column = 0; column < survey->distance.width; column++)
    {
      const DwContourPoint *point = dw_survey_point (survey, column, row);

      if (!point || !(point->source == DW_FROM_DEPTH ? work->serves_depth
                                                     : work->serves_matte))
        continue;
      for (int x = column * zoom;
           x < MIN ((column + 1) * zoom, work->scene->width); x++)
        {
          while (exact != end && exact->x < x)
            exact++;

          const float share = dw_coverage_settle (
              exact != end && exact->x == x
                  ? exact->coverage
                  : dw_cells_at (work->rough, x / work->side, y / work->side),
              SETTLED);

          write_pixel (work, x, y,
                       work->is_matte && point->source == DW_FROM_HOLDOUT
                           ? 1.0f - share
                           : share);
        }
    }
}

static void
write_rows (int start, int end, gpointer data)
{
  for (int y = start; y < end; y++)
    write_row (data, y);
}

static gboolean
refine_and_write (Writing work, DwJob *job, GError **error)
{
  const gboolean is_written =
      (work.side == 1 ||
       dw_coverage_refine (&work.exact, work.rough, work.side, work.is_matte,
                           work.scene, job, error)) &&
      dw_parallel_for (job, work.scene->height, DW_BAND_ROWS, write_rows, &work,
                       error);

  dw_matting_band_clear (&work.exact);
  return is_written;
}

static gboolean
is_hard (const DwCells *matte)
{
  size_t mixed = 0, crossings = 0;

  for (size_t i = 1; i < dw_cells_size (matte); i++)
    {
      const float share = matte->values[i];
      const float above = matte->values[i - MIN (i, (size_t) matte->width)];

      mixed += share > 0.02f && share < 0.98f;
      crossings += (share < 0.5f) != (matte->values[i - 1] < 0.5f) ||
                   (share < 0.5f) != (above < 0.5f);
    }
  return (double) mixed < HARD_RIM * (double) crossings;
}

gboolean
dw_border_find (DwScene *scene, DwBorderClues clues, DwJob *job, GError **error)
{
  const int matte_side =
      (int) lround (CLAMP (clues.matte_zoom, 1, WIDEST_SQUARE));
  g_auto (DwBorderSurvey) survey = { 0 };
  g_auto (DwBorderSides)  sides = { 0 };
  g_auto (DwCells)        estimate = { 0 }, matte = { 0 };

  if (!dw_border_survey_init (&survey, scene, clues, job, error))
    return FALSE;
  if (survey.points->len == 0)
    return TRUE;

  scene->border =
      dw_alloc_zeros (dw_scene_size (scene), sizeof *scene->border, error);
  if (!scene->border || !dw_border_sides_init (&sides, &survey, error) ||
      (scene->matte &&
       !dw_cells_reduce (
           &matte, &(DwCells){ scene->width, scene->height, scene->matte },
           matte_side, error)))
    return FALSE;

  const gboolean trusts_matte =
      scene->matte && !(clues.has_soft_steps && is_hard (&matte));

  if (scene->matte && !trusts_matte)
    survey.misfit = DW_LOOSE_MISFIT;
  return dw_coverage_estimate (&estimate, &survey, scene, !trusts_matte, job,
                               error) &&
         refine_and_write (
             (Writing){ scene, &survey, &sides, &estimate, survey.zoom,
                        .serves_matte = !trusts_matte, .serves_depth = TRUE },
             job, error) &&
         (!trusts_matte ||
          refine_and_write ((Writing){ scene, &survey, &sides, &matte,
                                       matte_side, .is_matte = TRUE,
                                       .serves_matte = TRUE },
                            job, error));
}
