/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Separable filters for planes of 16-bit numbers, which are half as large as
 * floats and twice as quick. */
#pragma once

#include "core/scene/scene.h"

typedef enum
{
  DW_FILTER_MIN, /* over a square */
  DW_FILTER_MAX,
  DW_FILTER_MEDIAN, /* these have five taps each way, `radius` / 2 apart */
  DW_FILTER_BINOMIAL,
} DwFilter;

#define DW_MAX_FILTER_RADIUS 32

/* Uncleared. */
gint16 *dw_plane_new (const DwScene *scene, GError **error);

/* `from` and `to` differ. The picture's border is repeated. */
gboolean dw_plane_filter (const DwScene *scene, const gint16 *from, gint16 *to,
                          DwFilter filter, int radius, DwJob *job,
                          GError **error);
