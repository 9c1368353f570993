/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/drawing.h"

static void
clear_stroke (gpointer data)
{
  g_clear_pointer (&((DwStroke *) data)->anchors, g_array_unref);
}

GArray *
dw_stroke_array_new (void)
{
  GArray *strokes = g_array_new (FALSE, FALSE, sizeof (DwStroke));

  g_array_set_clear_func (strokes, clear_stroke);
  return strokes;
}

DwDrawing *
dw_drawing_new (int width, int height)
{
  DwDrawing *drawing = g_new (DwDrawing, 1);

  *drawing = (DwDrawing){ width,
                          height,
                          .pixel_aspect = 1.0f,
                          .window = { 0, 0, width, height },
                          .strokes = dw_stroke_array_new (),
                          .opacity = 1.0f };
  return drawing;
}

void
dw_drawing_free (DwDrawing *drawing)
{
  if (!drawing)
    return;

  g_array_unref (drawing->strokes);
  g_clear_pointer (&drawing->ink, g_array_unref);
  g_free (drawing);
}

static DwPoint
map_point (const GeglMatrix3 *matrix, DwPoint point)
{
  double x = point.x, y = point.y;

  gegl_matrix3_transform_point (matrix, &x, &y);
  return (DwPoint){ (float) x, (float) y };
}

static void
transform_strokes (GArray *strokes, const GeglMatrix3 *matrix)
{
  for (guint i = 0; strokes && i < strokes->len; i++)
    {
      DwStroke *stroke = &g_array_index (strokes, DwStroke, i);

      stroke->width *= (float) dw_matrix_zoom (matrix);
      for (guint j = 0; j < stroke->anchors->len; j++)
        {
          DwAnchor *anchor = dw_stroke_anchor (stroke, j);

          *anchor = (DwAnchor){ map_point (matrix, anchor->in),
                                map_point (matrix, anchor->at),
                                map_point (matrix, anchor->out) };
        }
    }
}

void
dw_drawing_transform (DwDrawing *drawing, const GeglMatrix3 *matrix, int width,
                      int height)
{
  transform_strokes (drawing->strokes, matrix);
  transform_strokes (drawing->ink, matrix);
  drawing->window = dw_box_map (matrix, drawing->window);
  drawing->width = width;
  drawing->height = height;
}
