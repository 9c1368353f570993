/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tilings of a plane and of a ball. Patches are measured in cells. */
#pragma once

#include "effects/common/surface-grid.h"

/* What a patch shows of a honeycomb. */
typedef struct
{
  float  lines;     /* the share that they cover */
  float  inset;     /* 0 on the cell's border, and about 1 in its middle */
  float  sharpness; /* 1, down to 0 where cells are too small to tell apart */
  DwVec3 centre;    /* of the cell */
} DwHexagon;

/* In the plane of x and y; `line` is the lines' width. */
DwHexagon dw_hexagon_on_plane (const DwPatch *patch, float line);

/* For these two, the patch lies on a ball of this radius round the origin. A
 * whole number of cells goes round it, so their size is a little off. */
DwHexagon dw_hexagon_on_ball (const DwPatch *patch, float radius, float line);
float     dw_squares_on_ball (const DwPatch *patch, float radius, float line);
