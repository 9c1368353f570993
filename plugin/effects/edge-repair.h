/* Colour is usually anti-aliased and depth is not. At a depth step this tells
 * which two surfaces share a pixel, from the colours beside it. */
#pragma once

#include "core/scene.h"

/* Mixed by `near_share`, premultiplied, the colours give the pixel's own. */
typedef struct
{
  float   near_share;
  float   near_depth, far_depth; /* the far one may be DW_SKY */
  DwColor near_color, far_color;
  size_t  near_index, far_index; /* a pixel that lies on each surface */
} DwEdgeSplit;

/* FALSE if the pixel shows one surface, or the scene has no colour. */
gboolean dw_edge_split (const DwScene *scene, int x, int y, DwEdgeSplit *split);

/* The table row for the gboolean member `field` of State. */
#define DW_EDGE_REPAIR_PARAM(State, field, section)                       \
  {                                                                       \
    "edge-repair", N_ ("Repair edges"),                                   \
        N_ ("Removes the fringe where smooth colour meets jagged depth"), \
        DW_PARAM_BOOL, offsetof (State, field), "yes", .group = (section) \
  }
