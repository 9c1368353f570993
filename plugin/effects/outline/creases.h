/* The test for a crease at a crack, once the depth steps are marked. */
#pragma once

#include "effects/outline/cracks.h"

/* No crack with a smaller share of the crease angle can be a crease. */
#define DW_CREASE_LEAST_SHARE 0.33f

gboolean   dw_is_crease (const DwCracks *cracks, DwCrack crack);
DwCrossing dw_locate_crease (const DwCracks *cracks, DwCrack crack);
