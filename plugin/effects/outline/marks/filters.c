/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The median is Narendra's, of the medians of columns: "A Separable Median
 * Filter for Image Noise Smoothing", 1981. It keeps upright corners. */
#include "config.h"

#include "effects/outline/marks/filters.h"

#include <string.h>

#include "core/memory.h"
#include "core/vector.h"

typedef struct
{
  const DwScene *scene;
  const gint16  *from;
  gint16        *to;
  DwFilter       filter;
  int            n_taps, stride;
} Filtering;

static inline gint16
lesser (gint16 a, gint16 b)
{
  return (gint16) MIN (a, b);
}

static inline gint16
greater (gint16 a, gint16 b)
{
  return (gint16) MAX (a, b);
}

static inline gint16
median (gint16 a, gint16 b, gint16 c, gint16 d, gint16 e)
{
  const gint16 low = greater (lesser (a, b), lesser (c, d)),
               high = lesser (greater (a, b), greater (c, d));

  return greater (lesser (low, high), lesser (greater (low, high), e));
}

static inline void
combine (const Filtering *filtering, const gint16 *const *taps,
         gint16 *restrict to)
{
  const int     width = filtering->scene->width;
  const gint16 *a = taps[0], *b = taps[1], *c = taps[2], *d = taps[3],
               *e = taps[4];

  if (filtering->filter == DW_FILTER_MEDIAN)
    for (int x = 0; x < width; x++)
      to[x] = median (a[x], b[x], c[x], d[x], e[x]);
  else if (filtering->filter == DW_FILTER_BINOMIAL)
    for (int x = 0; x < width; x++)
      to[x] = (gint16) ((a[x] + 4 * (b[x] + d[x]) + 6 * c[x] + e[x] + 8) >> 4);
  else
    {
      memcpy (to, a, width * sizeof *to);
      for (int i = 1; i < filtering->n_taps; i++)
        {
          const gint16 *tap = taps[i];

          if (filtering->filter == DW_FILTER_MIN)
            for (int x = 0; x < width; x++)
              to[x] = lesser (to[x], tap[x]);
          else
            for (int x = 0; x < width; x++)
              to[x] = greater (to[x], tap[x]);
        }
    }
}

static void
filter_rows (int start, int end, gpointer data)
{
  const Filtering   *filtering = data;
  const DwScene     *scene = filtering->scene;
  const int          radius = filtering->n_taps / 2 * filtering->stride;
  g_autofree gint16 *padded = g_new0 (gint16, scene->width + 2 * radius);
  gint16            *row = padded + radius;
  const gint16      *taps[2 * DW_MAX_FILTER_RADIUS + 1];

  for (size_t i = 0; i < G_N_ELEMENTS (taps); i++)
    taps[i] = row;

  for (int y = start; y < end; y++)
    {
      for (int i = 0; i < filtering->n_taps; i++)
        taps[i] = &filtering->from[dw_scene_clamped_index (
            scene, 0, y - radius + i * filtering->stride)];
      combine (filtering, taps, row);

      for (int i = 1; i <= radius; i++)
        {
          row[-i] = row[0];
          row[scene->width - 1 + i] = row[scene->width - 1];
        }
      for (int i = 0; i < filtering->n_taps; i++)
        taps[i] = &padded[(size_t) i * filtering->stride];
      combine (filtering, taps, &filtering->to[dw_scene_index (scene, 0, y)]);
    }
}

DW_VECTORISED_RANGE (filter_rows)

gint16 *
dw_plane_new (const DwScene *scene, GError **error)
{
  return dw_alloc (dw_scene_size (scene), sizeof (gint16), error);
}

gboolean
dw_plane_filter (const DwScene *scene, const gint16 *from, gint16 *to,
                 DwFilter filter, int radius, DwJob *job, GError **error)
{
  const gboolean is_square = filter == DW_FILTER_MIN || filter == DW_FILTER_MAX;

  g_return_val_if_fail (radius <= DW_MAX_FILTER_RADIUS, FALSE);

  return dw_parallel_for (job, scene->height, DW_BAND_ROWS, filter_rows_fast,
                          &(Filtering){ scene, from, to, filter,
                                        is_square ? 2 * radius + 1 : 5,
                                        is_square ? 1 : radius / 2 },
                          error);
}
