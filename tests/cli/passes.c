/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Multilayer files, presets and `info`. */
#include <png.h>

#include "cli/shell.h"
#include "io/reading.h"
#include "support/support.h"

#define DISTANCE "dw decode show=distance -o out.exr "

static void
write_inputs (void)
{
  dw_test_write_exr (
      "all.exr",
      &(DwTestExr){ "A.Combined.R A.Combined.G A.Combined.B A.Depth.Z A.Glow.V "
                    "B.Depth.Z",
                    (float[]){ 0.5f, 0.5f, 0.5f, 4, 6, 8 },
                    .data = { 0, 0, 1, 1 }, .attributes = "CameraFov=30" });
  dw_test_write_exr (
      "z.exr", &(DwTestExr){ "Z", (float[]){ 12 }, .data = { 0, 0, 1, 1 } });
}

static float
red_after (const char *script)
{
  dw_assert_succeeds (script);

  g_autofree float *red = dw_test_read_exr ("out.exr", "R");

  return red[0];
}

static void
test_misplaced_file (void)
{
  write_inputs ();
  dw_assert_fails ("dw fog all.exr -o out.png", "Put a flag before it");
  dw_assert_fails ("dw fog absent.exr -o out.png", "is not a setting");
  dw_assert_fails ("dw fog --color all.exr -o out.png", "as --passes");
  dw_assert_fails ("dw fog --color z.exr -o out.png", "needs --depth");
}

static void
test_info_splits_only_depth (void)
{
  static const guint8 rows[64 * 16] = { 0 };

  dw_test_write_png ("two.png",
                     (DwTestPng){ 64, 16, 8, PNG_COLOR_TYPE_GRAY, rows });
  dw_assert_succeeds (
      "dw info --depth two.png layout=depth-right | grep 32×16");
  dw_assert_succeeds (
      "dw info --color two.png layout=depth-right | grep 64×16");
}

static void
test_choice (void)
{
  write_inputs ();
  g_assert_cmpfloat (red_after (DISTANCE "--passes all.exr"), ==, 4);
  g_assert_cmpfloat (red_after (DISTANCE "--depth all.exr"), ==, 4);
  g_assert_cmpfloat (red_after (DISTANCE "--passes all.exr view-layer=B"), ==,
                     8);
  g_assert_cmpfloat (red_after (DISTANCE "--passes all.exr --color all.exr "
                                         "depth-layer=Glow"),
                     ==, 6);
  g_assert_cmpfloat (red_after (DISTANCE "--passes all.exr --depth z.exr"), ==,
                     12);
  dw_assert_succeeds ("grep -q fov=30 out.exr");

  /* A quarter of black fog over the file's own colour. */
  g_assert_cmpfloat_with_epsilon (
      red_after (
          "dw fog --passes all.exr -o out.exr start=0 end=16 color=black"),
      0.375, 1e-4);
}

static void
test_failures (void)
{
  write_inputs ();
  dw_assert_fails ("dw fog --passes all.exr -o out.png mode=mist",
                   "no mist channel");
  dw_assert_fails ("dw fog --passes all.exr -o out.png view-layer=C", "A, B");
  dw_assert_fails ("dw mask -o out.png objects=Van", "no pass");
  dw_assert_succeeds (
      "dw mask --id z.exr id-layer=Z -o out.png objects=7 2>&1 | grep "
      "'Nothing that is named shows'");
  dw_assert_fails ("dw fog --passes all.exr -o all.exr", "--passes file");
  dw_assert_fails ("dw merge --passes all.exr -o out.png", "--object-color");
  dw_assert_fails ("dw fog --passes all.exr -o out.png preset=absent",
                   "absent");
  dw_assert_fails ("dw info", "Name the files");
  dw_assert_fails ("dw info all.exr width=2", "“width”");
  dw_assert_succeeds ("head -c -2 z.exr >cut.exr");
  dw_assert_fails ("dw info cut.exr", "“cut.exr” is damaged");
}

static void
test_info (void)
{
  write_inputs ();

  g_auto (DwRun) run =
      dw_test_script ("dw info all.exr absent.exr z.exr view-layer=B");

  dw_assert_contains (run.out, "all.exr: EXR, 1×1\n");
  dw_assert_contains (run.out, "view-layer=B (of A, B)");
  dw_assert_contains (run.out, "depth    B.Depth (Z; float)");
  dw_assert_contains (run.out, "unused   A.Glow");
  dw_assert_contains (run.out, "fov=30");
  dw_assert_contains (run.out, "z.exr: EXR");
  dw_assert_contains (run.err, "“absent.exr”");
  g_assert_cmpint (run.status, ==, 1);
}

static void
test_presets (void)
{
  const DwPreset  *preset = dw_effect_find ("fog")->presets;
  g_autofree char *script = g_strdup_printf (
      "dw fog --passes all.exr -o a.exr preset=%s start=1 && "
      "dw fog --passes all.exr -o b.exr %s start=1 && "
      "dw fog --passes all.exr -o c.exr start=1 && "
      "cmp a.exr b.exr && ! cmp a.exr c.exr && dw fog --help | grep preset=%s",
      preset->name, preset->settings, preset->name);

  write_inputs ();
  dw_assert_succeeds (script);
}

static void
test_keeps_pixel_aspect (void)
{
  write_inputs ();
  dw_assert_succeeds ("dw outline --passes all.exr pixel-aspect=2 -o wide.exr "
                      "--depth-out z.png && "
                      "dw view --color wide.exr -o wide.png && "
                      "dw fog --color wide.png --depth z.exr -o out.png");

  g_autoptr (DwPass) depth = dw_test_read_file ("z.png", DW_ROLE_DEPTH);
  g_autoptr (DwPass) color = dw_test_read_file ("out.png", DW_ROLE_COLOR);

  g_assert_cmpstr (dw_settings_get (depth->tag, "pixel-aspect"), ==, "2");
  g_assert_cmpstr (dw_settings_get (color->tag, "pixel-aspect"), ==, "2");
}

/* A red picture, whose alpha rises towards the bottom as disparity does. */
static void
test_depth_in_alpha (void)
{
  guint8 rows[32][32][4];

  for (int i = 0; i < 32 * 32; i++)
    memcpy (rows[i / 32][i % 32], (guint8[]){ 255, 0, 0, 4 + i / 32 * 8 }, 4);
  dw_test_write_png (
      "rgbd.png",
      (DwTestPng){ 32, 32, .type = PNG_COLOR_TYPE_RGBA, .rows = rows[0][0] });

  /* An EXR is premultiplied, so this is the alpha too. */
  g_assert_cmpfloat (
      red_after (
          "dw fog --color rgbd.png --depth rgbd.png color=red -o out.exr"),
      ==, 1);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/passes/choice", test_choice);
  g_test_add_func ("/passes/misplaced-file", test_misplaced_file);
  g_test_add_func ("/passes/info-splits-only-depth",
                   test_info_splits_only_depth);
  g_test_add_func ("/passes/failures", test_failures);
  g_test_add_func ("/passes/info", test_info);
  g_test_add_func ("/passes/presets", test_presets);
  g_test_add_func ("/passes/depth-in-alpha", test_depth_in_alpha);
  g_test_add_func ("/passes/keeps-pixel-aspect", test_keeps_pixel_aspect);
  return dw_test_run_in_folder ();
}
