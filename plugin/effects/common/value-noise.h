/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Random numbers that depend only on a place. Each salt gives others. */
#pragma once

#include "core/maths.h"

/* From −1 to 1, by the finaliser of MurmurHash3. */
static inline float
dw_lattice_value (int x, int y, guint32 salt)
{
  guint32 hash = (guint32) x * 0x9e3779b1u + (guint32) y * 0x7feb352du +
                 salt * 0x846ca68bu;

  hash = (hash ^ hash >> 16) * 0x85ebca6bu;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35u;
  return (float) ((hash ^ hash >> 16) >> 8) * 0x1p-23f - 1.0f;
}

/* The same, and smooth between whole numbers. */
static inline float
dw_value_noise (float x, float y, guint32 salt)
{
  const int   left = (int) floorf (x), top = (int) floorf (y);
  const float across = dw_smoothstep (x - (float) left);

  return dw_mix (dw_mix (dw_lattice_value (left, top, salt),
                         dw_lattice_value (left + 1, top, salt), across),
                 dw_mix (dw_lattice_value (left, top + 1, salt),
                         dw_lattice_value (left + 1, top + 1, salt), across),
                 dw_smoothstep (y - (float) top));
}
