/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A polygon is fitted first, by split and merge (Pavlidis and Horowitz,
 * "Segmentation of Plane Curves", 1974). Those of its edges that are too long
 * to be the chords of a curve stay straight, and curves replace the others. */
#include "config.h"

#include "effects/outline/vector/spline.h"

#include "core/drawing.h"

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

/* In tolerances: how far a node moves to join two runs, and how far off a run
 * is a point that belongs to the curve after it. */
#define MAX_SHIFT 3.0f
#define OFF_RUN 0.3f
#define TRIM_ROUNDS 2

#define SEAM_SHARE                                          \
  12 /* of a smooth loop, gives the tangent where it starts \
      */

typedef struct
{
  int    first, last;
  DwAxis axis;
} Edge;

typedef struct
{
  const DwTrack *track;
  GArray        *edges;
} Polygon;

/* Also finds its axis. */
static gboolean
is_straight (const DwTrack *track, Edge *edge)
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
farthest_from_chord (const DwTrack *track, const Edge *edge)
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
      Edge edge = { first, g_array_index (ahead, int, ahead->len - 1) };

      if (!is_straight (polygon->track, &edge))
        {
          const int split = farthest_from_chord (polygon->track, &edge);

          g_array_append_val (ahead, split);
          continue;
        }

      while (edges->len > n_fixed)
        {
          Edge both = { g_array_index (edges, Edge, edges->len - 1).first,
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
  return farthest_from_chord (track, &(Edge){ 0, track->count });
}

/* Index `i` wraps round; NULL beyond the ends of an open track. */
static Edge *
edge_at (const Polygon *polygon, int i)
{
  const int count = (int) polygon->edges->len;

  if (!polygon->track->is_closed && (i < 0 || i >= count))
    return NULL;
  return &g_array_index (polygon->edges, Edge, (i + count) % count);
}

static float
mean_miss (const DwTrack *track, const Edge *edge)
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
  const Edge    *edge = edge_at (polygon, i);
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
      const Edge *other = edge_at (polygon, i + side);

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
trim_run (const DwTrack *track, Edge *run)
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
try_corner (const DwTrack *track, Edge *before, Edge *after)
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

/* Between two runs, either of which may be NULL for a curve or an end. */
static DwKnot
make_knot (const DwTrack *track, int index, const Edge *before,
           const Edge *after)
{
  const DwSample *sample = dw_track_sample (track, index);
  DwKnot          knot = { index, sample->at };

  if (before && after)
    {
      if (!dw_axes_meet (before->axis, after->axis,
                         MAX_SHIFT * sample->tolerance, &knot.at))
        knot.at = dw_between (dw_axis_foot (before->axis, knot.at),
                              dw_axis_foot (after->axis, knot.at), 0.5f);
    }
  else if (before || after)
    {
      const DwAxis axis = before ? before->axis : after->axis;

      knot = (DwKnot){ index, dw_axis_foot (axis, knot.at),
                       !dw_track_is_break (track, index), axis.way };
    }
  else if (!dw_track_is_break (track, index))
    knot = dw_knot_smooth (track, index, track->count / SEAM_SHARE);
  return knot;
}

/* The straight runs from `start` to `end`, in order, as Edges. */
static GArray *
find_runs (const DwTrack *track, int start, int end)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  const Polygon      polygon = { track, edges };
  GArray            *runs = g_array_new (FALSE, FALSE, sizeof (Edge));

  for (int first = start, i = start + 1; i <= end; i++)
    if (i == end || dw_track_is_break (track, i))
      {
        add_edges (&polygon, first, i);
        first = i;
      }

  for (int i = 0; i < (int) edges->len; i++)
    if (is_run (&polygon, i))
      {
        Edge run = *edge_at (&polygon, i);

        trim_run (track, &run);
        if (runs->len > 0)
          try_corner (track, &g_array_index (runs, Edge, runs->len - 1), &run);
        g_array_append_val (runs, run);
      }
  return runs;
}

GArray *
dw_spline_fit (const DwTrack *track)
{
  const int          n_steps = track->count - !track->is_closed;
  const int          vertex = find_start (track);
  g_autoptr (GArray) list = find_runs (track, vertex, vertex + n_steps);
  const Edge        *runs = (const Edge *) list->data;
  const int          n_runs = (int) list->len;

  /* A loop with no corner starts where it has a node anyway. */
  const int start =
      n_runs > 0 && !dw_track_is_break (track, vertex) ? runs[0].first : vertex;
  const int   end = start + n_steps;
  const Edge *opening = n_runs > 0 && runs[0].first == start ? runs : NULL;
  const Edge *closing =
      n_runs > 0 && runs[n_runs - 1].last == end ? &runs[n_runs - 1] : NULL;
  GArray *knots = g_array_new (FALSE, FALSE, sizeof (DwKnot));
  DwKnot  knot =
      make_knot (track, start, track->is_closed ? closing : NULL, opening);

  g_array_append_val (knots, knot);
  for (int next = opening != NULL, i = start + 1; i <= end; i++)
    {
      const Edge *before =
          next > 0 && runs[next - 1].last == i ? &runs[next - 1] : NULL;
      const Edge *after =
          next < n_runs && runs[next].first == i ? &runs[next++] : NULL;

      if (!before && !after && i < end && !dw_track_is_break (track, i))
        continue;

      knot = make_knot (track, i, before,
                        i == end && track->is_closed ? opening : after);
      if (before)
        g_array_append_val (knots, knot);
      else
        dw_cubics_fit (track, knots, knot);
    }
  return knots;
}

GArray *
dw_spline_anchors (const GArray *knots, gboolean is_closed)
{
  const guint count = MAX (knots->len - is_closed, 2);
  GArray *anchors = g_array_sized_new (FALSE, FALSE, sizeof (DwAnchor), count);

  for (guint i = 0; i < count; i++)
    {
      const DwKnot *knot = &g_array_index (knots, DwKnot, i);
      const DwPoint in =
          i == 0 && count < knots->len ? knot[count].in : knot->in;
      const DwAnchor anchor = { dw_step (knot->at, in, 1.0f), knot->at,
                                dw_step (knot->at, knot->out, 1.0f) };

      g_array_append_val (anchors, anchor);
    }
  return anchors;
}
