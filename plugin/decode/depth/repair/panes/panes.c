/* SPDX-License-Identifier: GPL-3.0-or-later */
/* See-through surfaces. With stochastic or screen-door transparency, each pixel
 * holds the depth of either the pane or what lies behind it. Such static is
 * found by its specks, and the pane is then made whole. */
#include "config.h"

#include "decode/depth/repair/panes/panes.h"

#include <string.h>

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "core/vector.h"

/* From 10% to 90% opacity, nine cells of static hold about 35 specks. Cells
 * with many are tried first, since they lie clear of the frame. */
#define MANY_SPECKS 28
#define FEW_SPECKS 12

#define RUN (32 * DW_PANE_CELL) /* pixels that a loop tests at once */

static inline float
or_sky (float z)
{
  return dw_min (z, DW_SKY);
}

/* A speck is nearer than all four of its neighbours, or farther. */
static void
count_specks (int start, int end, gpointer data)
{
  const DwPanes    *panes = data;
  const DwScene    *scene = panes->scene;
  const DwDepthStep step = scene->depth_step;
  const int         width = scene->width;
  const int         last = MIN (end * DW_PANE_CELL, scene->height - 1);

  for (int y = MAX (start * DW_PANE_CELL, 1); y < last; y++)
    for (int first = 1; first < width - 1; first += RUN)
      {
        const float *z = scene->depth + dw_scene_index (scene, first, y);
        const int    count = MIN (RUN, width - 1 - first);
        guint8      *row =
            panes->specks + (size_t) (y / DW_PANE_CELL) * panes->columns;
        int is_speck[RUN], has_any = FALSE;

        for (int i = 0; i < count; i++)
          {
            const float own = or_sky (z[i]), a = or_sky (z[i - 1]),
                        b = or_sky (z[i + 1]), c = or_sky (z[i - width]),
                        d = or_sky (z[i + width]);
            const float least = dw_min (dw_min (a, b), dw_min (c, d));
            const float most = dw_max (dw_max (a, b), dw_max (c, d));
            const float near = dw_min (own, most);
            const float jump = DW_PANE_JUMP * near +
                               DW_JUMP_CODES * dw_depth_step_at (step, near);

            is_speck[i] = (least - own > jump) | (own - most > jump);
            has_any |= is_speck[i];
          }
        for (int i = 0; has_any && i < count; i++)
          row[(first + i) / DW_PANE_CELL] += is_speck[i];
      }
}

DW_VECTORISED_RANGE (count_specks)

static gboolean
find_specks (DwPanes *panes, DwJob *job, GError **error)
{
  memset (panes->specks, 0, (size_t) panes->columns * panes->rows);
  return dw_parallel_for (job, panes->rows, DW_BAND_ROWS / DW_PANE_CELL,
                          count_specks_fast, panes, error);
}

int
dw_panes_count_specks (const DwPanes *panes, int column, int row)
{
  int count = 0;

  for (int j = MAX (row - 1, 0); j < MIN (row + 2, panes->rows); j++)
    for (int i = MAX (column - 1, 0); i < MIN (column + 2, panes->columns); i++)
      count += panes->specks[(size_t) j * panes->columns + i];
  return count;
}

static gboolean
is_seed (const DwPanes *panes, int cell, int specks)
{
  return panes->specks[cell] > 1 &&
         dw_panes_count_specks (panes, cell % panes->columns,
                                cell / panes->columns) >= specks;
}

static gpointer
alloc_cleared (size_t count, size_t size, GError **error)
{
  gpointer items = dw_alloc (count, size, error);

  return items ? memset (items, 0, count * size) : NULL;
}

/* Leaves the mask NULL if no seed turns out to be a pane. */
static gboolean
fill_from_seeds (DwPanes *panes, guint8 **mask, DwJob *job, GError **error)
{
  const int           n_cells = panes->columns * panes->rows;
  g_autofree DwPatch *patches = NULL;
  g_autofree int     *queue = NULL;
  g_autofree guint8  *filled = NULL;
  gboolean            has_any = FALSE;

  if (!(patches = alloc_cleared (n_cells, sizeof *patches, error)) ||
      !(queue = dw_alloc (n_cells, sizeof *queue, error)) ||
      !(filled = alloc_cleared (dw_scene_size (panes->scene), 1, error)))
    return FALSE;

  panes->patches = patches;
  panes->mask = filled;
  for (int n = 0; n < 2 * n_cells; n++)
    {
      const int cell = n % n_cells;
      gboolean  is_filled = FALSE;

      if (!is_seed (panes, cell, n < n_cells ? MANY_SPECKS : FEW_SPECKS))
        continue;
      panes->specks[cell] = 1;
      if (!dw_job_continues (job, error) ||
          (dw_pane_fit (panes, cell % panes->columns, cell / panes->columns,
                        queue) &&
           !dw_pane_fill (panes, &is_filled, error)))
        return FALSE;
      has_any |= is_filled;
    }
  if (!has_any)
    return TRUE;

  dw_panes_close_seams (panes);
  *mask = g_steal_pointer (&filled);
  return find_specks (panes, job, error) && dw_panes_melt (panes, job, error);
}

gboolean
dw_depth_fill_panes (DwScene *scene, gboolean empty_is_sky, guint8 **mask,
                     DwJob *job, GError **error)
{
  DwPanes            panes = { scene, empty_is_sky ? 0.0f : NAN,
                               (scene->width + DW_PANE_CELL - 1) / DW_PANE_CELL,
                               (scene->height + DW_PANE_CELL - 1) / DW_PANE_CELL };
  const int          n_cells = panes.columns * panes.rows;
  g_autofree guint8 *specks = dw_alloc (n_cells, 1, error);

  panes.specks = specks;
  if (!specks || !find_specks (&panes, job, error))
    return FALSE;

  for (int cell = 0; cell < n_cells; cell++)
    if (is_seed (&panes, cell, FEW_SPECKS))
      return fill_from_seeds (&panes, mask, job, error);
  return TRUE;
}
