/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Intersect's state, which intersect.c resolves and render.c draws. */
#pragma once

#include "effects/common/glow.h"
#include "effects/common/supersample.h"
#include "effects/intersect/pattern.h"

typedef enum
{
  DW_OBJECT_PASSES,
  DW_OBJECT_SPHERE,
  DW_OBJECT_PLANE,
} DwObjectKind;

typedef enum
{
  DW_CONTACT_SOFT,
  DW_CONTACT_HARD,
  DW_CONTACT_DIFFERENCE,
} DwContactMode;

typedef enum
{
  DW_RIM_NONE,
  DW_RIM_LINEAR,
  DW_RIM_FRESNEL,
} DwRimKind;

typedef struct
{
  int       object, mode, rim;
  DwPoint   center;
  float     distance, radius;
  DwVec3    facing;
  float     width, contact_power, rim_strength, rim_power, glow_opacity;
  DwColor   color, base_color;
  DwPattern pattern;
  float     far_side, refraction;
  DwGlow    glow;
  int       frames;
  gboolean  edge_repair;

  DwSphere   sphere;
  DwGround   plane;
  DwSampling sampling;
} DwIntersect;

gboolean dw_intersect_render (const void *state, const DwScene *scene,
                              const DwBand *region, DwJob *job, GError **error);
