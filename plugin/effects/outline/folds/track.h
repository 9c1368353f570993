/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One fold: its ridge is followed, and then drawn as a stroke. */
#pragma once

#include "effects/outline/folds/sheet.h"

/* What the settings come to. */
typedef struct
{
  float        end_height;   /* a ridge is followed down to this, in radians */
  float        least_length; /* cells */
  const float *widths;       /* relative, of each kind of line */
} DwFoldLimits;

/* Adds the fold through `seed` to the sheet, if it is worth a line. */
void dw_fold_track (DwSheet *sheet, const DwFoldLimits *limits, DwPoint seed);
