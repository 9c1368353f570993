/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is fitted to a normal pass. */
#pragma once

#include "decode/camera.h"

/* One hypothesis of how the pass and the depth were made. */
typedef struct
{
  DwCamera      camera;
  gboolean      radial;
  DwNormalSpace space;
  DwAxes        axes;

  /* What a fit may change. */
  gboolean may_flip[3], may_turn, may_zoom;

  gboolean is_shifted; /* the principal point was fitted */

  /* What is left over, in degrees. `cost` is the geometric mean: it ignores
   * strays, and still heeds a minority, which the median does not. */
  float cost, median;

  float back_share; /* of the probes, that fit once they are turned round */
} DwNormalFit;

/* The frame of DW_SPACE_RAY, for a unit vector towards the camera. */
static inline DwAxes
dw_ray_axes (DwVec3 to_camera)
{
  const DwVec3 right =
      dw_vec3_normalize ((DwVec3){ to_camera.z, 0.0f, -to_camera.x });

  return (DwAxes){ { right, dw_vec3_cross (to_camera, right), to_camera } };
}
