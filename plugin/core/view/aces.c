/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The ACES 1.0 output transform for sRGB in a dim surround, from the Academy's
 * published formulas: the reference rendering transform (RRT) with its glow and
 * red modifier, then the output device transform (ODT). */
#include "config.h"

#include "core/view/built-in.h"

#define GLOW_GAIN 0.05f
#define GLOW_MID 0.08f
#define CHROMA_WEIGHT 1.75f

#define RED_SCALE 0.82f
#define RED_PIVOT 0.03f
#define RED_WIDTH ((float) DW_RADIANS (135.0))

#define RRT_SATURATION 0.96f
#define ODT_SATURATION 0.93f
#define DIM_SURROUND_GAMMA 0.9811f

/* In cd/m². */
#define CINEMA_BLACK 0.02
#define CINEMA_WHITE 48.0

#define MIDDLE_GREY 0.18

/* Two quadratic B-splines in log10 of both axes, with even knots. */
typedef struct
{
  int    n_segments; /* of each */
  double low[9], high[9];
  double start, middle, end; /* the inputs where they begin, meet and end */
  double end_slope;
} Spline;

static double
spline_at (const Spline *spline, double input)
{
  const gboolean is_high = input >= spline->middle;
  const double   from = is_high ? spline->middle : spline->start;
  const double   to = is_high ? spline->end : spline->middle;
  const double   place = spline->n_segments *
                       CLAMP (log (input / from) / log (to / from), 0.0, 1.0);
  const int     segment = MIN ((int) place, spline->n_segments - 1);
  const double  t = place - segment;
  const double *c = (is_high ? spline->high : spline->low) + segment;

  return pow (10.0, t * t * (c[0] / 2 - c[1] + c[2] / 2) + t * (c[1] - c[0]) +
                        (c[0] + c[1]) / 2) *
         pow (fmax (input / spline->end, 1.0), spline->end_slope);
}

static double
aces_tone (double light)
{
  static const Spline rrt = {
    3,
    { -4.0, -4.0, -3.1573765773, -0.4852499958, 1.8477324706 },
    { -0.7185482425, 2.0810307172, 3.6681241237, 4.0, 4.0 },
    MIDDLE_GREY * 0x1p-15,
    MIDDLE_GREY,
    MIDDLE_GREY * 0x1p18,
  };
  const Spline odt = {
    7,
    { -1.6989700043, -1.6989700043, -1.4779, -1.2291, -0.8648, -0.448, 0.00518,
      0.4511080334, 0.9113744414 },
    { 0.5154386965, 0.8470437783, 1.1358, 1.3802, 1.5197, 1.5985, 1.6467,
      1.6746091357, 1.687873339 },
    spline_at (&rrt, MIDDLE_GREY * exp2 (-6.5)),
    spline_at (&rrt, MIDDLE_GREY),
    spline_at (&rrt, MIDDLE_GREY * exp2 (6.5)),
    0.04,
  };

  return (spline_at (&odt, spline_at (&rrt, light)) - CINEMA_BLACK) /
         (CINEMA_WHITE - CINEMA_BLACK);
}

/* The gain that lifts dark, saturated colours. */
static float
glow (DwVec3 c, float saturation)
{
  const float chroma = sqrtf (
      dw_max (c.z * (c.z - c.y) + c.y * (c.y - c.x) + c.x * (c.x - c.z), 0.0f));
  const float level = (c.x + c.y + c.z + CHROMA_WEIGHT * chroma) / 3.0f;
  const float off_centre = (saturation - 0.4f) / 0.4f;
  const float rest = dw_max (1.0f - fabsf (off_centre), 0.0f);
  const float strength =
      0.5f + copysignf (0.5f - 0.5f * rest * rest, off_centre);

  return 1.0f + GLOW_GAIN * strength *
                    dw_sat (GLOW_MID / dw_max (level, 1e-10f) - 0.5f);
}

/* A cubic B-spline over the hue, which is 1 at pure red. */
static float
redness (DwVec3 c)
{
  const float along = 2.0f * c.x - c.y - c.z;

  if (along <= 0.0f)
    return 0.0f;

  const float knots =
      4.0f / RED_WIDTH * atanf (sqrtf (3.0f) * fabsf (c.y - c.z) / along);
  const float outer = dw_max (2.0f - knots, 0.0f),
              inner = dw_max (1.0f - knots, 0.0f);

  return 0.25f * outer * outer * outer - inner * inner * inner;
}

static DwVec3
aces_show (const DwCurve *tone, DwVec3 rgb)
{
  static const DwVec3 to_ap0[] = { { 0.439633f, 0.382989f, 0.177378f },
                                   { 0.089776f, 0.813439f, 0.096784f },
                                   { 0.017541f, 0.111547f, 0.870912f } };
  static const DwVec3 ap0_to_ap1[] = { { 1.451439f, -0.236511f, -0.214929f },
                                       { -0.076554f, 1.176230f, -0.099676f },
                                       { 0.008316f, -0.006032f, 0.997716f } };
  static const DwVec3 ap1_to_srgb[] = { { 1.705051f, -0.621792f, -0.083259f },
                                        { -0.130256f, 1.140805f, -0.010548f },
                                        { -0.024003f, -0.128969f, 1.152972f } };
  static const DwVec3 luma = { 0.272229f, 0.674082f, 0.053689f };

  DwVec3      c = dw_matrix_apply (to_ap0, rgb);
  const float saturation =
      (dw_max (dw_vec3_most (c), 1e-10f) - dw_max (dw_vec3_least (c), 1e-10f)) /
      dw_max (dw_vec3_most (c), 0.01f);

  c = dw_vec3_scale (c, glow (c, saturation));
  c.x += redness (c) * saturation * (RED_PIVOT - c.x) * (1.0f - RED_SCALE);
  c = dw_without_negatives (
      dw_matrix_apply (ap0_to_ap1, dw_without_negatives (c)));
  c = dw_curve_apply (tone,
                      dw_saturate (c, dw_vec3_dot (c, luma), RRT_SATURATION));
  c = dw_vec3_scale (c, powf (dw_max (dw_vec3_dot (c, luma), 1e-10f),
                              DIM_SURROUND_GAMMA - 1.0f));
  return dw_matrix_apply (
      ap1_to_srgb, dw_saturate (c, dw_vec3_dot (c, luma), ODT_SATURATION));
}

const DwBuiltInView dw_aces_view = { "aces", aces_tone, aces_show };
