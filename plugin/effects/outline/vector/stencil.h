/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where the painter leaves ink. A curve has no depth test, so it is cut back to
 * this wherever it would reach over a nearer object. */
#pragma once

#include "effects/outline/paint/strokes.h"
#include "effects/outline/vector/plane.h"

typedef struct
{
  int     width, height;
  float   zoom;  /* its pixels to one of the curves' */
  guint8 *inked; /* free it with g_free */
} DwStencil;

gboolean dw_stencil_paint (DwStencil *stencil, const DwStrokes *strokes,
                           DwJob *job, GError **error);

/* How far ink may go from a point along the unit `way`: `reach`, or less. */
float dw_stencil_clip (const DwStencil *stencil, DwPoint from, DwPoint way,
                       float reach);
