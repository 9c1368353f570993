/* SPDX-License-Identifier: GPL-3.0-or-later */
/* WebP, BMP, TGA and Radiance HDR. All but WebP are written out byte by byte.
 */
#include <unistd.h>
#include <webp/encode.h>

#include "io/reading.h"

#define BYTE(code) ((code) / 255.0f)

/* From a string literal, which may hold zeros. */
#define WRITE(path, literal) \
  g_assert_true (            \
      g_file_set_contents (path, literal, sizeof (literal) - 1, NULL))

/* 24 bits, and rows that run upwards; sides of four bytes each. */
#define BMP_HEADER(sides)                                                 \
  "BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0" sides "\x01\0\x18\0\0\0\0\0" \
  "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"

/* Sides of two bytes each; then the bits of a pixel, and flags. */
#define TGA_HEADER(type, sides, rest) \
  "\0\0" type "\0\0\0\0\0\0\0\0\0" sides rest

#define HDR_HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"

/* Stops `spare` bytes short, for padding that holds no pixels. */
static void
check_every_cut (const char *path, size_t spare)
{
  g_autoptr (GBytes) whole = dw_test_file_bytes (path);

  for (size_t size = g_bytes_get_size (whole) - spare - 1; size > 0; size--)
    {
      g_assert_no_errno (truncate (path, size));
      dw_assert_refused (path, DW_ROLE_DEPTH, "Save");
    }
}

static void
test_webp (void)
{
  static const guint8 codes[] = { 1, 2, 3, 255, 250, 128, 7, 40 };
  guint8             *bytes;
  const size_t        size = WebPEncodeLosslessRGBA (codes, 2, 1, 8, &bytes);

  g_assert_true (g_file_set_contents ("file.webp", (char *) bytes, size, NULL));
  WebPFree (bytes);

  g_autoptr (DwPass) pass = dw_test_read_file ("file.webp", DW_ROLE_NORMAL);

  dw_assert_samples (pass, 0, BYTE (1), BYTE (2), BYTE (3), 1, BYTE (250),
                     BYTE (128), BYTE (7), BYTE (40));
  check_every_cut ("file.webp", 1);
}

static void
write_bmp (void)
{
  WRITE ("file.bmp",
         BMP_HEADER ("\x02\0\0\0\x02\0\0\0") "\x09\x08\x07\x0c\x0b\x0a\0\0"
                                             "\x03\x02\x01\x06\x05\x04\0\0");
}

static void
test_bmp (void)
{
  write_bmp ();

  g_autoptr (DwPass) pass = dw_test_read_file ("file.bmp", DW_ROLE_NORMAL);

  for (int i = 0; i < 12; i++)
    g_assert_cmpfloat (pass->pixels[i], ==, BYTE (i + 1));
  check_every_cut ("file.bmp", 0);
}

static void
test_tga (void)
{
  WRITE ("grey.tga",
         TGA_HEADER ("\x0b", "\x02\0\x02\0", "\x08\0") "\x81\x10\x01\x20\x30");
  WRITE ("alpha.tga", TGA_HEADER ("\x02", "\x02\0\x01\0",
                                  "\x20\x28") "\x03\x02\x01\0\x06\x05\x04\x80");
  WRITE ("unfilled.tga",
         TGA_HEADER ("\x02", "\x01\0\x01\0", "\x20\0") "\x03\x02\x01\0");

  g_autoptr (DwPass) grey = dw_test_read_file ("grey.tga", DW_ROLE_DEPTH);
  g_autoptr (DwPass) alpha = dw_test_read_file ("alpha.tga", DW_ROLE_NORMAL);
  g_autoptr (DwPass) unfilled =
      dw_test_read_file ("unfilled.tga", DW_ROLE_NORMAL);

  dw_assert_samples (grey, 0, BYTE (32), BYTE (48), BYTE (16), BYTE (16));
  dw_assert_samples (alpha, 0, BYTE (1), BYTE (2), BYTE (3), 0, BYTE (4),
                     BYTE (5), BYTE (6), BYTE (128));
  dw_assert_samples (unfilled, 0, BYTE (1), BYTE (2), BYTE (3));
  check_every_cut ("grey.tga", 0);
  check_every_cut ("alpha.tga", 0);
}

static void
test_missing_loader (void)
{
  if (g_test_subprocess ())
    {
      g_assert_true (g_file_set_contents ("none.cache", "", 0, NULL));
      g_setenv ("GDK_PIXBUF_MODULE_FILE", "none.cache", TRUE);
      write_bmp ();

      g_autoptr (GError) error = NULL;
      g_autoptr (DwPass) pass =
          dw_test_try_file ("file.bmp", DW_ROLE_DEPTH, "", &error);

      /* A library that has the loader built in cannot lack it. */
      if (!pass)
        dw_assert_error (error, DW_ERROR_FILE, "“bmp” loader");
      return;
    }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
}

static void
test_radiance (void)
{
  /* Plain pixels, of which the last repeats; the rows run upwards. */
  WRITE ("plain.hdr", HDR_HEADER "+Y 2 +X 2\n"
                                 "\x80\x40\0\x81\xa0\x20\x10\x88"
                                 "\0\0\0\0\x01\x01\x01\x01");
  WRITE ("runs.hdr", HDR_HEADER "-Y 1 +X 8\n\x02\x02\0\x08"
                                "\x86\x80\x02\xc0\xe0"
                                "\x88\x40"
                                "\x88\0"
                                "\x87\x81\x01\x83");

  g_autoptr (DwPass) plain = dw_test_read_file ("plain.hdr", DW_ROLE_NORMAL);
  g_autoptr (DwPass) runs = dw_test_read_file ("runs.hdr", DW_ROLE_COLOR);

  dw_assert_samples (plain, 0, 0, 0, 0, 0, 0, 0, 1, 0.5, 0, 160, 32, 16);
  g_assert_cmpfloat (dw_pass_pixel (runs, 5)[0], ==, 1);
  g_assert_cmpfloat (dw_pass_pixel (runs, 6)[0], ==, 1.5);
  g_assert_cmpfloat (dw_pass_pixel (runs, 7)[0], ==, 7);
  g_assert_cmpfloat (dw_pass_pixel (runs, 7)[1], ==, 2);
  check_every_cut ("plain.hdr", 0);
  check_every_cut ("runs.hdr", 0);

  WRITE ("long-run.hdr",
         HDR_HEADER "-Y 1 +X 8\n\x02\x02\0\x08\x89\x80\x88\0\x88\0\x88\0");
  dw_assert_refused ("long-run.hdr", DW_ROLE_COLOR, "damaged");
  WRITE ("xyz.hdr",
         "#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n\0\0\0\0");
  dw_assert_refused ("xyz.hdr", DW_ROLE_COLOR, "colour model");
}

static void
test_too_large (void)
{
  WRITE ("large.bmp", BMP_HEADER ("\x30\x75\0\0\xd0\x8a\xff\xff"));
  WRITE ("large.tga", TGA_HEADER ("\x02", "\x30\x75\x30\x75", "\x18\0"));
  WRITE ("large.hdr", HDR_HEADER "-Y 30000 +X 30000\n");
  dw_assert_refused ("large.bmp", DW_ROLE_COLOR, "30000×30000");
  dw_assert_refused ("large.tga", DW_ROLE_COLOR, "30000×30000");
  dw_assert_refused ("large.hdr", DW_ROLE_COLOR, "30000×30000");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/formats/webp", test_webp);
  g_test_add_func ("/formats/bmp", test_bmp);
  g_test_add_func ("/formats/tga", test_tga);
  g_test_add_func ("/formats/missing-loader", test_missing_loader);
  g_test_add_func ("/formats/radiance", test_radiance);
  g_test_add_func ("/formats/too-large", test_too_large);
  return dw_test_run_in_folder ();
}
