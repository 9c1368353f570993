/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The search itself, for a batch of pixels at a time. */
#pragma once

#include "effects/common/ground.h"
#include "effects/common/interleave.h"
#include "effects/common/soa.h"
#include "effects/common/thickness.h"

#define DW_BATCH 32 /* pixels searched together, for vectors */

G_STATIC_ASSERT (DW_BATCH <= DW_RUN);

typedef struct
{
  int   planes; /* through each pixel's line of sight */
  int   steps;  /* samples to each side, in a plane */
  float radius; /* scene units */

  const DwGround     *ground; /* shades even where it is hidden; may be NULL */
  const DwSlabs      *slabs;
  const DwInterleave *pattern;
  float *openness; /* the cosine-weighted share of directions that are free */
} DwHorizonSearch;

/* Pixels of one phase. Lengths are in radii. */
typedef struct
{
  int    count, phase;
  int    column[DW_BATCH], row[DW_BATCH];
  float *openness[DW_BATCH]; /* the pixel's result */
  float  share[DW_BATCH];    /* of that */
  DwSoa  point, normal, view;
  float  reach[DW_BATCH]; /* the radius, in pixels */
  float  lift[DW_BATCH];  /* the height that quantisation may feign */
  float  closed[DW_BATCH];
} DwPixelBatch;

/* Sets `closed`: the share of each pixel's sky that this phase finds covered.
 */
void dw_visibility_trace (const DwHorizonSearch *search, DwPixelBatch *batch);
