/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo's border: alpha matting along its depth steps. The stages are:
 *
 *     survey.h    a reduced copy, with each pixel's distance to the contour
 *     contour.h   the steps of its depth, and the rim of its matte
 *     links.h     which of those are outlines, and which noise
 *     sides.h     the depth of each side
 *     estimate.h  a rough coverage from the colours, where no matte gives one;
 *                 solids.h, islands.h and smooth.h clean it
 *     refine.h    a rough coverage made exact at full size
 *
 * The last two work on the pixels of a band.h, with the colours of models.h. */
#pragma once

#include "core/scene/scene.h"
#include "decode/border/clues.h"

/* Fills `border` in a scene with depth and colour, if it has one. */
gboolean dw_border_find (DwScene *scene, DwBorderClues clues, DwJob *job,
                         GError **error);
