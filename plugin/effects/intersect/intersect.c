/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A see-through object that glows where it meets the scene: its settings, and
 * what "auto" makes of them. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "effects/common/colors.h"
#include "effects/common/edge-repair.h"
#include "effects/intersect/object.h"
#include "effects/intersect/render.h"

/* Where a shape goes by itself, and its radius, as shares of the picture. */
#define AUTO_X 0.5f
#define AUTO_Y 0.62f
#define AUTO_RADIUS 0.3f

/* In radii. */
#define AUTO_PATTERN_SIZE 0.16f
static const float auto_widths[] = { [DW_CONTACT_SOFT] = 0.5f,
                                     [DW_CONTACT_HARD] = 0.15f,
                                     [DW_CONTACT_DIFFERENCE] = 4.0f };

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

static const DwChoice patterns[] = {
  { "none", N_ ("None") }, { "hexagons", N_ ("Hexagons") },
  { "grid", N_ ("Grid") }, { "noise", N_ ("Noise") },
  { NULL, NULL },
};

#define WITH_PATTERN "mode!=difference pattern!=none"

#define FIELD(name) offsetof (DwIntersect, name)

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
  { "contact-power", N_ ("Contact power"),
    N_ ("Higher values gather the glow at the line of contact"),
    DW_PARAM_NUMBER, FIELD (contact_power), "1", .min = 0.1, .max = 100,
    .slider_min = 0.5, .slider_max = 10, .shown_when = "mode=soft" },
  { "color", N_ ("Glow colour"), N_ ("The colour of the contact and the rim"),
    DW_PARAM_COLOR, FIELD (color), "red", .shown_when = "mode!=difference" },
  { "base-color", N_ ("Base colour"),
    N_ ("The object's own colour and opacity"), DW_PARAM_COLOR,
    FIELD (base_color), "#00000080", .shown_when = "mode!=difference" },
  { "glow-opacity", N_ ("Glow opacity"),
    N_ ("How far the glow makes the object opaque"), DW_PARAM_NUMBER,
    FIELD (glow_opacity), "0", .max = 1, .shown_when = "mode!=difference" },
  { "refraction", N_ ("Refraction"),
    N_ ("How much the object bends what is seen through it"), DW_PARAM_NUMBER,
    FIELD (refraction), "0", .max = 1, .shown_when = "mode!=difference" },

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

  { "pattern", N_ ("Pattern"), N_ ("The lines of light that lie on the object"),
    DW_PARAM_CHOICE, FIELD (pattern.kind), "none", .choices = patterns,
    .group = N_ ("Pattern"), .shown_when = "mode!=difference" },
  { "pattern-strength", N_ ("Pattern strength"),
    N_ ("How bright the pattern is"), DW_PARAM_NUMBER, FIELD (pattern.strength),
    "1", .max = 100, .slider_max = 3, .group = N_ ("Pattern"),
    .shown_when = WITH_PATTERN },
  { "pattern-size", N_ ("Cell size"), N_ ("The width of one cell"),
    DW_PARAM_SPAN, FIELD (pattern.grid.size), "auto", .max = DW_PARAM_HUGE,
    .group = N_ ("Pattern"), .shown_when = WITH_PATTERN },
  { "pattern-line", N_ ("Line width"),
    N_ ("The width of the lines, as a share of a cell"), DW_PARAM_NUMBER,
    FIELD (pattern.grid.line), "0.05", .max = 1, .slider_max = 0.3,
    .group = N_ ("Pattern"), .shown_when = WITH_PATTERN },
  { "far-side", N_ ("Far side"),
    N_ ("How brightly the pattern on the back of a round object shows through"),
    DW_PARAM_NUMBER, FIELD (far_side), "0", .max = 1, .group = N_ ("Pattern"),
    .shown_when = WITH_PATTERN " object!=plane" },

  DW_GLOW_PARAMS (DwIntersect, "mode!=difference", "mode!=difference glow!=0"),

  { "shimmer", N_ ("Shimmer"),
    N_ ("How strongly waves of light run over the pattern, and hexagons flash"),
    DW_PARAM_NUMBER, FIELD (pattern.shimmer), "0.7", .max = 1,
    .group = N_ ("Animation"), .shown_when = WITH_PATTERN },
  { "phase", N_ ("Phase"),
    N_ ("The moment in the pattern's loop; 0 and 1 give the same picture"),
    DW_PARAM_NUMBER, FIELD (pattern.phase), "0", .min = -1e4, .max = 1e4,
    .slider_max = 1, .group = N_ ("Animation"), .shown_when = WITH_PATTERN },
  { "frames", N_ ("Frames"),
    N_ ("More than 1 makes one whole loop, a layer for each frame"),
    DW_PARAM_INTEGER, FIELD (frames), "1", .min = 1, .max = 1000,
    .slider_min = 1, .slider_max = 60, .group = N_ ("Animation"),
    .shown_when = WITH_PATTERN },

  DW_EDGE_REPAIR_PARAM (DwIntersect, edge_repair, N_ ("Advanced")),
  { NULL },
};

#define FIELD_EDGES                                                      \
  " glow-opacity=1 rim-power=3 rim-strength=1.6 contact-power=4 glow=1 " \
  "far-side=0.3"
#define HEX_FIELD                                                             \
  "pattern=hexagons pattern-strength=1.4 color=#60c8ff base-color=#04205080 " \
  "refraction=0.35" FIELD_EDGES

static const DwPreset presets[] = {
  { "force-field", N_ ("Force field"),
    "color=#50d8f0 base-color=#08305c40 glow-opacity=1 rim-power=2.5 "
    "rim-strength=1.5" },
  { "hex-field", N_ ("Hexagon force field"), HEX_FIELD },
  { "grid-field", N_ ("Grid force field"),
    "pattern=grid pattern-strength=1.8 pattern-line=0.04 color=#ffa840 "
    "base-color=#30100088 refraction=0.25" FIELD_EDGES },
  { "plasma-field", N_ ("Plasma force field"),
    "pattern=noise pattern-strength=2 color=#b080ff base-color=#180848a0 "
    "refraction=0.5" FIELD_EDGES },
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
is_placed (const DwIntersect *intersect)
{
  return !isnan (intersect->center.x) || !isnan (intersect->distance) ||
         !isnan (intersect->radius);
}

static DwNeeds
needs (const void *state)
{
  const DwIntersect *intersect = state;
  DwNeeds            wanted = { .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
                                .optional = DW_CAMERA_ROLES,
                                .smooth_depth = TRUE,
                                .stacked = TRUE,
                                .follows_blur = TRUE };

  if (intersect->edge_repair || intersect->refraction > 0.0f)
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_COLOR);
  if (intersect->object == DW_OBJECT_PASSES)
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
place_shape (DwIntersect *intersect, const DwScene *scene)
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

static void
place_pattern (DwIntersect *intersect, const DwScene *scene)
{
  DwPattern *pattern = &intersect->pattern;
  DwSphere   ball = intersect->sphere;

  dw_resolve (&pattern->grid.size, AUTO_PATTERN_SIZE * intersect->radius);
  if (pattern->kind == DW_PATTERN_NONE)
    return;

  pattern->is_round =
      intersect->object == DW_OBJECT_PASSES
          ? dw_object_fit_ball (scene->object, intersect->sampling.bounds,
                                &ball)
          : intersect->object == DW_OBJECT_SPHERE;
  pattern->radius = pattern->is_round ? ball.radius : intersect->radius;
  pattern->grid.origin = ball.centre;
  if (intersect->object == DW_OBJECT_PLANE)
    dw_surface_grid_face (&pattern->grid, scene, intersect->facing);
  else if (pattern->is_round)
    dw_surface_grid_face (&pattern->grid, scene, (DwVec3){ 0, 0, 1 });
  else
    dw_surface_grid_align (&pattern->grid, scene, scene->object);
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  DwIntersect *intersect = state;

  if (intersect->object == DW_AUTO)
    intersect->object =
        scene->object && scene->object->depth && !is_placed (intersect)
            ? DW_OBJECT_PASSES
            : DW_OBJECT_SPHERE;

  DwSampling *sampling = &intersect->sampling;

  *sampling = (DwSampling){ { 0, 0, scene->width, scene->height },
                            dw_with_alpha (intersect->base_color, 0.0f),
                            intersect->edge_repair };
  if (intersect->object == DW_OBJECT_PASSES)
    intersect->radius = dw_object_measure (scene->object, &sampling->bounds);
  else
    place_shape (intersect, scene);
  if (intersect->object == DW_OBJECT_SPHERE)
    sampling->bounds = dw_sphere_bounds (scene, intersect->sphere);

  dw_resolve (&intersect->width,
              auto_widths[intersect->mode] * intersect->radius);
  if (intersect->mode == DW_CONTACT_DIFFERENCE)
    {
      intersect->pattern.kind = DW_PATTERN_NONE;
      intersect->refraction = intersect->glow.strength = 0.0f;
    }
  place_pattern (intersect, scene);
  return TRUE;
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  const DwIntersect *intersect = state;

  if (intersect->frames == 1 || intersect->pattern.kind == DW_PATTERN_NONE)
    return (DwProduct){ DW_PRODUCT_PICTURE };
  return (DwProduct){ DW_PRODUCT_FRAMES, .n_pictures = intersect->frames };
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwIntersect *intersect = state;
  const gboolean     is_clear = intersect->base_color.a == 0.0f;

  if (intersect->object == DW_OBJECT_PASSES)
    return g_strdup (_ ("The object is hidden, or touches nothing. Check its "
                        "depth pass, or raise “width”."));
  if (is_clear && intersect->distance < dw_depth_at (scene, intersect->center.x,
                                                     intersect->center.y))
    return g_strdup (
        _ ("The shape touches nothing. Raise “distance”, or give it a “rim”."));
  return g_strdup (_ ("The shape is behind the scene or outside the picture. "
                      "Lower “distance”, or move “center”."));
}

const DwEffect dw_intersect_effect = {
  .name = "intersect",
  .title = N_ ("Intersect"),
  .menu_label = N_ ("Intersect…"),
  .blurb = N_ ("Add a see-through object that glows where it meets the scene"),
  .menu_group = DW_MENU_LIGHT,
  .params = params,
  .state_size = sizeof (DwIntersect),
  .needs = needs,
  .prepare = prepare,
  .render_region = dw_intersect_render,
  .describe = describe,
  .explain_empty = explain_empty,
  .presets = presets,
  .first_use = HEX_FIELD,
};
