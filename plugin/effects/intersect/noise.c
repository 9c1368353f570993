/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gradient noise in three dimensions, with the quintic fade of Perlin,
 * "Improving Noise", 2002. */
#include "config.h"

#include "effects/intersect/noise.h"

#define FARTHEST 1e9f /* cells; an int can count them */

/* The height at `offset` of a random slope through a lattice point. */
static inline float
slope_at (guint32 hash, DwVec3 offset)
{
  hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
  hash = (hash ^ hash >> 12) * 0x297a2d39u;
  hash ^= hash >> 15;
  return dw_vec3_dot (offset, (DwVec3){ (float) (hash & 1023) - 511.5f,
                                        (float) (hash >> 10 & 1023) - 511.5f,
                                        (float) (hash >> 20 & 1023) - 511.5f });
}

static inline float
fade (float t)
{
  return t * t * t * (10.0f + t * (6.0f * t - 15.0f));
}

/* Leaves the part after the point in `place`. */
static inline guint32
take_whole (float *place)
{
  const float within = dw_clamp (*place, -FARTHEST, FARTHEST);
  const float whole = floorf (within);

  *place = within - whole;
  return (guint32) (int) whole;
}

float
dw_solid_noise (DwVec3 point)
{
  const guint32 x = take_whole (&point.x), y = take_whole (&point.y),
                z = take_whole (&point.z);
  float heights[8];

  for (guint32 n = 0; n < 8; n++)
    {
      const guint32 i = n & 1, j = n >> 1 & 1, k = n >> 2;

      heights[n] = slope_at (
          (x + i) * 0x9e3779b1u + (y + j) * 0x85ebca77u + (z + k) * 0xc2b2ae3du,
          dw_vec3_sub (point, (DwVec3){ (float) i, (float) j, (float) k }));
    }

  for (int n = 0; n < 4; n++)
    heights[n] = dw_mix (heights[n], heights[n + 4], fade (point.z));
  for (int n = 0; n < 2; n++)
    heights[n] = dw_mix (heights[n], heights[n + 2], fade (point.y));
  return dw_mix (heights[0], heights[1], fade (point.x)) * (1.5f / 511.5f);
}
