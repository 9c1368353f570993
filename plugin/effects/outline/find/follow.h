/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Follows bends across the picture, and marks a line along their middles. */
#pragma once

#include "effects/outline/find/bends.h"

/* `seeds` are DwBends, of which many may lie on one line. The lines replace the
 * creases inside their bends. */
gboolean dw_bends_follow (DwCracks *cracks, const DwBendRules *rules,
                          const GArray *seeds, DwJob *job, GError **error);
