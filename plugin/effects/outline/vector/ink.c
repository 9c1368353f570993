/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A curve has one colour, so a line is cut where its kind changes, or its
 * colour has changed enough. Each piece is a plain stroke if it can be, and
 * else a filled outline. */
#include "config.h"

#include "effects/outline/vector/ink.h"

#include "effects/outline/vector/ribbon.h"
#include "effects/outline/vector/spline.h"

/* What passes for the same: a share of the greatest width; and a difference in
 * opacity, or in the root of a channel's light. */
#define SAME_WIDTH 0.05f
#define SAME_COLOR 0.06f

#define TUCKED_WIDTH 2.0f /* pixels; a thinner line would come loose */
#define STRAIGHT_ON 0.99f /* the cosine of a turn that is no corner */
#define HAIRLINE 0.05f    /* pixels; the least width of a centre line */

/* From the lowest up. */
static const struct
{
  DwLineKind  kind;
  const char *name;
} layers[] = {
  { DW_LINE_TEXTURE, "textures" },   { DW_LINE_FOLD, "folds" },
  { DW_LINE_MATERIAL, "materials" }, { DW_LINE_ID, "ids" },
  { DW_LINE_BEVEL, "bevels" },       { DW_LINE_CREASE, "creases" },
  { DW_LINE_WIRE, "wires" },         { DW_LINE_SILHOUETTE, "silhouettes" },
};

static const char *
name_of (DwLineKind kind)
{
  int layer = 0;

  while (layers[layer].kind != kind)
    layer++;
  return layers[layer].name;
}

int
dw_stroke_layer (const DwStroke *stroke)
{
  int layer = 0;

  while (layers[layer].name != stroke->kind)
    layer++;
  return layer;
}

static DwStroke
make_centre (const DwRib *ribs, int count, gboolean is_closed)
{
  DwStroke stroke = { name_of (ribs[0].kind),
                      { .a = 1.0f },
                      0.0f,
                      dw_ribs_anchors (ribs, count, is_closed),
                      is_closed };

  /* The last rib may be of the next kind. */
  for (int i = 0; i < count - 1; i++)
    {
      const float share = 1.0f / (float) (i + 1);

      stroke.width = dw_mix (stroke.width, ribs[i].width, share);
      stroke.color.r = dw_mix (stroke.color.r, ribs[i].color.r, share);
      stroke.color.g = dw_mix (stroke.color.g, ribs[i].color.g, share);
      stroke.color.b = dw_mix (stroke.color.b, ribs[i].color.b, share);
    }
  stroke.width = dw_max (stroke.width, HAIRLINE);
  return stroke;
}

void
dw_ink_centres (const DwLine *line, const GArray *ribs, GArray *strokes)
{
  const DwRib *all = (const DwRib *) ribs->data;
  const int    end = (int) ribs->len - 1;

  for (int first = 0, last = 1; last <= end; last++)
    if (last == end || all[last].kind != all[first].kind)
      {
        const DwStroke stroke =
            make_centre (all + first, last - first + 1,
                         line->is_closed && last - first == end);

        g_array_append_val (strokes, stroke);
        first = last;
      }
}

/* At the border, a line runs straight on, and well out of the picture. */
static void
run_out (GArray *ribs, gboolean is_last)
{
  DwRib *end = &g_array_index (ribs, DwRib, is_last ? ribs->len - 1 : 0);
  DwRib  beyond = *end;

  beyond.at = dw_step (end->at, end->in,
                       (is_last ? 1.0f : -1.0f) * (0.5f + end->width));
  beyond.pace_in = beyond.pace_out = 0.0f;
  end->is_node = end->pace_in > 0.0f;
  *(is_last ? &end->pace_out : &end->pace_in) = 0.0f;
  g_array_insert_val (ribs, is_last ? ribs->len : 0, beyond);
}

/* A round end would come just through the line of the object that hides it, so
 * it stops a rib short. */
static void
tuck_in (GArray *ribs, gboolean is_last, const DwStencil *stencil)
{
  const guint   index = is_last ? ribs->len - 1 : 0;
  const DwRib  *end = &g_array_index (ribs, DwRib, index);
  const DwPoint way = is_last ? end->in : dw_way (end->out, (DwPoint){ 0 });

  if (ribs->len > 2 && end->width >= TUCKED_WIDTH &&
      stencil->painter->pen.align != DW_ALIGN_INSIDE &&
      dw_stencil_measure (stencil, end->at, end->z, way, TUCKED_WIDTH)
              .to_nearer < TUCKED_WIDTH)
    g_array_remove_index (ribs, index);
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

/* Never at a corner, whose join would then belong to neither piece. */
static gboolean
starts_piece (const DwRib *rib, const DwRib *first)
{
  return (rib->kind != first->kind ||
          !is_same_color (rib->color, first->color)) &&
         dw_dot (rib->in, rib->out) > STRAIGHT_ON;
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

/* It has no anchors if it is too small to have a border. */
static DwStroke
shape_piece (const DwRibbon *ribbon, gboolean is_loop, const DwStencil *stencil)
{
  gboolean           is_clipped;
  g_autoptr (GArray) border = dw_ribbon_border (ribbon, stencil, &is_clipped);
  DwStroke           stroke = { name_of (ribbon->ribs[0].kind),
                                ribbon->ribs[(ribbon->count - 1) / 2].color,
                      is_clipped ? 0.0f : even_width (ribbon) };

  stroke.is_closed = stroke.width == 0.0f || is_loop;
  if (stroke.width > 0.0f)
    stroke.anchors = dw_ribs_anchors (ribbon->ribs, ribbon->count, is_loop);
  else if (border->len > 2)
    {
      g_autoptr (GArray) knots = dw_spline_fit (
          &(DwTrack){ (DwSample *) border->data, (int) border->len, TRUE });

      stroke.anchors = dw_spline_anchors (knots, TRUE);
    }
  return stroke;
}

/* Pieces overlap, so as to leave no seam: by a round end, or else by a rib. In
 * faded ink that would show as a bead, so there they are cut square. */
static DwRibbon
cut_piece (const GArray *ribs, int first, int last, int end)
{
  const DwRib *all = (const DwRib *) ribs->data;
  DwRibbon     ribbon = { all + first,
                          last - first + 1,
                          { first == 0 || all[first].color.a == 1.0f,
                            last == end || all[last].color.a == 1.0f } };

  ribbon.count +=
      ribbon.is_round[1] && all[last].side != 0 && last + 1 < (int) ribs->len;
  return ribbon;
}

void
dw_ink_shapes (const DwLine *line, GArray *ribs, const DwStencil *stencil,
               GArray *strokes)
{
  const DwRib second = g_array_index (ribs, DwRib, 1);

  if (line->is_closed)
    g_array_append_val (ribs, second);
  for (int which = 0; which < 2 && !line->is_closed; which++)
    if (line->ends[which] == DW_END_BORDER)
      run_out (ribs, which);
    else if (line->ends[which] == DW_END_JOINED)
      tuck_in (ribs, which, stencil);

  const DwRib *all = (const DwRib *) ribs->data;
  const int    end = (int) ribs->len - 1 - line->is_closed;

  for (int first = 0, last = 1; last <= end; last++)
    if (last == end || starts_piece (&all[last], &all[first]))
      {
        const DwRibbon ribbon = cut_piece (ribs, first, last, end);
        const DwStroke stroke = shape_piece (
            &ribbon, line->is_closed && last - first == end, stencil);

        if (stroke.anchors)
          g_array_append_val (strokes, stroke);
        first = last;
      }
}
