/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/chains.h"

#include "effects/outline/vector/buckets.h"

#define NONE (-1)

#define LEAST_INK 0.01f   /* width times opacity; less does not show */
#define LEAST_STEP 0.2f   /* pixels between points; less has no direction */
#define FLICKER_POINTS 12 /* a briefer kind does not cut a line */

#define JOIN_RADIUS 1.5f   /* pixels between ends that meet */
#define HEADING_POINTS 5   /* that give an end its direction */
#define MAX_JOIN_TURN 2.4f /* radians; beyond it a stroke would double back */
#define MAX_WIDTH_RATIO 1.3f

/* Ends that could be joined. End e is of line e / 2, and its last if odd. */
typedef struct
{
  int   ends[2];
  float turn;
} Pair;

static gboolean
shows (const DwLinePoint *point)
{
  return point->width * point->color.a >= LEAST_INK;
}

static gboolean
step_shows (const DwLine *line, int from)
{
  return shows (dw_line_point (line, from)) ||
         shows (dw_line_point (line, from + 1));
}

static void
add_piece (const DwLine *line, int first, int last, float zoom, GArray *pieces)
{
  DwLine piece = dw_line_new (last - first + 1);

  piece.is_closed = last - first == dw_line_count (line);
  for (int i = first; i <= last - piece.is_closed; i++)
    {
      DwLinePoint point = *dw_line_point (line, i);

      point.x /= zoom;
      point.y /= zoom;
      point.width /= zoom;
      if (i == first ||
          dw_distance (dw_line_at (&piece, dw_line_count (&piece) - 1),
                       (DwPoint){ point.x, point.y }) >= LEAST_STEP)
        g_array_append_val (piece.points, point);
    }

  if (!line->is_closed && first == 0)
    piece.ends[0] = line->ends[0];
  if (!line->is_closed && last == dw_line_count (line) - 1)
    piece.ends[1] = line->ends[1];
  if (dw_line_count (&piece) > 1)
    g_array_append_val (pieces, piece);
  else
    g_array_unref (piece.points);
}

static void
add_what_shows (const DwLine *line, float zoom, GArray *pieces)
{
  const int n_steps = dw_line_count (line) - !line->is_closed;

  for (int first = 0, i = 0; i <= n_steps; i++)
    if (i == n_steps || !step_shows (line, i))
      {
        if (i > first)
          add_piece (line, first, i, zoom, pieces);
        first = i + 1;
      }
}

static const DwLine *
line_of (const GArray *pieces, int end)
{
  return &g_array_index (pieces, DwLine, end / 2);
}

/* The point that lies `inset` points in from an end, or the other end. */
static const DwLinePoint *
point_from (const GArray *pieces, int end, int inset)
{
  const DwLine *line = line_of (pieces, end);
  const int     last = dw_line_count (line) - 1, steps = MIN (inset, last);

  return &g_array_index (line->points, DwLinePoint,
                         end % 2 ? last - steps : steps);
}

static DwPoint
place_from (const GArray *pieces, int end, int inset)
{
  const DwLinePoint *point = point_from (pieces, end, inset);

  return (DwPoint){ point->x, point->y };
}

static gboolean
is_free (const GArray *pieces, int end)
{
  const DwLine *line = line_of (pieces, end);

  return !line->is_closed && line->ends[end % 2] != DW_END_BORDER;
}

/* Also measures its turn. */
static gboolean
can_join (const GArray *pieces, Pair *pair)
{
  const int          a = pair->ends[0], b = pair->ends[1];
  const DwLinePoint *from = point_from (pieces, a, 0),
                    *to = point_from (pieces, b, 0);

  pair->turn =
      fabsf (dw_angle (dw_way (place_from (pieces, a, HEADING_POINTS),
                               place_from (pieces, a, 0)),
                       dw_way (place_from (pieces, b, 0),
                               place_from (pieces, b, HEADING_POINTS))));
  return is_free (pieces, a) && is_free (pieces, b) &&
         pair->turn < MAX_JOIN_TURN &&
         dw_max (from->width, to->width) <=
             MAX_WIDTH_RATIO * dw_min (from->width, to->width);
}

static int
compare_pairs (const void *a, const void *b)
{
  return dw_compare_floats (&((const Pair *) a)->turn,
                            &((const Pair *) b)->turn);
}

/* For each end, the one that it is joined to: the straightest pairs first. */
static int *
match_ends (const GArray *pieces)
{
  const int           count = 2 * (int) pieces->len;
  g_autofree DwPoint *places = g_new (DwPoint, count);
  int                *mates = g_new0 (int, count);

  for (int end = 0; end < count; end++)
    {
      places[end] = place_from (pieces, end, 0);
      mates[end] = NONE;
    }

  g_autoptr (DwBuckets) buckets = dw_buckets_new (places, count);
  g_autoptr (GArray)    near = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GArray)    pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (int end = 0; end < count; end++)
    {
      dw_buckets_remove (buckets, end);
      dw_buckets_find (buckets, places[end], JOIN_RADIUS, near);
      for (guint i = 0; i < near->len; i++)
        {
          Pair pair = { { end, g_array_index (near, int, i) } };

          /* The ends of a scrap are near only because it is short. */
          if ((pair.ends[1] / 2 != end / 2 ||
               dw_line_count (line_of (pieces, end)) > HEADING_POINTS) &&
              can_join (pieces, &pair))
            g_array_append_val (pairs, pair);
        }
    }

  g_array_sort (pairs, compare_pairs);
  for (guint i = 0; i < pairs->len; i++)
    {
      const int *ends = g_array_index (pairs, Pair, i).ends;

      if (mates[ends[0]] == NONE && mates[ends[1]] == NONE)
        {
          mates[ends[0]] = ends[1];
          mates[ends[1]] = ends[0];
        }
    }
  return mates;
}

/* Two ends that are joined become one point, half way between them. */
static DwLine
follow (const GArray *pieces, const int *mates, int start, guint8 *taken)
{
  DwLine chain = dw_line_new (dw_line_count (line_of (pieces, start)));

  chain.ends[0] = line_of (pieces, start)->ends[start % 2];
  for (int end = start; end != NONE && !taken[end / 2]; end = mates[end ^ 1])
    {
      const DwLine *piece = line_of (pieces, end);
      const int     count = dw_line_count (piece) - (mates[end ^ 1] != NONE);

      for (int i = 0; i < count; i++)
        {
          DwLinePoint point = *point_from (pieces, end, i);

          if (i == 0 && mates[end] != NONE)
            {
              point.x =
                  0.5f * (point.x + point_from (pieces, mates[end], 0)->x);
              point.y =
                  0.5f * (point.y + point_from (pieces, mates[end], 0)->y);
            }
          point.side *= end % 2 ? -1 : 1;
          g_array_append_val (chain.points, point);
        }
      chain.ends[1] = piece->ends[1 - end % 2];
      taken[end / 2] = TRUE;
    }
  chain.is_closed = line_of (pieces, start)->is_closed || mates[start] != NONE;
  return chain;
}

/* A short stretch takes the kind before it, or else gives way to the next. */
static void
steady_kinds (const DwLine *line)
{
  const int    count = dw_line_count (line);
  DwLinePoint *points = dw_line_point (line, 0);

  for (int first = 0, i = 1; i <= count; i++)
    if (i == count || points[i].kind != points[first].kind)
      {
        if (first > 0 && i - first < FLICKER_POINTS)
          for (int j = first; j < i; j++)
            points[j].kind = points[first - 1].kind;
        else if (first < FLICKER_POINTS)
          for (int j = 0; j < first; j++)
            points[j].kind = points[first].kind;
        first = i;
      }
}

GArray *
dw_lines_chain (const GArray *lines, float zoom)
{
  g_autoptr (GArray) pieces = dw_lines_new ();
  GArray            *chains = dw_lines_new ();

  for (guint i = 0; i < lines->len; i++)
    add_what_shows (&g_array_index (lines, DwLine, i), zoom, pieces);

  g_autofree int    *mates = match_ends (pieces);
  g_autofree guint8 *taken = g_new0 (guint8, pieces->len);

  /* What the open chains leave over is loops. */
  for (int loops = 0; loops < 2; loops++)
    for (int end = 0; end < 2 * (int) pieces->len; end++)
      if (!taken[end / 2] && (loops || mates[end] == NONE))
        {
          const DwLine chain = follow (pieces, mates, end, taken);

          steady_kinds (&chain);
          g_array_append_val (chains, chain);
        }
  return chains;
}
