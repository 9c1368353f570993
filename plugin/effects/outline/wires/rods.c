/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/wires/rods.h"

#include "effects/outline/wires/sections.h"

#define REACH                                                    \
  2.5f /* pixels from the rod's axis to its contours and its cap \
        */

/* Pixel widths in depth that tell the rod from what lies behind it: at the
 * fork, and more for each pixel along it. */
#define DEPTH_LEEWAY 4.0f
#define DEPTH_DRIFT 4.0f

static void
pinch (const DwFork *fork, const DwScene *scene, DwLinePoint *point)
{
  const float x = point->x - fork->x, y = point->y - fork->y;
  const float along = x * fork->dx + y * fork->dy,
              across = y * fork->dx - x * fork->dy;

  if (along < -REACH || along > fork->length || fabsf (across) > REACH ||
      fabsf (dw_scene_nearness (scene, point->z) - fork->nearness) >
          (DEPTH_LEEWAY + DEPTH_DRIFT * fabsf (along)) *
              dw_pixel_nearness (scene, fork->nearness))
    return;

  const float pull = across * (1.0f - dw_smoothstep (along / fork->length));

  point->x += pull * fork->dy;
  point->y -= pull * fork->dx;
}

void
dw_forks_pinch (const GArray *forks, const DwScene *scene, GArray *lines)
{
  for (guint i = 0; forks && forks->len > 0 && i < lines->len; i++)
    {
      const DwLine      *line = &g_array_index (lines, DwLine, i);
      const DwLinePoint *first = dw_line_point (line, 0);

      for (guint j = 0; first->kind != DW_LINE_WIRE && j < forks->len; j++)
        {
          const DwFork *fork = &g_array_index (forks, DwFork, j);

          /* Points are a pixel apart at most, so far ones can be skipped. */
          for (int k = 0; k < dw_line_count (line); k++)
            {
              const float spare =
                  dw_length (first[k].x - fork->x, first[k].y - fork->y) -
                  fork->length - REACH;

              if (spare < 0.0f)
                pinch (fork, scene, dw_line_point (line, k));
              else
                k += (int) (0.7f * spare);
            }
        }
    }
}

void
dw_rods_clean (const GArray *rods, DwCracks *cracks)
{
  for (guint i = 0; i < rods->len; i++)
    {
      const DwCrack middle = g_array_index (rods, DwCrack, i);

      for (int axis = 0; axis < 2; axis++)
        for (int along = -2; along < 2; along++)
          for (int aside = -1; aside <= 1; aside++)
            {
              const DwCrack crack =
                  dw_crack_along ((DwCrack){ middle.x + aside * axis,
                                             middle.y + aside * !axis, axis },
                                  along);
              const guint bits = dw_crack_bits (cracks, crack);

              if (bits && !(bits & DW_CRACK_STEP) &&
                  (bits & DW_CRACK_KIND) != DW_LINE_ID)
                dw_crack_set_kind (cracks, crack, DW_LINE_NONE);
            }
    }
}
