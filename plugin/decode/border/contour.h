/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a photo's surfaces part, as far as its depth map and matte tell. */
#pragma once

#include "decode/border/cells.h"

typedef enum
{
  DW_FROM_DEPTH,
  DW_FROM_MATTE,   /* which covers the nearer side */
  DW_FROM_HOLDOUT, /* a matte that covers the farther side */
  DW_FROM_NOTHING, /* a matte's rim that has one depth on both sides */
} DwContourSource;

typedef struct
{
  int             x, y;
  float           near, far; /* the nearness of each side */
  float           doubt;     /* pixels to each side whose depth is neither's */
  DwContourSource source;
  float up_x, up_y; /* the unit vector to the nearer side; 0 on a matte's rim */
  float certainty;  /* from 0 to 1 */
} DwContourPoint;

/* DwContourPoints, row by row. `nearness` runs over a range of about 1, and
 * `matte` has no values if there is none. `unit` is as in survey.h. */
GArray *dw_contour_find (const DwCells *nearness, const DwCells *matte,
                         gboolean finds_steps, float unit, GError **error);
