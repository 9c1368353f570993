/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/border/sides.h"

#define SEAM_BLUR 6      /* rounds */
#define NEGLIGIBLE 0.01f /* a weight */

#define FULL 0.85f       /* a weight; the blur must not wear it down */
#define RAMP_MARGIN 1.5f /* times its length */

/* In units: the contour's direction tells nothing at less than this. */
#define TOUCHING 4.0f

/* 1 beside a contour, and 0 beyond its loose end. */
static float
facing (const DwBorderSurvey *survey, const DwContourPoint *point, int x, int y)
{
  const float dx = (float) (x - point->x), dy = (float) (y - point->y);
  const float across = fabsf (dx * point->up_x + dy * point->up_y);
  const float along = fabsf (dx * point->up_y - dy * point->up_x);

  return dw_sat (2.0f - 2.0f * along / (across + TOUCHING * survey->unit));
}

/* The contour's level counts on the ramp, and where the map shows the other
 * side. */
static float
level_weight (const DwBorderSurvey *survey, const DwContourPoint *point,
              int side, size_t at)
{
  const float outwards = side == DW_NEAR_SIDE ? -1.0f : 1.0f;
  const float level = side == DW_NEAR_SIDE ? point->near : point->far;
  const float beyond =
      outwards * survey->distance.values[at] /
      dw_min (RAMP_MARGIN * point->doubt / survey->unit, 0.5f * DW_NEAR_REACH);
  const float astray = outwards * (survey->nearness.values[at] - level) /
                       (0.5f * (point->near - point->far));

  return 1.0f - dw_max (dw_sat (2.0f * beyond - 1.0f) * dw_sat (1.0f - astray),
                        dw_sat (beyond - 1.0f));
}

gboolean
dw_border_sides_init (DwBorderSides *sides, const DwBorderSurvey *survey,
                      GError **error)
{
  const int width = survey->distance.width, height = survey->distance.height;

  for (int i = 0; i < DW_N_SIDES; i++)
    if (!dw_cells_init (sides->levels + i, width, height, 1, error) ||
        !dw_cells_init (sides->weights + i, width, height, 1, error))
      return FALSE;

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        const DwContourPoint *point = dw_survey_point (survey, x, y);
        const size_t          at = dw_survey_index (survey, x, y);

        for (int i = 0; point && i < DW_N_SIDES; i++)
          {
            const float weight = point->certainty *
                                 facing (survey, point, x, y) *
                                 level_weight (survey, point, i, at);

            sides->weights[i].values[at] = weight;
            sides->levels[i].values[at] =
                weight * (i == DW_NEAR_SIDE ? point->near : point->far);
          }
      }

  for (int i = 0; i < DW_N_SIDES; i++)
    {
      dw_cells_blur (sides->levels + i, SEAM_BLUR);
      dw_cells_blur (sides->weights + i, SEAM_BLUR);
    }
  return TRUE;
}

void
dw_border_sides_clear (DwBorderSides *sides)
{
  for (int i = 0; i < DW_N_SIDES; i++)
    {
      dw_cells_clear (sides->levels + i);
      dw_cells_clear (sides->weights + i);
    }
}

float
dw_border_side_depth (const DwBorderSides *sides, const DwBorderSurvey *survey,
                      int side, int x, int y, float own)
{
  if (dw_cells_at (sides->weights + side, x / survey->zoom, y / survey->zoom) <
      NEGLIGIBLE)
    return own;

  const float u = dw_among_cells (x, survey->zoom),
              v = dw_among_cells (y, survey->zoom);
  const float weight =
      dw_max (dw_cells_between (sides->weights + side, u, v), FLT_MIN);
  const float nearness =
      dw_mix (dw_survey_nearness (survey, own),
              dw_cells_between (sides->levels + side, u, v) / weight,
              dw_sat (weight / FULL));

  return dw_survey_depth (survey, nearness);
}
