/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/find/corner.h"

typedef gboolean (*DwCrackTest) (const DwCracks *cracks, DwCrack crack);

/* An array of the DwCracks of lines that pass the test, in the order of the
 * rows. A pass that must run on one thread starts from these few. */
GArray *dw_cracks_sift (const DwCracks *cracks, DwCrackTest test,
                        GError **error);
