/* The fog's state, which fog.c settles and fog-render.c draws. */
#pragma once

#include "effects/atmosphere/fog-banks.h"
#include "effects/effect.h"
#include "effects/surfaces/ground.h"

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
  gboolean   sky, two_colors, height_fog, edge_repair;
  float      height, base;
  DwVec3     up;
  DwFogNoise noise;

  float    rate; /* turns a path through the fog into the formula's argument */
  DwGround ground;
  DwFogBanks banks;
} DwFog;

void dw_fog_render (const void *state, const DwScene *scene,
                    const DwBand *band);
