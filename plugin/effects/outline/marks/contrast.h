/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How much the paint of two pixels differs, whatever the light on them. */
#pragma once

#include "core/scene/scene.h"

/* A tone is the square root of light, which is nearly as the eye sees it. In a
 * plane, white is this; light up to 64 times as bright fits. */
#define DW_TONE_WHITE 4095.0f

/* Contrast is relative to the tone plus this, so that noise in the dark is
 * none. */
#define DW_TONE_FLOOR 0.15f

/* The picture that shows the paint best, or NULL. */
static inline const DwColor *
dw_paint_of (const DwScene *scene)
{
  return scene->albedo ? scene->albedo : scene->color;
}

static inline float
dw_tone (float light)
{
  return sqrtf (dw_clamp (light, 0.0f, 64.0f));
}

typedef struct
{
  DwVec3 tones; /* red, green and blue */
  size_t pixel;
} DwSwatch;

static inline DwSwatch
dw_swatch_at (const DwScene *scene, size_t pixel)
{
  const DwColor color = dw_paint_of (scene)[pixel];

  return (DwSwatch){
    { dw_tone (color.r), dw_tone (color.g), dw_tone (color.b) }, pixel
  };
}

/* The contrast of a shadow in sunlight. */
#define DW_DEEP_SHADOW 0.5f

/* From 0 to about 1, without what light may explain. If no pass tells where
 * the shadows are, one of the contrast `shadow` is allowed for. */
float dw_paint_contrast (const DwScene *scene, DwSwatch a, DwSwatch b,
                         float shadow);
