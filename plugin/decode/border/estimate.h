/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Coverage from the colours, at the survey's size. */
#pragma once

#include "decode/border/survey.h"

/* Fills new cells with the nearer side's coverage. Beside a matte's rim it
 * only does so if `mends_matte`. Elsewhere it is 0 or 1, by the side. */
gboolean dw_coverage_estimate (DwCells *coverage, const DwBorderSurvey *survey,
                               const DwScene *scene, gboolean mends_matte,
                               DwJob *job, GError **error);
