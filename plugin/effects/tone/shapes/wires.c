/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Wires and railings are too thin for a tone, and would leave lumps beside the
 * line that Outline draws for them. What lies behind them closes over them. */
#include "config.h"

#include "core/scene/geometry.h"
#include "effects/tone/shapes/sheet.h"

#define WIDEST 2.2f /* pixels */

typedef struct
{
  const DwScene *scene;
  guint32       *labels;
  int            widest;
  int            dx, dy; /* across the wires */
} Closing;

static gboolean
is_before (const DwScene *scene, int x, int y, int dx, int dy)
{
  return dw_clamped_depth (scene, x + dx, y + dy) >
             dw_clamped_depth (scene, x, y) &&
         dw_depth_jumps (scene, x, y, dx, dy);
}

/* Of the wire that starts at (x, y); 0 if none does. */
static int
measure_wire (const Closing *work, int x, int y)
{
  const int dx = work->dx, dy = work->dy;

  if (!is_before (work->scene, x, y, -dx, -dy))
    return 0;

  for (int width = 1; width <= work->widest && x < work->scene->width &&
                      y < work->scene->height;
       width++, x += dx, y += dy)
    if (is_before (work->scene, x, y, dx, dy))
      return width;
  return 0;
}

/* Spreads a label over `count` pixels from (x, y) on, against `way`. It comes
 * from beyond the wire's anti-aliased fringe, unless something else is there.
 */
static void
close_from (const Closing *work, int x, int y, int way, int count)
{
  const DwScene *scene = work->scene;
  const int      dx = way * work->dx, dy = way * work->dy;
  const int      reach = dw_depth_jumps (scene, x + dx, y + dy, dx, dy) ? 1 : 2;
  const guint32  label = work->labels[dw_scene_clamped_index (
       scene, x + reach * dx, y + reach * dy)];

  for (int n = -1; n < count; n++)
    work->labels[dw_scene_clamped_index (scene, x - n * dx, y - n * dy)] =
        label;
}

/* Rows if `dx` is set, else columns. */
static void
close_lines (int start, int end, gpointer data)
{
  const Closing *work = data;
  const int      dx = work->dx, dy = work->dy;

  for (int y = dx ? start : 0; y < (dx ? end : work->scene->height); y++)
    for (int x = dx ? 0 : start; x < (dx ? work->scene->width : end); x++)
      {
        const int width = measure_wire (work, x, y), last = width - 1;

        if (width == 0)
          continue;
        close_from (work, x, y, -1, width / 2);
        close_from (work, x + last * dx, y + last * dy, 1, width - width / 2);
      }
}

gboolean
dw_wires_close_over (const DwSheet *sheet, guint32 *labels, DwJob *job,
                     GError **error)
{
  const DwScene *scene = sheet->scene;
  const int      widest = (int) lroundf (WIDEST * dw_sheet_unit (sheet));

  return dw_parallel_for (job, scene->height, DW_BAND_ROWS, close_lines,
                          &(Closing){ scene, labels, widest, 1, 0 }, error) &&
         dw_parallel_for (job, scene->width, DW_SPAN, close_lines,
                          &(Closing){ scene, labels, widest, 0, 1 }, error);
}
