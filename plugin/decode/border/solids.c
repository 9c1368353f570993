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

/* The background's share of a solid patch inside the contour. Up to the first
 * it is taken for shade on the subject. */
#define SHADED 0.6f
#define PLAIN 0.9f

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

/* The share of a pixel that belongs to the side which its own is not. */
static inline float
stray_share (const DwBandPixel *pixel, float distance)
{
  return distance > 0.0f ? pixel->coverage : 1.0f - pixel->coverage;
}

static void
drop_outside (DwBandPixel *pixel, float solid, float distance, float misfit)
{
  const float beyond = distance - LEEWAY * misfit * misfit * misfit;
  const float excess = dw_max (solid - expf (-beyond / ALLOWANCE), 0.0f);

  pixel->coverage -= excess;
  pixel->weights[DW_NEAR_SIDE] *= dw_sat (1.0f - 2.0f * excess);
  pixel->weights[DW_FAR_SIDE] = dw_max (pixel->weights[DW_FAR_SIDE], excess);
}

/* A map is often too fat, so plain background stays. */
static void
drop_inside (DwBandPixel *pixel, float solid, float distance)
{
  const float excess = solid * dw_sat (distance / ALLOWANCE) *
                       dw_sat ((PLAIN - solid) / (PLAIN - SHADED));

  pixel->coverage += excess;
  pixel->weights[DW_NEAR_SIDE] = dw_max (pixel->weights[DW_NEAR_SIDE], excess);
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

  /* Each side of the contour erodes the other's share, which is below 0 inside.
   */
  for (int y = 0; y < band->height; y++)
    for (const DwBandPixel *pixel = dw_matting_row (band, y);
         pixel < dw_matting_row (band, y + 1); pixel++)
      {
        const size_t at = dw_survey_index (survey, pixel->x, y);
        const float  distance = survey->distance.values[at];

        if (stray_share (pixel, distance) >= NEGLIGIBLE)
          eroded.values[at] =
              distance > 0.0f ? extreme (&coverage, pixel->x, y, -1.0f)
                              : extreme (&coverage, pixel->x, y, 1.0f) - 1.0f;
      }

  for (int y = 0; y < band->height; y++)
    for (DwBandPixel *pixel = dw_matting_row (band, y);
         pixel < dw_matting_row (band, y + 1); pixel++)
      {
        const float distance = dw_cells_at (&survey->distance, pixel->x, y);

        if (stray_share (pixel, distance) < NEGLIGIBLE)
          continue;
        if (distance > 0.0f)
          drop_outside (pixel, extreme (&eroded, pixel->x, y, 1.0f), distance,
                        survey->misfit);
        else
          drop_inside (pixel,
                       dw_max (-extreme (&eroded, pixel->x, y, -1.0f), 0.0f),
                       -distance);
      }
  return TRUE;
}
