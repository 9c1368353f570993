/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A polygon is fitted first, by split and merge (Pavlidis and Horowitz,
 * "Segmentation of Plane Curves", 1974). Those of its edges that are too long
 * to be the chords of a curve are the runs. */
#include "config.h"

#include "effects/outline/vector/runs.h"

#define SHORTEST_RUN 8.0f /* pixels, unless it has a corner at both ends */

/* An edge is straight if an arc that turned as the polygon does at its end
 * would bow out by more than these: in tolerances, and in mean misses of the
 * edge. The chord of a true arc bows by 4 of those. */
#define LEAST_BOW 1.5f
#define BOW_PER_MISS 9.0f

/* The same miss bends a short edge more, so it gets only a share of the
 * tolerance. */
#define LONG_EDGE 24.0f /* points */
#define SHORT_EDGE_SHARE 0.5f

/* Tolerances off a run, where a point belongs to the curve after it. */
#define OFF_RUN 0.3f
#define TRIM_ROUNDS 2

typedef struct
{
  const DwTrack *track;
  GArray        *edges;
} Polygon;

/* Also finds its axis. */
static gboolean
is_straight (const DwTrack *track, DwEdge *edge)
{
  const DwPoint from = dw_track_at (track, edge->first),
                to = dw_track_at (track, edge->last);

  const float strictness = dw_clamp (
      (float) (edge->last - edge->first) / LONG_EDGE, SHORT_EDGE_SHARE, 1.0f);

  edge->axis = dw_track_axis (track, edge->first, edge->last);
  for (int i = edge->first; i <= edge->last && edge->last - edge->first > 1;
       i++)
    {
      const DwSample *sample = dw_track_sample (track, i);
      const float     tolerance = sample->tolerance * strictness;
      const DwPoint   way = edge->axis.way;

      if (dw_axis_distance (edge->axis, sample->at) > tolerance ||
          dw_dot (way, dw_way (sample->at, from)) > tolerance ||
          dw_dot (way, dw_way (to, sample->at)) > tolerance)
        return FALSE;
    }
  return TRUE;
}

static int
farthest_from_chord (const DwTrack *track, const DwEdge *edge)
{
  const DwPoint from = dw_track_at (track, edge->first),
                to = dw_track_at (track, edge->last);
  const DwPoint way = dw_heading (from, to);
  const float   length = dw_distance (from, to);
  float         most = 0.0f;
  int           farthest = edge->first + 1;

  for (int i = edge->first + 1; i < edge->last; i++)
    {
      const DwPoint at = dw_track_at (track, i);
      const float   along =
          dw_clamp (dw_dot (way, dw_way (from, at)), 0.0f, length);
      const float distance = dw_distance (at, dw_step (from, way, along));

      if (distance > most)
        {
          most = distance;
          farthest = i;
        }
    }
  return farthest;
}

/* Between two breaks. */
static void
add_edges (const Polygon *polygon, int first, int last)
{
  GArray            *edges = polygon->edges;
  const guint        n_fixed = edges->len;
  g_autoptr (GArray) ahead = g_array_new (FALSE, FALSE, sizeof (int));

  g_array_append_val (ahead, last);
  while (ahead->len > 0)
    {
      DwEdge edge = { first, g_array_index (ahead, int, ahead->len - 1) };

      if (!is_straight (polygon->track, &edge))
        {
          const int split = farthest_from_chord (polygon->track, &edge);

          g_array_append_val (ahead, split);
          continue;
        }

      while (edges->len > n_fixed)
        {
          DwEdge both = { g_array_index (edges, DwEdge, edges->len - 1).first,
                          edge.last };

          if (!is_straight (polygon->track, &both))
            break;
          edge = both;
          g_array_set_size (edges, edges->len - 1);
        }
      g_array_append_val (edges, edge);
      g_array_set_size (ahead, ahead->len - 1);
      first = edge.last;
    }
}

/* A corner, or else a point that is sure to lie on no straight run. */
static int
find_start (const DwTrack *track)
{
  for (int i = 0; i < track->count; i++)
    if (dw_track_is_break (track, i))
      return i;
  return farthest_from_chord (track, &(DwEdge){ 0, track->count });
}

/* Index `i` wraps round; NULL beyond the ends of an open track. */
static DwEdge *
edge_at (const Polygon *polygon, int i)
{
  const int count = (int) polygon->edges->len;

  if (!polygon->track->is_closed && (i < 0 || i >= count))
    return NULL;
  return &g_array_index (polygon->edges, DwEdge, (i + count) % count);
}

static float
mean_miss (const DwTrack *track, const DwEdge *edge)
{
  float sum = 0.0f;

  for (int i = edge->first; i <= edge->last; i++)
    sum += dw_axis_distance (edge->axis, dw_track_at (track, i));
  return sum / (float) (edge->last - edge->first + 1);
}

static gboolean
is_run (const Polygon *polygon, int i)
{
  const DwTrack *track = polygon->track;
  const DwEdge  *edge = edge_at (polygon, i);
  const float    length = dw_distance (dw_track_at (track, edge->first),
                                       dw_track_at (track, edge->last));
  const float    tolerance =
      dw_track_sample (track, (edge->first + edge->last) / 2)->tolerance;
  float turn = 0.0f;

  if (dw_track_is_break (track, edge->first) &&
      dw_track_is_break (track, edge->last))
    return TRUE;
  for (int side = -1; side <= 1; side += 2)
    {
      const DwEdge *other = edge_at (polygon, i + side);

      if (other &&
          !dw_track_is_break (track, side < 0 ? edge->first : edge->last))
        turn =
            dw_max (turn, fabsf (dw_angle (edge->axis.way, other->axis.way)));
    }
  return length >= SHORTEST_RUN &&
         length * turn / 8.0f > dw_max (LEAST_BOW * tolerance,
                                        BOW_PER_MISS * mean_miss (track, edge));
}

static gboolean
is_off (const DwTrack *track, int i, DwAxis axis)
{
  const DwSample *sample = dw_track_sample (track, i);

  return dw_axis_distance (axis, sample->at) > OFF_RUN * sample->tolerance;
}

/* A run reaches some way into the curves beside it, and would leave them no
 * room to turn. It gives back up to a quarter of itself at each end. */
static void
trim_run (const DwTrack *track, DwEdge *run)
{
  const int quarter = (run->last - run->first) / 4;
  const int first_limit = run->first +
                          (dw_track_is_break (track, run->first) ? 0 : quarter),
            last_limit = run->last -
                         (dw_track_is_break (track, run->last) ? 0 : quarter);

  for (int round = 0; round < TRIM_ROUNDS; round++)
    {
      while (run->first < first_limit && is_off (track, run->first, run->axis))
        run->first++;
      while (run->last > last_limit && is_off (track, run->last, run->axis))
        run->last--;
      run->axis = dw_track_axis (track, run->first, run->last);
    }
}

/* Makes two runs meet in a corner, if that serves the points between them. */
static void
try_corner (const DwTrack *track, DwEdge *before, DwEdge *after)
{
  const int first = before->last, last = after->first;
  DwPoint   corner = dw_track_at (track, (first + last) / 2);
  int       nearest = first;

  if (!dw_axes_meet (before->axis, after->axis, (float) (last - first),
                     &corner))
    return;
  for (int i = first; i <= last; i++)
    {
      const DwSample *sample = dw_track_sample (track, i);

      if (dw_track_is_break (track, i) ||
          dw_min (dw_axis_distance (before->axis, sample->at),
                  dw_axis_distance (after->axis, sample->at)) >
              SHORT_EDGE_SHARE * sample->tolerance)
        return;
      if (dw_distance (sample->at, corner) <
          dw_distance (dw_track_at (track, nearest), corner))
        nearest = i;
    }
  before->last = after->first = nearest;
}

GArray *
dw_track_runs (const DwTrack *track, int *vertex)
{
  const int          start = *vertex = find_start (track);
  const int          end = start + track->count - !track->is_closed;
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (DwEdge));
  const Polygon      polygon = { track, edges };
  GArray            *runs = g_array_new (FALSE, FALSE, sizeof (DwEdge));

  for (int first = start, i = start + 1; i <= end; i++)
    if (i == end || dw_track_is_break (track, i))
      {
        add_edges (&polygon, first, i);
        first = i;
      }

  for (int i = 0; i < (int) edges->len; i++)
    if (is_run (&polygon, i))
      {
        DwEdge run = *edge_at (&polygon, i);

        trim_run (track, &run);
        if (runs->len > 0)
          try_corner (track, &g_array_index (runs, DwEdge, runs->len - 1),
                      &run);
        g_array_append_val (runs, run);
      }
  return runs;
}
