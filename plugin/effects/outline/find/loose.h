/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/find/corner.h"

/* An array of the DwCracks on which lines end loose, in the order of the rows.
 * They are few, so a pass that must run on one thread starts from them. */
GArray *dw_cracks_find_loose (const DwCracks *cracks);
