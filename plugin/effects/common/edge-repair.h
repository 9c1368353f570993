/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edge repair: gives each surface in a mixed pixel a result of its own. */
#pragma once

#include "effects/common/colors.h"
#include "effects/common/edge-split.h"
#include "effects/effect.h"

/* The layer pixel that turns a premultiplied `pixel` into `goal` in Normal
 * mode, with the alpha of `guess` if that can serve. */
DwColor dw_overlay_reaching (DwColor pixel, DwColor goal, DwColor guess);

/* The one layer pixel that, blended with the mixed pixel, gives the mix of both
 * surfaces, each under a layer pixel of its own. Its colour stays in 0..1 if
 * all the others do, so that an integer layer can hold it. */
DwColor dw_edge_overlay (const DwEdgeSplit *split, DwBlend blend,
                         DwColor on_near, DwColor on_far);

/* Rewrites the mixed pixels of a band that is filled. It is inline so that the
 * shader is compiled for a single pixel. */
static inline void
dw_edge_repair (const DwScene *scene, const DwBand *band, DwBlend blend,
                DwSpanShader shader, const void *state)
{
  const GeglRectangle area = band->area;
  const int           end = area.x + area.width;
  const size_t        width = scene->width;

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = dw_edge_next (scene, area.x, y, end); x < end;
         x = dw_edge_next (scene, x + 1, y, end))
      {
        DwEdgeSplit split;
        size_t      across;

        if (!dw_step_find (scene, x, y, &across))
          continue;

        DwColor *pixel = dw_band_pixel_at (band, x, y), other;

        shader (state, scene, (int) (across % width), (int) (across / width), 1,
                &other);
        if (dw_color_equal (other, *pixel) ||
            !dw_edge_split_at (scene, x, y, across, &split))
          continue;

        const gboolean is_near = split.far_index == across;

        *pixel = dw_edge_overlay (&split, blend, is_near ? *pixel : other,
                                  is_near ? other : *pixel);
      }
}

/* A DwSpanShader for surfaces at these `depths`, whatever the scene's are. */
typedef void (*DwSurfaceShader) (const void *state, const DwScene *scene, int x,
                                 int y, int count, const float *depths,
                                 DwColor *pixels);

static inline gboolean
dw_border_is_mixed (const DwBorderPixel *border)
{
  return border && border->coverage > 0.0f && border->coverage < 1.0f;
}

/* The depth of the surface that covers most of a pixel. */
static inline float
dw_main_depth (const DwScene *scene, size_t index)
{
  const DwBorderPixel *border = dw_scene_border_at (scene, index);

  if (!border)
    return scene->depth[index];
  return border->coverage >= 0.5f ? border->near_depth : border->far_depth;
}

/* Like dw_edge_split, for a photo's border; it sets no indices. Without colour,
 * both surfaces are white. */
gboolean dw_border_split (const DwScene *scene, int x, int y,
                          DwEdgeSplit *split);

/* Rewrites the pixels of a filled band that are on a photo's border, if there
 * is one. It outranks dw_edge_repair, and so comes after it. */
void dw_border_repair (const DwScene *scene, const DwBand *band, DwBlend blend,
                       DwSurfaceShader shader, const void *state);

/* The table row for the gboolean member `field` of State. */
#define DW_EDGE_REPAIR_PARAM(State, field, section)                       \
  {                                                                       \
    "edge-repair", N_ ("Repair edges"),                                   \
        N_ ("Removes the fringe where smooth colour meets jagged depth"), \
        DW_PARAM_BOOL, offsetof (State, field), "yes", .group = (section) \
  }
