/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A curve has one colour, so a line is cut where its colour has changed enough.
 * Each piece is a plain stroke if it can be, and else a filled outline. */
#include "config.h"

#include "effects/outline/vector/ink.h"

#include "effects/outline/vector/ribbon.h"
#include "effects/outline/vector/spline.h"

/* Ribs are a pixel apart, or this share of the width if that is more. */
#define RIB_SPACING 0.0625f
#define LEAST_CURVE_RIBS 4

#define SAME_WIDTH 0.06f /* as a share of the greatest */
#define SAME_COLOR 0.06f /* in opacity, and in the root of a channel's light \
                          */
#define REFIT_TOLERANCE 0.1f /* pixels, for a piece of the centre line */

/* The width, side and colour at a fractional index. */
static DwRib
make_rib (const DwLine *line, float index, DwPoint at, DwPoint tangent)
{
  const float        share = index - floorf (index);
  const DwLinePoint *from = dw_line_point (line, (int) index),
                    *to = dw_line_point (line, (int) index + 1);
  const DwLinePoint *nearest = share < 0.5f ? from : to;

  return (DwRib){ at,
                  tangent,
                  tangent,
                  FALSE,
                  dw_mix (from->width, to->width, share),
                  nearest->side,
                  nearest->color };
}

/* Those after the first knot, up to the second. */
static void
add_ribs (const DwLine *line, const DwKnot *from, const DwKnot *to,
          GArray *ribs)
{
  const gboolean is_straight = dw_dot (from->out, from->out) == 0.0f;
  const DwPoint  chord = dw_way (from->at, to->at);
  const DwCubic  cubic = {
     { { 0 },
      is_straight ? dw_step ((DwPoint){ 0 }, chord, 1.0f / 3) : from->out,
      is_straight ? dw_step ((DwPoint){ 0 }, chord, 2.0f / 3)
                   : dw_step (chord, to->in, 1.0f),
       chord }
  };
  const float n_points = (float) (to->index - from->index);
  const float spacing =
      dw_max (RIB_SPACING * dw_line_point (line, from->index)->width, 1.0f);
  const int count = MAX ((int) ceilf (n_points / spacing),
                         is_straight ? 1 : LEAST_CURVE_RIBS);

  for (int i = 0; i <= count; i++)
    {
      const float t = (float) i / (float) count;
      DwRib       rib =
          make_rib (line, (float) from->index + t * n_points,
                    dw_step (from->at, dw_cubic_at (&cubic, t), 1.0f),
                    dw_heading ((DwPoint){ 0 }, dw_cubic_velocity (&cubic, t)));

      rib.is_node = i == count;
      if (i > 0 || ribs->len == 0)
        g_array_append_val (ribs, rib);
      else
        g_array_index (ribs, DwRib, ribs->len - 1).out = rib.out;
    }
}

/* At the border, a line runs well out of the picture. `sense` is −1 or 1. */
static DwRib
rib_beyond (DwRib *end, float sense)
{
  DwRib rib = *end;

  rib.at = dw_step (end->at, end->in, sense * (0.5f + end->width));
  end->is_node = FALSE;
  return rib;
}

static GArray *
list_ribs (const DwLine *line, const GArray *knots)
{
  GArray *ribs = g_array_new (FALSE, FALSE, sizeof (DwRib));

  for (guint i = 1; i < knots->len; i++)
    add_ribs (line, &g_array_index (knots, DwKnot, i - 1),
              &g_array_index (knots, DwKnot, i), ribs);

  for (int end = 0; end < 2 && !line->is_closed; end++)
    if (line->ends[end] == DW_END_BORDER)
      {
        const DwRib rib =
            rib_beyond (&g_array_index (ribs, DwRib, end ? ribs->len - 1 : 0),
                        end ? 1.0f : -1.0f);

        g_array_insert_val (ribs, end ? ribs->len : 0, rib);
      }

  /* A loop goes a step past its start, and so gets its last join. */
  if (line->is_closed)
    {
      const DwRib second = g_array_index (ribs, DwRib, 1);

      g_array_index (ribs, DwRib, ribs->len - 1).out =
          g_array_index (ribs, DwRib, 0).out;
      g_array_append_val (ribs, second);
    }
  return ribs;
}

static gboolean
is_same_light (float a, float b)
{
  return fabsf (sqrtf (dw_sat (a)) - sqrtf (dw_sat (b))) <= SAME_COLOR;
}

static gboolean
is_same_color (DwColor a, DwColor b)
{
  return is_same_light (a.r, b.r) && is_same_light (a.g, b.g) &&
         is_same_light (a.b, b.b) && fabsf (a.a - b.a) <= SAME_COLOR;
}

/* 0 unless a round pen of one width could draw it. */
static float
even_width (const DwRibbon *ribbon)
{
  float least = INFINITY, most = 0.0f;

  for (int i = 0; i < ribbon->count; i++)
    {
      if (ribbon->ribs[i].side != 0)
        return 0.0f;
      least = dw_min (least, ribbon->ribs[i].width);
      most = dw_max (most, ribbon->ribs[i].width);
    }
  return ribbon->is_round[0] && ribbon->is_round[1] &&
                 most - least <= SAME_WIDTH * most
             ? dw_mix (least, most, 0.5f)
             : 0.0f;
}

static GArray *
fit_anchors (DwSample *samples, int count, gboolean is_closed)
{
  g_autoptr (GArray) knots =
      dw_spline_fit (&(DwTrack){ samples, count, is_closed });

  return dw_spline_anchors (knots, is_closed);
}

static GArray *
refit_centre (const DwRibbon *ribbon)
{
  g_autofree DwSample *samples = g_new (DwSample, ribbon->count);

  for (int i = 0; i < ribbon->count; i++)
    samples[i] = (DwSample){ ribbon->ribs[i].at, REFIT_TOLERANCE,
                             ribbon->ribs[i].is_node };
  return fit_anchors (samples, ribbon->count, FALSE);
}

/* `whole` is the centre line's spline if the ribbon is just that, or NULL. */
static DwStroke
shape_piece (const DwRibbon *ribbon, const GArray *whole, gboolean is_closed,
             const DwStencil *stencil)
{
  gboolean           is_clipped;
  g_autoptr (GArray) border = dw_ribbon_border (ribbon, stencil, &is_clipped);
  DwStroke stroke = { .color = ribbon->ribs[(ribbon->count - 1) / 2].color,
                      .width = is_clipped ? 0.0f : even_width (ribbon) };

  stroke.is_closed = stroke.width == 0.0f || (whole && is_closed);
  if (stroke.width > 0.0f)
    stroke.anchors =
        whole ? dw_spline_anchors (whole, is_closed) : refit_centre (ribbon);
  else if (border->len > 2)
    stroke.anchors =
        fit_anchors ((DwSample *) border->data, (int) border->len, TRUE);
  return stroke;
}

void
dw_ink_shape (const DwLine *line, const GArray *knots, const char *kind,
              const DwStencil *stencil, GArray *ink)
{
  g_autoptr (GArray) list = list_ribs (line, knots);
  const DwRib       *ribs = (const DwRib *) list->data;
  const int          end = (int) list->len - 1;
  const gboolean     is_extended =
      !line->is_closed &&
      (line->ends[0] == DW_END_BORDER || line->ends[1] == DW_END_BORDER);

  for (int first = 0, last = 1; last <= end; last++)
    if (last == end || !is_same_color (ribs[first].color, ribs[last].color))
      {
        /* Round ends would overlap, and show through faded ink as beads. */
        const DwRibbon ribbon = { ribs + first,
                                  last - first + 1,
                                  { first == 0 || ribs[first].color.a == 1.0f,
                                    last == end ||
                                        ribs[last].color.a == 1.0f } };
        DwStroke       stroke = shape_piece (
                  &ribbon, ribbon.count > end && !is_extended ? knots : NULL,
                  line->is_closed, stencil);

        stroke.kind = kind;
        if (stroke.anchors)
          g_array_append_val (ink, stroke);
        first = last;
      }
}
