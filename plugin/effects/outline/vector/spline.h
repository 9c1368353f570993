/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A track as straight runs and smooth curves, with few nodes. */
#pragma once

#include "effects/outline/vector/cubic.h"

/* DwKnots, at least two. A closed track ends with its first knot again, whose
 * index has gone once round. */
GArray *dw_spline_fit (const DwTrack *track);

/* The same spline as DwAnchors. */
GArray *dw_spline_anchors (const GArray *knots, gboolean is_closed);
