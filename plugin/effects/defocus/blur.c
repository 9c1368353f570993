/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/blur.h"

#include "effects/defocus/ramps.h"

/* Cells beside a tile's rows: a border, and room for taps that add nothing. */
#define ROW_SLACK 16

/* A running sum's rounding leaves a streak behind a splat. It cannot be seen if
 * that is at most this many times as bright as white, or as the picture. */
#define SUMMED_RANGE 4096.0f
#define N_SAMPLES 255

/* Cells grow more slowly than radii, so that large discs keep crisp rims. */
static const DwBlurLayer outwards[DW_FOCUS_LAYER + 1] = {
  { 0.5f, 0 }, { 1.5f, 0 }, { 2.5f, 0 },  { 4, 0 },   { 6, 0 },
  { 8.5f, 0 }, { 12, 0 },   { 15.5f, 1 }, { 20, 1 },  { 25, 1 },
  { 32, 1 },   { 42, 1 },   { 55, 2 },    { 72, 2 },  { 96, 2 },
  { 122, 2 },  { 156, 2 },  { 200, 3 },   { 256, 3 }, { 320, 3 },
  { 400, 4 },  { 512, 4 },  { 640, 4 },   { 800, 5 }, { DW_MAX_BLUR + 1, 5 },
};

static float
largest_in_cells (const DwLens *lens, DwBlurLayer layer)
{
  return dw_min (layer.radius, lens->max_radius) / (1 << layer.level);
}

static float
median_level (const DwScene *scene)
{
  const DwColor     *colors = scene->light ? scene->light : scene->color;
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (float));

  for (int n = 0; n < N_SAMPLES; n++)
    {
      const float level = dw_color_luminance (
          colors[dw_scattered_index (scene->width, scene->height, n)]);

      g_array_append_val (levels, level);
    }
  return dw_quantile (levels, 0.5f, 1.0f);
}

void
dw_blur_init (DwBlur *blur, const DwScene *scene, DwApertureShape shape)
{
  const DwLens *lens = &blur->lens;
  float         largest = 0.0f;

  for (size_t i = 0; i < G_N_ELEMENTS (outwards); i++)
    largest = dw_max (largest, largest_in_cells (lens, outwards[i]));
  dw_aperture_init (&blur->aperture, shape, largest, DW_TILE_WIDTH + ROW_SLACK);
  blur->brightest = SUMMED_RANGE * dw_max (median_level (scene), 1.0f);

  /* A photo's ramps are too rough to be snapped: its border sees to them. */
  blur->has_ramps = blur->edge_repair &&
                    !(scene->is_estimate && scene->border) &&
                    dw_has_ramps (lens, scene);

  for (int away = 0, halves = 0; away <= DW_FOCUS_LAYER; away++)
    {
      DwBlurLayer layer = outwards[away];
      const int   cells =
          dw_aperture_reach (&blur->aperture, largest_in_cells (lens, layer));

      layer.reach = (cells + 1) << layer.level;
      blur->layers[DW_FOCUS_LAYER - away] = layer;
      blur->layers[DW_FOCUS_LAYER + away] = layer;
      while (halves < 2 * layer.radius && halves <= 2 * DW_MAX_BLUR)
        blur->by_half_pixel[halves++] = away;
    }
}
