/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A profile of curves and a matrix is inverted from the very tables that read
 * it, so that a pixel which no effect has touched gets its code back. */
#include "config.h"

#include "io/write/target.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/maths.h"
#include "core/vector.h"
#include "io/raster/profile.h"

/* Of an inverse curve, even in the square root of light: there a gamma curve
 * is nearly straight. */
#define STEPS 16384

/* A channel with less of its pixel's brightest is 0 but for rounding. */
#define ROUNDING 2e-7f

/* The light of the middle code is 0.2 to 0.3 on a curve that suits the eye, and
 * 0.5 on a straight one. */
#define MOST_MIDDLE_LIGHT 0.4f

/* Of each channel. They keep off the gamut's skin, where tables are coarse. */
#define PROBE_LEVELS 4
#define MOST_PROBE_ERROR 0.008f /* on average: two 8-bit codes */

struct DwTarget
{
  GBytes    *icc;
  DwProfile *profile; /* NULL for sRGB */
  gboolean   has_curves;
  float      inverses[3][STEPS + 2];
};

/* `curve` is the light of each code up to `top`, and straight between them. */
static void
invert_curve (const float *curve, int top, float *inverse)
{
  int code = 0;

  for (int step = 0; step < STEPS + 2; step++)
    {
      const float root = (float) step / STEPS, light = root * root;

      while (code < top - 1 && curve[code + 1] < light)
        code++;

      const float rise = curve[code + 1] - curve[code];
      const float share = rise > 0.0f ? (light - curve[code]) / rise : 0.0f;

      inverse[step] = ((float) code + dw_sat (share)) / (float) top;
    }
}

static inline float
position_of (float light, float least)
{
  return sqrtf (dw_select (light > least, dw_sat (light), 0.0f)) * STEPS;
}

static inline float
look_up (const float *inverse, float position)
{
  const int step = (int) position;

  return dw_mix (inverse[step], inverse[step + 1], position - (float) step);
}

/* In two loops, so that the first vectorises. */
static inline void
apply_inverses (const DwTarget *restrict target, DwColor *restrict pixels,
                int count)
{
  for (int i = 0; i < count; i++)
    {
      const DwColor light = pixels[i];
      const float   least =
          ROUNDING * dw_sat (dw_max (light.r, dw_max (light.g, light.b)));

      pixels[i] =
          (DwColor){ position_of (light.r, least), position_of (light.g, least),
                     position_of (light.b, least), light.a };
    }
  for (int i = 0; i < count; i++)
    {
      pixels[i].r = look_up (target->inverses[0], pixels[i].r);
      pixels[i].g = look_up (target->inverses[1], pixels[i].g);
      pixels[i].b = look_up (target->inverses[2], pixels[i].b);
    }
}

DW_VECTORISED (static, apply_inverses_fast, apply_inverses,
               (const DwTarget *target, DwColor *pixels, int count),
               (target, pixels, count))

/* A profile's table back is coarse, and no true inverse of its table forth. One
 * step of defect correction takes out what a round trip adds. */
static void
revert_tables (const DwProfile *profile, DwColor *pixels, int count)
{
  DwColor again[DW_TARGET_RUN];

  dw_profile_revert (profile, pixels, count);
  memcpy (again, pixels, count * sizeof *pixels);
  dw_profile_apply (profile, again, count);
  dw_profile_revert (profile, again, count);
  for (int i = 0; i < count; i++)
    pixels[i] = (DwColor){ 2.0f * pixels[i].r - again[i].r,
                           2.0f * pixels[i].g - again[i].g,
                           2.0f * pixels[i].b - again[i].b, pixels[i].a };
}

void
dw_target_encode (const DwTarget *target, DwColor *pixels, int count)
{
  if (target->has_curves)
    {
      dw_profile_unmix (target->profile, pixels, count);
      apply_inverses_fast (target, pixels, count);
    }
  else
    revert_tables (target->profile, pixels, count);
}

static float
probe_level (int index)
{
  return (float) (index % PROBE_LEVELS + 1) / (PROBE_LEVELS + 1);
}

static gboolean
gives_numbers_back (const DwTarget *target)
{
  const int n_probes = PROBE_LEVELS * PROBE_LEVELS * PROBE_LEVELS;
  float     errors = 0.0f;

  for (int i = 0; i < n_probes; i++)
    {
      const DwColor stored = { probe_level (i), probe_level (i / PROBE_LEVELS),
                               probe_level (i / PROBE_LEVELS / PROBE_LEVELS) };
      DwColor       back = stored;

      dw_profile_apply (target->profile, &back, 1);
      dw_target_encode (target, &back, 1);
      errors += fabsf (back.r - stored.r) + fabsf (back.g - stored.g) +
                fabsf (back.b - stored.b);
    }
  return errors / (float) (3 * n_probes) < MOST_PROBE_ERROR;
}

static gboolean
invert (DwTarget *target, int bits)
{
  const int         top = (1 << bits) - 1;
  g_autofree float *curves = dw_profile_tabulate (target->profile, top);

  target->has_curves = curves != NULL;
  for (size_t c = 0; curves && c < 3; c++)
    invert_curve (curves + c * (top + 1), top, target->inverses[c]);
  return (curves || dw_profile_revert (target->profile, &(DwColor){ 0 }, 1)) &&
         gives_numbers_back (target);
}

static gboolean
is_linear (const DwProfile *profile)
{
  DwColor middle = { 0.5f, 0.5f, 0.5f, 1.0f };

  dw_profile_apply (profile, &middle, 1);
  return dw_color_luminance (middle) > MOST_MIDDLE_LIGHT;
}

DwTarget *
dw_target_new (GBytes *icc, int bits, GPtrArray *notes)
{
  g_autoptr (DwTarget) target = g_new0 (DwTarget, 1);

  target->icc = dw_profile_for_rgb (icc);
  target->profile = target->icc ? dw_profile_parse (target->icc) : NULL;
  if (target->profile &&
      dw_profile_restates (target->profile, DW_TRANSFER_SRGB))
    g_clear_pointer (&target->profile, dw_profile_free);
  else if (!target->profile || !invert (target, bits))
    {
      dw_notes_add (notes, _ ("Colours cannot be converted back to the colour "
                              "file's profile, so the result is in sRGB."));
      return NULL;
    }
  else if (bits == 8 && is_linear (target->profile))
    {
      dw_notes_add (notes,
                    _ ("The colour file's profile is linear, which in 8 bits "
                       "would band the shadows, so the result is in sRGB. A "
                       "TIFF with --bits=16 keeps the profile."));
      return NULL;
    }
  return g_steal_pointer (&target);
}

void
dw_target_free (DwTarget *target)
{
  g_clear_pointer (&target->profile, dw_profile_free);
  g_bytes_unref (target->icc);
  g_free (target);
}

GBytes *
dw_target_icc (const DwTarget *target)
{
  return target->icc;
}

gboolean
dw_target_is_srgb (const DwTarget *target)
{
  return !target->profile;
}
