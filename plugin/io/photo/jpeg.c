/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/photo/containers.h"

#include <string.h>

#include "io/photo/makers.h"
#include "io/photo/segments.h"

#define DYNAMIC_DEPTH_MAP "http://ns.google.com/photos/dd/1.0/depthmap"

static gboolean
mentions (const char *packet, const char *uri)
{
  return packet && strstr (packet, uri);
}

static gboolean
parse (DwPhoto *photo, DwXmp *xmp, const char *packet)
{
  g_autoptr (GError) problem = NULL;

  if (packet && !dw_xmp_parse (xmp, packet, photo->name, &problem))
    dw_photo_lose_depth (photo, "%s", problem->message);
  return problem == NULL;
}

static void
list_google (DwPhoto *photo)
{
  g_autofree char *standard = dw_jpeg_xmp (photo->file, 0);
  g_autofree char *extended =
      standard ? dw_jpeg_extended_xmp (photo->file, standard) : NULL;
  const gboolean is_dynamic = mentions (standard, DYNAMIC_DEPTH_MAP) ||
                              mentions (extended, DYNAMIC_DEPTH_MAP);
  const gboolean is_gdepth =
      mentions (standard, DW_XMP_GDEPTH) || mentions (extended, DW_XMP_GDEPTH);
  g_autoptr (DwXmp) xmp = dw_xmp_new ();

  if (!(is_dynamic || is_gdepth) || !parse (photo, xmp, standard) ||
      !parse (photo, xmp, extended))
    return;

  if (is_dynamic)
    dw_dynamic_depth_list (photo, xmp);
  if (is_gdepth && !dw_photo_has (photo, DW_PART_DEPTH))
    dw_gdepth_list (photo, xmp);
}

static void
list_apple_stream (DwPhoto *photo, DwJpegStream stream)
{
  g_autofree char  *packet = dw_jpeg_xmp (photo->file, stream.start);
  g_autoptr (DwXmp) xmp = dw_xmp_new ();

  /* Most iPhone photos have a gain map, and no more. */
  if (!mentions (packet, DW_XMP_APPLE_MAP) || mentions (packet, "hdrgainmap") ||
      !parse (photo, xmp, packet))
    return;

  const DwPartKind   kind = dw_apple_kind (xmp);
  g_autoptr (GBytes) bytes = g_bytes_new_from_bytes (photo->file, stream.start,
                                                     stream.end - stream.start);

  if (kind == DW_NO_PART || dw_photo_has (photo, kind))
    return;

  if (stream.is_whole)
    dw_photo_embed (photo, kind, bytes);
  if (kind == DW_PART_DEPTH && dw_photo_has (photo, kind))
    dw_apple_describe_depth (photo, xmp);
  else if (kind == DW_PART_DEPTH)
    dw_photo_lose_damaged_depth (photo);
}

static void
list_apple (DwPhoto *photo)
{
  g_autoptr (GArray) streams = dw_jpeg_streams (photo->file);

  for (guint i = 1; i < streams->len; i++)
    list_apple_stream (photo, g_array_index (streams, DwJpegStream, i));
}

void
dw_jpeg_list (DwPhoto *photo)
{
  list_google (photo);
  if (!dw_photo_has (photo, DW_PART_DEPTH) &&
      dw_jpeg_is_multi_picture (photo->file))
    list_apple (photo);

  if (dw_photo_has (photo, DW_PART_DEPTH) || photo->fault)
    dw_photo_embed (photo, DW_PART_SHOWN, photo->file);
}
