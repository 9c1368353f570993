/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A scene at a larger size, against the same scene ray cast at that size. */
#include "config.h"

#include "core/scene/laying.h"
#include "support/raycast.h"

#define WIDTH 50
#define HEIGHT 40
#define FACTOR 3.3

static DwScene *
cast (double factor)
{
  const DwTestShape shapes[] = {
    { DW_TEST_PLANE,
      { 0, 0, -20 },
      .normal = { 0.3, 0.4, 1 },
      .color = { 1, 1, 1, 1 } },
    { DW_TEST_SPHERE,
      { 0.1, 0, -5 },
      .radius = 1,
      .color = { 0.2f, 0.2f, 0.2f, 1 } },
  };
  g_auto (DwTestPasses) passes =
      dw_test_raycast ((DwTestView){ (int) lround (WIDTH * factor),
                                     (int) lround (HEIGHT * factor) },
                       shapes, G_N_ELEMENTS (shapes));

  return dw_test_load (&passes, "", NULL);
}

static void
test_surfaces (void)
{
  g_autoptr (DwScene) small = cast (1.0);
  g_autoptr (DwScene) truth = cast (FACTOR);
  g_autoptr (DwScene) large = dw_scene_enlarge (small, FACTOR, NULL, NULL);
  const guint32      *ids = large->id_maps[DW_ROLE_ID]->ids;
  int                 n_wrong = 0, n_soft = 0;

  g_assert_cmpint (large->width, ==, 165);
  g_assert_cmpint (large->height, ==, 132);
  g_assert_cmpfloat_with_epsilon (large->camera.pixels_per_unit,
                                  truth->camera.pixels_per_unit, 0.01);
  for (size_t i = 0; i < dw_scene_size (large); i++)
    {
      const float    depth = large->depth[i], grey = large->color[i].g;
      const gboolean is_ball = depth < 5.1f;

      g_assert_true (is_ball || depth > 14.0f);
      g_assert_cmpint (ids[i] == ids[dw_scene_size (large) / 2 + 82], ==,
                       is_ball);
      g_assert_true (grey > 0.1999f && grey < 1.0001f);
      g_assert_cmpfloat_with_epsilon (
          dw_vec3_dot (large->normal[i], large->normal[i]), 1, 1e-4);
      n_wrong += is_ball != (truth->depth[i] < 5.1f);
      n_soft += grey > 0.3f && grey < 0.9f;
    }

  /* The ball's rim is 233 pixels long. Square blocks would be a quarter of an
   * old pixel off along it, on average, which is 190 pixels. */
  g_assert_cmpint (n_wrong, <, 140);
  g_assert_cmpint (n_soft, >, 233);

  for (int y = 10; y < 120; y++)
    for (int x = 10; x < 30; x++)
      g_assert_cmpfloat_with_epsilon (
          large->depth[dw_scene_index (large, x, y)],
          truth->depth[dw_scene_index (truth, x, y)], 1e-3);
}

static void
test_original (void)
{
  g_autoptr (DwScene) small = cast (1.0);
  const DwLay         lay = {
            { .swaps = TRUE }, { 3, 0, HEIGHT, WIDTH }, HEIGHT + 5, WIDTH
  };
  g_autoptr (DwScene) turned = dw_scene_put (small, &lay, NULL);
  g_autoptr (DwScene) large = dw_scene_enlarge (turned, 2.0, NULL, NULL);
  g_autoptr (DwScene) derived = dw_scene_derive (large);
  g_autoptr (DwScene) upright = dw_scene_lift (derived, NULL);

  g_assert_cmpint (upright->width, ==, 2 * WIDTH);
  g_assert_cmpmem (upright->original->depth,
                   dw_scene_size (upright->original) * sizeof (float),
                   small->depth, dw_scene_size (small) * sizeof (float));
}

static void
test_too_large (void)
{
  g_autoptr (DwScene) scene = dw_scene_new ();
  g_autoptr (GError)  error = NULL;

  scene->width = scene->height = 1000;
  g_assert_null (dw_scene_enlarge (scene, 100.0, NULL, &error));
  dw_assert_error (error, DW_ERROR_MEMORY, "100000 × 100000");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/enlarge/surfaces", test_surfaces);
  g_test_add_func ("/enlarge/original", test_original);
  g_test_add_func ("/enlarge/too-large", test_too_large);
  return dw_test_run ();
}
