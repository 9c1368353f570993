/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <babl/babl.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <tiffio.h>

#include "core/error.h"
#include "core/memory.h"
#include "io/raster/raster.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFFOpenOptions, TIFFOpenOptionsFree)

#define MAX_BLOCK_BYTES ((guint64) DW_MAX_FILE_PIXELS * 16)

/* A block is a tile or a strip. */
typedef struct
{
  TIFF     *tiff;
  DwRaster *raster;
  char      problem[256]; /* libtiff's first complaint */

  guint16  bits, format, n_samples, photometric;
  gboolean planar;
  guint16 *palette[3];
  guint32  block_width, block_height;
  size_t   block_stride; /* bytes */
} Reader;

G_GNUC_PRINTF (4, 0)
static int
on_error (TIFF *tiff, void *data, const char *module, const char *format,
          va_list arguments)
{
  Reader *reader = data;

  if (!reader->problem[0])
    g_vsnprintf (reader->problem, sizeof reader->problem, format, arguments);
  return TRUE;
}

/* Warnings are about tags, but for libjpeg's, which mean made-up pixels. */
G_GNUC_PRINTF (4, 0)
static int
on_warning (TIFF *tiff, void *data, const char *module, const char *format,
            va_list arguments)
{
  if (g_strcmp0 (module, "JPEGLib") == 0)
    on_error (tiff, data, module, format, arguments);
  return TRUE;
}

static gboolean
fail (const Reader *reader, GError **error)
{
  return dw_raster_fail_damaged (
      reader->raster,
      reader->problem[0] ? reader->problem : _ ("it ends too early"), error);
}

static guint16
short_field (const Reader *reader, guint32 tag)
{
  guint16 value = 0;

  TIFFGetFieldDefaulted (reader->tiff, tag, &value);
  return value;
}

/* 0 if the file has none. */
static float
density (const Reader *reader, guint32 tag)
{
  float value = 0.0f;

  TIFFGetField (reader->tiff, tag, &value);
  return value;
}

static double
units_per_inch (const Reader *reader)
{
  const int unit = short_field (reader, TIFFTAG_RESOLUTIONUNIT);

  return unit == RESUNIT_CENTIMETER ? DW_CM_PER_INCH : unit == RESUNIT_INCH;
}

static gboolean
choose_storage (const Reader *reader, DwStorage *storage, GError **error)
{
  const int      bits = reader->bits;
  const gboolean is_float = reader->format == SAMPLEFORMAT_IEEEFP;
  const gboolean is_unsigned = reader->format == SAMPLEFORMAT_UINT ||
                               reader->format == SAMPLEFORMAT_VOID;

  if (is_float && (bits == 16 || bits == 32 || bits == 64))
    *storage = bits == 16 ? DW_STORAGE_HALF : DW_STORAGE_FLOAT;
  else if (is_unsigned && (bits == 16 || bits == 32))
    *storage = bits == 16 ? DW_STORAGE_U16 : DW_STORAGE_U32;
  else if (is_unsigned && (bits == 1 || bits == 2 || bits == 4 || bits == 8))
    *storage = DW_STORAGE_U8;
  else
    return dw_fail (
        error, DW_ERROR_FILE,
        _ ("“%s” holds signed integers or an unusual number of bits "
           "(%d). Save it as 8 or 16-bit unsigned, or as float."),
        reader->raster->name, bits);
  return TRUE;
}

/* 0 for a colour model that cannot be read. */
static int
count_color_samples (Reader *reader)
{
  switch (reader->photometric)
    {
    case PHOTOMETRIC_MINISBLACK:
      return 1;
    case PHOTOMETRIC_MINISWHITE:
      return reader->format != SAMPLEFORMAT_IEEEFP;
    case PHOTOMETRIC_PALETTE:
      return reader->bits <= 8 &&
             TIFFGetField (reader->tiff, TIFFTAG_COLORMAP, &reader->palette[0],
                           &reader->palette[1], &reader->palette[2]);
    case PHOTOMETRIC_RGB:
      return 3;
    case PHOTOMETRIC_YCBCR:
      if (reader->planar ||
          short_field (reader, TIFFTAG_COMPRESSION) != COMPRESSION_JPEG)
        return 0;
      TIFFSetField (reader->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
      return 3;
    default:
      return 0;
    }
}

/* An extra sample of no stated kind is a saved mask, and not alpha. */
static guint16
first_extra_sample (const Reader *reader)
{
  guint16  count = 0;
  guint16 *kinds = NULL;

  TIFFGetField (reader->tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
  return count > 0 ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
}

static gboolean
read_header (Reader *reader, GError **error)
{
  DwRaster   *raster = reader->raster;
  DwStorage   storage = DW_STORAGE_U8;
  guint32     width = 0, height = 0, icc_size;
  void       *icc;
  const char *description;

  reader->bits = short_field (reader, TIFFTAG_BITSPERSAMPLE);
  reader->format = short_field (reader, TIFFTAG_SAMPLEFORMAT);
  reader->n_samples = short_field (reader, TIFFTAG_SAMPLESPERPIXEL);
  reader->planar =
      short_field (reader, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  reader->photometric = PHOTOMETRIC_MINISBLACK;
  TIFFGetField (reader->tiff, TIFFTAG_PHOTOMETRIC, &reader->photometric);
  TIFFGetField (reader->tiff, TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField (reader->tiff, TIFFTAG_IMAGELENGTH, &height);

  const int      n_colors = count_color_samples (reader);
  const guint16  extra = first_extra_sample (reader);
  const gboolean has_alpha = extra != EXTRASAMPLE_UNSPECIFIED;

  if (n_colors == 0 || n_colors + has_alpha > reader->n_samples)
    return dw_raster_fail_color_model (raster, error);

  raster->premultiplied = extra == EXTRASAMPLE_ASSOCALPHA;
  raster->orientation = short_field (reader, TIFFTAG_ORIENTATION);
  dw_raster_set_densities (raster, density (reader, TIFFTAG_XRESOLUTION),
                           density (reader, TIFFTAG_YRESOLUTION),
                           units_per_inch (reader));
  if (TIFFGetField (reader->tiff, TIFFTAG_ICCPROFILE, &icc_size, &icc))
    raster->profile = g_bytes_new (icc, icc_size);
  if (TIFFGetField (reader->tiff, TIFFTAG_IMAGEDESCRIPTION, &description) &&
      g_str_has_prefix (description, DW_TIFF_TAG_PREFIX))
    raster->tag = g_strdup (description + strlen (DW_TIFF_TAG_PREFIX));

  return choose_storage (reader, &storage, error) &&
         dw_raster_allocate (raster, width, height,
                             (reader->palette[0] ? 3 : n_colors) + has_alpha,
                             storage, error);
}

/* For up to 8 bits, which are packed from the top of each byte. */
static int
small_code (const Reader *reader, const guint8 *row, size_t index)
{
  const size_t bit = index * reader->bits;

  return row[bit / 8] >> (8 - reader->bits - bit % 8) &
         ((1 << reader->bits) - 1);
}

static void
copy_sample (const Reader *reader, const void *row, size_t from, size_t to,
             gboolean invert)
{
  void         *samples = reader->raster->samples;
  const guint32 flip = invert ? G_MAXUINT32 : 0;

  if (reader->bits <= 8)
    ((guint8 *) samples)[to] =
        flip ^ small_code (reader, row, from) * 255 / ((1 << reader->bits) - 1);
  else if (reader->bits == 64)
    ((float *) samples)[to] = (float) ((const double *) row)[from];
  else if (reader->bits == 32)
    ((guint32 *) samples)[to] = flip ^ ((const guint32 *) row)[from];
  else
    ((guint16 *) samples)[to] = flip ^ ((const guint16 *) row)[from];
}

/* Copies one sample of each of `count` pixels, the first being `pixel`. */
static void
copy_run (const Reader *reader, const void *row, int sample, size_t pixel,
          size_t count)
{
  const size_t channels = reader->raster->channels;
  const size_t step = reader->planar ? 1 : reader->n_samples;
  const size_t first = reader->planar ? 0 : sample;
  const size_t channel = reader->palette[0] && sample > 0 ? 3 : sample;
  guint8      *bytes = reader->raster->samples;

  for (size_t i = 0; i < count; i++)
    {
      const size_t from = first + i * step;
      const size_t to = (pixel + i) * channels + channel;

      if (reader->palette[0] && sample == 0)
        for (int c = 0; c < 3; c++)
          bytes[to + c] =
              reader->palette[c][small_code (reader, row, from)] >> 8;
      else
        copy_sample (reader, row, from, to,
                     sample == 0 &&
                         reader->photometric == PHOTOMETRIC_MINISWHITE);
    }
}

static gboolean
decode_block (const Reader *reader, guint32 x, guint32 y, int plane,
              guint8 *block, size_t n_rows)
{
  TIFF          *tiff = reader->tiff;
  const tmsize_t size =
      TIFFIsTiled (tiff)
          ? TIFFReadTile (tiff, block, x, y, 0, plane)
          : TIFFReadEncodedStrip (tiff, TIFFComputeStrip (tiff, y, plane),
                                  block, -1);

  return size >= (tmsize_t) (n_rows * reader->block_stride) &&
         !reader->problem[0];
}

static gboolean
read_block (const Reader *reader, guint32 x, guint32 y, guint8 *block)
{
  const DwRaster *raster = reader->raster;
  const int       n_used = raster->channels - (reader->palette[0] ? 2 : 0);
  const size_t    n_rows = MIN (reader->block_height, raster->height - y);

  for (int sample = 0; sample < n_used; sample++)
    {
      if ((sample == 0 || reader->planar) &&
          !decode_block (reader, x, y, sample, block, n_rows))
        return FALSE;

      for (size_t row = 0; row < n_rows; row++)
        copy_run (reader, block + row * reader->block_stride, sample,
                  (y + row) * raster->width + x,
                  MIN (reader->block_width, raster->width - x));
    }
  return TRUE;
}

/* Returns a block's size in bytes. */
static guint64
measure_blocks (Reader *reader)
{
  TIFF *tiff = reader->tiff;

  if (TIFFIsTiled (tiff))
    {
      TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &reader->block_width);
      TIFFGetField (tiff, TIFFTAG_TILELENGTH, &reader->block_height);
      reader->block_stride = TIFFTileRowSize (tiff);
      return TIFFTileSize64 (tiff);
    }

  reader->block_width = reader->raster->width;
  TIFFGetFieldDefaulted (tiff, TIFFTAG_ROWSPERSTRIP, &reader->block_height);
  reader->block_stride = TIFFScanlineSize (tiff);
  return TIFFStripSize64 (tiff);
}

/* They were copied side by side, as 16-bit codes. From the last row up, the
 * floats overwrite no half that is still to come. */
static void
widen_halves (const DwRaster *raster)
{
  const Babl  *fish = babl_fish ("Y half", "Y float");
  const size_t count = (size_t) raster->width * raster->channels;

  for (size_t y = raster->height; y-- > 0;)
    {
      g_autofree void *row =
          g_memdup2 ((guint16 *) raster->samples + y * count, 2 * count);

      babl_process (fish, row, (float *) raster->samples + y * count,
                    (long) count);
    }
}

static gboolean
read_pixels (Reader *reader, GError **error)
{
  const DwRaster *raster = reader->raster;
  const guint64   size = measure_blocks (reader);

  if (size == 0 || size > MAX_BLOCK_BYTES)
    return dw_raster_fail_damaged (
        raster, _ ("its tiles or strips have an impossible size"), error);

  g_autofree guint8 *block = dw_alloc (size, 1, error);

  if (!block)
    return FALSE;

  /* libtiff has recovered from anything that it said of the tags. */
  reader->problem[0] = '\0';
  for (gint64 y = 0; y < raster->height; y += reader->block_height)
    for (gint64 x = 0; x < raster->width; x += reader->block_width)
      if (!read_block (reader, x, y, block))
        return fail (reader, error);
  if (raster->storage == DW_STORAGE_HALF)
    widen_halves (raster);
  return TRUE;
}

gboolean
dw_tiff_read (DwRaster *raster, GError **error)
{
  Reader                      reader = { .raster = raster };
  g_autoptr (TIFFOpenOptions) options = TIFFOpenOptionsAlloc ();

  TIFFOpenOptionsSetErrorHandlerExtR (options, on_error, &reader);
  TIFFOpenOptionsSetWarningHandlerExtR (options, on_warning, &reader);

  /* Not mapped, lest the file shrink. */
  g_autoptr (TIFF) tiff = TIFFOpenExt (raster->path, "rm", options);

  if (!tiff)
    return fail (&reader, error);

  /* EXIF is a TIFF's fields, so the file serves as its own. */
  raster->exif = g_bytes_ref (raster->file);
  reader.tiff = tiff;
  return read_header (&reader, error) && read_pixels (&reader, error);
}
