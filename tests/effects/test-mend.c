/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Mend Depth and Place at Depth. A card at 2 stands left of a wall at 10, so
 * nearness runs from 0.5 to 0.1. The card's colour ends further right. */
#include "config.h"

#include "core/scene/follow.h"
#include "effects/common/cards.h"
#include "stack/stack.h"

#define STEP 40
#define COLOR_EDGE 56
#define ROW 32

#define HARD "keep-to-edges=no softness=0 size=20 "

static double
card_depth (double x, double y)
{
  return x < STEP ? 2.0 : 10.0;
}

static void
fill_color (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = x < COLOR_EDGE ? 0.6f : 0.1f;
  pixel[1] = pixel[2] = 0.2f;
  pixel[3] = 1.0f;
}

static DwTestPasses
photo (void)
{
  DwTestPasses passes = depth_card (card_depth);

  passes.role[DW_ROLE_COLOR] =
      dw_test_pass ("color", WIDTH, HEIGHT, 4, fill_color, NULL);
  passes.role[DW_ROLE_OBJECT_COLOR] =
      dw_test_pass ("text", WIDTH, HEIGHT, 4, fill_color, NULL);
  return passes;
}

static float
mended (const char *text, int x, int y)
{
  g_auto (DwTestPasses)  passes = photo ();
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (DwScene)    scene = dw_test_load (&passes, CAMERA, NULL);
  g_autoptr (DwRender)   render =
      dw_render_new (&dw_mend_effect, settings, scene, NULL, NULL);
  g_autofree float *depth =
      g_memdup2 (scene->depth, dw_scene_size (scene) * sizeof *depth);

  g_assert_true (dw_render_depth (render, depth, NULL, NULL));
  return depth[dw_scene_index (scene, x, y)];
}

/* A full stroke moves the nearness by a quarter of its range: 0.1. */
static void
test_brushes (void)
{
  static const struct
  {
    const char *settings;
    int         x, y;
    double      depth;
  } cases[] = {
    { HARD "strokes=70,32", 70, ROW, 5 },
    { HARD "strokes=70,32", 78, ROW, 5 },
    { HARD "strokes=70,32", 80, ROW, 10 },
    { HARD "strokes='70,32; 70,32'", 70, ROW, 1 / 0.3 },
    { HARD "strokes='70,32 72,32 70,32'", 70, ROW, 5 },
    { HARD "strength=0.5 strokes=70,32", 70, ROW, 1 / 0.15 },
    { HARD "strokes=20,32", 20, ROW, 2 },
    { HARD "strokes='brush=farther 20,32'", 20, ROW, 2.5 },
    { HARD "strokes='brush=farther 20,0; 70,32'", 70, ROW, 5 },
    { HARD "brush=same strokes='10,0 90,64'", 60, 40, 2 },
    { HARD "brush=same strokes='10,0 90,64'", 80, 10, 10 },
    { HARD "brush=same distance=4 strokes=75%,50%", 72, ROW, 4 },
    { HARD "strokes='70,32; brush=erase size=6 70,32'", 70, ROW, 10 },
    { HARD "strokes='70,32; brush=erase size=6 70,32'", 76, ROW, 5 },

    /* Half way out, a wholly soft brush does half. */
    { HARD "softness=1 strokes=70.5,32.5", 75, ROW, 1 / 0.15 },

    { "size=40 brush=same distance=2 strokes=48,32", COLOR_EDGE - 1, ROW, 2 },
    { "size=40 brush=same distance=2 strokes=48,32", COLOR_EDGE, ROW, 10 },
    { HARD "size=40 brush=same distance=2 strokes=48,32", COLOR_EDGE, ROW, 2 },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_test_message ("%s", cases[i].settings);
      g_assert_cmpfloat_with_epsilon (
          mended (cases[i].settings, cases[i].x, cases[i].y), cases[i].depth,
          0.01);
    }
}

static void
test_bad_strokes (void)
{
  static const char *const cases[][2] = {
    { "strokes=here", "semicolons" },
    { "strokes=auto", "semicolons" },
    { "strokes='1,2; size=4'", "semicolons" },
    { "strokes='colour=red 1,2'", "“colour” is no key" },
    { "strokes='strokes=1,2 1,2'", "“strokes” is no key" },
    { "strokes='softness=2 1,2'", "softness=2" },
  };
  g_auto (DwTestPasses) passes = photo ();

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused ("mend", &passes, cases[i][0], DW_ERROR_SETTING,
                    cases[i][1]);
}

/* Mirrored, and twice as large. */
static void
test_strokes_follow (void)
{
  const DwCanvasChange change = {
    { { { -2, 0, 200 }, { 0, 2, 0 }, { 0, 0, 1 } } }, 100, 50, 200, 100
  };
  g_autoptr (DwSettings) settings =
      dw_test_settings ("strokes='size=6 strength=0.5 10,20 25%,50%; 1,2'");

  dw_settings_follow (settings, dw_mend_effect.params, &change);
  g_assert_cmpstr (dw_settings_get (settings, "strokes"), ==,
                   "size=12 strength=0.5 180,40 75%,50%; 198,4");
}

static void
test_placing (void)
{
  static const struct
  {
    const char *settings;
    float       on_card, on_wall;
  } cases[] = {
    { "", 0, 1 },
    { "distance=2", 1, 1 },
    { "distance=10", 0, 1 },
    { "distance=11", 0, 0 },
  };
  g_auto (DwTestPasses) passes = photo ();

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree DwColor *layer = draw ("place", &passes, cases[i].settings);

      g_assert_cmpfloat (layer[ROW * WIDTH + 20].a, ==, cases[i].on_card);
      g_assert_cmpfloat (layer[ROW * WIDTH + 70].a, ==, cases[i].on_wall);
    }
}

static void
test_placing_behind_hair (void)
{
  static DwBorderPixel   border[WIDTH * HEIGHT];
  const int              strand = ROW * WIDTH + 50;
  g_auto (DwTestPasses)  passes = photo ();
  g_autoptr (DwSettings) settings = dw_test_settings ("distance=5");
  g_autoptr (DwScene)    loaded = dw_test_load (&passes, CAMERA, NULL);
  g_autoptr (DwScene)    scene = dw_scene_derive (loaded);

  border[strand] = (DwBorderPixel){ 2, 10, 0.25f };
  scene->border = border;

  g_autoptr (DwRender) render =
      dw_render_new (&dw_place_effect, settings, scene, NULL, NULL);
  g_autofree DwColor *mask =
      dw_render_picture (render, DW_PLACING_MASK, NULL, NULL, NULL);

  g_assert_cmpfloat (mask[strand].a, ==, 0.75f);

  /* For the next effect, the layer is what lies behind the strand. */
  DwResult            result = { render, { { 0, 0, WIDTH, HEIGHT }, mask } };
  g_autoptr (DwScene) next =
      dw_stack_apply (scene, &result, DW_ROLE_BIT (DW_ROLE_DEPTH), NULL, NULL);

  g_assert_cmpfloat_with_epsilon (next->border[strand].far_depth, 4.9, 0.01);
  g_assert_cmpfloat (next->border[strand].coverage, ==, 0.25f);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/mend/brushes", test_brushes);
  g_test_add_func ("/mend/bad-strokes", test_bad_strokes);
  g_test_add_func ("/mend/strokes-follow", test_strokes_follow);
  g_test_add_func ("/place/depths", test_placing);
  g_test_add_func ("/place/behind-hair", test_placing_behind_hair);
  return dw_test_run ();
}
