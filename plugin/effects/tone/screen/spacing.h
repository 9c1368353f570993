/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How fine a pattern is: from `period`, `lpi` or the page. */
#pragma once

#include "effects/tone/screen/spots.h"

/* In the result's pixels, whatever the scene's scale. */
typedef struct
{
  double period;
  DwCell cell;  /* the nearest to that period and the angle */
  int    least; /* pixels to a dot or a hole that can be printed */
} DwSpacing;

/* Resolves the two keys; where both are given, `lpi` counts. Neither does for a
 * flat tone, whose cell is one pixel. */
gboolean dw_spacing_find (DwSpacing *spacing, DwToneKeys *keys,
                          const DwScene *scene, GPtrArray *notes,
                          GError **error);
