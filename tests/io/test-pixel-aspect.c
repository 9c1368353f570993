/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pixels that are not square, as each format stores them. */
#include <tiffio.h>

#include "io/reading.h"
#include "io/raster/exif.h"
#include "io/write/write.h"

/* Where JFIF has its densities: two big-endian bytes each. */
#define JFIF_DENSITIES 14

static const guint8 codes[4] = { 0 };

static void
assert_aspect (const char *path, const char *expected)
{
  g_autoptr (DwPass) pass = dw_test_read_file (path, DW_ROLE_DEPTH);

  g_assert_cmpstr (dw_settings_get (pass->tag, "pixel-aspect"), ==, expected);
}

static void
test_png (void)
{
  dw_test_write_png ("wide.png", (DwTestPng){ 2, 2, .rows = codes,
                                              .densities = { 1000, 2000 } });
  dw_test_write_png ("rounded.png", (DwTestPng){ 2, 2, .rows = codes,
                                                 .densities = { 2834, 2835 } });
  dw_test_write_png ("absurd.png", (DwTestPng){ 2, 2, .rows = codes,
                                                .densities = { 1, 2835 } });
  assert_aspect ("wide.png", "2");
  assert_aspect ("rounded.png", NULL);
  assert_aspect ("absurd.png", NULL);
}

static void
write_wide_jpeg (int orientation)
{
  g_autofree char *bytes = NULL;
  gsize            size;

  dw_test_write_jpeg ("file.jpg", 2, 2, 1, codes, orientation, NULL);
  g_assert_true (g_file_get_contents ("file.jpg", &bytes, &size, NULL));
  bytes[JFIF_DENSITIES + 3] = 2;
  g_assert_true (g_file_set_contents ("file.jpg", bytes, size, NULL));
}

static void
test_jpeg (void)
{
  write_wide_jpeg (1);
  assert_aspect ("file.jpg", "2");
  write_wide_jpeg (6);
  assert_aspect ("file.jpg", "0.5");
}

static void
test_tiff (void)
{
  TIFF  *tiff = TIFFOpen ("file.tif", "w");
  guint8 code = 0;

  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, 1);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, 1);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 8);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField (tiff, TIFFTAG_XRESOLUTION, 400.0);
  TIFFSetField (tiff, TIFFTAG_YRESOLUTION, 300.0);
  TIFFWriteEncodedStrip (tiff, 0, &code, 1);
  TIFFClose (tiff);
  assert_aspect ("file.tif", "0.75");
}

static void
write_pixel (const char *path, DwFormat format, float aspect)
{
  DwBatch            *batch = dw_batch_new ();
  const DwFilePicture picture = {
    format, 8, 1, 1, &(DwColor){ 0, 0, 0, 1 }, .pixel_aspect = aspect
  };

  g_assert_true (dw_batch_write (batch, path, &picture, NULL));
  g_assert_true (dw_batch_commit (batch, NULL));
  dw_batch_free (batch);
}

static void
test_kept (void)
{
  for (DwFormat format = DW_FORMAT_PNG; format <= DW_FORMAT_EXR; format++)
    {
      write_pixel ("wide", format, 1.25f);
      write_pixel ("unset", format, 0);
      assert_aspect ("wide", "1.25");
      assert_aspect ("unset", NULL);
    }
}

/* Its one field is the rows to the inch, as the fraction 700 / 2. */
static void
test_exif_resolution (void)
{
  static const guint8 exif[] = "MM\0*\0\0\0\10\0\1"
                               "\1\33\0\5\0\0\0\1\0\0\0\26"
                               "\0\0\2\274\0\0\0\2";
  g_auto (DwRaster)   whole = { NULL }, cut = { NULL }, stated = { .dpi = 600 };

  dw_exif_read (exif, sizeof exif - 1, &whole);
  dw_exif_read (exif, sizeof exif - 2, &cut);
  dw_exif_read (exif, sizeof exif - 1, &stated);
  g_assert_cmpfloat (whole.dpi, ==, 350);
  g_assert_cmpfloat (cut.dpi, ==, 0);
  g_assert_cmpfloat (stated.dpi, ==, 600);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/pixel-aspect/png", test_png);
  g_test_add_func ("/pixel-aspect/jpeg", test_jpeg);
  g_test_add_func ("/pixel-aspect/tiff", test_tiff);
  g_test_add_func ("/pixel-aspect/kept", test_kept);
  g_test_add_func ("/pixel-aspect/exif-resolution", test_exif_resolution);
  return dw_test_run_in_folder ();
}
