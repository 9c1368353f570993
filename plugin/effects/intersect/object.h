/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The surface that the object passes hold. `object` is the scene's. */
#pragma once

#include "effects/common/shapes.h"
#include "effects/common/supersample.h"

/* Gives the radius of the ball that would cover as much of the picture. */
float dw_object_measure (const DwScene *object, GeglRectangle *bounds);

/* Whether the object is round enough to be taken for a ball, and which. If it
 * is not, the centre is the middle of what shows. */
gboolean dw_object_fit_ball (const DwScene *object, GeglRectangle bounds,
                             DwSphere *ball);

/* Turned towards the camera. */
DwVec3 dw_object_normal (const DwScene *object, int x, int y);

DwHit dw_object_hit (const DwScene *object, DwSpot spot);

/* Softens the jagged outline, from within: below 1 only on its own pixels. */
float dw_object_coverage (const DwScene *object, int x, int y, float facing);
