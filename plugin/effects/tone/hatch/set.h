/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The strokes that one tone adds. Lengths are in the scene's pixels. */
#pragma once

#include "effects/tone/tones.h"

typedef struct
{
  const DwScene    *scene;
  const DwLevelMix *mixes;
  gboolean          covers[DW_N_LEVELS];

  int   rank;  /* how many sets lie under it */
  float share; /* that it covers of the paper which those leave */
  float spacing;
  float step; /* between the points of a stroke */

  float    longest, thinnest;
  float    wobble;
  guint32  salt;
  gboolean is_bilevel;
  gboolean is_reduced; /* a preview's, which must show no moiré */
} DwStrokeSet;
