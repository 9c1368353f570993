/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/raster/profile.h"

#include <glib/gi18n-lib.h>
#include <lcms2.h>
#include <math.h>

#include "core/error.h"
#include "core/vector.h"

/* In linear light. The sRGB profiles in circulation differ by less. */
#define SAME_COLOR 0.001

#define SRGB_CURVE_TYPE 4 /* among Little CMS's parametric ones */

#define PROBE_LEVELS 6 /* of each channel, from 0 to 1 */

#define GREY_IN_COLOR                                                        \
  (FLOAT_SH (1) | COLORSPACE_SH (PT_GRAY) | CHANNELS_SH (1) | EXTRA_SH (3) | \
   BYTES_SH (4))

/* Primaries that span less than this of sRGB's volume span none. */
#define LEAST_VOLUME 1e-3

/* The one that GIMP offers when it converts on opening. */
#define INTENT INTENT_RELATIVE_COLORIMETRIC

/* Doubles, since a pure gamma curve makes whole codes of a float's rounding. */
typedef double Matrix[3][3];

struct DwProfile
{
  cmsHTRANSFORM to_light, from_light; /* the second may be NULL */
  gboolean      is_grey, has_matrix;
  Matrix        mix, unmix;
};

static const float srgb_xy[8] = { 0.64f, 0.33f, 0.30f,   0.60f,
                                  0.15f, 0.06f, 0.3127f, 0.3290f };

static cmsHPROFILE
make_profile (const float xy[8], cmsToneCurve *curve)
{
  const cmsCIExyYTRIPLE primaries = { { xy[0], xy[1], 1.0 },
                                      { xy[2], xy[3], 1.0 },
                                      { xy[4], xy[5], 1.0 } };
  const cmsCIExyY       white = { xy[6], xy[7], 1.0 };
  cmsToneCurve         *curves[3] = { curve, curve, curve };

  return cmsCreateRGBProfile (&white, &primaries, curves);
}

static cmsHPROFILE
rgb_profile (const float xy[8], DwTransfer transfer)
{
  static const double srgb[] = { 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92,
                                 0.04045 };
  cmsToneCurve       *curve =
      transfer == DW_TRANSFER_SRGB
                ? cmsBuildParametricToneCurve (NULL, SRGB_CURVE_TYPE, srgb)
                : cmsBuildGamma (NULL, 1.0);
  cmsHPROFILE profile = make_profile (xy, curve);

  cmsFreeToneCurve (curve);
  return profile;
}

/* Closes the profile. Its date is cleared, so that each run writes the same. */
static GBytes *
save_profile (cmsHPROFILE profile)
{
  cmsUInt32Number size = 0;

  if (!profile)
    return NULL;

  cmsSaveProfileToMem (profile, NULL, &size);

  cmsICCHeader *header = g_malloc0 (MAX (size, sizeof *header));

  cmsSaveProfileToMem (profile, header, &size);
  cmsCloseProfile (profile);
  header->date =
      (cmsDateTimeNumber){ g_htons (2000), g_htons (1), g_htons (1) };
  return g_bytes_new_take (header, size);
}

static cmsHPROFILE
load_profile (GBytes *icc)
{
  return cmsOpenProfileFromMem (g_bytes_get_data (icc, NULL),
                                g_bytes_get_size (icc));
}

GBytes *
dw_profile_from_chromaticities (const float xy[8], DwTransfer transfer)
{
  return save_profile (rgb_profile (xy, transfer));
}

GBytes *
dw_profile_for_rgb (GBytes *icc)
{
  cmsHPROFILE source = load_profile (icc);

  if (!source)
    return NULL;

  cmsToneCurve *curve = cmsGetColorSpace (source) == cmsSigGrayData
                            ? cmsReadTag (source, cmsSigGrayTRCTag)
                            : NULL;
  GBytes       *rgb =
      curve ? save_profile (make_profile (srgb_xy, curve)) : g_bytes_ref (icc);

  cmsCloseProfile (source);
  return rgb;
}

static cmsHTRANSFORM
make_transform (cmsHPROFILE from, cmsUInt32Number format, cmsHPROFILE to)
{
  return cmsCreateTransform (from, format, to, TYPE_RGBA_FLT, INTENT,
                             cmsFLAGS_BLACKPOINTCOMPENSATION |
                                 cmsFLAGS_NOOPTIMIZE | cmsFLAGS_NOCACHE);
}

static double
cofactor (Matrix m, int row, int column)
{
  const int a = (row + 1) % 3, b = (row + 2) % 3;
  const int c = (column + 1) % 3, d = (column + 2) % 3;

  return m[a][c] * m[b][d] - m[a][d] * m[b][c];
}

/* Its columns are what each primary adds to black. FALSE if it is singular. */
static gboolean
measure_matrix (DwProfile *profile)
{
  DwColor probes[] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 } };
  double  volume = 0.0;

  dw_profile_apply (profile, probes, G_N_ELEMENTS (probes));
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      profile->mix[row][column] = profile->is_grey
                                      ? (double) (row == column)
                                      : dw_quad_load (&probes[column])[row] -
                                            dw_quad_load (&probes[3])[row];

  for (int column = 0; column < 3; column++)
    volume += profile->mix[0][column] * cofactor (profile->mix, 0, column);
  if (!(fabs (volume) > LEAST_VOLUME))
    return FALSE;

  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      profile->unmix[column][row] =
          cofactor (profile->mix, row, column) / volume;
  return TRUE;
}

static gboolean
has_tables (cmsHPROFILE profile)
{
  return cmsIsCLUT (profile, INTENT, LCMS_USED_AS_INPUT) ||
         cmsIsCLUT (profile, INTENT_PERCEPTUAL, LCMS_USED_AS_INPUT) ||
         cmsIsTag (profile, cmsSigDToB1Tag);
}

DwProfile *
dw_profile_parse (GBytes *icc)
{
  cmsHPROFILE own = load_profile (icc);

  if (!own)
    return NULL;

  cmsHPROFILE           light = rgb_profile (srgb_xy, DW_TRANSFER_LINEAR);
  g_autoptr (DwProfile) profile = g_new0 (DwProfile, 1);

  profile->is_grey = cmsGetColorSpace (own) == cmsSigGrayData;
  profile->to_light = make_transform (
      own, profile->is_grey ? GREY_IN_COLOR : TYPE_RGBA_FLT, light);
  profile->has_matrix = profile->to_light &&
                        (profile->is_grey || !has_tables (own)) &&
                        measure_matrix (profile);
  if (profile->to_light && !profile->has_matrix)
    profile->from_light = make_transform (light, TYPE_RGBA_FLT, own);

  cmsCloseProfile (own);
  cmsCloseProfile (light);
  return profile->to_light ? g_steal_pointer (&profile) : NULL;
}

static gboolean
is_plain_reading (float light, float stored, DwTransfer transfer)
{
  const double plain =
      transfer == DW_TRANSFER_SRGB ? dw_srgb_decode (stored) : stored;

  return fabs (light - plain) < SAME_COLOR;
}

static gboolean
changes_nothing (const DwProfile *profile, DwTransfer transfer,
                 gboolean only_greys)
{
  for (int level = 0; level < PROBE_LEVELS; level++)
    for (int mask = only_greys ? 7 : 1; mask <= 7; mask++)
      {
        const float   value = (float) level / (PROBE_LEVELS - 1);
        const DwColor stored = { mask & 1 ? value : 0.0f,
                                 mask & 2 ? value : 0.0f,
                                 mask & 4 ? value : 0.0f, 1.0f };
        DwColor light = stored;

        dw_profile_apply (profile, &light, 1);
        if (!is_plain_reading (light.r, stored.r, transfer) ||
            !is_plain_reading (light.g, stored.g, transfer) ||
            !is_plain_reading (light.b, stored.b, transfer))
          return FALSE;
      }
  return TRUE;
}

gboolean
dw_profile_restates (const DwProfile *profile, DwTransfer transfer)
{
  return changes_nothing (profile, transfer, profile->is_grey);
}

gboolean
dw_profile_open (const DwRaster *raster, DwProfile **profile, GError **error)
{
  *profile = NULL;
  if (!raster->profile)
    return TRUE;

  g_autoptr (DwProfile) opened = dw_profile_parse (raster->profile);

  if (!opened || (raster->channels >= 3 && opened->is_grey))
    return dw_fail (error, DW_ERROR_FILE,
                    _ ("The colour profile in “%s” is damaged or does not fit "
                       "its pixels. Add %s-transfer=srgb to ignore it."),
                    raster->name, dw_role_name (raster->role));

  /* Converting from one sRGB profile to another would move a few codes. */
  if (!changes_nothing (opened, raster->transfer, raster->channels < 3))
    *profile = g_steal_pointer (&opened);
  return TRUE;
}

void
dw_profile_free (DwProfile *profile)
{
  g_clear_pointer (&profile->to_light, cmsDeleteTransform);
  g_clear_pointer (&profile->from_light, cmsDeleteTransform);
  g_free (profile);
}

void
dw_profile_apply (const DwProfile *profile, DwColor *pixels, int count)
{
  cmsDoTransform (profile->to_light, pixels, pixels, count);
}

gboolean
dw_profile_revert (const DwProfile *profile, DwColor *pixels, int count)
{
  if (profile->from_light)
    cmsDoTransform (profile->from_light, pixels, pixels, count);
  return profile->from_light != NULL;
}

static inline void
multiply (const Matrix matrix, DwColor *pixels, int count)
{
  Matrix m;

  memcpy (m, matrix, sizeof m);
  for (int i = 0; i < count; i++)
    {
      const double r = pixels[i].r, g = pixels[i].g, b = pixels[i].b;

      pixels[i] = (DwColor){ (float) (m[0][0] * r + m[0][1] * g + m[0][2] * b),
                             (float) (m[1][0] * r + m[1][1] * g + m[1][2] * b),
                             (float) (m[2][0] * r + m[2][1] * g + m[2][2] * b),
                             pixels[i].a };
    }
}

DW_VECTORISED (static, multiply_fast, multiply,
               (const Matrix matrix, DwColor *pixels, int count),
               (matrix, pixels, count))

void
dw_profile_mix (const DwProfile *profile, DwColor *pixels, int count)
{
  multiply_fast (profile->mix, pixels, count);
}

void
dw_profile_unmix (const DwProfile *profile, DwColor *pixels, int count)
{
  multiply_fast (profile->unmix, pixels, count);
}

float *
dw_profile_tabulate (const DwProfile *profile, int top)
{
  if (!profile->has_matrix)
    return NULL;

  const int           count = top + 1;
  g_autofree DwColor *greys = g_new (DwColor, count);
  float              *curves = g_new (float, 3 * (size_t) count);

  for (int code = 0; code < count; code++)
    {
      const float number = (float) code / (float) top;

      greys[code] = (DwColor){ number, number, number, 1.0f };
    }
  dw_profile_apply (profile, greys, count);
  dw_profile_unmix (profile, greys, count);
  for (int c = 0; c < 3; c++)
    for (int code = 0; code < count; code++)
      curves[c * count + code] = dw_quad_load (&greys[code])[c];
  return curves;
}
