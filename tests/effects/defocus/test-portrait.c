/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a photo needs: its subject, its real lights, and its grain. */
#include "config.h"

#include "effects/defocus/chart.h"
#include "stack/auto-values.h"

#define SIDE 192

static const DwColor grey = { 0.25f, 0.25f, 0.25f, 1 };

static double
found (const DwChart *chart, const char *text, const char *key, double scale)
{
  g_autoptr (DwRender) render =
      dw_chart_prepare (chart, "defocus", text, scale);
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (DwSettings) values = dw_auto_values (render, settings);

  return g_ascii_strtod (dw_settings_get (values, key), NULL);
}

/* A wall at 20, and a floor that comes from there to 1.5 at the bottom. */
static DwChart
yard (void)
{
  DwChart chart = dw_chart_new (SIDE, SIDE, grey, 20);

  for (int y = SIDE / 2; y < SIDE; y++)
    dw_chart_paint (&chart, 0, y, SIDE, 1, grey,
                    1 / dw_mix (1 / 20.0f, 1 / 1.5f, 2.0f * y / SIDE - 1));
  return chart;
}

/* One whose left side is at `near`, and right side at `far`. */
static void
add_figure (DwChart *chart, int left, float near, float far)
{
  for (int x = 0; x < 36; x++)
    dw_chart_paint (chart, left + x, 30, 1, 110, DW_RED,
                    dw_mix (near, far, x / 35.0f));
}

static void
test_subject_is_covered_at_any_size (void)
{
  g_auto (DwChart) chart = yard ();

  /* Off centre, with a nearer bush at the other side. */
  add_figure (&chart, 30, 2.6f, 3.2f);
  dw_chart_paint (&chart, SIDE - 24, 0, 24, SIDE, grey, 1);

  const double near = found (&chart, "subject=yes", "subject-near", 1);
  const double far = found (&chart, "subject=yes", "subject-far", 1);

  g_assert_true (near > 1.6 && near <= 2.6);
  g_assert_true (far >= 3.2 && far < 4);
  g_assert_cmpfloat_with_epsilon (
      found (&chart, "subject=yes", "subject-far", 0.6), far, 0.1);
}

static void
test_focus_picks_a_subject (void)
{
  g_auto (DwChart) pair = yard ();
  g_auto (DwChart) apart = yard ();

  add_figure (&pair, 40, 2.5f, 2.5f);
  add_figure (&pair, 110, 3.2f, 3.2f);
  g_assert_cmpfloat (found (&pair, "subject=yes", "subject-far", 1), >, 3.2);

  add_figure (&apart, 70, 1.5f, 1.6f);
  add_figure (&apart, 130, 4, 4.6f);
  g_assert_cmpfloat (found (&apart, "subject=yes", "subject-far", 1), <, 2.5);
  g_assert_cmpfloat (found (&apart, "subject=yes focus=4.2", "subject-far", 1),
                     >, 4.6);
  g_assert_cmpfloat (found (&apart, "subject=yes focus=4.2", "subject-near", 1),
                     >, 2.5);
}

static void
beside_the_middle (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = x >= 130 && x < 166 && y >= 30 && y < 90;
}

static void
test_matte_names_the_subject (void)
{
  g_auto (DwChart) chart = yard ();

  add_figure (&chart, 70, 1.5f, 1.6f);
  add_figure (&chart, 130, 4, 4);
  chart.passes.role[DW_ROLE_MATTE] =
      dw_test_pass ("matte", SIDE, SIDE, 1, beside_the_middle, NULL);
  g_assert_cmpfloat_with_epsilon (found (&chart, "subject=yes", "focus", 1), 4,
                                  0.01);
}

static void
test_close_wall_is_blurred_as_much (void)
{
  for (int wall = 3; wall <= 300; wall *= 100)
    {
      g_auto (DwChart) chart = dw_chart_new (SIDE, SIDE, grey, wall);

      add_figure (&chart, 70, 2, 2.1f);
      g_assert_cmpfloat_with_epsilon (
          found (&chart, "subject=yes", "radius", 1) *
              (1 - found (&chart, "subject=yes", "subject-far", 1) / wall),
          0.016 * SIDE, 0.05);
    }
}

/* What the boost multiplies a bright patch by. */
static double
gain (int width, int height, DwColor color)
{
  g_auto (DwChart) chart = dw_chart_new (64, 400, DW_BLACK, DW_FAR);

  dw_chart_paint (&chart, 30, 200 - height / 2, width, height, color, DW_FAR);
  dw_chart_blur (&chart, "focus=1 radius=8 highlight-boost=3");
  return dw_chart_disc (&chart, 31, 200, 30).energy /
         (width * height * color.r);
}

static void
test_boost_takes_only_lights (void)
{
  g_assert_cmpfloat_with_epsilon (gain (3, 3, DW_WHITE), 8, 0.1);
  g_assert_cmpfloat_with_epsilon (gain (2, 40, DW_WHITE), 1, 0.02);

  /* Sunlit skin, and white cloth. */
  g_assert_cmpfloat_with_epsilon (gain (3, 3, (DwColor){ 1, 0.8f, 0.6f, 1 }), 1,
                                  0.02);
  g_assert_cmpfloat_with_epsilon (
      gain (3, 3, (DwColor){ 0.88f, 0.88f, 0.88f, 1 }), 1, 0.02);
}

/* The top is in focus. The left is dark, the right bright with twice the noise,
 * and the first rows have strong stripes. Grains are `size` pixels a side. */
static DwChart
noisy_wall (double deviation, int size)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  DwChart           chart = dw_chart_new (SIDE, SIDE, grey, 1);

  for (int y = 0; y < SIDE; y += size)
    for (int x = 0; x < SIDE; x += size)
      {
        const int   bright = x >= SIDE / 2;
        const float light = (bright ? 0.47f : 0.1f) +
                            (y < 48 && x % 4 < 2 ? 0.1f : 0) +
                            (float) (deviation * (1 + bright) * sqrt (3) *
                                     g_rand_double_range (random, -1, 1));

        dw_chart_paint (&chart, x, y, size, size,
                        (DwColor){ light, light, light, 1 },
                        y < SIDE / 2 ? 1 : DW_FAR);
      }
  return chart;
}

/* The standard deviation in a blurred square, from pixels `apart`. */
static double
blurred_noise (const DwChart *chart, int left, int apart)
{
  double sum = 0;

  for (int y = 116; y < 176; y++)
    for (int x = left; x < left + 60; x++)
      sum += pow (dw_chart_result (chart, x, y).g -
                      dw_chart_result (chart, x + apart, y).g,
                  2);
  return sqrt (sum / (2 * 60 * 60));
}

static void
test_grain_matches_the_photo (void)
{
  g_auto (DwChart) fine = noisy_wall (0.01, 1);
  g_auto (DwChart) coarse = noisy_wall (0.01, 2);
  g_auto (DwChart) clean = noisy_wall (0, 1);

  dw_chart_blur (&fine, "focus=1 radius=8");
  g_assert_cmpfloat (blurred_noise (&fine, 12, 4), <, 0.001);

  dw_chart_blur (&fine, "focus=1 radius=8 grain=1");
  g_assert_cmpfloat_with_epsilon (blurred_noise (&fine, 12, 4), 0.01, 0.0015);
  g_assert_cmpfloat_with_epsilon (blurred_noise (&fine, 112, 4), 0.02, 0.003);
  g_assert_cmpfloat_with_epsilon (blurred_noise (&fine, 12, 1), 0.01, 0.0015);
  g_assert_cmpfloat (dw_chart_result (&fine, 40, 60).g, ==,
                     dw_chart_source (&fine, 40, 60)->g);

  /* Half of all neighbours share a grain. */
  dw_chart_blur (&coarse, "focus=1 radius=8 grain=1");
  g_assert_cmpfloat_with_epsilon (blurred_noise (&coarse, 12, 1) /
                                      blurred_noise (&coarse, 12, 4),
                                  sqrt (0.5), 0.1);

  dw_chart_blur (&clean, "focus=1 radius=8 grain=1");
  g_assert_cmpfloat (blurred_noise (&clean, 12, 4), <, 1e-5);
}

/* Only the bright light is a sprite. The barrel's circles are 0.55 radii to
 * each side in a corner, and 0.4 at the light; it lies on the diagonal. */
static void
test_cats_eye_lies_across_the_diagonal (void)
{
  for (int value = 1; value <= 100; value *= 100)
    {
      g_auto (DwChart) chart = dw_chart_new (256, 256, DW_BLACK, DW_FAR);

      dw_chart_source (&chart, 32, 32)->r = value;
      dw_chart_blur (&chart, "focus=1 radius=11 cat-eye=1");

      const float middle = dw_chart_result (&chart, 32, 32).r;

      g_assert_cmpfloat_with_epsilon (
          dw_chart_disc (&chart, 32, 32, 14).energy / value, 1, 0.03);
      g_assert_cmpfloat (dw_chart_result (&chart, 38, 26).r, >, 0.9 * middle);
      g_assert_cmpfloat (dw_chart_result (&chart, 36, 36).r, >, 0.9 * middle);
      g_assert_cmpfloat (dw_chart_result (&chart, 38, 38).r, <, 0.1 * middle);
    }
}

static void
test_cats_eye_keeps_a_wall_even (void)
{
  g_auto (DwChart) chart = dw_chart_new (300, 130, grey, DW_FAR);

  dw_chart_blur (&chart, "focus=1 radius=18 cat-eye=1 rim=1");
  for (int i = 0; i < 300 * 130; i++)
    g_assert_cmpfloat_with_epsilon (chart.result[i].g, grey.g, 1e-4);
}

static double
edge_over_middle (const char *settings)
{
  g_auto (DwChart) chart = dw_chart_new (41, 41, DW_BLACK, DW_FAR);

  *dw_chart_source (&chart, 20, 20) = DW_WHITE;
  dw_chart_blur (&chart, settings);
  g_assert_cmpfloat_with_epsilon (dw_chart_disc (&chart, 20, 20, 15).energy, 1,
                                  0.01);
  return dw_chart_result (&chart, 30, 20).r /
         dw_chart_result (&chart, 20, 20).r;
}

static void
test_rim (void)
{
  g_assert_cmpfloat (edge_over_middle ("focus=1 radius=11 rim=-1"), <, 0.2);
  g_assert_cmpfloat_with_epsilon (edge_over_middle ("focus=1 radius=11"), 1,
                                  0.01);
  g_assert_cmpfloat (edge_over_middle ("focus=1 radius=11 rim=1"), >, 2);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/defocus/subject-is-covered-at-any-size",
                   test_subject_is_covered_at_any_size);
  g_test_add_func ("/defocus/focus-picks-a-subject",
                   test_focus_picks_a_subject);
  g_test_add_func ("/defocus/matte-names-the-subject",
                   test_matte_names_the_subject);
  g_test_add_func ("/defocus/close-wall-is-blurred-as-much",
                   test_close_wall_is_blurred_as_much);
  g_test_add_func ("/defocus/boost-takes-only-lights",
                   test_boost_takes_only_lights);
  g_test_add_func ("/defocus/grain-matches-the-photo",
                   test_grain_matches_the_photo);
  g_test_add_func ("/defocus/cats-eye-lies-across-the-diagonal",
                   test_cats_eye_lies_across_the_diagonal);
  g_test_add_func ("/defocus/cats-eye-keeps-a-wall-even",
                   test_cats_eye_keeps_a_wall_even);
  g_test_add_func ("/defocus/rim", test_rim);
  return dw_test_run ();
}
