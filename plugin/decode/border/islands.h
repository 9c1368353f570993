/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hair grows from its owner, so what is not joined to the nearer side is a
 * piece of background that looks like it. Likewise, a gap deep in the nearer
 * side that has no way out is only a mark on it. */
#pragma once

#include "decode/border/survey.h"

/* Fades both out of a coverage of the survey's size. */
gboolean dw_coverage_drop_islands (DwCells              *coverage,
                                   const DwBorderSurvey *survey,
                                   GError              **error);
