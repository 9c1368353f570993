/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The ruler: a hidden, locked path through three corners of a unit square. GIMP
 * moves paths whenever it crops, scales, flips, turns or enlarges an image, so
 * the ruler's place tells all that has happened since it was laid. */
#pragma once

#include "gimp/adapter/adapter.h"
#include "gimp/frame/canvas.h"

typedef enum
{
  DW_RULER_READ,
  DW_RULER_MISSING,
  DW_RULER_ASKEW, /* turned freely, sheared or redrawn */
} DwRulerState;

/* Sets the canvas's matrix, if the ruler can be read. */
DwRulerState dw_ruler_read (int image, DwCanvas *canvas);

/* Lays one where the canvas has it, in place of any other. */
void dw_ruler_lay (int image, const DwCanvas *canvas);
void dw_ruler_remove (int image);
