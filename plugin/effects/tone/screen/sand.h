/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The thresholds of sand tone. */
#pragma once

#include "effects/tone/screen/tile.h"

/* A 10% tone has about as many grains as it would have dots of that `period`.
 * No grain or hole has fewer than `least` pixels. */
gboolean dw_sand_fill (DwTile *tile, double period, int least, int seed,
                       gboolean is_smooth, GError **error);
