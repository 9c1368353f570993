/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Snaps line ends to their neighbours, which a spatial hash finds. */
#include "config.h"

#include "effects/outline/paint/zoom.h"

#include "core/memory.h"

#define REACH \
  1.5f            /* pixels; both lines may be off the corner where they meet */
#define CELL 3.0f /* pixels; the reach, and a point's distance to the next */
#define OWN_POINTS 6   /* near an end, that do not count as another line */
#define EASED_POINTS 4 /* share a move, so that it leaves no hook */

/* A point, in the list of its cell. */
typedef struct
{
  guint line;
  int   index;
  guint next; /* counted from 1; 0 ends the list */
} Entry;

typedef struct
{
  GArray *lines;
  Entry  *entries;
  guint  *heads;
  guint   n_heads;
} Hash;

static guint *
head_of (const Hash *hash, const DwLinePoint *point, int dx, int dy)
{
  const guint x = (guint) ((int) floorf (point->x / CELL) + dx),
              y = (guint) ((int) floorf (point->y / CELL) + dy);

  return &hash->heads[(x + y * 40503u) % hash->n_heads];
}

/* From `point` to the nearest place between a line's point and the next. */
static DwPoint
way_to (const DwLinePoint *point, const DwLine *line, int index)
{
  const DwLinePoint *from = dw_line_point (line, index),
                    *to = dw_line_point (line, index + 1);
  const float dx = to->x - from->x, dy = to->y - from->y;
  const float x = point->x - from->x, y = point->y - from->y;
  const float t =
      dw_sat ((x * dx + y * dy) / dw_max (dx * dx + dy * dy, 1e-12f));

  return (DwPoint){ t * dx - x, t * dy - y };
}

/* No way at all if nothing is within reach. */
static DwPoint
way_to_neighbour (const Hash *hash, guint line, int end)
{
  const DwLine      *lines = (const DwLine *) hash->lines->data;
  const DwLinePoint *point = dw_line_point (&lines[line], end);
  DwPoint            best = { 0 };
  float              least = REACH;

  for (int cell = 0; cell < 9; cell++)
    for (guint at = *head_of (hash, point, cell % 3 - 1, cell / 3 - 1); at != 0;
         at = hash->entries[at - 1].next)
      {
        const Entry  *entry = &hash->entries[at - 1];
        const DwPoint way = way_to (point, &lines[entry->line], entry->index);

        if (dw_length (way.x, way.y) < least &&
            (entry->line != line || abs (entry->index - end) > OWN_POINTS))
          {
            least = dw_length (way.x, way.y);
            best = way;
          }
      }
  return best;
}

static void
weld_end (const Hash *hash, guint index, int which)
{
  const DwLine *line = &g_array_index (hash->lines, DwLine, index);
  const int     last = dw_line_count (line) - 1;
  const int     eased = CLAMP (last / 2, 1, EASED_POINTS);
  const DwPoint way = way_to_neighbour (hash, index, which ? last : 0);

  for (int i = 0; i < eased; i++)
    {
      DwLinePoint *point = dw_line_point (line, which ? last - i : i);
      const float  share = 1.0f - (float) i / (float) eased;

      point->x += share * way.x;
      point->y += share * way.y;
    }
}

gboolean
dw_lines_weld (GArray *lines, DwJob *job, GError **error)
{
  const DwLine *all = (const DwLine *) lines->data;
  guint         count = 0;

  for (guint n = 0; n < lines->len; n++)
    count += all[n].points->len;

  g_autofree Entry *entries = dw_alloc (count, sizeof *entries, error);
  g_autofree guint *heads =
      entries ? dw_alloc (count + 1, sizeof *heads, error) : NULL;
  const Hash hash = { lines, entries, heads, count + 1 };

  if (!heads)
    return FALSE;

  memset (heads, 0, hash.n_heads * sizeof *heads);
  for (guint n = 0, at = 0; n < lines->len; n++)
    for (int i = 0; i < dw_line_count (&all[n]); i++)
      {
        guint *head = head_of (&hash, dw_line_point (&all[n], i), 0, 0);

        entries[at] = (Entry){ n, i, *head };
        *head = ++at;
      }

  /* In turn, so that two ends that meet do not swap places. */
  for (guint n = 0; n < lines->len; n++)
    for (int which = 0; which < 2; which++)
      if (!all[n].is_closed && all[n].ends[which] == DW_END_JOINED)
        weld_end (&hash, n, which);
  return dw_job_continues (job, error);
}
