/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Steps from crack to crack along the middle of a bend. */
#pragma once

#include "effects/outline/find/bends.h"
#include "effects/outline/find/corner.h"

#define DW_CRACK_LINES (DW_CRACK_KIND | DW_CRACK_STEP)

typedef struct
{
  DwArm    arm;  /* the last crack, in the direction of travel */
  DwBend   bend; /* the last that was measured */
  DwVec3   faces[2];
  gboolean is_first_left;  /* of those faces */
  float    heading;        /* the share of recent cracks with axis 1 */
  guint    tail, tail_end; /* in the path */
} DwWalker;

typedef struct
{
  DwArm  arm;
  DwVec3 hinge;
  int    reach[2]; /* of the bend; 0 where it was not measured */
  int    width;
} DwStride;

static inline gboolean
dw_arm_has_first_pixel_left (DwArm arm)
{
  return arm.way == DW_ARM_UP || arm.way == DW_ARM_RIGHT;
}

/* Whether an arm leads to the picture's border, or to a crack with one of the
 * `barriers` bits that is no part of the bend. */
gboolean dw_arm_arrives (const DwCracks *cracks, DwArm arm, DwVec3 hinge,
                         guint barriers);

/* Marching squares, by the two pixels ahead. A tail goes straight to a line
 * that is one crack away, since the normals beside a line are mixed. */
DwArm dw_walker_next_arm (const DwCracks *cracks, const DwWalker *walker,
                          gboolean is_tail);

/* Marks its crack, and erases the creases inside its bend. */
void dw_stride_draw (DwCracks *cracks, DwLineKind kind, const DwStride *stride);
