/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where the painter leaves ink. A curve has no depth test, so it is cut back to
 * this wherever it would reach over a nearer object. */
#pragma once

#include "effects/outline/paint/strokes.h"
#include "effects/outline/plane.h"

typedef struct
{
  const DwPainter *painter;
  guint8          *inked; /* in the painter's pixels; free it with g_free */
} DwStencil;

/* How far a ray gets: its whole reach, if nothing stops it. */
typedef struct
{
  float to_bare;   /* before the painted ink ends */
  float to_nearer; /* before it comes to a nearer object */
} DwRoom;

gboolean dw_stencil_paint (DwStencil *stencil, const DwStrokes *strokes,
                           DwJob *job, GError **error);

/* For ink at depth `z`, from a point along the unit `way`. */
DwRoom dw_stencil_measure (const DwStencil *stencil, DwPoint from, float z,
                           DwPoint way, float reach);
