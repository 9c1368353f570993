/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The colour of things apart from their light. */
#include "config.h"

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "effects/common/colors.h"
#include "effects/tone/shapes/sheet.h"

#define GRID 192 /* samples along each side, for the statistics */

#define LEAST_LUMINANCE 0.01f /* a ratio of darker ones is noise */

/* The albedo of metal, glass and lamps is black. A pixel is taken for one when
 * it is this much brighter than strong light could make it. */
#define STRONG_QUANTILE 0.9f
#define UNEXPLAINED 1.25f
#define SURELY_UNEXPLAINED 2.5f

#define PENUMBRA 4.0f     /* pixels to each side of a shadow's border */
#define LEAST_CROSSINGS 8 /* of such borders, to trust their ratio */
#define DEEPEST_SHADOW 8.0f

#define TEXTURE_GAP 2.0f /* pixels */
#define TEXTURE_QUANTILE 0.6f
#define TEXTURE_GRID 64

typedef struct
{
  DwSheet *sheet;
  float    gain; /* of the picture: to an albedo, or from shadow to light */
} Unlighting;

static DwColor
on_white (DwColor color)
{
  return dw_color_over (color, (DwColor){ 1.0f, 1.0f, 1.0f, 1.0f });
}

static GArray *
list_lights (const DwSheet *sheet)
{
  const DwScene *scene = sheet->scene;
  GArray        *lights = g_array_new (FALSE, FALSE, sizeof (float));

  for (int n = 0, x, y; n < GRID * GRID; n++)
    {
      dw_grid_pixel (scene, GRID, n, &x, &y);

      const size_t i = dw_scene_index (scene, x, y);
      const float  albedo = dw_color_luminance (scene->albedo[i]);
      const float  light = dw_color_luminance (scene->color[i]) /
                          dw_max (albedo, LEAST_LUMINANCE);

      if (albedo > LEAST_LUMINANCE && !dw_is_sky (scene->depth[i]) &&
          sheet->shade[i] < 0.5f)
        g_array_append_val (lights, light);
    }
  return lights;
}

/* The light over the shadow at two pixels of one surface, or 0. */
static float
ratio_across (const DwSheet *sheet, size_t a, size_t b)
{
  const DwScene *scene = sheet->scene;
  const size_t   lit = sheet->shade[a] < sheet->shade[b] ? a : b;
  const size_t   dark = a + b - lit;

  if (sheet->shade[dark] - sheet->shade[lit] < 0.9f ||
      dw_is_sky (scene->depth[lit]) || dw_lie_apart (scene, a, b))
    return 0.0f;
  return dw_max (dw_color_luminance (scene->color[lit]), LEAST_LUMINANCE) /
         dw_max (dw_color_luminance (scene->color[dark]), LEAST_LUMINANCE);
}

/* How much darker the picture is in the shadows, from their borders. It is 1
 * for shadows that the picture does not have. */
static float
measure_shadows (const DwSheet *sheet)
{
  const DwScene     *scene = sheet->scene;
  const int          reach = (int) ceilf (PENUMBRA * dw_sheet_unit (sheet));
  g_autoptr (GArray) ratios = g_array_new (FALSE, FALSE, sizeof (float));

  for (int n = 0, x, y; n < 2 * GRID * GRID; n++)
    {
      const int dx = n % 2 * reach, dy = reach - dx;

      dw_grid_pixel (scene, GRID, n / 2, &x, &y);

      const float ratio =
          ratio_across (sheet, dw_scene_clamped_index (scene, x - dx, y - dy),
                        dw_scene_clamped_index (scene, x + dx, y + dy));

      if (ratio > 0.0f)
        g_array_append_val (ratios, ratio);
    }
  return ratios->len < LEAST_CROSSINGS
             ? 1.0f
             : dw_clamp (dw_quantile (ratios, 0.5f, 1.0f), 1.0f,
                         DEEPEST_SHADOW);
}

static DwColor
unlight (const Unlighting *work, size_t i)
{
  const DwScene *scene = work->sheet->scene;
  const DwColor  shown = on_white (scene->color[i]);

  if (dw_is_sky (scene->depth[i]))
    return shown;
  if (!scene->albedo)
    return dw_color_scale (shown,
                           dw_mix (1.0f, work->gain, work->sheet->shade[i]));

  const float excess =
      work->gain * dw_color_luminance (shown) /
      dw_max (dw_color_luminance (scene->albedo[i]), LEAST_LUMINANCE);
  const float glow = dw_smoothstep ((excess - UNEXPLAINED) /
                                    (SURELY_UNEXPLAINED - UNEXPLAINED));

  /* No shadow shows on a lamp or a window. */
  work->sheet->shade[i] *= 1.0f - glow;
  return dw_color_mix (scene->albedo[i],
                       dw_color_scale (shown, 1.0f / work->sheet->light), glow);
}

static void
unlight_rows (int start, int end, gpointer data)
{
  const Unlighting *work = data;
  const DwScene    *scene = work->sheet->scene;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    {
      const DwColor color = unlight (work, i);

      work->sheet->local[i] = (DwColor){ dw_sat (color.r), dw_sat (color.g),
                                         dw_sat (color.b), 1.0f };
    }
}

gboolean
dw_sheet_find_local (DwSheet *sheet, DwJob *job, GError **error)
{
  const DwScene *scene = sheet->scene;
  Unlighting     work = { sheet };

  sheet->light = 1.0f;
  if (scene->albedo)
    {
      g_autoptr (GArray) lights = list_lights (sheet);
      const float        strong = dw_quantile (lights, STRONG_QUANTILE, 1.0f);

      sheet->light = dw_max (dw_quantile (lights, 0.5f, 1.0f), LEAST_LUMINANCE);
      work.gain = 1.0f / dw_max (strong, LEAST_LUMINANCE);
    }
  else
    work.gain = measure_shadows (sheet);

  sheet->local = dw_alloc (dw_scene_size (scene), sizeof (DwColor), error);
  return sheet->local && dw_parallel_for (job, scene->height, DW_BAND_ROWS,
                                          unlight_rows, &work, error);
}

float
dw_sheet_texture (const DwSheet *sheet)
{
  const DwScene     *scene = sheet->scene;
  const int          gap = (int) ceilf (TEXTURE_GAP * dw_sheet_unit (sheet));
  g_autoptr (GArray) distances = g_array_new (FALSE, FALSE, sizeof (float));

  for (int n = 0, x, y; n < TEXTURE_GRID * TEXTURE_GRID; n++)
    {
      dw_grid_pixel (scene, TEXTURE_GRID, n, &x, &y);

      const float distance = dw_distance_squared (
          dw_luma_chroma (sheet->local[dw_scene_index (scene, x, y)]),
          dw_luma_chroma (
              sheet->local[dw_scene_clamped_index (scene, x + gap, y + gap)]));

      g_array_append_val (distances, distance);
    }
  return sqrtf (dw_quantile (distances, TEXTURE_QUANTILE, 0.0f));
}
