/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A joint bilateral filter, with the picture as its guide. */
#include "config.h"

#include "decode/border/smooth.h"

#include "core/memory.h"
#include "core/vector.h"

#define REACH 2     /* pixels */
#define ALIKE 0.03f /* a distance between colours, in square roots of light */

typedef struct
{
  DwCells             *coverage;
  const DwMattingBand *band;

  /* For each of the coverage's pixels: the guide's colour, and 1 more than the
   * coverage. That is 0 outside the band. */
  DwQuad *taps;
} Smoothing;

static float
filter_pixel (const Smoothing *work, int x, int y)
{
  const int    width = work->band->width;
  const DwQuad own = work->taps[(size_t) y * width + x];
  const float  scale = 1.0f / (ALIKE * ALIKE);
  float        sum = 0.0f, total = 0.0f;

  for (int v = MAX (y - REACH, 0); v <= MIN (y + REACH, work->band->height - 1);
       v++)
    for (int u = MAX (x - REACH, 0); u <= MIN (x + REACH, width - 1); u++)
      {
        const DwQuad tap = work->taps[(size_t) v * width + u];
        const DwQuad squares = (tap - own) * (tap - own);
        const float  fit =
            dw_min (tap[3], 1.0f) /
            (1.0f + scale * (squares[0] + squares[1] + squares[2]));

        sum += fit * fit * (tap[3] - 1.0f);
        total += fit * fit;
      }
  return sum / total;
}

static void
filter_rows (int start, int end, gpointer data)
{
  const Smoothing *work = data;

  for (int y = start; y < end; y++)
    for (const DwBandPixel *pixel = dw_matting_row (work->band, y);
         pixel < dw_matting_row (work->band, y + 1); pixel++)
      work->coverage->values[(size_t) y * work->band->width + pixel->x] =
          filter_pixel (work, pixel->x, y);
}

DW_VECTORISED_RANGE (filter_rows)

gboolean
dw_coverage_smooth (DwCells *coverage, const DwMattingBand *band, DwJob *job,
                    GError **error)
{
  g_autofree DwQuad *taps =
      dw_alloc_zeros (dw_cells_size (coverage), sizeof *taps, error);

  if (!taps)
    return FALSE;
  for (int y = 0; y < band->height; y++)
    for (const DwBandPixel *pixel = dw_matting_row (band, y);
         pixel < dw_matting_row (band, y + 1); pixel++)
      {
        const size_t at = (size_t) y * band->width + pixel->x;

        taps[at] =
            (DwQuad){ sqrtf (pixel->color.x), sqrtf (pixel->color.y),
                      sqrtf (pixel->color.z), 1.0f + coverage->values[at] };
      }
  return dw_parallel_for (job, band->height, DW_BAND_ROWS, filter_rows_fast,
                          &(Smoothing){ coverage, band, taps }, error);
}
