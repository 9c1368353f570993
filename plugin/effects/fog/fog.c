/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fog: its settings, and what "auto" makes of them. */
#include "config.h"

#include "effects/fog/distances.h"

#include <glib/gi18n-lib.h>

#include "effects/common/edge-repair.h"

/* A share of the view's height at the median depth. */
#define AUTO_HEIGHT 0.1f

static const DwChoice modes[] = {
  { "linear", N_ ("Linear") },
  { "exp", N_ ("Exponential") },
  { "exp2", N_ ("Exponential squared") },
  { "mist", N_ ("Mist pass") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (DwFog, name)
#define FROM_DEPTH "mode=linear|exp|exp2"

static const DwParam params[] = {
  { "mode", N_ ("Mode"),
    N_ ("How the fog thickens with distance, or a mist pass to use as it is"),
    DW_PARAM_CHOICE, FIELD (mode), "linear", .choices = modes },
  { "color", N_ ("Colour"),
    N_ ("The fog's colour; its alpha is the most that the fog can hide"),
    DW_PARAM_COLOR, FIELD (color), "#c9d3de" },
  { "start", N_ ("Start"), N_ ("Nothing nearer than this is fogged"),
    DW_PARAM_POSITION, FIELD (start), "auto", .max = DW_PARAM_HUGE,
    .shown_when = FROM_DEPTH },
  { "end", N_ ("End"), N_ ("The distance at which the fog hides everything"),
    DW_PARAM_POSITION, FIELD (end), "auto", .max = DW_PARAM_HUGE,
    .shown_when = "mode=linear" },
  { "density", N_ ("Density"),
    N_ ("How quickly the fog thickens: it hides 63 percent after one scene "
        "unit divided by this"),
    DW_PARAM_NUMBER, FIELD (density), "auto", .max = DW_PARAM_HUGE,
    .slider_min = 1e-4, .slider_max = 10, .shown_when = "mode=exp|exp2" },
  { "strength", N_ ("Strength"),
    N_ ("Makes the fog this many times as thick, whatever the scene's size"),
    DW_PARAM_NUMBER, FIELD (strength), "1", .max = 1000, .slider_max = 4,
    .shown_when = FROM_DEPTH },
  { "sky", N_ ("Fog the sky"),
    N_ ("Let the fog cover the sky as well as the objects"), DW_PARAM_BOOL,
    FIELD (sky), "yes", .shown_when = FROM_DEPTH },

  { "height-fog", N_ ("Height fog"),
    N_ ("Let the fog lie on the ground and thin out above it"), DW_PARAM_BOOL,
    FIELD (height_fog), "no", .group = N_ ("Height"),
    .shown_when = FROM_DEPTH },
  { "height", N_ ("Height"),
    N_ ("The climb over which the fog thins to about a third"), DW_PARAM_SPAN,
    FIELD (height), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Height"),
    .shown_when = FROM_DEPTH " height-fog=yes" },
  { "base", N_ ("Base"),
    N_ ("The height above the ground up to which the fog is at its thickest"),
    DW_PARAM_SPAN, FIELD (base), "0", .min = -DW_PARAM_HUGE,
    .max = DW_PARAM_HUGE, .group = N_ ("Height"),
    .shown_when = FROM_DEPTH " height-fog=yes" },
  { "up", N_ ("Up"),
    N_ ("Which way is up, as the camera sees it; automatic finds the ground"),
    DW_PARAM_DIRECTION, FIELD (up), "auto", .min = -1, .max = 1,
    .group = N_ ("Height"), .shown_when = FROM_DEPTH " height-fog=yes" },

  { "noise", N_ ("Noise"), N_ ("How far the fog breaks up into wisps"),
    DW_PARAM_NUMBER, FIELD (noise.amount), "0", .max = 1, .group = N_ ("Wisps"),
    .shown_when = FROM_DEPTH },
  { "noise-size", N_ ("Size"), N_ ("How tall a wisp is"), DW_PARAM_LENGTH,
    FIELD (noise.size), "30%", .min = 1e-3, .max = 1e6, .slider_min = 20,
    .slider_max = 1000, .group = N_ ("Wisps"),
    .shown_when = FROM_DEPTH " noise!=0" },
  { "seed", N_ ("Seed"), N_ ("Each number gives other wisps"), DW_PARAM_INTEGER,
    FIELD (noise.seed), "0", .max = 1000000, .slider_max = 100,
    .group = N_ ("Wisps"), .shown_when = FROM_DEPTH " noise!=0" },

  { "two-colors", N_ ("Two colours"),
    N_ ("Give the thin fog nearby a colour of its own"), DW_PARAM_BOOL,
    FIELD (two_colors), "no", .group = N_ ("Finish") },
  { "near-color", N_ ("Near colour"),
    N_ ("The colour of thin fog, which turns to the main colour as it "
        "thickens"),
    DW_PARAM_COLOR, FIELD (near_color), "#6f8fc0", .group = N_ ("Finish"),
    .shown_when = "two-colors=yes" },
  DW_EDGE_REPAIR_PARAM (DwFog, edge_repair, N_ ("Finish")),
  { "assume-level", N_ ("Assume a level camera"),
    N_ ("Where the depth shows no ground, take the top of the picture for up"),
    DW_PARAM_BOOL, FIELD (assume_level), "no", .group = N_ ("Finish"),
    .shown_when = FROM_DEPTH " height-fog=yes" },
  { "subject", N_ ("Keep the subject clear"),
    N_ ("Find the subject, and let automatic fog start behind it"),
    DW_PARAM_BOOL, FIELD (subject), "no", .shown_when = FROM_DEPTH },

  { "sun", N_ ("Sun"), N_ ("How much the fog glows round a sun behind it"),
    DW_PARAM_NUMBER, FIELD (sun), "0", .max = 1, .group = N_ ("Backlight") },
  { "sun-point", N_ ("Place"),
    N_ ("Where the sun is, in the picture or beside it"), DW_PARAM_POINT,
    FIELD (sun_point), "85%,5%", .min = -1e6, .max = 1e6,
    .group = N_ ("Backlight"), .shown_when = "sun!=0" },
  { "sun-size", N_ ("Size"),
    N_ ("How far from the sun the glow has fallen to about a third"),
    DW_PARAM_LENGTH, FIELD (sun_size), "60%", .min = 1e-3, .max = 1e6,
    .slider_min = 20, .slider_max = 2000, .group = N_ ("Backlight"),
    .shown_when = "sun!=0" },
  { "sun-color", N_ ("Colour"), N_ ("The fog's colour at the sun"),
    DW_PARAM_COLOR, FIELD (sun_color), "#fff0c8", .group = N_ ("Backlight"),
    .shown_when = "sun!=0" },

  { "clear", N_ ("Clear share"),
    N_ ("How much of the picture lies in front of an automatic start"),
    DW_PARAM_NUMBER, FIELD (clear), "0.2", .max = 1, .group = N_ ("Finish"),
    .shown_when = FROM_DEPTH },
  { "longest-path", N_ ("Longest path"),
    N_ ("The most fog that anything lies behind, even the sky; 0 for no limit, "
        "which is automatic except in a photo"),
    DW_PARAM_SPAN, FIELD (longest_path), "auto", .max = DW_PARAM_HUGE,
    .group = N_ ("Finish"), .shown_when = FROM_DEPTH },
  { NULL },
};

static const DwPreset presets[] = {
  { "haze", N_ ("Distant haze"),
    "mode=exp strength=0.5 color=#c3d4ea two-colors=yes near-color=#7f9fd6" },
  { "thick", N_ ("Thick fog"), "mode=exp strength=2 color=#d5d8da noise=0.4" },
  { "ground", N_ ("Ground mist"),
    "mode=exp clear=0 strength=1.5 height-fog=yes noise=0.9 color=#e9edf2 "
    "assume-level=yes" },
  { "sunset", N_ ("Sunset"),
    "mode=exp strength=1.3 color=#ffcf9c two-colors=yes near-color=#8a5f94" },
  { "night", N_ ("Into the dark"),
    "mode=exp clear=0 strength=5 color=#070b16" },
  { NULL },
};

static DwNeeds
needs (const void *state)
{
  const DwFog *fog = state;

  if (fog->mode == DW_FOG_MIST)
    return (DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_MIST),
                      .optional = DW_ROLE_BIT (DW_ROLE_DEPTH),
                      .stacked = TRUE,
                      .follows_blur = TRUE };
  return (DwNeeds){
    .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
    .optional = (fog->edge_repair ? DW_BORDER_ROLES : 0) |
                (fog->subject ? DW_ROLE_BIT (DW_ROLE_MATTE) : 0) |
                (fog->height_fog ? DW_CAMERA_ROLES : 0),
    .smooth_depth = TRUE,
    .stacked = TRUE,
    .follows_blur = TRUE,
  };
}

static gboolean
resolve_height (DwFog *fog, const DwScene *scene, GError **error)
{
  dw_resolve (&fog->height, dw_view_height (scene, AUTO_HEIGHT,
                                            dw_scene_quantile (scene, 0.5f)));
  fog->height = dw_max (fog->height, DW_FOG_TINY);

  if (!fog->height_fog)
    return TRUE;
  if (!dw_ground_find (scene, fog->up, &fog->ground,
                       fog->assume_level ? NULL : error) &&
      (!fog->assume_level ||
       !dw_ground_find (scene, (DwVec3){ 0.0f, 1.0f, 0.0f }, &fog->ground,
                        error)))
    return FALSE;

  fog->up = fog->ground.up;
  return TRUE;
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  DwFog *fog = state;

  if (fog->mode == DW_FOG_MIST)
    return TRUE;
  if (!dw_fog_resolve_distances (fog, scene, error) ||
      !resolve_height (fog, scene, error))
    return FALSE;
  if (fog->noise.amount == 0.0f)
    return TRUE;

  /* The banks fill the part of the fog that can be seen into. */
  const float seen = (fog->height_fog ? 2 * DW_LOW_FOG_GAIN : 2.0f) / fog->rate;

  return dw_fog_banks_make (&fog->banks, scene, fog->noise, fog->start,
                            dw_clamp (seen, DW_FOG_TINY, 1.0f / DW_FOG_TINY),
                            job, error);
}

static void
clear (void *state)
{
  const DwFog *fog = state;

  g_free (fog->banks.sums);
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwFog *fog = state;

  if (fog->mode == DW_FOG_MIST)
    return g_strdup (_ ("The mist pass is black. Check its range in the "
                        "renderer, or choose another “mode”."));
  if (fog->start >= scene->farthest)
    return g_strdup_printf (_ ("It starts at %g, beyond the scene, which ends "
                               "at %g. Lower “start”."),
                            fog->start, scene->farthest);
  if (fog->height_fog && fog->rate > 0.0f)
    return g_strdup (
        _ ("It lies too low to be seen. Raise “height” or “base”."));
  return g_strdup (_ ("It is too thin to be seen. Raise “strength”."));
}

const DwEffect dw_fog_effect = {
  .name = "fog",
  .title = N_ ("Fog"),
  .menu_label = N_ ("Fog…"),
  .blurb = N_ ("Fade the distance into fog, haze or ground mist"),
  .menu_group = DW_MENU_LENS,
  .params = params,
  .state_size = sizeof (DwFog),
  .needs = needs,
  .prepare = prepare,
  .render = dw_fog_render,
  .explain_empty = explain_empty,
  .presets = presets,
  .clear = clear,
};
