/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Depth Mask's state, and the matte that it makes. */
#pragma once

#include "effects/mask/slices.h"

typedef enum
{
  DW_FACING_ANY,
  DW_FACING_UP,
  DW_FACING_CAMERA,
  DW_FACING_DIRECTION,
} DwFacing;

typedef struct
{
  float       near, far, feather;
  gboolean    invert, sky, subject;
  int         output; /* DwOutput */
  int         facing;
  DwVec3      direction, up;
  float       facing_angle, facing_feather;
  gboolean    antialias, repair;
  DwSlices    slices;
  int         source;
  const char *objects, *materials;

  float     *picked; /* the share of each pixel; NULL if nothing is named */
  GPtrArray *notes;
  float      low, high; /* the range, open where it reaches the scene's ends */
} DwMask;

void dw_mask_render (const DwMask *mask, const DwScene *scene,
                     const DwBand *band);
