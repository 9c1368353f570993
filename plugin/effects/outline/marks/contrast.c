/* SPDX-License-Identifier: GPL-3.0-or-later */
/* As in colour Retinex (Grosse et al., "Ground Truth Dataset and Baseline
 * Evaluations for Intrinsic Image Algorithms", 2009), a change of chromaticity
 * is paint, and one of brightness may be light. */
#include "config.h"

#include "effects/outline/marks/contrast.h"

/* The contrast that light may make for each unit of change in the shadow pass,
 * and for each radian that the normal turns. */
#define SHADOW_GAIN 4.0f
#define TURN_GAIN 2.0f

/* Shade is lit by the sky and by walls, so its hue changes too, by this share
 * of its contrast. */
#define SHADE_TINT 0.35f

typedef struct
{
  float brightness, hue;
} Change;

static Change
change_between (DwVec3 a, DwVec3 b)
{
  const float first = (a.x + a.y + a.z) / 3.0f,
              second = (b.x + b.y + b.z) / 3.0f;

  const DwVec3 hue =
      dw_vec3_sub (dw_vec3_scale (a, second), dw_vec3_scale (b, first));

  return (Change){
    fabsf (first - second) / (dw_max (first, second) + DW_TONE_FLOOR),
    dw_vec3_length (hue) / ((first + DW_TONE_FLOOR) * (second + DW_TONE_FLOOR))
  };
}

float
dw_paint_contrast (const DwScene *scene, DwSwatch a, DwSwatch b, float shadow)
{
  const Change change = change_between (a.tones, b.tones);
  float        light = shadow;

  if (scene->albedo)
    return change.brightness + change.hue;

  if (scene->shadow)
    light =
        SHADOW_GAIN * fabsf (scene->shadow[a.pixel] - scene->shadow[b.pixel]);
  if (scene->normal && scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL))
    light += TURN_GAIN * dw_vec3_length (dw_vec3_sub (scene->normal[a.pixel],
                                                      scene->normal[b.pixel]));

  light = dw_min (light, change.brightness);
  return change.brightness - light +
         dw_max (change.hue - SHADE_TINT * light, 0.0f);
}
