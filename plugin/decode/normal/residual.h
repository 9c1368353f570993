/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How far a probe's normal is from the one that its depth gives. */
#pragma once

#include "decode/normal/model.h"
#include "decode/normal/sample.h"

#define DW_DEGREE ((float) DW_RADIANS (1.0))

/* In radians. Errors well below this are all alike, so none has a log of −∞. */
#define DW_ERROR_FLOOR (0.25f * DW_DEGREE)

/* A back face's squared error counts this many times, so that of two readings
 * that fit, the one with fewer of them wins. */
#define DW_BACK_FACE_PENALTY 1.5f

/* The normal of the probe's slopes, in the fit's space but for its axes. */
static inline DwVec3
dw_probe_normal (const DwSlopeProbe *probe, const DwNormalFit *fit)
{
  const float f = fit->camera.pixels_per_unit;
  float       right = probe->right, up = probe->up;

  if (fit->camera.projection != DW_PERSPECTIVE)
    return dw_vec3_normalize ((DwVec3){ right * f, up * f, 1.0f });

  const DwPoint at = dw_camera_off_axis (&fit->camera, probe->x, probe->y);

  if (fit->radial)
    {
      const float ray = f * f + at.x * at.x + at.y * at.y;

      right -= probe->z * at.x / ray;
      up -= probe->z * at.y / ray;
    }

  const DwVec3 normal = dw_vec3_normalize (dw_vec3_scale (
      (DwVec3){ right * f, up * f, probe->z + at.x * right + at.y * up },
      1.0f / probe->z));

  if (fit->space != DW_SPACE_RAY)
    return normal;

  const DwAxes ray =
      dw_ray_axes (dw_vec3_normalize ((DwVec3){ -at.x, -at.y, f }));

  return (DwVec3){ dw_vec3_dot (normal, ray.axis[0]),
                   dw_vec3_dot (normal, ray.axis[1]),
                   dw_vec3_dot (normal, ray.axis[2]) };
}

typedef struct
{
  float square; /* of the chord, which for a small angle is the angle */
  float side;   /* −1 for a back face, whose normal is turned round; else 1 */
} DwResidual;

static inline DwResidual
dw_residual (DwVec3 normal, DwVec3 target)
{
  const DwVec3 gap = dw_vec3_sub (normal, target);
  const DwVec3 sum = dw_vec3_add (normal, target);
  const float  front = dw_vec3_dot (gap, gap);
  const float  back =
      DW_BACK_FACE_PENALTY * dw_vec3_dot (sum, sum) +
      (DW_BACK_FACE_PENALTY - 1.0f) * DW_ERROR_FLOOR * DW_ERROR_FLOOR;

  return front <= back ? (DwResidual){ front, 1.0f }
                       : (DwResidual){ back, -1.0f };
}
