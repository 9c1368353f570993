/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a wire widens into a rod with two contours. */
#pragma once

#include "effects/outline/lines.h"

typedef struct
{
  float x, y;
  float dx, dy; /* towards the wider part */
  float length; /* pixels over which the contours part */
  float nearness;
} DwFork;

/* Draws the contours together, so that they leave each fork as one line. */
void dw_forks_pinch (const GArray *forks, const DwScene *scene, GArray *lines);
