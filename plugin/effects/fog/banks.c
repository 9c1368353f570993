/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each bank is fractal (fBm) gradient noise with the quintic fade of Perlin,
 * "Improving Noise", 2002; a hash stands in for his tables. The banks are
 * summed along the view at the nodes of a grid, and interpolated. */
#include "config.h"

#include "effects/fog/banks.h"

#include "core/memory.h"

#define N_BOUNDS (DW_N_BANKS + 1)
#define N_OCTAVES 4
#define NODES_PER_WISP 64.0f /* eight to a cell of the finest octave */
#define MAX_NODES 768.0f     /* along a side; bounds the time and the memory */

/* Wisps are this many times as wide as they are high. */
#define STRETCH 2.5f

/* From octave to octave; not quite 2, so that their lattices never line up. */
#define LACUNARITY 2.03f

typedef struct
{
  DwFogBanks *banks;
  DwFogNoise  noise;
  float       wisps_across, wisps_down;
  float       frequencies[DW_N_BANKS];
} Work;

/* The height at (dx, dy) of a random gradient_at through a lattice point. */
static float
gradient_at (guint32 seed, int x, int y, float dx, float dy)
{
  guint32 hash = seed + (guint32) x * 0x9e3779b1u + (guint32) y * 0x85ebca77u;

  hash = (hash ^ hash >> 16) * 0x7feb352du;
  hash = (hash ^ hash >> 15) * 0x846ca68bu;
  hash ^= hash >> 16;
  return dx * ((float) (hash & 0xffff) / 32767.5f - 1.0f) +
         dy * ((float) (hash >> 16) / 32767.5f - 1.0f);
}

static float
quintic_fade (float t)
{
  return t * t * t * (10.0f + t * (6.0f * t - 15.0f));
}

static float
gradient_noise (guint32 seed, float x, float y)
{
  const int   left = (int) x, top = (int) y;
  const float u = x - (float) left, v = y - (float) top;

  return dw_mix (dw_mix (gradient_at (seed, left, top, u, v),
                         gradient_at (seed, left + 1, top, u - 1, v),
                         quintic_fade (u)),
                 dw_mix (gradient_at (seed, left, top + 1, u, v - 1),
                         gradient_at (seed, left + 1, top + 1, u - 1, v - 1),
                         quintic_fade (u)),
                 quintic_fade (v));
}

/* From 0 to 2, and 1 on average. */
static float
bank_density (const Work *work, int bank, float x, float y)
{
  float frequency = work->frequencies[bank], weight = 6.0f, sum = 0.0f;

  for (int octave = 0; octave < N_OCTAVES; octave++)
    {
      const guint32 layer = (guint32) (bank * N_OCTAVES + octave);
      const float   shift = 0.618f * (float) layer;

      sum +=
          weight * gradient_noise (
                       ((guint32) work->noise.seed * 32 + layer) * 0xc2b2ae3du,
                       x * frequency + shift, y * frequency + 0.7f * shift);
      frequency *= LACUNARITY;
      weight *= 0.5f;
    }
  return 1.0f + work->noise.amount * sum / sqrtf (1.0f + sum * sum);
}

static void
make_rows (int start, int end, gpointer data)
{
  const Work       *work = data;
  const DwFogBanks *banks = work->banks;

  for (int row = start; row < end; row++)
    for (int column = 0; column < banks->columns; column++)
      {
        const float x =
            work->wisps_across * (float) column / (float) (banks->columns - 1);
        const float y =
            work->wisps_down * (float) row / (float) (banks->rows - 1);
        float *sums =
            banks->sums + ((size_t) row * banks->columns + column) * N_BOUNDS;

        sums[0] = 0.0f;
        for (int i = 0; i < DW_N_BANKS; i++)
          sums[i + 1] = sums[i] + bank_density (work, i, x, y) *
                                      (banks->bounds[i + 1] - banks->bounds[i]);
      }
}

static int
count_nodes (float wisps)
{
  return (int) dw_clamp (wisps * NODES_PER_WISP + 0.5f, 2.0f, MAX_NODES);
}

gboolean
dw_fog_banks_make (DwFogBanks *banks, const DwScene *scene, DwFogNoise noise,
                   float start, float reach, DwJob *job, GError **error)
{
  /* Smaller wisps would fall between the nodes. */
  const float wisps =
      dw_min (dw_scene_frame_height (scene) / noise.size, MAX_NODES / 16.0f);
  const DwBox frame =
      dw_insets_box (scene->frame, scene->full_width, scene->full_height);
  const float aspect =
      (float) frame.width * scene->camera.pixel_aspect / (float) frame.height;
  Work work = { banks, noise, wisps * aspect / STRETCH, wisps };

  for (int i = 0; i < DW_N_BANKS; i++)
    {
      banks->bounds[i + 1] = reach * powf ((float) (i + 1) / DW_N_BANKS, 1.5f);

      /* Far wisps look smaller. */
      work.frequencies[i] =
          scene->camera.projection == DW_PERSPECTIVE
              ? sqrtf ((start + banks->bounds[i + 1]) / (start + 0.5f * reach))
              : 1.0f;
    }

  banks->columns = count_nodes (work.wisps_across);
  banks->rows = count_nodes (work.wisps_down);
  banks->sums = dw_alloc ((size_t) banks->columns * banks->rows,
                          N_BOUNDS * sizeof (float), error);
  return banks->sums && dw_parallel_for (job, banks->rows, DW_BAND_ROWS,
                                         make_rows, &work, error);
}

float
dw_fog_banks_density (const DwFogBanks *banks, const DwScene *scene, int x,
                      int y, float path)
{
  const DwBox frame = dw_scene_frame (scene);
  const float u = (float) (x + 0.5 - frame.x) * (float) (banks->columns - 1) /
                  (float) frame.width;
  const float v = (float) (y + 0.5 - frame.y) * (float) (banks->rows - 1) /
                  (float) frame.height;
  const int   column = CLAMP ((int) u, 0, banks->columns - 2);
  const int   row = CLAMP ((int) v, 0, banks->rows - 2);
  const float within =
      dw_clamp (path, banks->bounds[1], banks->bounds[DW_N_BANKS]);
  int bank = 0;

  for (int i = 1; i < DW_N_BANKS; i++)
    bank += within > banks->bounds[i];

  const float share = (within - banks->bounds[bank]) /
                      (banks->bounds[bank + 1] - banks->bounds[bank]);
  const float *top =
      banks->sums + ((size_t) row * banks->columns + column) * N_BOUNDS + bank;
  const float *bottom = top + (size_t) banks->columns * N_BOUNDS;
  float        sums[2];

  for (int i = 0; i < 2; i++)
    sums[i] =
        dw_mix (dw_mix (top[i], top[i + N_BOUNDS], u - (float) column),
                dw_mix (bottom[i], bottom[i + N_BOUNDS], u - (float) column),
                v - (float) row);
  return dw_mix (sums[0], sums[1], share) / within;
}
