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
#include "stack/dither.h"

/* Interpolating between this many steps of the sRGB curve is right to a fifth
 * of a 16-bit code. babl is no quicker for each pixel, and without its cache
 * takes about 50 ms to choose a conversion for RGBA. */
#define CURVE_STEPS 16384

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
  int                  bits;
  size_t               row_size;
  const float         *curve;
  Band                *bands;
} Encoding;

static float *
tabulate_curve (void)
{
  float *curve = g_new (float, CURVE_STEPS + 2);

  for (int i = 0; i < CURVE_STEPS + 2; i++)
    curve[i] = (float) dw_srgb_encode ((double) i / CURVE_STEPS);
  return curve;
}

static inline float
encode (const float *curve, float light)
{
  const float position = light * CURVE_STEPS;
  const int   step = (int) position;

  return dw_mix (curve[step], curve[step + 1], position - (float) step);
}

/* Each step is a loop of its own over `values`, so that most vectorise. */
static void
quantise_row (const Encoding *encoding, int y, float *restrict values,
              guint8 *restrict codes)
{
  const DwFilePicture *picture = encoding->picture;
  const size_t         count = (size_t) picture->width * 4;
  const float         *row = (const float *) picture->pixels + y * count;
  const gboolean       dithers = !picture->is_data;

  for (size_t i = 0; i < count; i++)
    values[i] = dw_sat (row[i]);

  for (size_t i = 0; i < count && !picture->is_data; i += 4)
    for (size_t c = 0; c < 3; c++)
      values[i + c] = encode (encoding->curve, values[i + c]);

  if (encoding->bits == 16)
    for (size_t i = 0; i < count; i++)
      {
        const int code = (int) (values[i] * G_MAXUINT16 + 0.5f);

        codes[2 * i] = code >> 8;
        codes[2 * i + 1] = code;
      }
  else
    for (size_t i = 0; i < count; i += 4)
      {
        const float threshold =
            dithers ? dw_dither_threshold ((int) (i / 4), y) : 0.5f;

        for (size_t c = 0; c < 4; c++)
          codes[i + c] = dw_dither_code (values[i + c], threshold);
      }
}

/* Rows as PNG's Up filter leaves them; NULL if memory ran out. */
static guint8 *
filter_rows (const Encoding *encoding, int start, int end)
{
  const size_t       size = encoding->row_size;
  g_autofree float  *values = g_try_new0 (float, size);
  g_autofree guint8 *codes = g_try_malloc0_n (2, size);
  guint8            *rows =
      values && codes ? g_try_malloc_n (end - start, size + 1) : NULL;

  for (int y = MAX (start - 1, 0); rows && y < end; y++)
    {
      guint8       *own = codes + y % 2 * size;
      const guint8 *above = codes + (y + 1) % 2 * size;

      quantise_row (encoding, y, values, own);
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
put_header (const Encoding *encoding, FILE *file)
{
  const DwFilePicture *picture = encoding->picture;
  guint8 header[13] = { [8] = encoding->bits, [9] = PNG_COLOR_TYPE_RGBA };

  png_save_uint_32 (header, picture->width);
  png_save_uint_32 (header + 4, picture->height);
  (void) fputs ("\x89PNG\r\n\x1a\n", file);
  put_chunk (file, "IHDR", header, sizeof header);

  if (!picture->is_data)
    put_chunk (file, "sRGB", &(guint8){ PNG_sRGB_INTENT_PERCEPTUAL }, 1);
  if (picture->pixel_aspect != 1.0f || picture->dpi > 0.0f)
    put_densities (picture, file);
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
  const int         bits = picture->format == DW_FORMAT_PNG_8 ? 8 : 16;
  const int         n_bands = (picture->height + BAND_ROWS - 1) / BAND_ROWS;
  g_autofree float *curve = tabulate_curve ();
  g_autofree Band  *bands = g_new0 (Band, n_bands);
  Encoding encoding = { picture, bits, (size_t) picture->width * bits / 2,
                        curve, bands };
  gboolean is_whole = TRUE;

  dw_io_parallel_for (picture->height, BAND_ROWS, compress_band, &encoding);
  for (int i = 0; i < n_bands; i++)
    is_whole &= bands[i].bytes != NULL;

  if (is_whole)
    {
      put_header (&encoding, file);
      put_bands (bands, n_bands, file);
    }
  else
    dw_fail (error, DW_ERROR_MEMORY, "%s", g_strerror (ENOMEM));

  for (int i = 0; i < n_bands; i++)
    g_free (bands[i].bytes);
  return is_whole;
}
