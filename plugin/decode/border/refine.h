/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Coverage at the photo's full size, from a smaller one and the colours. */
#pragma once

#include "decode/border/band.h"
#include "decode/border/cells.h"

/* `rough` has the mean coverage of each square of `side` pixels: a matte's,
 * which `is_exact`, or a guess. The new band holds all pixels whose coverage
 * may not be that of their square. */
gboolean dw_coverage_refine (DwMattingBand *band, const DwCells *rough,
                             int side, gboolean is_exact, const DwScene *scene,
                             DwJob *job, GError **error);
