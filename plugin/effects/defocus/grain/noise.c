/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/grain/noise.h"

#include <stdlib.h>

#define PATCH 24        /* pixels a side */
#define MOST_PATCHES 32 /* along a side of the picture */
#define LEAST_PATCHES 8 /* that tell a level's noise */

/* The share of the patches that are taken to have no texture. */
#define FLAT_SHARE 0.25f

/* A level with more than this many times the noise of the flattest patches has
 * only textured ones. The more it has, the more it goes by those instead. */
#define MOST_RATIO 1.6f

/* Roots. Beyond them, clipping has cut the noise off. */
#define DARKEST 0.06f
#define BRIGHTEST 0.97f

/* Standard deviations. Rounding to 8 bits leaves the first in a clean picture's
 * luma, and more than the second is a texture that fills the picture. */
#define ROUNDING (0.3f / 255)
#define MOST_NOISE 0.06f

#define SIZE_STEP 0.05f /* pixels; sizes are tried this far apart */

enum
{
  FINE,
  COARSE,
  N_SPACINGS
};

/* Pixels between the samples of a second difference, and the largest size that
 * those can tell from shading. Cameras leave colour noise the coarser. */
static const struct
{
  int   spacings[N_SPACINGS];
  float largest;
} scales[DW_NOISE_CHANNELS] = {
  { { 1, 3 }, 1.2f },
  { { 2, 6 }, 2.4f },
  { { 2, 6 }, 2.4f },
};

typedef struct
{
  float roughness; /* first, for dw_compare_floats */
  int   level;
  float energies[DW_NOISE_CHANNELS][N_SPACINGS];
} Patch;

/* The mean square of second differences, which a gradient does not have. */
static float
energy (const float *values, int spacing)
{
  const int count = PATCH - 2 * spacing;
  float     sums[PATCH] = { 0 }, sum = 0.0f;

  for (int y = spacing; y < PATCH - spacing; y++)
    for (int x = spacing; x < PATCH - spacing; x++)
      {
        const float *at = values + y * PATCH + x;
        const float  across = at[-spacing] - 2 * at[0] + at[spacing];
        const float  down =
            at[-spacing * PATCH] - 2 * at[0] + at[spacing * PATCH];

        sums[x] += across * across + down * down;
      }
  for (int x = 0; x < PATCH; x++)
    sum += sums[x];
  return sum / (2 * count * count);
}

/* The same for the model's noise, of variance 1. */
static float
model_energy (float size, int spacing)
{
  const float falling = spacing * spacing / (4 * size * size);

  return 6.0f - 8.0f * expf (-falling) + 2.0f * expf (-4 * falling);
}

/* FALSE if it is clipped, or not opaque. */
static gboolean
measure_patch (const DwColor *corner, size_t width, Patch *patch)
{
  float values[DW_NOISE_CHANNELS][PATCH * PATCH], mean = 0.0f, alpha = 1.0f;

  for (int i = 0; i < PATCH * PATCH; i++)
    {
      const DwColor color = corner[i / PATCH * width + i % PATCH];
      const float   red = sqrtf (dw_sat (color.r));
      const float   blue = sqrtf (dw_sat (color.b));
      const float   luma = (red + sqrtf (dw_sat (color.g)) + blue) / 3;

      values[0][i] = luma;
      values[1][i] = red - luma;
      values[2][i] = blue - luma;
      mean += luma / (PATCH * PATCH);
      alpha = dw_min (alpha, color.a);
    }
  if (mean < DARKEST || mean > BRIGHTEST || alpha < 1.0f)
    return FALSE;

  for (int c = 0; c < DW_NOISE_CHANNELS; c++)
    for (int s = 0; s < N_SPACINGS; s++)
      patch->energies[c][s] = energy (values[c], scales[c].spacings[s]);
  patch->roughness = patch->energies[0][COARSE];
  patch->level = (int) (mean * DW_NOISE_LEVELS);
  return TRUE;
}

/* From the flattest to the roughest. */
static GArray *
measure_patches (const DwScene *scene, const DwColor *colors)
{
  const int across = MIN (scene->width / PATCH, MOST_PATCHES);
  const int down = MIN (scene->height / PATCH, MOST_PATCHES);
  GArray   *patches = g_array_new (FALSE, FALSE, sizeof (Patch));
  Patch     patch;

  for (int i = 0; i < across * down; i++)
    {
      const size_t corner =
          dw_scene_index (scene, i % across * (scene->width / across),
                          i / across * (scene->height / down));

      if (measure_patch (colors + corner, scene->width, &patch))
        g_array_append_val (patches, patch);
    }
  g_array_sort (patches, dw_compare_floats);
  return patches;
}

/* The median energy in the flat patches of a level, or of all if that is
 * negative. NaN if there are too few. */
static float
flat_energy (const GArray *patches, int level, int channel, int spacing)
{
  g_autoptr (GArray) energies = g_array_new (FALSE, FALSE, sizeof (float));

  for (guint i = 0; i < patches->len; i++)
    {
      const Patch *patch = &g_array_index (patches, Patch, i);

      if (level < 0 || patch->level == level)
        g_array_append_val (energies, patch->energies[channel][spacing]);
    }
  if (energies->len < LEAST_PATCHES)
    return NAN;
  g_array_set_size (energies, (guint) (FLAT_SHARE * energies->len));
  return dw_quantile (energies, 0.5f, NAN);
}

/* The larger the grain, the less of its energy is at the fine spacing. */
static float
fit_size (const GArray *patches, int channel)
{
  const int  *spacings = scales[channel].spacings;
  const float fine = flat_energy (patches, -1, channel, FINE);
  const float coarse = flat_energy (patches, -1, channel, COARSE);
  float       size = SIZE_STEP;

  while (size < scales[channel].largest &&
         model_energy (size, spacings[FINE]) * coarse >
             model_energy (size, spacings[COARSE]) * fine)
    size += SIZE_STEP;
  return size;
}

/* Returns the standard deviation that all levels have in common. */
static float
fit_channel (const GArray *patches, int channel, DwNoise *noise)
{
  noise->size = fit_size (patches, channel);

  const float unit = model_energy (noise->size, scales[channel].spacings[FINE]);
  const float rounding =
      ROUNDING * ROUNDING * model_energy (SIZE_STEP, 1) / DW_NOISE_CHANNELS;
  const float overall = flat_energy (patches, -1, channel, FINE);

  for (int level = 0; level < DW_NOISE_LEVELS; level++)
    {
      const float own = flat_energy (patches, level, channel, FINE);
      const float most = MOST_RATIO * MOST_RATIO * overall;
      const float taken =
          own <= most ? own : dw_max (most * most / own, overall);

      noise->deviations[level] = sqrtf (dw_max (taken - rounding, 0.0f) / unit);
    }
  return overall > ROUNDING * ROUNDING * model_energy (SIZE_STEP, 1)
             ? sqrtf (overall / unit)
             : 0.0f;
}

gboolean
dw_noise_measure (const DwScene *scene, const DwColor *colors, DwNoise *noises)
{
  g_autoptr (GArray) patches = measure_patches (scene, colors);

  if (patches->len < LEAST_PATCHES)
    return FALSE;

  const float luma = fit_channel (patches, 0, noises);

  for (int channel = 1; channel < DW_NOISE_CHANNELS; channel++)
    fit_channel (patches, channel, noises + channel);
  return luma > 0.0f && luma < MOST_NOISE;
}
