/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How much the paint of two pixels differs, whatever the light on them. As in
 * colour Retinex (Grosse et al., "Ground Truth Dataset and Baseline Evaluations
 * for Intrinsic Image Algorithms", 2009), a change of chromaticity is paint,
 * and one of brightness may be light. */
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

/* The contrast that light may make for each unit of change in the shadow pass,
 * and for each radian that the normal turns. */
#define DW_SHADOW_GAIN 4.0f
#define DW_TURN_GAIN 2.0f

/* Shade is lit by the sky and by walls, so its hue changes too, by this share
 * of its contrast. */
#define DW_SHADE_TINT 0.35f

typedef struct
{
  float brightness, hue;
} DwToneChange;

static inline DwToneChange
dw_tone_change (DwVec3 a, DwVec3 b)
{
  const float first = (a.x + a.y + a.z) / 3.0f,
              second = (b.x + b.y + b.z) / 3.0f;

  const DwVec3 hue =
      dw_vec3_sub (dw_vec3_scale (a, second), dw_vec3_scale (b, first));

  return (DwToneChange){
    fabsf (first - second) / (dw_max (first, second) + DW_TONE_FLOOR),
    dw_vec3_length (hue) / ((first + DW_TONE_FLOOR) * (second + DW_TONE_FLOOR))
  };
}

/* From 0 to about 1, without what light may explain. If no pass tells where
 * the shadows are, one of the contrast `shadow` is allowed for. */
static inline float
dw_paint_contrast (const DwScene *scene, DwSwatch a, DwSwatch b, float shadow)
{
  const DwToneChange change = dw_tone_change (a.tones, b.tones);
  float              light = shadow;

  if (scene->albedo)
    return change.brightness + change.hue;

  if (scene->shadow)
    light = DW_SHADOW_GAIN *
            fabsf (scene->shadow[a.pixel] - scene->shadow[b.pixel]);
  if (scene->normal && scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL))
    light +=
        DW_TURN_GAIN * dw_vec3_length (dw_vec3_sub (scene->normal[a.pixel],
                                                    scene->normal[b.pixel]));

  light = dw_min (light, change.brightness);
  return change.brightness - light +
         dw_max (change.hue - DW_SHADE_TINT * light, 0.0f);
}
