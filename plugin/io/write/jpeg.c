/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/write/jpeg.h"

#include <errno.h>
#include <math.h>
#include <setjmp.h>

#include <jpeglib.h>

#include <jerror.h>

#include "core/error.h"
#include "core/job.h"
#include "core/maths.h"
#include "core/memory.h"
#include "io/write/codes.h"

#define BATCH_ROWS 256 /* that are coded side by side, and then compressed */

/* From this quality on, each pixel has its own colour, and not each 2×2. */
#define FULL_CHROMA_QUALITY 90

#define EXIF_MARKER (JPEG_APP0 + 1)
#define UNIT_INCH 1
#define DENSITY 10000 /* keeps four places of a pixel aspect */

typedef struct
{
  struct jpeg_compress_struct jpeg;
  struct jpeg_error_mgr       handlers;
  jmp_buf                     escape;
  GError                    **error;

  const DwFilePicture *picture;
  const DwCoder       *coder;
  guint8              *batch;
} Writer;

static void
on_error (j_common_ptr jpeg)
{
  Writer   *writer = jpeg->client_data;
  const int reason = errno;
  char      message[JMSG_LENGTH_MAX];

  jpeg->err->format_message (jpeg, message);
  dw_fail (writer->error, DW_ERROR_FILE, "%s",
           jpeg->err->msg_code == JERR_FILE_WRITE ? g_strerror (reason)
                                                  : message);
  longjmp (writer->escape, 1);
}

static UINT16
whole_density (float density)
{
  return (UINT16) lroundf (dw_clamp (density, 1.0f, G_MAXUINT16));
}

/* A pixel aspect alone is two densities without a unit. */
static void
set_densities (j_compress_ptr jpeg, const DwFilePicture *picture)
{
  const gboolean has_unit = picture->dpi > 0.0f;
  const float    down =
      has_unit ? picture->dpi : DENSITY * dw_min (picture->pixel_aspect, 1.0f);

  if (!has_unit && picture->pixel_aspect == 1.0f)
    return;

  jpeg->density_unit = has_unit ? UNIT_INCH : 0;
  jpeg->X_density = whole_density (down / picture->pixel_aspect);
  jpeg->Y_density = whole_density (down);
}

static void
put_exif (j_compress_ptr jpeg, GBytes *exif)
{
  static const char prefix[6] = "Exif\0";
  gsize             size;
  const guint8     *bytes = g_bytes_get_data (exif, &size);

  jpeg_write_m_header (jpeg, EXIF_MARKER, sizeof prefix + size);
  for (size_t i = 0; i < sizeof prefix + size; i++)
    jpeg_write_m_byte (jpeg, i < sizeof prefix ? prefix[i]
                                               : bytes[i - sizeof prefix]);
}

static void
put_header (j_compress_ptr jpeg, const DwFilePicture *picture)
{
  jpeg->image_width = picture->width;
  jpeg->image_height = picture->height;
  jpeg->input_components = 4;
  jpeg->in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults (jpeg);
  jpeg_set_quality (jpeg, picture->quality, TRUE);
  if (picture->quality >= FULL_CHROMA_QUALITY)
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
  set_densities (jpeg, picture);
  jpeg_start_compress (jpeg, TRUE);

  if (picture->exif)
    put_exif (jpeg, picture->exif);
  if (picture->target)
    {
      GBytes *icc = dw_target_icc (picture->target);

      jpeg_write_icc_profile (jpeg, g_bytes_get_data (icc, NULL),
                              g_bytes_get_size (icc));
    }
}

static JSAMPROW
batch_row (const Writer *writer, int row)
{
  return writer->batch + row * dw_coded_row_size (writer->picture);
}

static void
code_rows (int start, int end, gpointer data)
{
  const Writer *writer = data;

  for (int row = start; row < end; row++)
    dw_coder_row (writer->coder, (int) writer->jpeg.next_scanline + row,
                  batch_row (writer, row));
}

static void
put_picture (Writer *writer, FILE *file)
{
  j_compress_ptr jpeg = &writer->jpeg;
  const int      height = writer->picture->height;

  jpeg_create_compress (jpeg);
  jpeg_stdio_dest (jpeg, file);
  put_header (jpeg, writer->picture);
  for (int y = 0; y < height; y += BATCH_ROWS)
    {
      const int count = MIN (BATCH_ROWS, height - y);

      dw_io_parallel_for (count, DW_BAND_ROWS, code_rows, writer);
      for (int row = 0; row < count; row++)
        jpeg_write_scanlines (jpeg, &(JSAMPROW){ batch_row (writer, row) }, 1);
    }
  jpeg_finish_compress (jpeg);
}

static gboolean
write_guarded (Writer *writer, FILE *file)
{
  if (setjmp (writer->escape))
    return FALSE;
  put_picture (writer, file);
  return TRUE;
}

gboolean
dw_jpeg_write (const DwFilePicture *picture, FILE *file, GError **error)
{
  g_autoptr (DwCoder) coder = dw_coder_new (picture);
  g_autofree guint8  *batch =
      dw_alloc (BATCH_ROWS, dw_coded_row_size (picture), error);
  Writer writer = {
    .error = error, .picture = picture, .coder = coder, .batch = batch
  };

  if (!batch)
    return FALSE;

  writer.jpeg.err = jpeg_std_error (&writer.handlers);
  writer.jpeg.client_data = &writer;
  writer.handlers.error_exit = on_error;

  const gboolean done = write_guarded (&writer, file);

  jpeg_destroy_compress (&writer.jpeg);
  return done;
}
