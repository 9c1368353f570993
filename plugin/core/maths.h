/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Small numeric helpers. Unlike fminf and fmaxf, these vectorise. */
#pragma once

#include <glib.h>
#include <math.h>

#define DW_RADIANS(degrees) ((degrees) * (G_PI / 180.0))

typedef struct
{
  float x, y, z;
} DwVec3;

static inline float
dw_min (float a, float b)
{
  return a < b ? a : b;
}

static inline float
dw_max (float a, float b)
{
  return a > b ? a : b;
}

/* NaN gives `low`. */
static inline float
dw_clamp (float value, float low, float high)
{
  return dw_min (dw_max (value, low), high);
}

static inline float
dw_sat (float value)
{
  return dw_clamp (value, 0.0f, 1.0f);
}

static inline float
dw_mix (float from, float to, float share)
{
  return from + (to - from) * share;
}

/* 0 up to 0, 1 from 1 on, and smooth between. */
static inline float
dw_smoothstep (float share)
{
  const float t = dw_sat (share);

  return t * t * (3.0f - 2.0f * t);
}

#define DW_SPLINE_RADIUS 1.5f

/* The quadratic B-spline. As a filter it is never negative, and all but removes
 * what lies near the sampling rate, which is what would beat as moiré. */
static inline float
dw_quadratic_spline (float offset)
{
  const float rest = dw_max (DW_SPLINE_RADIUS - fabsf (offset), 0.0f);

  return rest > 1.0f ? 0.75f - offset * offset : 0.5f * rest * rest;
}

/* The minmod slope limiter: the gentler of two slopes, or 0 at a peak. */
static inline float
dw_minmod (float a, float b)
{
  return dw_max (dw_min (a, b), dw_min (dw_max (a, b), 0.0f));
}

/* 2ⁿ, for n from −126 to 127. Unlike ldexpf or a shift, it vectorises. */
static inline float
dw_power_of_two (int n)
{
  const union
  {
    gint32 bits;
    float  value;
  } power = { (n + 127) << 23 };

  return power.value;
}

/* acos, to within a float's step at 1 (Abramowitz and Stegun, 4.4.46), and
 * several times as fast as the library's. Clamps the cosine. */
static inline float
dw_acos (float cosine)
{
  const float x = dw_min (fabsf (cosine), 1.0f), xx = x * x;
  const float angle =
      sqrtf (1.0f - x) *
      (1.5707963f - 0.2145988f * x + xx * (0.08897899f - 0.050174305f * x) +
       xx * xx *
           (0.03089188f - 0.017088126f * x +
            xx * (0.00667009f - 0.0012624911f * x)));

  return cosine < 0.0f ? (float) G_PI - angle : angle;
}

/* For sorting. */
static inline int
dw_compare_floats (const void *a, const void *b)
{
  const float first = *(const float *) a, second = *(const float *) b;

  return (first > second) - (first < second);
}

/* The value that `share` of an array of floats lies below. Sorts the array. */
static inline float
dw_quantile (GArray *values, float share, float if_empty)
{
  if (values->len == 0)
    return if_empty;

  g_array_sort (values, dw_compare_floats);
  return g_array_index (values, float,
                        (guint) (share * (float) (values->len - 1)));
}

static inline DwVec3
dw_vec3_add (DwVec3 a, DwVec3 b)
{
  return (DwVec3){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline DwVec3
dw_vec3_sub (DwVec3 a, DwVec3 b)
{
  return (DwVec3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline DwVec3
dw_vec3_scale (DwVec3 v, float factor)
{
  return (DwVec3){ v.x * factor, v.y * factor, v.z * factor };
}

static inline float
dw_vec3_dot (DwVec3 a, DwVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline DwVec3
dw_vec3_cross (DwVec3 a, DwVec3 b)
{
  return (DwVec3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z,
                   a.x * b.y - a.y * b.x };
}

static inline float
dw_vec3_length (DwVec3 v)
{
  return sqrtf (dw_vec3_dot (v, v));
}

/* A vector with no direction gives +Z, which faces the camera. */
static inline DwVec3
dw_vec3_normalize (DwVec3 v)
{
  const float length = dw_vec3_length (v);

  if (length > 1e-18f && length < INFINITY)
    return dw_vec3_scale (v, 1.0f / length);
  return (DwVec3){ 0.0f, 0.0f, 1.0f };
}
