/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Files for a printer: their size, their resolution and their two levels. */
#include <png.h>
#include <tiffio.h>

#include "cli/shell.h"
#include "io/files.h"
#include "support/support.h"

#define SIDE 32
#define N_PIXELS (SIDE * SIDE)
#define DPI_600 23622 /* pixels to a metre */

#define ON_WALLS "--color page.png --depth walls.exr "

static void
write_inputs (void)
{
  static const guint8 black[N_PIXELS];
  float               depth[N_PIXELS];

  for (int i = 0; i < N_PIXELS; i++)
    depth[i] = 3 * (i % SIDE) < SIDE + i / SIDE ? 5 : 50;
  dw_test_write_exr ("walls.exr",
                     &(DwTestExr){ "Z", depth, .data = { 0, 0, SIDE, SIDE } });
  dw_test_write_png ("page.png",
                     (DwTestPng){ SIDE, SIDE, .rows = black,
                                  .densities = { DPI_600, DPI_600 } });
}

/* The first two numbers of a PNG's chunk. */
static void
assert_chunk (const char *path, const char *name, guint32 number)
{
  g_autoptr (GBytes) file = dw_test_file_bytes (path);
  const char        *at = g_bytes_get_data (file, NULL);
  const char        *end = at + g_bytes_get_size (file) - 12;
  guint32            numbers[2];

  while (at < end && memcmp (at, name, 4) != 0)
    at++;
  memcpy (numbers, at + 4, sizeof numbers);
  g_assert_cmpuint (GUINT32_FROM_BE (numbers[0]), ==, number);
  g_assert_cmpuint (GUINT32_FROM_BE (numbers[1]), ==, number);
}

static void
test_resolution (void)
{
  write_inputs ();
  dw_assert_succeeds ("dw outline " ON_WALLS "-o a.exr --depth-out z.png && "
                      "dw fog --color a.exr --depth z.png -o b.png && "
                      "dw outline " ON_WALLS "-o a.svg && "
                      "grep -q 'height=\"1.35[0-9]*mm\"' a.svg");
  assert_chunk ("z.png", "pHYs", DPI_600);
  assert_chunk ("b.png", "pHYs", DPI_600);
}

static void
test_scale (void)
{
  write_inputs ();
  dw_assert_succeeds ("dw outline + fog + defocus " ON_WALLS
                      "--scale=2.5 -o large.png && "
                      "cp walls.exr z0001.exr && cp walls.exr z0002.exr && "
                      "dw outline --color page.png --depth z####.exr "
                      "--scale 0.5 --frames 1-2 -o s####.png");
  assert_chunk ("large.png", "IHDR", 80);
  assert_chunk ("large.png", "pHYs", 59055);
  assert_chunk ("s0002.png", "IHDR", 16);
  dw_assert_fails ("dw fog " ON_WALLS "-o out.png --scale=0", "--scale");
  dw_assert_fails ("dw fog " ON_WALLS "-o out.png --scale=nan", "--scale");
}

static void
test_two_levels (void)
{
  write_inputs ();
  dw_assert_succeeds ("for bits in 8 16; do dw outline " ON_WALLS
                      "bilevel=yes edges-only=1 width=1.5 intensity=0.6 "
                      "--bits=$bits -o $bits.png || exit; done");
  for (int i = 0; i < 2; i++)
    {
      int                bits, n_black = 0;
      g_autoptr (GBytes) rows =
          dw_test_read_png (i ? "16.png" : "8.png", &bits);
      const guint8 *bytes = g_bytes_get_data (rows, NULL);

      for (size_t at = 0; at < g_bytes_get_size (rows); at++)
        {
          g_assert_true (bytes[at] == 0 || bytes[at] == 255);
          n_black += bytes[at] == 0;
        }
      g_assert_cmpint (n_black, ==, SIDE * 3 * bits / 8);
    }
}

/* As libtiff reads it: the red of each pixel. */
static guint8 *
read_tiff (const char *path, int side, int bits, float dpi)
{
  TIFF               *tiff = TIFFOpen (path, "r");
  g_autofree guint32 *pixels = g_new0 (guint32, (size_t) side * side);
  guint8             *reds = g_new0 (guint8, (size_t) side * side);
  guint16             own_bits, compression;
  float               own_dpi;

  TIFFGetField (tiff, TIFFTAG_BITSPERSAMPLE, &own_bits);
  TIFFGetField (tiff, TIFFTAG_COMPRESSION, &compression);
  TIFFGetField (tiff, TIFFTAG_YRESOLUTION, &own_dpi);
  g_assert_cmpint (own_bits, ==, bits);
  g_assert_cmpint (compression == COMPRESSION_CCITTFAX4, ==, bits == 1);
  g_assert_cmpfloat (own_dpi, ==, dpi);
  g_assert_true (TIFFReadRGBAImageOriented (tiff, side, side, pixels,
                                            ORIENTATION_TOPLEFT, TRUE));
  TIFFClose (tiff);
  for (int i = 0; i < side * side; i++)
    reds[i] = TIFFGetR (pixels[i]);
  return reds;
}

/* The odd side leaves a row's last byte, and the last strip, part filled. */
static void
test_one_bit (void)
{
  enum
  {
    ODD = 43
  };
  png_image png = { .version = PNG_IMAGE_VERSION };
  guint8    greys[ODD * ODD];

  write_inputs ();
  dw_assert_succeeds (
      "ink () { dw outline " ON_WALLS
      "--scale=1.35 bilevel=yes dpi=300 \"$@\"; }; "
      "ink --layer-only --bits=1 -o 1.png && ink --layer-only --bits=1 -o "
      "1.TIF && "
      "ink edges-only=1 -o 8.tiff && ink edges-only=1 --bits=16 -o 16.tif");

  g_autoptr (GBytes) file = dw_test_file_bytes ("1.png");
  g_autofree guint8 *one = read_tiff ("1.TIF", ODD, 1, 300);
  g_autofree guint8 *eight = read_tiff ("8.tiff", ODD, 8, 300);
  g_autofree guint8 *sixteen = read_tiff ("16.tif", ODD, 16, 300);

  g_assert_cmpint (((const guint8 *) g_bytes_get_data (file, NULL))[24], ==, 1);
  assert_chunk ("1.png", "pHYs", DPI_600 / 2);
  g_assert_true (png_image_begin_read_from_file (&png, "1.png"));
  g_assert_true (png_image_finish_read (&png, NULL, greys, 0, NULL));
  g_assert_nonnull (memchr (greys, 0, sizeof greys));
  g_assert_cmpint (greys[0], ==, 255);
  g_assert_cmpmem (one, sizeof greys, greys, sizeof greys);
  g_assert_cmpmem (eight, sizeof greys, greys, sizeof greys);
  g_assert_cmpmem (sixteen, sizeof greys, greys, sizeof greys);

  dw_assert_fails ("dw outline " ON_WALLS "--bits=1 -o out.exr", "--bits");
  dw_assert_succeeds ("dw fog " ON_WALLS
                      "color=gray --bits=1 -o fog.png 2>&1 | "
                      "grep -q bilevel=yes");
}

static void
test_tiff_keeps_pass (void)
{
  write_inputs ();
  dw_assert_succeeds ("for kind in png tif; do "
                      "dw outline " ON_WALLS
                      "-o a.$kind --depth-out z.$kind && "
                      "dw fog --color a.$kind --depth z.$kind end=80 -o "
                      "from-$kind.png || exit; "
                      "done; cmp from-png.png from-tif.png");
  g_free (read_tiff ("z.tif", SIDE, 16, 600));
}

/* 0.36 pt are 3 pixels at 600 dpi, and 1.5 of a render that is enlarged twice.
 */
static void
test_physical_lengths (void)
{
  write_inputs ();
  dw_assert_succeeds (
      "ink () { dw outline --layer-only --depth walls.exr \"$@\"; }; "
      "ink --color page.png width=0.36pt -o pt.png && "
      "ink --color page.png width=3 -o px.png && cmp pt.png px.png && "
      "ink --scale=2 dpi=600 'width=0.127 mm' -o mm.png && "
      "ink --scale=2 dpi=600 width=1.5 -o px.png && cmp mm.png px.png");
  assert_chunk ("mm.png", "pHYs", DPI_600);
  dw_assert_fails (
      "dw outline --layer-only --depth walls.exr width=1mm -o out.png",
      "“width=1mm” needs a resolution");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/print/resolution", test_resolution);
  g_test_add_func ("/print/scale", test_scale);
  g_test_add_func ("/print/two-levels", test_two_levels);
  g_test_add_func ("/print/one-bit", test_one_bit);
  g_test_add_func ("/print/tiff-keeps-pass", test_tiff_keeps_pass);
  g_test_add_func ("/print/physical-lengths", test_physical_lengths);
  return dw_test_run_in_folder ();
}
