/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edge detection. */
#pragma once

#include "effects/outline/find/cracks.h"

/* Fills the rest of `cracks` from its scene, rules and blur. Free its map. */
gboolean dw_cracks_detect (DwCracks *cracks, DwJob *job, GError **error);
