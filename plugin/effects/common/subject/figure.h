/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Figure-ground segmentation of depth. Each point of an occluding contour votes
 * for the heights that part its two sides. What stands above the best of them,
 * and is not the floor, falls into connected components, and the figures are
 * those that own most of the contours. */
#pragma once

#include "effects/common/subject/height-map.h"

/* For each cell, whether it is part of the main figures; or with a height in
 * `pick`, and not NaN, of those that reach it. Free it with g_free. */
guint8 *dw_find_figure (const DwHeightMap *map, float pick);
