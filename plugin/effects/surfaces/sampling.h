/* Turns a shader of single points into pixels with smooth borders. */
#pragma once

#include "effects/effect.h"

/* A place in the picture, and the scene's depth there. */
typedef struct
{
  float x, y, z;
} DwSpot;

/* The layer's colour at a spot. Lowers `leeway` to how far the scene's depth
 * could move before a sharp border ran through the pixel: to 0 or less if one
 * does already. */
typedef DwColor (*DwSpotShader) (const void *state, const DwScene *scene,
                                 DwSpot spot, float *leeway);

/* Fills a band of a Normal layer, sampling finely only along the borders. */
void dw_sample_band (const DwScene *scene, const DwBand *band,
                     gboolean repair_edges, DwSpotShader shader,
                     const void *state);

/* The depth of the pixel that holds (x, y), or of the nearest in the picture.
 */
static inline float
dw_depth_at (const DwScene *scene, float x, float y)
{
  return scene->depth[dw_scene_index (
      scene, (int) dw_clamp (x, 0.0f, (float) scene->width - 1.0f),
      (int) dw_clamp (y, 0.0f, (float) scene->height - 1.0f))];
}

/* The depth anywhere in a pixel, on the slope of that pixel's own surface. */
float dw_depth_between (const DwScene *scene, float x, float y);

/* The value that `share` of an array of floats lies below. Sorts the array. */
float dw_quantile (GArray *values, float share, float if_empty);
