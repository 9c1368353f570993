/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scraps: lines that come and go where a fold only just passes for a step or a
 * crease. Folds run through them, and replace them. */
#pragma once

#include "effects/outline/folds/relief.h"

/* Some points at one end of a line, or all of them. */
typedef struct
{
  int      first, count;
  gboolean is_slight; /* a fold need only be near it, not run along it */
} DwScrap;

/* Fills one for each end; they do not overlap, and may be empty. */
void dw_line_find_scraps (const DwRelief *relief, const DwLine *line,
                          DwScrap scraps[2]);
