/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A tone curve as a lookup table that is indexed by a float's own bits, and so
 * is spaced evenly in each stop. */
#pragma once

#include "core/maths.h"

#define DW_CURVE_STOPS 16     /* to each side of 1 */
#define DW_CURVE_STEP_BITS 17 /* of the mantissa's 23: 64 steps to a stop */
#define DW_CURVE_STEPS (2 * DW_CURVE_STOPS << (23 - DW_CURVE_STEP_BITS))

typedef struct
{
  float values[DW_CURVE_STEPS + 2];
} DwCurve;

typedef union
{
  float  value;
  gint32 bits;
} DwFloatBits;

static inline void
dw_curve_fill (DwCurve *curve, double (*function) (double))
{
  DwFloatBits x = { dw_power_of_two (-DW_CURVE_STOPS) };

  for (int i = 0; i < DW_CURVE_STEPS + 2;
       i++, x.bits += 1 << DW_CURVE_STEP_BITS)
    curve->values[i] = (float) function (x.value);
}

/* Level beyond the table's ends. */
static inline float
dw_curve_at (const DwCurve *curve, float x)
{
  const DwFloatBits low = { dw_power_of_two (-DW_CURVE_STOPS) };
  const DwFloatBits at = { dw_clamp (x, low.value,
                                     dw_power_of_two (DW_CURVE_STOPS)) };
  const int         place = at.bits - low.bits, step = 1 << DW_CURVE_STEP_BITS;
  const float      *pair = curve->values + (place >> DW_CURVE_STEP_BITS);

  return dw_mix (pair[0], pair[1], (float) (place & (step - 1)) / (float) step);
}

static inline DwVec3
dw_curve_apply (const DwCurve *curve, DwVec3 rgb)
{
  return (DwVec3){ dw_curve_at (curve, rgb.x), dw_curve_at (curve, rgb.y),
                   dw_curve_at (curve, rgb.z) };
}
