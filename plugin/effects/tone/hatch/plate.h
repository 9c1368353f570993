/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns a set's strokes into pixels. */
#pragma once

#include "effects/tone/hatch/pen.h"

/* Zeros are a plate without strokes. */
typedef struct
{
  DwPenwork work;

  /* For each strip of DW_BAND_ROWS rows, the segments that reach it, by their
   * first nibs. */
  size_t *starts;
  int    *segments;
} DwPlate;

/* Lists the segments of the plate's `work`. */
gboolean dw_plate_index (DwPlate *plate, const DwStrokeSet *set,
                         GError **error);
void     dw_plate_clear (DwPlate *plate);

/* The ink on a pixel. Strokes add up, but one stroke's segments do not. */
typedef struct
{
  float earlier, latest;
  int   stroke; /* the latest */
} DwStrokeInk;

/* Adds to the pixels of an area that lies within one strip. */
void dw_plate_paint (const DwPlate *plate, const DwStrokeSet *set,
                     GeglRectangle area, DwStrokeInk *pixels);
