/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo's border: alpha matting along its depth steps. The stages are:
 *
 *     survey.h    a reduced copy, with each pixel's distance to the contour
 *     contour.h   the steps of its depth, and the rim of its matte
 *     estimate.h  a rough coverage from the colours, where no matte gives one
 *     refine.h    a rough coverage made exact at full size
 *
 * The last two work on the pixels of a band.h, with the colours of models.h. */
#pragma once

#include "core/scene/scene.h"

typedef struct
{
  gboolean has_soft_steps; /* else only the matte's rim is a border */
  double   matte_zoom;     /* the scene's pixels to a side of one of its own */
} DwBorderClues;

/* Fills `border` in a scene with depth and colour, if it has one. */
gboolean dw_border_find (DwScene *scene, DwBorderClues clues, DwJob *job,
                         GError **error);
