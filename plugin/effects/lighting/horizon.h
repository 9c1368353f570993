/* How open the hemisphere over each pixel is. */
#pragma once

#include "effects/lighting/patch.h"
#include "effects/lighting/slabs.h"
#include "effects/surfaces/ground.h"

typedef struct
{
  float radius; /* scene units */
  int   slices; /* planes through each pixel's line of sight */
  int   steps;  /* samples to each side, in a slice */

  /* Shades even where it is hidden or out of frame; may be NULL. */
  const DwGround *ground;
} DwHorizonSearch;

/* Fills in the cosine-weighted share of directions that are free as far as the
 * radius. It carries the patch's pattern until it is filtered. */
gboolean dw_horizon_trace (const DwHorizonSearch *search, const DwSlabs *slabs,
                           const DwPatch *patch, float *openness, DwJob *job,
                           GError **error);
