/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <png.h>
#include <string.h>

#include "io/raster/exif.h"
#include "io/raster/raster.h"

typedef struct
{
  DwRaster *raster;
  size_t    position;
  GError  **error;
} Reader;

static void
on_error (png_structp png, const char *message)
{
  const Reader *reader = png_get_error_ptr (png);

  dw_raster_fail_damaged (reader->raster, message, reader->error);
  png_longjmp (png, 1);
}

/* Warnings are about chunks that hold no pixels. */
static void
on_warning (png_structp png, const char *message)
{
}

static void
on_read (png_structp png, png_bytep bytes, size_t size)
{
  Reader *reader = png_get_io_ptr (png);

  if (size > reader->raster->size - reader->position)
    png_error (png, _ ("it ends too early"));

  memcpy (bytes, reader->raster->bytes + reader->position, size);
  reader->position += size;
}

static void
read_metadata (png_structp png, png_infop info, DwRaster *raster)
{
  png_charp   name;
  int         compression, unit;
  png_bytep   bytes;
  png_uint_32 size, across, down;
  png_textp   texts;
  const int   n_texts = png_get_text (png, info, &texts, NULL);

  for (int i = 0; i < n_texts && !raster->tag; i++)
    if (g_str_equal (texts[i].key, DW_PNG_TAG_KEYWORD))
      raster->tag = g_strdup (texts[i].text);
  if (png_get_iCCP (png, info, &name, &compression, &bytes, &size))
    raster->profile = g_bytes_new (bytes, size);
  if (png_get_pHYs (png, info, &across, &down, &unit))
    dw_raster_set_densities (raster, across, down,
                             unit == PNG_RESOLUTION_METER ? DW_CM_PER_INCH / 100
                                                          : 0.0);
  if (png_get_eXIf_1 (png, info, &size, &bytes))
    dw_exif_read (bytes, size, raster);
}

static gboolean
read_picture (png_structp png, png_infop info, DwRaster *raster, GError **error)
{
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_read_info (png, info);
  png_set_expand (png);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);

  /* The size is checked before libpng allocates its rows. */
  const int type = png_get_color_type (png, info);
  const int has_alpha =
      (type & PNG_COLOR_MASK_ALPHA) || png_get_valid (png, info, PNG_INFO_tRNS);

  if (!dw_raster_allocate (raster, png_get_image_width (png, info),
                           png_get_image_height (png, info),
                           (type & PNG_COLOR_MASK_COLOR ? 3 : 1) + has_alpha,
                           png_get_bit_depth (png, info) == 16 ? DW_STORAGE_U16
                                                               : DW_STORAGE_U8,
                           error))
    return FALSE;

  const int n_passes = png_set_interlace_handling (png);

  png_read_update_info (png, info);

  const size_t stride = png_get_rowbytes (png, info);

  g_assert (stride ==
            dw_raster_sample_size (raster) * raster->channels * raster->width);
  for (int pass = 0; pass < n_passes; pass++)
    for (int y = 0; y < raster->height; y++)
      png_read_row (png, (png_bytep) raster->samples + y * stride, NULL);

  png_read_end (png, info);
  read_metadata (png, info, raster);
  return TRUE;
}

static gboolean
read_guarded (png_structp png, png_infop info, const Reader *reader)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  return read_picture (png, info, reader->raster, reader->error);
}

gboolean
dw_png_read (DwRaster *raster, GError **error)
{
  Reader      reader = { .raster = raster, .error = error };
  png_structp png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &reader,
                                            on_error, on_warning);
  png_infop   info = png_create_info_struct (png);

  png_set_read_fn (png, &reader, on_read);

  const gboolean done = read_guarded (png, info, &reader);

  png_destroy_read_struct (&png, &info, NULL);
  return done;
}
