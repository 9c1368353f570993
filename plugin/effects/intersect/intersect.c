/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A see-through object that glows where it meets the scene: intersection
 * highlighting by depth difference, as in soft particles, and a Fresnel rim. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "effects/common/colors.h"
#include "effects/common/edge-repair.h"
#include "effects/intersect/object.h"

/* Where a shape goes by itself, and its radius, as shares of the picture. */
#define AUTO_X 0.5f
#define AUTO_Y 0.62f
#define AUTO_RADIUS 0.3f

typedef enum
{
  OBJECT_PASSES,
  OBJECT_SPHERE,
  OBJECT_PLANE,
} Object;

typedef enum
{
  MODE_SOFT,
  MODE_HARD,
  MODE_DIFFERENCE,
} Mode;

/* In radii. */
static const float auto_widths[] = {
  [MODE_SOFT] = 0.5f, [MODE_HARD] = 0.15f, [MODE_DIFFERENCE] = 4.0f
};

typedef enum
{
  RIM_NONE,
  RIM_LINEAR,
  RIM_FRESNEL,
} Rim;

typedef struct
{
  int      object, mode, rim;
  DwPoint  center;
  float    distance, radius;
  DwVec3   facing;
  float    width, rim_strength, rim_power, glow_opacity;
  DwColor  color, base_color;
  gboolean edge_repair;

  DwSphere   sphere;
  DwGround   plane;
  DwSampling sampling;
} Intersect;

static const DwChoice objects[] = {
  { "passes", N_ ("Object passes") },
  { "sphere", N_ ("Sphere") },
  { "plane", N_ ("Plane") },
  { NULL, NULL },
};

static const DwChoice modes[] = {
  { "soft", N_ ("Soft glow") },
  { "hard", N_ ("Hard band") },
  { "difference", N_ ("Depth difference") },
  { NULL, NULL },
};

static const DwChoice rims[] = {
  { "none", N_ ("None") },
  { "linear", N_ ("Linear") },
  { "fresnel", N_ ("Fresnel") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (Intersect, name)

static const DwParam params[] = {
  { "object", N_ ("Object"),
    N_ ("What meets the scene: by itself, the object passes if there are any, "
        "and else a sphere"),
    DW_PARAM_CHOICE, FIELD (object), "auto", .choices = objects },
  { "mode", N_ ("Contact"), N_ ("How the object shows that the scene is close"),
    DW_PARAM_CHOICE, FIELD (mode), "soft", .choices = modes },
  { "width", N_ ("Width"),
    N_ ("How far behind the object the scene may lie and still make it glow"),
    DW_PARAM_SPAN, FIELD (width), "auto", .max = DW_PARAM_HUGE },
  { "color", N_ ("Glow colour"), N_ ("The colour of the contact and the rim"),
    DW_PARAM_COLOR, FIELD (color), "red", .shown_when = "mode!=difference" },
  { "base-color", N_ ("Base colour"),
    N_ ("The object's own colour and opacity"), DW_PARAM_COLOR,
    FIELD (base_color), "#00000080", .shown_when = "mode!=difference" },
  { "glow-opacity", N_ ("Glow opacity"),
    N_ ("How far the glow makes the object opaque"), DW_PARAM_NUMBER,
    FIELD (glow_opacity), "0", .max = 1, .shown_when = "mode!=difference" },

  { "center", N_ ("Centre"),
    N_ ("The middle of the sphere, or a point on the plane"), DW_PARAM_POINT,
    FIELD (center), "auto", .min = -1e6, .max = 1e6, .group = N_ ("Shape"),
    .shown_when = "object!=passes" },
  { "distance", N_ ("Distance"),
    N_ ("The depth of the centre: by itself, that of the scene there"),
    DW_PARAM_POSITION, FIELD (distance), "auto", .max = DW_PARAM_HUGE,
    .group = N_ ("Shape"), .shown_when = "object!=passes", .anchor = "center" },
  { "radius", N_ ("Radius"), N_ ("The size of the sphere"), DW_PARAM_SPAN,
    FIELD (radius), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Shape"),
    .shown_when = "object!=passes|plane", .anchor = "center" },
  { "facing", N_ ("Facing"), N_ ("The direction that the plane faces"),
    DW_PARAM_DIRECTION, FIELD (facing), "0,0,1", .min = -1, .max = 1,
    .group = N_ ("Shape"), .shown_when = "object=plane", .anchor = "center" },

  { "rim", N_ ("Rim"),
    N_ ("How the object glows where it turns away from the camera"),
    DW_PARAM_CHOICE, FIELD (rim), "fresnel", .choices = rims,
    .group = N_ ("Rim"), .shown_when = "mode!=difference" },
  { "rim-strength", N_ ("Rim strength"),
    N_ ("Higher values brighten a Fresnel rim, and narrow a linear one"),
    DW_PARAM_NUMBER, FIELD (rim_strength), "1", .max = 1000, .slider_max = 8,
    .group = N_ ("Rim"), .shown_when = "mode!=difference rim!=none" },
  { "rim-power", N_ ("Rim power"), N_ ("Higher values narrow the rim"),
    DW_PARAM_NUMBER, FIELD (rim_power), "5", .max = 100, .slider_min = 0.5,
    .slider_max = 10, .group = N_ ("Rim"),
    .shown_when = "mode!=difference rim=fresnel" },

  DW_EDGE_REPAIR_PARAM (Intersect, edge_repair, N_ ("Advanced")),
  { NULL },
};

static const DwPreset presets[] = {
  { "force-field", N_ ("Force field"),
    "color=#50d8f0 base-color=#08305c40 glow-opacity=1 rim-power=2.5 "
    "rim-strength=1.5" },
  { "bubble", N_ ("Bubble"),
    "color=#b0b0b0 base-color=#a0b0c014 glow-opacity=0.7 rim-power=3" },
  { "ember", N_ ("Ember shield"),
    "color=#f09830 base-color=#50080070 glow-opacity=1 rim=linear "
    "rim-strength=1.6" },
  { "laser", N_ ("Laser curtain"),
    "object=plane facing=0.5,0,1 mode=hard rim=none color=#40f060 "
    "base-color=#00401830 glow-opacity=1" },
  { NULL, NULL, NULL },
};

static gboolean
is_placed (const Intersect *intersect)
{
  return !isnan (intersect->center.x) || !isnan (intersect->distance) ||
         !isnan (intersect->radius);
}

static DwNeeds
needs (const void *state)
{
  const Intersect *intersect = state;
  DwNeeds          wanted = { .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
                              .optional = DW_CAMERA_ROLES,
                              .smooth_depth = TRUE,
                              .stacked = TRUE };

  if (intersect->edge_repair)
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_COLOR);
  if (intersect->object == OBJECT_PASSES)
    wanted.required |= DW_ROLE_BIT (DW_ROLE_OBJECT_DEPTH);
  else if (intersect->object == DW_AUTO && !is_placed (intersect))
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_OBJECT_DEPTH);
  else
    return wanted;

  wanted.optional |= DW_ROLE_BIT (DW_ROLE_OBJECT_NORMAL);
  return wanted;
}

/* A depth among the nearer solid pixels within `reach` of a point, where little
 * will hide a shape. */
static float
depth_around (const DwScene *scene, DwPoint point, float reach)
{
  g_autoptr (GArray) depths = g_array_new (FALSE, FALSE, sizeof (float));

  for (int down = -16; down <= 16; down++)
    for (int right = -16; right <= 16; right++)
      {
        const float z =
            dw_depth_between (scene, point.x + reach * (float) right / 16.0f,
                              point.y + reach * (float) down / 16.0f);

        if (!dw_is_sky (z))
          g_array_append_val (depths, z);
      }
  return dw_quantile (depths, 0.3f, dw_scene_quantile (scene, 0.5f));
}

static void
place_shape (Intersect *intersect, const DwScene *scene)
{
  const float reach =
      AUTO_RADIUS * dw_min (1.4f * (float) scene->width, (float) scene->height);
  DwPoint *center = &intersect->center;
  float    under = DW_SKY;

  if (isnan (center->x))
    *center = (DwPoint){ AUTO_X * (float) scene->width,
                         AUTO_Y * (float) scene->height };
  else
    under = dw_depth_between (scene, center->x, center->y);

  if (isnan (intersect->distance))
    intersect->distance =
        dw_is_sky (under) ? depth_around (scene, *center, reach) : under;
  dw_resolve (&intersect->radius,
              reach * dw_scene_footprint (scene, intersect->distance));

  const DwVec3 centre =
      dw_scene_point (scene, center->x, center->y, intersect->distance);

  intersect->sphere = (DwSphere){ centre, intersect->radius };
  intersect->plane =
      (DwGround){ intersect->facing, dw_vec3_dot (centre, intersect->facing) };
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Intersect *intersect = state;

  if (intersect->object == DW_AUTO)
    intersect->object =
        scene->object && scene->object->depth && !is_placed (intersect)
            ? OBJECT_PASSES
            : OBJECT_SPHERE;

  DwSampling *sampling = &intersect->sampling;

  *sampling = (DwSampling){ { 0, 0, scene->width, scene->height },
                            dw_with_alpha (intersect->base_color, 0.0f),
                            intersect->edge_repair };
  if (intersect->object == OBJECT_PASSES)
    intersect->radius = dw_object_measure (scene->object, &sampling->bounds);
  else
    place_shape (intersect, scene);
  if (intersect->object == OBJECT_SPHERE)
    sampling->bounds = dw_sphere_bounds (scene, intersect->sphere);

  dw_resolve (&intersect->width,
              auto_widths[intersect->mode] * intersect->radius);
  return TRUE;
}

static float
rim_of (const Intersect *intersect, float facing)
{
  switch (intersect->rim)
    {
    case RIM_LINEAR:
      return dw_sat (1.0f - facing * intersect->rim_strength);
    case RIM_FRESNEL:
      return dw_sat (powf (dw_sat (1.0f - facing), intersect->rim_power) *
                     intersect->rim_strength);
    default:
      return 0.0f;
    }
}

/* `gap` is that of the last face before the scene. */
static DwColor
color_of (const Intersect *intersect, float gap, float facing)
{
  const float share = gap < intersect->width ? gap / intersect->width : 1.0f;

  if (intersect->mode == MODE_DIFFERENCE)
    return dw_grey (share);

  const DwColor base = intersect->base_color, color = intersect->color;
  const float   contact = intersect->mode == MODE_HARD
                              ? (float) (gap <= intersect->width)
                              : 1.0f - share;
  const float   glow = color.a * dw_max (contact, rim_of (intersect, facing));

  return (DwColor){ base.r + color.r * glow, base.g + color.g * glow,
                    base.b + color.b * glow,
                    dw_mix (base.a, 1.0f, glow * intersect->glow_opacity) };
}

static inline DwColor
shade (const void *state, const DwScene *scene, DwSpot spot, float *leeway)
{
  const Intersect *intersect = state;
  const DwRay      ray = dw_ray_through (scene, spot.x, spot.y);
  DwHit            hits[2] = { { DW_SKY, 0, 0 }, { DW_SKY, 0, 0 } };
  const DwHit     *last = NULL;

  if (intersect->object == OBJECT_SPHERE)
    dw_sphere_hits (scene, &ray, intersect->sphere, hits);
  else if (intersect->object == OBJECT_PLANE)
    hits[0] = dw_plane_hit (scene, &ray, intersect->plane);
  else
    hits[0] = dw_object_hit (scene->object, spot);

  for (const DwHit *hit = hits; hit < hits + 2; hit++)
    {
      if (hit->extent == INFINITY)
        *leeway = 0.0f;
      if (dw_is_sky (hit->depth))
        continue;

      const float gap = spot.z - hit->depth;

      *leeway = dw_min (fabsf (gap) - hit->extent, *leeway);
      if (intersect->mode == MODE_HARD)
        *leeway =
            dw_min (fabsf (gap - intersect->width) - hit->extent, *leeway);
      if (gap >= 0.0f)
        last = hit;
    }
  if (!last)
    return intersect->sampling.clear;

  DwColor color = color_of (intersect, spot.z - last->depth, last->facing);

  if (intersect->object == OBJECT_PASSES && intersect->edge_repair)
    color.a *= dw_object_coverage (scene->object, (int) spot.x, (int) spot.y,
                                   last->facing);
  return color;
}

/* With the shader inlined, it takes a third less time. */
__attribute__ ((flatten)) static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  const Intersect *intersect = state;

  dw_supersample_band (scene, band, &intersect->sampling, shade, state);
}

const DwEffect dw_intersect_effect = {
  .name = "intersect",
  .title = N_ ("Intersect"),
  .menu_label = N_ ("Intersect…"),
  .blurb = N_ ("Add a see-through object that glows where it meets the scene"),
  .menu_group = DW_MENU_LIGHT,
  .params = params,
  .state_size = sizeof (Intersect),
  .needs = needs,
  .prepare = prepare,
  .render = render,
  .presets = presets,
};
