/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <png.h>

#include "cli/shell.h"
#include "io/files.h"
#include "support/support.h"

/* Every 16-bit code fits once in each channel. */
#define SIDE 256
#define N_PIXELS (SIDE * SIDE)

#define EDGES "dw edges --depth step.exr "
#define ON_PNG EDGES "--color color.png "

/* Every code appears in every channel, alpha too. */
static GBytes *
write_color (const char *path, int bits)
{
  const int size = N_PIXELS * 4 * bits / 8;
  guint8   *rows = g_malloc (size);

  for (int i = 0; i < N_PIXELS * 4; i++)
    {
      const int code = i / 4 * (1 + i % 4 * 38) % 65536;

      if (bits == 16)
        rows[2 * i] = code >> 8;
      rows[bits == 16 ? 2 * i + 1 : i] = code;
    }
  dw_test_write_png (
      path, (DwTestPng){ SIDE, SIDE, bits, PNG_COLOR_TYPE_RGBA, .rows = rows });
  return g_bytes_new_take (rows, size);
}

/* step.exr is two walls that meet between the middle columns. */
static void
write_inputs (void)
{
  g_autofree float *depth = g_new (float, N_PIXELS);

  for (int i = 0; i < N_PIXELS; i++)
    depth[i] = i % SIDE < SIDE / 2 ? 5 : 50;
  dw_test_write_exr ("step.exr",
                     &(DwTestExr){ "Z", depth, .data = { 0, 0, SIDE, SIDE } });
  g_bytes_unref (write_color ("color.png", 8));
}

/* The middle of a row has a line of `ink`, and the rest is the source's. */
static void
check_row (const guint8 *row, const guint8 *source, const guint8 *ink, int size)
{
  int inked = 0;

  for (int x = 0; x < SIDE; x++)
    if (ABS (x - SIDE / 2) <= 2 && memcmp (row + x * size, ink, size) == 0)
      inked++;
    else
      g_assert_cmpmem (row + x * size, size, source + x * size, size);
  g_assert_cmpint (inked, >, 0);
}

static void
test_untouched_pixels (gconstpointer data)
{
  const int    bits = GPOINTER_TO_INT (data);
  const guint8 ink_8[] = { 0x10, 0x20, 0x30, 0xff };
  const guint8 ink_16[] = { 0x10, 0x10, 0x20, 0x20, 0x30, 0x30, 0xff, 0xff };
  g_autoptr (GBytes) source = write_color ("source.png", bits);
  int                written;

  write_inputs ();
  dw_assert_succeeds (EDGES "--color source.png -o out.png 'color=#102030'");

  g_autoptr (GBytes) result = dw_test_read_png ("out.png", &written);
  const guint8      *after = g_bytes_get_data (result, NULL);
  const guint8      *before = g_bytes_get_data (source, NULL);
  const int          size = bits / 2;

  g_assert_cmpint (written, ==, bits);
  for (int y = 0; y < SIDE; y++)
    check_row (after + y * SIDE * size, before + y * SIDE * size,
               bits == 8 ? ink_8 : ink_16, size);
}

static int
bits_after (const char *script)
{
  int bits;

  dw_assert_succeeds (script);
  g_bytes_unref (dw_test_read_png ("out.png", &bits));
  return bits;
}

static void
test_bits (void)
{
  write_inputs ();
  g_assert_cmpint (bits_after (ON_PNG "-o out.png --bits 16"), ==, 16);
  g_assert_cmpint (bits_after (ON_PNG "-o out.png --layer-only"), ==, 8);
  g_assert_cmpint (bits_after (EDGES "-o out.png --layer-only"), ==, 16);
  g_assert_cmpint (bits_after (EDGES "-o out.png --layer-only --bits=8"), ==,
                   8);
}

static void
test_exr_layer (void)
{
  float most = 0;

  write_inputs ();
  dw_assert_succeeds ("export LC_ALL=" DW_TEST_COMMA_LOCALE "; " ON_PNG
                      "--layer-only -o out.EXR 'color=#808080' intensity=0.5");

  g_autofree float *red = dw_test_read_exr ("out.EXR", "R");
  g_autofree float *alpha = dw_test_read_exr ("out.EXR", "A");

  for (int i = 0; i < N_PIXELS; i++)
    {
      g_assert_cmpfloat_with_epsilon (red[i], 0.2158605 * alpha[i], 1e-6);
      most = MAX (most, alpha[i]);
    }
  g_assert_cmpfloat (most, ==, 0.5);
  g_assert_cmpfloat (alpha[0], ==, 0);
}

static void
test_color_transfer (void)
{
  dw_test_write_png ("grey.png", (DwTestPng){ 1, 1, .rows = (guint8[]){ 51 } });
  dw_assert_succeeds ("dw edges --color grey.png -o out.exr method=luminance "
                      "color-transfer=linear");

  g_autofree float *green = dw_test_read_exr ("out.exr", "G");

  g_assert_cmpfloat (green[0], ==, 0.2f);
}

static void
test_notes (void)
{
  write_inputs ();
  dw_test_write_jpeg ("turned.jpg", 1, 1, 1, (guint8[]){ 0 }, 3, NULL);

  g_auto (DwRun) plain = dw_test_script (ON_PNG "--mist step.exr -o out.png");
  g_auto (DwRun) quiet = dw_test_script (ON_PNG "-o out.png --quiet");
  g_auto (DwRun) turned = dw_test_script (
      "dw edges --color turned.jpg -o out.png method=luminance");

  dw_assert_contains (plain.err, "40°");
  dw_assert_contains (plain.err, "does not use --mist");
  dw_assert_contains (turned.err, "“turned.jpg” was turned");
  g_assert_cmpstr (plain.out, ==, "");
  g_assert_cmpstr (quiet.err, ==, "");
  g_assert_cmpint (quiet.status, ==, 0);
}

static void
test_failures (void)
{
  static const char *const cases[][2] = {
    { "dw", "Name an effect" },
    { "dw blur", "“blur”" },
    { ON_PNG, "-o OUT" },
    { ON_PNG "-o out.png --fast", "--fast" },
    { ON_PNG "-o out.png speed=2", "“speed”" },
    { ON_PNG "-o out.png intensity=2", "intensity" },
    { ON_PNG "-o out.png intensity", "key=value" },
    { ON_PNG "-o out.png mist-layer=Z", "--mist FILE" },
    { ON_PNG "-o out.png --bits 12", "8 or 16" },
    { ON_PNG "-o out.png --bits 0", "8 or 16" },
    { ON_PNG "-o out.exr --bits 16", "for PNG" },
    { ON_PNG "-o out.gif", ".png, .jpg, .tif or .exr" },
    { ON_PNG "-o ./color.png", "also the --color file" },
    { ON_PNG "-o absent/out.png", "folder does not exist" },
    { ON_PNG "-o out.png --normal 'two\nlines %s'", "two lines %s" },
    { EDGES "-o out.png", "--layer-only" },
    { EDGES "-o out.png --color small.png", "“small.png” is 3×1" },
    { EDGES "-o out.png --color turned.jpg", "orientation tag)” is 1×2" },
    { "dw edges --color color.png -o out.png", "--depth FILE" },
    { "ulimit -f 1; " ON_PNG "-o out.png", "“out.png” cannot be written" },
  };

  write_inputs ();
  dw_test_write_jpeg ("turned.jpg", 2, 1, 1, (guint8[]){ 0, 0 }, 6, NULL);
  dw_test_write_png ("small.png",
                     (DwTestPng){ 3, 1, .rows = (guint8[3]){ 0 } });
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    dw_assert_fails (cases[i][0], cases[i][1]);
}

static void
test_names_in_c_locale (void)
{
  write_inputs ();
  dw_assert_succeeds (
      ON_PNG
      "-o out.png && cp step.exr '深 度.exr' && cp color.png "
      "\"$(printf 'caf\\351')\" && export LC_ALL=C && dw edges "
      "--depth '深 度.exr' --color caf? -o 线.png && cmp out.png 线.png");
  dw_assert_fails ("export LC_ALL=C; " EDGES "--color 颜色.png -o out.png",
                   "“颜色.png”");
  dw_assert_fails ("export LC_ALL=C; " ON_PNG "-o out.png color=红", "红");
}

static void
test_threads_and_litter (void)
{
  write_inputs ();
  dw_assert_succeeds (
      "mkdir home && cd home && export HOME=$PWD && "
      "unset BABL_INHIBIT_CACHE XDG_CACHE_HOME XDG_CONFIG_HOME "
      "XDG_DATA_HOME && "
      "for n in 1 5; do export GEGL_THREADS=$n; "
      "dw edges --depth ../step.exr --layer-only -o ../$n.exr; done && "
      "cd .. && cmp 1.exr 5.exr && rmdir home");
}

static void
test_help (void)
{
  g_auto (DwRun) version = dw_test_script ("dw --version");
  g_auto (DwRun) general = dw_test_script ("dw --help");

  g_assert_cmpstr (version.out, ==, "depthwright " DW_VERSION "\n");
  dw_assert_contains (general.out, "--object-depth");

  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autofree char *script = g_strdup_printf ("dw %s -h", (*effect)->name);
      g_auto (DwRun)   help = dw_test_script (script);

      g_assert_cmpint (help.status, ==, 0);
      dw_assert_contains (general.out, (*effect)->blurb);
      dw_assert_contains (help.out, *effect == &dw_view_effect
                                        ? "color-space=auto"
                                        : "depth-far=auto");
      for (const DwParam *param = (*effect)->params; param->key; param++)
        {
          g_autofree char *pair =
              g_strdup_printf (" %s=%s\n", param->key, param->initial);

          dw_assert_contains (help.out, pair);
        }
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_data_func ("/command/untouched-pixels/8", GINT_TO_POINTER (8),
                        test_untouched_pixels);
  g_test_add_data_func ("/command/untouched-pixels/16", GINT_TO_POINTER (16),
                        test_untouched_pixels);
  g_test_add_func ("/command/bits", test_bits);
  g_test_add_func ("/command/exr-layer", test_exr_layer);
  g_test_add_func ("/command/color-transfer", test_color_transfer);
  g_test_add_func ("/command/notes", test_notes);
  g_test_add_func ("/command/failures", test_failures);
  g_test_add_func ("/command/names-in-c-locale", test_names_in_c_locale);
  g_test_add_func ("/command/threads-and-litter", test_threads_and_litter);
  g_test_add_func ("/command/help", test_help);
  return dw_test_run_in_folder ();
}
