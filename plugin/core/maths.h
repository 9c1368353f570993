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

/* The gentler of two slopes, or 0 at a peak. */
static inline float
dw_minmod (float a, float b)
{
  return dw_max (dw_min (a, b), dw_min (dw_max (a, b), 0.0f));
}

/* For sorting. */
static inline int
dw_compare_floats (const void *a, const void *b)
{
  const float first = *(const float *) a, second = *(const float *) b;

  return (first > second) - (first < second);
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
