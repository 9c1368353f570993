/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Not GEGL's loader, which gives made-up pixels for a damaged file without a
 * word, and drops the profile. */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include "core/error.h"
#include "io/raster/exif.h"
#include "io/raster/raster.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPDemuxer, WebPDemuxDelete)

/* The file's own bytes; none if it lacks the chunk. */
static WebPData
find_chunk (const WebPDemuxer *demuxer, const char *name)
{
  WebPChunkIterator iterator;
  WebPData          chunk = { NULL, 0 };

  if (WebPDemuxGetChunk (demuxer, name, 1, &iterator))
    chunk = iterator.chunk;
  WebPDemuxReleaseChunkIterator (&iterator);
  return chunk;
}

static void
read_metadata (const WebPDemuxer *demuxer, DwRaster *raster)
{
  static const char jpeg_prefix[6] = "Exif\0";
  const WebPData    icc = find_chunk (demuxer, "ICCP");
  const WebPData    exif = find_chunk (demuxer, "EXIF");

  if (icc.size > 0)
    raster->profile = g_bytes_new (icc.bytes, icc.size);
  if (exif.size <= sizeof jpeg_prefix)
    return;

  /* Some writers leave it in. */
  const size_t skip = memcmp (exif.bytes, jpeg_prefix, sizeof jpeg_prefix) == 0
                          ? sizeof jpeg_prefix
                          : 0;

  dw_exif_read (exif.bytes + skip, exif.size - skip, raster);
}

gboolean
dw_webp_read (DwRaster *raster, GError **error)
{
  g_autoptr (WebPDemuxer) demuxer =
      WebPDemux (&(WebPData){ raster->bytes, raster->size });
  WebPBitstreamFeatures features;

  if (!demuxer ||
      WebPGetFeatures (raster->bytes, raster->size, &features) != VP8_STATUS_OK)
    return dw_raster_fail_damaged (raster, _ ("its header is not valid"),
                                   error);
  if (features.has_animation)
    return dw_fail (
        error, DW_ERROR_FILE,
        _ ("“%s” is an animation. Save its frames as files of their own."),
        raster->name);
  if (!dw_raster_allocate (raster, features.width, features.height,
                           features.has_alpha ? 4 : 3, DW_STORAGE_U8, error))
    return FALSE;

  const int stride = raster->width * raster->channels;

  if (!(features.has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto) (
          raster->bytes, raster->size, raster->samples,
          (size_t) stride * raster->height, stride))
    return dw_raster_fail_damaged (raster, _ ("its pixels are not valid"),
                                   error);

  read_metadata (demuxer, raster);
  return TRUE;
}
