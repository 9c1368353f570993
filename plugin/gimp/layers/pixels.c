/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/pixels.h"

#include "core/memory.h"
#include "gimp/layers/fingerprint.h"
#include "stack/blend.h"
#include "stack/dither.h"

/* A relative difference in light: less than half an 8-bit code. */
#define SAME_CURVE 0.004f

/* The channels of a grey may differ by one 8-bit code, as in a JPEG. */
#define GREY_TOLERANCE (1.5f / 255.0f)

#define STREAMING_CACHE ((guint64) 8 << 20) /* bytes */

/* Each tile is read once. With a small cache the next takes its memory, where
 * new pages for a whole layer would take longer than GIMP's pipe. */
static void
stream_pixels (GeglBuffer *buffer, const GeglRectangle *area,
               const Babl *format, float *pixels, int stride)
{
  guint64 usual;

  g_object_get (gegl_config (), "tile-cache-size", &usual, NULL);
  g_object_set (gegl_config (), "tile-cache-size", STREAMING_CACHE, NULL);
  gegl_buffer_get (buffer, area, 1.0, format, pixels,
                   stride * babl_format_get_bytes_per_pixel (format),
                   GEGL_ABYSS_NONE);
  g_object_set (gegl_config (), "tile-cache-size", usual, NULL);
}

DwPass *
dw_pixels_read (const DwImageInfo *image, const DwLayerInfo *layer,
                const Babl *format, float outside, GError **error)
{
  const GeglRectangle canvas = { 0, 0, image->width, image->height };
  DwPass       *pass = dw_pass_new (layer->name, image->width, image->height,
                                    babl_format_get_n_components (format), error);
  GeglRectangle area;

  if (!pass)
    return NULL;

  if (!gegl_rectangle_contains (&layer->bounds, &canvas))
    for (size_t i = 0; i < dw_pass_size (pass) * pass->channels; i++)
      pass->pixels[i] = outside;

  if (gegl_rectangle_intersect (&area, &layer->bounds, &canvas))
    {
      g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_shown (layer->id);
      const size_t           first = (size_t) area.y * image->width + area.x;

      area.x -= layer->bounds.x;
      area.y -= layer->bounds.y;
      stream_pixels (buffer, &area, format,
                     pass->pixels + first * pass->channels, image->width);
    }
  pass->storage = image->storage;
  return pass;
}

DwPass *
dw_pixels_read_shares (const DwImageInfo *image, DwLayerInfo layer, int mask,
                       GError **error)
{
  g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_buffer (mask);
  DwPass                *pass =
      dw_pass_new (layer.name, image->width, image->height, 1, error);

  if (!pass)
    return NULL;

  gegl_buffer_get (buffer,
                   GEGL_RECTANGLE (-layer.bounds.x, -layer.bounds.y,
                                   image->width, image->height),
                   1.0, dw_gimp_mask_format (buffer), pass->pixels,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  pass->storage = image->storage;
  pass->transfer = DW_TRANSFER_LINEAR;
  pass->is_file = TRUE;
  return pass;
}

DwPass *
dw_pixels_read_color (const DwImageInfo *image, const char *profile,
                      const DwLayerInfo *layer, GError **error)
{
  DwPass *pass =
      dw_pixels_read (image, layer, babl_format ("RGBA float"), 0.0f, error);

  if (pass && profile)
    dw_gimp_convert_colors (image->id, (DwColor *) pass->pixels,
                            dw_pass_size (pass), FALSE);
  return pass;
}

static gboolean
is_grey (const float *rgb, float tolerance)
{
  return !(fabsf (rgb[0] - rgb[1]) > tolerance ||
           fabsf (rgb[2] - rgb[1]) > tolerance);
}

gboolean
dw_pixels_feel_profile (const DwImageInfo *image, const DwPass *pass)
{
  static const float greys[] = { 0.002f, 0.02f, 0.1f, 0.4f, 0.8f };

  for (size_t i = 0; i < G_N_ELEMENTS (greys); i++)
    {
      DwColor seen = { greys[i], greys[i], greys[i], 1.0f };

      dw_gimp_convert_colors (image->id, &seen, 1, FALSE);
      if (fabsf (seen.g / greys[i] - 1.0f) > SAME_CURVE)
        return TRUE;
    }
  for (size_t i = 0; pass->channels > 2 && i < dw_pass_size (pass); i++)
    if (!is_grey (dw_pass_pixel (pass, i), GREY_TOLERANCE))
      return TRUE;
  return FALSE;
}

/* A profile holds colours that lie outside sRGB's 0..1. An opaque pixel needs
 * only the clipping that it gets when it is written. */
gboolean
dw_pixels_fit_range (const DwImageInfo *image, const char *profile,
                     const DwBand *band, DwBlend blend, DwScene *scene,
                     GError **error)
{
  if (dw_storage_top_code (image->storage) == 0.0 ||
      (profile && blend != DW_BLEND_ADDITION &&
       (blend != DW_BLEND_NORMAL || dw_band_is_opaque (band))))
    return TRUE;

  g_autoptr (DwScene) below = dw_scene_derive (scene);

  if (profile && scene->color && blend == DW_BLEND_NORMAL)
    {
      DwColor *colors = dw_alloc_copy (scene->color, dw_scene_size (scene),
                                       sizeof *colors, error);

      if (!colors)
        return FALSE;
      dw_gimp_convert_colors (image->id, colors, dw_scene_size (scene), TRUE);
      dw_scene_take_color (below, colors);
    }
  if (profile)
    dw_gimp_convert_colors (image->id, band->pixels, dw_band_size (band), TRUE);
  dw_band_fit_range (band, blend, below);
  if (profile)
    dw_gimp_convert_colors (image->id, band->pixels, dw_band_size (band),
                            FALSE);
  return TRUE;
}

static gboolean
is_clear (const DwBand *band, const GeglRectangle *part)
{
  for (int y = part->y; y < part->y + part->height; y++)
    for (int x = part->x; x < part->x + part->width; x++)
      if (dw_band_pixel_at (band, x, y)->a > 0.0f)
        return FALSE;
  return TRUE;
}

static void
dither (float *numbers, int channels, const GeglRectangle *part)
{
  for (int y = part->y; y < part->y + part->height; y++)
    for (int x = part->x; x < part->x + part->width; x++)
      for (int c = 0; c < channels; c++, numbers++)
        *numbers = (float) dw_dither_code (dw_sat (*numbers),
                                           dw_dither_threshold (x, y)) /
                   255.0f;
}

/* Not through babl, whose greys are sums. */
static void
pick_numbers (float *numbers, int channels, const DwBand *band,
              const GeglRectangle *part)
{
  for (int y = part->y; y < part->y + part->height; y++)
    for (int x = part->x; x < part->x + part->width; x++)
      {
        const DwColor *pixel = dw_band_pixel_at (band, x, y);

        *numbers++ = pixel->r;
        if (channels > 2)
          {
            *numbers++ = pixel->g;
            *numbers++ = pixel->b;
          }
        if (channels % 2 == 0)
          *numbers++ = pixel->a;
      }
}

/* From what is stored, which a grey image or dither has changed. */
static void
add_to_print (DwFingerprint *print, const Babl *stored, const float *numbers,
              const GeglRectangle *part)
{
  const long          count = (long) part->width * part->height;
  g_autofree DwColor *colors = g_new (DwColor, count);

  babl_process (babl_fish (stored, "RGBA float"), numbers, colors, count);
  dw_fingerprint_add (print, &(DwBand){ *part, colors });
}

/* Clear tiles of colour are left out, since each one crosses GIMP's pipe. */
static void
write_tiles (int layer, const DwBand *band, gboolean is_color, gboolean dithers,
             const DwCanvas *canvas)
{
  g_autoptr (DwFingerprint) print =
      canvas ? dw_fingerprint_new (canvas, band) : NULL;
  g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_buffer (layer);
  const Babl            *stored = dw_gimp_stored_format (layer);
  const int              channels = babl_format_get_n_components (stored);
  const GeglRectangle   *area = &band->area;
  GeglRectangle          tile, part;

  g_object_get (buffer, "tile-width", &tile.width, "tile-height", &tile.height,
                NULL);

  g_autofree float *numbers =
      g_new (float, (size_t) tile.width *tile.height *channels);

  for (tile.y = area->y - area->y % tile.height;
       tile.y < area->y + area->height; tile.y += tile.height)
    for (tile.x = area->x - area->x % tile.width;
         tile.x < area->x + area->width; tile.x += tile.width)
      {
        gegl_rectangle_intersect (&part, &tile, area);
        if (is_color && is_clear (band, &part))
          continue;

        if (is_color)
          babl_process_rows (babl_fish ("RGBA float", stored),
                             dw_band_pixel_at (band, part.x, part.y),
                             area->width * (int) sizeof (DwColor), numbers,
                             part.width * channels * (int) sizeof (float),
                             part.width, part.height);
        else
          pick_numbers (numbers, channels, band, &part);
        if (dithers)
          dither (numbers, channels, &part);
        gegl_buffer_set (buffer, &part, 0, stored, numbers,
                         GEGL_AUTO_ROWSTRIDE);
        if (print)
          add_to_print (print, stored, numbers, &part);
      }
  if (print)
    dw_fingerprint_write (layer, print);
}

void
dw_pixels_write_color (const DwImageInfo *image, const char *profile, int layer,
                       const DwBand *band, const DwCanvas *canvas)
{
  if (profile)
    dw_gimp_convert_colors (image->id, band->pixels, dw_band_size (band), TRUE);
  if (profile && dw_storage_top_code (image->storage) > 0.0)
    for (DwColor *pixel = band->pixels;
         pixel < band->pixels + dw_band_size (band); pixel++)
      *pixel = (DwColor){ dw_sat (pixel->r), dw_sat (pixel->g),
                          dw_sat (pixel->b), pixel->a };
  write_tiles (layer, band, TRUE, image->storage == DW_STORAGE_U8, canvas);
}

void
dw_pixels_write_numbers (int layer, const DwBand *band, const DwCanvas *canvas)
{
  write_tiles (layer, band, FALSE, FALSE, canvas);
}

float *
dw_pixels_read_mask (GeglBuffer *mask, const GeglRectangle *area,
                     GError **error)
{
  float *shares =
      dw_alloc ((size_t) area->width * area->height, sizeof (float), error);

  if (shares)
    gegl_buffer_get (mask, area, 1.0, dw_gimp_mask_format (mask), shares,
                     GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  return shares;
}

gboolean
dw_pixels_write_mask (int mask, const GeglRectangle *place, const DwBand *band,
                      GError **error)
{
  GeglRectangle     area = band->area;
  g_autofree float *numbers =
      dw_alloc ((size_t) area.width * area.height, sizeof (float), error);

  if (!numbers)
    return FALSE;

  g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_buffer (mask);

  pick_numbers (numbers, 1, band, &area);
  area.x -= place->x;
  area.y -= place->y;
  gegl_buffer_set (buffer, &area, 0, dw_gimp_mask_format (buffer), numbers,
                   GEGL_AUTO_ROWSTRIDE);
  return TRUE;
}

const char *
dw_pixels_transfer_name (const DwImageInfo *image)
{
  return image->transfer == DW_TRANSFER_LINEAR ? "linear" : "srgb";
}
