/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cuts streamlines into the strokes of a pen. */
#pragma once

#include "effects/tone/hatch/streamlines.h"

typedef struct
{
  DwPoint at;
  float   width;
  int     stroke; /* its number, which counts up */
} DwNib;

/* The places that the nib passes, one stroke after another. */
typedef struct
{
  DwNib *nibs;
  int    count;
} DwPenwork;

/* Free the nibs with g_free. */
gboolean dw_pen_draw (DwPenwork *work, const DwStrokeSet *set,
                      const DwStreamlines *lines, GError **error);
