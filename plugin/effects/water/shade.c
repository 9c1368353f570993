/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Water's layers, from the bottom: the bed under screen-space refraction, the
 * tint by Beer-Lambert absorption, the reflection by Fresnel's law, and the
 * foam. They are summed premultiplied. */
#include "config.h"

#include "effects/common/colors.h"
#include "effects/common/shapes.h"
#include "effects/water/state.h"

/* The typical slope of the surface at ripples=1. */
#define STEEPEST 0.12f

/* Cells of foam along one ripple. */
#define FOAM_DETAIL 2.0f

/* A coarse map cannot tell just where the shore is, so the water fades in over
 * this many of its steps. */
#define SHORE_STEPS 2.5f

/* A face that tilts this way is brighter, by this much for a slope of 1. */
static const DwVec3 glint_direction = { -1.2f, 2.6f, -2.2f };

/* A point on the surface. */
typedef struct
{
  DwSpot spot;
  DwRay  ray;
  DwHit  hit;
  float  thickness; /* of the water behind it, along the ray */
  DwVec3 tilt;      /* what the ripples add to its normal */
} Sight;

static inline DwColor
cover (DwColor below, DwColor color, float alpha)
{
  return dw_color_mix (below, dw_with_alpha (color, 1.0f), alpha);
}

static inline DwWaveVector
on_surface (const DwWater *water, DwVec3 v, float factor)
{
  return (DwWaveVector){
    dw_clamp (dw_vec3_dot (v, water->axis_u) * factor, -1e5f, 1e5f),
    dw_clamp (dw_vec3_dot (v, water->axis_v) * factor, -1e5f, 1e5f)
  };
}

/* The waves' slope, with `detail` times as many of them. */
static inline DwWaveVector
slope_at (const DwWater *water, const DwScene *scene, const Sight *sight,
          float detail)
{
  const DwVec3 up = water->surface.up;
  const DwVec3 slide =
      dw_vec3_scale (sight->ray.step, 1.0f / dw_vec3_dot (sight->ray.step, up));
  const DwVec3 across =
      dw_vec3_sub ((DwVec3){ 1, 0, 0 }, dw_vec3_scale (slide, up.x));
  const DwVec3 down =
      dw_vec3_sub ((DwVec3){ 0, 1, 0 }, dw_vec3_scale (slide, up.y));
  const float pixel = detail * dw_scene_footprint (scene, sight->hit.depth);

  return dw_waves_slope (
      &water->waves,
      on_surface (water, dw_ray_point (&sight->ray, sight->hit.depth), detail),
      on_surface (water, across, pixel * scene->camera.pixel_aspect),
      on_surface (water, down, pixel));
}

static inline DwVec3
tilt_at (const DwWater *water, const DwScene *scene, const Sight *sight)
{
  if (water->ripples == 0.0f)
    return (DwVec3){ 0, 0, 0 };

  /* At a grazing angle, the steeper faces hide behind each other. */
  const float steepness = water->ripples * water->ripple_size * STEEPEST *
                          dw_min (0.15f + 3.0f * sight->hit.facing, 1.0f);
  const DwWaveVector slope = slope_at (water, scene, sight, 1.0f);

  return dw_vec3_add (dw_vec3_scale (water->axis_u, slope.u * steepness),
                      dw_vec3_scale (water->axis_v, slope.v * steepness));
}

/* Nothing, where the ripples would fetch something that is not under water. */
static inline DwColor
refracted_bed (const DwWater *water, const DwScene *scene, const Sight *sight)
{
  const DwColor none = { 0 };

  if (!scene->color || water->refraction * water->ripples == 0.0f)
    return none;

  const float reach = water->refraction *
                      dw_min (sight->thickness, 2.0f * water->ripple_size) /
                      dw_scene_footprint (scene, sight->hit.depth);
  const float right = 0.5f * reach * sight->tilt.x / scene->camera.pixel_aspect;
  const float down =
      0.5f * reach * (sight->tilt.z * sight->hit.facing - sight->tilt.y);
  const float x = dw_clamp (sight->spot.x - 0.5f + right, 0.0f,
                            (float) scene->width - 1.0f);
  const float y = dw_clamp (sight->spot.y - 0.5f + down, 0.0f,
                            (float) scene->height - 1.0f);
  const int   column = (int) x, row = (int) y;
  DwColor     sum = none;

  for (int n = 0; n < 4; n++)
    {
      const int    i = column + n % 2, j = row + n / 2;
      const size_t index = dw_scene_clamped_index (scene, i, j);
      const float  z = scene->depth[index];
      const DwVec3 point = dw_pixel_point (scene, i, j, z);
      DwColor      color = scene->color[index];

      color.a *= 1.0f - fabsf (x - (float) i);
      if (dw_vec3_dot (point, water->surface.up) < water->surface.level)
        dw_color_accumulate (&sum, color, 1.0f - fabsf (y - (float) j));
    }
  return sum;
}

static inline DwColor
tint (const DwWater *water, DwColor below, float thickness)
{
  const float depth =
      thickness > 0.0f ? 1.0f - expf (-thickness / water->clarity) : 0.0f;
  const DwColor color =
      dw_color_mix (water->shallow_color, water->deep_color, depth);

  return cover (below, dw_color_scale (color, water->brightness), color.a);
}

static inline DwColor
reflected (const DwWater *water, const DwScene *scene, const Sight *sight)
{
  if (!water->mirror.pixels)
    return dw_color_scale (water->sky_color, water->brightness);

  /* A ripple swings the reflection of a far thing more than a near one's. */
  const float z = sight->hit.depth;
  const float behind =
      dw_mirror_depth (&water->mirror, sight->spot.x, sight->spot.y) - z;
  const float reach = dw_clamp (behind, 0.0f, 4.0f * water->ripple_size) +
                      0.5f * water->ripple_size;
  const float pixels = 2.0f * reach / dw_scene_footprint (scene, z + reach);

  return dw_mirror_color (&water->mirror,
                          sight->spot.x + pixels * sight->tilt.x *
                                              dw_max (sight->hit.facing, 0.4f) /
                                              scene->camera.pixel_aspect,
                          sight->spot.y +
                              pixels * (sight->tilt.z - sight->tilt.y));
}

/* Schlick, "An Inexpensive BRDF Model for Physically-based Rendering", 1994. */
static inline float
fresnel_at (const DwWater *water, const Sight *sight)
{
  const DwVec3 normal = dw_vec3_add (water->surface.up, sight->tilt);
  const float away = 1.0f - dw_sat (dw_vec3_dot (normal, sight->ray.to_camera) /
                                    dw_vec3_length (normal));

  return water->fresnel *
         dw_mix (water->reflectance, 1.0f, away * away * away * away * away);
}

/* Solid at the shore, and breaking into lace further out. */
static inline float
foam_at (const DwWater *water, const DwScene *scene, const Sight *sight)
{
  if (!(sight->thickness < water->foam_width) || water->foam == 0.0f)
    return 0.0f;

  const float        closeness = 1.0f - sight->thickness / water->foam_width;
  const DwWaveVector noise = slope_at (water, scene, sight, FOAM_DETAIL);
  const float        lace =
      dw_sat (1.0f - fabsf (noise.u * noise.v) * 3.0f / closeness);
  const float solid = closeness * closeness * closeness;
  const float broken = dw_mix (0.6f * lace * closeness, 1.0f, solid * solid);

  return water->foam * water->foam_color.a *
         dw_mix (closeness * closeness, broken, dw_sat (4.0f * water->ripples));
}

static inline DwColor
shade_surface (const DwWater *water, const DwScene *scene, Sight *sight)
{
  sight->tilt = tilt_at (water, scene, sight);

  DwColor sum =
      tint (water, refracted_bed (water, scene, sight), sight->thickness);

  sum = cover (sum, reflected (water, scene, sight), fresnel_at (water, sight));

  /* Seen from above, ripples show by their light and shade. */
  const float glint = dw_clamp (
      1.0f + sight->hit.facing * dw_vec3_dot (sight->tilt, glint_direction),
      0.5f, 2.0f);

  return cover (dw_color_scale (sum, glint),
                dw_color_scale (water->foam_color, water->brightness),
                foam_at (water, scene, sight));
}

static inline DwColor
shade (const void *state, const DwScene *scene, DwSpot spot, float *leeway)
{
  const DwWater *water = state;
  const DwRay    ray = dw_ray_through (scene, spot.x, spot.y);
  const DwHit    hit = dw_plane_hit (scene, &ray, water->surface);
  DwColor        sum = { 0 };
  float          certainty = 1.0f;

  /* An orthographic camera has no place, so it is above whatever it looks down
   * on. */
  const gboolean is_submerged =
      dw_vec3_dot (ray.origin, water->surface.up) < water->surface.level &&
      (scene->camera.projection == DW_PERSPECTIVE ||
       water->surface.up.z <= 0.0f);

  if (is_submerged)
    sum = tint (water, sum, dw_min (spot.z, hit.depth) * ray.length);
  else if (hit.depth < spot.z)
    {
      Sight sight = { spot, ray, hit, (spot.z - hit.depth) * ray.length };

      sum = shade_surface (water, scene, &sight);
      certainty = dw_sat (
          (spot.z - hit.depth) /
          (SHORE_STEPS * fabsf (dw_scene_depth_step (scene, hit.depth))));
    }

  if (hit.extent == INFINITY)
    *leeway = 0.0f;
  else if (!dw_is_sky (hit.depth))
    *leeway = fabsf (spot.z - hit.depth) - hit.extent;

  if (!(sum.a > 0.0f))
    return dw_with_alpha (water->shallow_color, 0.0f);
  return (DwColor){ sum.r / sum.a, sum.g / sum.a, sum.b / sum.a,
                    dw_sat (sum.a) * certainty };
}

void
dw_water_render (const void *state, const DwScene *scene, const DwBand *band)
{
  const DwWater   *water = state;
  const DwSampling sampling = { dw_below_plane_bounds (scene, water->surface),
                                dw_with_alpha (water->shallow_color, 0.0f),
                                water->edge_repair };

  dw_supersample_band (scene, band, &sampling, shade, state);
}
