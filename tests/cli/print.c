/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Files for a printer: their size, their resolution and their two levels. */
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

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/print/resolution", test_resolution);
  g_test_add_func ("/print/scale", test_scale);
  g_test_add_func ("/print/two-levels", test_two_levels);
  return dw_test_run_in_folder ();
}
