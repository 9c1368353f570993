/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The built module in real GEGL graphs, against the engine's own results. */
#include "config.h"

#include <gmodule.h>

#include "support/raycast.h"

#define WIDTH 96
#define HEIGHT 54
#define SIZE ((size_t) WIDTH * HEIGHT)

static const DwTestView view = { WIDTH, HEIGHT, .samples = 2 };

static void
connect_pass (GeglNode *node, const char *pad, const DwPass *pass,
              const char *format)
{
  g_autoptr (GeglBuffer) buffer = gegl_buffer_new (
      GEGL_RECTANGLE (7, -3, pass->width, pass->height), babl_format (format));

  gegl_buffer_set (buffer, NULL, 0, NULL, pass->pixels, GEGL_AUTO_ROWSTRIDE);

  /* GEGL 0.4.42 lacks its successor. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gegl_node_connect_to (gegl_node_new_child (gegl_node_get_parent (node),
                                             "operation", "gegl:buffer-source",
                                             "buffer", buffer, NULL),
                        "output", node, pad);
  G_GNUC_END_IGNORE_DEPRECATIONS
}

static GeglNode *
add_effect (GeglNode *graph, const char *effect, const DwTestPasses *passes)
{
  g_autofree char *name = g_strconcat ("depthwright:", effect, NULL);
  GeglNode        *node =
      gegl_node_new_child (graph, "operation", name, "fov", "40", NULL);

  connect_pass (node, "input", passes->role[DW_ROLE_DEPTH], "Y float");
  connect_pass (node, "aux2", passes->role[DW_ROLE_NORMAL], "RGB float");
  if (passes->role[DW_ROLE_COLOR])
    connect_pass (node, "aux", passes->role[DW_ROLE_COLOR], "RGBA float");
  if (gegl_node_has_pad (node, "aux5"))
    connect_pass (node, "aux5", passes->role[DW_ROLE_OBJECT_COLOR],
                  "RGBA float");
  return node;
}

static DwColor *
blit (GeglNode *node)
{
  DwColor *pixels = g_new0 (DwColor, SIZE);

  gegl_node_blit (node, 1.0, GEGL_RECTANGLE (7, -3, WIDTH, HEIGHT),
                  babl_format ("RGBA float"), pixels, GEGL_AUTO_ROWSTRIDE,
                  GEGL_BLIT_DEFAULT);
  return pixels;
}

static DwTestPasses
make_passes (void)
{
  const DwTestShape     ball = { DW_TEST_SPHERE, { 0, -1, -9 }, .radius = 2 };
  DwTestPasses          passes = dw_test_courtyard (view);
  g_auto (DwTestPasses) second = dw_test_raycast (view, &ball, 1);

  dw_test_passes_drop (&passes, DW_ROLE_ID);
  passes.role[DW_ROLE_OBJECT_COLOR] =
      g_steal_pointer (&second.role[DW_ROLE_COLOR]);
  return passes;
}

static void
assert_gives (GeglNode *node, const char *effect, const DwTestPasses *passes,
              const char *settings)
{
  g_autofree DwColor *expected =
      dw_test_render (effect, passes, settings, NULL);
  g_autofree DwColor *pixels = blit (node);

  g_assert_nonnull (expected);
  for (size_t i = 0; i < SIZE; i++)
    {
      g_assert_cmpfloat_with_epsilon (pixels[i].a, expected[i].a, 1e-4);
      g_assert_cmpfloat_with_epsilon (pixels[i].r * pixels[i].a,
                                      expected[i].r * expected[i].a, 1e-4);
    }
}

static void
test_defaults (gconstpointer name)
{
  g_auto (DwTestPasses) passes = make_passes ();
  g_autoptr (GeglNode)  graph = gegl_node_new ();

  /* Paper that has a shape of its own is no part of the layer. */
  assert_gives (add_effect (graph, name, &passes), name, &passes,
                dw_params_find (dw_effect_find (name)->params, "paper")
                    ? "paper=none"
                    : "");
}

static void
test_properties (void)
{
  g_auto (DwTestPasses) passes = make_passes ();
  g_autoptr (GeglNode)  graph = gegl_node_new ();
  g_autoptr (GObject)   color = G_OBJECT (gegl_color_new ("#804020"));
  GeglNode             *node = add_effect (graph, "outline", &passes);

  gegl_node_set (node, "settings", "width=1 intensity=0.5", "width", "6%",
                 "taper", 0.5, "creases", FALSE, "align", 2, "color", color,
                 NULL);
  assert_gives (node, "outline", &passes,
                "width=6% intensity=0.5 taper=0.5 creases=no align=outside "
                "color=#804020");

  gegl_node_set (node, "width", "2", NULL);
  assert_gives (
      node, "outline", &passes,
      "width=1 intensity=0.5 taper=0.5 creases=no align=outside color=#804020");

  gegl_node_set (node, "width", "0.3mm", "dpi", "254", NULL);
  assert_gives (
      node, "outline", &passes,
      "width=3 intensity=0.5 taper=0.5 creases=no align=outside color=#804020");
}

static void
test_failure (void)
{
  g_auto (DwTestPasses) passes = make_passes ();
  g_autoptr (GeglNode)  graph = gegl_node_new ();

  dw_test_passes_drop (&passes, DW_ROLE_COLOR);
  g_test_expect_message ("GEGL", G_LOG_LEVEL_WARNING,
                         "depthwright:defocus: *color pass*aux*");

  g_autofree DwColor *pixels = blit (add_effect (graph, "defocus", &passes));

  g_test_assert_expected_messages ();
  g_assert_cmpfloat (pixels[0].r * pixels[0].b * pixels[0].a, ==, 1);
  g_assert_cmpfloat (pixels[0].g, ==, 0);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);

  /* GEGL would unload this, and OpenMP's memory would look lost. */
  g_assert_nonnull (
      g_module_open (DW_TEST_GEGL_DIR "/gegl-common.so", G_MODULE_BIND_LOCAL));
  gegl_load_module_directory (DW_TEST_GEGL_DIR);
  gegl_load_module_directory (DW_TEST_MODULE_DIR);

  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autofree char *path =
          g_strconcat ("/gegl/defaults/", (*effect)->name, NULL);

      g_test_add_data_func (path, (*effect)->name, test_defaults);
    }
  g_test_add_func ("/gegl/properties", test_properties);
  g_test_add_func ("/gegl/failure", test_failure);
  return dw_test_run ();
}
