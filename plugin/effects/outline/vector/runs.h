/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The straight stretches of a track. */
#pragma once

#include "effects/outline/vector/track.h"

typedef struct
{
  int    first, last;
  DwAxis axis;
} DwEdge;

/* DwEdges, in order from the index that `vertex` gets: an end, a corner, or the
 * seam of a loop. Their indices may pass the end of a closed track. */
GArray *dw_track_runs (const DwTrack *track, int *vertex);
