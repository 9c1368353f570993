/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The adapter for every GIMP: pixel formats and colour profiles. */
#include "config.h"

#include "gimp/adapter/adapter.h"

#include <math.h>

#include "gimp/adapter/libgimp.h"

/* In linear light. Makers' sRGB profiles differ from each other by less. */
#define PROFILE_TOLERANCE 0.002f

#define CONVERSION_CHUNK 1024

static const Babl *
float_format (int image, gboolean has_alpha)
{
  /* By curve, grey and alpha. */
  static const char *const names[3][2][2] = {
    { { "RGB float", "RGBA float" }, { "Y float", "YA float" } },
    { { "R'G'B' float", "R'G'B'A float" }, { "Y' float", "Y'A float" } },
    { { "R~G~B~ float", "R~G~B~A float" }, { "Y~ float", "Y~A float" } },
  };
  const DwToneCurve curve =
      dw_precision_curve (gimp_image_get_precision (image));
  const int row = (curve != DW_CURVE_LINEAR) + (curve == DW_CURVE_PERCEPTUAL);
  const gboolean is_grey = gimp_image_base_type (image) == GIMP_GRAY;

  return babl_format (names[row][is_grey][has_alpha]);
}

const Babl *
dw_gimp_stored_format (int layer)
{
  return float_format (gimp_item_get_image (layer),
                       gimp_drawable_has_alpha (layer));
}

/* An 8-bit channel calls its numbers gamma-encoded, yet means them as they are.
 */
const Babl *
dw_gimp_mask_format (GeglBuffer *mask)
{
  const Babl *model = babl_format_get_model (gegl_buffer_get_format (mask));

  return babl_format (babl_get_model_flags (model) & BABL_MODEL_FLAG_LINEAR
                          ? "Y float"
                          : "Y' float");
}

static void
print_nothing (const char *text)
{
}

/* A buffer's format claims sRGB whatever the image's profile is, so
 * the profile is applied to the stored numbers here. NULL if there is nothing
 * to apply. */
static GimpColorTransform *
new_transform (int image, gboolean to_profile)
{
  g_autoptr (GObject) own = G_OBJECT (gimp_image_get_color_profile (image));

  if (!own)
    return NULL;

  g_autoptr (GObject) srgb =
      G_OBJECT (gimp_color_profile_new_rgb_srgb_linear ());
  GimpColorProfile *profiles[] = { GIMP_COLOR_PROFILE (own),
                                   GIMP_COLOR_PROFILE (srgb) };
  const Babl       *formats[] = { float_format (image, TRUE),
                                  babl_format ("RGBA float") };

  /* GIMP 2.10 prints a line for its own developers each time. */
  const GPrintFunc    printer = g_set_printerr_handler (print_nothing);
  GimpColorTransform *transform = gimp_color_transform_new (
      profiles[to_profile], formats[to_profile], profiles[!to_profile],
      formats[!to_profile], GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC,
      GIMP_COLOR_TRANSFORM_FLAGS_NOOPTIMIZE);

  g_set_printerr_handler (printer);
  return transform;
}

void
dw_gimp_convert_colors (int image, DwColor *pixels, size_t count,
                        gboolean to_profile)
{
  GimpColorTransform *transform = new_transform (image, to_profile);
  const Babl         *linear = babl_format ("RGBA float");
  const Babl         *stored = float_format (image, TRUE);
  DwColor             numbers[CONVERSION_CHUNK];

  for (size_t done = 0; transform && done < count; done += CONVERSION_CHUNK)
    {
      const long length = (long) MIN (count - done, CONVERSION_CHUNK);
      DwColor   *chunk = pixels + done;

      if (to_profile)
        {
          gimp_color_transform_process_pixels (transform, linear, chunk, stored,
                                               numbers, length);
          babl_process (babl_fish (stored, linear), numbers, chunk, length);
        }
      else
        {
          babl_process (babl_fish (linear, stored), chunk, numbers, length);
          gimp_color_transform_process_pixels (transform, stored, numbers,
                                               linear, chunk, length);
        }
    }
  g_clear_object (&transform);
}

gboolean
dw_gimp_image_set_profile (int image, GBytes *icc)
{
  g_autoptr (GObject) profile =
      (GObject *) gimp_color_profile_new_from_icc_profile (
          g_bytes_get_data (icc, NULL), g_bytes_get_size (icc), NULL);

  return profile && gimp_color_profile_is_rgb (GIMP_COLOR_PROFILE (profile)) &&
         gimp_image_set_color_profile (image, GIMP_COLOR_PROFILE (profile));
}

/* Many files carry an sRGB profile of their own, so a profile is judged by
 * what it does to two greys and, unless the image is grey, two colours. */
char *
dw_gimp_profile_name (int image)
{
  static const DwColor probes[] = { { 0.02f, 0.02f, 0.02f, 1.0f },
                                    { 0.4f, 0.4f, 0.4f, 1.0f },
                                    { 0.8f, 0.1f, 0.3f, 1.0f },
                                    { 0.1f, 0.8f, 0.1f, 1.0f } };
  const int count = gimp_image_base_type (image) == GIMP_GRAY ? 2 : 4;
  DwColor   seen[] = { probes[0], probes[1], probes[2], probes[3] };

  dw_gimp_convert_colors (image, seen, count, FALSE);
  for (int i = 0; i < count; i++)
    if (fabsf (seen[i].r - probes[i].r) > PROFILE_TOLERANCE ||
        fabsf (seen[i].g - probes[i].g) > PROFILE_TOLERANCE ||
        fabsf (seen[i].b - probes[i].b) > PROFILE_TOLERANCE)
      {
        g_autoptr (GObject) profile =
            G_OBJECT (gimp_image_get_color_profile (image));

        return g_strdup (
            gimp_color_profile_get_label (GIMP_COLOR_PROFILE (profile)));
      }
  return NULL;
}
