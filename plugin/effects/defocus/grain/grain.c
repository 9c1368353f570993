/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/grain/grain.h"

#include "core/vector.h"
#include "effects/common/value-noise.h"
#include "effects/defocus/grain/noise.h"
#include "effects/render.h"

/* Pixels a side of a pattern that wraps round, and of the squares of the frame
 * that each show it from another spot, so that it never repeats. */
#define PATTERN 256
#define SQUARE 64

#define MOST_REACH 8 /* pixels; of the Gaussian, for the largest grain */
#define N_SHADES 64  /* of the table of standard deviations */

#define DARK_SHADES 10.0f /* over which it fades in from black */

struct DwGrain
{
  DwLens lens;
  float  patterns[DW_NOISE_CHANNELS][PATTERN][PATTERN]; /* of variance 1 */
  float  deviations[DW_NOISE_CHANNELS][N_SHADES + 1];
  float  spreads[DW_NOISE_CHANNELS]; /* a disc's squared radius, that halves the
                                        variance */
};

/* The sum of three even numbers is nearly normal, with a variance of 1. */
static float
white_noise (int x, int y, int channel)
{
  return dw_lattice_value (x, y, 3 * channel) +
         dw_lattice_value (x, y, 3 * channel + 1) +
         dw_lattice_value (x, y, 3 * channel + 2);
}

/* Filters the columns of `from` into the rows of `to`, keeping the variance. */
static void
filter_and_turn (float (*from)[PATTERN], float (*to)[PATTERN], float size)
{
  const int reach = MIN ((int) (3 * size + 1), MOST_REACH);
  float     weights[2 * MOST_REACH + 1], power = 0.0f;

  for (int i = -reach; i <= reach; i++)
    {
      weights[reach + i] = expf (-(float) (i * i) / (2 * size * size));
      power += weights[reach + i] * weights[reach + i];
    }
  for (int y = 0; y < PATTERN; y++)
    {
      float sums[PATTERN] = { 0 };

      for (int i = -reach; i <= reach; i++)
        for (int x = 0; x < PATTERN; x++)
          sums[x] += weights[reach + i] * from[(y + i) & (PATTERN - 1)][x];
      for (int x = 0; x < PATTERN; x++)
        to[x][y] = sums[x] / sqrtf (power);
    }
}

static void
make_channel (DwGrain *grain, int channel, const DwNoise *noise, float amount)
{
  g_autofree void *turned = g_malloc (sizeof grain->patterns[channel]);

  for (int y = 0; y < PATTERN; y++)
    for (int x = 0; x < PATTERN; x++)
      grain->patterns[channel][y][x] = white_noise (x, y, channel);
  filter_and_turn (grain->patterns[channel], turned, noise->size);
  filter_and_turn (turned, grain->patterns[channel], noise->size);

  for (int shade = 0; shade <= N_SHADES; shade++)
    {
      const float level =
          dw_clamp ((float) shade * DW_NOISE_LEVELS / N_SHADES - 0.5f, 0.0f,
                    DW_NOISE_LEVELS - 1);
      const int below = MIN ((int) level, DW_NOISE_LEVELS - 2);

      /* Clipped black and white have no noise. */
      grain->deviations[channel][shade] =
          amount * (shade < N_SHADES) * dw_sat (shade / DARK_SHADES) *
          dw_mix (noise->deviations[below], noise->deviations[below + 1],
                  level - below);
    }

  /* The disc is then as large as a grain, or as a pixel. */
  grain->spreads[channel] = dw_max (4 * noise->size * noise->size, 1 / G_PI);
}

DwGrain *
dw_grain_new (const DwScene *scene, const DwLens *lens, float amount)
{
  DwNoise noises[DW_NOISE_CHANNELS];

  if (amount == 0.0f ||
      !dw_noise_measure (scene, scene->light ? scene->light : scene->color,
                         noises))
    return NULL;

  DwGrain *grain = g_new (DwGrain, 1);

  grain->lens = *lens;
  for (int channel = 0; channel < DW_NOISE_CHANNELS; channel++)
    make_channel (grain, channel, noises + channel, amount);
  return grain;
}

/* The share of the noise's variance that a blur removes. */
static inline float
removed (float radius, float spread)
{
  const float square = radius * radius * dw_sat (fabsf (radius));

  return square / (square + spread);
}

/* To a light whose square root is to change by `change`. */
static inline float
disturb (float light, float change)
{
  const float root = sqrtf (dw_sat (light)),
              moved = dw_max (root + change, 0.0f);

  return light + (moved * moved - root * root);
}

/* The pixels lie in one square, and `across` and `down` are in the patterns. */
static inline void
add_to_run (const DwGrain *grain, const DwScene *scene, size_t first, int count,
            guint across, guint down, DwColor *pixels)
{
  float near[SQUARE], far[SQUARE], coverages[SQUARE], most = 0.0f;
  float changes[DW_NOISE_CHANNELS][SQUARE];
  int   shades[SQUARE];

  for (int i = 0; i < count; i++)
    {
      near[i] = far[i] = dw_lens_radius (&grain->lens, scene->depth[first + i]);
      coverages[i] = 0.0f;
    }
  for (int i = 0; i < count; i++)
    {
      const DwBorderPixel *border = dw_scene_border_at (scene, first + i);

      if (border)
        {
          near[i] = dw_lens_radius (&grain->lens, border->near_depth);
          far[i] = dw_lens_radius (&grain->lens, border->far_depth);
          coverages[i] = border->coverage;
        }
      most = dw_max (most, dw_max (fabsf (near[i]), fabsf (far[i])));
    }
  if (most == 0.0f)
    return;

  for (int i = 0; i < count; i++)
    shades[i] = (int) (0.5f + N_SHADES / 3.0f *
                                  (sqrtf (dw_sat (pixels[i].r)) +
                                   sqrtf (dw_sat (pixels[i].g)) +
                                   sqrtf (dw_sat (pixels[i].b))));
  for (int c = 0; c < DW_NOISE_CHANNELS; c++)
    for (int i = 0; i < count; i++)
      changes[c][i] =
          grain->patterns[c][down % PATTERN][(across + i) % PATTERN] *
          grain->deviations[c][shades[i]] *
          sqrtf (dw_mix (removed (far[i], grain->spreads[c]),
                         removed (near[i], grain->spreads[c]), coverages[i]));
  for (int i = 0; i < count; i++)
    {
      const float luma = changes[0][i], red = changes[1][i],
                  blue = changes[2][i];

      pixels[i] = (DwColor){ disturb (pixels[i].r, luma + red),
                             disturb (pixels[i].g, luma - red - blue),
                             disturb (pixels[i].b, luma + blue), pixels[i].a };
    }
}

static guint
random_start (guint x, guint y, guint32 salt)
{
  return (guint) (PATTERN *
                  (1.0f + dw_lattice_value ((int) (x / SQUARE),
                                            (int) (y / SQUARE), salt)));
}

static void
add_to_span (const void *state, const DwScene *scene, int x, int y, int count,
             DwColor *pixels)
{
  const DwBox frame = dw_scene_frame (scene);
  const guint row = (guint) (y - lround (frame.y));

  for (int done = 0, n; done < count; done += n)
    {
      const guint column = (guint) (x + done - lround (frame.x));

      n = MIN (count - done, SQUARE - (int) (column % SQUARE));
      add_to_run (state, scene, dw_scene_index (scene, x + done, y), n,
                  column + random_start (column, row, 0),
                  row + random_start (column, row, 1), pixels + done);
    }
}

DW_VECTORISED_SPAN (add_to_span)

static void
add_to_band (const void *state, const DwScene *scene, const DwBand *band)
{
  dw_band_fill (band, scene, add_to_span_fast, state);
}

gboolean
dw_grain_add (const DwGrain *grain, const DwScene *scene, const DwBand *region,
              DwJob *job, GError **error)
{
  /* Where light and paint go through the lens apart, the light alone gets it.
   */
  if (scene->light && scene->color != scene->light)
    return TRUE;
  return dw_render_in_bands (add_to_band, grain, scene, region, job, error);
}
