/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A tone takes the most regular shape whose share of ink is near enough to its
 * own, in every cell alike. Where a cell is too small to have one, the cells of
 * a supercell take the next step one by one, in Bayer's order (1973). */
#include "config.h"

#include "effects/tone/screen/lattice.h"

#include <stdlib.h>
#include <string.h>

#include "core/memory.h"

/* The share of ink that a regular shape may be off by. */
#define CRISP_TOLERANCE 0.0093f
#define SMOOTH_TOLERANCE 0.003f

#define SUPERCELL_BITS 4 /* it has 2⁴ cells to a side */

/* Above this many pixels, the least dot is within twice the tolerance of none.
 */
#define LARGEST_DITHERED_CELL 256

#define MOST_SAMPLES (1 << 17) /* that are quick to sort */

typedef struct
{
  DwSpot spot;
  int    index; /* in the cell's tile */
} Sample;

/* In coverage: where a sample's step starts and ends, and the thresholds that
 * regular shapes leave it. */
typedef struct
{
  float start, end;
  float low, high;
} Step;

static DwTile
brick_of (DwCell cell)
{
  const int area = dw_cell_area (cell), height = dw_cell_steps (cell);
  DwTile    brick = { area / height, height, .subsamples = 1 };

  /* The next course starts where a cell does. */
  while (dw_wrap ((gint64) brick.shift * cell.x + (gint64) height * cell.y,
                  area) != 0 ||
         dw_wrap ((gint64) height * cell.x - (gint64) brick.shift * cell.y,
                  area) != 0)
    brick.shift++;
  return brick;
}

static int
compare_ranks (const Sample *a, const Sample *b, int n_ranks)
{
  for (int i = 0; i < n_ranks; i++)
    if (a->spot.ranks[i] != b->spot.ranks[i])
      return a->spot.ranks[i] < b->spot.ranks[i] ? -1 : 1;
  return 0;
}

static int
compare_samples (const void *a, const void *b)
{
  const Sample *first = a, *second = b;
  const int     order = compare_ranks (first, second, DW_SPOT_RANKS);

  return order != 0 ? order : first->index - second->index;
}

static Sample *
sort_samples (const DwTile *brick, DwPattern pattern, DwCell cell,
              GError **error)
{
  const int count = (int) dw_tile_size (brick);
  const int each = dw_tile_samples_per_pixel (brick);
  Sample   *samples = dw_alloc (count, sizeof *samples, error);

  if (!samples)
    return NULL;

  for (int i = 0; i < count; i++)
    samples[i] = (Sample){ dw_spot_at (pattern, cell, i / each % brick->width,
                                       i / each / brick->width, i % each,
                                       brick->subsamples),
                           i };
  qsort (samples, count, sizeof *samples, compare_samples);
  return samples;
}

/* The end of the samples from `first` on that agree in so many ranks. The least
 * dot and the least hole are never split. */
static int
end_of_run (const Sample *samples, int count, int first, int n_ranks, int least)
{
  int end = first + 1;

  while (end < count &&
         (end < least || end > count - least ||
          compare_ranks (&samples[end - 1], &samples[end], n_ranks) == 0))
    end++;
  return end;
}

/* A coverage within `tolerance` of either end of the run gets all or none of
 * it. */
static void
snap_run (Step *steps, const Sample *samples, int count, int first, int end,
          float tolerance)
{
  const float from = (float) first / (float) count;
  const float to = (float) end / (float) count;
  const float reach = dw_min (tolerance, (to - from) / 2.0f);

  for (int i = first; i < end; i++)
    {
      Step *step = &steps[samples[i].index];

      if (step->end == 0.0f) /* this is the shortest of its runs */
        *step = (Step){ from, to, from, to };
      step->low = dw_clamp (step->low, from + reach, to - reach);
      step->high = dw_clamp (step->high, from + reach, to - reach);
    }
}

static Step *
find_steps (const DwTile *brick, DwPattern pattern, DwCell cell, int least,
            float tolerance, GError **error)
{
  const int          count = (int) dw_tile_size (brick);
  g_autofree Sample *samples = sort_samples (brick, pattern, cell, error);
  Step *steps = samples ? dw_alloc (count, sizeof *steps, error) : NULL;

  if (!steps)
    return NULL;

  memset (steps, 0, count * sizeof *steps);
  for (int n_ranks = DW_SPOT_RANKS; n_ranks > 0; n_ranks--)
    for (int first = 0, end; first < count; first = end)
      {
        end = end_of_run (samples, count, first, n_ranks, least);
        snap_run (steps, samples, count, first, end, tolerance);
      }
  return steps;
}

/* When a cell's turn comes in its supercell, between 0 and 1. */
static float
bayer_share (unsigned column, unsigned row, int bits)
{
  unsigned turn = 0;

  for (int i = 0; i < bits; i++, column >>= 1, row >>= 1)
    turn = turn << 2 | ((column ^ row) & 1) << 1 | (row & 1);
  return ((float) turn + 0.5f) / (float) (1 << 2 * bits);
}

/* Which dot a pixel belongs to, or in a dark tone which hole: in cells from the
 * first dot. */
static DwPoint
centre_of (Step step, DwCell cell, int x, int y)
{
  const double area = dw_cell_area (cell);
  const double along = ((double) x * cell.x + (double) y * cell.y) / area;
  const double across = ((double) y * cell.x - (double) x * cell.y) / area;

  if (step.start < 0.5f)
    return (DwPoint){ (float) floor (along + 0.5),
                      (float) floor (across + 0.5) };
  return (DwPoint){ (float) floor (along) + 0.5f,
                    (float) floor (across) + 0.5f };
}

static float
threshold_at (Step step, DwPoint centre, int bits)
{
  const float share =
      bayer_share ((int) floorf (centre.x), (int) floorf (centre.y), bits);

  return dw_clamp (dw_mix (step.start, step.end, share), step.low, step.high);
}

/* Only the least dot and the least hole need one. */
static DwTileOffset
anchor_at (Step step, DwPoint centre, DwCell cell, int x, int y)
{
  const float right = centre.x * (float) cell.x - centre.y * (float) cell.y;
  const float down = centre.x * (float) cell.y + centre.y * (float) cell.x;

  if (step.start > 0.0f && step.end < 1.0f)
    return (DwTileOffset){ 0, 0 };
  return (DwTileOffset){ (gint16) ((int) floorf (right) - x),
                         (gint16) ((int) floorf (down) - y) };
}

gboolean
dw_lattice_fill (DwTile *tile, DwPattern pattern, DwCell cell, int least,
                 gboolean is_smooth, GError **error)
{
  const int bits = is_smooth || dw_cell_area (cell) > LARGEST_DITHERED_CELL
                       ? 0
                       : SUPERCELL_BITS;
  DwTile    brick = brick_of (cell);

  if (is_smooth)
    dw_tile_subsample (&brick, MOST_SAMPLES);

  const int        each = dw_tile_samples_per_pixel (&brick);
  g_autofree Step *steps =
      find_steps (&brick, pattern, cell, is_smooth ? 1 : least,
                  is_smooth ? SMOOTH_TOLERANCE : CRISP_TOLERANCE, error);

  if (!steps)
    return FALSE;

  *tile = (DwTile){ brick.width << bits, brick.height << bits,
                    brick.shift << bits, brick.subsamples };
  if (!dw_tile_alloc (tile, is_smooth, error))
    return FALSE;

  for (int y = 0, n = 0; y < tile->height; y++)
    for (int x = 0; x < tile->width; x++)
      {
        const size_t pixel = (size_t) dw_tile_row (&brick, y) * brick.width +
                             dw_tile_column (&brick, x, y);

        for (int i = 0; i < each; i++, n++)
          {
            const Step    step = steps[pixel * each + i];
            const DwPoint centre = centre_of (step, cell, x, y);

            tile->thresholds[n] = threshold_at (step, centre, bits);
            if (tile->anchors)
              tile->anchors[n] = anchor_at (step, centre, cell, x, y);
          }
      }
  return TRUE;
}
