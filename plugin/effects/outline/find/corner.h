/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pixel corners at which cracks meet. */
#pragma once

#include <string.h>

#include "core/vector.h"
#include "effects/outline/find/cracks.h"

/* The four cracks at a corner, clockwise. */
enum
{
  DW_ARM_UP,
  DW_ARM_RIGHT,
  DW_ARM_DOWN,
  DW_ARM_LEFT,
  DW_N_ARMS
};

/* One crack of the top left corner of pixel (x, y), leading away from it. */
typedef struct
{
  int x, y;
  int way;
} DwArm;

static inline DwCrack
dw_arm_crack (DwArm arm)
{
  return (DwCrack){ arm.x - (arm.way != DW_ARM_RIGHT),
                    arm.y - (arm.way != DW_ARM_DOWN), arm.way % 2 };
}

/* The same crack from its other end. */
static inline DwArm
dw_arm_reverse (DwArm arm)
{
  return (DwArm){ arm.x + (arm.way == DW_ARM_RIGHT) - (arm.way == DW_ARM_LEFT),
                  arm.y + (arm.way == DW_ARM_DOWN) - (arm.way == DW_ARM_UP),
                  (arm.way + 2) % DW_N_ARMS };
}

/* The kind of line on one arm of the corner that `at` starts from. */
static inline DwLineKind
dw_corner_kind (const DwCracks *cracks, DwArm at, int way)
{
  return dw_crack_kind (cracks, dw_arm_crack ((DwArm){ at.x, at.y, way }));
}

static inline gboolean
dw_corner_is_on_border (const DwScene *scene, DwArm at)
{
  return at.x <= 0 || at.y <= 0 || at.x >= scene->width ||
         at.y >= scene->height;
}

static inline int
dw_corner_count_lines (const DwCracks *cracks, DwArm at)
{
  int count = 0;

  if (!dw_corner_is_on_border (cracks->scene, at))
    {
      const guint8 *above =
          &cracks->map[2 * dw_scene_index (cracks->scene, at.x - 1, at.y - 1)];

      return ((above[0] & DW_CRACK_KIND) != 0) +
             ((above[1] & DW_CRACK_KIND) != 0) +
             ((above[3] & DW_CRACK_KIND) != 0) +
             ((above[2 * (size_t) cracks->scene->width] & DW_CRACK_KIND) != 0);
    }

  for (int way = 0; way < DW_N_ARMS; way++)
    count += dw_corner_kind (cracks, at, way) != DW_LINE_NONE;
  return count;
}

/* Whether a line stops at this corner, inside the picture, and meets nothing.
 */
static inline gboolean
dw_corner_is_loose_end (const DwCracks *cracks, DwArm at)
{
  return !dw_corner_is_on_border (cracks->scene, at) &&
         dw_corner_count_lines (cracks, at) == 1;
}

/* Moves on to the row's next crack that is a line and not yet linked; FALSE if
 * there is none. Start from axis −1. */
static inline gboolean
dw_cracks_next_in_row (const DwCracks *cracks, DwCrack *crack)
{
  const guint8 *row =
      &cracks->map[2 * dw_scene_index (cracks->scene, 0, crack->y)];
  const int end = 2 * cracks->scene->width;

  for (int i = dw_skip_zeros (row, 2 * crack->x + crack->axis + 1, end);
       i < end; i = dw_skip_zeros (row, i + 1, end))
    if ((row[i] & DW_CRACK_KIND) && !(row[i] & DW_CRACK_LINKED))
      {
        *crack = (DwCrack){ i / 2, crack->y, i % 2 };
        return TRUE;
      }
  return FALSE;
}

/* The arm that leads up or left along a crack. */
static inline DwArm
dw_arm_of (DwCrack crack)
{
  return (DwArm){ crack.x + 1, crack.y + 1,
                  crack.axis == 0 ? DW_ARM_UP : DW_ARM_LEFT };
}

/* Whether a line stops at either end of this crack of it. */
static inline gboolean
dw_crack_hangs_loose (const DwCracks *cracks, DwCrack crack)
{
  return dw_corner_is_loose_end (cracks, dw_arm_of (crack)) ||
         dw_corner_is_loose_end (cracks, dw_arm_reverse (dw_arm_of (crack)));
}
