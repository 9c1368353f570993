/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/wires/joints.h"

#include "core/settings/param.h"
#include "effects/outline/wires/sections.h"

#define REACH 4            /* pixels */
#define DEPTH_LEEWAY 40.0f /* pixel widths; wires recede steeply */
#define AHEAD 0.3f         /* the cosine of the widest turn */

static gpointer
key_at (const DwScene *scene, int x, int y)
{
  return GSIZE_TO_POINTER (dw_scene_clamped_index (scene, x, y));
}

/* The nearest of the points by pixel that lies ahead of an end, or NULL. */
static const DwLinePoint *
find_ahead (GHashTable *points, const DwScene *scene, const DwLinePoint *end,
            const DwLinePoint *inner)
{
  const float        dx = end->x - inner->x, dy = end->y - inner->y;
  const float        nearness = dw_scene_nearness (scene, end->z);
  const DwLinePoint *best = NULL;
  float              least = REACH;

  for (int y = (int) end->y - REACH; y <= (int) end->y + REACH; y++)
    for (int x = (int) end->x - REACH; x <= (int) end->x + REACH; x++)
      {
        const DwLinePoint *point =
            g_hash_table_lookup (points, key_at (scene, x, y));
        const float distance =
            point ? dw_length (point->x - end->x, point->y - end->y) : INFINITY;

        if (point && distance < least &&
            (point->x - end->x) * dx + (point->y - end->y) * dy >
                AHEAD * distance * dw_length (dx, dy) &&
            fabsf (dw_scene_nearness (scene, point->z) - nearness) <
                DEPTH_LEEWAY * dw_pixel_nearness (scene, nearness))
          {
            least = distance;
            best = point;
          }
      }
  return best;
}

static void
run_on (const DwLine *wire, int which, DwPoint goal)
{
  const DwLinePoint end = *dw_line_point (wire, which ? G_MAXINT : 0);
  const int count = (int) ceilf (dw_length (goal.x - end.x, goal.y - end.y));

  for (int i = 1; i <= count; i++)
    {
      DwLinePoint point = end;

      point.x = dw_mix (end.x, goal.x, (float) i / (float) count);
      point.y = dw_mix (end.y, goal.y, (float) i / (float) count);
      g_array_insert_val (wire->points, which ? wire->points->len : 0, point);
    }
}

void
dw_wires_join (const GArray *wires, const DwScene *scene)
{
  g_autoptr (GHashTable) points = g_hash_table_new (NULL, NULL);
  g_autofree DwPoint    *goals = g_new (DwPoint, 2 * (size_t) wires->len);
  const DwLine          *lines = (const DwLine *) wires->data;

  for (guint i = 0; i < wires->len; i++)
    for (int j = 0; j < dw_line_count (&lines[i]); j++)
      {
        DwLinePoint *point = dw_line_point (&lines[i], j);

        g_hash_table_insert (
            points, key_at (scene, (int) point->x, (int) point->y), point);
      }

  /* All are sought first, since a line that grows moves in memory. */
  for (guint i = 0; i < 2 * wires->len; i++)
    {
      const DwLine      *wire = &lines[i / 2];
      const int          last = dw_line_count (wire) - 1;
      const DwLinePoint *end = dw_line_point (wire, i % 2 ? last : 0);
      const DwLinePoint *goal =
          wire->is_closed
              ? NULL
              : find_ahead (points, scene, end,
                            dw_line_point (wire, i % 2 ? last - 2 : 2));

      goals[i] =
          goal ? (DwPoint){ goal->x, goal->y } : (DwPoint){ end->x, end->y };
    }
  for (guint i = 0; i < 2 * wires->len; i++)
    if (!lines[i / 2].is_closed)
      run_on (&lines[i / 2], (int) (i % 2), goals[i]);
}
