/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The numbers of an ID pass, where equal ones mean the same thing. */
#pragma once

#include "core/scene/id-map.h"
#include "core/scene/pass.h"

/* Grey is repeated; where there is no data, it is 0. */
static inline DwVec3
dw_id_value (const DwPass *pass, size_t index)
{
  const float *pixel = dw_pass_pixel (pass, index);
  const int    last = dw_pass_color_channels (pass) - 1;
  const DwVec3 value = { pixel[0] + 0.0f, pixel[last / 2] + 0.0f,
                         pixel[last] + 0.0f };

  return isnan (value.x + value.y + value.z) ||
                 dw_pass_is_transparent (pass, index)
             ? (DwVec3){ 0 }
             : value;
}

static inline gboolean
dw_id_equal (DwVec3 a, DwVec3 b)
{
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline float
dw_id_distance (DwVec3 a, DwVec3 b)
{
  return dw_vec3_length (dw_vec3_sub (a, b));
}

/* 0 for the value 0. */
static inline guint32
dw_id_hash (DwVec3 value)
{
  const union
  {
    DwVec3  value;
    guint32 bits[3];
  } number = { value };
  guint32 hash = 0;

  for (int c = 0; c < 3; c++)
    hash = (hash ^ (hash >> 15)) * 0x9e3779b1u + number.bits[c];
  return hash;
}

/* How far along the line from `from` to `to`, which differ, a value lies. */
static inline float
dw_id_share (DwVec3 value, DwVec3 from, DwVec3 to)
{
  const DwVec3 span = dw_vec3_sub (to, from);

  return dw_vec3_dot (dw_vec3_sub (value, from), span) /
         dw_vec3_dot (span, span);
}

/* What a user calls it: its index, or its colour as #rrggbb. */
static inline char *
dw_id_value_name (const DwPass *pass, DwVec3 value)
{
  const double top = dw_storage_top_code (pass->storage);
  char         digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (value.x != value.y || value.y != value.z)
    return g_strdup_printf (
        "#%02lx%02lx%02lx", lroundf (255 * dw_sat (value.x)),
        lroundf (255 * dw_sat (value.y)), lroundf (255 * dw_sat (value.z)));

  const double   number = top > 0.0 ? value.x * top : value.x;
  const gboolean is_whole =
      fabs (number - round (number)) <= 1e-5 * fabs (number);

  return g_strdup (g_ascii_formatd (digits, sizeof digits,
                                    is_whole ? "%.10g" : "%.5g",
                                    is_whole ? round (number) : number));
}
