/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Intersection highlighting by depth difference, as in soft particles, and a
 * Fresnel rim. From the back, the layer holds the refracted picture, the object
 * with its contact and rim, the pattern and the outer glow. */
#include "config.h"

#include "effects/intersect/render.h"

#include "effects/common/colors.h"
#include "effects/intersect/object.h"
#include "effects/intersect/refraction.h"

/* The share of its light that the pattern has where it faces the camera, so
 * that what is inside stays clear. */
#define HEAD_ON_LIGHT 0.5f

/* In radii: the shift at the outline at full refraction, and the gap over which
 * it grows from nothing at the contact. */
#define FULL_SHIFT 0.2f
#define SHIFT_GAP 0.5f

/* The object's faces along one ray that lie before the scene. */
typedef struct
{
  DwRay ray;
  DwHit first, last; /* the same if there is one */
} Sight;

static float
rim_of (const DwIntersect *intersect, float facing)
{
  switch (intersect->rim)
    {
    case DW_RIM_LINEAR:
      return dw_sat (1.0f - facing * intersect->rim_strength);
    case DW_RIM_FRESNEL:
      return dw_sat (powf (dw_sat (1.0f - facing), intersect->rim_power) *
                     intersect->rim_strength);
    default:
      return 0.0f;
    }
}

static float
share_of_width (const DwIntersect *intersect, float gap)
{
  return gap < intersect->width ? gap / intersect->width : 1.0f;
}

static float
contact_of (const DwIntersect *intersect, float gap)
{
  const float soft = 1.0f - share_of_width (intersect, gap);

  if (intersect->mode == DW_CONTACT_HARD)
    return (float) (gap <= intersect->width);
  return intersect->contact_power == 1.0f || soft == 0.0f
             ? soft
             : powf (soft, intersect->contact_power);
}

/* The light of the contact and the rim, before a scene at depth z. */
static float
edge_light (const DwIntersect *intersect, const Sight *sight, float z)
{
  return dw_max (contact_of (intersect, z - sight->last.depth),
                 rim_of (intersect, sight->last.facing));
}

/* FALSE if no face shows at the spot. Lowers `leeway` as a DwSpotShader does.
 */
static inline gboolean
look (const DwIntersect *intersect, const DwScene *scene, DwSpot spot,
      Sight *sight, float *leeway)
{
  DwHit    hits[2] = { { DW_SKY, 0, 0 }, { DW_SKY, 0, 0 } };
  gboolean shows = FALSE;

  sight->ray = dw_ray_through (scene, spot.x, spot.y);
  if (intersect->object == DW_OBJECT_SPHERE)
    dw_sphere_hits (scene, &sight->ray, intersect->sphere, hits);
  else if (intersect->object == DW_OBJECT_PLANE)
    hits[0] = dw_plane_hit (scene, &sight->ray, intersect->plane);
  else
    hits[0] = dw_object_hit (scene->object, spot);

  sight->first = sight->last = hits[dw_is_sky (hits[0].depth)];
  for (const DwHit *hit = hits; hit < hits + 2; hit++)
    {
      if (hit->extent == INFINITY)
        *leeway = 0.0f;
      if (dw_is_sky (hit->depth))
        continue;

      const float gap = spot.z - hit->depth;

      *leeway = dw_min (fabsf (gap) - hit->extent, *leeway);
      if (intersect->mode == DW_CONTACT_HARD)
        *leeway =
            dw_min (fabsf (gap - intersect->width) - hit->extent, *leeway);
      if (gap >= 0.0f)
        {
          sight->last = *hit;
          shows = TRUE;
        }
    }
  return shows;
}

static DwVec3
first_normal (const DwIntersect *intersect, const DwScene *scene, DwSpot spot,
              const Sight *sight)
{
  if (intersect->object == DW_OBJECT_PASSES)
    return dw_object_normal (scene->object, (int) spot.x, (int) spot.y);
  if (intersect->object == DW_OBJECT_PLANE)
    return intersect->facing;
  return dw_vec3_normalize (
      dw_vec3_sub (dw_ray_point (&sight->ray, sight->first.depth),
                   intersect->sphere.centre));
}

/* The pattern on the back of a round object, which is taken to mirror the front
 * about its centre: exactly so for a sphere. */
static float
far_light (const DwIntersect *intersect, const DwScene *scene, DwSpot spot,
           const Sight *sight, DwVec3 normal)
{
  const DwRay *ray = &sight->ray;
  const float  middle =
      dw_vec3_dot (dw_vec3_sub (intersect->pattern.grid.origin, ray->origin),
                   ray->step) /
      (ray->length * ray->length);
  const float z = 2.0f * middle - sight->first.depth;
  const float clearance = dw_sat ((spot.z - z) / sight->first.extent);

  if (!(z > sight->first.depth && z < spot.z))
    return 0.0f;

  const DwPatch patch = dw_patch_on_ray (
      scene, ray, z,
      dw_vec3_sub (
          normal, dw_vec3_scale (ray->to_camera,
                                 2.0f * dw_vec3_dot (normal, ray->to_camera))));

  return intersect->far_side * clearance *
         dw_pattern_sample (&intersect->pattern, &patch).light;
}

/* The pattern's light on both faces, and its ripple on the first. */
static DwPatternSample
pattern_of (const DwIntersect *intersect, const DwScene *scene, DwSpot spot,
            const Sight *sight)
{
  if (intersect->pattern.kind == DW_PATTERN_NONE)
    return (DwPatternSample){ 0 };

  const DwVec3  normal = first_normal (intersect, scene, spot, sight);
  const DwPatch patch =
      dw_patch_on_ray (scene, &sight->ray, sight->first.depth, normal);
  DwPatternSample sample = dw_pattern_sample (&intersect->pattern, &patch);
  const float     nearness_to_scene =
      1.0f - share_of_width (intersect, spot.z - sight->first.depth);

  if (intersect->far_side > 0.0f && intersect->pattern.is_round)
    sample.light += far_light (intersect, scene, spot, sight, normal);
  sample.light *=
      dw_mix (HEAD_ON_LIGHT, 1.0f,
              dw_max (1.0f - sight->first.facing, nearness_to_scene));
  return sample;
}

/* The object magnifies, most at its outline. A plane is no lens. */
static DwColor
refracted (const DwIntersect *intersect, const DwScene *scene, DwSpot spot,
           const Sight *sight, DwVec3 ripple)
{
  const DwHit  hit = sight->first;
  const DwVec3 normal = first_normal (intersect, scene, spot, sight);
  const float  inwards =
      intersect->object == DW_OBJECT_PLANE
           ? 0.0f
           : FULL_SHIFT * intersect->radius * (1.0f - hit.facing * hit.facing);
  const float share =
      intersect->refraction *
      dw_smoothstep ((spot.z - hit.depth) / (SHIFT_GAP * intersect->radius));

  return dw_refracted_color (
      scene, (DwSpot){ spot.x, spot.y, hit.depth },
      dw_vec3_scale (dw_vec3_sub (ripple, dw_vec3_scale (normal, inwards)),
                     share));
}

static inline DwColor
color_of (const DwIntersect *intersect, const Sight *sight, float z)
{
  if (intersect->mode == DW_CONTACT_DIFFERENCE)
    return dw_grey (share_of_width (intersect, z - sight->last.depth));

  const DwColor base = intersect->base_color, color = intersect->color;
  const float   light = color.a * edge_light (intersect, sight, z);

  return (DwColor){ base.r + color.r * light, base.g + color.g * light,
                    base.b + color.b * light,
                    dw_mix (base.a, 1.0f, light * intersect->glow_opacity) };
}

/* Out of line, so that the plain object's shader stays small. */
__attribute__ ((noinline)) static DwColor
as_field (const DwIntersect *intersect, const DwScene *scene, DwSpot spot,
          const Sight *sight, DwColor color)
{
  const DwPatternSample pattern = pattern_of (intersect, scene, spot, sight);

  if (pattern.light > 0.0f)
    color = dw_pixel_with_light (color, DW_BLEND_NORMAL, intersect->color,
                                 pattern.light);
  if (intersect->refraction > 0.0f && scene->color)
    color = dw_color_over (
        color, refracted (intersect, scene, spot, sight, pattern.ripple));
  return color;
}

static inline DwColor
shade (const void *state, const DwScene *scene, DwSpot spot, float *leeway)
{
  const DwIntersect *intersect = state;
  Sight              sight;

  if (!look (intersect, scene, spot, &sight, leeway))
    return intersect->sampling.clear;

  DwColor color = color_of (intersect, &sight, spot.z);

  if (intersect->pattern.kind != DW_PATTERN_NONE ||
      intersect->refraction > 0.0f)
    color = as_field (intersect, scene, spot, &sight, color);
  if (intersect->object == DW_OBJECT_PASSES && intersect->edge_repair)
    color.a *= dw_object_coverage (scene->object, (int) spot.x, (int) spot.y,
                                   sight.last.facing);
  return color;
}

/* With the shader inlined, it takes a third less time. */
__attribute__ ((flatten)) static void
shade_band (const void *state, const DwScene *scene, const DwBand *band)
{
  const DwIntersect *intersect = state;

  dw_supersample_band (scene, band, &intersect->sampling, shade, state);
}

static void
emit (const void *state, const DwScene *scene, int x, int y, int count,
      float *light)
{
  const DwIntersect *intersect = state;

  for (int i = 0; i < count; i++)
    {
      const DwSpot spot = { (float) (x + i) + 0.5f, (float) y + 0.5f,
                            scene->depth[dw_scene_index (scene, x + i, y)] };
      Sight        sight;
      float        leeway = 0.0f;

      light[i] = look (intersect, scene, spot, &sight, &leeway)
                     ? edge_light (intersect, &sight, spot.z) +
                           pattern_of (intersect, scene, spot, &sight).light
                     : 0.0f;
    }
}

gboolean
dw_intersect_render (const void *state, const DwScene *scene,
                     const DwBand *region, DwJob *job, GError **error)
{
  DwIntersect  frame = *(const DwIntersect *) state;
  const double phase =
      frame.pattern.phase + (double) region->picture / frame.frames;

  frame.pattern.phase = (float) (phase - floor (phase));
  return dw_glow_render (frame.glow,
                         &(DwGlowingLayer){ shade_band, emit, &frame,
                                            frame.sampling.bounds, frame.color,
                                            DW_BLEND_NORMAL },
                         scene, region, job, error);
}
