/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Light that spreads beyond what gives it off, as it does in a lens (bloom). */
#pragma once

#include "effects/common/colors.h"
#include "effects/effect.h"

typedef struct
{
  float strength; /* 0 is off; at 1, as much light spreads as is given off */
  float radius;   /* pixels */
} DwGlow;

/* How much light `count` pixels from (x, y) give off: DW_SPAN at most. */
typedef void (*DwEmitter) (const void *state, const DwScene *scene, int x,
                           int y, int count, float *light);

typedef struct
{
  DwBandShader  shader; /* the layer without its glow */
  DwEmitter     emitter;
  const void   *state;  /* of both */
  GeglRectangle bounds; /* nothing outside gives off light */
  DwColor       color;  /* of the light */
  DwBlend       blend;  /* Normal or Addition */
} DwGlowingLayer;

/* A layer's pixel with `amount` more light of this colour, whose alpha counts
 * too. A Normal layer can add light only by covering as much of what is below.
 * What alpha cannot hold goes into the colour. */
static inline DwColor
dw_pixel_with_light (DwColor pixel, DwBlend blend, DwColor color, float amount)
{
  DwColor sum = { 0 };

  dw_color_accumulate (&sum, pixel, 1.0f);
  dw_color_accumulate (&sum, color, amount);
  sum.a = blend == DW_BLEND_NORMAL
              ? dw_mix (pixel.a, 1.0f, dw_sat (color.a * amount))
              : dw_min (sum.a, 1.0f);
  return dw_color_unpremultiply (sum);
}

/* Fills a region with the layer and its glow, and takes the progress to 1. */
gboolean dw_glow_render (DwGlow glow, const DwGlowingLayer *layer,
                         const DwScene *scene, const DwBand *region, DwJob *job,
                         GError **error);

/* The table rows for the DwGlow member `glow` of State. Each has its
 * `shown_when`. */
/* clang-format off */
#define DW_GLOW_PARAMS(State, condition, radius_condition)                     \
  { "glow", N_ ("Glow"), N_ ("How much light spreads into the surroundings"),  \
    DW_PARAM_NUMBER, offsetof (State, glow.strength), "0",                     \
    .max = 100, .slider_max = 3,                                               \
    .group = N_ ("Outer glow"), .shown_when = (condition) },                   \
  { "glow-radius", N_ ("Glow radius"), N_ ("How far the light spreads"),       \
    DW_PARAM_LENGTH, offsetof (State, glow.radius), "8%",                      \
    .max = 10000, .slider_max = 300,                                           \
    .group = N_ ("Outer glow"), .shown_when = (radius_condition) }
/* clang-format on */
