/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/contents.h"
#include "io/reading.h"

static const float numbers[] = { 12.5f, -0.25f, 3, 0.5f, 1e10f };

static void
write_pixel (const char *channels)
{
  dw_test_write_exr ("file.exr",
                     &(DwTestExr){ channels, numbers, .data = { 0, 0, 1, 1 } });
}

static DwPass *
read_pixel (const char *channels, DwRole role)
{
  write_pixel (channels);
  return dw_test_read_file ("file.exr", role);
}

static void
test_depth_channels (void)
{
  static const char *const first[] = {
    "Z", "z", "Y", "R", "Z R G B A", "ViewLayer.Depth.Z", "Z N.X N.Y N.Z"
  };

  for (size_t i = 0; i < G_N_ELEMENTS (first); i++)
    {
      g_autoptr (DwPass) pass = read_pixel (first[i], DW_ROLE_DEPTH);

      dw_assert_samples (pass, 0, 12.5f);
      g_assert_cmpint (pass->transfer, ==, DW_TRANSFER_LINEAR);
    }
}

static void
test_normal_channels (void)
{
  g_autoptr (DwPass) xyz = read_pixel ("x y z", DW_ROLE_NORMAL);
  g_autoptr (DwPass) rgba = read_pixel ("R G B A", DW_ROLE_NORMAL);

  dw_assert_samples (xyz, 0, 12.5f, -0.25f, 3);
  dw_assert_samples (rgba, 0, 12.5f, -0.25f, 3, 0.5f);
}

static void
test_color_is_made_straight (void)
{
  g_autoptr (DwPass) pass = read_pixel ("R G B A Z", DW_ROLE_COLOR);

  dw_assert_samples (pass, 0, 25, -0.5f, 6, 0.5f);
}

/* AP0's red, from the ACES matrix to Rec. 709 with Bradford adaptation. */
static void
test_chromaticities (void)
{
  dw_test_write_exr ("file.exr",
                     &(DwTestExr){ "R G B", (float[]){ 4, 0, 0 },
                                   .data = { 0, 0, 1, 1 }, .aces = TRUE });

  g_autoptr (DwPass) color = dw_test_read_file ("file.exr", DW_ROLE_COLOR);
  g_autoptr (DwPass) data = dw_test_read_file ("file.exr", DW_ROLE_NORMAL);

  dw_assert_samples (color, 0.005, 4 * 2.5217f, 4 * -0.2765f, 4 * -0.0154f, 1);
  dw_assert_samples (data, 0, 4, 0, 0);
}

static void
test_wrong_channels (void)
{
  write_pixel ("X Y Z");
  dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "X, Y, Z");
  dw_assert_refused ("file.exr", DW_ROLE_COLOR, "X, Y, Z");
  write_pixel ("R G B N.X");
  dw_assert_refused ("file.exr", DW_ROLE_NORMAL, "no normal channel");
  write_pixel ("View.Normal.Z View.Mist.Z");
  dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "View.Mist (Z), View.Normal");
}

static void
test_windows (void)
{
  DwTestExr exr = { "Y",
                    (float[]){ 1, 2, 3, 4, 5, 6 },
                    { -5, 8, 3, 2 },
                    { -4, 7, 3, 2 },
                    .half = TRUE };

  dw_test_write_exr ("file.exr", &exr);

  g_autoptr (DwPass) depth = dw_test_read_file ("file.exr", DW_ROLE_DEPTH);

  dw_assert_samples (depth, 0, NAN, NAN, NAN, 2, 3, NAN);
  g_assert_cmpint (depth->storage, ==, DW_STORAGE_HALF);

  exr.display[0] = 100;
  dw_test_write_exr ("file.exr", &exr);

  g_autoptr (DwPass) beside = dw_test_read_file ("file.exr", DW_ROLE_DEPTH);

  dw_assert_samples (beside, 0, NAN, NAN, NAN, NAN, NAN, NAN);
}

static void
test_color_is_clear_outside (void)
{
  dw_test_write_exr ("file.exr",
                     &(DwTestExr){ "R G B", numbers, .data = { 1, 0, 1, 1 },
                                   .display = { 0, 0, 2, 1 } });

  g_autoptr (DwPass) pass = dw_test_read_file ("file.exr", DW_ROLE_COLOR);

  dw_assert_samples (pass, 0, 0, 0, 0, 0, 12.5f, -0.25f, 3, 1);
}

static void
test_tall (void)
{
  float ramp[20 * 600];

  for (int i = 0; i < 20 * 600; i++)
    ramp[i] = i;

  for (int tiled = 0; tiled < 2; tiled++)
    {
      dw_test_write_exr (
          "file.exr",
          &(DwTestExr){ "Z", ramp, { 3, -70, 20, 600 }, .tiled = tiled });

      g_autoptr (DwPass) pass = dw_test_read_file ("file.exr", DW_ROLE_DEPTH);

      dw_assert_sample_array (pass, ramp, G_N_ELEMENTS (ramp), 0);
    }
}

static void
test_too_large (void)
{
  dw_test_write_exr ("file.exr",
                     &(DwTestExr){ "Z", numbers, .data = { 0, 0, 1, 1 },
                                   .display = { 0, 0, 60000, 60000 } });
  dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "60000×60000");
}

/* From B44 on, the methods are lossy. */
static void
test_compressions (void)
{
  float ramp[40 * 40];

  for (int i = 0; i < 40 * 40; i++)
    ramp[i] = 64 + i % 40;

  for (int method = 0; method < 10 * 2; method++)
    {
      dw_test_write_exr ("file.exr", &(DwTestExr){ "Y",
                                                   ramp,
                                                   { 0, 0, 40, 40 },
                                                   .half = TRUE,
                                                   .tiled = method % 2,
                                                   .compression = method / 2 });

      g_autoptr (DwPass) pass = dw_test_read_file ("file.exr", DW_ROLE_DEPTH);

      dw_assert_sample_array (pass, ramp, G_N_ELEMENTS (ramp),
                              method / 2 < 6 ? 0 : 1.5);
    }
}

/* The first pixel has a faint red veil, stored after the green wall behind it.
 * The second is empty. */
static void
test_deep (void)
{
  static const float samples[] = { 0,     1, 0, 1, 9,    0.25f, 0, 0,
                                   0.25f, 2, 0, 0, 0.5f, 0.5f,  7 };

  for (int tiled = 0; tiled < 2; tiled++)
    {
      dw_test_write_exr ("file.exr",
                         &(DwTestExr){ "R G B A Z",
                                       samples,
                                       { 4, 5, 1, 3 },
                                       .tiled = tiled,
                                       .part = "deep",
                                       .counts = (unsigned[]){ 2, 0, 1 } });

      g_autoptr (DwPass) color = dw_test_read_file ("file.exr", DW_ROLE_COLOR);
      g_autoptr (DwPass) depth = dw_test_read_file ("file.exr", DW_ROLE_DEPTH);

      dw_assert_samples (color, 0, 0.25f, 0.75f, 0, 1, 0, 0, 0, 0, 0, 0, 1,
                         0.5f);
      dw_assert_samples (depth, 0, 9, NAN, 7);
    }
}

static void
test_tall_deep (void)
{
  float    ramp[20 * 70];
  unsigned counts[20 * 70];

  for (int i = 0; i < 20 * 70; i++)
    {
      ramp[i] = i + 1;
      counts[i] = 1;
    }

  for (int tiled = 0; tiled < 2; tiled++)
    {
      dw_test_write_exr ("file.exr", &(DwTestExr){ "Z",
                                                   ramp,
                                                   { -3, -9, 20, 70 },
                                                   { -3, 11, 20, 50 },
                                                   .tiled = tiled,
                                                   .part = "deep",
                                                   .counts = counts });

      g_autoptr (DwPass) pass = dw_test_read_file ("file.exr", DW_ROLE_DEPTH);

      dw_assert_sample_array (pass, ramp + 20 * 20, 20 * 50, 0);
    }
}

static void
test_chroma (void)
{
  dw_test_write_chroma_exr ("file.exr", 0.8f, 0.4f, 0.1f);

  g_autoptr (DwPass) pass = dw_test_read_file ("file.exr", DW_ROLE_COLOR);

  dw_assert_samples (pass, 0.02, 0.8f, 0.4f, 0.1f, 1, 0.8f, 0.4f, 0.1f, 1, 0.8f,
                     0.4f, 0.1f, 1, 0.8f, 0.4f, 0.1f, 1);
}

/* Passes that are expected together are read in one sweep of the file. */
static void
test_sweep (void)
{
  static const DwRole roles[] = { DW_ROLE_NORMAL, DW_ROLE_DEPTH,
                                  DW_ROLE_COLOR };
  float               samples[2 * 7];

  for (int i = 0; i < 2 * 7; i++)
    samples[i] = i + 1;
  dw_test_write_exr ("file.exr", &(DwTestExr){ "R G B Z N.X N.Y N.Z", samples,
                                               .data = { 0, 0, 2, 1 } });

  g_autoptr (DwContents) contents =
      dw_contents_open ("file.exr", NULL, NULL, NULL);
  g_auto (DwTestPasses) passes = { 0 };

  dw_contents_expect (contents, DW_ROLE_BIT (roles[0]) |
                                    DW_ROLE_BIT (roles[1]) |
                                    DW_ROLE_BIT (roles[2]));
  for (size_t i = 0; i < G_N_ELEMENTS (roles); i++)
    passes.role[roles[i]] = dw_contents_read (contents, roles[i], NULL, NULL);

  g_autoptr (DwPass) again =
      dw_contents_read (contents, DW_ROLE_DEPTH, NULL, NULL);

  dw_assert_samples (passes.role[DW_ROLE_COLOR], 0, 1, 2, 3, 1, 8, 9, 10, 1);
  dw_assert_samples (passes.role[DW_ROLE_NORMAL], 0, 5, 6, 7, 12, 13, 14);
  dw_assert_samples (passes.role[DW_ROLE_DEPTH], 0, 4, 11);
  dw_assert_samples (again, 0, 4, 11);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/exr/depth-channels", test_depth_channels);
  g_test_add_func ("/exr/normal-channels", test_normal_channels);
  g_test_add_func ("/exr/color-is-made-straight", test_color_is_made_straight);
  g_test_add_func ("/exr/chromaticities", test_chromaticities);
  g_test_add_func ("/exr/wrong-channels", test_wrong_channels);
  g_test_add_func ("/exr/windows", test_windows);
  g_test_add_func ("/exr/color-is-clear-outside", test_color_is_clear_outside);
  g_test_add_func ("/exr/tall", test_tall);
  g_test_add_func ("/exr/too-large", test_too_large);
  g_test_add_func ("/exr/compressions", test_compressions);
  g_test_add_func ("/exr/deep", test_deep);
  g_test_add_func ("/exr/tall-deep", test_tall_deep);
  g_test_add_func ("/exr/chroma", test_chroma);
  g_test_add_func ("/exr/sweep", test_sweep);
  return dw_test_run_in_folder ();
}
