/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Effects under a view transform, against the view of what they do to the light
 * itself. The picture is a dim wall with a small lamp. */
#include "config.h"

#include "stack/stack.h"
#include "stack/viewing.h"
#include "support/support.h"

#define SIDE 64
#define AT(x, y) ((size_t) (y) *SIDE + (x))
#define LAMP AT (32, 32)
#define IN_BOKEH AT (38, 32)
#define WALL AT (4, 4)

#define AGX " view=agx ocio=none exposure=-1"
#define BLUR "focus=1 radius=10 max-radius=10"

static void
light_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const float level = AT (x, y) == LAMP ? 2000.0f : 0.1f;

  memcpy (pixel, (float[]){ level, 0.8f * level, 0.5f * level, 1 },
          sizeof (DwColor));
}

static void
depth_pixel (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = 50.0f + 0.01f * (float) x;
}

static DwScene *
load_light (void)
{
  g_auto (DwTestPasses) passes = { {
      [DW_ROLE_COLOR] =
          dw_test_pass ("light", SIDE, SIDE, 4, light_pixel, NULL),
      [DW_ROLE_DEPTH] =
          dw_test_pass ("depth", SIDE, SIDE, 1, depth_pixel, NULL),
      [DW_ROLE_OBJECT_COLOR] =
          dw_test_pass ("object", SIDE, SIDE, 4, light_pixel, NULL),
  } };

  return dw_test_load (&passes, "", NULL);
}

static DwScene *
viewed (DwScene *scene)
{
  g_autoptr (DwSettings) settings = dw_test_settings (AGX);

  return dw_viewing_apply_keys (scene, dw_effect_find ("fog"), settings, NULL);
}

static DwColor *
picture_after (DwScene *scene, const char *effect, const char *text)
{
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (GError)     error = NULL;
  g_autoptr (DwRender)   render =
      dw_render_new (dw_effect_find (effect), settings, scene, NULL, &error);

  g_assert_no_error (error);
  return dw_stack_render (render, 0, TRUE, NULL, NULL);
}

static void
assert_near (DwColor a, DwColor b)
{
  g_assert_cmpfloat_with_epsilon (a.r, b.r, 2e-3);
  g_assert_cmpfloat_with_epsilon (a.g, b.g, 2e-3);
  g_assert_cmpfloat_with_epsilon (a.b, b.b, 2e-3);
  g_assert_cmpfloat_with_epsilon (a.a, b.a, 2e-3);
}

static void
assert_comes_before_view (const char *effect, const char *settings)
{
  g_autoptr (DwScene) light = load_light ();
  g_autoptr (DwScene) shown = viewed (light);
  g_autofree DwColor *expected = picture_after (light, effect, settings);
  g_autofree DwColor *made = picture_after (shown, effect, settings);

  dw_view_transform_apply (shown->view, expected, expected, AT (0, SIDE));
  for (size_t i = 0; i < AT (0, SIDE); i++)
    assert_near (made[i], expected[i]);
  g_assert_cmpfloat (made[IN_BOKEH].r, >, 1.3f * shown->color[IN_BOKEH].r);
}

static void
test_light_comes_before_view (void)
{
  assert_comes_before_view ("defocus", BLUR);
  assert_comes_before_view ("relight",
                            "light1-direction=0,0,1 light1-intensity=3");
  assert_comes_before_view ("scan", "distance=60% width=50%");
}

static void
test_paint_keeps_its_color (void)
{
  g_autoptr (DwScene) light = load_light ();
  g_autoptr (DwScene) shown = viewed (light);
  g_autofree DwColor *fogged =
      picture_after (shown, "fog", "start=1 end=2 color=red");

  assert_near (fogged[LAMP], (DwColor){ 1, 0, 0, 1 });
  assert_near (fogged[WALL], (DwColor){ 1, 0, 0, 1 });
}

static void
test_second_render_is_viewed_too (void)
{
  g_autoptr (DwScene) light = load_light ();
  g_autoptr (DwScene) shown = viewed (light);

  assert_near (shown->object->color[WALL], shown->color[WALL]);
  g_assert_cmpfloat (light->object->color[LAMP].r, ==, 2000);
}

/* As a host with layers gives it: the view under an even overlay. */
static DwScene *
painted (DwScene *light, DwColor paint, gboolean erases_lamp)
{
  g_autoptr (DwScene) shown = viewed (light);
  g_autoptr (DwScene) canvas = dw_scene_derive (light);
  g_autofree DwColor *overlay = g_new (DwColor, AT (0, SIDE));
  DwColor            *colors = g_new (DwColor, AT (0, SIDE));

  for (size_t i = 0; i < AT (0, SIDE); i++)
    {
      overlay[i] = paint;
      colors[i] = dw_color_over (paint, shown->color[erases_lamp ? WALL : i]);
    }
  dw_scene_take_color (canvas, colors);
  return dw_viewing_adopt (canvas, shown->view, light, overlay, NULL, NULL);
}

/* An even overlay commutes with the blur. */
static void
test_blur_under_paint (void)
{
  const DwColor paints[] = {
    { 0 }, { 0.6f, 0.7f, 0.8f, 0.4f }, { 1, 1, 1, 1 }, { 0.3f, 0, 0, 1 }
  };
  g_autoptr (DwScene) light = load_light ();
  g_autoptr (DwScene) shown = viewed (light);
  g_autofree DwColor *bare = picture_after (shown, "defocus", BLUR);

  for (size_t n = 0; n < G_N_ELEMENTS (paints); n++)
    {
      g_autoptr (DwScene) scene = painted (light, paints[n], FALSE);
      g_autofree DwColor *made = picture_after (scene, "defocus", BLUR);

      g_assert_cmpint (scene->is_painted, ==, n > 0);
      for (size_t i = 0; i < AT (0, SIDE); i++)
        assert_near (made[i], dw_color_over (paints[n], bare[i]));
    }
}

static void
test_retouched_lamp_stays_away (void)
{
  g_autoptr (DwScene) light = load_light ();
  g_autoptr (DwScene) scene = painted (light, (DwColor){ 0 }, TRUE);
  g_autofree DwColor *made = picture_after (scene, "defocus", BLUR);

  assert_near (made[IN_BOKEH], scene->color[WALL]);
}

static void
test_lamps_leave_ink_dark (void)
{
  g_autoptr (DwScene) light = load_light ();
  g_autoptr (DwScene) scene = painted (light, (DwColor){ 0, 0, 0, 1 }, FALSE);
  g_autofree DwColor *made =
      picture_after (scene, "relight", "light1-intensity=3 specular=0");

  assert_near (made[WALL], (DwColor){ 0, 0, 0, 1 });
}

static void
test_paint_elsewhere_leaves_highlights (void)
{
  static const char   glossy[] = "light1-direction=0,0,1 specular=1 tint=0.3";
  g_autoptr (DwScene) light = load_light ();
  g_autoptr (DwScene) bare = viewed (light);
  g_autoptr (DwScene) retouched = painted (light, (DwColor){ 0 }, TRUE);
  g_autofree DwColor *expected = picture_after (bare, "relight", glossy);
  g_autofree DwColor *made = picture_after (retouched, "relight", glossy);

  g_assert_true (retouched->is_painted);
  assert_near (made[IN_BOKEH], expected[IN_BOKEH]);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/viewing/light-comes-before-view",
                   test_light_comes_before_view);
  g_test_add_func ("/viewing/paint-keeps-its-color",
                   test_paint_keeps_its_color);
  g_test_add_func ("/viewing/second-render-is-viewed-too",
                   test_second_render_is_viewed_too);
  g_test_add_func ("/viewing/blur-under-paint", test_blur_under_paint);
  g_test_add_func ("/viewing/retouched-lamp-stays-away",
                   test_retouched_lamp_stays_away);
  g_test_add_func ("/viewing/lamps-leave-ink-dark", test_lamps_leave_ink_dark);
  g_test_add_func ("/viewing/paint-elsewhere-leaves-highlights",
                   test_paint_elsewhere_leaves_highlights);
  return dw_test_run ();
}
