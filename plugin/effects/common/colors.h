/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arithmetic on colours. */
#pragma once

#include "core/color.h"
#include "core/maths.h"

static inline DwColor
dw_grey (float value)
{
  return (DwColor){ value, value, value, 1.0f };
}

static inline DwColor
dw_with_alpha (DwColor color, float alpha)
{
  return (DwColor){ color.r, color.g, color.b, alpha };
}

static inline gboolean
dw_color_equal (DwColor a, DwColor b)
{
  return a.a == b.a && a.r == b.r && a.g == b.g && a.b == b.b;
}

static inline DwColor
dw_color_scale (DwColor color, float gain)
{
  return (DwColor){ color.r * gain, color.g * gain, color.b * gain, color.a };
}

static inline DwColor
dw_color_mix (DwColor from, DwColor to, float share)
{
  return (DwColor){ dw_mix (from.r, to.r, share), dw_mix (from.g, to.g, share),
                    dw_mix (from.b, to.b, share),
                    dw_mix (from.a, to.a, share) };
}

/* Adds a share of a colour to a premultiplied sum. */
static inline void
dw_color_accumulate (DwColor *sum, DwColor color, float share)
{
  const float weight = color.a * share;

  *sum = (DwColor){ sum->r + color.r * weight, sum->g + color.g * weight,
                    sum->b + color.b * weight, sum->a + weight };
}

/* Clear black if the alpha is too small to divide by. */
static inline DwColor
dw_color_unpremultiply (DwColor sum)
{
  if (sum.a < 1e-9f)
    return (DwColor){ 0 };
  return (DwColor){ sum.r / sum.a, sum.g / sum.a, sum.b / sum.a,
                    dw_sat (sum.a) };
}

/* Where a colour lies on the way from the ground's (0) to the ink's (1). */
static inline float
dw_ink_share (DwColor color, DwColor ground, DwColor ink)
{
  const DwVec3 way = { ink.r - ground.r, ink.g - ground.g, ink.b - ground.b };
  const DwVec3 at = { color.r - ground.r, color.g - ground.g,
                      color.b - ground.b };

  return dw_sat (dw_vec3_dot (at, way) / dw_vec3_dot (way, way));
}
