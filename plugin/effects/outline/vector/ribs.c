/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/ribs.h"

#include "effects/outline/vector/spline.h"

/* Ribs are a pixel apart, or this share of the width if that is more. */
#define SPACING 0.0625f
#define LEAST_CURVE_RIBS 4

/* What the line is like at a fractional index. */
static DwRib
sample_line (const DwLine *line, float index)
{
  const float        share = index - floorf (index);
  const DwLinePoint *from = dw_line_point (line, (int) index),
                    *to = dw_line_point (line, (int) index + 1);
  const DwLinePoint *nearest = share < 0.5f ? from : to;

  return (DwRib){ .kind = nearest->kind,
                  .z = nearest->z,
                  .width = dw_mix (from->width, to->width, share),
                  .side = nearest->side,
                  .color = nearest->color };
}

static void
join_ribs (DwRib *before, const DwRib *after)
{
  before->out = after->out;
  before->pace_out = after->pace_out;
}

static void
add_ribs (const DwLine *line, const DwKnot *from, const DwKnot *to,
          GArray *ribs)
{
  const gboolean is_straight = dw_dot (from->out, from->out) == 0.0f;
  const DwPoint  chord = dw_way (from->at, to->at);
  DwCubic        cubic = {
           { { 0 }, from->out, dw_step (chord, to->in, 1.0f), chord }
  };
  const float n_points = (float) (to->index - from->index);
  const float spacing =
      dw_max (SPACING * dw_line_point (line, from->index)->width, 1.0f);
  const int count = MAX ((int) ceilf (n_points / spacing),
                         is_straight ? 1 : LEAST_CURVE_RIBS);

  for (int i = 1; is_straight && i < 3; i++)
    cubic.points[i] = dw_between (cubic.points[0], chord, (float) i / 3);

  for (int i = 0; i <= count; i++)
    {
      const float   t = (float) i / (float) count;
      const DwPoint velocity = dw_cubic_velocity (&cubic, t);
      DwRib rib = sample_line (line, (float) from->index + t * n_points);

      rib.at = dw_step (from->at, dw_cubic_at (&cubic, t), 1.0f);
      rib.in = rib.out = dw_heading ((DwPoint){ 0 }, velocity);
      rib.pace_in = rib.pace_out =
          is_straight ? 0.0f : dw_dot (velocity, rib.in) / (float) count;
      rib.is_node = i == 0 || i == count;
      if (i > 0 || ribs->len == 0)
        g_array_append_val (ribs, rib);
      else
        join_ribs (&g_array_index (ribs, DwRib, ribs->len - 1), &rib);
    }
}

/* A loop of several kinds is made to start where it will be cut anyway. */
static void
close_loop (GArray *ribs)
{
  const guint count = ribs->len - 1;
  DwRib      *all = (DwRib *) ribs->data;
  guint       start = 1;

  join_ribs (&all[count], &all[0]);
  all[0] = all[count];
  while (start < count && all[start].kind == all[0].kind)
    start++;

  g_autofree DwRib *head = g_memdup2 (all + 1, start * sizeof *all);

  g_array_remove_range (ribs, 0, start);
  g_array_append_vals (ribs, head, start);
}

GArray *
dw_ribs_of_line (const DwLine *line)
{
  const DwTrack      track = dw_track_of_line (line);
  g_autoptr (GArray) knots = dw_spline_fit (&track);
  GArray            *ribs = g_array_new (FALSE, FALSE, sizeof (DwRib));

  for (guint i = 1; i < knots->len; i++)
    add_ribs (line, &g_array_index (knots, DwKnot, i - 1),
              &g_array_index (knots, DwKnot, i), ribs);
  if (line->is_closed)
    close_loop (ribs);
  g_free (track.samples);
  return ribs;
}

GArray *
dw_ribs_anchors (const DwRib *ribs, int count, gboolean is_closed)
{
  g_autoptr (GArray) knots = g_array_new (FALSE, FALSE, sizeof (DwKnot));

  for (int before = 0, i = 0; i < count; i++)
    if (i == 0 || i == count - 1 || ribs[i].is_node)
      {
        const float  third = (float) (i - before) / 3;
        const DwKnot knot = { .at = ribs[i].at,
                              .in = dw_step ((DwPoint){ 0 }, ribs[i].in,
                                             -third * ribs[i].pace_in) };

        if (i > 0)
          g_array_index (knots, DwKnot, knots->len - 1).out = dw_step (
              (DwPoint){ 0 }, ribs[before].out, third * ribs[before].pace_out);
        g_array_append_val (knots, knot);
        before = i;
      }
  return dw_spline_anchors (knots, is_closed);
}
