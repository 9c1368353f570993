/* Tests for a jump in depth at a crack. */
#pragma once

#include "effects/outline/cracks.h"

/* How many times steeper than its neighbour a smooth surface can get from one
 * pixel to the next. */
#define DW_STEEPENING 1.5f

/* For depth that is sampled at pixel centres. */
gboolean dw_is_sharp_step (const DwCracks *cracks, DwCrack crack);

/* For anti-aliased, enlarged or estimated depth: DwCracks.blur, and the one
 * crack of each blurred step that is its middle. */
int        dw_measure_blur (const DwScene *scene);
gboolean   dw_is_soft_step (const DwCracks *cracks, DwCrack crack);
DwCrossing dw_locate_soft_step (const DwCracks *cracks, DwCrack crack);
