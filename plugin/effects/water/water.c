/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A level plane of water through the scene. */
#include "config.h"

#include "effects/water/state.h"

#include <glib/gi18n-lib.h>

#include "effects/common/colors.h"
#include "effects/common/edge-repair.h"

/* Of the reflection at ripples=1, as a share of the height. */
#define SMEAR 0.008f

#define FIELD(name) offsetof (DwWater, name)

#define GROUND_POINT(key, label, index)                                     \
  {                                                                         \
    key, label, N_ ("One of three points on level ground"), DW_PARAM_POINT, \
        FIELD (points[index]), "auto", .min = -1e6, .max = 1e6,             \
                                       .group = N_ ("Ground"),              \
                                       .shown_when = "up=auto"              \
  }

static const DwParam params[] = {
  { "level", N_ ("Level"), N_ ("How high the water stands above the ground"),
    DW_PARAM_SPAN, FIELD (level), "auto", .min = -DW_PARAM_HUGE,
    .max = DW_PARAM_HUGE },
  { "shore", N_ ("Shore"), N_ ("A point that the water rises to"),
    DW_PARAM_POINT, FIELD (shore), "auto", .min = -1e6, .max = 1e6,
    .shown_when = "level=auto" },
  { "clarity", N_ ("Clarity"),
    N_ ("How far one sees into the water: the tint is about two thirds of the "
        "way from shallow to deep there"),
    DW_PARAM_SPAN, FIELD (clarity), "auto", .max = DW_PARAM_HUGE },
  { "shallow-color", N_ ("Shallow colour"),
    N_ ("The colour and opacity of the water at the shore"), DW_PARAM_COLOR,
    FIELD (shallow_color), "#1898a860", .group = NULL },
  { "deep-color", N_ ("Deep colour"),
    N_ ("The colour and opacity of deep water"), DW_PARAM_COLOR,
    FIELD (deep_color), "#06405c", .group = NULL },
  { "brightness", N_ ("Brightness"),
    N_ ("The light on the water and its foam: by itself, less in a dark "
        "picture"),
    DW_PARAM_NUMBER, FIELD (brightness), "auto", .max = 100, .slider_max = 2 },

  { "ripples", N_ ("Ripples"), N_ ("How rough the surface is; 0 is still"),
    DW_PARAM_NUMBER, FIELD (ripples), "0.4", .max = 2, .slider_max = 1,
    .group = N_ ("Ripples") },
  { "ripple-size", N_ ("Ripple size"),
    N_ ("The usual distance from crest to crest"), DW_PARAM_SPAN,
    FIELD (ripple_size), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Ripples"),
    .shown_when = "ripples!=0" },
  { "refraction", N_ ("Refraction"),
    N_ ("How much the ripples bend what lies under them"), DW_PARAM_NUMBER,
    FIELD (refraction), "1", .max = 4, .group = N_ ("Ripples"),
    .shown_when = "ripples!=0" },
  { "seed", N_ ("Seed"), N_ ("Each number gives other ripples"),
    DW_PARAM_INTEGER, FIELD (seed), "0", .max = 1e6, .slider_max = 100,
    .group = N_ ("Ripples"), .shown_when = "ripples!=0" },

  { "fresnel", N_ ("Reflection"),
    N_ ("The strength of the reflection, which grows towards the horizon"),
    DW_PARAM_NUMBER, FIELD (fresnel), "1", .max = 1,
    .group = N_ ("Reflection") },
  { "reflectance", N_ ("Head-on reflection"),
    N_ ("The share that is reflected when looking straight down; 0.02 for "
        "real water"),
    DW_PARAM_NUMBER, FIELD (reflectance), "0.1", .max = 1,
    .group = N_ ("Reflection"), .shown_when = "fresnel!=0" },
  { "mirror", N_ ("Mirror the scene"),
    N_ ("Reflect what stands above the water, not just the sky colour"),
    DW_PARAM_BOOL, FIELD (mirrors), "yes", .group = N_ ("Reflection"),
    .shown_when = "fresnel!=0" },
  { "sky-color", N_ ("Sky colour"),
    N_ ("What is reflected where the picture does not tell"), DW_PARAM_COLOR,
    FIELD (sky_color), "#b4d2ee", .group = N_ ("Reflection"),
    .shown_when = "fresnel!=0" },

  { "foam", N_ ("Foam"), N_ ("How opaque the foam along the shore is"),
    DW_PARAM_NUMBER, FIELD (foam), "0.8", .max = 1, .group = N_ ("Foam") },
  { "foam-width", N_ ("Foam width"),
    N_ ("Foam lies where there is less water than this behind the surface"),
    DW_PARAM_SPAN, FIELD (foam_width), "auto", .max = DW_PARAM_HUGE,
    .group = N_ ("Foam"), .shown_when = "foam!=0" },
  { "foam-color", N_ ("Foam colour"), N_ ("The colour of the foam"),
    DW_PARAM_COLOR, FIELD (foam_color), "white", .group = N_ ("Foam"),
    .shown_when = "foam!=0" },

  { "up", N_ ("Up"),
    N_ ("Which way is up: by itself, from the three points, world normals or "
        "the ground in the depth"),
    DW_PARAM_DIRECTION, FIELD (up), "auto", .min = -1, .max = 1,
    .group = N_ ("Ground"), .decided_by = "point-1" },
  GROUND_POINT ("point-1", N_ ("First point"), 0),
  GROUND_POINT ("point-2", N_ ("Second point"), 1),
  GROUND_POINT ("point-3", N_ ("Third point"), 2),

  DW_EDGE_REPAIR_PARAM (DwWater, edge_repair, N_ ("Advanced")),
  { NULL },
};

static const DwPreset presets[] = {
  { "lagoon", N_ ("Lagoon"),
    "shallow-color=#40e0d050 deep-color=#0080a8e0 fresnel=0.7 ripples=0.6 "
    "foam=1" },
  { "still", N_ ("Still lake"),
    "shallow-color=#30605860 deep-color=#08202c reflectance=0.35 ripples=0.15 "
    "foam=0" },
  { "flood", N_ ("Muddy flood"),
    "shallow-color=#8c7448c0 deep-color=#5c4c30 ripples=0.6 "
    "foam-color=#e0d4b8" },
  { "cartoon", N_ ("Cartoon"),
    "shallow-color=#50d8f0b0 deep-color=#1870d0 brightness=1 ripples=0 "
    "fresnel=0.5 mirror=no foam=1" },
  { NULL, NULL, NULL },
};

static DwNeeds
needs (const void *state)
{
  return (DwNeeds){
    .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
    .optional = DW_ROLE_BIT (DW_ROLE_COLOR) | DW_CAMERA_ROLES,
    .smooth_depth = TRUE,
    .stacked = TRUE,
    .follows_blur = TRUE,
  };
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  DwWater *water = state;

  if (!dw_water_place (water, scene, error))
    return FALSE;

  const DwColor sky = dw_with_alpha (
      dw_color_scale (water->sky_color, water->brightness), 1.0f);

  dw_waves_init (&water->waves, water->seed);
  return !water->mirrors || water->fresnel == 0.0f || !scene->color ||
         dw_mirror_init (&water->mirror, scene, water->surface, sky,
                         SMEAR * water->ripples, job, error);
}

static void
clear (void *state)
{
  DwWater *water = state;

  g_free (water->mirror.pixels);
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwWater *water = state;

  if (water->level <= 0.0f)
    return g_strdup (_ ("The water is below the ground. Raise “level”."));
  if (water->shallow_color.a == 0.0f && water->deep_color.a == 0.0f)
    return g_strdup (
        _ ("The water is clear. Raise the alpha of “deep-color”."));
  return g_strdup (
      _ ("Its surface is out of sight. Change “level”, or check “up”."));
}

const DwEffect dw_water_effect = {
  .name = "water",
  .title = N_ ("Water"),
  .menu_label = N_ ("Water…"),
  .blurb = N_ ("Flood the scene with water that ripples, reflects and foams"),
  .menu_group = DW_MENU_LENS,
  .params = params,
  .state_size = sizeof (DwWater),
  .needs = needs,
  .prepare = prepare,
  .render = dw_water_render,
  .explain_empty = explain_empty,
  .presets = presets,
  .clear = clear,
};
