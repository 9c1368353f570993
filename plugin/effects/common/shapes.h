/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ray-plane and ray-sphere intersection, for a pixel's ray. */
#pragma once

#include <gegl.h>

#include "effects/common/ground.h"

/* From a pixel's centre to its corners, in pixels, rounded up. */
#define DW_PIXEL_REACH 0.75f

typedef struct
{
  DwVec3 origin;    /* its point at depth 0 */
  DwVec3 step;      /* its course over one unit of depth */
  float  length;    /* of `step` */
  DwVec3 to_camera; /* unit length */
} DwRay;

typedef struct
{
  float depth;  /* DW_SKY if the ray misses */
  float facing; /* |N·V| */

  /* The most that the depth changes within the pixel: infinite on the shape's
   * outline, and 0 where all of the pixel misses. */
  float extent;
} DwHit;

typedef struct
{
  DwVec3 centre;
  float  radius;
} DwSphere;

/* Pixels outside these see nothing of the sphere, or of what is under the
 * plane. */
GeglRectangle dw_sphere_bounds (const DwScene *scene, DwSphere sphere);
GeglRectangle dw_below_plane_bounds (const DwScene *scene, DwGround plane);

static inline DwRay
dw_ray_through (const DwScene *scene, float x, float y)
{
  const DwVec3 origin = dw_scene_point (scene, x, y, 0.0f);
  const DwVec3 step = dw_vec3_sub (dw_scene_point (scene, x, y, 1.0f), origin);
  const float  length = dw_vec3_length (step);

  return (DwRay){ origin, step, length, dw_vec3_scale (step, -1.0f / length) };
}

static inline DwVec3
dw_ray_point (const DwRay *ray, float z)
{
  return dw_vec3_add (ray->origin, dw_vec3_scale (ray->step, z));
}

/* Only an orthographic view sees what lies at depth 0 or less. */
static inline gboolean
dw_is_in_view (const DwScene *scene, float z)
{
  return z < 1e15f &&
         z > (scene->camera.projection == DW_PERSPECTIVE ? 0.0f : -1e15f);
}

static inline DwHit
dw_plane_hit (const DwScene *scene, const DwRay *ray, DwGround plane)
{
  const float climb = dw_vec3_dot (ray->step, plane.up);
  const float z = (plane.level - dw_vec3_dot (ray->origin, plane.up)) / climb;
  const float tilt = 0.5f * (fabsf (plane.up.x) * scene->camera.pixel_aspect +
                             fabsf (plane.up.y));
  const gboolean on_horizon =
      scene->camera.projection == DW_PERSPECTIVE &&
      fabsf (climb) * scene->camera.pixels_per_unit < 2.0f * tilt;

  if (!dw_is_in_view (scene, z))
    return (DwHit){ DW_SKY, 0.0f, on_horizon ? INFINITY : 0.0f };
  return (DwHit){ z, fabsf (climb) / ray->length,
                  on_horizon
                      ? INFINITY
                      : dw_scene_footprint (scene, z) * tilt / fabsf (climb) };
}

/* The front face, and then the back. */
static inline void
dw_sphere_hits (const DwScene *scene, const DwRay *ray, DwSphere sphere,
                DwHit hits[2])
{
  const DwVec3 offset = dw_vec3_sub (sphere.centre, ray->origin);
  const float  middle = -dw_vec3_dot (offset, ray->to_camera) / ray->length;
  const float  miss =
      dw_vec3_length (dw_vec3_sub (offset, dw_vec3_scale (ray->step, middle)));
  const float reach =
      DW_PIXEL_REACH * fabsf (dw_scene_footprint (scene, middle));
  const gboolean on_outline = fabsf (miss - sphere.radius) < 2.0f * reach;

  hits[0] = hits[1] = (DwHit){ DW_SKY, 0.0f, on_outline ? INFINITY : 0.0f };
  if (!(miss < sphere.radius))
    return;

  const float sine = miss / sphere.radius;
  const float facing = sqrtf (1.0f - sine * sine);
  const float half = sphere.radius * facing / ray->length;

  for (int face = 0; face < 2; face++)
    {
      const float z = face == 0 ? middle - half : middle + half;
      const float extent =
          DW_PIXEL_REACH * dw_scene_footprint (scene, z) / facing;

      if (dw_is_in_view (scene, z))
        hits[face] = (DwHit){ z, facing, on_outline ? INFINITY : extent };
    }
}
