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

/* The table row for the gboolean member `field` of State. */
#define DW_EDGE_REPAIR_PARAM(State, field, section)                       \
  {                                                                       \
    "edge-repair", N_ ("Repair edges"),                                   \
        N_ ("Removes the fringe where smooth colour meets jagged depth"), \
        DW_PARAM_BOOL, offsetof (State, field), "yes", .group = (section) \
  }
