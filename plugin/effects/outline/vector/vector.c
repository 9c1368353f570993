/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/vector.h"

DwDrawing *
dw_lines_draw (const GArray *lines, const DwScene *scene, const DwPen *pen,
               gboolean is_plain, DwJob *job, GError **error)
{
  DwDrawing *drawing = dw_drawing_new (scene->width, scene->height);

  for (guint i = 0; i < lines->len; i++)
    {
      const DwLine  *line = &g_array_index (lines, DwLine, i);
      const DwStroke stroke = { "lines", pen->style.color, pen->width,
                                g_array_new (FALSE, FALSE, sizeof (DwAnchor)),
                                line->is_closed };

      for (int j = 0; j < dw_line_count (line); j++)
        {
          const DwPoint  at = { dw_line_point (line, j)->x,
                                dw_line_point (line, j)->y };
          const DwAnchor anchor = { at, at, at };

          g_array_append_val (stroke.anchors, anchor);
        }
      g_array_append_val (drawing->strokes, stroke);
    }
  return drawing;
}
