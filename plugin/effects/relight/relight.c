/* SPDX-License-Identifier: GPL-3.0-or-later */
/* New lights on a finished picture, as a layer that adds to it or, if its own
 * light is dimmed, remakes it: deferred shading (shading.c) with contact
 * shadows (common/shadows.c). */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "effects/common/denoise.h"
#include "effects/common/edge-repair.h"
#include "effects/light.h"
#include "effects/relight/rig.h"

/* Automatic lengths, as shares of the picture's height. */
#define STAND_OFF 0.2f /* of a point light, from what is behind it */
#define REACH 0.35f
#define SHADOW_LENGTH 0.4f
#define COARSE_SMOOTHING 0.008f
#define PHOTO_SMOOTHING 0.012f
#define BUMPY_SMOOTHING 0.02f

/* The automatic relief of bumpy depth, and the highlights of any other. */
#define BUMPY_RELIEF 0.45f
#define SPECULAR 0.15f

static const DwChoice kinds[] = {
  { "off", N_ ("Off") },
  { "directional", N_ ("Directional") },
  { "point", N_ ("Point") },
  { NULL, NULL },
};

static const DwChoice surfaces[] = {
  { "picture", N_ ("The picture") },
  { "albedo", N_ ("The albedo pass") },
  { "plain", N_ ("One plain colour") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (DwRig, name)

/* clang-format off */
#define LIGHT_PARAMS(n, label, section, state, way, spot, paint, power)        \
  { "light" #n, label,                                                         \
    N_ ("A directional light is far away, like the sun; a point light is a "   \
        "lamp in the scene"),                                                  \
    DW_PARAM_CHOICE, FIELD (lights[(n) - 1].kind), state,                      \
    .choices = kinds, .group = (section) },                                    \
  { "light" #n "-direction", N_ ("Direction"),                                 \
    N_ ("Where the light comes from"),                                         \
    DW_PARAM_DIRECTION, FIELD (lights[(n) - 1].direction), way,                \
    .group = (section), .shown_when = "light" #n "=directional" },             \
  { "light" #n "-point", N_ ("Place"),                                         \
    N_ ("Where the lamp is in the picture"),                                   \
    DW_PARAM_POINT, FIELD (lights[(n) - 1].point), spot,                       \
    .min = -1e6, .max = 1e6,                                                   \
    .group = (section), .shown_when = "light" #n "=point" },                   \
  { "light" #n "-depth", N_ ("Distance"),                                      \
    N_ ("How far the lamp is from the camera; automatically, it is a little "  \
        "in front of what is behind it"),                                      \
    DW_PARAM_POSITION, FIELD (lights[(n) - 1].depth), "auto",                  \
    .max = DW_PARAM_HUGE, .anchor = "light" #n "-point",                       \
    .group = (section), .shown_when = "light" #n "=point" },                   \
  { "light" #n "-reach", N_ ("Reach"),                                         \
    N_ ("How far from the lamp its light is half as bright"),                  \
    DW_PARAM_SPAN, FIELD (lights[(n) - 1].reach), "auto",                      \
    .max = DW_PARAM_HUGE, .anchor = "light" #n "-point",                       \
    .group = (section), .shown_when = "light" #n "=point" },                   \
  { "light" #n "-color", N_ ("Colour"), N_ ("The colour of the light"),        \
    DW_PARAM_COLOR, FIELD (lights[(n) - 1].color), paint,                      \
    .group = (section), .shown_when = "light" #n "!=off" },                    \
  { "light" #n "-intensity", N_ ("Intensity"),                                 \
    N_ ("At 1, white light doubles the brightness of a surface that faces "    \
        "it"),                                                                 \
    DW_PARAM_NUMBER, FIELD (lights[(n) - 1].intensity), power,                 \
    .max = 1000, .slider_max = 4,                                              \
    .group = (section), .shown_when = "light" #n "!=off" }
/* clang-format on */

static const DwParam params[] = {
  LIGHT_PARAMS (1, N_ ("Light 1"), NULL, "directional", "-0.8,0.35,0.5",
                "35%,55%", "#ffe0b8", "0.7"),
  LIGHT_PARAMS (2, N_ ("Light 2"), N_ ("Light 2"), "off", "0.9,0.1,0.3",
                "70%,55%", "#90b8ff", "0.7"),
  LIGHT_PARAMS (3, N_ ("Light 3"), N_ ("Light 3"), "off", "0.5,0.4,-0.75",
                "50%,30%", "white", "0.7"),
  LIGHT_PARAMS (4, N_ ("Light 4"), N_ ("Light 4"), "off", "0,-0.8,0.6",
                "50%,80%", "#ffb080", "0.7"),

  { "existing", N_ ("Existing light"),
    N_ ("How much stays of the light that is already in the picture"),
    DW_PARAM_NUMBER, FIELD (existing), "1", .max = 1,
    .group = N_ ("Surroundings") },
  { "existing-color", N_ ("Existing light's tint"),
    N_ ("A filter over the light that stays"), DW_PARAM_COLOR,
    FIELD (existing_color), "white", .group = N_ ("Surroundings"),
    .shown_when = "existing!=0" },
  { "ambient", N_ ("Ambient light"),
    N_ ("New light from all around, and most from above"), DW_PARAM_NUMBER,
    FIELD (ambient), "0", .max = 1000, .slider_max = 2,
    .group = N_ ("Surroundings") },
  { "ambient-color", N_ ("Ambient colour"), N_ ("The colour of the light"),
    DW_PARAM_COLOR, FIELD (ambient_color), "white",
    .group = N_ ("Surroundings"), .shown_when = "ambient!=0" },
  { "sky-color", N_ ("Sky colour"),
    N_ ("Covers the sky, as far as it is opaque"), DW_PARAM_COLOR,
    FIELD (sky_color), "#00000000", .group = N_ ("Surroundings") },

  { "surface", N_ ("Lit surface"),
    N_ ("What the new light falls on; the albedo pass has the colours without "
        "their old light and shadows"),
    DW_PARAM_CHOICE, FIELD (surface), "picture", .choices = surfaces,
    .group = N_ ("Surface") },
  { "surface-color", N_ ("Plain colour"), N_ ("The colour of every surface"),
    DW_PARAM_COLOR, FIELD (surface_color), "#d8d0c8", .group = N_ ("Surface"),
    .shown_when = "surface=plain" },
  { "diffuse", N_ ("Diffuse"), N_ ("How much light a surface scatters"),
    DW_PARAM_NUMBER, FIELD (diffuse), "1", .max = 10, .slider_max = 2,
    .group = N_ ("Surface") },
  { "tint", N_ ("Surface colour"),
    N_ ("How much of the picture's colour the scattered light takes; lower it "
        "to light what is black"),
    DW_PARAM_NUMBER, FIELD (tint), "1", .max = 1, .group = N_ ("Surface"),
    .shown_when = "diffuse!=0" },
  { "wrap", N_ ("Wrap"),
    N_ ("Carries light round to the far side, as a large lamp or skin does"),
    DW_PARAM_NUMBER, FIELD (wrap), "0", .max = 1, .group = N_ ("Surface"),
    .shown_when = "diffuse!=0" },
  { "specular", N_ ("Highlights"),
    N_ ("How bright the highlights are; automatically, bumpy depth gets none"),
    DW_PARAM_NUMBER, FIELD (specular), "auto", .max = 10, .slider_max = 2,
    .group = N_ ("Surface") },
  { "roughness", N_ ("Roughness"), N_ ("How wide the highlights are"),
    DW_PARAM_NUMBER, FIELD (roughness), "0.45", .min = 0.05, .max = 1,
    .group = N_ ("Surface"), .shown_when = "specular!=0" },
  { "bands", N_ ("Toon bands"),
    N_ ("Cuts each light into this many flat tones; 0 leaves it smooth"),
    DW_PARAM_INTEGER, FIELD (bands), "0", .max = 16, .slider_max = 6,
    .group = N_ ("Surface") },
  { "band-softness", N_ ("Band softness"),
    N_ ("How far each tone blends into the next"), DW_PARAM_NUMBER,
    FIELD (band_softness), "0", .max = 1, .group = N_ ("Surface"),
    .shown_when = "bands!=0" },

  { "rim", N_ ("Rim"),
    N_ ("How brightly surfaces shine where they turn away from the camera"),
    DW_PARAM_NUMBER, FIELD (rim), "0", .max = 100, .slider_max = 2,
    .group = N_ ("Rim light") },
  { "rim-color", N_ ("Colour"), N_ ("The colour of the rim"), DW_PARAM_COLOR,
    FIELD (rim_color), "white", .group = N_ ("Rim light"),
    .shown_when = "rim!=0" },
  { "rim-power", N_ ("Rim power"), N_ ("A higher power makes the rim narrower"),
    DW_PARAM_NUMBER, FIELD (rim_power), "3", .min = 0.1, .max = 100,
    .slider_min = 0.5, .slider_max = 10, .group = N_ ("Rim light"),
    .shown_when = "rim!=0" },
  { "rim-lit", N_ ("Lit side only"),
    N_ ("At 0 the rim is an even ring; at 1 it shows only towards the lights"),
    DW_PARAM_NUMBER, FIELD (rim_lit), "0", .max = 1, .group = N_ ("Rim light"),
    .shown_when = "rim!=0" },

  { "shadows", N_ ("Shadows"),
    N_ ("How much of the new light is stopped by things in its way"),
    DW_PARAM_NUMBER, FIELD (shadows), "0", .max = 1,
    .group = N_ ("Contact shadows") },
  { "shadow-length", N_ ("Length"), N_ ("How far a shadow reaches"),
    DW_PARAM_SPAN, FIELD (shadow_length), "auto", .max = DW_PARAM_HUGE,
    .group = N_ ("Contact shadows"), .shown_when = "shadows!=0" },
  { "shadow-softness", N_ ("Softness"),
    N_ ("How wide the lights look from the scene"), DW_PARAM_NUMBER,
    FIELD (shadow_softness), "8", .max = 45, .unit = N_ ("°"),
    .group = N_ ("Contact shadows"), .shown_when = "shadows!=0" },
  { "thickness", N_ ("Thickness"),
    N_ ("How far things are taken to reach behind what shows of them, at most"),
    DW_PARAM_SPAN, FIELD (thickness), "auto", .max = DW_PARAM_HUGE,
    .group = N_ ("Contact shadows"), .shown_when = "shadows!=0" },

  { "smoothing", N_ ("Smoothing"),
    N_ ("Evens out bumps smaller than this; automatically, only those of a "
        "coarse or noisy depth map"),
    DW_PARAM_LENGTH, FIELD (smoothing), "auto", .max = 1000, .slider_max = 50,
    .group = N_ ("Advanced") },
  { "relief", N_ ("Relief"),
    N_ ("Below 1, surfaces are lit as if they were flatter; above 1, steeper"),
    DW_PARAM_NUMBER, FIELD (relief), "auto", .max = 100, .slider_max = 3,
    .group = N_ ("Advanced") },
  DW_EDGE_REPAIR_PARAM (DwRig, edge_repair, N_ ("Advanced")),
  { "protect-highlights", N_ ("Protect highlights"),
    N_ ("Hold the new light back where it would burn out skin or anything "
        "else that is bright"),
    DW_PARAM_BOOL, FIELD (protect_highlights), "no", .group = N_ ("Advanced") },
  { NULL },
};

static const DwPreset presets[] = {
  { "sunset", N_ ("Low sun"),
    "light1-direction=-0.9,0.25,0.3 light1-color=#ff9840 light1-intensity=1.6 "
    "shadows=1" },
  { "studio", N_ ("Three-point studio"),
    "light1-intensity=0.6 light2=directional light2-intensity=0.5 "
    "light3=directional light3-intensity=0.4 wrap=0.2 specular=0.3" },
  { "lamp", N_ ("Warm lamp"),
    "light1=point light1-color=#ffb060 light1-intensity=3 shadows=1" },
  { "neon", N_ ("Neon"),
    "light1-direction=-1,0,0.15 light1-color=#ff2090 light1-intensity=1.2 "
    "light2=directional light2-direction=1,0,0.15 light2-color=#10c0ff "
    "light2-intensity=1.2 tint=0.9 specular=0.4" },
  { "toon", N_ ("Toon"), "bands=2 specular=0.5 roughness=0.4" },
  { "night", N_ ("Night"),
    "existing=0.15 existing-color=#88a8ff light1=point light1-point=42%,60% "
    "light1-color=#ffb060 light1-intensity=2.5 wrap=0.15 shadows=1" },
  { "clay", N_ ("Clay"),
    "existing=0 surface=plain sky-color=#70747c ambient=0.17 "
    "ambient-color=#d8e4ff light1-direction=-0.72,0.55,0.42 "
    "light1-color=#fff2e4 "
    "light1-intensity=1.15 light2=directional light2-direction=0.8,-0.1,0.4 "
    "light2-color=#c8d8ff light2-intensity=0.16 specular=0.04 roughness=0.6 "
    "shadows=0.85 "
    "shadow-softness=10" },
  { NULL, NULL, NULL },
};

static DwLightUse
light_use (const DwRig *rig)
{
  if (rig->surface != DW_SURFACE_PICTURE)
    return DW_LIGHT_REPLACED;
  return dw_rig_remakes_picture (rig) ? DW_LIGHT_MOVED : DW_LIGHT_ADDED;
}

/* Stacked, so that ink stays dark and occlusion shades the new light too. */
static DwNeeds
needs (const void *state)
{
  const DwRig *rig = state;

  return (DwNeeds){
    .required =
        DW_ROLE_BIT (DW_ROLE_DEPTH) |
        (rig->surface == DW_SURFACE_ALBEDO ? DW_ROLE_BIT (DW_ROLE_ALBEDO) : 0),
    .optional = DW_ROLE_BIT (DW_ROLE_NORMAL) | DW_ROLE_BIT (DW_ROLE_COLOR) |
                (rig->edge_repair ? DW_BORDER_ROLES : 0),
    .smooth_depth = TRUE,
    .stacked = TRUE,
    .follows_blur = TRUE,
    .light = light_use (rig),
  };
}

static void
place_lamp (DwRigLight *light, const DwScene *scene)
{
  const DwPoint point = light->point;
  float         behind = dw_depth_at (scene, point.x, point.y);

  if (dw_is_sky (behind))
    behind = dw_scene_quantile (scene, 0.5f);

  /* No more than half way to the camera. */
  const float most =
      scene->camera.projection == DW_PERSPECTIVE ? 0.5f * behind : INFINITY;
  const float stand_off =
      dw_min (dw_view_height (scene, STAND_OFF, behind), most);

  dw_resolve (&light->depth, dw_max (behind - stand_off, 0.0f));
  dw_resolve (
      &light->reach,
      dw_min (dw_view_height (scene, REACH, light->depth), DW_PARAM_HUGE));
  light->position = dw_scene_point (scene, point.x, point.y, light->depth);
}

static gboolean
resolve_lights (DwRig *rig, const DwScene *scene, GError **error)
{
  gboolean shines = (rig->rim > 0.0f && rig->rim_lit < 1.0f) ||
                    rig->ambient > 0.0f || dw_rig_remakes_picture (rig);

  for (int n = 0; n < DW_N_LIGHTS; n++)
    {
      place_lamp (&rig->lights[n], scene);
      shines |= rig->lights[n].kind != DW_LIGHT_OFF;
    }
  return shines ||
         dw_fail (
             error, DW_ERROR_SETTING,
             _ ("Every light is off. Set light1 to directional or point."));
}

static gboolean
uses_border (const DwRig *rig, const DwScene *scene)
{
  return rig->edge_repair && scene->border;
}

static gboolean
uses_grid_alone (const DwRig *rig, const DwScene *scene)
{
  return uses_border (rig, scene) &&
         !(scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL));
}

static void
resolve_surface (DwRig *rig, const DwScene *scene)
{
  const float bumpiness = dw_bumpiness (scene);
  const float least = uses_grid_alone (rig, scene)    ? PHOTO_SMOOTHING
                      : dw_normals_are_coarse (scene) ? COARSE_SMOOTHING
                                                      : 0.0f;

  dw_resolve (&rig->smoothing, dw_mix (least, BUMPY_SMOOTHING, bumpiness) *
                                   dw_scene_frame_height (scene));
  dw_resolve (&rig->relief, dw_mix (1.0f, BUMPY_RELIEF, bumpiness));
  dw_resolve (&rig->specular, SPECULAR * (1.0f - bumpiness));
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  DwRig *rig = state;

  if (!resolve_lights (rig, scene, error))
    return FALSE;

  dw_resolve (&rig->shadow_length, SHADOW_LENGTH * dw_typical_size (scene));
  dw_resolve (&rig->thickness, rig->shadow_length);
  resolve_surface (rig, scene);

  dw_job_aim (job, 0.5);
  if (uses_border (rig, scene) &&
      !dw_rig_prepare_photo (rig, scene, job, error))
    return FALSE;
  if (uses_grid_alone (rig, scene))
    return TRUE;

  rig->normals = scene->normal;
  if (rig->smoothing > 0.0f || rig->relief != 1.0f)
    rig->normals = rig->denoised =
        dw_denoise_normals (scene, rig->smoothing, rig->relief, job, error);

  return rig->normals && (rig->shadows == 0.0f ||
                          dw_slabs_build (&rig->slabs, scene, rig->thickness,
                                          TRUE, job, error));
}

static gboolean
render_region (const void *state, const DwScene *scene, const DwBand *region,
               DwJob *job, GError **error)
{
  const DwRig *rig = state;

  if (dw_light_stage_is_paint (scene))
    return dw_rig_render_paint (rig, scene, region, job, error);
  if (rig->surface == DW_SURFACE_PLAIN && rig->edge_repair && rig->normals)
    return dw_rig_render_softened (rig, scene, region, job, error);
  return dw_rig_render (rig, scene, region, job, error);
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  return (DwProduct){ .blend = dw_rig_remakes_picture (state)
                                   ? DW_BLEND_REPLACE
                                   : DW_BLEND_ADDITION };
}

static void
clear (void *state)
{
  DwRig *rig = state;

  dw_slabs_clear (&rig->slabs);
  dw_shape_grid_clear (&rig->grid);
  g_free (rig->denoised);
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwRig *rig = state;

  for (int n = 0; n < DW_N_LIGHTS; n++)
    if (rig->lights[n].kind != DW_LIGHT_OFF && rig->lights[n].intensity > 0.0f)
      return g_strdup (
          _ ("No light reaches what shows. Turn or move the lights towards the "
             "camera's side, or raise a lamp's reach."));
  return g_strdup (
      _ ("No light shines. Turn one on, and raise its intensity."));
}

const DwEffect dw_relight_effect = {
  .name = "relight",
  .title = N_ ("Relight"),
  .menu_label = N_ ("Relight…"),
  .blurb = N_ ("Add suns and lamps that follow the shapes in the picture"),
  .menu_group = DW_MENU_LIGHT,
  .params = params,
  .state_size = sizeof (DwRig),
  .needs = needs,
  .prepare = prepare,
  .render_region = render_region,
  .describe = describe,
  .explain_empty = explain_empty,
  .presets = presets,
  .clear = clear,
};
