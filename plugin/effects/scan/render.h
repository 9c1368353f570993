/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The scan's state, which scan.c resolves and render.c draws. */
#pragma once

#include "effects/common/glow.h"
#include "effects/common/surface-grid.h"

typedef enum
{
  DW_SCAN_PLANE,
  DW_SCAN_SPHERE,
} DwScanShape;

typedef struct
{
  int      shape;
  float    distance, width, softness;
  DwColor  color;
  DwPoint  center;
  float    center_depth, radius;
  int      bands, frames;
  float    spacing;
  float    sweep_start, sweep_end, sweep_radius;
  gboolean antialias, edge_repair;

  float         grid_strength, grid_trail, grid_fill, grid_shade;
  DwSurfaceGrid grid;
  DwGlow        glow;

  DwVec3 origin;      /* of the sphere, in view space */
  float  first, last; /* the leading edge, in the first frame and the last */
} DwScan;

/* A layer that adds cannot darken what lies under the grid. */
static inline DwBlend
dw_scan_blend (const DwScan *scan)
{
  return scan->grid_strength > 0.0f && scan->grid_shade > 0.0f
             ? DW_BLEND_NORMAL
             : DW_BLEND_ADDITION;
}

gboolean dw_scan_render (const void *state, const DwScene *scene,
                         const DwBand *region, DwJob *job, GError **error);
