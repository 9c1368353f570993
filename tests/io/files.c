/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/files.h"

#include <glib/gstdio.h>
#include <png.h>
#include <stdio.h>

#include <jpeglib.h>

#include "support/support.h"

int
dw_test_run_in_folder (void)
{
  g_autofree char *folder = g_dir_make_tmp ("depthwright-XXXXXX", NULL);

  g_assert_nonnull (folder);
  g_assert_no_errno (g_chdir (folder));

  const int        status = dw_test_run ();
  g_autoptr (GDir) files = g_dir_open (".", 0, NULL);

  for (const char *name; (name = g_dir_read_name (files));)
    g_assert_no_errno (g_remove (name));
  g_assert_no_errno (g_rmdir (folder));
  return status;
}

static void
add_chunks (png_structp png, png_infop info, const DwTestPng *spec)
{
  png_color_16 black = { 0 };

  if (spec->densities[0])
    png_set_pHYs (png, info, spec->densities[0], spec->densities[1],
                  PNG_RESOLUTION_METER);
  if (spec->gamma > 0)
    png_set_gAMA (png, info, spec->gamma);
  if (spec->profile)
    png_set_iCCP (png, info, "test", 0, g_bytes_get_data (spec->profile, NULL),
                  g_bytes_get_size (spec->profile));
  if (spec->palette)
    png_set_PLTE (png, info, (png_const_colorp) spec->palette, 4);
  if (spec->palette_alpha)
    png_set_tRNS (png, info, spec->palette_alpha, 4, NULL);
  if (spec->black_is_clear)
    png_set_tRNS (png, info, NULL, 0, &black);
}

void
dw_test_write_png (const char *path, DwTestPng spec)
{
  FILE       *file = fopen (path, "wb");
  png_structp png =
      png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);

  png_init_io (png, file);
  png_set_IHDR (png, info, spec.width, spec.height, spec.bits ? spec.bits : 8,
                spec.type, spec.interlaced, 0, 0);
  add_chunks (png, info, &spec);
  png_write_info (png, info);
  for (int pass = png_set_interlace_handling (png); pass > 0; pass--)
    for (int y = 0; y < spec.height; y++)
      png_write_row (png, spec.rows + y * png_get_rowbytes (png, info));
  png_write_end (png, NULL);
  png_destroy_write_struct (&png, &info);
  g_assert_no_errno (fclose (file));
}

GBytes *
dw_test_read_png (const char *path, int *bits)
{
  FILE       *file = fopen (path, "rb");
  GByteArray *rows = g_byte_array_new ();
  png_structp png =
      png_create_read_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);

  g_assert_nonnull (file);
  png_init_io (png, file);
  png_read_png (png, info, PNG_TRANSFORM_IDENTITY, NULL);
  g_assert_cmpint (png_get_color_type (png, info), ==, PNG_COLOR_TYPE_RGBA);
  *bits = png_get_bit_depth (png, info);
  for (guint y = 0; y < png_get_image_height (png, info); y++)
    g_byte_array_append (rows, png_get_rows (png, info)[y],
                         png_get_rowbytes (png, info));
  png_destroy_read_struct (&png, &info, NULL);
  g_assert_no_errno (fclose (file));
  return g_byte_array_free_to_bytes (rows);
}

/* Cameras write both byte orders, so odd and even codes take one each. */
static void
write_orientation (j_compress_ptr jpeg, int code)
{
  guint8 big[] = "Exif\0\0MM\0*\0\0\0\x08\0\x01"
                 "\x01\x12\0\x03\0\0\0\x01\0\0\0\0\0\0\0";
  guint8 little[] = "Exif\0\0II*\0\x08\0\0\0\x01\0"
                    "\x12\x01\x03\0\x01\0\0\0\0\0\0\0\0\0\0";

  big[25] = little[24] = code;
  jpeg_write_marker (jpeg, JPEG_APP0 + 1, code % 2 ? big : little, sizeof big);
}

void
dw_test_write_jpeg (const char *path, int width, int height, int channels,
                    const guint8 *samples, int orientation, GBytes *profile)
{
  static const J_COLOR_SPACE spaces[] = {
    [1] = JCS_GRAYSCALE, [3] = JCS_RGB, [4] = JCS_CMYK
  };
  FILE                       *file = fopen (path, "wb");
  struct jpeg_error_mgr       handlers;
  struct jpeg_compress_struct jpeg = { .err = jpeg_std_error (&handlers) };

  jpeg_create_compress (&jpeg);
  jpeg_stdio_dest (&jpeg, file);
  jpeg.image_width = width;
  jpeg.image_height = height;
  jpeg.input_components = channels;
  jpeg.in_color_space = spaces[channels];
  jpeg_set_defaults (&jpeg);
  jpeg_set_quality (&jpeg, 100, TRUE);
  jpeg_start_compress (&jpeg, TRUE);
  if (orientation)
    write_orientation (&jpeg, orientation);
  if (profile)
    jpeg_write_icc_profile (&jpeg, g_bytes_get_data (profile, NULL),
                            g_bytes_get_size (profile));
  for (int y = 0; y < height; y++)
    {
      JSAMPROW row = (JSAMPROW) samples + y * width * channels;

      jpeg_write_scanlines (&jpeg, &row, 1);
    }
  jpeg_finish_compress (&jpeg);
  jpeg_destroy_compress (&jpeg);
  g_assert_no_errno (fclose (file));
}

GBytes *
dw_test_file_bytes (const char *path)
{
  char *bytes;
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  return g_bytes_new_take (bytes, size);
}
