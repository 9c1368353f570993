/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Highlight recovery for bokeh: finds small lights by a ring of samples round
 * them and by their length, and gives back the brightness and hue that clipping
 * took. */
#pragma once

#include "effects/defocus/coc-map.h"

/* The ring's radius, as a share of the height: a larger light is a surface. */
#define DW_HIGHLIGHT_SIZE 0.025f

typedef struct
{
  DwColor color;      /* the pixel's, with any boost */
  float sprite_share; /* of the colour, that stands out from its surroundings */
  float sprite_radius;
} DwHighlight;

static inline float
dw_max_rgb (DwColor color)
{
  return dw_max (color.r, dw_max (color.g, color.b));
}

static inline float
dw_highlight_level (DwColor color)
{
  return 0.5f * (dw_max_rgb (color) + dw_color_luminance (color));
}

/* A quick test, which most pixels fail. */
static inline gboolean
dw_may_be_highlight (const DwBlur *blur, DwColor color)
{
  return dw_max_rgb (color) >
         (blur->highlight_gain > 1.0f ? blur->highlight_threshold : 1.0f);
}

/* FALSE if the pixel needs neither a boost nor a sprite. */
gboolean dw_find_highlight (const DwCocMap *coc, int x, int y,
                            DwHighlight *highlight);
