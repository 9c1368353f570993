/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Connected components by runs, of which only two rows are kept. */
#include "config.h"

#include "effects/common/lettering/islands.h"

#include <string.h>

#include "core/vector.h"

#define STRIDE 8 /* pixels that are compared at once */

typedef struct Run
{
  int         start, end;
  struct Run *parent; /* NULL for the run that holds the island */
  DwIsland    island;
} Run;

typedef struct
{
  const guint8 *codes;
  gint8        *sides;
  guint8        level;
} Row;

static void
find_sides (int start, int end, gpointer data)
{
  const Row row = *(const Row *) data;

  for (int x = start; x < end; x++)
    row.sides[x] = (gint8) dw_side_of_level (row.codes[x], row.level);
}

DW_VECTORISED_RANGE (find_sides)

static int
end_of_run (const gint8 *sides, int x, int width)
{
  while (x + STRIDE < width && memcmp (sides + x, sides + x + 1, STRIDE) == 0)
    x += STRIDE;
  while (x + 1 < width && sides[x] == sides[x + 1])
    x++;
  return x + 1;
}

static int
list_runs (const DwPaint *paint, Row *row, int channel, int y, Run *runs)
{
  const int width = paint->scene->width;
  const int longest = (int) (DW_LONGEST_RUN * paint->scale);
  int       count = 0;

  row->codes = paint->codes[channel] + dw_scene_index (paint->scene, 0, y);
  find_sides_fast (0, width, row);
  for (int start = 0, end; start < width; start = end)
    {
      const int sign = row->sides[start] > 0 ? 1 : -1;
      int       peak = start;

      end = end_of_run (row->sides, start, width);
      if (row->sides[start] == 0)
        continue;

      for (int x = start + 1; x < end && end - start <= longest; x++)
        if (sign * row->codes[x] > sign * row->codes[peak])
          peak = x;
      runs[count++] =
          (Run){ start,
                 end,
                 NULL,
                 { channel, row->level, sign, start, y, end - 1, y,
                   sign * row->codes[peak], peak, y, end - start,
                   2 * (end - start + 1), 1, 0, end - start > longest } };
    }
  return count;
}

static Run *
root_of (Run *run)
{
  while (run->parent)
    {
      if (run->parent->parent)
        run->parent = run->parent->parent;
      run = run->parent;
    }
  return run;
}

/* The island passes to a run of the lower row. */
static void
join (Run *upper, Run *lower)
{
  Run            *from = root_of (upper), *to = root_of (lower);
  DwIsland       *sum = &to->island;
  const DwIsland *part = &from->island;

  sum->perimeter -=
      2 * (MIN (upper->end, lower->end) - MAX (upper->start, lower->start));
  if (from == to)
    {
      sum->n_holes++;
      return;
    }

  from->parent = to;
  sum->left = MIN (sum->left, part->left);
  sum->top = MIN (sum->top, part->top);
  sum->right = MAX (sum->right, part->right);
  sum->area += part->area;
  sum->perimeter += part->perimeter;
  sum->n_runs += part->n_runs;
  sum->n_holes += part->n_holes;
  sum->is_broad |= part->is_broad;
  if (part->peak > sum->peak)
    {
      sum->peak = part->peak;
      sum->peak_x = part->peak_x;
      sum->peak_y = part->peak_y;
    }
}

static void
join_rows (Run *upper, int n_upper, Run *lower, int n_lower)
{
  for (int i = 0, first = 0; i < n_upper; i++)
    {
      while (first < n_lower && lower[first].end < upper[i].start)
        first++;
      for (int j = first; j < n_lower && lower[j].start <= upper[i].end; j++)
        if (lower[j].island.sign == upper[i].island.sign)
          join (&upper[i], &lower[j]);
    }
}

void
dw_islands_visit (const DwPaint *paint, int channel, int level,
                  DwIslandFunc func, gpointer data)
{
  const DwScene    *scene = paint->scene;
  g_autofree Run   *runs = g_new (Run, 2 * (size_t) scene->width);
  g_autofree gint8 *sides = g_new0 (gint8, scene->width);
  Row               row = { NULL, sides, (guint8) level };

  for (int y = 0, n_upper = 0; y <= scene->height; y++)
    {
      Run      *upper = runs + (y % 2 ? 0 : scene->width);
      Run      *lower = runs + (y % 2 ? scene->width : 0);
      const int n_lower =
          y < scene->height ? list_runs (paint, &row, channel, y, lower) : 0;

      join_rows (upper, n_upper, lower, n_lower);
      for (int i = 0; i < n_upper; i++)
        if (!upper[i].parent && !upper[i].island.is_broad)
          func (&upper[i].island, data);
      n_upper = n_lower;
    }
}
