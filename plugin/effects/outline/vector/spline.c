/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A polygon is fitted first, by split and merge (Pavlidis and Horowitz,
 * "Segmentation of Plane Curves", 1974). Those of its edges that are too long
 * to be the chords of a curve stay straight, and curves replace the others. */
#include "config.h"

#include "effects/outline/vector/spline.h"

#include "core/drawing.h"

#define SHORTEST_RUN 8.0f /* pixels, unless it has a corner at both ends */

/* An edge is straight if an arc that turned as the polygon does at its end
 * would bow out by this many tolerances. The chord of a curve has under 2. */
#define RUN_BOW 3.0f

#define MAX_SHIFT 3.0f /* tolerances that a node moves to join two runs */

typedef struct
{
  int      first, last;
  DwAxis   axis;
  gboolean is_run;
} Edge;

typedef struct
{
  const DwTrack *track;
  GArray        *edges;
} Polygon;

static gboolean
is_break (const DwTrack *track, int i)
{
  return dw_track_sample (track, i)->is_corner ||
         (!track->is_closed && (i == 0 || i == track->count - 1));
}

/* Also finds its axis. */
static gboolean
is_straight (const DwTrack *track, Edge *edge)
{
  const DwPoint from = dw_track_at (track, edge->first),
                to = dw_track_at (track, edge->last);

  edge->axis = dw_track_axis (track, edge->first, edge->last);
  for (int i = edge->first; i <= edge->last && edge->last - edge->first > 1;
       i++)
    {
      const DwSample *sample = dw_track_sample (track, i);
      const float     tolerance =
          sample->tolerance * dw_strictness (edge->last - edge->first);
      const DwPoint way = edge->axis.way;

      if (fabsf (dw_cross (way, dw_way (edge->axis.at, sample->at))) >
              tolerance ||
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
    if (is_break (track, i))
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

  if (is_break (track, edge->first) && is_break (track, edge->last))
    return TRUE;
  for (int side = -1; side <= 1; side += 2)
    {
      const Edge *other = edge_at (polygon, i + side);

      if (other && !is_break (track, side < 0 ? edge->first : edge->last))
        turn =
            dw_max (turn, fabsf (dw_angle (edge->axis.way, other->axis.way)));
    }
  return length >= SHORTEST_RUN && length * turn / 8.0f > RUN_BOW * tolerance;
}

/* Between two edges, either of which may be NULL. */
static DwKnot
make_knot (const DwTrack *track, int index, const Edge *before,
           const Edge *after)
{
  const DwSample *sample = dw_track_sample (track, index);
  const gboolean  ends_run = before && before->is_run,
                 starts_run = after && after->is_run;
  DwKnot knot = { index, sample->at };

  if (ends_run && starts_run)
    {
      if (!dw_axes_meet (before->axis, after->axis,
                         MAX_SHIFT * sample->tolerance, &knot.at))
        knot.at = dw_between (dw_axis_foot (before->axis, knot.at),
                              dw_axis_foot (after->axis, knot.at), 0.5f);
    }
  else if (ends_run || starts_run)
    {
      const DwAxis axis = ends_run ? before->axis : after->axis;

      knot.at = dw_axis_foot (axis, knot.at);
      knot.tangent = axis.way;
      knot.is_smooth = before && after && !sample->is_corner;
    }
  else if (before && after && !sample->is_corner)
    knot = dw_knot_smooth (
        track, index,
        MIN (before->last - before->first, after->last - after->first));
  return knot;
}

GArray *
dw_spline_fit (const DwTrack *track)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  const Polygon      polygon = { track, edges };
  const int          start = find_start (track);
  const int          end = start + track->count - !track->is_closed;
  GArray            *knots = g_array_new (FALSE, FALSE, sizeof (DwKnot));

  for (int first = start, i = start + 1; i <= end; i++)
    if (i == end || is_break (track, i))
      {
        add_edges (&polygon, first, i);
        first = i;
      }
  for (int i = 0; i < (int) edges->len; i++)
    edge_at (&polygon, i)->is_run = is_run (&polygon, i);

  DwKnot knot =
      make_knot (track, start, edge_at (&polygon, -1), edge_at (&polygon, 0));

  g_array_append_val (knots, knot);
  for (int i = 0; i < (int) edges->len; i++)
    {
      const Edge *edge = edge_at (&polygon, i),
                 *next = edge_at (&polygon, i + 1);

      knot = make_knot (track, edge->last, edge, next);
      if (edge->is_run)
        g_array_append_val (knots, knot);
      else if (edge->last == end || is_break (track, edge->last) ||
               next->is_run)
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
