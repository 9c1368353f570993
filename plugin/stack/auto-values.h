/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What "auto" came to in a render: for a dialog to show, and for a sequence to
 * give to its other frames. */
#pragma once

#include "effects/render.h"

/* Each of the effect's keys that is "auto" in `settings` and got a value, as it
 * would be typed for the full-size picture. */
DwSettings *dw_auto_values (const DwRender *render, const DwSettings *settings);

/* Puts those that a user could type into `settings`. */
void dw_auto_values_fix (const DwRender *render, DwSettings *settings);

/* What percentages and "auto" are measured against. Keys can fix the ends, but
 * not how the picture is distributed between them. */
typedef struct
{
  float nearest, farthest;
  float quantiles[DW_N_QUANTILES];
} DwAutoRange;

DwAutoRange dw_auto_range (const DwScene *scene);

/* A new scene: this one, with another's range. */
DwScene *dw_auto_range_apply (DwScene *scene, const DwAutoRange *range);
