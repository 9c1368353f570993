/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The keys that describe the camera. */
#pragma once

#include "core/settings/param.h"

typedef enum
{
  DW_WORLD_UP_Y,
  DW_WORLD_UP_Z,
} DwWorldUp;

typedef enum
{
  DW_PERSPECTIVE,
  DW_ORTHOGRAPHIC,
} DwProjection;

/* DW_AUTO or NaN where nothing is said. */
typedef struct
{
  int    projection; /* DwProjection */
  float  fov;
  float  ortho_height;
  float  shift_x, shift_y; /* see dw_camera_shift */
  float  pixel_aspect;
  DwVec3 world_x, world_y, world_z; /* the world's axes, in view space */
  int    world_up;                  /* DwWorldUp */
  float  focus_distance;
} DwCameraKeys;

/* Fills DwCameraKeys. */
extern const DwParam dw_camera_params[];

/* Sets those that `from` has, and says whether there were any. */
gboolean dw_camera_keys_copy (const DwSettings *from, DwSettings *to);
