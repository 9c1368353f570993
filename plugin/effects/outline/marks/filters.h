/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Separable filters for planes of 16-bit numbers, which are half as large as
 * floats and twice as quick. */
#pragma once

#include "core/job.h"

typedef struct
{
  int width, height;
} DwPlaneSize;

typedef enum
{
  DW_FILTER_MIN, /* over a square */
  DW_FILTER_MAX,
  DW_FILTER_MEDIAN, /* these have five taps each way, `radius` / 2 apart */
  DW_FILTER_BINOMIAL,
} DwFilter;

#define DW_MAX_FILTER_RADIUS 32

/* Uncleared. */
gint16 *dw_plane_new (DwPlaneSize size, GError **error);

/* `from` and `to` differ. The plane's border is repeated. */
gboolean dw_plane_filter (DwPlaneSize size, const gint16 *from, gint16 *to,
                          DwFilter filter, int radius, DwJob *job,
                          GError **error);

/* A new plane, twice as wide and as high, by cubic interpolation. */
gint16 *dw_plane_double (DwPlaneSize size, const gint16 *from, DwJob *job,
                         GError **error);
