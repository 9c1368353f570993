/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The exact course of a thin mark, and how well it shows. */
#pragma once

#include "effects/outline/find/curves.h"
#include "effects/outline/marks/chains.h"

typedef struct
{
  /* Of its paint, with both of its sides; and the same, if it is known to be no
   * thin shadow. */
  float contrast, trusted;

  float half_width; /* along the axis of its point's crack */
  float weight; /* the width that it would have in the boldest paint near it */
} DwSection;

/* Fills a smoothed DwCurvePoint and a DwSection for each of the links, in the
 * pixels of `hat`. */
void dw_centerline_measure (const DwTopHat *hat, const DwLink *links, int count,
                            DwCurvePoint *points, DwSection *sections);
