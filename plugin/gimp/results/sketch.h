/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A sketch: a few random projections of a result's pixels, by their places in
 * the frame. Two that agree come from the same picture, but for rounding (the
 * Johnson–Lindenstrauss lemma), however the canvas was turned or cropped. */
#pragma once

#include "gimp/layers/tree.h"

#define DW_SKETCH_SIZE 4

/* Start from zeros. */
typedef struct
{
  double sums[DW_SKETCH_SIZE];
} DwSketch;

void dw_sketch_add (DwSketch *sketch, const DwTree *tree, const DwBand *band);

/* As a record's key. */
void     dw_sketch_write (const DwSketch *sketch, DwSettings *record);
gboolean dw_sketches_agree (const DwSettings *one, const DwSettings *other);
