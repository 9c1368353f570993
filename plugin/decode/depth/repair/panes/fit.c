/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A pane's surface, by region growing with quadratic patches (Besl and Jain,
 * "Segmentation through variable-order surface fitting", 1988). Only pixels on
 * the near side of a jump are fitted, so solid things have little say. */
#include "config.h"

#include "decode/depth/repair/panes/patch.h"

#include "core/scene/geometry.h"

#define LEAST_SAMPLES 10

/* Cells past the last static that the pane is carried on, to find its rim. */
#define MARGIN 2

static float
offset_in (int cell, int pixel)
{
  return ((float) (pixel - cell * DW_PANE_CELL) + 0.5f - 0.5f * DW_PANE_CELL) /
         (0.5f * DW_PATCH_WINDOW);
}

/* The same patch about the middle of another cell. */
static DwPatch
patch_moved (const DwPatch *patch, int columns, int rows)
{
  const float  x = (float) columns * DW_PANE_CELL / (0.5f * DW_PATCH_WINDOW);
  const float  y = (float) rows * DW_PANE_CELL / (0.5f * DW_PATCH_WINDOW);
  const float *t = patch->terms;
  DwPatch      moved = *patch;

  moved.terms[0] = dw_patch_level (patch, x, y);
  moved.terms[1] += 2.0f * x * t[3] + y * t[4];
  moved.terms[2] += 2.0f * y * t[5] + x * t[4];
  return moved;
}

/* Whether the pixel is in front of a neighbour, by more than a slope tells. */
static gboolean
stands_out (const DwPanes *panes, int x, int y, float level)
{
  const float below = level * (1.0f - DW_PANE_JUMP) -
                      DW_JUMP_CODES * dw_level_step (panes->scene, level);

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
        DwPaneSamples *samples)
{
  const DwScene *scene = panes->scene;
  const int      right = MIN ((column + 2) * DW_PANE_CELL, scene->width);
  const int      bottom = MIN ((row + 2) * DW_PANE_CELL, scene->height);

  samples->count = 0;
  for (int y = MAX (row - 1, 0) * DW_PANE_CELL; y < bottom; y++)
    for (int x = MAX (column - 1, 0) * DW_PANE_CELL; x < right; x++)
      {
        const DwPaneSample sample = { offset_in (column, x), offset_in (row, y),
                                      dw_panes_level (panes, x, y) };

        if (sample.level > 0.0f &&
            (!near ||
             fabsf (sample.level - dw_patch_level (near, sample.x, sample.y)) <=
                 near->tolerance) &&
            !panes->mask[dw_scene_index (scene, x, y)] &&
            stands_out (panes, x, y, sample.level))
          samples->items[samples->count++] = sample;
      }
}

/* Fits a neighbour's patch to this cell, if the pane has static here. */
static gboolean
fit_next (const DwPanes *panes, int column, int row, DwPatch *patch)
{
  DwPaneSamples samples;
  gboolean      is_here = FALSE;

  if (dw_panes_count_specks (panes, column, row) == 0)
    return FALSE;

  gather (panes, column, row, patch, &samples);
  for (int i = 0; i < samples.count; i++)
    is_here |= dw_max (fabsf (samples.items[i].x), fabsf (samples.items[i].y)) <
               (float) DW_PANE_CELL / DW_PATCH_WINDOW;
  if (!is_here || samples.count < LEAST_SAMPLES)
    return FALSE;

  dw_patch_refit (panes->scene, &samples, patch);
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
  DwPaneSamples samples;
  DwPatch       seed = { .pane = panes->pane + 1 };
  int           length = 1;

  gather (panes, column, row, NULL, &samples);
  if (!dw_patch_seed (panes->scene, &samples, &seed))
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
      const float reach = DW_PANE_CELL / (0.5f * DW_PATCH_WINDOW);
      const float weight = (reach - fabsf (u)) * (reach - fabsf (v));

      if (patch->pane != panes->pane)
        continue;
      sum += weight * dw_patch_level (patch, u, v);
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
