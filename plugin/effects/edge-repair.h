/* Colour is usually anti-aliased and depth is not. At a depth step this tells
 * which two surfaces share a pixel, from the colours beside it. */
#pragma once

#include "effects/effect.h"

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

/* The same in two steps, for a caller that can tell from the other surface
 * that the split would change nothing. `across` is a pixel on that surface. */
gboolean dw_step_find (const DwScene *scene, int x, int y, size_t *across);
gboolean dw_edge_split_at (const DwScene *scene, int x, int y, size_t across,
                           DwEdgeSplit *split);

/* The first column from x up to `end` in row y whose pixel may split, or `end`.
 * Far quicker than trying each pixel. */
int dw_edge_next (const DwScene *scene, int x, int y, int end);

/* The one layer pixel that, blended with the mixed pixel, gives the mix of both
 * surfaces, each under a layer pixel of its own. Its colour stays in 0..1 if
 * all the others do, so that an integer layer can hold it. */
DwColor dw_edge_overlay (const DwEdgeSplit *split, DwBlend blend,
                         DwColor on_near, DwColor on_far);

/* An effect's layer pixel for the surface that the pixel (x, y) shows. */
typedef DwColor (*DwEdgeShader) (const void *state, const DwScene *scene, int x,
                                 int y);

/* All of the above: rewrites the mixed pixels of a band that is filled. */
void dw_edge_repair (const DwScene *scene, const DwBand *band, DwBlend blend,
                     DwEdgeShader shader, const void *state);

/* The table row for the gboolean member `field` of State. */
#define DW_EDGE_REPAIR_PARAM(State, field, section)                       \
  {                                                                       \
    "edge-repair", N_ ("Repair edges"),                                   \
        N_ ("Removes the fringe where smooth colour meets jagged depth"), \
        DW_PARAM_BOOL, offsetof (State, field), "yes", .group = (section) \
  }
