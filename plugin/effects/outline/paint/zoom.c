/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/paint/zoom.h"

DwZoom
dw_zoom_between (const DwScene *original, const DwScene *scene)
{
  const DwBox  from = dw_scene_frame (original), to = dw_scene_frame (scene);
  const double x = to.width / from.width, y = to.height / from.height;

  return (
      DwZoom){ (float) x,
               (float) y,
               { (float) (to.x - from.x * x), (float) (to.y - from.y * y) } };
}

void
dw_lines_zoom (GArray *lines, const DwZoom *zoom)
{
  for (guint n = 0; n < lines->len; n++)
    {
      const DwLine *line = &g_array_index (lines, DwLine, n);

      for (int i = 0; i < dw_line_count (line); i++)
        {
          DwLinePoint *point = dw_line_point (line, i);

          point->x = point->x * zoom->x + zoom->shift.x;
          point->y = point->y * zoom->y + zoom->shift.y;
          point->width *= zoom->y;
          point->slopes[DW_OWNER] /= zoom->y;
          point->slopes[DW_OTHER] /= zoom->y;
        }
    }
}
