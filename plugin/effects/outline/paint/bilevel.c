/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A strip that is sampled at pixel centres beads, unless its width is a whole
 * number of pixels along their rows or columns. So widths are rounded to that,
 * as in a thick Bresenham line. */
#include "config.h"

#include "effects/outline/paint/bilevel.h"

#define TANGENT_POINTS 4 /* to each side */

/* Pixels of thickness: how far past a half a line must go to change, and what
 * is put down to rounding. */
#define HYSTERESIS 0.15f
#define TIE 0.02f

/* Thinner lines get one pixel and the others at least two, in any direction: a
 * curve that went from the one to the other would look broken. */
#define HAIRLINE 1.32f
#define HAIRLINE_HYSTERESIS 0.06f

void
dw_lines_make_opaque (GArray *lines, DwPen *pen, const DwScene *scene)
{
  const float opacity = pen->style.intensity * pen->style.color.a;
  const float result_pixel = (float) (scene->scale / scene->result_scale);

  if (opacity == 0.0f)
    return;

  for (guint n = 0; n < lines->len; n++)
    {
      const DwLine *line = &g_array_index (lines, DwLine, n);

      for (int i = 0; i < dw_line_count (line); i++)
        {
          DwLinePoint *point = dw_line_point (line, i);
          const float  least =
              dw_max (dw_min (pen->min_width, point->width), result_pixel);

          if (point->width > 0.0f)
            point->width = dw_max (
                point->width * dw_sat (opacity * point->color.a), least);
          point->color.a = 1.0f;
        }
    }

  pen->style.intensity = pen->style.color.a = 1.0f;
  pen->antialias = result_pixel < 1.0f;
  pen->bilevel = !pen->antialias;
}

int
dw_line_thickness (const DwLine *line, int index, const DwPen *pen, int before)
{
  const DwLinePoint *from = dw_line_point (line, index - TANGENT_POINTS),
                    *to = dw_line_point (line, index + TANGENT_POINTS);
  const float dx = fabsf (to->x - from->x), dy = fabsf (to->y - from->y);
  const float secant =
      dw_max (dw_length (dx, dy) / dw_max (dw_max (dx, dy), 1e-6f), 1.0f);
  const float width = dw_line_point (line, index)->width;
  const float exact = width * secant + TIE;
  const int   rounded =
      before > 0 && fabsf (exact - (float) before) < 0.5f + HYSTERESIS
            ? before
            : (int) (exact + 0.5f);
  const float least = dw_min (pen->min_width, width);

  if (width < HAIRLINE + (before == 1 ? HAIRLINE_HYSTERESIS : 0.0f) &&
      least <= 1.0f + TIE)
    return 1;
  return MAX (MAX (rounded, 2), (int) ceilf (least * secant - TIE));
}
