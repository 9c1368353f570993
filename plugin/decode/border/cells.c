/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/border/cells.h"

#include <string.h>

#include "core/memory.h"

gboolean
dw_cells_init (DwCells *cells, int width, int height, int side, GError **error)
{
  *cells = (DwCells){ (width + side - 1) / side, (height + side - 1) / side };
  cells->values = dw_alloc_zeros (dw_cells_size (cells), sizeof (float), error);
  return cells->values != NULL;
}

gboolean
dw_cells_reduce (DwCells *cells, const DwCells *from, int side, GError **error)
{
  if (!dw_cells_init (cells, from->width, from->height, side, error))
    return FALSE;

  for (int y = 0; y < cells->height * side; y++)
    {
      float *sums = cells->values + (size_t) (y / side) * cells->width;

      for (int x = 0; x < cells->width; x++)
        for (int i = 0; i < side; i++)
          sums[x] += dw_cells_at (from, x * side + i, y);
    }
  for (size_t i = 0; i < dw_cells_size (cells); i++)
    cells->values[i] /= (float) (side * side);
  return TRUE;
}

static void
blur_once (DwCells *cells, float *restrict above, float *restrict own)
{
  const int width = cells->width;

  memcpy (above, cells->values, width * sizeof *above);
  for (int y = 0; y < cells->height; y++)
    {
      float       *row = cells->values + (size_t) y * width;
      const float *below = y + 1 < cells->height ? row + width : row;

      for (int x = 0; x < width; x++)
        own[x + 1] = above[x] + 2.0f * row[x] + below[x];
      memcpy (above, row, width * sizeof *above);
      own[0] = own[1];
      own[width + 1] = own[width];
      for (int x = 0; x < width; x++)
        row[x] = (own[x] + 2.0f * own[x + 1] + own[x + 2]) / 16;
    }
}

void
dw_cells_blur (DwCells *cells, int rounds)
{
  g_autofree float *rows = g_new (float, 2 * cells->width + 2);

  for (int i = 0; i < rounds; i++)
    blur_once (cells, rows, rows + cells->width);
}
