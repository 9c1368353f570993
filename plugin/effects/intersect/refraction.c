/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/intersect/refraction.h"

#include "effects/common/colors.h"

#define STEPS 8
#define HALVINGS 5

/* A shift goes at most this share of the way to something in front. What lies
 * beside that is then stretched, where it would otherwise tear. */
#define APPROACH 0.5f

static inline gboolean
is_hidden (const DwScene *scene, DwSpot surface, DwPoint way, float share)
{
  return dw_depth_at (scene, surface.x + way.x * share,
                      surface.y + way.y * share) < surface.z;
}

/* The share of `way` that passes before something stands in front. */
static float
free_share (const DwScene *scene, DwSpot surface, DwPoint way)
{
  float stride = 1.0f / STEPS;
  int   steps = 0;

  while (steps < STEPS &&
         !is_hidden (scene, surface, way, (float) (steps + 1) * stride))
    steps++;

  float share = (float) steps * stride;

  for (int n = 0; steps < STEPS && n < HALVINGS; n++)
    {
      stride *= 0.5f;
      if (!is_hidden (scene, surface, way, share + stride))
        share += stride;
    }
  return share;
}

/* Bilinear, among the pixels that lie behind the surface. */
static DwColor
color_behind (const DwScene *scene, float x, float y, float z)
{
  DwColor sum = { 0 };

  x = dw_clamp (x - 0.5f, 0.0f, (float) scene->width - 1.0f);
  y = dw_clamp (y - 0.5f, 0.0f, (float) scene->height - 1.0f);
  for (int n = 0; n < 4; n++)
    {
      const int    column = (int) x + n % 2, row = (int) y + n / 2;
      const size_t index = dw_scene_clamped_index (scene, column, row);

      if (scene->depth[index] >= z)
        dw_color_accumulate (&sum, scene->color[index],
                             (1.0f - fabsf (x - (float) column)) *
                                 (1.0f - fabsf (y - (float) row)));
    }
  return dw_color_unpremultiply (sum);
}

DwColor
dw_refracted_color (const DwScene *scene, DwSpot surface, DwVec3 shift)
{
  /* A shift along the ray moves nothing in the picture. */
  const DwVec3 step =
      dw_vec3_sub (dw_scene_point (scene, surface.x, surface.y, 1.0f),
                   dw_scene_point (scene, surface.x, surface.y, 0.0f));
  const DwVec3 flat = dw_vec3_add (shift, dw_vec3_scale (step, shift.z));
  const float  rows = 1.0f / (APPROACH * dw_scene_footprint (scene, surface.z));
  const DwPoint way = { flat.x * rows / scene->camera.pixel_aspect,
                        -flat.y * rows };

  if (!isfinite (way.x + way.y))
    return (DwColor){ 0 };

  const float share = APPROACH * free_share (scene, surface, way);
  DwColor     color = color_behind (scene, surface.x + way.x * share,
                                    surface.y + way.y * share, surface.z);

  /* Laid on what is see-through, a copy would only make it denser. */
  color.a *= scene
                 ->color[dw_scene_clamped_index (scene, (int) surface.x,
                                                 (int) surface.y)]
                 .a;
  return color;
}
