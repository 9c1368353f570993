/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is solid survives a morphological opening with a disc. */
#include "config.h"

#include "decode/border/solids.h"

#define RADIUS 2 /* the disc's, in the survey's pixels */

/* In units: how far out the solid share that is allowed falls by a factor of e.
 */
#define ALLOWANCE 4.0f

/* In units: the subject may be solid this far out, and much farther if the
 * contour is loose. */
#define LEEWAY 1.25f

#define NEGLIGIBLE 0.03f /* a coverage */

/* The greatest value in the disc, or with a `sign` of −1 the least. */
static float
extreme (const DwCells *cells, int x, int y, float sign)
{
  float most = -INFINITY;

  for (int v = -RADIUS; v <= RADIUS; v++)
    for (int u = -RADIUS; u <= RADIUS; u++)
      if (u * u + v * v < 2 * RADIUS * RADIUS)
        most = dw_max (most, sign * dw_cells_at (cells, x + u, y + v));
  return sign * most;
}

static void
drop_excess (DwBandPixel *pixel, int y, const DwCells *eroded,
             const DwBorderSurvey *survey)
{
  const float distance =
      dw_cells_at (&survey->distance, pixel->x, y) -
      LEEWAY * survey->misfit * survey->misfit * survey->misfit;

  if (distance <= 0.0f || pixel->coverage < NEGLIGIBLE)
    return;

  const float excess = dw_max (
      extreme (eroded, pixel->x, y, 1.0f) - expf (-distance / ALLOWANCE), 0.0f);

  pixel->coverage -= excess;
  pixel->weights[DW_NEAR_SIDE] *= dw_sat (1.0f - 2.0f * excess);
  pixel->weights[DW_FAR_SIDE] = dw_max (pixel->weights[DW_FAR_SIDE], excess);
}

gboolean
dw_coverage_drop_solids (DwMattingBand *band, const DwBorderSurvey *survey,
                         GError **error)
{
  g_auto (DwCells) coverage = { 0 }, eroded = { 0 };

  if (!dw_cells_init (&coverage, band->width, band->height, 1, error) ||
      !dw_cells_init (&eroded, band->width, band->height, 1, error))
    return FALSE;
  dw_matting_band_store (band, &coverage);

  for (int y = 0; y < band->height; y++)
    for (const DwBandPixel *pixel = dw_matting_row (band, y);
         pixel < dw_matting_row (band, y + 1); pixel++)
      if (pixel->coverage >= NEGLIGIBLE &&
          dw_cells_at (&survey->distance, pixel->x, y) * survey->unit >
              -2 * RADIUS)
        eroded.values[dw_survey_index (survey, pixel->x, y)] =
            extreme (&coverage, pixel->x, y, -1.0f);

  for (int y = 0; y < band->height; y++)
    for (DwBandPixel *pixel = dw_matting_row (band, y);
         pixel < dw_matting_row (band, y + 1); pixel++)
      drop_excess (pixel, y, &eroded, survey);
  return TRUE;
}
