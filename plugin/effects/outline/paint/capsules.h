/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One segment's ink, on some rows of a band. */
#pragma once

#include "effects/outline/paint/strokes.h"

typedef struct
{
  float alpha;
  float nearness; /* of its owner */
  guint segment;
} DwInk;

/* The DwInks of an area, a plane to each member. */
typedef struct
{
  GeglRectangle area;
  float        *alpha, *nearness;
  guint        *segment;
} DwCanvas;

/* `area` lies within the canvas. Some pixels to its right may be painted too.
 */
void dw_capsule_paint (const DwStrokes *strokes, guint index,
                       GeglRectangle area, const DwCanvas *canvas);
