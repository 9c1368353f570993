/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The view transforms that need no OpenColorIO. Colours are linear, with sRGB's
 * primaries: scene light goes in, and the display's light comes out. */
#pragma once

#include "core/view/curve.h"

typedef struct
{
  const char *name;
  double (*tone) (double light);                    /* fills the curve */
  DwVec3 (*show) (const DwCurve *tone, DwVec3 rgb); /* may pass 0..1 */
} DwBuiltInView;

extern const DwBuiltInView dw_filmic_view, dw_agx_view, dw_aces_view;

static inline DwVec3
dw_matrix_apply (const DwVec3 rows[3], DwVec3 v)
{
  return (DwVec3){ dw_vec3_dot (rows[0], v), dw_vec3_dot (rows[1], v),
                   dw_vec3_dot (rows[2], v) };
}

static inline float
dw_vec3_least (DwVec3 v)
{
  return dw_min (v.x, dw_min (v.y, v.z));
}

static inline float
dw_vec3_most (DwVec3 v)
{
  return dw_max (v.x, dw_max (v.y, v.z));
}

static inline DwVec3
dw_without_negatives (DwVec3 c)
{
  return (DwVec3){ dw_max (c.x, 0.0f), dw_max (c.y, 0.0f), dw_max (c.z, 0.0f) };
}

/* `share` of the way from a grey to the colour. */
static inline DwVec3
dw_saturate (DwVec3 rgb, float grey, float share)
{
  return (DwVec3){ dw_mix (grey, rgb.x, share), dw_mix (grey, rgb.y, share),
                   dw_mix (grey, rgb.z, share) };
}
