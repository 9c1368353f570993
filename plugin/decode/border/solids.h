/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A depth map misses only what is thin. So a solid thing outside its contour is
 * a piece of background that looks like the subject. */
#pragma once

#include "decode/border/band.h"
#include "decode/border/survey.h"

/* Takes such things out of the band's coverage, and moves them from the nearer
 * side's samples to the farther one's. */
gboolean dw_coverage_drop_solids (DwMattingBand        *band,
                                  const DwBorderSurvey *survey, GError **error);
