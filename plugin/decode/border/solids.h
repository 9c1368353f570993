/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A depth map misses only what is thin. So a solid thing outside its contour is
 * a piece of background that looks like the subject, and a half-clear patch
 * inside it is the reverse. */
#pragma once

#include "decode/border/band.h"
#include "decode/border/survey.h"

/* Gives such things back to their side, in the band's coverage and in its
 * weights. */
gboolean dw_coverage_drop_solids (DwMattingBand        *band,
                                  const DwBorderSurvey *survey, GError **error);
