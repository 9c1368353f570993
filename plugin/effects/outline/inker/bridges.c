/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/inker/bridges.h"

#include "effects/outline/inker/along.h"

/* Appends the points between two others, on a cubic Bézier curve. */
static void
add_curve (GArray *points, DwLinePoint from, DwPoint first, DwPoint second,
           DwLinePoint to)
{
  const int steps = (int) ceilf (dw_point_distance (&from, &to));

  for (int i = 1; i < steps; i++)
    {
      const float t = (float) i / (float) steps, s = 1.0f - t;
      DwLinePoint point = t < 0.5f ? from : to;

      point.x = s * s * (s * from.x + 3.0f * t * first.x) +
                t * t * (3.0f * s * second.x + t * to.x);
      point.y = s * s * (s * from.y + 3.0f * t * first.y) +
                t * t * (3.0f * s * second.y + t * to.y);
      point.z = dw_mix (from.z, to.z, t);
      point.strength = dw_mix (from.strength, to.strength, t);
      g_array_append_val (points, point);
    }
}

void
dw_bridge_straight (GArray *points, DwLinePoint from, DwLinePoint to)
{
  const DwPoint third = { (to.x - from.x) / 3.0f, (to.y - from.y) / 3.0f };

  add_curve (points, from, (DwPoint){ from.x + third.x, from.y + third.y },
             (DwPoint){ to.x - third.x, to.y - third.y }, to);
}

static DwPoint
ahead_of (const DwLinePoint *end, DwPoint heading, float distance)
{
  return (DwPoint){ end->x + distance * heading.x,
                    end->y + distance * heading.y };
}

void
dw_bridge (GArray *points, DwPoint leaving, DwLinePoint to, DwPoint facing)
{
  const DwLinePoint from = g_array_index (points, DwLinePoint, points->len - 1);
  const DwPoint     gap = { to.x - from.x, to.y - from.y };
  const float       length = dw_length (gap.x, gap.y);

  to.owner_side = from.owner_side;
  if (-dw_dot (leaving, facing) > DW_CORNER_COSINE)
    {
      add_curve (points, from, ahead_of (&from, leaving, length / 3.0f),
                 ahead_of (&to, facing, length / 3.0f), to);
      return;
    }

  const float   run = dw_cross (gap, facing) / dw_cross (leaving, facing);
  const DwPoint meeting =
      ahead_of (&from, leaving, dw_clamp (run, 0.0f, 2.0f * length));
  DwLinePoint corner = from;

  corner.x = meeting.x;
  corner.y = meeting.y;
  dw_bridge_straight (points, from, corner);
  g_array_append_val (points, corner);
  dw_bridge_straight (points, corner, to);
}
