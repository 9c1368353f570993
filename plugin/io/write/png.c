/* SPDX-License-Identifier: GPL-3.0-or-later */
/* libpng would compress on one core, and take longer than most effects. Here
 * bands of rows are compressed apart, and joined into one zlib stream. */
#include "config.h"

#include "io/write/png.h"

#include <errno.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "core/error.h"
#include "core/job.h"
#include "core/maths.h"
#include "io/raster/raster.h"
#include "io/write/codes.h"

#define BAND_ROWS 32 /* that one thread compresses at a time */

/* What deflateBound leaves out: the empty block that ends a band on a byte. */
#define FLUSH_BYTES 16

#define METRES_PER_INCH 0.0254
#define DENSITY 100000 /* keeps five places of a pixel aspect */

typedef struct
{
  guint8 *bytes; /* NULL if memory ran out */
  size_t  size;
  size_t  raw_size;
  uLong   adler; /* of the raw bytes */
} Band;

typedef struct
{
  const DwFilePicture *picture;
  const DwCoder       *coder;
  size_t               row_size;
  Band                *bands;
} Encoding;

/* Rows as PNG's Up filter leaves them; NULL if memory ran out. */
static guint8 *
filter_rows (const Encoding *encoding, int start, int end)
{
  const size_t       size = encoding->row_size;
  g_autofree guint8 *codes = g_try_malloc0_n (2, size);
  guint8 *rows = codes ? g_try_malloc_n (end - start, size + 1) : NULL;

  for (int y = MAX (start - 1, 0); rows && y < end; y++)
    {
      guint8       *own = codes + y % 2 * size;
      const guint8 *above = codes + (y + 1) % 2 * size;

      dw_coder_row (encoding->coder, y, own);
      if (y < start)
        continue;

      guint8 *out = rows + (y - start) * (size + 1);

      *out++ = PNG_FILTER_VALUE_UP;
      for (size_t i = 0; i < size; i++)
        out[i] = own[i] - above[i];
    }
  return rows;
}

/* Looking for more than runs of one byte costs much, and gains little. */
static void
compress_band (int start, int end, gpointer data)
{
  const Encoding    *encoding = data;
  Band              *band = &encoding->bands[start / BAND_ROWS];
  const size_t       raw_size = (end - start) * (encoding->row_size + 1);
  g_autofree guint8 *rows = filter_rows (encoding, start, end);
  z_stream           stream = { .next_in = rows, .avail_in = raw_size };

  if (!rows || deflateInit2 (&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS,
                             MAX_MEM_LEVEL - 1, Z_RLE) != Z_OK)
    return;

  stream.avail_out = deflateBound (&stream, raw_size) + FLUSH_BYTES;

  g_autofree guint8 *packed = stream.next_out = g_try_malloc (stream.avail_out);

  if (packed)
    {
      deflate (&stream,
               end == encoding->picture->height ? Z_FINISH : Z_SYNC_FLUSH);
      *band = (Band){ g_try_malloc (stream.total_out), stream.total_out,
                      raw_size, adler32_z (1, rows, raw_size) };
      if (band->bytes)
        memcpy (band->bytes, packed, band->size);
    }
  deflateEnd (&stream);
}

static void
put_chunk (FILE *file, const char *type, const void *bytes, size_t size)
{
  const uLong   of_type = crc32 (0, (const Bytef *) type, 4);
  const guint32 length = g_htonl (size);
  const guint32 crc = g_htonl (crc32_z (of_type, bytes, size));

  (void) fwrite (&length, 4, 1, file);
  (void) fwrite (type, 4, 1, file);
  (void) fwrite (bytes, 1, size, file);
  (void) fwrite (&crc, 4, 1, file);
}

/* A pixel aspect alone is two densities without a unit. */
static void
put_densities (const DwFilePicture *picture, FILE *file)
{
  const gboolean has_unit = picture->dpi > 0.0f;
  const double   aspect = picture->pixel_aspect;
  const double   across =
      has_unit ? picture->dpi / METRES_PER_INCH / aspect : DENSITY;
  guint8 densities[9] = { [8] = has_unit ? PNG_RESOLUTION_METER
                                         : PNG_RESOLUTION_UNKNOWN };

  png_save_uint_32 (densities, lround (across));
  png_save_uint_32 (densities + 4, lround (across * aspect));
  put_chunk (file, "pHYs", densities, sizeof densities);
}

static void
put_profile (GBytes *icc, FILE *file)
{
  static const char name[] = "ICC profile\0"; /* and compression method 0 */
  uLongf            size = compressBound (g_bytes_get_size (icc));
  g_autofree Bytef *chunk = g_malloc (sizeof name + size);

  memcpy (chunk, name, sizeof name);
  compress (chunk + sizeof name, &size, g_bytes_get_data (icc, NULL),
            g_bytes_get_size (icc));
  put_chunk (file, "iCCP", chunk, sizeof name + size);
}

static void
put_header (const DwFilePicture *picture, FILE *file)
{
  guint8 header[13] = { [8] = picture->bits,
                        [9] = picture->bits == 1 ? PNG_COLOR_TYPE_GRAY
                                                 : PNG_COLOR_TYPE_RGBA };

  png_save_uint_32 (header, picture->width);
  png_save_uint_32 (header + 4, picture->height);
  (void) fputs ("\x89PNG\r\n\x1a\n", file);
  put_chunk (file, "IHDR", header, sizeof header);

  if (picture->target)
    put_profile (dw_target_icc (picture->target), file);
  else if (!picture->is_data && picture->bits > 1)
    put_chunk (file, "sRGB", &(guint8){ PNG_sRGB_INTENT_PERCEPTUAL }, 1);
  if (picture->pixel_aspect != 1.0f || picture->dpi > 0.0f)
    put_densities (picture, file);
  if (picture->exif)
    put_chunk (file, "eXIf", g_bytes_get_data (picture->exif, NULL),
               g_bytes_get_size (picture->exif));
  if (picture->tag)
    {
      g_autoptr (GString) text = g_string_new (DW_PNG_TAG_KEYWORD);

      g_string_append_c (text, '\0');
      g_string_append (text, picture->tag);
      put_chunk (file, "tEXt", text->str, text->len);
    }
}

static void
put_bands (const Band *bands, int count, FILE *file)
{
  static const guint8 zlib_header[] = { 0x78, 0x01 };
  uLong               adler = 1;

  put_chunk (file, "IDAT", zlib_header, sizeof zlib_header);
  for (int i = 0; i < count; i++)
    {
      put_chunk (file, "IDAT", bands[i].bytes, bands[i].size);
      adler =
          adler32_combine (adler, bands[i].adler, (z_off_t) bands[i].raw_size);
    }
  put_chunk (file, "IDAT", &(guint32){ g_htonl (adler) }, 4);
  put_chunk (file, "IEND", "", 0);
}

gboolean
dw_png_write (const DwFilePicture *picture, FILE *file, GError **error)
{
  const int           n_bands = (picture->height + BAND_ROWS - 1) / BAND_ROWS;
  g_autoptr (DwCoder) coder = dw_coder_new (picture);
  g_autofree Band    *bands = g_new0 (Band, n_bands);
  Encoding encoding = { picture, coder, dw_coded_row_size (picture), bands };
  gboolean is_whole = TRUE;

  dw_io_parallel_for (picture->height, BAND_ROWS, compress_band, &encoding);
  for (int i = 0; i < n_bands; i++)
    is_whole &= bands[i].bytes != NULL;

  if (is_whole)
    {
      put_header (picture, file);
      put_bands (bands, n_bands, file);
    }
  else
    dw_fail (error, DW_ERROR_MEMORY, "%s", g_strerror (ENOMEM));

  for (int i = 0; i < n_bands; i++)
    g_free (bands[i].bytes);
  return is_whole;
}
