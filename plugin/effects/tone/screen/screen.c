/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/screen/screen.h"

#include <string.h>

#include "effects/tone/screen/lattice.h"
#include "effects/tone/screen/sand.h"
#include "effects/tone/screen/spacing.h"

/* In a reduced scene's pixels: a pattern of the first period shows as its mean,
 * and one of the second with all the contrast that filtering leaves it. */
#define FADED_PERIOD 4.0
#define CLEAR_PERIOD 8.0

/* Along a side of the filter. A wider one skips pixels, which the long period
 * that it then shows can spare. */
#define MOST_TAPS 12

/* A step in coverage that is an edge in the picture, and may cut a dot. */
#define LEAST_EDGE 0.05f

struct DwScreen
{
  DwTile   tile;    /* in the result's pixels; empty if no pattern shows */
  gboolean is_grey; /* the tones are thinned ink, and no pattern */

  double left, top; /* of the frame, in the scene's pixels */
  double reduction;
  float  contrast;
};

/* The result's pixels under the filter of one of a reduced scene's. */
typedef struct
{
  int   first, stride, count;
  float weights[MOST_TAPS]; /* their sum is 1 */
} Taps;

static gboolean
fill_tile (DwTile *tile, const DwToneKeys *keys, const DwSpacing *spacing,
           gboolean is_smooth, GError **error)
{
  if (keys->pattern == DW_PATTERN_NOISE)
    return dw_sand_fill (tile, spacing->period, spacing->least, keys->seed,
                         is_smooth, error);
  return dw_lattice_fill (tile, keys->pattern, spacing->cell, spacing->least,
                          is_smooth, error);
}

DwScreen *
dw_screen_new (DwToneKeys *keys, const DwScene *scene, GPtrArray *notes,
               GError **error)
{
  const DwBox frame = dw_scene_frame (scene);
  DwSpacing   spacing;

  if (!dw_spacing_find (&spacing, keys, scene, notes, error))
    return NULL;

  const double   reduction = dw_scene_reduction (scene);
  const gboolean is_reduced = reduction < 1.0;
  const double   clarity = (spacing.period * reduction - FADED_PERIOD) /
                         (CLEAR_PERIOD - FADED_PERIOD);
  DwScreen *screen = g_new (DwScreen, 1);

  *screen = (DwScreen){
    .is_grey = keys->pattern == DW_PATTERN_FLAT && !keys->bilevel,
    .left = round (frame.x / reduction) * reduction,
    .top = round (frame.y / reduction) * reduction,
    .reduction = reduction,
    .contrast = is_reduced ? dw_smoothstep ((float) clarity) : 1.0f,
  };

  if (!screen->is_grey && keys->pattern != DW_PATTERN_HATCH &&
      screen->contrast > 0.0f &&
      !fill_tile (&screen->tile, keys, &spacing, !keys->bilevel && !is_reduced,
                  error))
    g_clear_pointer (&screen, dw_screen_free);
  return screen;
}

void
dw_screen_free (DwScreen *screen)
{
  g_free (screen->tile.thresholds);
  g_free (screen->tile.anchors);
  g_free (screen);
}

/* Black of this alpha on white, in linear light, is that dark in sRGB. */
static void
print_grey (int count, const float *coverage, float *ink)
{
  for (int i = 0; i < count; i++)
    ink[i] = i > 0 && coverage[i] == coverage[i - 1]
                 ? ink[i - 1]
                 : dw_sat (1.0f - (float) dw_srgb_decode (1.0 - coverage[i]));
}

/* (x, y) is in the frame. */
static void
print_tile (const DwTile *tile, int x, int y, int count, const float *coverage,
            float *ink)
{
  const size_t each = dw_tile_samples_per_pixel (tile);
  const float *row =
      tile->thresholds + each * tile->width * dw_tile_row (tile, y);
  int column = dw_tile_column (tile, x, y);

  for (int i = 0; i < count; i++)
    {
      /* Much of a page is bare or solid. */
      ink[i] = coverage[i] > 0.0f ? 1.0f : 0.0f;
      if (coverage[i] > 0.0f && coverage[i] < 1.0f)
        {
          int inked = 0;

          for (size_t j = 0; j < each; j++)
            inked += coverage[i] > row[column * each + j];
          ink[i] = (float) inked / (float) each;
        }
      if (++column == tile->width)
        column = 0;
    }
}

/* `centre` is in the reduced scene's pixels, from the frame's corner. */
static Taps
taps_at (double centre, double reduction)
{
  const double width = 2.0 * DW_SPLINE_RADIUS / reduction;
  const int    stride = (int) ceil (width / MOST_TAPS);
  const double start = (centre - DW_SPLINE_RADIUS) / reduction - 0.5;
  Taps         taps = { (int) ceil (start / stride) * stride, stride,
                        MIN ((int) ceil (width / stride), MOST_TAPS) };
  float        sum = 0.0f;

  for (int i = 0; i < taps.count; i++)
    {
      taps.weights[i] = dw_quadratic_spline (
          (float) ((taps.first + i * stride + 0.5) * reduction - centre));
      sum += taps.weights[i];
    }
  for (int i = 0; i < taps.count; i++)
    taps.weights[i] /= sum;
  return taps;
}

/* The ink under the taps along one row of the tile. */
static inline float
filter_row (const float *row, int width, int column, const Taps *across,
            float coverage)
{
  float ink = 0.0f;

  for (int i = 0; i < across->count; i++, column += across->stride)
    {
      if (column >= width)
        column -= width;
      ink += across->weights[i] * (float) (coverage > row[column]);
    }
  return ink;
}

static void
print_reduced (const DwScreen *screen, int x, int y, int count,
               const float *coverage, float *ink)
{
  const DwTile *tile = &screen->tile;
  const Taps    down = taps_at (y + 0.5 - screen->top, screen->reduction);
  const float  *rows[MOST_TAPS];
  int           starts[MOST_TAPS]; /* the columns of the frame's left side */

  for (int j = 0; j < down.count; j++)
    {
      const int row = down.first + j * down.stride;

      rows[j] =
          tile->thresholds + (size_t) tile->width * dw_tile_row (tile, row);
      starts[j] = dw_tile_column (tile, 0, row);
    }
  for (int i = 0; i < count; i++)
    {
      ink[i] = coverage[i];
      if (coverage[i] <= 0.0f || coverage[i] >= 1.0f)
        continue;

      const Taps across =
          taps_at (x + i + 0.5 - screen->left, screen->reduction);
      const int column = dw_wrap (across.first, tile->width);
      float     filtered = 0.0f;

      for (int j = 0; j < down.count; j++)
        filtered += down.weights[j] * filter_row (rows[j], tile->width,
                                                  starts[j] + column, &across,
                                                  coverage[i]);
      ink[i] = dw_mix (ink[i], dw_sat (filtered), screen->contrast);
    }
}

void
dw_screen_print (const DwScreen *screen, int x, int y, int count,
                 const float *coverage, float *ink)
{
  if (screen->is_grey)
    print_grey (count, coverage, ink);
  else if (!screen->tile.thresholds)
    memmove (ink, coverage, count * sizeof *ink);
  else if (screen->reduction < 1.0)
    print_reduced (screen, x, y, count, coverage, ink);
  else
    print_tile (&screen->tile, x - (int) screen->left, y - (int) screen->top,
                count, coverage, ink);
}

void
dw_screen_sample (const DwScreen *screen, int x, int y, int count,
                  DwCoverageFunc coverage_at, gconstpointer data,
                  float *coverage)
{
  const DwTile *tile = &screen->tile;

  for (int i = 0; i < count; i++)
    coverage[i] = coverage_at (x + i, y, data);
  if (!tile->anchors || screen->reduction < 1.0)
    return;

  const int           down = y - (int) screen->top;
  const DwTileOffset *row =
      tile->anchors + (size_t) tile->width * dw_tile_row (tile, down);
  const int first = dw_tile_column (tile, x - (int) screen->left, down);

  for (int i = 0; i < count; i++)
    {
      const DwTileOffset way = row[(first + i) % tile->width];

      if (way.x == 0 && way.y == 0)
        continue;

      const float shared = coverage_at (x + i + way.x, y + way.y, data);

      if (fabsf (shared - coverage[i]) < LEAST_EDGE)
        coverage[i] = shared;
    }
}
