/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rods that are just wide enough for two contours. */
#pragma once

#include "effects/outline/find/cracks.h"

/* Where a wire widens into one. */
typedef struct
{
  float x, y;
  float dx, dy; /* towards the wider part */
  float length; /* pixels over which the contours part */
  float nearness;
} DwFork;

/* Draws the contours together, so that they leave each fork as one line. */
void dw_forks_pinch (const GArray *forks, const DwScene *scene, GArray *lines);

/* Leaves only silhouettes and ID borders round the pixels of `rods`, which are
 * DwCracks. Any other line there would put beads on them. */
void dw_rods_clean (const GArray *rods, DwCracks *cracks);
