/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Effects on a photo's border, which is filled by hand. A red subject stands
 * left of a blue wall. Its map has a slope for the step, and lacks two strands.
 */
#include "config.h"

#include "effects/common/cards.h"
#include "effects/common/colors.h"

#define NEAR 2.0f
#define FAR 10.0f

/* Columns */
#define STEP 40
#define SLOPE 8 /* wide */
#define BAND_START 24
#define BAND_END 72
#define THICK_STRAND 52
#define THIN_STRAND 60

#define ROW 30

static const DwColor red = { 0.6f, 0.1f, 0.05f, 1 };
static const DwColor blue = { 0.1f, 0.2f, 0.5f, 1 };

static float
coverage (int x)
{
  return x < STEP || x == THICK_STRAND ? 1.0f : x == THIN_STRAND ? 0.4f : 0.0f;
}

static double
soft_depth (double x, double y)
{
  return 1.0 / dw_mix (1 / NEAR, 1 / FAR, dw_sat ((x - STEP) / SLOPE + 0.5));
}

static void
fill_color (int x, int y, float *pixel, gconstpointer data)
{
  const DwColor color = dw_color_mix (blue, red, coverage (x));

  memcpy (pixel, &color, sizeof color);
}

static DwColor *
draw_picture (const char *effect, const char *text, gboolean has_color,
              int picture)
{
  static DwBorderPixel  border[WIDTH * HEIGHT];
  g_auto (DwTestPasses) passes = depth_card (soft_depth);

  if (has_color)
    passes.role[DW_ROLE_COLOR] =
        dw_test_pass ("color", WIDTH, HEIGHT, 4, fill_color, NULL);
  for (int y = 0; y < HEIGHT; y++)
    for (int x = BAND_START; x < BAND_END; x++)
      border[y * WIDTH + x] = (DwBorderPixel){ NEAR, FAR, coverage (x) };

  g_autoptr (DwScene)    loaded = dw_test_load (&passes, CAMERA, NULL);
  g_autoptr (DwScene)    scene = dw_scene_derive (loaded);
  g_autoptr (DwSettings) settings = dw_test_settings (text);

  scene->border = border;

  g_autoptr (DwRender) render =
      dw_render_new (dw_effect_find (effect), settings, scene, NULL, NULL);

  g_assert_nonnull (render);
  return dw_render_picture (render, picture, NULL, NULL, NULL);
}

static void
assert_color (DwColor got, DwColor wanted, double tolerance)
{
  g_assert_cmpfloat_with_epsilon (got.r, wanted.r, tolerance);
  g_assert_cmpfloat_with_epsilon (got.g, wanted.g, tolerance);
  g_assert_cmpfloat_with_epsilon (got.b, wanted.b, tolerance);
  g_assert_cmpfloat_with_epsilon (got.a, wanted.a, tolerance);
}

static DwColor
photo_at (int x)
{
  return dw_color_mix (blue, red, coverage (x));
}

/* The fog hides half of the wall, and none of the subject. */
static void
test_fog (void)
{
  const char         *fog = "start=2 end=18 color=white";
  const DwColor       fogged = dw_color_mix (blue, dw_grey (1), 0.5f);
  g_autofree DwColor *layer = draw_picture ("fog", fog, TRUE, 0);
  g_autofree DwColor *bare = draw_picture ("fog", fog, FALSE, 0);

  for (int x = 0; x < WIDTH; x++)
    {
      assert_color (dw_color_over (layer[ROW * WIDTH + x], photo_at (x)),
                    dw_color_mix (fogged, red, coverage (x)), 0.01);
      g_assert_cmpfloat_with_epsilon (bare[ROW * WIDTH + x].a,
                                      0.5 * (1 - coverage (x)), 0.002);
    }
}

static void
test_matte (void)
{
  for (int has_color = 0; has_color < 2; has_color++)
    {
      g_autofree DwColor *matte = draw_picture ("mask", "far=3", has_color, 0);

      for (int x = 0; x < WIDTH; x++)
        g_assert_cmpfloat_with_epsilon (matte[ROW * WIDTH + x].r, coverage (x),
                                        1e-5);
    }
}

static void
test_slices (void)
{
  const char         *cut = "slices=2 spacing=distance";
  g_autofree DwColor *behind = draw_picture ("mask", cut, TRUE, 0);
  g_autofree DwColor *before = draw_picture ("mask", cut, TRUE, 1);

  for (int x = 0; x < WIDTH; x++)
    {
      const int i = ROW * WIDTH + x;

      assert_color (before[i],
                    coverage (x) > 0 ? dw_with_alpha (red, coverage (x))
                                     : (DwColor){ 0 },
                    0.02);
      assert_color (behind[i], coverage (x) < 1 ? blue : (DwColor){ 0 }, 0.02);
    }
}

/* Both surfaces face the camera, so a light at 60° gives each half of its
 * colour. The slope would shade or shine, and cast a shadow on the wall. */
static void
test_no_rim (void)
{
  static const char *const lights[] = { "light1-direction=-0.866,0,0.5",
                                        "light1-direction=0.866,0,0.5" };

  for (size_t n = 0; n < G_N_ELEMENTS (lights); n++)
    {
      g_autofree char *text = g_strconcat (
          lights[n],
          " light1-color=white light1-intensity=1 specular=0 relief=1 "
          "shadows=1 shadow-length=2",
          NULL);
      g_autofree DwColor *layer = draw_picture ("relight", text, TRUE, 0);

      for (int x = 0; x < WIDTH; x++)
        assert_color (layer[ROW * WIDTH + x],
                      dw_color_scale (photo_at (x), 0.5f), 0.01);
    }
}

/* A lamp at the camera, whose light does not reach the wall. */
static void
test_lit_as_subject (void)
{
  g_autofree DwColor *layer = draw_picture (
      "relight",
      "light1=point light1-depth=0 light1-reach=2 light1-color=white "
      "light1-intensity=1 specular=0 relief=1",
      TRUE, 0);

  for (int x = STEP - SLOPE; x < WIDTH; x++)
    {
      const double slant = hypot (hypot (x + 0.5 - WIDTH / 2.0, //
                                         ROW + 0.5 - HEIGHT / 2.0) /
                                      FOCAL,
                                  1);
      const double near = 1 / (1 + pow (NEAR * slant / 2, 2)) / slant;
      const double far = 1 / (1 + pow (FAR * slant / 2, 2)) / slant;

      assert_color (layer[ROW * WIDTH + x],
                    dw_color_mix (dw_color_scale (blue, far),
                                  dw_color_scale (red, near), coverage (x)),
                    0.005);
    }
}

static void
test_turned_off (void)
{
  static const char *const steps[][2] = {
    { "fog", "edge-repair=no start=2 end=18" },
    { "mask", "edge-repair=no far=3" },
    { "relight", "edge-repair=no light1=point light1-depth=0 light1-reach=2 "
                 "tint=0" },
  };

  for (size_t n = 0; n < G_N_ELEMENTS (steps); n++)
    {
      g_autofree DwColor *layer =
          draw_picture (steps[n][0], steps[n][1], TRUE, 0);

      assert_color (layer[ROW * WIDTH + THICK_STRAND],
                    layer[ROW * WIDTH + THICK_STRAND + 1], 0.005);
    }
}

/* Light of 3 times the colour would add 1.8 to the red, where 0.4 is left. */
static void
test_protected_highlights (void)
{
  g_autofree DwColor *layer = draw_picture (
      "relight",
      "light1-direction=0,0,1 light1-color=white light1-intensity=3 "
      "specular=0 relief=1 protect-highlights=yes",
      TRUE, 0);

  assert_color (layer[ROW * WIDTH],
                dw_color_scale (red, 3 * 0.4 / hypot (0.4, 1.8)), 0.002);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/hair/fog", test_fog);
  g_test_add_func ("/hair/matte", test_matte);
  g_test_add_func ("/hair/no-rim", test_no_rim);
  g_test_add_func ("/hair/lit-as-subject", test_lit_as_subject);
  g_test_add_func ("/hair/turned-off", test_turned_off);
  g_test_add_func ("/hair/protected-highlights", test_protected_highlights);
  g_test_add_func ("/hair/slices", test_slices);
  return dw_test_run ();
}
