/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pixels that belong to wires: DW_WIRE_HOLE and DW_WIRE_TINTED. */
#pragma once

#include "effects/outline/wires/track.h"

typedef struct
{
  DwTracker tracker;
  GArray   *tinted; /* the DwCrack of each such pixel */
} DwFootprint;

/* Adds a wire, whose girth is `girth` + `widening` for each station. */
void dw_footprint_add (const DwFootprint *footprint, const DwStation *stations,
                       int count, float girth, float widening);

/* Adds the pixels in which the wires, as DwLines, cross or meet. */
void dw_footprint_add_knots (const DwFootprint *footprint, const GArray *wires);

/* Makes wires of the lines that lie wholly in the footprint, whose flags are
 * `mask`. They go round what was left of a knot, and would make a blot of it.
 */
void dw_footprint_adopt_crumbs (const guint8 *mask, const DwScene *scene,
                                GArray *lines);
