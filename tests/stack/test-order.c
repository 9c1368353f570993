/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Effects in an order that no camera has, against values worked out by hand. */
#include "config.h"

#include "stack/chain-run.h"
#include "support/support.h"

#define WIDTH 192
#define HEIGHT 48
#define EDGE 96 /* between the walls */
#define ROW 24

#define DARK 0.05
#define BRIGHT 0.9
#define FOG_GREY 0.2158605 /* #808080 */

/* None at the near wall, and total at the far one. */
#define FOG "fog start=10 end=50 color=#808080"

/* Blurs the near wall by 2 × (50 / 10 − 1) pixels. */
#define BLUR "defocus focus=50 radius=2 max-radius=20"
#define RADIUS 8.0

static void
walls (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = x < EDGE ? 10.0f : 50.0f;
}

/* Half a pixel thick, so that it misses half of the columns' pixel centres. */
static void
wire (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = fabs (y + 0.5 - (16 + (x + 0.5) / 16)) < 0.25 ? 20.0f : 50.0f;
}

/* As thin, but level with each other: no sampling of a wire gives these. */
static void
studs (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = y == ROW && x % 16 < 8 ? 20.0f : 50.0f;
}

static void
greys (int x, int y, float *pixel, gconstpointer dark_width)
{
  pixel[0] = pixel[1] = pixel[2] =
      x < GPOINTER_TO_INT (dark_width) ? DARK : BRIGHT;
  pixel[3] = 1.0f;
}

static DwScene *
load (DwTestPixelFunc depth)
{
  g_auto (DwTestPasses) passes = { {
      [DW_ROLE_DEPTH] = dw_test_pass ("depth", WIDTH, HEIGHT, 1, depth, NULL),
      [DW_ROLE_COLOR] =
          dw_test_pass ("color", WIDTH, HEIGHT, 4, greys,
                        GINT_TO_POINTER (depth == walls ? EDGE : 0)),
  } };

  return dw_test_load (&passes, "fov=40", NULL);
}

static DwScene *
run (DwTestPixelFunc depth, const char *steps)
{
  g_autoptr (DwChain) chain = dw_test_chain (steps);
  g_autoptr (DwScene) scene = load (depth);

  return dw_chain_run (chain, scene, NULL, NULL);
}

static float
grey_at (const DwScene *scene, int x, int y)
{
  return scene->color[dw_scene_index (scene, x, y)].g;
}

/* The share of the near wall's disc that reaches this far past its edge. */
static double
cover_at (double past)
{
  const double t = CLAMP (past / RADIUS, -1.0, 1.0);

  return (acos (t) - t * sqrt (1.0 - t * t)) / G_PI;
}

static void
test_fog_over_blur (void)
{
  g_autoptr (DwScene) over = run (walls, BLUR " + " FOG);
  g_autoptr (DwScene) twice =
      run (walls, BLUR " + defocus focus=50 radius=0 + " FOG);

  for (int x = EDGE - 12; x < EDGE + 12; x++)
    {
      const double cover = cover_at (x + 0.5 - EDGE);
      const double expected = cover * DARK + (1.0 - cover) * FOG_GREY;

      g_assert_cmpfloat_with_epsilon (grey_at (over, x, ROW), expected, 0.006);
      g_assert_cmpfloat_with_epsilon (grey_at (twice, x, ROW), expected, 0.006);
    }
}

static void
test_added_light_over_blur (void)
{
  g_autoptr (DwScene) scene =
      run (walls, BLUR " + scan distance=55 width=10 softness=0 color=lime");

  for (int x = EDGE - 12; x < EDGE + 12; x++)
    {
      const double cover = cover_at (x + 0.5 - EDGE);

      g_assert_cmpfloat_with_epsilon (
          grey_at (scene, x, ROW),
          cover * DARK + (1.0 - cover) * (BRIGHT + 1.0), 0.06);
    }
}

/* Dimming remakes the picture too, but later fog does not go through it. */
static void
test_dimming (void)
{
  g_autoptr (DwScene) fogged =
      run (walls, "relight light1=off existing=0.5 + " FOG);
  g_autoptr (DwScene) dimmed =
      run (walls, BLUR " + " FOG " + relight light1=off existing=0.5");
  const double cover = cover_at (2.5);

  g_assert_cmpfloat_with_epsilon (grey_at (fogged, WIDTH - 1, ROW), FOG_GREY,
                                  1e-4);
  g_assert_cmpfloat_with_epsilon (
      grey_at (dimmed, EDGE + 2, ROW),
      0.5 * (cover * DARK + (1.0 - cover) * FOG_GREY), 0.003);
}

static void
test_ink_on_blur_stays_sharp (void)
{
  g_autoptr (DwScene) scene =
      run (walls, BLUR " + outline width=4 align=outside + " FOG);
  const double cover = cover_at (6.5);

  g_assert_cmpfloat (grey_at (scene, EDGE + 1, ROW), <, 1e-3);
  g_assert_cmpfloat_with_epsilon (grey_at (scene, EDGE + 6, ROW),
                                  cover * DARK + (1.0 - cover) * FOG_GREY,
                                  0.006);
}

/* As the dialog does it: a part of a smaller copy of the blurred scene. */
static void
test_preview (void)
{
  g_autoptr (DwChain)    chain = dw_test_chain (BLUR " + " FOG);
  g_autoptr (DwScene)    scene = load (walls);
  g_autoptr (DwChainRun) steps = dw_chain_run_new (chain, scene, NULL, NULL);
  g_autoptr (DwRender)   blur = dw_render_new (
        chain->steps[0].effect, chain->steps[0].settings, scene, NULL, NULL);

  g_assert_true (dw_chain_run_advance (steps, blur, NULL, NULL));

  g_autoptr (DwScene)  blurred = dw_chain_run_input (steps, NULL, NULL);
  g_autoptr (DwScene)  half = dw_scene_scale (blurred, 0.5, NULL, NULL);
  g_autoptr (DwRender) fog = dw_render_new (
      chain->steps[1].effect, chain->steps[1].settings, half, NULL, NULL);
  const GeglRectangle part = { EDGE / 2 - 6, ROW / 2, 12, 1 };
  g_autofree DwColor *layer = dw_render_picture (fog, 0, &part, NULL, NULL);

  for (int i = 0; i < part.width; i++)
    {
      const double  cover = cover_at (2 * (part.x + i + 0.5) - EDGE);
      const DwColor below =
          half->color[dw_scene_index (half, part.x + i, part.y)];

      g_assert_cmpfloat_with_epsilon (dw_color_over (layer[i], below).g,
                                      cover * DARK + (1.0 - cover) * FOG_GREY,
                                      0.01);
    }
}

/* Black ink at 20 has a quarter of the fog, in every column. */
static void
test_wire_under_fog (void)
{
  g_autoptr (DwScene) scene = run (wire, "outline + " FOG " edge-repair=no");
  g_autoptr (DwScene) apart = run (studs, "outline + " FOG);

  for (int x = 16; x < WIDTH - 16; x++)
    g_assert_cmpfloat_with_epsilon (grey_at (scene, x, 16 + x / 16),
                                    0.25 * FOG_GREY, 0.003);
  g_assert_cmpfloat_with_epsilon (grey_at (apart, 16 * 5 + 12, ROW), FOG_GREY,
                                  1e-3);
}

/* Fog sees ink's depth, and Outline does not. Both see a mend. */
static void
test_mend (void)
{
  g_autoptr (DwScene) fogged =
      run (walls, "mend brush=same distance=10 size=20 strokes=150,24 + " FOG);
  g_autoptr (DwScene) lined =
      run (walls, "mend brush=same distance=10 size=20 softness=0 "
                  "strokes=150,24 + outline width=6 color=black");

  g_assert_cmpfloat_with_epsilon (fogged->color[ROW * WIDTH + 150].g, BRIGHT,
                                  0.01);
  g_assert_cmpfloat_with_epsilon (lined->color[ROW * WIDTH + 140].g, 0, 0.01);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/order/fog-over-blur", test_fog_over_blur);
  g_test_add_func ("/order/ink-on-blur", test_ink_on_blur_stays_sharp);
  g_test_add_func ("/order/mend", test_mend);
  g_test_add_func ("/order/dimming", test_dimming);
  g_test_add_func ("/order/preview", test_preview);
  g_test_add_func ("/order/wire-under-fog", test_wire_under_fog);
  g_test_add_func ("/order/added-light", test_added_light_over_blur);
  return dw_test_run ();
}
