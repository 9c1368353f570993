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

/* Where a layer has anything to draw, and its colour elsewhere. */
typedef struct
{
  GeglRectangle bounds;
  DwColor       clear;
  gboolean      repair_edges;
} DwSampling;

/* The slow paths of dw_sample_band. */
DwColor dw_sample_finely (const DwScene *scene, int x, int y, float z,
                          DwSpotShader shader, const void *state,
                          DwColor if_clear);
void    dw_sample_mixed_pixels (const DwScene *scene, const DwBand *band,
                                GeglRectangle part, DwSpotShader shader,
                                const void *state);

static inline DwColor *
dw_band_pixel_at (const DwBand *band, int x, int y)
{
  return band->pixels + (size_t) (y - band->area.y) * band->area.width +
         (x - band->area.x);
}

/* How far the depth of a solid pixel strays from that of its centre. */
static inline float
dw_depth_spread (const DwScene *scene, int x, int y)
{
  const float    *z = scene->depth + dw_scene_index (scene, x, y);
  const ptrdiff_t up = y > 0 ? -scene->width : 0;
  const ptrdiff_t down = y + 1 < scene->height ? scene->width : 0;

  return 0.6f *
         (fabsf (dw_minmod (z[x + 1 < scene->width] - *z, *z - z[-(x > 0)])) +
          fabsf (dw_minmod (z[down] - *z, *z - z[up])));
}

/* The pixel (x, y), as if it showed a surface at depth z. */
static inline DwColor
dw_sample_pixel (const DwScene *scene, int x, int y, float z,
                 DwSpotShader shader, const void *state)
{
  float         leeway = INFINITY;
  const DwColor color = shader (
      state, scene, (DwSpot){ (float) x + 0.5f, (float) y + 0.5f, z }, &leeway);

  if (leeway == INFINITY ||
      (leeway > 0.0f && (z != scene->depth[dw_scene_index (scene, x, y)] ||
                         leeway > dw_depth_spread (scene, x, y))))
    return color;
  return dw_sample_finely (scene, x, y, z, shader, state, color);
}

/* Fills a band of a Normal layer, sampling finely only along the borders. It is
 * inline so that the shader can be. */
static inline void
dw_sample_band (const DwScene *scene, const DwBand *band,
                const DwSampling *sampling, DwSpotShader shader,
                const void *state)
{
  GeglRectangle part;

  gegl_rectangle_intersect (&part, &band->area, &sampling->bounds);
  if (!gegl_rectangle_equal (&part, &band->area))
    for (size_t i = 0; i < (size_t) band->area.width * band->area.height; i++)
      band->pixels[i] = sampling->clear;

  for (int y = part.y; y < part.y + part.height; y++)
    for (int x = part.x; x < part.x + part.width; x++)
      *dw_band_pixel_at (band, x, y) = dw_sample_pixel (
          scene, x, y, scene->depth[dw_scene_index (scene, x, y)], shader,
          state);

  if (sampling->repair_edges && scene->color)
    dw_sample_mixed_pixels (scene, band, part, shader, state);
}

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
