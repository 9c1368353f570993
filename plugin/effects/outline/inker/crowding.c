/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/inker/crowding.h"

#include <string.h>

#include "core/memory.h"
#include "effects/outline/inker/along.h"

#define TABLE_ROWS 720.0f /* about; a larger picture has larger cells */

/* Half the side of the square in which ink is counted: widths, and cells. */
#define WINDOW_WIDTHS 1.5f
#define WINDOW_CELLS 2.0f

#define ALONGSIDE_COSINE 0.9f
#define LEAST_GAP 1.6f     /* pixels: more than the two sides of a sliver */
#define OWN_POINTS 4       /* to each side, which are no neighbours */
#define RANK_POINTS 6.0f   /* to each side, over which rank is evened out */
#define RANK_CLAIM 2.0f    /* how much more room the highest rank is due */
#define PROBE_WIDTHS 0.25f /* from one measurement to the next */

static void
describe_line (const DwInking *inking, int index, gpointer data)
{
  const DwCrowding *crowding = data;
  const DwLine     *line = dw_inking_line (inking, index);
  const guint32     start = crowding->grid.starts[index];

  for (int i = 0; i < dw_line_count (line); i++)
    {
      const DwLinePoint *point = dw_line_point (line, i);

      crowding->ranks[start + i] = 0.5f * (dw_step_share (inking, point) +
                                           dw_contour_share (inking, point));
      crowding->tangents[start + i] = dw_line_tangent (line, i);
    }
  dw_profile_blur (&crowding->ranks[start], line, RANK_POINTS);
}

/* The table has a row and a column of zeros first. */
static int
table_slot (const DwCrowding *crowding, float coordinate, int count)
{
  return (int) dw_clamp (coordinate / (float) crowding->cell + 0.5f, 0.0f,
                         (float) (count - 1));
}

static void
sum_ink (DwCrowding *crowding, const DwInking *inking)
{
  const size_t columns = crowding->columns;
  const float  half = 0.5f * (float) crowding->cell;
  double      *sums = crowding->sums;

  memset (sums, 0, columns * crowding->rows * sizeof *sums);
  for (guint n = 0; n < inking->lines->len; n++)
    for (int i = 0; i < dw_line_count (dw_inking_line (inking, n)); i++)
      {
        const DwLinePoint *point =
            dw_line_point (dw_inking_line (inking, n), i);

        sums[table_slot (crowding, point->y + half, crowding->rows) * columns +
             table_slot (crowding, point->x + half, crowding->columns)] +=
            point->width *
            dw_point_distance (
                point, dw_line_point (dw_inking_line (inking, n), i + 1));
      }

  for (int y = 0; y < crowding->rows; y++)
    {
      double row = 0.0;

      for (size_t i = y * columns; i < (y + 1) * columns; i++)
        {
          row += sums[i];
          sums[i] = row + (y > 0 ? sums[i - columns] : 0.0);
        }
    }
}

gboolean
dw_crowding_init (DwCrowding *crowding, const DwInking *inking, GError **error)
{
  const DwScene *scene = inking->scene;

  crowding->cell = MAX (1, (int) (dw_scene_frame_height (scene) / TABLE_ROWS));
  crowding->columns = scene->width / crowding->cell + 2;
  crowding->rows = scene->height / crowding->cell + 2;
  if (!dw_grid_init (&crowding->grid, inking, error))
    return FALSE;

  const size_t n_spots = crowding->grid.starts[inking->lines->len];

  if (!(crowding->ranks = dw_alloc (n_spots, sizeof (float), error)) ||
      !(crowding->tangents = dw_alloc (n_spots, sizeof (DwPoint), error)) ||
      !(crowding->is_inked = dw_alloc (n_spots, 1, error)) ||
      !(crowding->sums = dw_alloc ((size_t) crowding->columns * crowding->rows,
                                   sizeof (double), error)))
    return FALSE;

  memset (crowding->is_inked, TRUE, n_spots);
  sum_ink (crowding, inking);
  return dw_inking_each (inking, describe_line, crowding, error);
}

void
dw_crowding_clear (DwCrowding *crowding)
{
  dw_grid_clear (&crowding->grid);
  g_clear_pointer (&crowding->ranks, g_free);
  g_clear_pointer (&crowding->tangents, g_free);
  g_clear_pointer (&crowding->is_inked, g_free);
  g_clear_pointer (&crowding->sums, g_free);
}

float
dw_crowding_claim (const DwCrowding *crowding, guint32 spot)
{
  return dw_crowding_point (crowding, spot)->width *
         (1.0f + RANK_CLAIM * crowding->ranks[spot]);
}

int
dw_crowding_stride (const DwLine *line)
{
  return 1 + (int) (dw_line_mean_width (line) * PROBE_WIDTHS);
}

static DwPoint
normal_of (const DwCrowding *crowding, guint32 spot, int side)
{
  const DwPoint along = crowding->tangents[spot];

  return side ? (DwPoint){ along.y, -along.x } : (DwPoint){ -along.y, along.x };
}

/* In a square that just clears the line. */
float
dw_crowding_cover (const DwCrowding *crowding, guint32 spot, int side)
{
  const DwLinePoint *point = dw_crowding_point (crowding, spot);
  const DwPoint      out = normal_of (crowding, spot, side);
  const float        cell = (float) crowding->cell;
  const float        half = WINDOW_WIDTHS * point->width + WINDOW_CELLS * cell;
  const float        away = half * (fabsf (out.x) + fabsf (out.y)) + cell;
  const float        x = point->x + away * out.x, y = point->y + away * out.y;
  const int          left = table_slot (crowding, x - half, crowding->columns),
            right = table_slot (crowding, x + half, crowding->columns);
  const double *top = &crowding->sums[(size_t) table_slot (crowding, y - half,
                                                           crowding->rows) *
                                      crowding->columns],
               *bottom =
                   &crowding->sums[(size_t) table_slot (crowding, y + half,
                                                        crowding->rows) *
                                   crowding->columns];

  return (float) (bottom[right] - bottom[left] - top[right] + top[left]) /
         (4.0f * half * half);
}

/* Whether a line lies on what a deep step stands before. */
static gboolean
is_backdrop (const DwGrid *grid, const DwSpot *step, const DwSpot *spot)
{
  const DwScene     *scene = grid->inking->scene;
  const DwLinePoint *point = dw_grid_point (grid, step);

  return dw_step_share (grid->inking, point) > 0.5f &&
         dw_scene_nearness (scene, dw_grid_point (grid, spot)->z) <
             dw_scene_nearness (scene, point->z) - 0.5f * point->drop;
}

DwNeighbor
dw_crowding_neighbor (const DwCrowding *crowding, guint32 spot, int side,
                      float sight)
{
  const DwGrid *grid = &crowding->grid;
  const DwSpot *from = &grid->spots[spot];
  const DwPoint out = normal_of (crowding, spot, side);
  const int     steps = (int) dw_min (
          sight + 1.0f, (float) MAX (grid->columns, grid->rows) * DW_GRID_CELL);
  DwNeighbor found = { 0, INFINITY };

  for (int step = 1; step <= steps && !found.spot; step++)
    for (guint32 i =
             grid->heads[dw_grid_cell (grid, from->x + (float) step * out.x,
                                       from->y + (float) step * out.y)];
         i != 0; i = grid->spots[i].next)
      {
        const DwSpot *other = &grid->spots[i];
        const DwPoint along = crowding->tangents[i];
        const float   gap =
            (other->x - from->x) * out.x + (other->y - from->y) * out.y;

        if (crowding->is_inked[i] && gap > LEAST_GAP &&
            gap < dw_min (found.gap, sight) &&
            fabsf (along.x * out.y - along.y * out.x) > ALONGSIDE_COSINE &&
            (other->line != from->line ||
             ABS (other->index - from->index) > OWN_POINTS))
          found = (DwNeighbor){ i, gap };
      }
  return found.spot && is_backdrop (grid, from, &grid->spots[found.spot])
             ? (DwNeighbor){ 0, INFINITY }
             : found;
}
