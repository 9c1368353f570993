/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "io/raster/exif.h"
#include "io/raster/raster.h"

#define EXIF_MARKER (JPEG_APP0 + 1)
#define ICC_MARKER (JPEG_APP0 + 2)

typedef struct
{
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr         handlers;
  jmp_buf                       escape;
  DwRaster                     *raster;
  GError                      **error;
  gboolean                      wants_samples;
} Reader;

static void
on_error (j_common_ptr jpeg)
{
  Reader *reader = jpeg->client_data;
  char    message[JMSG_LENGTH_MAX];

  jpeg->err->format_message (jpeg, message);
  dw_raster_fail_damaged (reader->raster, message, reader->error);
  longjmp (reader->escape, 1);
}

/* libjpeg only warns of missing or corrupt pixels, and makes some up. */
static void
on_message (j_common_ptr jpeg, int level)
{
  const int      code = jpeg->err->msg_code;
  const gboolean harmless = code == JWRN_EXTRANEOUS_DATA ||
                            code == JWRN_JFIF_MAJOR ||
                            code == JWRN_NOT_SEQUENTIAL;

  if (level < 0 && !harmless)
    on_error (jpeg);
}

static void
read_metadata (j_decompress_ptr jpeg, DwRaster *raster)
{
  static const char exif[6] = "Exif\0";
  JOCTET           *icc;
  unsigned          size;

  dw_raster_set_densities (raster, jpeg->X_density, jpeg->Y_density,
                           jpeg->density_unit == 2 ? DW_CM_PER_INCH
                                                   : jpeg->density_unit == 1);
  if (jpeg_read_icc_profile (jpeg, &icc, &size))
    raster->profile = g_bytes_new_with_free_func (icc, size, free, icc);

  for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker;
       marker = marker->next)
    if (!raster->orientation && marker->data_length > sizeof exif &&
        memcmp (marker->data, exif, sizeof exif) == 0)
      dw_exif_read (marker->data + sizeof exif,
                    marker->data_length - sizeof exif, raster);
}

static gboolean
read_header (j_decompress_ptr jpeg, DwRaster *raster, GError **error)
{
  jpeg_create_decompress (jpeg);
  jpeg_mem_src (jpeg, raster->bytes, raster->size);
  jpeg_save_markers (jpeg, EXIF_MARKER, G_MAXUINT16);
  jpeg_save_markers (jpeg, ICC_MARKER, G_MAXUINT16);
  jpeg_read_header (jpeg, TRUE);

  if (jpeg->out_color_space != JCS_RGB &&
      jpeg->out_color_space != JCS_GRAYSCALE)
    return dw_raster_fail_color_model (raster, error);

  raster->width = (int) jpeg->image_width;
  raster->height = (int) jpeg->image_height;
  raster->channels = jpeg->num_components;
  raster->storage = DW_STORAGE_U8;
  read_metadata (jpeg, raster);
  return dw_raster_check_size (raster, raster->width, raster->height, error);
}

static gboolean
read_samples (j_decompress_ptr jpeg, DwRaster *raster, GError **error)
{
  if (!dw_raster_allocate (raster, raster->width, raster->height,
                           raster->channels, raster->storage, error))
    return FALSE;

  jpeg_start_decompress (jpeg);
  for (int y = 0; y < raster->height; y++)
    {
      JSAMPROW row = (JSAMPROW) raster->samples +
                     (size_t) y * raster->width * raster->channels;

      jpeg_read_scanlines (jpeg, &row, 1);
    }
  return TRUE;
}

static gboolean
read_guarded (Reader *reader)
{
  if (setjmp (reader->escape))
    return FALSE;
  return read_header (&reader->jpeg, reader->raster, reader->error) &&
         (!reader->wants_samples ||
          read_samples (&reader->jpeg, reader->raster, reader->error));
}

static gboolean
read_file (DwRaster *raster, gboolean wants_samples, GError **error)
{
  Reader reader = { .raster = raster,
                    .error = error,
                    .wants_samples = wants_samples };

  reader.jpeg.err = jpeg_std_error (&reader.handlers);
  reader.jpeg.client_data = &reader;
  reader.handlers.error_exit = on_error;
  reader.handlers.emit_message = on_message;

  const gboolean done = read_guarded (&reader);

  jpeg_destroy_decompress (&reader.jpeg);
  return done;
}

gboolean
dw_jpeg_read (DwRaster *raster, GError **error)
{
  return read_file (raster, TRUE, error);
}

gboolean
dw_jpeg_read_header (DwRaster *raster, GError **error)
{
  return read_file (raster, FALSE, error);
}
