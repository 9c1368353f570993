/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The nearest-neighbour heuristic, from the top left corner. */
#include "config.h"

#include "effects/outline/vector/tour.h"

#include "effects/outline/vector/buckets.h"

#define FIRST_RADIUS 4.0f /* pixels; the search doubles from there */

static void
reverse (const DwStroke *stroke)
{
  const guint count = stroke->anchors->len;

  for (guint i = 0; 2 * i < count; i++)
    {
      DwAnchor *head = dw_stroke_anchor (stroke, i),
               *tail = dw_stroke_anchor (stroke, count - 1 - i);
      const DwAnchor first = *head, last = *tail;

      *head = (DwAnchor){ last.out, last.at, last.in };
      *tail = (DwAnchor){ first.out, first.at, first.in };
    }
}

/* Some end is left. */
static int
find_nearest (const DwBuckets *buckets, const DwPoint *ends, DwPoint pen,
              GArray *found)
{
  g_array_set_size (found, 0);
  for (int doublings = 0; found->len == 0; doublings++)
    dw_buckets_find (buckets, pen, ldexpf (FIRST_RADIUS, doublings), found);

  int nearest = g_array_index (found, int, 0);

  for (guint i = 1; i < found->len; i++)
    if (dw_distance (pen, ends[g_array_index (found, int, i)]) <
        dw_distance (pen, ends[nearest]))
      nearest = g_array_index (found, int, i);
  return nearest;
}

void
dw_strokes_tour (DwStroke *strokes, int count)
{
  g_autofree DwStroke *given = g_memdup2 (strokes, count * sizeof *strokes);
  g_autofree DwPoint  *ends = g_new0 (DwPoint, 2 * (size_t) count);

  for (int end = 0; end < 2 * count; end++)
    {
      const DwStroke *stroke = &given[end / 2];
      const gboolean  is_last = end % 2 && !stroke->is_closed;

      ends[end] =
          dw_stroke_anchor (stroke, is_last ? stroke->anchors->len - 1 : 0)->at;
    }

  g_autoptr (DwBuckets) buckets = dw_buckets_new (ends, 2 * count);
  g_autoptr (GArray)    found = g_array_new (FALSE, FALSE, sizeof (int));
  DwPoint               pen = { 0 };

  for (int i = 0; i < count; i++)
    {
      const int end = find_nearest (buckets, ends, pen, found);

      strokes[i] = given[end / 2];
      if (end % 2 && !strokes[i].is_closed)
        reverse (&strokes[i]);
      dw_buckets_remove (buckets, end);
      dw_buckets_remove (buckets, end ^ 1);
      pen = ends[end ^ 1];
    }
}
