/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the command writes besides one picture. */
#include "cli/shell.h"
#include "io/files.h"
#include "support/support.h"

#define SIDE 64
#define N_PIXELS (SIDE * SIDE)

#define ON_WALLS "--color black.png --depth walls.exr "

/* Walls at 5 and 50 that meet between the middle columns, and one sky pixel. */
static void
write_inputs (void)
{
  static const guint8 black[N_PIXELS];
  float               depth[N_PIXELS];

  for (int i = 0; i < N_PIXELS; i++)
    depth[i] = i % SIDE < SIDE / 2 ? 5 : 50;
  depth[N_PIXELS - 1] = 1e10f;
  dw_test_write_exr ("walls.exr",
                     &(DwTestExr){ "Z", depth, .data = { 0, 0, SIDE, SIDE } });
  dw_test_write_png ("black.png", (DwTestPng){ SIDE, SIDE, .rows = black });
}

static void
test_several_pictures (void)
{
  write_inputs ();
  dw_assert_fails ("dw scan " ON_WALLS "-o out.png frames=3", "####");
  dw_assert_fails ("dw mask " ON_WALLS "-o out.png slices=2", "####");

  dw_assert_succeeds ("mkdir -p 'a####' && dw scan " ON_WALLS
                      "-o 'a####/f#####.png' frames=3 sweep-start=6 "
                      "sweep-end=51 width=4 && cd a#### && "
                      "test \"$(echo $(ls -A))\" = "
                      "'f00001.png f00002.png f00003.png' && "
                      "! cmp f00001.png f00003.png && rm * && rmdir ../a####");
  dw_assert_succeeds ("dw mask " ON_WALLS "-o s####.png slices=2 && "
                      "! cmp s0001.png s0002.png && test -f s0002.png");

  /* The first frame must not appear if the second cannot. */
  dw_assert_succeeds ("mkdir f0002.png");
  dw_assert_fails ("dw scan " ON_WALLS "-o f####.png frames=2", "f0002.png");
  dw_assert_succeeds ("rmdir f0002.png");
}

static int
first_code (const char *path)
{
  int                bits;
  g_autoptr (GBytes) rows = dw_test_read_png (path, &bits);
  const guint8      *bytes = g_bytes_get_data (rows, NULL);

  return bits == 8 ? bytes[0] : bytes[0] << 8 | bytes[1];
}

/* 5 is a twentieth of the way from 0 to 100. */
static void
test_data (void)
{
  write_inputs ();
  dw_assert_succeeds ("for type in png exr; do dw decode " ON_WALLS
                      "-o ramp.$type near=0 far=100 spacing=linear && "
                      "dw decode --depth ramp.$type -o $type.exr show=distance "
                      "|| exit; done");

  g_autofree float *ramp = dw_test_read_exr ("ramp.exr", "R");
  g_autofree float *from_png = dw_test_read_exr ("png.exr", "R");
  g_autofree float *from_exr = dw_test_read_exr ("exr.exr", "R");

  g_assert_cmpfloat_with_epsilon (ramp[0], 0.05, 1e-6);
  g_assert_cmpint (first_code ("ramp.png"), ==, 3277);
  g_assert_cmpfloat_with_epsilon (from_png[0], 5, 0.002);
  g_assert_cmpfloat_with_epsilon (from_exr[SIDE - 1], 50, 1e-4);
  dw_assert_fails ("dw decode " ON_WALLS "-o out.png show=distance", ".exr");
}

/* The near wall lies in the feather. */
static void
test_matte (void)
{
  write_inputs ();
  dw_assert_succeeds ("for type in png exr; do dw mask --depth walls.exr "
                      "-o matte.$type near=9 far=100 feather=8 || exit; done");

  g_autofree float *matte = dw_test_read_exr ("matte.exr", "R");

  g_assert_true (matte[0] > 0.05f && matte[0] < 0.95f);
  g_assert_cmpfloat_with_epsilon (first_code ("matte.png"), matte[0] * 65535,
                                  1);
}

/* Ink that the near wall owns, lying over the far one, is fogged as near. */
static void
test_depth_out (gconstpointer path)
{
  g_autofree char *script =
      g_strdup_printf ("dw outline " ON_WALLS
                       "-o ink.png --depth-out %s width=8 align=outside && "
                       "dw fog --color ink.png --depth %s --layer-only -o "
                       "fog.exr start=0 end=100",
                       (const char *) path, (const char *) path);

  write_inputs ();
  dw_assert_succeeds (script);

  g_autofree float *fog = dw_test_read_exr ("fog.exr", "A");
  const float      *row = fog + SIDE * 20;

  g_assert_cmpfloat_with_epsilon (row[0], 0.05, 1e-3);
  g_assert_cmpfloat_with_epsilon (row[SIDE / 2 + 2], 0.05, 1e-3);
  g_assert_cmpfloat_with_epsilon (row[SIDE - 1], 0.5, 1e-3);
  dw_assert_fails ("dw outline " ON_WALLS "-o out.png --depth-out ./out.png",
                   "different files");
  dw_assert_fails ("dw outline " ON_WALLS "-o out.png --depth-out walls.exr",
                   "--depth file");
}

/* Half of white fog is 187.516 in sRGB's codes. */
static void
test_dither (void)
{
  int bits, sum = 0;

  write_inputs ();
  dw_assert_succeeds ("dw fog " ON_WALLS
                      "-o out.png start=0 end=10 color=white");

  g_autoptr (GBytes) rows = dw_test_read_png ("out.png", &bits);
  const guint8      *codes = g_bytes_get_data (rows, NULL);

  for (int i = 0; i < 16 * 16; i++)
    {
      const int code = codes[(i / 16 * SIDE + i % 16) * 4];

      g_assert_true (code == 187 || code == 188);
      sum += code;
    }
  g_assert_cmpfloat_with_epsilon (sum / 256.0, 187.516, 0.03);
}

static void
test_light_under_alpha_0 (void)
{
  dw_test_write_exr ("glow.exr",
                     &(DwTestExr){ "R G B A Z", (float[]){ 2, 0, 0, 0, 4 },
                                   .data = { 0, 0, 1, 1 } });
  dw_assert_succeeds ("dw edges --passes glow.exr -o out.exr");

  g_autofree float *red = dw_test_read_exr ("out.exr", "R");
  g_autofree float *alpha = dw_test_read_exr ("out.exr", "A");

  g_assert_cmpfloat (red[0], ==, 2);
  g_assert_cmpfloat (alpha[0], ==, 0);
}

static void
test_info_with_role (void)
{
  write_inputs ();

  g_auto (DwRun) run = dw_test_script ("dw info --color black.png");

  dw_assert_contains (run.out, "  color    black.png");
}

static void
test_blank (void)
{
  write_inputs ();

  g_auto (DwRun) blank =
      dw_test_script ("dw fog start=60 end=70 sky=no + outline " ON_WALLS
                      "-o blank.png && rm blank.png");

  g_assert_cmpint (blank.status, ==, 0);
  dw_assert_contains (blank.err, "Fog draws nothing. It starts at 60, beyond "
                                 "the scene, which ends at 50.");
  g_assert_null (strstr (blank.err, "Outline"));
}

static void
test_leftovers (void)
{
  write_inputs ();

  g_auto (DwRun) longer =
      dw_test_script ("dw mask " ON_WALLS "-o l####.png slices=5");
  g_auto (DwRun) shorter = dw_test_script (
      "dw mask " ON_WALLS "-o l####.png slices=2 && test -f l0005.png");

  g_assert_null (strstr (longer.err, "earlier run"));
  g_assert_cmpint (shorter.status, ==, 0);
  dw_assert_contains (shorter.err, "3 files, from “l0003.png” on");
}

static void
test_depth_out_among_pictures (void)
{
  write_inputs ();
  dw_assert_fails ("dw scan " ON_WALLS
                   "-o n####.png frames=3 --depth-out n0002.png",
                   "both would write “n0002.png”");
  dw_assert_succeeds ("ln -s . here");
  dw_assert_fails ("dw fog " ON_WALLS "-o new.png --depth-out here/new.png",
                   "different files");
  dw_assert_succeeds ("rm here");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/products/several-pictures", test_several_pictures);
  g_test_add_func ("/products/data", test_data);
  g_test_add_func ("/products/matte", test_matte);
  g_test_add_data_func ("/products/depth-out/exr", "z.exr", test_depth_out);
  g_test_add_data_func ("/products/depth-out/png", "z.png", test_depth_out);
  g_test_add_func ("/products/dither", test_dither);
  g_test_add_func ("/products/light-under-alpha-0", test_light_under_alpha_0);
  g_test_add_func ("/products/info-with-role", test_info_with_role);
  g_test_add_func ("/products/blank", test_blank);
  g_test_add_func ("/products/leftovers", test_leftovers);
  g_test_add_func ("/products/depth-out/among-pictures",
                   test_depth_out_among_pictures);
  return dw_test_run_in_folder ();
}
