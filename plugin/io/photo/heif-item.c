/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/photo/heif-item.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "io/photo/heif-turns.h"

typedef struct heif_image Image;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Image, heif_image_release)

typedef struct
{
  DwHeifHandle *handle;
  gboolean      is_map;

  /* Only then does libheif turn it. Otherwise that is left to the pass, which
   * costs nothing, and serves any number of bits in every version. */
  gboolean is_cropped;
} Item;

gboolean
dw_heif_check (struct heif_error result, const char *name, GError **error)
{
  if (result.code == heif_error_Ok)
    return TRUE;
  if (result.subcode == heif_suberror_Unsupported_codec ||
      result.code == heif_error_Plugin_loading_error)
    return dw_fail (error, DW_ERROR_FILE,
                    _ ("libheif has no decoder for “%s”. Install its HEVC "
                       "plug-in (libheif-plugin-libde265), or save the photo "
                       "as JPEG."),
                    name);
  return dw_raster_fail_damaged (&(DwRaster){ .name = name }, result.message,
                                 error);
}

static gboolean
copy_plane (const Image *image, enum heif_channel channel, int channels,
            DwRaster *raster, GError **error)
{
  const int     bits = heif_image_get_bits_per_pixel_range (image, channel);
  int           stride;
  const guint8 *plane = heif_image_get_plane_readonly (image, channel, &stride);

  if (!plane || bits < 1 || bits > 16)
    return dw_raster_fail_damaged (raster, _ ("its pixels are not valid"),
                                   error);
  if (!dw_raster_allocate (raster, heif_image_get_width (image, channel),
                           heif_image_get_height (image, channel), channels,
                           bits > 8 ? DW_STORAGE_U16 : DW_STORAGE_U8, error))
    return FALSE;

  const size_t row = dw_raster_sample_size (raster) * channels * raster->width;
  guint16     *wide = raster->samples;

  if (row > (size_t) stride)
    return dw_raster_fail_damaged (raster, _ ("its pixels are not valid"),
                                   error);

  for (size_t y = 0; y < (size_t) raster->height; y++)
    memcpy ((guint8 *) raster->samples + y * row, plane + y * stride, row);
  raster->top_code = bits % 8 && bits > 8 ? (1 << bits) - 1 : 0;
  for (size_t i = 0; raster->top_code && i < row / 2 * raster->height; i++)
    wide[i] = MIN (wide[i], raster->top_code);
  return TRUE;
}

static enum heif_chroma
interleaving (const DwHeifHandle *handle)
{
  const gboolean has_alpha = heif_image_handle_has_alpha_channel (handle);

  if (heif_image_handle_get_luma_bits_per_pixel (handle) <= 8)
    return has_alpha ? heif_chroma_interleaved_RGBA
                     : heif_chroma_interleaved_RGB;
  if (G_BYTE_ORDER == G_BIG_ENDIAN)
    return has_alpha ? heif_chroma_interleaved_RRGGBBAA_BE
                     : heif_chroma_interleaved_RRGGBB_BE;
  return has_alpha ? heif_chroma_interleaved_RRGGBBAA_LE
                   : heif_chroma_interleaved_RRGGBB_LE;
}

static gboolean
decode (gpointer source, DwRaster *raster, GError **error)
{
  const Item                   *item = source;
  struct heif_decoding_options *options = heif_decoding_options_alloc ();
  g_autoptr (Image)             image = NULL;

  options->ignore_transformations = !item->is_cropped;
  options->strict_decoding = TRUE; /* or a damaged tile may be left blank */

  const struct heif_error result =
      item->is_map
          ? heif_decode_image (item->handle, &image, heif_colorspace_undefined,
                               heif_chroma_undefined, options)
          : heif_decode_image (item->handle, &image, heif_colorspace_RGB,
                               interleaving (item->handle), options);

  heif_decoding_options_free (options);
  if (!dw_heif_check (result, raster->name, error))
    return FALSE;
  if (!item->is_map)
    return copy_plane (image, heif_channel_interleaved,
                       heif_image_handle_has_alpha_channel (item->handle) ? 4
                                                                          : 3,
                       raster, error);

  /* libheif 1.15 puts tiles together in RGB. */
  return copy_plane (image,
                     heif_image_has_channel (image, heif_channel_Y)
                         ? heif_channel_Y
                         : heif_channel_G,
                     1, raster, error);
}

static void
free_item (gpointer source)
{
  Item *item = source;

  heif_image_handle_release (item->handle);
  g_free (item);
}

gboolean
dw_heif_add_part (DwPhoto *photo, DwPartKind kind, DwHeifHandle *handle,
                  heif_item_id id, GError **error)
{
  const DwHeifTurns turns = dw_heif_turns (photo->file, id);
  const int         bits = heif_image_handle_get_luma_bits_per_pixel (handle);
  DwPart           *part = &photo->parts[kind];
  Item             *item = g_new (Item, 1);
  DwRaster          raster = {
             .name = photo->name,
             .width = turns.is_cropped ? heif_image_handle_get_width (handle)
                                       : heif_image_handle_get_ispe_width (handle),
             .height = turns.is_cropped ? heif_image_handle_get_height (handle)
                                        : heif_image_handle_get_ispe_height (handle),
             .channels = heif_image_handle_has_alpha_channel (handle) ? 4 : 3,
             .storage = bits > 8 ? DW_STORAGE_U16 : DW_STORAGE_U8,
             .top_code = bits > 8 && bits < 16 ? (1 << bits) - 1 : 0,
             .transfer = DW_TRANSFER_SRGB,
             .premultiplied = heif_image_handle_is_premultiplied_alpha (handle),
             .orientation = turns.is_cropped ? 1 : turns.orientation,
  };

  *item = (Item){ handle, kind != DW_PART_SHOWN, turns.is_cropped };
  dw_part_clear (part);
  *part = (DwPart){ raster, decode, item, free_item };

  if (raster.width > 0 && raster.height > 0
          ? !dw_raster_check_size (&raster, raster.width, raster.height, error)
          : !dw_raster_fail_damaged (&raster, _ ("its header is not valid"),
                                     error))
    dw_part_clear (part);
  return dw_photo_has (photo, kind);
}
