/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Depth of field: the lens that the settings describe. The method is
 * set out in blur.h. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "effects/defocus/composite.h"
#include "effects/defocus/settings/params.h"
#include "effects/common/subject/subject.h"

/* Radii as shares of the picture's height, so that "auto" suits any size. */
#define AUTO_BLUR 0.016f      /* of the background */
#define AUTO_MAX_RADIUS 0.03f /* about twice that, for a close foreground */
#define SAFE_RADIUS 0.1f      /* "auto" never limits a chosen lens below this */

/* Nor below this many times its radius: its blur at a fifth of the focus. */
#define SAFE_MULTIPLE 4.0f

/* Behind a subject, as shares of the side of a square as large as the picture,
 * which may be upright: the background's radius, and the largest. */
#define PORTRAIT_BLUR 0.016f
#define PORTRAIT_MAX_RADIUS 0.024f

/* Shares of the radius: a flatter scene gets less blur. A portrait's map is
 * rough, and a lens that parted closer depths would show that. */
#define LEAST_DEFOCUS 0.05f
#define PORTRAIT_DEFOCUS 0.25f

#define LARGEST_BLUR 0.5f /* of the longer side: the disc spans the picture */
#define NEAR_WEIGHT 0.6f  /* a foreground may take more blur */
#define NORMAL_LENS 50.0f /* mm, for a view that has no focal length */

/* The overlay's tint is full at this radius, in full-size pixels. */
#define OVERLAY_RADIUS 3.0f
#define OVERLAY_OPACITY 0.85f /* under 1, so that the picture still shows */

static DwNeeds
needs (const void *state)
{
  const DwDefocus *defocus = state;

  /* The field of view gives the focal length. */
  const gboolean wants_camera =
      defocus->f_stop > 0.0f && isnan (defocus->focal_length);

  return (DwNeeds){
    .required = DW_ROLE_BIT (DW_ROLE_COLOR) | DW_ROLE_BIT (DW_ROLE_DEPTH),
    .optional = DW_BORDER_ROLES | (wants_camera ? DW_CAMERA_ROLES : 0),
    .smooth_depth = TRUE,
    .stacked = defocus->source == DW_SOURCE_VISIBLE,
    .light = defocus->show_focus ? DW_LIGHT_UNUSED : DW_LIGHT_MOVED,
    .blurs = !defocus->show_focus,
  };
}

/* The aperture's radius, as it would look at the focus. */
static float
real_lens_radius (const DwDefocus *defocus, const DwScene *scene)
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
auto_radius (const DwDefocus *defocus, const DwScene *scene)
{
  const float far = 1.0f - defocus->focus / dw_scene_quantile (scene, 0.98f);
  const float near = defocus->focus / dw_scene_quantile (scene, 0.05f) - 1.0f;

  return AUTO_BLUR * dw_scene_frame_height (scene) /
         dw_clamp (dw_max (far, NEAR_WEIGHT * near), LEAST_DEFOCUS, 1e6f);
}

static float
mean_side (const DwScene *scene)
{
  const DwBox frame = dw_scene_frame (scene);

  return (float) sqrt (frame.width * frame.height);
}

/* A lens with no blur as yet. */
static DwLens
sharp_range (const DwDefocus *defocus)
{
  DwLens lens = { dw_max (defocus->focus - defocus->focus_range / 2, 0.0f),
                  defocus->focus + defocus->focus_range / 2 };

  if (defocus->subject)
    {
      lens.sharp_from = dw_min (lens.sharp_from, defocus->subject_near);
      lens.sharp_to = dw_max (lens.sharp_to, defocus->subject_far);
    }
  return lens;
}

/* The same blur for a wall close behind the subject as for the horizon. */
static float
portrait_radius (const DwDefocus *defocus, const DwScene *scene)
{
  const float from = sharp_range (defocus).sharp_to;

  return PORTRAIT_BLUR * mean_side (scene) /
         dw_max (1.0f - from / dw_background_depth (scene, from),
                 PORTRAIT_DEFOCUS);
}

static float
find_focus (const DwScene *scene)
{
  return scene->focus_distance > 0.0f
             ? scene->focus_distance
             : dw_clamp (dw_autofocus (scene), FLT_MIN, 1e30f);
}

/* Where nothing stands out, the subject is only the plane of the focus. */
static void
resolve_subject (DwDefocus *defocus, const DwScene *scene)
{
  /* The camera's focus tells which is the subject, but a matte tells better. */
  const gboolean is_free =
      isnan (defocus->focus) && (scene->matte || scene->focus_distance <= 0.0f);
  DwSubject subject;

  if (!is_free || !dw_find_subject (scene, NAN, &subject))
    {
      if (isnan (defocus->focus))
        defocus->focus = find_focus (scene);
      if (!dw_find_subject (scene, defocus->focus, &subject))
        subject = (DwSubject){ defocus->focus, defocus->focus, defocus->focus };
    }
  dw_resolve (&defocus->subject_near, subject.near);
  dw_resolve (&defocus->subject_far, subject.far);
  dw_resolve (&defocus->focus,
              dw_max (dw_clamp (subject.middle, defocus->subject_near,
                                defocus->subject_far),
                      FLT_MIN));
}

static void
resolve_radii (DwDefocus *defocus, const DwScene *scene)
{
  const gboolean is_free = isnan (defocus->radius) && defocus->f_stop == 0.0f;
  const float strength = dw_max (defocus->near_strength, defocus->far_strength);
  const gboolean has_subject =
      defocus->subject && defocus->subject_near < defocus->subject_far;
  const float free_limit =
      has_subject ? PORTRAIT_MAX_RADIUS * mean_side (scene)
                  : AUTO_MAX_RADIUS * dw_scene_frame_height (scene);

  if (isnan (defocus->focal_length))
    defocus->focal_length = scene->camera.projection == DW_PERSPECTIVE
                                ? scene->camera.pixels_per_unit *
                                      defocus->sensor_size /
                                      dw_scene_longer_side (scene)
                                : NORMAL_LENS;

  if (defocus->f_stop > 0.0f)
    defocus->radius = real_lens_radius (defocus, scene);
  else if (is_free)
    defocus->radius = has_subject ? portrait_radius (defocus, scene)
                                  : auto_radius (defocus, scene);

  if (isnan (defocus->max_radius))
    defocus->max_radius = dw_min (
        strength * (is_free
                        ? free_limit
                        : dw_max (SAFE_MULTIPLE * defocus->radius,
                                  SAFE_RADIUS * dw_scene_frame_height (scene))),
        DW_MAX_BLUR * scene->scale);
}

/* No larger a limit than the scene can reach, since margins grow with it. */
static DwLens
make_lens (const DwDefocus *defocus, const DwScene *scene)
{
  DwLens lens = sharp_range (defocus);

  lens.near_blur = defocus->radius * defocus->near_strength;
  lens.far_blur = defocus->radius * defocus->far_strength;
  lens.max_radius = dw_min (
      defocus->max_radius,
      dw_min (LARGEST_BLUR * dw_scene_longer_side (scene), DW_MAX_BLUR));
  lens.max_radius = dw_max (-dw_lens_radius (&lens, scene->nearest / 2),
                            dw_lens_radius (&lens, DW_SKY));
  return lens;
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  DwDefocus *defocus = state;

  if (defocus->aperture.blades == 1 || defocus->aperture.blades == 2)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("“blades” must be 3 or more, or 0 for a round iris."));
  if (defocus->focus <= 0.0f)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("“focus” must lie in front of the camera: this scene "
                       "runs from %g to %g."),
                    scene->nearest, scene->farthest);

  if (defocus->subject)
    resolve_subject (defocus, scene);
  if (isnan (defocus->focus))
    defocus->focus = find_focus (scene);
  resolve_radii (defocus, scene);

  defocus->blur = (DwBlur){
    .lens = make_lens (defocus, scene),
    .edge_repair = defocus->edge_repair,
    .highlight_gain = exp2f (defocus->highlight_boost),
    .highlight_threshold = dw_srgb_decode (defocus->highlight_threshold),
  };

  DwApertureShape in_pixels = defocus->aperture;

  in_pixels.aspect = dw_clamp (in_pixels.aspect / scene->camera.pixel_aspect,
                               1.0f / DW_MOST_ASPECT, DW_MOST_ASPECT);
  dw_blur_init (&defocus->blur, scene, in_pixels);
  defocus->grain =
      dw_grain_new (scene, &defocus->blur.lens, defocus->grain_amount);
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
  const DwDefocus *defocus = state;

  if (!dw_blur_render (&defocus->blur, scene, region, job, error) ||
      (defocus->grain &&
       !dw_grain_add (defocus->grain, scene, region, job, error)))
    return FALSE;
  if (defocus->show_focus)
    tint_out_of_focus (&defocus->blur.lens, scene, region);
  return TRUE;
}

static void
clear (void *state)
{
  DwDefocus *defocus = state;

  dw_aperture_clear (&defocus->blur.aperture);
  g_free (defocus->grain);
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwLens *lens = &((const DwDefocus *) state)->blur.lens;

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
  .params = dw_defocus_params,
  .state_size = sizeof (DwDefocus),
  .needs = needs,
  .prepare = prepare,
  .render_region = render_region,
  .blend = DW_BLEND_REPLACE,
  .explain_empty = explain_empty,
  .presets = dw_defocus_presets,
  .first_use = "subject=yes grain=1",
  .bare_lens = "grain=0",
  .clear = clear,
};
