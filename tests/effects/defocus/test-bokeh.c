/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a point of light turns into. */
#include "config.h"

#include "effects/defocus/chart.h"

#define MIDDLE 40

static DwChart
one_light (float value, float depth)
{
  DwChart chart =
      dw_chart_new (2 * MIDDLE + 1, 2 * MIDDLE + 1, DW_BLACK, depth);

  dw_chart_paint (&chart, MIDDLE, MIDDLE, 1, 1,
                  (DwColor){ value, value, value, 1 }, depth);
  return chart;
}

static gboolean
is_lit (const DwChart *chart, int dx, int dy)
{
  return dw_chart_result (chart, MIDDLE + dx, MIDDLE + dy).r >
         dw_chart_result (chart, MIDDLE, MIDDLE).r / 2;
}

/* The radius is a 30th of x. Only bright lights are drawn as sprites. */
static void
test_discs_grow_along_a_ramp (void)
{
  const float values[] = { 50, 0.9f };

  for (size_t i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_auto (DwChart) chart = dw_chart_new (1200, 96, DW_BLACK, 1);

      for (int x = 0; x < 1200; x++)
        dw_chart_paint (&chart, x, 0, 1, 96, DW_BLACK, 1 / (1 - x / 1500.0f));
      for (int x = 60; x < 1150; x += 90)
        *dw_chart_source (&chart, x, 48) =
            (DwColor){ values[i], values[i], values[i], 1 };
      dw_chart_blur (&chart, "focus=1 radius=50");

      for (int x = 60; x < 1150; x += 90)
        {
          const double radius = x / 30.0;
          const double level = values[i] / (G_PI * radius * radius);
          const DwDisc disc = dw_chart_disc (&chart, x, 48, 44);

          g_assert_cmpfloat_with_epsilon (disc.energy / values[i], 1, 0.02);
          g_assert_cmpfloat_with_epsilon (disc.radius_y, radius,
                                          0.3 + 0.02 * radius);
          for (int dx = (int) (-0.6 * radius); dx <= 0.6 * radius; dx++)
            g_assert_cmpfloat_with_epsilon (
                dw_chart_result (&chart, x + dx, 48).r / level, 1, 0.08);
        }
    }
}

static void
test_blades_and_rotation (void)
{
  g_auto (DwChart) chart = one_light (50, DW_FAR);

  /* A square on its corner holds |x| + |y| < 11. */
  dw_chart_blur (&chart, "focus=1 radius=11 blades=4");
  g_assert_true (is_lit (&chart, 0, -9) && is_lit (&chart, 5, 5));
  g_assert_false (is_lit (&chart, 6, 6));
  g_assert_cmpfloat_with_epsilon (dw_chart_result (&chart, MIDDLE, MIDDLE).r,
                                  50.0 / (2 * 11 * 11), 0.005);

  dw_chart_blur (&chart, "focus=1 radius=11 blades=4 rotation=45");
  g_assert_true (is_lit (&chart, 7, 7));
  g_assert_false (is_lit (&chart, 0, -9));

  dw_chart_blur (&chart, "focus=1 radius=11 blades=4 roundness=1");
  g_assert_true (is_lit (&chart, 7, 7) && is_lit (&chart, 0, -10));

  /* Anticlockwise, a corner that pointed up points left. */
  dw_chart_blur (&chart, "focus=1 radius=11 blades=3 rotation=90");
  g_assert_true (is_lit (&chart, -8, 0));
  g_assert_false (is_lit (&chart, 8, 0));
}

static void
test_near_iris_is_upside_down (void)
{
  g_auto (DwChart) far = one_light (50, DW_FAR);
  g_auto (DwChart) near = one_light (50, 0.5f);

  dw_chart_blur (&far, "focus=1 radius=20 blades=3");
  dw_chart_blur (&near, "focus=1 radius=20 blades=3");
  g_assert_true (is_lit (&far, 0, -14) && !is_lit (&far, 0, 14));
  g_assert_true (is_lit (&near, 0, 14) && !is_lit (&near, 0, -14));
}

static void
test_aspect_keeps_the_area (void)
{
  g_auto (DwChart) chart = one_light (0.9f, DW_FAR);

  dw_chart_blur (&chart, "focus=1 radius=10 aspect=0.25");

  const DwDisc disc = dw_chart_disc (&chart, MIDDLE, MIDDLE, 30);

  g_assert_cmpfloat_with_epsilon (disc.radius_x, 5, 0.2);
  g_assert_cmpfloat_with_epsilon (disc.radius_y, 20, 0.2);
}

/* Its pixels are four times as wide as they are high. */
static void
test_round_on_the_display (void)
{
  g_auto (DwChart) chart = one_light (0.9f, DW_FAR);

  dw_chart_blur (&chart, "focus=1 radius=10 pixel-aspect=4");

  const DwDisc disc = dw_chart_disc (&chart, MIDDLE, MIDDLE, 30);

  g_assert_cmpfloat_with_epsilon (disc.radius_y / disc.radius_x, 4, 0.2);
}

/* The bar is 8 to 12 pixels right of the light, and 20 nearer in radius. So it
 * hides the lens from 0.4 to 0.6, which is 4 to 6 pixels into the disc. */
static void
test_bar_cuts_its_shape_from_a_disc (void)
{
  g_auto (DwChart) chart = one_light (1000, DW_FAR);
  const double     level = 1000 / (G_PI * 10 * 10);

  dw_chart_paint (&chart, MIDDLE + 8, 0, 5, chart.height, DW_BLACK, 0.5f);
  dw_chart_blur (&chart, "focus=1 radius=10");
  for (int dx = -8; dx <= 8; dx++)
    if (dx != 4 && dx != 6)
      g_assert_cmpfloat_with_epsilon (
          dw_chart_result (&chart, MIDDLE + dx, MIDDLE).r / level, dx != 5,
          0.03);
}

static void
test_sharp_edge_cuts_a_disc (void)
{
  g_auto (DwChart) chart = one_light (1000, DW_FAR);

  dw_chart_paint (&chart, MIDDLE + 7, 0, 30, chart.height, DW_BLACK, 1);
  dw_chart_blur (&chart, "focus=1 radius=24");
  g_assert_cmpfloat_with_epsilon (
      dw_chart_result (&chart, MIDDLE + 6, MIDDLE).r, 1000 / (G_PI * 24 * 24),
      0.02);
  g_assert_cmpfloat (dw_chart_result (&chart, MIDDLE + 7, MIDDLE).r, <, 1e-4);
}

static void
test_boost_is_in_stops (void)
{
  g_auto (DwChart) chart = one_light (1, DW_FAR);

  dw_chart_blur (&chart, "focus=1 radius=10 highlight-boost=3");
  g_assert_cmpfloat_with_epsilon (
      dw_chart_disc (&chart, MIDDLE, MIDDLE, 20).energy, 8, 0.05);

  dw_chart_blur (&chart, "focus=1 radius=10");
  g_assert_cmpfloat_with_epsilon (
      dw_chart_disc (&chart, MIDDLE, MIDDLE, 20).energy, 1, 0.01);

  g_auto (DwChart) unclipped = one_light (5, DW_FAR);

  dw_chart_blur (&unclipped, "focus=1 radius=10 highlight-boost=3");
  g_assert_cmpfloat_with_epsilon (
      dw_chart_disc (&unclipped, MIDDLE, MIDDLE, 20).energy, 5, 0.05);
}

static void
test_boost_spares_the_dim_the_sharp_and_the_large (void)
{
  g_auto (DwChart) dim = one_light (0.7f, DW_FAR);
  g_auto (DwChart) sharp = one_light (1, 1);
  g_auto (DwChart) large = one_light (0, DW_FAR);

  dw_chart_blur (&dim, "focus=1 radius=10 highlight-boost=3");
  g_assert_cmpfloat_with_epsilon (
      dw_chart_disc (&dim, MIDDLE, MIDDLE, 20).energy, 0.7, 0.01);
  dw_chart_blur (&dim,
                 "focus=1 radius=10 highlight-boost=3 highlight-threshold=0.3");
  g_assert_cmpfloat (dw_chart_disc (&dim, MIDDLE, MIDDLE, 20).energy, >, 2);

  dw_chart_blur (&sharp, "focus=1 radius=10 highlight-boost=3");
  g_assert_cmpfloat (dw_chart_result (&sharp, MIDDLE, MIDDLE).r, ==, 1);

  dw_chart_paint (&large, 0, 0, MIDDLE, large.height, DW_WHITE, DW_FAR);
  dw_chart_blur (&large, "focus=1 radius=10 highlight-boost=3");
  g_assert_cmpfloat_with_epsilon (dw_chart_result (&large, MIDDLE, MIDDLE).r,
                                  dw_disc_beyond (0.5, 10), 0.01);
}

static void
test_clipped_light_takes_its_rims_hue (void)
{
  g_auto (DwChart) chart = one_light (0, DW_FAR);

  dw_chart_paint (&chart, MIDDLE - 1, MIDDLE - 1, 3, 3,
                  (DwColor){ 0.2f, 0, 0, 1 }, DW_FAR);
  *dw_chart_source (&chart, MIDDLE, MIDDLE) = DW_WHITE;
  dw_chart_blur (&chart, "focus=1 radius=10 highlight-boost=6");

  const DwColor disc = dw_chart_result (&chart, MIDDLE, MIDDLE);

  g_assert_cmpfloat (disc.r, >, 5 * disc.b);
}

static void
test_dead_pixel_leaves_no_disc (void)
{
  g_auto (DwChart) chart =
      dw_chart_new (64, 64, (DwColor){ 0.5f, 0.5f, 0.5f, 1 }, DW_FAR);

  dw_chart_paint (&chart, 30, 30, 1, 1, (DwColor){ -INFINITY, NAN, -65504, 1 },
                  DW_FAR);
  dw_chart_blur (&chart, "focus=1 radius=6");
  g_assert_cmpfloat_with_epsilon (dw_chart_result (&chart, 32, 30).r, 0.5,
                                  0.01);
  g_assert_cmpfloat_with_epsilon (dw_chart_result (&chart, 32, 30).b, 0.5,
                                  0.01);
}

/* A running sum's rounding would leave a streak to the right of each. */
static void
test_hot_pixels_leave_no_streak (void)
{
  const float levels[] = { 65504, 1e8f, INFINITY };

  for (size_t i = 0; i < G_N_ELEMENTS (levels); i++)
    for (int size = 1; size <= 13; size += 12)
      {
        g_auto (DwChart) chart =
            dw_chart_new (160, 64, (DwColor){ 0.01f, 0.01f, 0.01f, 1 }, DW_FAR);

        dw_chart_paint (&chart, 20, 26, size, size,
                        (DwColor){ levels[i], 1, 1, 1 }, DW_FAR);
        dw_chart_blur (&chart,
                       size == 1 ? "focus=1 radius=4" : "focus=1 radius=9");
        g_assert_cmpfloat (dw_chart_result (&chart, 18, 26).r, >, 10);
        for (int y = 0; y < 64; y++)
          for (int x = 48; x < 160; x++)
            g_assert_cmpfloat_with_epsilon (dw_chart_result (&chart, x, y).r,
                                            0.01, 1e-3);
      }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/defocus/discs-grow-along-a-ramp",
                   test_discs_grow_along_a_ramp);
  g_test_add_func ("/defocus/blades-and-rotation", test_blades_and_rotation);
  g_test_add_func ("/defocus/near-iris-is-upside-down",
                   test_near_iris_is_upside_down);
  g_test_add_func ("/defocus/aspect-keeps-the-area",
                   test_aspect_keeps_the_area);
  g_test_add_func ("/defocus/dead-pixel-leaves-no-disc",
                   test_dead_pixel_leaves_no_disc);
  g_test_add_func ("/defocus/round-on-the-display", test_round_on_the_display);
  g_test_add_func ("/defocus/bar-cuts-its-shape-from-a-disc",
                   test_bar_cuts_its_shape_from_a_disc);
  g_test_add_func ("/defocus/sharp-edge-cuts-a-disc",
                   test_sharp_edge_cuts_a_disc);
  g_test_add_func ("/defocus/boost-is-in-stops", test_boost_is_in_stops);
  g_test_add_func ("/defocus/boost-spares-the-dim-the-sharp-and-the-large",
                   test_boost_spares_the_dim_the_sharp_and_the_large);
  g_test_add_func ("/defocus/clipped-light-takes-its-rims-hue",
                   test_clipped_light_takes_its_rims_hue);
  g_test_add_func ("/bokeh/hot-pixels-leave-no-streak",
                   test_hot_pixels_leave_no_streak);
  return dw_test_run ();
}
