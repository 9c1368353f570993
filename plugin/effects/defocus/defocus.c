/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Depth of field: the settings, and the lens that they describe. The method is
 * set out in blur.h. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "effects/common/edge-repair.h"
#include "effects/defocus/composite.h"

/* Radii as shares of the picture's height, so that "auto" suits any size. */
#define AUTO_BLUR 0.016f      /* of the background */
#define AUTO_MAX_RADIUS 0.03f /* about twice that, for a close foreground */
#define SAFE_RADIUS 0.1f      /* "auto" never limits a chosen lens below this */

/* Nor below this many times its radius: its blur at a fifth of the focus. */
#define SAFE_MULTIPLE 4.0f

#define LARGEST_BLUR 0.5f /* of the longer side: the disc spans the picture */
#define NEAR_WEIGHT 0.6f  /* a foreground may take more blur */
#define NORMAL_LENS 50.0f /* mm, for a view that has no focal length */

/* The overlay's tint is full at this radius, in full-size pixels. */
#define OVERLAY_RADIUS 3.0f
#define OVERLAY_OPACITY 0.85f /* under 1, so that the picture still shows */

#define MOST_ASPECT 4.0f

typedef struct
{
  float    focus, radius, focus_range;
  gboolean show_focus;
  float    near_strength, far_strength, max_radius;
  float    f_stop, focal_length, sensor_size, unit_size;

  DwApertureShape aperture;
  float           highlight_boost, highlight_threshold;
  int             source;
  gboolean        edge_repair;

  DwBlur blur;
} Defocus;

#define FIELD(name) offsetof (Defocus, name)

static const DwParam params[] = {
  { "focus", N_ ("Focus"),
    N_ ("The depth that is sharp; auto looks for a subject near the centre"),
    DW_PARAM_POSITION, FIELD (focus), "auto", 0, DW_PARAM_HUGE },
  { "radius", N_ ("Blur radius"),
    N_ ("The blur of what is infinitely far; things at half the focus distance "
        "get the same"),
    DW_PARAM_LENGTH, FIELD (radius), "auto", 0, 100000, 0, 100,
    .shown_when = "f-stop=0" },
  { "focus-range", N_ ("In-focus range"),
    N_ ("How much depth around the focus stays fully sharp"), DW_PARAM_SPAN,
    FIELD (focus_range), "0", 0, DW_PARAM_HUGE, .anchor = "focus" },
  { "highlight-boost", N_ ("Highlight boost"),
    N_ ("Gives small lights back the brightness that was clipped; 3.5 suits "
        "most photos"),
    DW_PARAM_NUMBER, FIELD (highlight_boost), "0", 0, 10, 0, 6,
    .unit = N_ ("stops") },
  { "show-focus", N_ ("Show focus"),
    N_ ("Tints what is in front of the focus orange, and what is behind it "
        "blue"),
    DW_PARAM_BOOL, FIELD (show_focus), "no" },

  { "near-strength", N_ ("Near blur"),
    N_ ("Multiplies the blur in front of the focus"), DW_PARAM_NUMBER,
    FIELD (near_strength), "1", 0, 10, 0, 2, .group = N_ ("Strength") },
  { "far-strength", N_ ("Far blur"),
    N_ ("Multiplies the blur behind the focus"), DW_PARAM_NUMBER,
    FIELD (far_strength), "1", 0, 10, 0, 2, .group = N_ ("Strength") },
  { "max-radius", N_ ("Largest radius"),
    N_ ("Nothing is blurred more than this"), DW_PARAM_LENGTH,
    FIELD (max_radius), "auto", 0, DW_MAX_BLUR, 0, 200,
    .group = N_ ("Strength") },

  { "blades", N_ ("Blades"),
    N_ ("The number of sides of a blurred light; 0 makes it round"),
    DW_PARAM_INTEGER, FIELD (aperture.blades), "0", 0, 16,
    .group = N_ ("Bokeh") },
  { "roundness", N_ ("Roundness"),
    N_ ("Curves the blades, from straight at 0 to a circle at 1"),
    DW_PARAM_NUMBER, FIELD (aperture.roundness), "0", 0, 1,
    .group = N_ ("Bokeh"), .shown_when = "blades!=0" },
  { "rotation", N_ ("Rotation"), N_ ("Turns the blades anticlockwise"),
    DW_PARAM_NUMBER, FIELD (aperture.rotation), "0", -360, 360, -180, 180,
    .unit = N_ ("°"), .group = N_ ("Bokeh"), .shown_when = "blades!=0" },
  { "aspect", N_ ("Aspect"),
    N_ ("A blurred light's width over its height; an anamorphic lens gives "
        "0.5"),
    DW_PARAM_NUMBER, FIELD (aperture.aspect), "1", 1.0 / MOST_ASPECT,
    MOST_ASPECT, 0.5, 2, .group = N_ ("Bokeh") },

  { "highlight-threshold", N_ ("Highlight threshold"),
    N_ ("How bright a light must look to be boosted, where 1 is white"),
    DW_PARAM_NUMBER, FIELD (highlight_threshold), "0.9", 0.1, 0.99, 0.5, 0.99,
    .group = N_ ("Bokeh"), .shown_when = "highlight-boost!=0" },

  { "f-stop", N_ ("F-stop"),
    N_ ("Sets the blur as a real lens would, from depth in true units; 0 uses "
        "the blur radius instead"),
    DW_PARAM_NUMBER, FIELD (f_stop), "0", 0, 128, 0, 22,
    .group = N_ ("Real lens") },
  { "focal-length", N_ ("Focal length"),
    N_ ("The lens's focal length; auto follows the field of view"),
    DW_PARAM_NUMBER, FIELD (focal_length), "auto", 1, 5000, 12, 300,
    .unit = N_ ("mm"), .group = N_ ("Real lens"), .shown_when = "f-stop!=0" },
  { "sensor-size", N_ ("Sensor size"),
    N_ ("The longer side of the sensor; full frame is 36"), DW_PARAM_NUMBER,
    FIELD (sensor_size), "36", 1, 500, 4, 70, .unit = N_ ("mm"),
    .group = N_ ("Real lens"), .shown_when = "f-stop!=0" },
  { "unit-size", N_ ("Scene unit"),
    N_ ("The length of one unit of depth; 0.01 for a scene in centimetres"),
    DW_PARAM_NUMBER, FIELD (unit_size), "1", 1e-6, 1e6, 0.01, 10,
    .unit = N_ ("m"), .group = N_ ("Real lens"), .shown_when = "f-stop!=0" },

  DW_SOURCE_PARAM (Defocus, source, N_ ("Picture")),
  DW_EDGE_REPAIR_PARAM (Defocus, edge_repair, N_ ("Picture")),
  { NULL },
};

static const DwPreset presets[] = {
  { "photo", N_ ("Photo with bright lights"), "highlight-boost=3.5" },
  { "portrait", N_ ("Portrait"),
    "radius=3% near-strength=0.4 max-radius=4% highlight-boost=3.5" },
  { "miniature", N_ ("Miniature"), "radius=4% max-radius=2.5%" },
  { "night-lights", N_ ("Night lights"),
    "radius=5% max-radius=6% blades=6 roundness=0.15 rotation=15 "
    "highlight-boost=3.5 highlight-threshold=0.8" },
  { "anamorphic", N_ ("Anamorphic"),
    "radius=2.5% max-radius=4% aspect=0.5 highlight-boost=3.5" },
  { "background", N_ ("Background only"), "near-strength=0" },
  { NULL },
};

static DwNeeds
needs (const void *state)
{
  const Defocus *defocus = state;

  /* The field of view gives the focal length. */
  const gboolean wants_camera =
      defocus->f_stop > 0.0f && isnan (defocus->focal_length);

  return (DwNeeds){
    .required = DW_ROLE_BIT (DW_ROLE_COLOR) | DW_ROLE_BIT (DW_ROLE_DEPTH),
    .optional = wants_camera ? DW_CAMERA_ROLES : 0,
    .smooth_depth = TRUE,
    .stacked = defocus->source == DW_SOURCE_VISIBLE,
    .light = defocus->show_focus ? DW_LIGHT_UNUSED : DW_LIGHT_MOVED,
    .blurs = !defocus->show_focus,
  };
}

/* The aperture's radius, as it would look at the focus. */
static float
real_lens_radius (const Defocus *defocus, const DwScene *scene)
{
  const double aperture = defocus->focal_length / (2000.0 * defocus->f_stop);
  const double focal_pixels = defocus->focal_length / defocus->sensor_size *
                              dw_scene_longer_side (scene);

  return fmin (aperture * focal_pixels / sqrtf (scene->camera.pixel_aspect) /
                   ((double) defocus->focus * defocus->unit_size),
               1e9);
}

/* The same blur for a shallow scene as for a deep one, outliers aside. */
static float
auto_radius (const Defocus *defocus, const DwScene *scene)
{
  const float far = 1.0f - defocus->focus / dw_scene_quantile (scene, 0.98f);
  const float near = defocus->focus / dw_scene_quantile (scene, 0.05f) - 1.0f;

  return AUTO_BLUR * dw_scene_frame_height (scene) /
         dw_clamp (dw_max (far, NEAR_WEIGHT * near), 0.05f, 1e6f);
}

static void
resolve_radii (Defocus *defocus, const DwScene *scene)
{
  const gboolean is_free = isnan (defocus->radius) && defocus->f_stop == 0.0f;
  const float strength = dw_max (defocus->near_strength, defocus->far_strength);

  if (isnan (defocus->focal_length))
    defocus->focal_length = scene->camera.projection == DW_PERSPECTIVE
                                ? scene->camera.pixels_per_unit *
                                      defocus->sensor_size /
                                      dw_scene_longer_side (scene)
                                : NORMAL_LENS;

  if (defocus->f_stop > 0.0f)
    defocus->radius = real_lens_radius (defocus, scene);
  else if (is_free)
    defocus->radius = auto_radius (defocus, scene);

  if (isnan (defocus->max_radius))
    defocus->max_radius = dw_min (
        strength * (is_free
                        ? AUTO_MAX_RADIUS * dw_scene_frame_height (scene)
                        : dw_max (SAFE_MULTIPLE * defocus->radius,
                                  SAFE_RADIUS * dw_scene_frame_height (scene))),
        DW_MAX_BLUR * scene->scale);
}

/* No larger a limit than the scene can reach, since margins grow with it. */
static DwLens
make_lens (const Defocus *defocus, const DwScene *scene)
{
  const float from = dw_max (defocus->focus - defocus->focus_range / 2, 0.0f);
  DwLens      lens = { from, defocus->focus + defocus->focus_range / 2,
                       defocus->radius * defocus->near_strength,
                       defocus->radius * defocus->far_strength,
                       dw_min (defocus->max_radius,
                               dw_min (LARGEST_BLUR * dw_scene_longer_side (scene),
                                       DW_MAX_BLUR)) };

  lens.max_radius = dw_max (-dw_lens_radius (&lens, scene->nearest / 2),
                            dw_lens_radius (&lens, DW_SKY));
  return lens;
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Defocus *defocus = state;

  if (defocus->aperture.blades == 1 || defocus->aperture.blades == 2)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("“blades” must be 3 or more, or 0 for a round iris."));
  if (isnan (defocus->focus))
    defocus->focus = dw_clamp (dw_autofocus (scene), FLT_MIN, 1e30f);
  if (defocus->focus <= 0.0f)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("“focus” must lie in front of the camera: this scene "
                       "runs from %g to %g."),
                    scene->nearest, scene->farthest);

  resolve_radii (defocus, scene);

  defocus->blur = (DwBlur){
    .lens = make_lens (defocus, scene),
    .edge_repair = defocus->edge_repair,
    .highlight_gain = exp2f (defocus->highlight_boost),
    .highlight_threshold = dw_srgb_decode (defocus->highlight_threshold),
  };

  DwApertureShape in_pixels = defocus->aperture;

  in_pixels.aspect = dw_clamp (in_pixels.aspect / scene->camera.pixel_aspect,
                               1.0f / MOST_ASPECT, MOST_ASPECT);
  dw_blur_init (&defocus->blur, scene, in_pixels);
  return TRUE;
}

static void
tint_out_of_focus (const DwLens *lens, const DwScene *scene,
                   const DwBand *region)
{
  static const DwColor near = { 1.0f, 0.3f, 0.02f }, far = { 0.03f, 0.25f, 1 };
  const GeglRectangle  area = region->area;
  DwColor             *pixel = region->pixels;

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++, pixel++)
      {
        const float radius =
            dw_lens_radius (lens, scene->depth[dw_scene_index (scene, x, y)]) /
            (float) scene->scale;
        const DwColor tint = radius < 0.0f ? near : far;
        const float   level = 0.1f + dw_sat (dw_color_luminance (*pixel));
        const float share = OVERLAY_OPACITY * dw_sat ((fabsf (radius) - 0.5f) /
                                                      (OVERLAY_RADIUS - 0.5f));

        *pixel =
            (DwColor){ dw_mix (pixel->r, tint.r * level, share),
                       dw_mix (pixel->g, tint.g * level, share),
                       dw_mix (pixel->b, tint.b * level, share), pixel->a };
      }
}

static gboolean
render_region (const void *state, const DwScene *scene, const DwBand *region,
               DwJob *job, GError **error)
{
  const Defocus *defocus = state;

  if (!dw_blur_render (&defocus->blur, scene, region, job, error))
    return FALSE;
  if (defocus->show_focus)
    tint_out_of_focus (&defocus->blur.lens, scene, region);
  return TRUE;
}

static void
clear (void *state)
{
  dw_aperture_clear (&((Defocus *) state)->blur.aperture);
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwLens *lens = &((const Defocus *) state)->blur.lens;

  if (lens->sharp_from <= scene->nearest && lens->sharp_to >= scene->farthest)
    return g_strdup (_ (
        "The whole scene is in focus. Move “focus”, or lower “focus-range”."));
  return g_strdup (_ ("The blur is too small to be seen. Raise “radius”."));
}

const DwEffect dw_defocus_effect = {
  .name = "defocus",
  .title = N_ ("Defocus"),
  .menu_label = N_ ("Defocus…"),
  .blurb = N_ ("Blur what is out of focus, as a camera's lens does"),
  .menu_group = DW_MENU_LENS,
  .params = params,
  .state_size = sizeof (Defocus),
  .needs = needs,
  .prepare = prepare,
  .render_region = render_region,
  .blend = DW_BLEND_REPLACE,
  .explain_empty = explain_empty,
  .presets = presets,
  .clear = clear,
};
