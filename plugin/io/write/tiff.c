/* SPDX-License-Identifier: GPL-3.0-or-later */
/* libtiff would deflate on one core. Here the strips are packed side by side,
 * and libtiff only files them. */
#include "config.h"

#include "io/write/tiff.h"

#include <errno.h>
#include <tiffio.h>
#include <unistd.h>
#include <zlib.h>

#include "core/error.h"
#include "core/job.h"
#include "io/raster/raster.h"
#include "io/write/codes.h"

#define STRIP_ROWS 32

/* A picture of more bytes may not fit the offsets of a classic TIFF. */
#define MOST_CLASSIC_BYTES 4e9

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFFOpenOptions, TIFFOpenOptionsFree)

typedef struct
{
  const DwFilePicture *picture;
  const DwCoder       *coder;
  size_t               row_size;
  GBytes             **strips; /* NULL where memory ran out */
} Encoding;

/* The caller tells the reason by errno. */
static int
keep_quiet (TIFF *tiff, void *data, const char *module, const char *format,
            va_list arguments)
{
  return TRUE;
}

/* TIFF's horizontal predictor: each sample less that of the pixel before. */
static void
predict_row (guint8 *row, size_t size, int bits)
{
  guint16 *wide = (guint16 *) row;

  if (bits == 8)
    for (size_t i = size; i-- > 4;)
      row[i] -= row[i - 4];
  else
    for (size_t i = size / 2; i-- > 4;)
      wide[i] = g_htons (g_ntohs (wide[i]) - g_ntohs (wide[i - 4]));
}

/* As for a PNG, it looks only for runs of one byte. */
static GBytes *
deflate_strip (guint8 *rows, size_t size)
{
  z_stream stream = { .next_in = rows, .avail_in = size };

  if (deflateInit2 (&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS,
                    MAX_MEM_LEVEL - 1, Z_RLE) != Z_OK)
    return NULL;

  stream.avail_out = deflateBound (&stream, size);

  guint8 *packed = stream.next_out = g_try_malloc (stream.avail_out);

  if (packed)
    deflate (&stream, Z_FINISH);
  deflateEnd (&stream);
  return packed ? g_bytes_new_take (g_realloc (packed, stream.total_out),
                                    stream.total_out)
                : NULL;
}

static void
pack_strip (int start, int end, gpointer data)
{
  const Encoding    *encoding = data;
  const size_t       size = encoding->row_size;
  g_autofree guint8 *rows = g_try_malloc_n (end - start, size);

  if (!rows)
    return;

  for (int y = start; y < end; y++)
    {
      dw_coder_row (encoding->coder, y, rows + (y - start) * size);
      predict_row (rows + (y - start) * size, size, encoding->picture->bits);
    }
  encoding->strips[start / STRIP_ROWS] =
      deflate_strip (rows, (end - start) * size);
}

static gboolean
put_colors (TIFF *tiff, Encoding encoding)
{
  const int           height = encoding.picture->height;
  const int           n_strips = (height + STRIP_ROWS - 1) / STRIP_ROWS;
  g_autofree GBytes **strips = encoding.strips = g_new0 (GBytes *, n_strips);
  gboolean            is_whole = TRUE;

  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, 4);
  TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1,
                &(guint16){ EXTRASAMPLE_UNASSALPHA });
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
  TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  TIFFSetField (tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, STRIP_ROWS);

  dw_io_parallel_for (height, STRIP_ROWS, pack_strip, &encoding);
  errno = ENOMEM;
  for (int i = 0; i < n_strips; i++)
    {
      is_whole = is_whole && strips[i] &&
                 TIFFWriteRawStrip (
                     tiff, i, (void *) g_bytes_get_data (strips[i], NULL),
                     (tmsize_t) g_bytes_get_size (strips[i])) >= 0;
      g_bytes_unref (strips[i]);
    }
  return is_whole;
}

/* One strip, in which 0 is white: what printers and PDF writers expect. */
static gboolean
put_bilevel (TIFF *tiff, Encoding encoding)
{
  g_autofree guint8 *row = g_malloc0 (encoding.row_size);

  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE);
  TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_CCITTFAX4);
  TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, encoding.picture->height);

  for (int y = 0; y < encoding.picture->height; y++)
    {
      dw_coder_row (encoding.coder, y, row);
      for (size_t i = 0; i < encoding.row_size; i++)
        row[i] = ~row[i];
      if (TIFFWriteScanline (tiff, row, y, 0) < 0)
        return FALSE;
    }
  return TRUE;
}

static void
put_header (TIFF *tiff, const DwFilePicture *picture)
{
  const gboolean has_unit = picture->dpi > 0.0f;
  const double   down = has_unit ? picture->dpi : 1.0;

  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, picture->width);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, picture->height);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, picture->bits);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField (tiff, TIFFTAG_RESOLUTIONUNIT,
                has_unit ? RESUNIT_INCH : RESUNIT_NONE);
  TIFFSetField (tiff, TIFFTAG_XRESOLUTION, down / picture->pixel_aspect);
  TIFFSetField (tiff, TIFFTAG_YRESOLUTION, down);

  if (picture->target)
    {
      GBytes *icc = dw_target_icc (picture->target);

      TIFFSetField (tiff, TIFFTAG_ICCPROFILE, (guint32) g_bytes_get_size (icc),
                    g_bytes_get_data (icc, NULL));
    }
  if (picture->tag)
    {
      g_autofree char *text =
          g_strconcat (DW_TIFF_TAG_PREFIX, picture->tag, NULL);

      TIFFSetField (tiff, TIFFTAG_IMAGEDESCRIPTION, text);
    }
}

static TIFF *
open_tiff (FILE *file, const char *mode)
{
  g_autoptr (TIFFOpenOptions) options = TIFFOpenOptionsAlloc ();
  const int                   descriptor = dup (fileno (file));

  if (descriptor < 0)
    return NULL;

  TIFFOpenOptionsSetErrorHandlerExtR (options, keep_quiet, NULL);
  TIFFOpenOptionsSetWarningHandlerExtR (options, keep_quiet, NULL);

  TIFF *tiff = TIFFFdOpenExt (descriptor, "", mode, options);

  if (!tiff)
    close (descriptor);
  return tiff;
}

gboolean
dw_tiff_write (const DwFilePicture *picture, FILE *file, GError **error)
{
  g_autoptr (DwCoder) coder = dw_coder_new (picture);
  const Encoding encoding = { picture, coder, dw_coded_row_size (picture) };
  const gboolean is_big =
      (double) encoding.row_size * picture->height > MOST_CLASSIC_BYTES;

  /* With the high byte first, as the codes are. */
  g_autoptr (TIFF) tiff = open_tiff (file, is_big ? "wb8" : "wb");

  if (tiff)
    put_header (tiff, picture);
  if (!tiff ||
      !(picture->bits == 1 ? put_bilevel : put_colors) (tiff, encoding) ||
      !TIFFFlush (tiff))
    return dw_fail (error, DW_ERROR_FILE, "%s", g_strerror (errno));
  return TRUE;
}

gboolean
dw_tiff_check_whole (FILE *file, GError **error)
{
  const off_t size = lseek (fileno (file), 0, SEEK_END);

  g_autoptr (TIFF) tiff =
      lseek (fileno (file), 0, SEEK_SET) == 0 ? open_tiff (file, "r") : NULL;
  const guint32 last = tiff ? TIFFNumberOfStrips (tiff) - 1 : 0;

  if (!tiff ||
      TIFFGetStrileOffset (tiff, last) + TIFFGetStrileByteCount (tiff, last) >
          (guint64) size)
    return dw_fail (error, DW_ERROR_FILE, "%s", g_strerror (ENOSPC));
  return TRUE;
}
