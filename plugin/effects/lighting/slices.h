/* The search itself, for a batch of pixels at a time. */
#pragma once

#include "effects/lighting/horizon.h"
#include "effects/lighting/vectors.h"

#define DW_BATCH 32

G_STATIC_ASSERT (DW_BATCH <= DW_RUN);

typedef struct
{
  const DwHorizonSearch *search;
  const DwSlabs         *slabs;
  const DwPatch         *patch;
  float                 *openness;
} DwTracing;

/* Pixels of one phase. Lengths are in radii. */
typedef struct
{
  int       count, phase;
  int       column[DW_BATCH], row[DW_BATCH];
  float     share[DW_BATCH]; /* of the pixel's result */
  DwVectors point, normal, view;
  float     reach[DW_BATCH]; /* the radius, in pixels */
  float     lift[DW_BATCH];  /* the height that quantisation may feign */
  float     closed[DW_BATCH];
} DwBatch;

/* Sets `closed`: the share of each pixel's sky that this phase finds covered.
 */
void dw_slices_trace (const DwTracing *tracing, DwBatch *batch);
