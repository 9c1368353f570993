/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/photo/photo.h"

#include <string.h>

#include "io/photo/align.h"
#include "io/photo/containers.h"
#include "io/photo/segments.h"

#define BRAND_OFFSET 4

/* MP4 and QuickTime files start with "ftyp" too. */
static gboolean
is_heif (GBytes *file)
{
  static const char *const brands[] = { "ftyphei", "ftyphev", "ftypmif",
                                        "ftypmsf" };

  for (size_t i = 0; i < G_N_ELEMENTS (brands); i++)
    if (dw_bytes_have (file, BRAND_OFFSET, brands[i]))
      return TRUE;
  return FALSE;
}

DwPhoto *
dw_photo_open (GBytes *file, const char *name, GError **error)
{
  g_autoptr (DwPhoto) photo = g_new (DwPhoto, 1);

  *photo =
      (DwPhoto){ name, is_heif (file) ? "HEIC" : "JPEG", g_bytes_ref (file) };

  if (dw_bytes_have (file, 0, DW_JPEG_MAGIC))
    dw_jpeg_list (photo);
  else if (is_heif (file) && !dw_heif_list (photo, error))
    return NULL;
  return dw_photo_has (photo, DW_PART_SHOWN) ? g_steal_pointer (&photo) : NULL;
}

void
dw_photo_free (DwPhoto *photo)
{
  if (!photo)
    return;

  for (DwPartKind kind = 0; kind < DW_N_PARTS; kind++)
    dw_part_clear (&photo->parts[kind]);
  g_bytes_unref (photo->file);
  g_free (photo->fault);
  g_free (photo);
}

/* Google saves grey as RGB or RGBA. */
static void
keep_first_channel (DwRaster *map)
{
  const size_t size = dw_raster_sample_size (map);
  const size_t count = (size_t) map->width * map->height;
  guint8      *bytes = map->samples;

  for (size_t i = 1; map->channels > 1 && i < count; i++)
    memcpy (bytes + i * size, bytes + i * size * map->channels, size);
  map->channels = 1;
}

/* A phone that finds nobody may still write a matte. Mattes have 8 bits. */
static gboolean
shows_subject (const DwRaster *matte)
{
  const guint8 *codes = matte->samples;
  const size_t  count = (size_t) matte->width * matte->height;

  for (size_t i = 0; matte->storage == DW_STORAGE_U8 && i < count; i++)
    if (codes[i] > G_MAXUINT8 / 2)
      return TRUE;
  return FALSE;
}

/* The hair matte has strands that the portrait matte lacks. */
static void
join_hair (DwRaster *matte, const DwRaster *hair)
{
  guint8 *code = matte->samples;

  for (size_t y = 0; y < (size_t) matte->height; y++)
    {
      const guint8 *row = (const guint8 *) hair->samples +
                          (2 * y + 1) * hair->height /
                              (2 * (size_t) matte->height) * hair->width;

      for (size_t x = 0; x < (size_t) matte->width; x++, code++)
        *code =
            MAX (*code,
                 row[(2 * x + 1) * hair->width / (2 * (size_t) matte->width)]);
    }
}

void
dw_photo_load_maps (DwPhoto *photo, GPtrArray *notes)
{
  DwPart *matte = &photo->parts[DW_PART_MATTE];
  DwPart *hair = &photo->parts[DW_PART_HAIR];

  for (DwPartKind kind = DW_PART_DEPTH; kind < DW_N_PARTS; kind++)
    {
      DwPart *part = &photo->parts[kind];

      if (!dw_photo_has (photo, kind))
        continue;

      if (dw_part_decode (part, NULL))
        keep_first_channel (&part->raster);
      else if (kind == DW_PART_DEPTH)
        dw_photo_lose_damaged_depth (photo);
      if (kind != DW_PART_DEPTH &&
          !(part->raster.samples && shows_subject (&part->raster)))
        dw_part_clear (part);
    }

  dw_photo_align (photo, notes);
  if (matte->raster.samples && hair->raster.samples &&
      matte->raster.orientation == hair->raster.orientation)
    join_hair (&matte->raster, &hair->raster);
  dw_part_clear (hair);
}
