/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/raster/profile.h"

#include <glib/gi18n-lib.h>
#include <lcms2.h>
#include <math.h>

#include "core/error.h"

/* In linear light. The sRGB profiles in circulation differ by less. */
#define SAME_COLOR 0.001

#define SRGB_CURVE_TYPE 4 /* among Little CMS's parametric ones */

#define PROBE_LEVELS 6 /* of each channel, from 0 to 1 */

#define GREY_IN_COLOR                                                        \
  (FLOAT_SH (1) | COLORSPACE_SH (PT_GRAY) | CHANNELS_SH (1) | EXTRA_SH (3) | \
   BYTES_SH (4))

static const float srgb_xy[8] = { 0.64f, 0.33f, 0.30f,   0.60f,
                                  0.15f, 0.06f, 0.3127f, 0.3290f };

static cmsHPROFILE
rgb_profile (const float xy[8], DwTransfer transfer)
{
  static const double   srgb[] = { 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92,
                                   0.04045 };
  const cmsCIExyYTRIPLE primaries = { { xy[0], xy[1], 1.0 },
                                      { xy[2], xy[3], 1.0 },
                                      { xy[4], xy[5], 1.0 } };
  const cmsCIExyY       white = { xy[6], xy[7], 1.0 };
  cmsToneCurve         *curve =
      transfer == DW_TRANSFER_SRGB
                  ? cmsBuildParametricToneCurve (NULL, SRGB_CURVE_TYPE, srgb)
                  : cmsBuildGamma (NULL, 1.0);
  cmsToneCurve *curves[3] = { curve, curve, curve };
  cmsHPROFILE   profile = cmsCreateRGBProfile (&white, &primaries, curves);

  cmsFreeToneCurve (curve);
  return profile;
}

GBytes *
dw_profile_from_chromaticities (const float xy[8], DwTransfer transfer)
{
  cmsHPROFILE     profile = rgb_profile (xy, transfer);
  cmsUInt32Number size = 0;

  if (!profile)
    return NULL;

  cmsSaveProfileToMem (profile, NULL, &size);

  void *bytes = g_malloc (size);

  cmsSaveProfileToMem (profile, bytes, &size);
  cmsCloseProfile (profile);
  return g_bytes_new_take (bytes, size);
}

/* The intent is the one that GIMP offers when it converts on opening. */
static cmsHTRANSFORM
make_transform (GBytes *icc)
{
  cmsHPROFILE source = cmsOpenProfileFromMem (g_bytes_get_data (icc, NULL),
                                              g_bytes_get_size (icc));

  if (!source)
    return NULL;

  cmsHPROFILE   target = rgb_profile (srgb_xy, DW_TRANSFER_LINEAR);
  cmsHTRANSFORM transform = cmsCreateTransform (
      source,
      cmsGetColorSpace (source) == cmsSigGrayData ? GREY_IN_COLOR
                                                  : TYPE_RGBA_FLT,
      target, TYPE_RGBA_FLT, INTENT_RELATIVE_COLORIMETRIC,
      cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOOPTIMIZE | cmsFLAGS_NOCACHE);

  cmsCloseProfile (source);
  cmsCloseProfile (target);
  return transform;
}

static gboolean
is_plain_reading (float light, float stored, DwTransfer transfer)
{
  const double plain =
      transfer == DW_TRANSFER_SRGB ? dw_srgb_decode (stored) : stored;

  return fabs (light - plain) < SAME_COLOR;
}

/* Converting from one sRGB profile to another would move a few codes by one. */
static gboolean
changes_nothing (DwProfile *profile, const DwRaster *raster)
{
  for (int level = 0; level < PROBE_LEVELS; level++)
    for (int mask = raster->channels < 3 ? 7 : 1; mask <= 7; mask++)
      {
        const float   value = (float) level / (PROBE_LEVELS - 1);
        const DwColor stored = { mask & 1 ? value : 0.0f,
                                 mask & 2 ? value : 0.0f,
                                 mask & 4 ? value : 0.0f, 1.0f };
        DwColor light = stored;

        dw_profile_apply (profile, &light, 1);
        if (!is_plain_reading (light.r, stored.r, raster->transfer) ||
            !is_plain_reading (light.g, stored.g, raster->transfer) ||
            !is_plain_reading (light.b, stored.b, raster->transfer))
          return FALSE;
      }
  return TRUE;
}

gboolean
dw_profile_open (const DwRaster *raster, DwProfile **profile, GError **error)
{
  *profile = NULL;
  if (!raster->profile)
    return TRUE;

  g_autoptr (DwProfile) opened = make_transform (raster->profile);

  if (!opened || (raster->channels >= 3 &&
                  cmsGetTransformInputFormat (opened) == GREY_IN_COLOR))
    return dw_fail (error, DW_ERROR_FILE,
                    _ ("The colour profile in “%s” is damaged or does not fit "
                       "its pixels. Add %s-transfer=srgb to ignore it."),
                    raster->name, dw_role_name (raster->role));

  if (!changes_nothing (opened, raster))
    *profile = g_steal_pointer (&opened);
  return TRUE;
}

void
dw_profile_free (DwProfile *profile)
{
  cmsDeleteTransform (profile);
}

void
dw_profile_apply (DwProfile *profile, DwColor *pixels, int count)
{
  cmsDoTransform (profile, pixels, pixels, count);
}
