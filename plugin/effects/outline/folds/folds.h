/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/find/cracks.h"

/* Appends DwLines, clear of those in `lines`, and removes the scraps that they
 * replace. */
gboolean dw_folds_find (const DwCracks *cracks, GArray *lines, DwJob *job,
                        GError **error);
