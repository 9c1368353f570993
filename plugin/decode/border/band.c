/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/border/band.h"

#include "core/memory.h"

typedef struct
{
  DwMattingBand *band;
  const DwScene *scene;
  int            zoom, side;
  const guint8  *chosen;
} Gathering;

static DwVec3
mean_color (const DwScene *scene, int x, int y, int zoom)
{
  DwVec3 sum = { 0 };

  for (int v = y * zoom; v < (y + 1) * zoom; v++)
    for (int u = x * zoom; u < (x + 1) * zoom; u++)
      {
        const DwColor color =
            scene->color[dw_scene_clamped_index (scene, u, v)];

        sum = dw_vec3_add (sum, (DwVec3){ dw_sat (color.r), dw_sat (color.g),
                                          dw_sat (color.b) });
      }
  return dw_vec3_scale (sum, 1.0f / (float) (zoom * zoom));
}

/* Counts a row's pixels, and fills them unless `pixels` is NULL. */
static size_t
gather_row (const Gathering *work, int y, DwBandPixel *pixels)
{
  const int     width = work->band->width, side = work->side;
  const int     across = (width + side - 1) / side;
  const guint8 *chosen = work->chosen + (size_t) (y / side) * across;
  size_t        count = 0;

  for (int square = 0; square < across; square++)
    for (int x = square * side;
         chosen[square] && x < MIN ((square + 1) * side, width); x++, count++)
      if (pixels)
        {
          const DwVec3 color = mean_color (work->scene, x, y, work->zoom);

          pixels[count] = (DwBandPixel){ x, color, .sides = { color, color } };
        }
  return count;
}

static void
gather_rows (int start, int end, gpointer data)
{
  const Gathering *work = data;

  for (int y = start; y < end; y++)
    gather_row (work, y, dw_matting_row (work->band, y));
}

gboolean
dw_matting_band_init (DwMattingBand *band, const DwScene *scene, int zoom,
                      const guint8 *chosen, int side, DwJob *job,
                      GError **error)
{
  Gathering work = { band, scene, zoom, side, chosen };

  *band = (DwMattingBand){ (scene->width + zoom - 1) / zoom,
                           (scene->height + zoom - 1) / zoom };
  band->rows = g_new0 (size_t, band->height + 1);
  for (int y = 0; y < band->height; y++)
    band->rows[y + 1] = band->rows[y] + gather_row (&work, y, NULL);

  band->pixels =
      dw_alloc (band->rows[band->height] + 1, sizeof *band->pixels, error);
  return band->pixels && dw_parallel_for (job, band->height, DW_BAND_ROWS,
                                          gather_rows, &work, error);
}

void
dw_matting_band_clear (DwMattingBand *band)
{
  g_free (band->rows);
  g_free (band->pixels);
}

void
dw_matting_band_store (const DwMattingBand *band, DwCells *coverage)
{
  for (int y = 0; y < band->height; y++)
    for (const DwBandPixel *pixel = dw_matting_row (band, y);
         pixel < dw_matting_row (band, y + 1); pixel++)
      coverage->values[(size_t) y * band->width + pixel->x] = pixel->coverage;
}
