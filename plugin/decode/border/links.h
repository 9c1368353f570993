/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A thing's outline is long. A map's noise gives only scraps of contour. */
#pragma once

#include "decode/border/contour.h"

/* Sets the `certainty` of DwContourPoints, and drops those that have none. */
gboolean dw_contour_link (GArray *points, const DwCells *nearness, float unit,
                          GError **error);
