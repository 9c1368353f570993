/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The border of a stroke's ink. */
#pragma once

#include "effects/outline/vector/ribs.h"
#include "effects/outline/vector/stencil.h"
#include "effects/outline/vector/track.h"

typedef struct
{
  const DwRib *ribs;
  int          count;
  gboolean     is_round[2]; /* at each end; else it is cut square */
} DwRibbon;

/* The DwSamples of a closed track, to be filled by the non-zero rule. Sets
 * `is_clipped` if the stencil cut any of it. */
GArray *dw_ribbon_border (const DwRibbon *ribbon, const DwStencil *stencil,
                          gboolean *is_clipped);
