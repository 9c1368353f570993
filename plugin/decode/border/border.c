/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/border/border.h"

#include "core/memory.h"
#include "decode/border/estimate.h"
#include "decode/border/refine.h"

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
  const DwCells        *rough;
  int                   side; /* of its squares, in the scene's pixels */
  DwMattingBand         exact;
  gboolean              is_matte, serves_matte, serves_depth;
} Writing;

static float
depth_of (const DwBorderSurvey *survey, float nearness)
{
  const float depth = survey->nearness_scale / nearness;

  return nearness > 1e-6f ? dw_max (depth, FLT_MIN) : DW_SKY;
}

/* A side has its own depth where that is to be trusted, and the contour's level
 * on the ramp, or where the map shows the other side. */
static float
side_depth (const DwBorderSurvey *survey, const DwContourPoint *point,
            float level, float own_depth, float distance)
{
  const float own = survey->nearness_scale / own_depth;
  const float outwards = level == point->near ? -1.0f : 1.0f;
  const float beyond = outwards * distance * survey->unit / point->doubt;
  const float astray =
      outwards * (own - level) / (0.5f * (point->near - point->far));

  if (beyond >= 2.0f)
    return own_depth;
  if (beyond <= 0.0f)
    return depth_of (survey, level);
  return depth_of (survey,
                   dw_mix (level, own,
                           dw_max (dw_sat (beyond) * dw_sat (1.0f - astray),
                                   dw_sat (beyond - 1.0f))));
}

static void
write_pixel (const Writing *work, int x, int y, const DwContourPoint *point,
             float distance, float coverage)
{
  const DwBorderSurvey *survey = work->survey;
  const size_t          at = dw_scene_index (work->scene, x, y);
  const float           own = work->scene->depth[at];
  const float near = side_depth (survey, point, point->near, own, distance);
  const float far = side_depth (survey, point, point->far, own, distance);

  if (!dw_is_sky (near) && near < far && !(coverage == 1.0f && near == own) &&
      !(coverage == 0.0f && far == own))
    work->scene->border[at] = (DwBorderPixel){ near, far, coverage };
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

          write_pixel (
              work, x, y, point, dw_cells_at (&survey->distance, column, row),
              work->is_matte && point->source == DW_FROM_HOLDOUT ? 1.0f - share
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
      (work.side == 1 || dw_coverage_refine (&work.exact, work.rough, work.side,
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
  g_auto (DwCells)        estimate = { 0 }, matte = { 0 };

  if (!dw_border_survey_init (&survey, scene, clues.has_soft_steps, job, error))
    return FALSE;
  if (survey.points->len == 0)
    return TRUE;

  scene->border =
      dw_alloc_zeros (dw_scene_size (scene), sizeof *scene->border, error);
  if (!scene->border ||
      (scene->matte &&
       !dw_cells_reduce (
           &matte, &(DwCells){ scene->width, scene->height, scene->matte },
           matte_side, error)))
    return FALSE;

  const gboolean trusts_matte =
      scene->matte && !(clues.has_soft_steps && is_hard (&matte));

  return dw_coverage_estimate (&estimate, &survey, scene, !trusts_matte, job,
                               error) &&
         refine_and_write ((Writing){ scene, &survey, &estimate, survey.zoom,
                                      .serves_matte = !trusts_matte,
                                      .serves_depth = TRUE },
                           job, error) &&
         (!trusts_matte ||
          refine_and_write ((Writing){ scene, &survey, &matte, matte_side,
                                       .is_matte = TRUE, .serves_matte = TRUE },
                            job, error));
}
