/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Blender's two view transforms. Both lay a sigmoid over 16.5 stops.
 *
 * Filmic's sigmoid and desaturation are fitted to what Blender shows. AgX is
 * Troy Sobotka's, with the constants that Zijun Eary Zhou, Mark Faderbauer and
 * Sakari Kapanen chose for Blender 4. */
#include "config.h"

#include "core/color.h"
#include "core/view/built-in.h"

#define MIDDLE_GREY 0.18
#define STOPS_BELOW 10.0
#define STOPS_ABOVE 6.5

/* Filmic's share of white is ((brightest channel − FROM) / SPAN) ^ POWER. */
#define BLEACH_FROM 12.0f
#define BLEACH_SPAN 5800.0f
#define BLEACH_POWER 1.1f

#define AGX_GAMMA 2.4

/* How much of the change of hue that the curve makes is kept. */
#define AGX_HUE_SHIFT 0.4f

/* Jed Smith's tunable sigmoid: from (0, 0) through the pivot to (1, 1). */
typedef struct
{
  double x, y, slope;   /* at the pivot */
  double toe, shoulder; /* the higher, the tighter the bend */
} Sigmoid;

static double
sigmoid_of_light (Sigmoid curve, double light)
{
  const double   stops = log2 (light / MIDDLE_GREY) + STOPS_BELOW;
  const double   x = CLAMP (stops / (STOPS_BELOW + STOPS_ABOVE), 0.0, 1.0);
  const gboolean is_high = x >= curve.x;
  const double   power = is_high ? curve.shoulder : curve.toe;
  const double   run = is_high ? 1.0 - curve.x : curve.x;
  const double   rise = is_high ? 1.0 - curve.y : curve.y;
  const double   limit =
      pow (pow (rise, -power) - pow (curve.slope * run, -power), -1.0 / power);
  const double t = curve.slope * (x - curve.x) / limit;

  return fmax (curve.y +
                   limit * t / pow (1.0 + pow (fabs (t), power), 1.0 / power),
               0.0);
}

static double
filmic_tone (double light)
{
  return dw_srgb_decode (sigmoid_of_light (
      (Sigmoid){ 0.63544, 0.56417, 2.17629, 2.75236, 2.67053 }, light));
}

static DwVec3
filmic_show (const DwCurve *tone, DwVec3 rgb)
{
  const float peak = dw_vec3_most (rgb);

  if (peak > BLEACH_FROM)
    rgb = dw_saturate (dw_without_negatives (rgb), peak,
                       1.0f - dw_sat (powf ((peak - BLEACH_FROM) / BLEACH_SPAN,
                                            BLEACH_POWER)));
  return dw_curve_apply (tone, rgb);
}

const DwBuiltInView dw_filmic_view = { "filmic", filmic_tone, filmic_show };

static double
agx_tone (double light)
{
  const Sigmoid curve = { STOPS_BELOW / (STOPS_BELOW + STOPS_ABOVE),
                          pow (MIDDLE_GREY, 1.0 / AGX_GAMMA), 2.4, 1.5, 1.5 };

  return pow (sigmoid_of_light (curve, light), AGX_GAMMA);
}

/* Adds white until no channel is negative, and keeps the luminance. */
static inline DwVec3
into_gamut (DwVec3 rgb, DwVec3 luma)
{
  const float least = dw_vec3_least (rgb);

  if (least >= 0.0f)
    return rgb;

  const float luminance = dw_max (dw_vec3_dot (rgb, luma), 0.0f);

  return dw_vec3_scale (dw_vec3_sub (rgb, (DwVec3){ least, least, least }),
                        luminance / (luminance - least));
}

/* A curve keeps the channels' order, so the HSV hue is where the middle one
 * lies between the other two. */
static inline DwVec3
restore_hue (DwVec3 before, DwVec3 after)
{
  const float low = dw_vec3_least (before), new_low = dw_vec3_least (after);
  const float gain = (dw_vec3_most (after) - new_low) /
                     dw_max (dw_vec3_most (before) - low, 1e-20f);

  return (DwVec3){
    dw_mix (new_low + (before.x - low) * gain, after.x, AGX_HUE_SHIFT),
    dw_mix (new_low + (before.y - low) * gain, after.y, AGX_HUE_SHIFT),
    dw_mix (new_low + (before.z - low) * gain, after.z, AGX_HUE_SHIFT),
  };
}

static DwVec3
agx_show (const DwCurve *tone, DwVec3 rgb)
{
  static const DwVec3 to_rec2020[] = { { 0.627404f, 0.329283f, 0.043313f },
                                       { 0.069097f, 0.919540f, 0.011362f },
                                       { 0.016391f, 0.088013f, 0.895595f } };
  static const DwVec3 inset[] = { { 0.856627f, 0.095121f, 0.048252f },
                                  { 0.137319f, 0.761242f, 0.101439f },
                                  { 0.111898f, 0.076799f, 0.811302f } };
  static const DwVec3 outset_to_srgb[] = {
    { 1.964887f, -0.855988f, -0.108899f },
    { -0.299313f, 1.326398f, -0.027084f },
    { -0.164352f, -0.238184f, 1.402537f }
  };
  static const DwVec3 rec2020_luma = { 0.265818f, 0.598470f, 0.135712f };
  static const DwVec3 srgb_luma = { 0.210352f, 0.649791f, 0.139856f };

  const DwVec3 light = dw_matrix_apply (
      inset, into_gamut (dw_matrix_apply (to_rec2020, rgb), rec2020_luma));
  const DwVec3 formed = restore_hue (light, dw_curve_apply (tone, light));

  return into_gamut (dw_matrix_apply (outset_to_srgb, formed), srgb_luma);
}

const DwBuiltInView dw_agx_view = { "agx", agx_tone, agx_show };
