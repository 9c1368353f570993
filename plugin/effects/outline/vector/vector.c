/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/vector.h"

#include "effects/outline/vector/chains.h"
#include "effects/outline/vector/ink.h"
#include "effects/outline/vector/spline.h"
#include "effects/outline/vector/tour.h"

#define LINES_PER_BATCH 32

/* From the lowest up. Each is named as the key that turns it on. */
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

typedef struct
{
  const DwLine *line;
  size_t        layer;
  float         z; /* its mean */
  DwStroke      centre;
  GArray       *ink; /* DwStroke, or NULL */
} Item;

typedef struct
{
  Item            *items;
  const DwStencil *stencil; /* NULL for centre lines alone */
} Fitting;

/* A pen has one width and one colour: the line's means, and opaque. */
static Item
make_item (const DwLine *line)
{
  const int count = dw_line_count (line);
  Item      item = { line,
                     .centre = { .color.a = 1.0f, .is_closed = line->is_closed } };

  while (layers[item.layer].kind != dw_line_point (line, 0)->kind)
    item.layer++;
  item.centre.kind = layers[item.layer].name;

  for (int i = 0; i < count; i++)
    {
      const DwLinePoint *point = dw_line_point (line, i);
      const float        share = 1.0f / (float) (i + 1);
      DwColor           *color = &item.centre.color;

      item.z = dw_mix (item.z, point->z, share);
      item.centre.width = dw_mix (item.centre.width, point->width, share);
      color->r = dw_mix (color->r, point->color.r, share);
      color->g = dw_mix (color->g, point->color.g, share);
      color->b = dw_mix (color->b, point->color.b, share);
    }
  return item;
}

/* Within a layer, nearer ink lies on top. */
static int
compare_items (const void *a, const void *b)
{
  const Item *first = a, *second = b;

  if (first->layer != second->layer)
    return first->layer < second->layer ? -1 : 1;
  return dw_compare_floats (&second->z, &first->z);
}

static void
fit_items (int start, int end, gpointer data)
{
  const Fitting *fitting = data;

  for (Item *item = fitting->items + start; item < fitting->items + end; item++)
    {
      const DwTrack      track = dw_track_of_line (item->line);
      g_autoptr (GArray) knots = dw_spline_fit (&track);

      item->centre.anchors = dw_spline_anchors (knots, track.is_closed);
      if (fitting->stencil)
        {
          item->ink = g_array_new (FALSE, FALSE, sizeof (DwStroke));
          dw_ink_shape (item->line, knots, item->centre.kind, fitting->stencil,
                        item->ink);
        }
      g_free (track.samples);
    }
}

/* Takes what the items hold, even if only some were fitted. */
static void
gather (DwDrawing *drawing, const GArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      const Item *item = &g_array_index (items, Item, i);

      g_array_append_val (drawing->strokes, item->centre);
      if (item->ink)
        {
          g_array_append_vals (drawing->ink, item->ink->data, item->ink->len);
          g_array_unref (item->ink);
        }
    }
}

static void
order_layers (GArray *array)
{
  DwStroke *strokes = (DwStroke *) array->data;

  for (int first = 0, i = 1; i <= (int) array->len; i++)
    if (i == (int) array->len || strokes[i].kind != strokes[first].kind)
      {
        dw_strokes_tour (strokes + first, i - first);
        first = i;
      }
}

DwDrawing *
dw_lines_draw (const GArray *lines, const DwCracks *cracks, const DwPen *pen,
               gboolean is_plain, DwJob *job, GError **error)
{
  g_autoptr (DwDrawing) drawing =
      dw_drawing_new (cracks->scene->width, cracks->scene->height);
  g_autoptr (GArray) chains = dw_lines_chain (lines);
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (Item));
  DwStencil          stencil = { 0 };

  for (guint i = 0; i < chains->len; i++)
    {
      const Item item = make_item (&g_array_index (chains, DwLine, i));

      g_array_append_val (items, item);
    }
  g_array_sort (items, compare_items);

  if (!is_plain)
    {
      drawing->ink = dw_stroke_array_new ();
      drawing->opacity = pen->style.intensity * pen->style.color.a;
      drawing->paper =
          dw_ink_style_paper (&pen->style, pen->style.separate_paper == TRUE);
    }

  const gboolean is_done =
      (is_plain ||
       dw_stencil_paint (&stencil, lines, cracks, pen, job, error)) &&
      dw_parallel_for (
          job, (int) items->len, LINES_PER_BATCH, fit_items,
          &(Fitting){ (Item *) items->data, is_plain ? NULL : &stencil },
          error);

  g_free (stencil.inked);
  gather (drawing, items);
  if (!is_done)
    return NULL;

  order_layers (drawing->strokes);
  return g_steal_pointer (&drawing);
}
