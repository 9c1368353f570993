/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/swatch.h"

#include "support/support.h"

void
swatch_free (Swatch *swatch)
{
  g_clear_pointer (&swatch->screen, dw_screen_free);
  g_free (swatch->notes);
  g_free (swatch);
}

Swatch *
swatch_try (DwScene scene, const char *text, GError **error)
{
  Swatch                *swatch = g_new0 (Swatch, 1);
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  const DwUnits          units = dw_scene_units (&scene);

  g_assert_true (dw_params_fill (dw_tone_params, NULL, settings, &units,
                                 &swatch->keys, NULL));
  swatch->screen = dw_screen_new (&swatch->keys, &scene, notes, error);
  swatch->notes = dw_notes_join (notes, " ");
  return swatch;
}

Swatch *
swatch_new (DwScene scene, const char *format, ...)
{
  va_list args;

  va_start (args, format);

  g_autofree char *text = g_strdup_vprintf (format, args);

  va_end (args);
  g_test_message ("%s", text);

  Swatch *swatch = swatch_try (scene, text, NULL);

  g_assert_nonnull (swatch->screen);
  return swatch;
}

double
lay (Swatch *swatch, float tone)
{
  float  coverage[SIDE], window[SIDE];
  double sum = 0.0;

  for (int x = 0; x < SIDE; x++)
    {
      coverage[x] = tone;
      window[x] = (float) (1.0 - cos (2.0 * G_PI * x / SIDE)) / SIDE;
    }
  for (int y = 0; y < SIDE; y++)
    {
      dw_screen_print (swatch->screen, 0, y, SIDE, coverage, swatch->ink[y]);
      for (int x = 0; x < SIDE; x++)
        sum += swatch->ink[y][x] * window[x] * window[y];
    }
  return sum;
}

int
count_greys (const Swatch *swatch)
{
  int count = 0;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      count += swatch->ink[y][x] != 0.0f && swatch->ink[y][x] != 1.0f;
  return count;
}

static Blot
measure_blot (const Swatch *swatch, const int *pixels, int area)
{
  Blot blot = { area, .is_symmetric = TRUE };

  for (int i = 0; i < area; i++)
    {
      const int row = pixels[i] / SIDE;

      blot.x += (double) (pixels[i] % SIDE) / area;
      blot.y += (double) row / area;
      blot.shape = blot.shape * 31 + (guint32) (pixels[i] - pixels[0]);
    }
  for (int i = 0; i < area; i++)
    {
      const int x = pixels[i] % SIDE, y = pixels[i] / SIDE;
      const int far_x = CLAMP ((int) lround (2 * blot.x - x), 0, SIDE - 1);
      const int far_y = CLAMP ((int) lround (2 * blot.y - y), 0, SIDE - 1);

      blot.reach = MAX (blot.reach, hypot (x - blot.x, y - blot.y));
      blot.is_symmetric &= swatch->ink[far_y][far_x] == swatch->ink[y][x];
    }
  return blot;
}

GArray *
find_blots (const Swatch *swatch, float value)
{
  GArray            *blots = g_array_new (FALSE, FALSE, sizeof (Blot));
  g_autofree guint8 *seen = g_malloc0_n (SIDE, SIDE);
  g_autofree int    *queue = g_malloc_n (SIDE, SIDE * sizeof *queue);

  for (int start = 0; start < SIDE * SIDE; start++)
    {
      gboolean is_whole = TRUE;
      int      area = 1;

      if (seen[start] || swatch->ink[start / SIDE][start % SIDE] != value)
        continue;

      queue[0] = start;
      seen[start] = TRUE;
      for (int i = 0; i < area; i++)
        for (int way = 0; way < 9; way++)
          {
            const int x = queue[i] % SIDE + way % 3 - 1;
            const int y = queue[i] / SIDE + way / 3 - 1;

            if (x < 0 || y < 0 || x >= SIDE || y >= SIDE)
              is_whole = FALSE;
            else if (!seen[y * SIDE + x] && swatch->ink[y][x] == value)
              {
                seen[y * SIDE + x] = TRUE;
                queue[area++] = y * SIDE + x;
              }
          }
      if (is_whole)
        g_array_append_vals (blots,
                             (Blot[]){ measure_blot (swatch, queue, area) }, 1);
    }
  return blots;
}

double
measure_period (Swatch *swatch, double *angle)
{
  lay (swatch, 0.1f);

  g_autoptr (GArray) dots = find_blots (swatch, 1.0f);
  const Blot        *middle = &g_array_index (dots, Blot, dots->len / 2);
  double             period = INFINITY;

  for (guint i = 0; i < dots->len; i++)
    {
      const Blot  *dot = &g_array_index (dots, Blot, i);
      const double dx = dot->x - middle->x, dy = dot->y - middle->y;

      if (dot != middle && hypot (dx, dy) < period)
        {
          period = hypot (dx, dy);
          *angle = fmod (atan2 (-dy, dx) * 180.0 / G_PI + 360.001, 90.0);
        }
    }
  return period;
}

double
worst_block (const Swatch *swatch, int size, double mean)
{
  double worst = 0.0;

  for (int top = 0; top + size <= SIDE; top += 7)
    for (int left = 0; left + size <= SIDE; left += 7)
      {
        double sum = 0.0;

        for (int i = 0; i < size * size; i++)
          sum += swatch->ink[top + i / size][left + i % size];
        worst = MAX (worst, fabs (sum / (size * size) - mean));
      }
  return worst;
}
