/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds a HEIF file's pictures and their metadata, through libheif. */
#include "config.h"

#include "io/photo/containers.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "io/photo/heif-item.h"
#include "io/photo/makers.h"
#include "io/raster/exif.h"
#include "io/raster/profile.h"

#if !LIBHEIF_HAVE_VERSION(1, 16, 0)
#define heif_image_handle_release_auxiliary_type \
  heif_image_handle_free_auxiliary_types
#endif

#define MAX_AUXILIARIES 64

typedef struct heif_context            Context;
typedef struct heif_color_profile_nclx Nclx;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Context, heif_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Nclx, heif_nclx_color_profile_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwHeifHandle, heif_image_handle_release)

/* The first block of the type, with a NUL after it; NULL if there is none. */
static char *
read_metadata (const DwHeifHandle *handle, const char *type, size_t *size)
{
  heif_item_id id;

  if (heif_image_handle_get_list_of_metadata_block_IDs (handle, type, &id, 1) <
      1)
    return NULL;

  *size = heif_image_handle_get_metadata_size (handle, id);

  g_autofree char *block = g_try_malloc0 (*size + 1);

  return block && !heif_image_handle_get_metadata (handle, id, block).code
             ? g_steal_pointer (&block)
             : NULL;
}

/* The block starts with the offset of its TIFF header. Its orientation only
 * repeats what irot and imir say. */
static void
read_exif (const DwHeifHandle *handle, DwRaster *raster)
{
  const int        orientation = raster->orientation;
  size_t           size = 0;
  g_autofree char *block = read_metadata (handle, "Exif", &size);
  guint32          offset;

  if (!block || size < sizeof offset)
    return;

  memcpy (&offset, block, sizeof offset);
  offset = GUINT32_FROM_BE (offset);
  size -= sizeof offset;
  if (offset < size)
    dw_exif_read ((const guint8 *) block + sizeof offset + offset,
                  size - offset, raster);
  raster->orientation = orientation;
}

/* Viewers show the curves of video as sRGB's. */
static gboolean
read_nclx (const DwHeifHandle *handle, DwRaster *raster, GError **error)
{
  g_autoptr (Nclx) nclx = NULL;

  if (heif_image_handle_get_nclx_color_profile (handle, &nclx).code)
    return TRUE;

  const int curve = nclx->transfer_characteristics;

  if (curve == heif_transfer_characteristic_ITU_R_BT_2100_0_PQ ||
      curve == heif_transfer_characteristic_ITU_R_BT_2100_0_HLG)
    return dw_fail (error, DW_ERROR_FILE,
                    _ ("“%s” is an HDR picture (PQ or HLG), which cannot be "
                       "read. Export it with a standard dynamic range."),
                    raster->name);

  if (curve == heif_transfer_characteristic_linear)
    raster->transfer = DW_TRANSFER_LINEAR;
  if (nclx->color_primaries != heif_color_primaries_ITU_R_BT_709_5 &&
      nclx->color_primary_white_y > 0.0f)
    raster->profile = dw_profile_from_chromaticities (
        (const float[]){
            nclx->color_primary_red_x, nclx->color_primary_red_y,
            nclx->color_primary_green_x, nclx->color_primary_green_y,
            nclx->color_primary_blue_x, nclx->color_primary_blue_y,
            nclx->color_primary_white_x, nclx->color_primary_white_y },
        raster->transfer);
  return TRUE;
}

static gboolean
read_profile (const DwHeifHandle *handle, DwRaster *raster, GError **error)
{
  const size_t size = heif_image_handle_get_raw_color_profile_size (handle);

  if (size == 0)
    return read_nclx (handle, raster, error);

  void *icc = g_malloc (size);

  raster->profile = g_bytes_new_take (icc, size);
  return dw_heif_check (heif_image_handle_get_raw_color_profile (handle, icc),
                        raster->name, error);
}

/* ITU-T H.265, G.14.3.3. An iPhone's disparities are in 1/m. */
static DwMapRange
read_range (const DwHeifHandle *depth, heif_item_id id)
{
  const struct heif_depth_representation_info *info = NULL;
  DwMapRange                                   range = { TRUE };

  if (!heif_image_handle_get_depth_image_representation_info (depth, id, &info))
    return range;

  const int      type = info->depth_representation_type;
  const gboolean has_z = info->has_z_near && info->has_z_far &&
                         info->z_near > 0.0 && info->z_far > info->z_near;

  if (type == heif_depth_representation_type_uniform_Z)
    range = (DwMapRange){ FALSE, has_z ? info->z_near : 0.0,
                          has_z ? info->z_far : 0.0 };
  else if (type == heif_depth_representation_type_uniform_inverse_Z && has_z)
    range = (DwMapRange){ TRUE, 1.0 / info->z_far, 1.0 / info->z_near };
  else if (type == heif_depth_representation_type_uniform_disparity &&
           info->has_d_min && info->has_d_max)
    range = (DwMapRange){ TRUE, info->d_min, info->d_max };
  heif_depth_representation_info_free (info);
  return range;
}

/* The first iPhones with a matte gave it the type of a depth image. */
static void
add_depth (DwPhoto *photo, DwHeifHandle *handle, heif_item_id id)
{
  size_t            size;
  g_autofree char  *packet = read_metadata (handle, "mime", &size);
  g_autoptr (DwXmp) xmp = dw_xmp_new ();

  /* Without gexiv2, the range is still known. */
  if (packet)
    dw_xmp_parse (xmp, packet, photo->name, NULL);

  const DwPartKind kind = *dw_xmp_text (xmp, "apdi", "AuxiliaryImageType")
                              ? dw_apple_kind (xmp)
                              : DW_PART_DEPTH;

  if (kind == DW_NO_PART || dw_photo_has (photo, kind))
    heif_image_handle_release (handle);
  else if (dw_heif_add_part (photo, kind, handle, id, NULL) &&
           kind == DW_PART_DEPTH)
    {
      photo->range = read_range (handle, id);
      dw_apple_describe_depth (photo, xmp);
    }
  else if (kind == DW_PART_DEPTH)
    dw_photo_lose_damaged_depth (photo);
}

static void
add_auxiliary (DwPhoto *photo, const DwHeifHandle *shown, heif_item_id id)
{
  g_autoptr (DwHeifHandle) handle = NULL;
  const char              *type = NULL;

  if (heif_image_handle_get_auxiliary_image_handle (shown, id, &handle).code ||
      heif_image_handle_get_auxiliary_type (handle, &type).code)
    return;

  const DwPartKind kind = dw_apple_matte_kind (type);

  if (g_str_equal (type, "urn:mpeg:hevc:2015:auxid:2") ||
      g_str_equal (type, "urn:mpeg:mpegB:cicp:systems:auxiliary:depth"))
    add_depth (photo, g_steal_pointer (&handle), id);
  else if (kind != DW_NO_PART)
    dw_heif_add_part (photo, kind, g_steal_pointer (&handle), id, NULL);
  heif_image_handle_release_auxiliary_type (shown, &type);
}

static gpointer
start_library (gpointer unused)
{
  heif_init (NULL);
  return NULL;
}

gboolean
dw_heif_list (DwPhoto *photo, GError **error)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, start_library, NULL);

  g_autoptr (Context) context = heif_context_alloc ();
  DwRaster           *raster = &photo->parts[DW_PART_SHOWN].raster;
  DwHeifHandle       *shown = NULL;
  heif_item_id        id, ids[MAX_AUXILIARIES];

  if (!dw_heif_check (heif_context_read_from_memory_without_copy (
                          context, g_bytes_get_data (photo->file, NULL),
                          g_bytes_get_size (photo->file), NULL),
                      photo->name, error) ||
      !dw_heif_check (heif_context_get_primary_image_ID (context, &id),
                      photo->name, error) ||
      !dw_heif_check (heif_context_get_primary_image_handle (context, &shown),
                      photo->name, error) ||
      !dw_heif_add_part (photo, DW_PART_SHOWN, shown, id, error) ||
      !read_profile (shown, raster, error))
    return FALSE;

  const int count = heif_image_handle_get_list_of_auxiliary_image_IDs (
      shown, 0, ids, MAX_AUXILIARIES);

  read_exif (shown, raster);
  for (int i = 0; i < count; i++)
    add_auxiliary (photo, shown, ids[i]);
  return TRUE;
}
