/* A thin lens. A blur radius is in pixels, and signed: negative in front of the
 * focus, so that it grows with depth. */
#pragma once

#include "core/scene.h"

#define DW_MAX_BLUR 1000

/* Radii that differ by less belong to one surface. */
#define DW_BLUR_STEP 1.0f

typedef struct
{
  float sharp_from, sharp_to; /* the depths that are in focus */
  float near_blur, far_blur;  /* the radius at half of and far beyond those */
  float max_radius;
} DwLens;

static inline float
dw_lens_radius (const DwLens *lens, float depth)
{
  const float near = dw_min (1.0f - lens->sharp_from / depth, 0.0f);
  const float far = dw_max (1.0f - lens->sharp_to / depth, 0.0f);

  return dw_clamp (lens->near_blur * dw_max (near, -1e9f) +
                       lens->far_blur * far,
                   -lens->max_radius, lens->max_radius);
}

static inline float
dw_lens_radius_at (const DwLens *lens, const DwScene *scene, int x, int y)
{
  return dw_lens_radius (lens,
                         scene->depth[dw_scene_clamped_index (scene, x, y)]);
}

/* The depth of the likely subject. */
float dw_find_subject (const DwScene *scene);
