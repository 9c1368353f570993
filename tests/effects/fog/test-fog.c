/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/cards.h"

#define TOLERANCE 1e-4

static double
ramp_depth (double x, double y)
{
  return y < 4 ? SKY : 1 + x;
}

static void
test_formulas (void)
{
  g_auto (DwTestPasses) passes = depth_card (ramp_depth);
  g_autofree DwColor   *linear =
      draw ("fog", &passes, "start=10 end=60 color=#ff8000");
  g_autofree DwColor *exp1 =
      draw ("fog", &passes, "mode=exp start=10 density=0.03");
  g_autofree DwColor *exp2 =
      draw ("fog", &passes, "mode=exp2 start=10 density=0.015 strength=2");
  g_autofree DwColor *faint =
      draw ("fog", &passes, "start=10 end=60 color=#ffffff33 sky=no");

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        const int    i = y * WIDTH + x;
        const double t = fmax (ramp_depth (x + 0.5, y + 0.5) - 10, 0);

        g_assert_cmpfloat_with_epsilon (linear[i].a, fmin (t / 50, 1),
                                        TOLERANCE);
        g_assert_cmpfloat_with_epsilon (linear[i].g, 0.21586, TOLERANCE);
        g_assert_cmpfloat_with_epsilon (exp1[i].a, 1 - exp (-0.03 * t),
                                        TOLERANCE);
        g_assert_cmpfloat_with_epsilon (exp2[i].a, 1 - exp (-pow (0.03 * t, 2)),
                                        TOLERANCE);
        g_assert_cmpfloat_with_epsilon (
            faint[i].a, y < 4 ? 0 : 0.2 * fmin (t / 50, 1), TOLERANCE);
      }
}

static void
test_two_colors (void)
{
  g_auto (DwTestPasses) passes = depth_card (ramp_depth);
  g_autofree DwColor   *fog =
      draw ("fog", &passes,
            "start=1.5 end=81.5 color=red two-colors=yes near-color=blue");
  const DwColor quarter = fog[10 * WIDTH + 20];

  g_assert_cmpfloat_with_epsilon (quarter.r, 0.25, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (quarter.b, 0.75, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (quarter.a, 0.25, TOLERANCE);
}

/* Ground seen by a rolled camera, for which up is (0.6, 0.8, 0). */
static double
climb (double x, double y)
{
  return (0.6 * (x - WIDTH / 2.0) + 0.8 * (HEIGHT / 2.0 - y)) / FOCAL;
}

static double
rolled_depth (double x, double y)
{
  return climb (x, y) < -0.02 ? -EYE_HEIGHT / climb (x, y) : 100;
}

static void
test_height_fog (gconstpointer up)
{
  g_auto (DwTestPasses) passes = depth_card (rolled_depth);
  g_autofree char      *settings = g_strconcat (
           "mode=exp start=1 density=0.1 height-fog=yes height=0.8 base=0.5 up=", up,
           NULL);
  g_autofree DwColor *fog = draw ("fog", &passes, settings);
  const int           n_steps = 2000;

  /* A fitted ground is an estimate. */
  const double tolerance = g_str_equal (up, "auto") ? 0.015 : 0.002;

  for (int y = 0; y < HEIGHT; y += 3)
    for (int x = 0; x < WIDTH; x += 5)
      {
        const double step = (rolled_depth (x + 0.5, y + 0.5) - 1) / n_steps;
        double       path = 0;

        for (int i = 0; i < n_steps; i++)
          {
            const double above =
                EYE_HEIGHT - 0.5 +
                climb (x + 0.5, y + 0.5) * (1 + (i + 0.5) * step);

            path += step * exp (-fmax (above, 0) / 0.8);
          }
        g_assert_cmpfloat_with_epsilon (fog[y * WIDTH + x].a,
                                        1 - exp (-0.1 * path), tolerance);
      }
}

static double
wall_depth (double x, double y)
{
  return 30;
}

static void
test_noise (void)
{
  g_auto (DwTestPasses) passes = depth_card (wall_depth);
  g_autofree DwColor   *one =
      draw ("fog", &passes, "start=0 end=100 noise=1 noise-size=4 seed=1");
  g_autofree DwColor *again =
      draw ("fog", &passes, "start=0 end=100 noise=1 noise-size=4 seed=1");
  g_autofree DwColor *other =
      draw ("fog", &passes, "start=0 end=100 noise=1 noise-size=4 seed=2");
  double mean = 0, change = 0;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      g_assert_cmpfloat (one[i].a, ==, again[i].a);
      mean += one[i].a / (double) (WIDTH * HEIGHT);
      change += fabsf (one[i].a - other[i].a) / (double) (WIDTH * HEIGHT);
    }
  g_assert_cmpfloat_with_epsilon (mean, 0.3, 0.04);
  g_assert_cmpfloat (change, >, 0.05);
}

static void
leaf_pixel (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = 0.1f + 0.8f * dw_sat (hypotf ((float) x - 40, (float) y - 30) - 15);
}

static void
test_mist_as_it_is (void)
{
  g_auto (DwTestPasses) passes = depth_card (ramp_depth);

  assert_refused ("fog", &passes, "mode=mist", DW_ERROR_MISSING_PASS, "mist");
  passes.role[DW_ROLE_MIST] =
      dw_test_pass ("mist", WIDTH, HEIGHT, 1, leaf_pixel, NULL);

  g_autofree DwColor *with_depth = draw ("fog", &passes, "mode=mist");

  dw_test_passes_drop (&passes, DW_ROLE_DEPTH);

  g_autofree DwColor *alone = draw ("fog", &passes, "mode=mist");

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      g_assert_cmpfloat_with_epsilon (
          alone[i].a, passes.role[DW_ROLE_MIST]->pixels[i], 1e-6);
      g_assert_cmpfloat (with_depth[i].a, ==, alone[i].a);
    }
}

static double
wall_and_object_depth (double x, double y)
{
  return x < WIDTH / 2.0 ? 1.5 : wall_depth (x, y);
}

static void
test_fixed_range_keeps_frames_steady (gconstpointer settings)
{
  g_auto (DwTestPasses) first = depth_card (wall_depth);
  g_auto (DwTestPasses) second = depth_card (wall_and_object_depth);
  g_autofree DwColor   *before = draw ("fog", &first, settings);
  g_autofree DwColor   *after = draw ("fog", &second, settings);

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      if (x >= WIDTH / 2)
        g_assert_cmpfloat (before[y * WIDTH + x].a, ==, after[y * WIDTH + x].a);
  g_assert_cmpfloat (after[WIDTH - 1].a, >, after[0].a + 0.05);
}

static void
test_defaults_suit_any_size (void)
{
  g_auto (DwTestPasses) passes = depth_card (ground_depth);
  g_autofree DwColor   *small = draw ("fog", &passes, "depth-scale=0.01");
  g_autofree DwColor   *large = draw ("fog", &passes, "depth-scale=10");

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    g_assert_cmpfloat_with_epsilon (small[i].a, large[i].a, TOLERANCE);
  g_assert_cmpfloat (small[(size_t) WIDTH * (HEIGHT - 1)].a, ==, 0);
  g_assert_cmpfloat (small[(size_t) WIDTH * (HEIGHT / 2 + 1)].a, >, 0.6);
}

static void
test_refusals (void)
{
  g_auto (DwTestPasses) ramp = depth_card (ramp_depth);
  g_auto (DwTestPasses) wall = depth_card (wall_depth);

  assert_refused ("fog", &ramp, "start=20 end=10", DW_ERROR_SETTING,
                  "Raise “end”");
  assert_refused ("fog", &ramp, "start=50% end=50%", DW_ERROR_SETTING,
                  "Raise “end”");
  assert_refused ("fog", &ramp, "mode=exp density=-1", DW_ERROR_SETTING,
                  "density");
  assert_refused ("fog", &wall, "height-fog=yes", DW_ERROR_SETTING, "up");
}

/* One end of the fog is given, on the wrong side of the other's usual place. */
static void
test_auto_gives_way (void)
{
  g_auto (DwTestPasses) passes = depth_card (ramp_depth);
  g_autofree DwColor   *early = draw ("fog", &passes, "end=5");
  g_autofree DwColor   *late = draw ("fog", &passes, "start=500");
  const int             row = 10 * WIDTH;

  g_assert_cmpfloat (early[row].a, ==, 0);
  g_assert_cmpfloat (early[row + 4].a, ==, 1);
  g_assert_cmpfloat (late[row + WIDTH - 1].a, ==, 0);
  g_assert_cmpfloat (late[0].a, ==, 1);
}

/* The sun is on the first pixel. Its size away, the glow is 1/√8. */
static void
test_sun (void)
{
  g_auto (DwTestPasses) passes = depth_card (ramp_depth);
  g_autofree DwColor   *fog =
      draw ("fog", &passes,
            "start=0 end=1 color=#ff000000 sun=1 sun-point=0.5,0.5 "
            "sun-size=20 sun-color=white");
  const DwColor aside = fog[16 * WIDTH + 12];

  g_assert_cmpfloat_with_epsilon (fog[0].g, 1, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (fog[0].a, 1, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (aside.g, 1.0 / 8, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (aside.a, 1 / sqrt (8), TOLERANCE);
}

/* A figure that leans back, and fills most of the picture before a wall. */
static double
figure_depth (double x, double y)
{
  return fabs (x - WIDTH / 2.0) < 30 && y > 8 ? 2 + x / WIDTH : 6;
}

static void
test_subject_stays_clear (void)
{
  g_auto (DwTestPasses) passes = depth_card (figure_depth);
  g_autofree DwColor   *plain = draw ("fog", &passes, "");
  g_autofree DwColor   *fog = draw ("fog", &passes, "subject=yes");

  g_assert_cmpfloat (plain[30 * WIDTH + 75].a, >, 0.01);
  for (int x = 0; x < WIDTH; x++)
    g_assert_cmpfloat_with_epsilon (fog[30 * WIDTH + x].a,
                                    figure_depth (x + 0.5, 30.5) == 6, 0.01);
}

static void
test_longest_path (void)
{
  g_auto (DwTestPasses) passes = depth_card (ramp_depth);
  g_autofree DwColor   *fog =
      draw ("fog", &passes, "start=10 end=60 longest-path=25");

  /* The sky, and a depth of 35.5. */
  g_assert_cmpfloat_with_epsilon (fog[0].a, 0.5, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (fog[10 * WIDTH + 34].a, 25.5 * 25 / 50.5 / 50,
                                  TOLERANCE);
}

/* A soft disc, before a wall that wavers over the last codes of disparity. */
static double
estimated_depth (double x, double y)
{
  const double inside = 0.5 + 0.5 * tanh ((20 - hypot (x - 48, y - 32)) / 2);

  return MIN (1 / (inside + (1 + sin (x / 9)) / 255), SKY);
}

static void
test_haze_on_estimate (void)
{
  g_auto (DwTestPasses) passes = depth_card (estimated_depth);
  g_autofree DwColor   *fog = draw ("fog", &passes, "");

  g_assert_cmpfloat (fog[32 * WIDTH + 48].a, ==, 0);
  g_assert_cmpfloat_with_epsilon (fog[0].a, 0.4, 0.2);
  for (int x = 0; x < WIDTH; x++)
    g_assert_cmpfloat_with_epsilon (fog[x].a, fog[0].a, 0.02);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/fog/formulas", test_formulas);
  g_test_add_func ("/fog/two-colors", test_two_colors);
  g_test_add_data_func ("/fog/height/given-up", "0.6,0.8,0", test_height_fog);
  g_test_add_data_func ("/fog/height/found-up", "auto", test_height_fog);
  g_test_add_func ("/fog/sun", test_sun);
  g_test_add_func ("/fog/subject-stays-clear", test_subject_stays_clear);
  g_test_add_func ("/fog/longest-path", test_longest_path);
  g_test_add_func ("/fog/haze-on-estimate", test_haze_on_estimate);
  g_test_add_func ("/fog/noise", test_noise);
  g_test_add_func ("/fog/mist-as-it-is", test_mist_as_it_is);
  g_test_add_data_func ("/fog/steady/distances", "start=5 end=80",
                        test_fixed_range_keeps_frames_steady);
  g_test_add_data_func ("/fog/steady/range", "depth-near=1 depth-far=100",
                        test_fixed_range_keeps_frames_steady);
  g_test_add_func ("/fog/defaults-suit-any-size", test_defaults_suit_any_size);
  g_test_add_func ("/fog/refusals", test_refusals);
  g_test_add_func ("/fog/auto-gives-way", test_auto_gives_way);
  return dw_test_run ();
}
