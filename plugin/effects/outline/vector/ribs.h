/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A fitted stroke as a row of cross-sections, where it can be cut exactly. */
#pragma once

#include "effects/outline/plane.h"

typedef struct
{
  DwPoint at;
  DwPoint in, out; /* unit tangents, which differ at a corner */

  /* The spline's speed before and after, in pixels to a rib; 0 if straight. */
  float    pace_in, pace_out;
  gboolean is_node;

  DwLineKind kind;
  float      z;
  float      width;
  int        side; /* as in DwLinePoint */
  DwColor    color;
} DwRib;

/* The DwRibs of the spline that fits a line. A loop ends as it began. */
GArray *dw_ribs_of_line (const DwLine *line);

/* The DwAnchors of the spline along some of them. */
GArray *dw_ribs_anchors (const DwRib *ribs, int count, gboolean is_closed);
