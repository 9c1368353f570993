/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A page is mostly paper, and a photo is often mostly dark. Taken as it is, it
 * would be one black shape. */
#include "config.h"

#include "core/scene/geometry.h"
#include "effects/common/colors.h"
#include "effects/tone/shapes/sheet.h"

#define GRID 96 /* samples along each side */

#define MIDDLE_GREY 0.45f /* in sRGB: where the median is brought */
#define STRONGEST 2.2f

/* A picture is dark, and not a chart of dark greys, if its lights are this much
 * brighter than its median. */
#define LIGHTS_QUANTILE 0.99f
#define LEAST_HEADROOM 0.15f
#define FULL_HEADROOM 0.35f

typedef struct
{
  DwSheet *sheet;
  float    power;
} Brightening;

static float
choose_gamma (const DwSheet *sheet)
{
  const DwScene     *scene = sheet->scene;
  g_autoptr (GArray) greys = g_array_new (FALSE, FALSE, sizeof (float));

  if (scene->albedo || dw_tone_is_cel (sheet->keys))
    return 1.0f;

  for (int n = 0, x, y; n < GRID * GRID; n++)
    {
      dw_grid_pixel (scene, GRID, n, &x, &y);

      const size_t i = dw_scene_index (scene, x, y);
      const float  grey = 1.0f - dw_darkness (sheet->local[i]);

      if (!dw_is_sky (scene->depth[i]))
        g_array_append_val (greys, grey);
    }

  const float median = dw_quantile (greys, 0.5f, MIDDLE_GREY);
  const float headroom = dw_quantile (greys, LIGHTS_QUANTILE, 0.0f) - median;
  const float gamma =
      dw_clamp (logf (median) / logf (MIDDLE_GREY), 1.0f, STRONGEST);

  return dw_mix (
      1.0f, gamma,
      dw_sat ((headroom - LEAST_HEADROOM) / (FULL_HEADROOM - LEAST_HEADROOM)));
}

static void
brighten_rows (int start, int end, gpointer data)
{
  const Brightening *work = data;
  const DwScene     *scene = work->sheet->scene;
  DwColor           *local = work->sheet->local;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    {
      const float own = dw_color_luminance (local[i]);
      const float wanted = (float) dw_srgb_decode (
          powf ((float) dw_srgb_encode (own), work->power));

      /* Towards white, which does not amplify the dark pixels' colour noise. */
      local[i] = wanted > own
                     ? dw_color_mix (local[i], dw_grey (1.0f),
                                     (wanted - own) / (1.0f - own))
                     : dw_color_scale (local[i], wanted / dw_max (own, 1e-9f));
    }
}

gboolean
dw_sheet_brighten (DwSheet *sheet, float *gamma, DwJob *job, GError **error)
{
  dw_resolve (gamma, choose_gamma (sheet));
  return *gamma == 1.0f ||
         dw_parallel_for (job, sheet->scene->height, DW_BAND_ROWS,
                          brighten_rows, &(Brightening){ sheet, 1.0f / *gamma },
                          error);
}
