/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/vector.h"

#include "effects/outline/paint/zoom.h"
#include "effects/outline/vector/chains.h"
#include "effects/outline/vector/ink.h"
#include "effects/outline/vector/ribs.h"
#include "effects/outline/vector/tour.h"

#define LINES_PER_BATCH 32

typedef struct
{
  const DwLine *line;
  float         z;             /* its mean */
  GArray       *centres, *ink; /* DwStroke; NULL until they are made */
} Item;

typedef struct
{
  Item            *items;
  const DwStencil *stencil; /* NULL for centre lines alone */
} Fitting;

static int
compare_depths (const void *a, const void *b)
{
  return dw_compare_floats (&((const Item *) b)->z, &((const Item *) a)->z);
}

static int
compare_layers (const void *a, const void *b)
{
  return dw_stroke_layer (a) - dw_stroke_layer (b);
}

/* The farthest first, so that within a layer nearer ink lies on top. */
static GArray *
list_items (const GArray *chains)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));

  for (guint n = 0; n < chains->len; n++)
    {
      Item item = { &g_array_index (chains, DwLine, n) };

      for (int i = 0; i < dw_line_count (item.line); i++)
        item.z +=
            dw_line_point (item.line, i)->z / (float) dw_line_count (item.line);
      g_array_append_val (items, item);
    }
  g_array_sort (items, compare_depths);
  return items;
}

static void
fit_items (int start, int end, gpointer data)
{
  const Fitting *fitting = data;

  for (Item *item = fitting->items + start; item < fitting->items + end; item++)
    {
      g_autoptr (GArray) ribs = dw_ribs_of_line (item->line);

      item->centres = g_array_new (FALSE, FALSE, sizeof (DwStroke));
      dw_ink_centres (item->line, ribs, item->centres);
      if (fitting->stencil)
        {
          item->ink = g_array_new (FALSE, FALSE, sizeof (DwStroke));
          dw_ink_shapes (item->line, ribs, fitting->stencil, item->ink);
        }
    }
}

static void
take_strokes (GArray *strokes, GArray *more)
{
  if (!more)
    return;

  g_array_append_vals (strokes, more->data, more->len);
  g_array_unref (more);
}

/* The ink too, if the drawing has an array for it. */
static gboolean
add_strokes (DwDrawing *drawing, const GArray *lines, const DwStrokes *painted,
             DwJob *job, GError **error)
{
  g_autoptr (GArray) chains = dw_lines_chain (lines, painted->painter.zoom);
  g_autoptr (GArray) items = list_items (chains);
  DwStencil          stencil = { 0 };
  Fitting fitting = { (Item *) items->data, drawing->ink ? &stencil : NULL };
  const gboolean is_done =
      dw_lines_weld (chains, job, error) &&
      (!drawing->ink || dw_stencil_paint (&stencil, painted, job, error)) &&
      dw_parallel_for (job, (int) items->len, LINES_PER_BATCH, fit_items,
                       &fitting, error);

  for (guint i = 0; i < items->len; i++)
    {
      take_strokes (drawing->strokes, fitting.items[i].centres);
      take_strokes (drawing->ink, fitting.items[i].ink);
    }
  g_free (stencil.inked);
  return is_done;
}

static void
tour_layers (GArray *array)
{
  DwStroke *strokes = (DwStroke *) array->data;

  for (int first = 0, i = 1; i <= (int) array->len; i++)
    if (i == (int) array->len || strokes[i].kind != strokes[first].kind)
      {
        dw_strokes_tour (strokes + first, i - first);
        first = i;
      }
}

/* Curves are fitted at the size that the lines were found at, where their
 * errors are known. */
DwDrawing *
dw_lines_draw (const GArray *lines, const DwStrokes *strokes, gboolean is_plain,
               DwJob *job, GError **error)
{
  const DwScene    *scene = strokes->painter.scene;
  const DwInkStyle *style = &strokes->painter.pen.style;
  const double      zoom = strokes->painter.zoom;
  const GeglMatrix3 zooming = {
    { { zoom, 0, 0 }, { 0, zoom, 0 }, { 0, 0, 1 } }
  };
  g_autoptr (DwDrawing) drawing = dw_drawing_new (scene->width, scene->height);
  const DwBox           window = drawing->window;

  if (!is_plain)
    {
      drawing->ink = dw_stroke_array_new ();
      drawing->opacity = style->intensity * style->color.a;
      drawing->paper =
          dw_ink_style_paper (style, style->separate_paper == TRUE);
    }
  /* The pieces, their chains, and the curves of both kinds. */
  if (!dw_lines_expect (3 * dw_lines_count_points (lines), error) ||
      !add_strokes (drawing, lines, strokes, job, error))
    return NULL;

  /* GLib's sort is stable. */
  if (drawing->ink)
    g_array_sort (drawing->ink, compare_layers);
  g_array_sort (drawing->strokes, compare_layers);
  tour_layers (drawing->strokes);

  dw_drawing_transform (drawing, &zooming, scene->width, scene->height);
  drawing->window = window;
  return g_steal_pointer (&drawing);
}
