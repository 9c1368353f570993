/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The depth of each side of a border, also where the map shows the other side
 * or the ramp between them. */
#pragma once

#include "decode/border/band.h"
#include "decode/border/survey.h"

/* At the survey's size. A side's nearness is its level, plus the map's own
 * times one less its weight. Both vary smoothly, so no seam shows. */
typedef struct
{
  DwCells levels[DW_N_SIDES], weights[DW_N_SIDES];
} DwBorderSides;

gboolean dw_border_sides_init (DwBorderSides        *sides,
                               const DwBorderSurvey *survey, GError **error);
void     dw_border_sides_clear (DwBorderSides *sides);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwBorderSides, dw_border_sides_clear)

/* At a pixel of the scene, where the map has the depth `own`. */
float dw_border_side_depth (const DwBorderSides  *sides,
                            const DwBorderSurvey *survey, int side, int x,
                            int y, float own);
