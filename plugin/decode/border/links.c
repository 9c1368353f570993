/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edge linking, by a flood fill of the cells that hold a point. */
#include "config.h"

#include "decode/border/links.h"

/* In units: the cells' side, and the extents between which a contour becomes
 * certain. */
#define LINK 3.0f
#define SCRAP 30.0f
#define OUTLINE 60.0f

#define UNLINKED (-1.0f)

typedef struct
{
  int x, y;
} Place;

/* Gives all cells that are joined to `start` the diagonal of their box. */
static void
measure_extent (const DwCells *cells, Place start, GArray *joined)
{
  Place low = start, high = start;

  g_array_set_size (joined, 0);
  g_array_append_val (joined, start);
  *dw_cells_address (cells, start.x, start.y) = 0.0f;
  for (guint i = 0; i < joined->len; i++)
    {
      const Place own = g_array_index (joined, Place, i);

      low = (Place){ MIN (low.x, own.x), MIN (low.y, own.y) };
      high = (Place){ MAX (high.x, own.x), MAX (high.y, own.y) };
      for (int j = 0; j < 9; j++)
        {
          const Place next = { own.x + j % 3 - 1, own.y + j / 3 - 1 };

          if (*dw_cells_address (cells, next.x, next.y) != UNLINKED)
            continue;
          *dw_cells_address (cells, next.x, next.y) = 0.0f;
          g_array_append_val (joined, next);
        }
    }
  for (guint i = 0; i < joined->len; i++)
    *dw_cells_address (cells, g_array_index (joined, Place, i).x,
                       g_array_index (joined, Place, i).y) =
        hypotf ((float) (high.x - low.x + 1), (float) (high.y - low.y + 1));
}

gboolean
dw_contour_link (GArray *points, const DwCells *nearness, float unit,
                 GError **error)
{
  const int          side = (int) lroundf (LINK * unit);
  DwContourPoint    *all = (DwContourPoint *) points->data;
  g_autoptr (GArray) joined = g_array_new (FALSE, FALSE, sizeof (Place));
  g_auto (DwCells)   extents = { 0 };
  guint              kept = 0;

  if (!dw_cells_init (&extents, nearness->width, nearness->height, side, error))
    return FALSE;
  for (guint i = 0; i < points->len; i++)
    *dw_cells_address (&extents, all[i].x / side, all[i].y / side) = UNLINKED;

  for (guint i = 0; i < points->len; i++)
    {
      const Place place = { all[i].x / side, all[i].y / side };

      if (*dw_cells_address (&extents, place.x, place.y) == UNLINKED)
        measure_extent (&extents, place, joined);

      const float extent =
          *dw_cells_address (&extents, place.x, place.y) * (float) side / unit;

      all[i].certainty = all[i].source == DW_FROM_DEPTH
                             ? dw_sat ((extent - SCRAP) / (OUTLINE - SCRAP))
                             : 1.0f;
      if (all[i].certainty > 0.0f)
        all[kept++] = all[i];
    }
  g_array_set_size (points, kept);
  return TRUE;
}
