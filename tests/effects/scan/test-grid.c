/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The scan's grid and glow. */
#include "config.h"

#include "support/raycast.h"

#define SIDE 200

/* Seen from 30° above, with 20 pixels to a unit: a floor whose depth is 20 in
 * the middle. A step of 1 along it is 10 rows, and √¾ in depth. */
static DwTestPasses
floor_from_above (void)
{
  const DwTestShape floor = { DW_TEST_PLANE,
                              { 0, 0, -20 },
                              { 0, sqrt (0.75), 0.5 } };

  return dw_test_raycast ((DwTestView){ SIDE, SIDE, .ortho_height = 10 },
                          &floor, 1);
}

static double
off_line (double place)
{
  return fabs (place - round (place));
}

/* A sphere round the middle of the floor, with cells of 2. */
static void
test_lines_lie_on_the_floor (void)
{
  g_auto (DwTestPasses) passes = floor_from_above ();
  g_autofree DwColor   *layer = dw_test_layer (
        "scan", &passes,
        "shape=sphere center=100,100 center-depth=20 radius=4.5 width=2 grid=0.3 "
          "grid-size=2 grid-line=0.2 grid-trail=4 grid-fill=0.1");
  int checked = 0;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        const double across = (x - 99.5) / 20, along = (99.5 - y) / 10;
        const double behind = 4.5 - hypot (across, along);
        const double off = fmin (off_line (across / 2), off_line (along / 2));
        const double light = 0.1 * fmax (1 - behind / 2, 0) +
                             0.3 * 2.5 * fmax (1 - behind / 0.7, 0) +
                             0.3 * (off < 0.1) * fmax (1 - behind / 4, 0);

        if (fabs (off - 0.1) < 0.04 || fabs (behind) < 0.06 ||
            fabs (behind - 0.7) < 0.06 || light > 1)
          continue;
        g_assert_cmpfloat_with_epsilon (layer[y * SIDE + x].a,
                                        behind > 0 ? light : 0, 0.003);
        checked += behind > 0 && off < 0.1;
      }
  g_assert_cmpint (checked, >, 2000);
}

/* Between the lines, the layer is black; it ends with the trail. */
static void
test_shade (void)
{
  g_auto (DwTestPasses) passes = floor_from_above ();
  g_autofree DwColor   *layer = dw_test_layer (
        "scan", &passes,
        "distance=25 grid=1 grid-size=0.1 grid-line=0 grid-fill=0 grid-trail=8 "
          "grid-shade=0.8");

  for (int y = 0; y < SIDE; y++)
    {
      const double  behind = 25 - (20 + (99.5 - y) / 10 * sqrt (0.75));
      const double  t = CLAMP (1.4 * (1 - behind / 8), 0, 1);
      const DwColor pixel = layer[y * SIDE + 60];

      if (fabs (behind) < 0.1)
        continue;
      g_assert_cmpfloat_with_epsilon (
          pixel.a, behind > 0 ? 0.8 * t * t * (3 - 2 * t) : 0, 0.003);
      g_assert_cmpfloat (pixel.r * pixel.a, ==, 0);
    }
}

/* A hard band over rows 80 to 120, at full size and as a half-size preview. */
static void
test_glow (void)
{
  static const double    deviations[] = { 0.08 * 50, 0.2 * 50, 0.5 * 50 };
  g_auto (DwTestPasses)  passes = floor_from_above ();
  g_autoptr (DwScene)    full = dw_test_load (&passes, "", NULL);
  g_autoptr (DwSettings) settings = dw_test_settings (
      "distance=21.73205 width=3.4641 softness=0 glow=0.8 glow-radius=50");

  for (int shrink = 1; shrink <= 2; shrink++)
    {
      g_autoptr (DwScene) scene =
          dw_scene_scale (full, 1.0 / shrink, NULL, NULL);
      g_autoptr (DwRender) render =
          dw_render_new (dw_effect_find ("scan"), settings, scene, NULL, NULL);
      g_autofree DwColor *layer =
          dw_render_picture (render, 0, NULL, NULL, NULL);

      for (int y = 0; y < scene->height; y++)
        {
          const double  row = (y + 0.5) * shrink;
          const DwColor pixel = layer[(size_t) y * scene->width];
          double        light = row > 80 && row < 120;

          for (int n = 0; n < 3; n++)
            light += 0.8 / 6 *
                     (erf ((row - 80) / (G_SQRT2 * deviations[n])) -
                      erf ((row - 120) / (G_SQRT2 * deviations[n])));
          g_assert_cmpfloat_with_epsilon (pixel.r * pixel.a, light, 0.015);
        }
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/scan/grid/lines", test_lines_lie_on_the_floor);
  g_test_add_func ("/scan/grid/shade", test_shade);
  g_test_add_func ("/scan/glow", test_glow);
  return dw_test_run ();
}
