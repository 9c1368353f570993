/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A pane's surface, by region growing with quadratic patches (Besl and Jain,
 * "Segmentation through variable-order surface fitting", 1988). Only pixels on
 * the near side of a jump are fitted, so solid things have little say. */
#include "config.h"

#include "decode/depth/repair/panes.h"

#include <stdlib.h>

#include "core/least-squares.h"
#include "core/scene/geometry.h"

/* A patch is fitted to its cell and the eight round it. */
#define WINDOW (3 * DW_PANE_CELL)
#define MOST_SAMPLES 96
#define SEED_SAMPLES 20
#define LEAST_SAMPLES 10

/* Cells past the last static that the pane is carried on, to find its rim. */
#define MARGIN 2

/* A renderer may sample this many pixels off their centres, which roughens a
 * slope; but by no more than this share of the distance. */
#define JITTER 0.4f
#define MOST_JITTER 4e-4f

#define N_GUESSES 12
#define SEED_MEDIANS 2.5f

/* A seed must be smooth, to this share of the distance, and stand alone: few
 * other samples lie within so many tolerances of it, as in foliage they would.
 */
#define SEED_ROUGHNESS 1e-4f
#define CLEARANCE 4.0f
#define MOST_STRAYS 0.25f

/* The tolerance, in median residuals and in how far the patch bends; and its
 * limits, as shares of the distance. A ball falls away fast at its rim. */
#define MEDIANS 6.0f
#define BENDS 2.0f
#define LEAST_TOLERANCE 1e-4f
#define MOST_TOLERANCE 0.03f

/* The median residuals of a plane: in depth steps, and as a share of the
 * distance. */
#define ROUNDING 0.4f
#define FLAT_ROUGHNESS 5e-6f

#define PLANE_TERMS 3

/* Settles the terms that a strip of samples leaves open. */
#define DAMPING 1e-4

typedef struct
{
  float x, y, level; /* the window runs from −1 to 1 */
} Sample;

typedef struct
{
  Sample items[WINDOW * WINDOW];
  int    count;
} Samples;

static float
offset_in (int cell, int pixel)
{
  return ((float) (pixel - cell * DW_PANE_CELL) + 0.5f - 0.5f * DW_PANE_CELL) /
         (0.5f * WINDOW);
}

static float
patch_level (const DwPatch *patch, float x, float y)
{
  const float *t = patch->terms;

  return t[0] + x * (t[1] + x * t[3] + y * t[4]) + y * (t[2] + y * t[5]);
}

/* The same patch about the middle of another cell. */
static DwPatch
patch_moved (const DwPatch *patch, int columns, int rows)
{
  const float  x = (float) columns * DW_PANE_CELL / (0.5f * WINDOW);
  const float  y = (float) rows * DW_PANE_CELL / (0.5f * WINDOW);
  const float *t = patch->terms;
  DwPatch      moved = *patch;

  moved.terms[0] = patch_level (patch, x, y);
  moved.terms[1] += 2.0f * x * t[3] + y * t[4];
  moved.terms[2] += 2.0f * y * t[5] + x * t[4];
  return moved;
}

static float
level_step (const DwScene *scene, float level)
{
  return dw_scene_depth_step (scene, 1.0f / level) * level * level;
}

/* Whether the pixel is in front of a neighbour, by more than a slope tells. */
static gboolean
stands_out (const DwPanes *panes, int x, int y, float level)
{
  const float below = level * (1.0f - DW_PANE_JUMP) -
                      DW_JUMP_CODES * level_step (panes->scene, level);

  for (int axis = 0; axis < 2; axis++)
    {
      const float a = dw_panes_level (panes, x - axis, y - 1 + axis);
      const float b = dw_panes_level (panes, x + axis, y + 1 - axis);

      if (dw_min (a, b) + dw_max (dw_max (a, b) - level, 0.0f) < below)
        return TRUE;
    }
  return FALSE;
}

/* Takes those that lie on `near`, unless that is NULL. */
static void
gather (const DwPanes *panes, int column, int row, const DwPatch *near,
        Samples *samples)
{
  const DwScene *scene = panes->scene;
  const int      right = MIN ((column + 2) * DW_PANE_CELL, scene->width);
  const int      bottom = MIN ((row + 2) * DW_PANE_CELL, scene->height);

  samples->count = 0;
  for (int y = MAX (row - 1, 0) * DW_PANE_CELL; y < bottom; y++)
    for (int x = MAX (column - 1, 0) * DW_PANE_CELL; x < right; x++)
      {
        const Sample sample = { offset_in (column, x), offset_in (row, y),
                                dw_panes_level (panes, x, y) };

        if (sample.level > 0.0f &&
            (!near ||
             fabsf (sample.level - patch_level (near, sample.x, sample.y)) <=
                 near->tolerance) &&
            !panes->mask[dw_scene_index (scene, x, y)] &&
            stands_out (panes, x, y, sample.level))
          samples->items[samples->count++] = sample;
      }
}

static float
residual (const DwPatch *patch, const Sample *sample)
{
  return sample->level - patch_level (patch, sample->x, sample->y);
}

/* Every so many samples are enough to judge and fit by. */
static int
pace_of (const Samples *samples)
{
  return 1 + samples->count / MOST_SAMPLES;
}

static float
median_residual (const Samples *samples, const DwPatch *patch)
{
  float offs[MOST_SAMPLES];
  int   count = 0;

  for (int i = 0; i < samples->count; i += pace_of (samples))
    offs[count++] = fabsf (residual (patch, &samples->items[i]));
  qsort (offs, count, sizeof *offs, dw_compare_floats);
  return offs[count / 2];
}

/* Refits the first `n` terms of a patch and drops the rest. Only samples within
 * `limit` of it count: a frame's edge does not, nor does a second layer. */
static DwPatch
corrected (const Samples *samples, const DwPatch *patch, int n, float limit)
{
  double  system[DW_PATCH_TERMS * (DW_PATCH_TERMS + 1)] = { 0 };
  double  change[DW_PATCH_TERMS];
  DwPatch result = *patch;

  result.is_curved = n > PLANE_TERMS;
  for (int i = n; i < DW_PATCH_TERMS; i++)
    result.terms[i] = 0.0f;
  for (int i = 1; i < n; i++)
    system[(size_t) i * (n + 2)] = DAMPING;
  for (int i = 0; i < samples->count; i += pace_of (samples))
    {
      const Sample *sample = &samples->items[i];
      const double  x = sample->x, y = sample->y;
      double equation[DW_PATCH_TERMS + 1] = { 1.0, x, y, x * x, x * y, y * y };

      equation[n] = residual (&result, sample);
      if (fabsf (residual (patch, sample)) <= limit)
        dw_least_squares_add (system, n, equation, 1.0);
    }
  if (dw_least_squares_solve (system, n, change))
    for (int i = 0; i < n; i++)
      result.terms[i] += (float) change[i];
  return result;
}

/* Fits the samples that are within so many medians of the patch: with a plane,
 * if rounding explains the rest. Returns the new median. */
static float
refit (const DwScene *scene, const Samples *samples, float medians,
       DwPatch *patch)
{
  const float level = samples->items[0].level;
  const float least =
      dw_max (level_step (scene, level), LEAST_TOLERANCE * level);
  const float limit =
      dw_max (medians * median_residual (samples, patch), least);
  DwPatch fitted = corrected (samples, patch, PLANE_TERMS, limit);
  float   median = median_residual (samples, &fitted);

  fitted.tolerance = least;
  if (median > ROUNDING * level_step (scene, level) + FLAT_ROUGHNESS * level)
    {
      fitted = corrected (samples, patch, DW_PATCH_TERMS, limit);
      median = median_residual (samples, &fitted);

      const float *t = fitted.terms;
      const float  bend = fabsf (t[3] + t[5]) + fabsf (t[4]);

      fitted.tolerance =
          dw_max (dw_min (dw_max (MEDIANS * median, BENDS * bend),
                          MOST_TOLERANCE * level),
                  least);
    }
  *patch = fitted;
  return median;
}

/* Of planes through three samples, the one with the least median residual
 * (Rousseeuw, "Least median of squares regression", 1984). */
static void
guess_plane (const Samples *samples, DwPatch *patch)
{
  const int third = samples->count / 3;
  float     least = INFINITY;

  for (int n = 0; n < N_GUESSES; n++)
    {
      double system[3 * 4] = { 0 }, plane[3];

      for (int k = 0; k < 3; k++)
        {
          const Sample *sample =
              &samples->items[k * third + (n * (4 * k + 3) + k) % third];

          dw_least_squares_add (
              system, 3, (double[]){ 1.0, sample->x, sample->y, sample->level },
              1.0);
        }
      if (!dw_least_squares_solve (system, 3, plane))
        continue;

      const DwPatch guess = { { (float) plane[0], (float) plane[1],
                                (float) plane[2] },
                              .pane = patch->pane };
      const float   median = median_residual (samples, &guess);

      if (median < least)
        {
          least = median;
          *patch = guess;
        }
    }
}

static gboolean
fit_seed (const DwPanes *panes, int column, int row, DwPatch *patch)
{
  Samples all;
  int     n_on = 0, n_strays = 0;

  gather (panes, column, row, NULL, &all);
  if (all.count < SEED_SAMPLES)
    return FALSE;

  const float level = all.items[0].level;

  guess_plane (&all, patch);
  refit (panes->scene, &all, SEED_MEDIANS, patch);

  const float slope =
      hypotf (patch->terms[1], patch->terms[2]) / (0.5f * WINDOW);

  if (!(refit (panes->scene, &all, SEED_MEDIANS, patch) <=
        SEED_ROUGHNESS * level + dw_min (JITTER * slope, MOST_JITTER * level) +
            ROUNDING * level_step (panes->scene, level)))
    return FALSE;

  for (int i = 0; i < all.count; i++)
    {
      const float off = fabsf (residual (patch, &all.items[i]));

      n_on += off <= patch->tolerance;
      n_strays += off > patch->tolerance && off < CLEARANCE * patch->tolerance;
    }
  return (float) n_strays <= MOST_STRAYS * (float) n_on;
}

/* Fits a neighbour's patch to this cell, if the pane has static here. */
static gboolean
fit_next (const DwPanes *panes, int column, int row, DwPatch *patch)
{
  Samples  samples;
  gboolean is_here = FALSE;

  if (dw_panes_count_specks (panes, column, row) == 0)
    return FALSE;

  gather (panes, column, row, patch, &samples);
  for (int i = 0; i < samples.count; i++)
    is_here |= dw_max (fabsf (samples.items[i].x), fabsf (samples.items[i].y)) <
               (float) DW_PANE_CELL / WINDOW;
  if (!is_here || samples.count < LEAST_SAMPLES)
    return FALSE;

  refit (panes->scene, &samples, MEDIANS, patch);
  return TRUE;
}

/* Gives patches to the free cells round one in the queue, and queues them. */
static void
spread (DwPanes *panes, int cell, gboolean fits, int *queue, int *length)
{
  const int column = cell % panes->columns, row = cell / panes->columns;

  for (int j = MAX (row - 1, 0); j < MIN (row + 2, panes->rows); j++)
    for (int i = MAX (column - 1, 0); i < MIN (column + 2, panes->columns); i++)
      {
        const int next = j * panes->columns + i;

        if (panes->patches[next].pane == panes->pane)
          continue;

        DwPatch patch =
            patch_moved (&panes->patches[cell], i - column, j - row);

        if (fits && !fit_next (panes, i, j, &patch))
          continue;
        patch.is_fitted = fits;
        panes->patches[next] = patch;
        queue[(*length)++] = next;
        gegl_rectangle_bounding_box (&panes->cells, &panes->cells,
                                     GEGL_RECTANGLE (i, j, 1, 1));
      }
}

gboolean
dw_pane_fit (DwPanes *panes, int column, int row, int *queue)
{
  DwPatch seed = { .pane = panes->pane + 1 };
  int     length = 1;

  if (!fit_seed (panes, column, row, &seed))
    return FALSE;

  seed.is_fitted = TRUE;
  panes->pane++;
  panes->cells = (GeglRectangle){ column, row, 1, 1 };
  queue[0] = row * panes->columns + column;
  panes->patches[queue[0]] = seed;
  for (int i = 0; i < length; i++)
    spread (panes, queue[i], TRUE, queue, &length);

  /* These cells have had their turn. */
  for (int i = 0; i < length; i++)
    panes->specks[queue[i]] = MIN (panes->specks[queue[i]], 1);

  for (int ring = 0, i = 0; ring < MARGIN; ring++)
    for (const int end = length; i < end; i++)
      spread (panes, queue[i], FALSE, queue, &length);
  return TRUE;
}

gboolean
dw_pane_is_sample (const DwPanes *panes, int x, int y)
{
  return dw_panes_patch_at (panes, x, y)->is_fitted &&
         stands_out (panes, x, y, dw_panes_level (panes, x, y));
}

/* Blends the four nearest patches, so that the pane has no seams. */
DwPaneSide
dw_pane_side (const DwPanes *panes, int x, int y, float *level)
{
  const int      half = DW_PANE_CELL / 2;
  const DwPatch *own = dw_panes_patch_at (panes, x, y);
  float          sum = 0.0f, total = 0.0f;

  if (own->pane != panes->pane)
    return DW_PANE_UNKNOWN;

  for (int n = 0; n < 4; n++)
    {
      const int column = CLAMP ((x + (n % 2 ? half : -half)) / DW_PANE_CELL, 0,
                                panes->columns - 1);
      const int row = CLAMP ((y + (n / 2 ? half : -half)) / DW_PANE_CELL, 0,
                             panes->rows - 1);
      const DwPatch *patch =
          &panes->patches[(size_t) row * panes->columns + column];
      const float u = offset_in (column, x), v = offset_in (row, y);
      const float reach = DW_PANE_CELL / (0.5f * WINDOW);
      const float weight = (reach - fabsf (u)) * (reach - fabsf (v));

      if (patch->pane != panes->pane)
        continue;
      sum += weight * patch_level (patch, u, v);
      total += weight;
    }
  *level = sum / total;

  const float off = dw_panes_level (panes, x, y) - *level;

  if (!(*level > 1.0f / DW_MAX_DEPTH && *level < 1.0f / DW_MIN_DEPTH))
    return DW_PANE_UNKNOWN;
  if (off < -own->tolerance)
    return DW_PANE_BEHIND;
  return off <= own->tolerance ? DW_PANE_ON : DW_PANE_BEFORE;
}
