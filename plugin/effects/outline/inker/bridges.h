/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The points that fill a gap between lines. They are appended to an array of
 * DwLinePoints, without the gap's own two ends. */
#pragma once

#include "effects/outline/lines.h"

#define DW_CORNER_COSINE 0.6f /* a sharper turn is made as a corner */

void dw_bridge_straight (GArray *points, DwLinePoint from, DwLinePoint to);

/* From the last of the points. Both headings point into the gap. */
void dw_bridge (GArray *points, DwPoint leaving, DwLinePoint to,
                DwPoint facing);
