/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The exact course of a thin mark, and how well it shows. */
#pragma once

#include "effects/outline/find/curves.h"
#include "effects/outline/marks/chains.h"

typedef struct
{
  float contrast; /* of its paint, with both of its sides */
  float half_width;
} DwSection;

/* Fills a smoothed DwCurvePoint and a DwSection for each of the links. */
void dw_centerline_measure (const DwTopHat *hat, const DwLink *links, int count,
                            DwCurvePoint *points, DwSection *sections);
