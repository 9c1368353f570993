/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Neighbours of one colour have one coverage. Else a blur would show an edge
 * that the picture has not. */
#pragma once

#include "decode/border/band.h"
#include "decode/border/cells.h"

/* Filters a coverage of the band's size, at the band's pixels. */
gboolean dw_coverage_smooth (DwCells *coverage, const DwMattingBand *band,
                             DwJob *job, GError **error);
