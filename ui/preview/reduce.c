/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/reduce.h"

#include "core/memory.h"
#include "ui/preview/screen.h"

/* Old pixels; a narrower filter would show their grid. */
#define LEAST_SIZE 0.7

/* For each new pixel along one side, the old ones that it is made of. */
typedef struct
{
  int    n_taps;
  int   *places; /* the border is repeated */
  float *weights;
} Filter;

typedef struct
{
  const guint8 *bytes;
  size_t        stride;
  int           old_width, width;
  Filter        across, down;
  float         light[256]; /* of each code */
  DwColor      *pixels;
} Reduction;

static Filter
filter_new (double start, double length, int old_count, int count,
            double breadth)
{
  const double pace = length / count, size = MAX (breadth * pace, LEAST_SIZE);
  const int    n_taps = (int) ceil (2.0 * DW_SPLINE_RADIUS * size);
  const Filter filter = { n_taps, g_new (int, (size_t) count *n_taps),
                          g_new (float, (size_t) count *n_taps) };

  for (size_t i = 0; i < (size_t) count; i++)
    {
      const double centre = start + ((double) i + 0.5) * pace - 0.5;
      const int    first = (int) ceil (centre - DW_SPLINE_RADIUS * size);
      float       *weights = filter.weights + i * n_taps;
      float        sum = 0.0f;

      for (int j = 0; j < n_taps; j++)
        {
          filter.places[i * n_taps + j] = CLAMP (first + j, 0, old_count - 1);
          weights[j] =
              dw_quadratic_spline ((float) ((first + j - centre) / size));
          sum += weights[j];
        }
      for (int j = 0; j < n_taps; j++)
        weights[j] /= sum;
    }
  return filter;
}

static void
filter_clear (const Filter *filter)
{
  g_free (filter->places);
  g_free (filter->weights);
}

/* Both are premultiplied, but cairo's pixel after the sRGB curve. */
static inline DwColor
decode (guint32 pixel, const float *light)
{
  const guint32 a = pixel >> 24, r = pixel >> 16 & 0xff, g = pixel >> 8 & 0xff,
                b = pixel & 0xff;

  if (a == 255)
    return (DwColor){ light[r], light[g], light[b], 1.0f };
  if (a == 0)
    return (DwColor){ 0 };

  const float alpha = (float) a / 255.0f;

  return (DwColor){ alpha * light[r * 255 / a], alpha * light[g * 255 / a],
                    alpha * light[b * 255 / a], alpha };
}

static inline void
add (DwColor *sum, DwColor color, float weight)
{
  *sum = (DwColor){ sum->r + color.r * weight, sum->g + color.g * weight,
                    sum->b + color.b * weight, sum->a + color.a * weight };
}

static DwColor
straight (DwColor sum)
{
  const float gain = sum.a > 0.0f ? 1.0f / sum.a : 0.0f;

  return (DwColor){ sum.r * gain, sum.g * gain, sum.b * gain, sum.a };
}

static void
reduce_rows (int start, int end, gpointer data)
{
  const Reduction *work = data;
  const Filter    *across = &work->across, *down = &work->down;

  for (size_t y = start; y < (size_t) end; y++)
    {
      g_autofree DwColor *row = g_new0 (DwColor, work->old_width);

      for (size_t j = y * down->n_taps; j < (y + 1) * down->n_taps; j++)
        {
          const guint32 *old =
              (const guint32 *) (work->bytes + down->places[j] * work->stride);
          const float weight = down->weights[j];

          for (int x = 0; weight > 0.0f && x < work->old_width; x++)
            add (&row[x], decode (old[x], work->light), weight);
        }
      for (size_t x = 0; x < (size_t) work->width; x++)
        {
          DwColor sum = { 0 };

          for (size_t j = x * across->n_taps; j < (x + 1) * across->n_taps; j++)
            add (&sum, row[across->places[j]], across->weights[j]);
          work->pixels[y * work->width + x] = straight (sum);
        }
    }
}

cairo_surface_t *
dw_surface_reduce (cairo_surface_t *surface, cairo_rectangle_t part, int width,
                   int height, double breadth, GError **error)
{
  g_autofree DwColor *pixels =
      dw_alloc ((size_t) width * height, sizeof *pixels, error);

  if (!pixels)
    return NULL;

  const int old_width = cairo_image_surface_get_width (surface);
  const int old_height = cairo_image_surface_get_height (surface);
  Reduction work = {
    .bytes = cairo_image_surface_get_data (surface),
    .stride = cairo_image_surface_get_stride (surface),
    .old_width = old_width,
    .width = width,
    .across = filter_new (part.x, part.width, old_width, width, breadth),
    .down = filter_new (part.y, part.height, old_height, height, breadth),
    .pixels = pixels,
  };

  for (int code = 0; code < 256; code++)
    work.light[code] = (float) dw_srgb_decode (code / 255.0);
  dw_parallel_for (NULL, height, DW_BAND_ROWS, reduce_rows, &work, NULL);
  filter_clear (&work.across);
  filter_clear (&work.down);
  return dw_screen_show_pixels (pixels, width, height, error);
}
