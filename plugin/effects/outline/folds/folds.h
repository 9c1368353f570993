/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/find/cracks.h"

/* Appends DwLines, clear of those in `lines`, and removes the scraps that they
 * replace. `widths` holds the relative width of each kind of line. */
gboolean dw_folds_find (const DwCracks *cracks, const float *widths,
                        GArray *lines, DwJob *job, GError **error);
