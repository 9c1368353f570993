/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/surface-grid.h"

/* Planes that lie almost along a surface would cut it in wandering lines. They
 * fade in between these sines of the angle to it. */
#define LEAST_SINE 0.2f
#define FULL_SINE 0.45f

#define SAMPLES_ACROSS 48 /* of the picture, in the search for walls */

/* Walls give the grid its heading only if they agree this well; round things
 * alone would turn it at random. */
#define LEAST_AGREEMENT 0.15f

#define LEAST_FACING 1e-4f /* keeps a patch finite where it is seen edge on */

static const DwVec3 unit_axes[] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

/* All but the normal. `slope` is that of the depth. */
static DwPatch
sloping_patch (const DwScene *scene, const DwRay *ray, float z, DwSlope slope)
{
  const float side = dw_scene_footprint (scene, z);

  return (DwPatch){
    .point = dw_ray_point (ray, z),
    .right = dw_vec3_add ((DwVec3){ side * scene->camera.pixel_aspect, 0, 0 },
                          dw_vec3_scale (ray->step, slope.right)),
    .down = dw_vec3_add ((DwVec3){ 0, -side, 0 },
                         dw_vec3_scale (ray->step, slope.down)),
  };
}

DwPatch
dw_patch_on_ray (const DwScene *scene, const DwRay *ray, float z, DwVec3 normal)
{
  const float climb = dw_vec3_dot (normal, ray->step);
  const float pace = dw_scene_footprint (scene, z) /
                     copysignf (dw_max (fabsf (climb), LEAST_FACING), climb);
  DwPatch patch =
      sloping_patch (scene, ray, z,
                     (DwSlope){ -pace * normal.x * scene->camera.pixel_aspect,
                                pace * normal.y });

  patch.normal = normal;
  return patch;
}

/* From the depth, since a normal pass may have bumps that the depth has not. */
DwPatch
dw_patch_of_pixel (const DwScene *scene, int x, int y)
{
  const DwRay ray = dw_ray_through (scene, (float) x + 0.5f, (float) y + 0.5f);
  const float z = scene->depth[dw_scene_index (scene, x, y)];
  const float per_unit =
      dw_scene_nearness_per_unit (scene, dw_scene_nearness (scene, z));
  float right, down;

  dw_depth_slopes (scene, x, y, &right, &down);

  DwPatch patch = sloping_patch (
      scene, &ray, z, (DwSlope){ -right / per_unit, -down / per_unit });

  patch.normal = dw_vec3_normalize (dw_vec3_cross (patch.down, patch.right));
  return patch;
}

/* How much line there is up to `place`, from the start of the one at 0. */
static inline float
line_before (float place, float width)
{
  const float whole = floorf (place);

  return whole * width + dw_min (place - whole, width);
}

float
dw_lines_cover (float place, float blur, float width)
{
  const float middle = place - floorf (place + 0.5f) + 0.5f * width;
  const float length = dw_clamp (blur, 1e-3f, 1.0f);

  return dw_sat ((line_before (middle + 0.5f * length, width) -
                  line_before (middle - 0.5f * length, width)) /
                 length);
}

/* A unit vector at right angles to `axis`, and as near to `wish` as can be. */
static DwVec3
square_to (DwVec3 axis, DwVec3 wish)
{
  if (fabsf (dw_vec3_dot (axis, wish)) > 0.999f)
    wish = unit_axes[fabsf (axis.y) < 0.7f ? 1 : 2];
  return dw_vec3_normalize (
      dw_vec3_sub (wish, dw_vec3_scale (axis, dw_vec3_dot (axis, wish))));
}

void
dw_surface_grid_face (DwSurfaceGrid *grid, const DwScene *scene, DwVec3 front)
{
  grid->axes[2] = front;
  grid->axes[1] =
      square_to (front, isnan (scene->up.x) ? unit_axes[1] : scene->up);
  grid->axes[0] = dw_vec3_cross (grid->axes[1], front);
}

/* The angle from `front` towards `side`. Walls at right angles agree on four
 * times their angle, so that is what is averaged. */
static float
heading_of_walls (const DwScene *surfaces, DwVec3 front, DwVec3 side)
{
  float cosines = 0.0f, sines = 0.0f, weights = 0.0f;

  for (int n = 0; n < SAMPLES_ACROSS * SAMPLES_ACROSS; n++)
    {
      int x, y;

      dw_grid_pixel (surfaces, SAMPLES_ACROSS, n, &x, &y);

      const size_t index = dw_scene_index (surfaces, x, y);
      const float  a = dw_vec3_dot (surfaces->normal[index], front);
      const float  b = dw_vec3_dot (surfaces->normal[index], side);

      if (dw_is_sky (surfaces->depth[index]))
        continue;

      /* The fourth power of a + bi, which is small for a floor. */
      cosines += (a * a - b * b) * (a * a - b * b) - 4.0f * a * a * b * b;
      sines += 4.0f * a * b * (a * a - b * b);
      weights += (a * a + b * b) * (a * a + b * b);
    }
  return hypotf (cosines, sines) > LEAST_AGREEMENT * weights + 1.0f
             ? 0.25f * atan2f (sines, cosines)
             : 0.0f;
}

void
dw_surface_grid_align (DwSurfaceGrid *grid, const DwScene *scene,
                       const DwScene *surfaces)
{
  DwGround ground = { scene->up };

  if (isnan (ground.up.x) && !dw_ground_find (scene, scene->up, &ground, NULL))
    ground.up = unit_axes[1];

  const DwVec3 front = square_to (ground.up, unit_axes[2]);
  const DwVec3 side = dw_vec3_cross (ground.up, front);
  const float  heading = heading_of_walls (surfaces, front, side);

  grid->axes[1] = ground.up;
  grid->axes[2] = dw_vec3_add (dw_vec3_scale (front, cosf (heading)),
                               dw_vec3_scale (side, sinf (heading)));
  grid->axes[0] = dw_vec3_cross (ground.up, grid->axes[2]);
}

static inline DwVec3
along_axes (const DwSurfaceGrid *grid, DwVec3 v, float factor)
{
  return (DwVec3){ factor * dw_vec3_dot (v, grid->axes[0]),
                   factor * dw_vec3_dot (v, grid->axes[1]),
                   factor * dw_vec3_dot (v, grid->axes[2]) };
}

DwPatch
dw_surface_grid_localise (const DwSurfaceGrid *grid, const DwPatch *patch)
{
  const float per_unit = 1.0f / dw_max (grid->size, 1e-12f);

  return (DwPatch){
    along_axes (grid, dw_vec3_sub (patch->point, grid->origin), per_unit),
    along_axes (grid, patch->normal, 1.0f),
    along_axes (grid, patch->right, per_unit),
    along_axes (grid, patch->down, per_unit),
  };
}

float
dw_surface_grid_cover (const DwSurfaceGrid *grid, const DwPatch *local)
{
  float cover = 0.0f;

  for (int n = 0; n < 3; n++)
    {
      const float cosine = dw_vec3_dot (local->normal, unit_axes[n]);
      const float sine = sqrtf (dw_sat (1.0f - cosine * cosine));

      /* A thinner plane leaves as wide a line where it cuts at a slant. */
      if (sine > LEAST_SINE)
        cover = dw_lines_cross (
            cover,
            dw_smoothstep ((sine - LEAST_SINE) / (FULL_SINE - LEAST_SINE)) *
                dw_lines_cover (dw_vec3_dot (local->point, unit_axes[n]),
                                dw_patch_blur (local, unit_axes[n]),
                                grid->line * sine));
    }
  return cover;
}
