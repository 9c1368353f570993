/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is left when the panes are filled: seams, and the specks of a shape that
 * was too intricate for the patches. */
#include "config.h"

#include "decode/depth/repair/panes/panes.h"

/* Pixels: the widest gap that is left between two panes, or beside a frame. */
#define WIDEST_SEAM 3

/* What is within this share of a curved pane's distance may be part of it. */
#define THICKNESS 0.08f

/* Sweeps of Gauss–Seidel relaxation; the first few also take in such pixels. */
#define N_SWEEPS 24
#define N_GATHERINGS 3

/* Carries a pane on from (x, y) across a gap, if something as near ends it. */
static void
close_seam (DwPanes *panes, int x, int y, int dx, int dy)
{
  DwScene    *scene = panes->scene;
  const float level = dw_panes_level (panes, x, y);
  const float slope =
      panes->mask[dw_scene_clamped_index (scene, x - dx, y - dy)]
          ? level - dw_panes_level (panes, x - dx, y - dy)
          : 0.0f;
  const float behind =
      level * (1.0f - DW_PANE_JUMP) - (WIDEST_SEAM + 1) * fabsf (slope);
  int gap = 0;

  while (gap <= WIDEST_SEAM && dw_panes_level (panes, x + (gap + 1) * dx,
                                               y + (gap + 1) * dy) < behind)
    gap++;
  for (int i = 1; gap <= WIDEST_SEAM && i <= gap; i++)
    {
      const size_t index = dw_scene_index (scene, x + i * dx, y + i * dy);

      scene->depth[index] = 1.0f / (level + (float) i * slope);
      panes->mask[index] = DW_PANE_SEAM;
    }
}

void
dw_panes_close_seams (DwPanes *panes)
{
  const DwScene *scene = panes->scene;

  for (int y = 0; y < scene->height; y++)
    for (int x = 0; x < scene->width; x++)
      if (panes->mask[dw_scene_index (scene, x, y)] >= DW_PANE_FLAT)
        for (int side = 0; side < 4; side++)
          {
            const int sign = side < 2 ? 1 : -1;
            const int dx = sign * (side % 2), dy = sign - dx;

            if (!panes->mask[dw_scene_clamped_index (scene, x + dx, y + dy)])
              close_seam (panes, x, y, dx, dy);
          }
}

static void
relax (DwPanes *panes, int x, int y, gboolean gathers)
{
  DwScene     *scene = panes->scene;
  const size_t own = dw_scene_index (scene, x, y);
  const float  z = scene->depth[own];
  float        sum = 0.0f;
  int          n_near = 0, n_curved = 0;

  for (int n = 1; n < 9; n += 2)
    {
      const size_t next =
          dw_scene_clamped_index (scene, x + n % 3 - 1, y + n / 3 - 1);

      if (panes->mask[next] &&
          fabsf (scene->depth[next] - z) < THICKNESS * scene->depth[next])
        {
          sum += scene->depth[next];
          n_near++;
          n_curved += panes->mask[next] == DW_PANE_CURVED;
        }
    }
  if (n_curved == 0 ||
      (!panes->mask[own] && !(gathers && z * (float) n_near < sum)))
    return;
  scene->depth[own] = sum / (float) n_near;
  panes->mask[own] = DW_PANE_CURVED;
}

static void
melt_cell (DwPanes *panes, int column, int row, int sweep)
{
  const DwPatch *patch =
      &panes->patches[(size_t) row * panes->columns + column];
  const int right = MIN ((column + 1) * DW_PANE_CELL, panes->scene->width);
  const int bottom = MIN ((row + 1) * DW_PANE_CELL, panes->scene->height);

  if (!patch->is_curved)
    return;

  const gboolean has_specks = dw_panes_count_specks (panes, column, row) > 0;

  if (has_specks || patch->tolerance > DW_PANE_JUMP * patch->terms[0])
    for (int y = row * DW_PANE_CELL; y < bottom; y++)
      for (int x = column * DW_PANE_CELL; x < right; x++)
        relax (panes, x, y, has_specks && sweep < N_GATHERINGS);
}

gboolean
dw_panes_melt (DwPanes *panes, DwJob *job, GError **error)
{
  for (int sweep = 0; sweep < N_SWEEPS && dw_job_continues (job, NULL); sweep++)
    for (int row = 0; row < panes->rows; row++)
      for (int column = 0; column < panes->columns; column++)
        melt_cell (panes, column, row, sweep);
  return dw_job_continues (job, error);
}
