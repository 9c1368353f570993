/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/inker/grid.h"

#include <string.h>

#include "core/memory.h"
#include "effects/outline/inker/along.h"

#define FIRST_RADIUS 4.0f /* pixels; a search doubles it until it finds */

/* A spot of the same line counts once the line has come round to it: when it
 * is this many points away, and as many more for each pixel of distance. */
#define OWN_POINTS 6.0f
#define OWN_POINTS_PER_PIXEL 3.0f

/* Pixels within which an end rests on a line. Where one is known to, the two
 * may have been smoothed apart. */
#define LOOSE_CONTACT 1.5f
#define JOINED_CONTACT 3.0f

gboolean
dw_grid_init (DwGrid *grid, const DwInking *inking, GError **error)
{
  const guint n_lines = inking->lines->len;

  *grid =
      (DwGrid){ inking, (int) ((float) inking->scene->width / DW_GRID_CELL) + 1,
                (int) ((float) inking->scene->height / DW_GRID_CELL) + 1 };

  const size_t n_cells = (size_t) grid->columns * grid->rows;

  if (!(grid->starts = dw_alloc (n_lines + 1, sizeof (guint32), error)))
    return FALSE;
  grid->starts[0] = 1;
  for (guint i = 0; i < n_lines; i++)
    grid->starts[i + 1] =
        grid->starts[i] + dw_line_count (dw_inking_line (inking, i));

  if (!(grid->heads = dw_alloc (n_cells, sizeof (guint32), error)) ||
      !(grid->spots = dw_alloc (grid->starts[n_lines], sizeof (DwSpot), error)))
    return FALSE;
  memset (grid->heads, 0, n_cells * sizeof (guint32));

  for (guint i = 0; i < n_lines; i++)
    for (guint32 spot = grid->starts[i]; spot < grid->starts[i + 1]; spot++)
      {
        const int          index = (int) (spot - grid->starts[i]);
        const DwLinePoint *point =
            dw_line_point (dw_inking_line (inking, i), index);
        guint32 *head = &grid->heads[dw_grid_cell (grid, point->x, point->y)];

        grid->spots[spot] =
            (DwSpot){ point->x, point->y, (int) i, index, *head };
        *head = spot;
      }
  return TRUE;
}

void
dw_grid_clear (DwGrid *grid)
{
  g_clear_pointer (&grid->heads, g_free);
  g_clear_pointer (&grid->spots, g_free);
  g_clear_pointer (&grid->starts, g_free);
}

typedef struct
{
  const DwSpot *from, *best;
  DwSpotCost    cost;
  gconstpointer data;
  float         least;
} Search;

static void
consider (Search *search, const DwSpot *spot, float radius)
{
  const DwSpot *from = search->from;
  const float   distance = dw_length (spot->x - from->x, spot->y - from->y);

  if (distance > radius || distance >= search->least ||
      (spot->line == from->line &&
       (float) ABS (spot->index - from->index) <
           OWN_POINTS + OWN_POINTS_PER_PIXEL * distance))
    return;

  const float cost =
      search->cost ? search->cost (spot, distance, search->data) : distance;

  if (cost < search->least)
    {
      search->least = cost;
      search->best = spot;
    }
}

static void
search_disc (const DwGrid *grid, Search *search, float radius)
{
  const DwSpot *from = search->from;
  const int     left = dw_grid_slot (from->x - radius, grid->columns),
            right = dw_grid_slot (from->x + radius, grid->columns),
            bottom = dw_grid_slot (from->y + radius, grid->rows);

  for (int row = dw_grid_slot (from->y - radius, grid->rows); row <= bottom;
       row++)
    for (int column = left; column <= right; column++)
      for (guint32 i = grid->heads[(size_t) row * grid->columns + column];
           i != 0; i = grid->spots[i].next)
        consider (search, &grid->spots[i], radius);
}

const DwSpot *
dw_grid_find (const DwGrid *grid, const DwSpot *from, float radius,
              DwSpotCost cost, gconstpointer data)
{
  Search search = { from, NULL, cost, data, INFINITY };
  float  searched = 0.0f;

  while (searched < dw_min (radius, search.least))
    {
      searched = dw_min (dw_max (2.0f * searched, FIRST_RADIUS), radius);
      search_disc (grid, &search, searched);
    }
  return search.best;
}

const DwSpot *
dw_grid_contact (const DwGrid *grid, int line, int which)
{
  const DwLine *own = dw_inking_line (grid->inking, line);

  if (own->is_closed || own->ends[which] == DW_END_BORDER)
    return NULL;
  return dw_grid_find (
      grid, dw_grid_spot (grid, line, dw_end_index (own, which)),
      own->ends[which] == DW_END_JOINED ? JOINED_CONTACT : LOOSE_CONTACT, NULL,
      NULL);
}
