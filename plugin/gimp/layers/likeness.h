/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A layer's pixels beside its fingerprint. */
#pragma once

#include "gimp/layers/fingerprint.h"

typedef struct
{
  DwFingerprint *print;
  DwCanvasChange change; /* from the print's pixels to the layer's */
  DwColor *pixels; /* as dw_fingerprint_pixel gives them; NULL without memory */
} DwLikeness;

/* FALSE if the layer has no fingerprint. `likeness` starts as zeros. */
gboolean dw_likeness_read (DwLikeness *likeness, const DwCanvas *now,
                           const DwLayerInfo *layer);
void     dw_likeness_clear (DwLikeness *likeness);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwLikeness, dw_likeness_clear)

/* Where a cell lies in the layer. */
DwBox dw_likeness_box (const DwLikeness *likeness, size_t cell);

/* The mean of the layer's pixels there; FALSE unless it holds all of the box.
 */
gboolean dw_likeness_mean (const DwLikeness *likeness, DwBox box,
                           DwColor *mean);

static inline DwColor
dw_add_share (DwColor sum, DwColor color, float share)
{
  return (DwColor){ sum.r + color.r * share, sum.g + color.g * share,
                    sum.b + color.b * share, sum.a + color.a * share };
}

/* The greatest difference of two colours' codes, and the same with alpha. */
float dw_likeness_color_gap (DwColor a, DwColor b);

static inline float
dw_likeness_gap (DwColor a, DwColor b)
{
  return dw_max (dw_likeness_color_gap (a, b), fabsf (a.a - b.a));
}
