/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/photo/parts.h"

#include <glib/gi18n-lib.h>

#include "io/photo/segments.h"

void
dw_part_clear (DwPart *part)
{
  dw_raster_clear (&part->raster);
  if (part->source)
    part->free_source (part->source);
  *part = (DwPart){ 0 };
}

gboolean
dw_part_decode (DwPart *part, GError **error)
{
  DwRaster         *raster = &part->raster;
  g_auto (DwRaster) decoded = { .name = raster->name };

  if (raster->samples)
    return TRUE;
  if (!part->decode (part->source, &decoded, error))
    return FALSE;
  if (decoded.width != raster->width || decoded.height != raster->height)
    return dw_raster_fail_damaged (raster, _ ("its header is not valid"),
                                   error);

  raster->channels = decoded.channels;
  raster->storage = decoded.storage;
  raster->top_code = decoded.top_code;
  raster->samples = g_steal_pointer (&decoded.samples);
  return TRUE;
}

static gboolean
decode_jpeg (gpointer bytes, DwRaster *raster, GError **error)
{
  raster->bytes = g_bytes_get_data (bytes, &raster->size);
  return dw_jpeg_read (raster, error);
}

gboolean
dw_photo_embed (DwPhoto *photo, DwPartKind kind, GBytes *bytes)
{
  DwPart *part = &photo->parts[kind];

  if (!bytes || dw_photo_has (photo, kind))
    return FALSE;

  *part = (DwPart){ { .name = photo->name, .transfer = DW_TRANSFER_SRGB },
                    decode_jpeg,
                    g_bytes_ref (bytes),
                    (GDestroyNotify) g_bytes_unref };
  part->raster.bytes = g_bytes_get_data (bytes, &part->raster.size);

  if (dw_bytes_have (bytes, 0, DW_JPEG_MAGIC)
          ? !dw_jpeg_read_header (&part->raster, NULL)
          : !dw_png_read (&part->raster, NULL))
    dw_part_clear (part);
  return dw_photo_has (photo, kind);
}

void
dw_photo_lose_depth (DwPhoto *photo, const char *format, ...)
{
  va_list arguments;

  dw_part_clear (&photo->parts[DW_PART_DEPTH]);
  va_start (arguments, format);
  if (!photo->fault)
    photo->fault = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

void
dw_photo_lose_damaged_depth (DwPhoto *photo)
{
  dw_photo_lose_depth (photo,
                       _ ("The depth inside “%s” is damaged or cut off. Copy "
                          "the original from the phone again."),
                       photo->name);
}
