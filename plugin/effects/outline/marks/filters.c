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
  DwPlaneSize   size;
  const gint16 *from;
  gint16       *to;
  DwFilter      filter;
  int           n_taps, stride;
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
  const int     width = filtering->size.width;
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
      for (int i = 1; i < filtering->n_taps; i += 4)
        {
          const int last = filtering->n_taps - 1;

          b = taps[i];
          c = taps[MIN (i + 1, last)];
          d = taps[MIN (i + 2, last)];
          e = taps[MIN (i + 3, last)];
          if (filtering->filter == DW_FILTER_MIN)
            for (int x = 0; x < width; x++)
              to[x] = lesser (
                  to[x], lesser (lesser (b[x], c[x]), lesser (d[x], e[x])));
          else
            for (int x = 0; x < width; x++)
              to[x] = greater (
                  to[x], greater (greater (b[x], c[x]), greater (d[x], e[x])));
        }
    }
}

static const gint16 *
row_at (const Filtering *filtering, int y)
{
  const DwPlaneSize size = filtering->size;

  return &filtering->from[(size_t) CLAMP (y, 0, size.height - 1) * size.width];
}

static void
filter_rows (int start, int end, gpointer data)
{
  const Filtering   *filtering = data;
  const DwPlaneSize  size = filtering->size;
  const int          radius = filtering->n_taps / 2 * filtering->stride;
  g_autofree gint16 *padded = g_new0 (gint16, size.width + 2 * radius);
  gint16            *row = padded + radius;
  const gint16      *taps[2 * DW_MAX_FILTER_RADIUS + 1];

  for (size_t i = 0; i < G_N_ELEMENTS (taps); i++)
    taps[i] = row;

  for (int y = start; y < end; y++)
    {
      for (int i = 0; i < filtering->n_taps; i++)
        taps[i] = row_at (filtering, y - radius + i * filtering->stride);
      combine (filtering, taps, row);

      for (int i = 1; i <= radius; i++)
        {
          row[-i] = row[0];
          row[size.width - 1 + i] = row[size.width - 1];
        }
      for (int i = 0; i < filtering->n_taps; i++)
        taps[i] = &padded[(size_t) i * filtering->stride];
      combine (filtering, taps, &filtering->to[(size_t) y * size.width]);
    }
}

/* Catmull-Rom, a quarter of the way from `b` to `c`. */
static inline gint16
quarter (int a, int b, int c, int d)
{
  const int value = (111 * b + 29 * c - 9 * a - 3 * d) / 128;

  return (gint16) CLAMP (value, 0, G_MAXINT16);
}

static void
double_rows (int start, int end, gpointer data)
{
  const Filtering   *filtering = data;
  const ptrdiff_t    width = filtering->size.width;
  g_autofree gint16 *padded = g_new0 (gint16, width + 4);
  gint16 *restrict row = padded + 2;

  for (int y = start; y < end; y++)
    {
      const int     way = y % 2 ? 1 : -1;
      const gint16 *a = row_at (filtering, y / 2 - way),
                   *b = row_at (filtering, y / 2),
                   *c = row_at (filtering, y / 2 + way),
                   *d = row_at (filtering, y / 2 + 2 * way);
      gint16 *restrict to = &filtering->to[2 * width * y];

      for (ptrdiff_t x = 0; x < width; x++)
        row[x] = quarter (a[x], b[x], c[x], d[x]);
      row[-2] = row[-1] = row[0];
      row[width + 1] = row[width] = row[width - 1];
      for (ptrdiff_t x = 0; x < width; x++)
        {
          to[2 * x] = quarter (row[x + 1], row[x], row[x - 1], row[x - 2]);
          to[2 * x + 1] = quarter (row[x - 1], row[x], row[x + 1], row[x + 2]);
        }
    }
}

DW_VECTORISED_RANGE (filter_rows)
DW_VECTORISED_RANGE (double_rows)

gint16 *
dw_plane_new (DwPlaneSize size, GError **error)
{
  return dw_alloc (size.height, size.width * sizeof (gint16), error);
}

gboolean
dw_plane_filter (DwPlaneSize size, const gint16 *from, gint16 *to,
                 DwFilter filter, int radius, DwJob *job, GError **error)
{
  const gboolean is_square = filter == DW_FILTER_MIN || filter == DW_FILTER_MAX;

  g_return_val_if_fail (radius <= DW_MAX_FILTER_RADIUS, FALSE);

  return dw_parallel_for (job, size.height, DW_BAND_ROWS, filter_rows_fast,
                          &(Filtering){ size, from, to, filter,
                                        is_square ? 2 * radius + 1 : 5,
                                        is_square ? 1 : radius / 2 },
                          error);
}

gint16 *
dw_plane_double (DwPlaneSize size, const gint16 *from, DwJob *job,
                 GError **error)
{
  g_autofree gint16 *to =
      dw_plane_new ((DwPlaneSize){ 2 * size.width, 2 * size.height }, error);

  return to && dw_parallel_for (job, 2 * size.height, DW_BAND_ROWS,
                                double_rows_fast,
                                &(Filtering){ size, from, to }, error)
             ? g_steal_pointer (&to)
             : NULL;
}
