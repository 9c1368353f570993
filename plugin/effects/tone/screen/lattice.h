/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The thresholds of dots, lines and crossed lines. */
#pragma once

#include "effects/tone/screen/spots.h"
#include "effects/tone/screen/tile.h"

/* Unless it `is_smooth`, no dot or hole has fewer than `least` pixels. */
gboolean dw_lattice_fill (DwTile *tile, DwPattern pattern, DwCell cell,
                          int least, gboolean is_smooth, GError **error);
