/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Catmull-Rom interpolation of premultiplied colour, down and then across. Each
 * value is clamped to its two nearest samples, so that no edge rings. */
#include "config.h"

#include "core/scene/enlarge.h"

#include <string.h>

#define N_TAPS 4
#define LEAST_ALPHA \
  1e-6f /* below it, dividing would not give a finite colour */

typedef struct
{
  int   at[N_TAPS];
  float weights[N_TAPS];
} Taps;

typedef struct
{
  const DwScene *from, *to;
  const Taps    *columns;
  const DwColor *source;
  DwColor       *target;
} Enlarging;

static Taps
find_taps (int place, int new_side, int old_side)
{
  const double spot = (place + 0.5) * old_side / new_side - 0.5;
  const float  t = (float) (spot - floor (spot)), s = 1.0f - t;
  Taps         taps = { .weights = {
                            -0.5f * t * s * s, 1.0f + t * t * (1.5f * t - 2.5f),
                            1.0f + s * s * (1.5f * s - 2.5f), -0.5f * s * t * t } };

  for (int i = 0; i < N_TAPS; i++)
    taps.at[i] = CLAMP ((int) floor (spot) - 1 + i, 0, old_side - 1);
  return taps;
}

static inline void
interpolate (const Taps *taps, float samples[N_TAPS][4], float *restrict out)
{
  for (int c = 0; c < 4; c++)
    out[c] = dw_clamp (
        taps->weights[0] * samples[0][c] + taps->weights[1] * samples[1][c] +
            taps->weights[2] * samples[2][c] + taps->weights[3] * samples[3][c],
        dw_min (samples[1][c], samples[2][c]),
        dw_max (samples[1][c], samples[2][c]));
}

static void
interpolate_down (const Enlarging *work, int y, float (*row)[4])
{
  const Taps taps = find_taps (y, work->to->height, work->from->height);

  for (int x = 0; x < work->from->width; x++)
    {
      float samples[N_TAPS][4];

      for (int i = 0; i < N_TAPS; i++)
        {
          const DwColor color =
              work->source[dw_scene_index (work->from, x, taps.at[i])];

          samples[i][0] = color.r * color.a;
          samples[i][1] = color.g * color.a;
          samples[i][2] = color.b * color.a;
          samples[i][3] = color.a;
        }
      interpolate (&taps, samples, row[x]);
    }
}

static void
enlarge_rows (int start, int end, gpointer data)
{
  const Enlarging *work = data;
  float (*row)[4] = g_malloc_n (work->from->width, sizeof *row);
  DwColor *pixel = work->target + dw_scene_index (work->to, 0, start);

  for (int y = start; y < end; y++)
    {
      interpolate_down (work, y, row);
      for (int x = 0; x < work->to->width; x++)
        {
          float samples[N_TAPS][4], sum[4];

          for (int i = 0; i < N_TAPS; i++)
            memcpy (samples[i], row[work->columns[x].at[i]], sizeof *row);
          interpolate (&work->columns[x], samples, sum);

          const float gain = sum[3] > LEAST_ALPHA ? 1.0f / sum[3] : 0.0f;

          *pixel++ =
              (DwColor){ sum[0] * gain, sum[1] * gain, sum[2] * gain, sum[3] };
        }
    }
  g_free (row);
}

gboolean
dw_enlarge_colors (const DwScene *from, DwScene *to, DwJob *job, GError **error)
{
  g_autofree Taps *columns = g_new (Taps, to->width);
  Enlarging        planes[] = { { from, to, columns, from->color, to->color },
                                { from, to, columns, from->light, to->light },
                                { from, to, columns, from->albedo, to->albedo } };

  for (int x = 0; x < to->width; x++)
    columns[x] = find_taps (x, to->width, from->width);
  for (size_t i = 0; i < G_N_ELEMENTS (planes); i++)
    if (planes[i].target && !dw_parallel_for (job, to->height, DW_BAND_ROWS,
                                              enlarge_rows, &planes[i], error))
      return FALSE;
  return TRUE;
}
