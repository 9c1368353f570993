/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The fog's state, which fog.c resolves and render.c draws. */
#pragma once

#include "effects/common/ground.h"
#include "effects/effect.h"
#include "effects/fog/banks.h"

typedef enum
{
  DW_FOG_LINEAR,
  DW_FOG_EXP,
  DW_FOG_EXP2,
  DW_FOG_MIST,
} DwFogMode;

typedef struct
{
  int        mode;
  DwColor    color, near_color;
  float      start, end, density, strength;
  gboolean   sky, two_colors, height_fog, assume_level, edge_repair;
  float      height, base;
  DwVec3     up;
  DwFogNoise noise;
  gboolean   subject;
  float      sun, sun_size;
  DwPoint    sun_point;
  DwColor    sun_color;
  float      clear, longest_path;

  float    rate; /* turns a path through the fog into the formula's argument */
  DwGround ground;
  DwFogBanks banks;
} DwFog;

/* The path through the fog, which levels off towards the longest, if that is
 * above 0. */
static inline float
dw_fog_limit_path (float path, float longest)
{
  return longest > 0.0f ? path / (1.0f + path / longest) : path;
}

void dw_fog_render (const void *state, const DwScene *scene,
                    const DwBand *band);
