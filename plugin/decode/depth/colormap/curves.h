/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The colour maps, as curves through the colour cube. */
#pragma once

#include "core/maths.h"
#include "core/settings/role.h"

#define DW_CURVE_CODES 256

/* From the cold end to the warm one, in sRGB from 0 to 255. */
typedef struct
{
  DwVec3 colors[DW_CURVE_CODES];
} DwColorCurve;

void dw_color_curve_init (DwColorCurve *curve, DwColormap map);

/* The squared distance from a code's colour. */
static inline float
dw_color_curve_miss (const DwColorCurve *curve, int code, DwVec3 color)
{
  const DwVec3 apart = dw_vec3_sub (color, curve->colors[code]);

  return dw_vec3_dot (apart, apart);
}

/* The code with the nearest colour. */
int dw_color_curve_find (const DwColorCurve *curve, DwVec3 color);

/* The same, by going downhill from a code that is close to it. */
int dw_color_curve_descend (const DwColorCurve *curve, int code, DwVec3 color);

/* Scripts paint the sky, and what else has no depth, black. */
static inline gboolean
dw_color_is_blank (DwVec3 color)
{
  return color.x + color.y + color.z < 48.0f;
}
