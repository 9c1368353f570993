/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which tone lies where on the page, before any pattern. */
#pragma once

#include "effects/tone/params.h"

/* A level is bare paper, a tone from 1 to `levels`, or solid black. */
#define DW_LEVEL_PAPER 0
#define DW_LEVEL_SOLID (DW_MOST_LEVELS + 1)
#define DW_N_LEVELS (DW_LEVEL_SOLID + 1)

/* A pixel's level. On a border, `other` has `share` 255ths of it, under half.
 */
typedef struct
{
  guint8 level, other, share;
} DwLevelMix;

typedef struct
{
  float coverage[DW_N_LEVELS]; /* each level's share of ink */

  /* One for each of the scene's pixels. With `own_colors`, there are opaque
   * `colors` too. */
  DwLevelMix *mixes;
  DwColor    *colors;
} DwTones;

/* Shapes are found in this scene, and then enlarged. */
static inline const DwScene *
dw_tone_source (const DwScene *scene)
{
  return scene->original ? scene->original : scene;
}

static inline gboolean
dw_tone_is_cel (const DwToneKeys *keys)
{
  return keys->pattern == DW_PATTERN_FLAT && keys->own_colors;
}

/* 0 for white and 1 for black, as a printer counts a grey. */
static inline float
dw_darkness (DwColor color)
{
  return 1.0f - (float) dw_srgb_encode (dw_sat (dw_color_luminance (color)));
}
