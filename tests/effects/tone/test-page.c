/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The whole effect's screen, when the picture moves or the page is scaled. */
#include "config.h"

#include "stack/auto-values.h"
#include "support/support.h"

#define WALL 96

/* A grey wall with a black post before it, at the column in `data`. */
static gboolean
is_post (int x, gconstpointer data)
{
  return ABS (x - GPOINTER_TO_INT (data)) < 5;
}

static void
wall_color (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = pixel[1] = pixel[2] = is_post (x, data) ? 0.0f : 0.2f;
  pixel[3] = 1.0f;
}

static void
wall_depth (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = is_post (x, data) ? 2.0f : 5.0f;
}

static DwTestPasses
wall (int post)
{
  DwTestPasses passes = { 0 };

  passes.role[DW_ROLE_COLOR] = dw_test_pass (
      "Colour", WALL, WALL, 4, wall_color, GINT_TO_POINTER (post));
  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("Depth", WALL, WALL, 1, wall_depth, GINT_TO_POINTER (post));
  return passes;
}

static void
test_panning (void)
{
  const char           *keys = "bilevel=yes white=0.2 black=0.9 paper=page";
  g_auto (DwTestPasses) first = wall (10);
  g_auto (DwTestPasses) second = wall (13);
  g_autofree DwColor   *before = dw_test_layer ("tone", &first, keys);
  g_autofree DwColor   *after = dw_test_layer ("tone", &second, keys);
  int                   moved = 0, inked = 0;

  for (int i = 0; i < WALL * WALL; i++)
    if (i % WALL < WALL / 3)
      moved += before[i].g != after[i].g;
    else
      {
        g_assert_cmpfloat (before[i].g, ==, after[i].g);
        inked += before[i].g == 0.0f;
      }
  g_assert_cmpint (moved, >, 0);
  g_assert_cmpint (inked, >, WALL * WALL / 30);
  g_assert_cmpint (inked, <, WALL * WALL / 2);
}

/* What "auto" came to on a B5 page is recalled on the A5 that it is scaled to,
 * where `keys` are given. */
static void
assert_updated (const char *keys, const char *told)
{
  const DwEffect        *effect = dw_effect_find ("tone");
  g_auto (DwTestPasses)  passes = wall (10);
  g_autoptr (DwScene)    scene = dw_test_load (&passes, "", NULL);
  g_autoptr (DwSettings) before = dw_test_settings ("bilevel=yes paper=page");
  g_autoptr (DwSettings) now = dw_test_settings (keys);

  scene->dpi = 600;

  g_autoptr (DwRender)   b5 = dw_render_new (effect, before, scene, NULL, NULL);
  g_autoptr (DwSettings) values = dw_auto_values (b5, before);
  g_autoptr (DwScene)    scaled = dw_scene_derive (scene);

  g_assert_cmpstr (dw_settings_get (values, "period"), ==, "10");
  g_assert_cmpstr (dw_settings_get (values, "lpi"), ==, "60");
  dw_settings_set (values, "period", "8.13"); /* as lengths follow the canvas */
  dw_scene_take_found (scaled, dw_found_new (effect->params, before, values));
  dw_settings_merge (now, before);

  g_autoptr (DwRender) a5 = dw_render_new (effect, now, scaled, NULL, NULL);
  g_autofree DwColor  *pixels = dw_render_picture (a5, 0, NULL, NULL, NULL);
  g_autofree char     *notes = dw_notes_join (a5->product.notes, " ");

  dw_assert_contains (notes, told);
  g_assert_null (strstr (notes, "is not used"));
  for (int i = 0; i < WALL * WALL; i++)
    g_assert_true (pixels[i].g == 0.0f || pixels[i].g == 1.0f);
}

static void
test_updated (void)
{
  assert_updated ("", "60.6 lines per inch");
  assert_updated ("lpi=60", "60.6 lines per inch");
  assert_updated ("period=20", "30.3 lines per inch");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/page/panning", test_panning);
  g_test_add_func ("/page/updated", test_updated);
  return dw_test_run ();
}
