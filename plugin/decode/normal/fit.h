/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fitting a normal pass to the slopes of the depth, at a sample of pixels. */
#pragma once

#include "decode/camera.h"
#include "decode/normal/sample.h"

/* The camera is pinned down if this much zoom, either way, costs this much. */
#define DW_TRIAL_ZOOM 1.15f
#define DW_SHARP 1.03f

/* Fewer back faces than this share of the probes may be strays. */
#define DW_NOTABLE_BACK_SHARE 0.02f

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

/* `may_zoom` is cleared, and the camera kept, unless the probes pin it down. */
DwNormalFit dw_normal_fit (const DwSlopeProbes *probes, DwNormalFit start);

/* Fills in what is left over, and `back_share`. */
void dw_normal_measure (const DwSlopeProbes *probes, DwNormalFit *fit);

/* The frame of DW_SPACE_RAY, for a unit vector towards the camera. */
static inline DwAxes
dw_ray_axes (DwVec3 to_camera)
{
  const DwVec3 right =
      dw_vec3_normalize ((DwVec3){ to_camera.z, 0.0f, -to_camera.x });

  return (DwAxes){ { right, dw_vec3_cross (to_camera, right), to_camera } };
}
