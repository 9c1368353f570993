/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/grid.h"

#define NONE (-1)

/* Square, with about a point to a cell. Each cell is a linked list. */
struct DwGrid
{
  const DwPoint *points;
  int            side;
  float          cells_per_pixel;
  int           *heads, *nexts;
};

static int
cell_along (const DwGrid *grid, float coordinate)
{
  return (int) dw_clamp (coordinate * grid->cells_per_pixel, 0.0f,
                         (float) grid->side - 1.0f);
}

static int *
head_of (const DwGrid *grid, DwPoint at)
{
  return &grid->heads[cell_along (grid, at.y) * grid->side +
                      cell_along (grid, at.x)];
}

DwGrid *
dw_grid_new (const DwPoint *points, int count)
{
  const int side = 1 + (int) sqrt (count);
  DwGrid   *grid = g_new (DwGrid, 1);
  float     extent = 1.0f;

  for (int i = 0; i < count; i++)
    extent = dw_max (extent, dw_max (points[i].x, points[i].y));

  *grid = (DwGrid){ points, side, (float) side / extent,
                    g_new (int, (size_t) side *side), g_new (int, count) };
  for (int i = 0; i < side * side; i++)
    grid->heads[i] = NONE;
  for (int i = count - 1; i >= 0; i--)
    {
      grid->nexts[i] = *head_of (grid, points[i]);
      *head_of (grid, points[i]) = i;
    }
  return grid;
}

void
dw_grid_free (DwGrid *grid)
{
  g_free (grid->heads);
  g_free (grid->nexts);
  g_free (grid);
}

void
dw_grid_remove (DwGrid *grid, int index)
{
  int *link = head_of (grid, grid->points[index]);

  while (*link != index)
    link = &grid->nexts[*link];
  *link = grid->nexts[index];
}

void
dw_grid_find (const DwGrid *grid, DwPoint at, float radius, GArray *found)
{
  const int right = cell_along (grid, at.x + radius),
            bottom = cell_along (grid, at.y + radius);

  g_array_set_size (found, 0);
  for (int y = cell_along (grid, at.y - radius); y <= bottom; y++)
    for (int x = cell_along (grid, at.x - radius); x <= right; x++)
      for (int i = grid->heads[y * grid->side + x]; i != NONE;
           i = grid->nexts[i])
        if (dw_distance (at, grid->points[i]) <= radius)
          g_array_append_val (found, i);
}
