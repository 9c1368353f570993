/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/spline.h"

#include "core/drawing.h"
#include "effects/outline/vector/runs.h"

#define MAX_SHIFT 3.0f /* tolerances that a node moves to join two runs */
#define SEAM_SHARE 12  /* of a smooth loop, gives its first tangent */

/* Between two runs, either of which may be NULL for a curve or an end. */
static DwKnot
make_knot (const DwTrack *track, int index, const DwEdge *before,
           const DwEdge *after)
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

GArray *
dw_spline_fit (const DwTrack *track)
{
  const int          n_steps = track->count - !track->is_closed;
  int                vertex;
  g_autoptr (GArray) list = dw_track_runs (track, &vertex);
  const DwEdge      *runs = (const DwEdge *) list->data;
  const int          n_runs = (int) list->len;

  /* A loop with no corner starts where it has a node anyway. */
  const int start =
      n_runs > 0 && !dw_track_is_break (track, vertex) ? runs[0].first : vertex;
  const int     end = start + n_steps;
  const DwEdge *opening = n_runs > 0 && runs[0].first == start ? runs : NULL;
  const DwEdge *closing =
      n_runs > 0 && runs[n_runs - 1].last == end ? &runs[n_runs - 1] : NULL;
  GArray *knots = g_array_new (FALSE, FALSE, sizeof (DwKnot));
  DwKnot  knot =
      make_knot (track, start, track->is_closed ? closing : NULL, opening);

  g_array_append_val (knots, knot);
  for (int next = opening != NULL, i = start + 1; i <= end; i++)
    {
      const DwEdge *before =
          next > 0 && runs[next - 1].last == i ? &runs[next - 1] : NULL;
      const DwEdge *after =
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
