/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fog: its settings, and what "auto" makes of them. */
#include "config.h"

#include "effects/fog/render.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "effects/common/edge-repair.h"
#include "effects/common/subject/subject.h"

/* Automatic fog starts behind this share of the picture. Its reach is a
 * compromise: it should hide a little of the middle ground, and much of the far
 * distance. */
#define START_QUANTILE 0.2f
#define MIDDLE_QUANTILE 0.65f
#define MIDDLE_FOG 0.15f
#define FAR_QUANTILE 0.92f
#define FAR_FOG 0.65f

/* Exponential fog's automatic density, for each unit of that reach. */
#define EXP_DENSITY 1.4f
#define EXP2_DENSITY 1.8f

/* Most of a ray passes over low fog, so automatic low fog is denser. */
#define LOW_FOG_GAIN 3.0f

/* A share of the view's height at the median depth. */
#define AUTO_HEIGHT 0.1f

/* Behind a subject, the reach ends at the background, within these shares of
 * the subject's distance. */
#define LEAST_BEHIND 0.2f
#define MOST_BEHIND 3.0f

/* A photo's distances are guesses, ever wilder towards the back, where a wall
 * may read as sky. With a longest path of this many times the distance to the
 * fog, the fog grows about as disparity falls. */
#define PHOTO_PATH 1.5f

/* How much it hides of a black background, which soon turns flat, and of one as
 * bright as the fog. */
#define HAZE_ON_BLACK 0.1f
#define HAZE_ON_BRIGHT 0.5f
#define N_BACKGROUND_SAMPLES 1024

#define TINY 1e-12f /* scene units; keeps divisions finite */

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

/* How far behind its start automatic linear fog is total. */
static float
usual_reach (const DwScene *scene)
{
  const float near = dw_scene_quantile (scene, START_QUANTILE);
  const float middle = dw_scene_quantile (scene, MIDDLE_QUANTILE) - near;
  const float far = dw_scene_quantile (scene, FAR_QUANTILE) - near;
  const float range = scene->farthest - scene->nearest;

  /* A wall may fill nearly all of the picture. */
  if (far <= 0.0f)
    return (range > 0.0f ? range : near) / FAR_FOG;
  return sqrtf (dw_max (middle, 0.01f * far) / MIDDLE_FOG * far / FAR_FOG);
}

static float
clear_depth (const DwFog *fog, const DwScene *scene)
{
  const float depth = dw_scene_quantile (scene, fog->clear);

  return fog->clear > 0.0f && dw_scene_quantile (scene, FAR_QUANTILE) > depth
             ? depth
             : scene->nearest;
}

/* Moves the start behind the subject, and gives the distance from there to the
 * background. FALSE if nothing stands out. */
static gboolean
place_behind_subject (const DwScene *scene, float *start, float *behind)
{
  /* The camera's focus tells which is the subject, but a matte tells better. */
  const float pick = scene->focus_distance > 0.0f && !scene->matte
                         ? scene->focus_distance
                         : NAN;
  DwSubject   subject;

  if (!dw_find_subject (scene, pick, &subject))
    return FALSE;

  *start = subject.far;
  *behind =
      dw_clamp (dw_background_depth (scene, subject.far) - subject.far,
                LEAST_BEHIND * subject.middle, MOST_BEHIND * subject.middle);
  return TRUE;
}

static float
background_haze (const DwFog *fog, const DwScene *scene, float start)
{
  g_autoptr (GArray) shares = g_array_new (FALSE, FALSE, sizeof (float));
  const float        own = dw_max (dw_color_luminance (fog->color), TINY);

  for (int n = 0; scene->color && n < N_BACKGROUND_SAMPLES; n++)
    {
      const size_t at = dw_scattered_index (scene->width, scene->height, n);
      const float  share =
          sqrtf (dw_sat (dw_color_luminance (scene->color[at]) / own));

      if (scene->depth[at] > start)
        g_array_append_val (shares, share);
    }
  return dw_mix (HAZE_ON_BLACK, HAZE_ON_BRIGHT,
                 dw_quantile (shares, 0.5f, 0.5f));
}

/* The automatic start and reach. Distances that are given mean what they say,
 * in a photo too. */
static void
place_fog (DwFog *fog, const DwScene *scene, float *start, float *reach)
{
  const gboolean is_haze =
      scene->is_estimate &&
      isnan (fog->mode == DW_FOG_LINEAR ? fog->end : fog->density);

  *start = clear_depth (fog, scene);
  *reach = usual_reach (scene);

  const gboolean has_subject =
      (fog->subject || is_haze) && place_behind_subject (scene, start, reach);

  if (!is_haze)
    {
      dw_resolve (&fog->longest_path, 0.0f);
      return;
    }

  const float usual = has_subject ? *start : dw_scene_quantile (scene, 0.5f);

  if (!has_subject)
    *reach = dw_clamp (dw_background_depth (scene, *start) - *start,
                       LEAST_BEHIND * usual, MOST_BEHIND * usual);
  dw_resolve (&fog->longest_path, dw_min (PHOTO_PATH * usual, *reach));
  *reach = dw_max (dw_fog_limit_path (*reach, fog->longest_path), TINY) /
           (fog->subject ? 1.0f : background_haze (fog, scene, *start));
}

static gboolean
resolve_distances (DwFog *fog, const DwScene *scene, GError **error)
{
  const gboolean linear = fog->mode == DW_FOG_LINEAR;
  const float    near = dw_scene_quantile (scene, START_QUANTILE);
  float          start, reach;

  /* In a scene of one depth, percentages of the range all agree. */
  if (linear && (fog->end < fog->start ||
                 (fog->end == fog->start && scene->nearest < scene->farthest)))
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("The fog must end beyond its start, but “end” is %g and "
                       "“start” is %g. Raise “end” or lower “start”."),
                    fog->end, fog->start);

  place_fog (fog, scene, &start, &reach);
  if (fog->height_fog)
    reach /= LOW_FOG_GAIN;

  if (isnan (fog->start))
    {
      fog->start = start;
      if (linear && fog->end <= fog->start)
        fog->start = 0.5f * fog->end;
    }
  dw_resolve (
      &fog->end,
      (fog->longest_path > 0.0f ? fog->start : dw_max (fog->start, near)) +
          reach);
  dw_resolve (&fog->density,
              (fog->mode == DW_FOG_EXP2 ? EXP2_DENSITY : EXP_DENSITY) / reach);

  fog->rate = linear ? fog->strength / dw_max (fog->end - fog->start, TINY)
                     : fog->strength * fog->density;
  return TRUE;
}

static gboolean
resolve_height (DwFog *fog, const DwScene *scene, GError **error)
{
  dw_resolve (&fog->height, dw_view_height (scene, AUTO_HEIGHT,
                                            dw_scene_quantile (scene, 0.5f)));
  fog->height = dw_max (fog->height, TINY);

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
  if (!resolve_distances (fog, scene, error) ||
      !resolve_height (fog, scene, error))
    return FALSE;
  if (fog->noise.amount == 0.0f)
    return TRUE;

  /* The banks fill the part of the fog that can be seen into. */
  const float seen = (fog->height_fog ? 2 * LOW_FOG_GAIN : 2.0f) / fog->rate;

  return dw_fog_banks_make (&fog->banks, scene, fog->noise, fog->start,
                            dw_clamp (seen, TINY, 1.0f / TINY), job, error);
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
