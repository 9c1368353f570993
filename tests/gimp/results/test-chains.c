/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A chain, as the command runs it, beside the same stack of layers. */
#include "config.h"

#include "gimp/stage.h"
#include "stack/viewing.h"

#define READING "depth-encoding=linear depth-near=0 depth-far=100 fov=40"

#define INK "outline width=3 surface-color=0.5"
#define FOG "fog start=30 end=120"
#define BLUR "defocus focus=60 radius=3"
#define SHADE "ao quality=draft"
#define SCAN "scan " STAGE_SCAN

/* Far brighter than white, on the wall. */
static void
add_lamp (DwTestStage *stage)
{
  DwPass *color = stage->passes.role[DW_ROLE_COLOR];

  dw_test_fill (stage->picture, (GeglRectangle){ 140, 40, 3, 3 }, "RGBA float",
                (float[]){ 30.0f, 20.0f, 8.0f, 1.0f });
  g_free (color->pixels);
  color->pixels = dw_test_pixels (stage->picture, "RGBA float");
}

/* `view` is its keys, or NULL. */
static void
compare_in (GimpPrecision precision, const char *steps, const char *view)
{
  g_auto (DwTestStage)   stage = dw_test_stage (precision, FALSE);
  g_autofree char       *shared = g_strconcat (READING " ", view, NULL);
  g_autoptr (DwSettings) reading = dw_test_settings (shared);
  g_autoptr (DwChain)    chain = dw_test_chain (steps);
  DwNeeds                needs;

  if (view)
    {
      add_lamp (&stage);
      dw_test_stage_run (&stage, "view", view);
    }
  for (const DwStep *step = chain->steps; step < chain->steps + chain->n_steps;
       step++)
    {
      g_autofree char *keys = dw_settings_to_string (step->settings);

      gimp_layer_set_opacity (
          dw_test_stage_run (&stage, step->effect->name, keys),
          100.0 * step->opacity);
    }
  g_assert_true (dw_chain_check (chain, &needs, NULL));

  g_autoptr (DwScene) decoded = dw_scene_load (
      needs, reading, dw_test_read_pass, &stage.passes, NULL, NULL);
  g_autoptr (DwScene) viewed =
      dw_viewing_apply_keys (decoded, NULL, reading, NULL);
  g_autoptr (DwScene) finished = dw_chain_run (chain, viewed, NULL, NULL);

  g_test_message ("%s; %s", steps, view ? view : "no view");
  dw_assert_canvas (stage.image, finished->color);
}

static void
compare (const char *steps, const char *view)
{
  compare_in (GIMP_PRECISION_FLOAT_LINEAR, steps, view);
}

static void
test_orders (void)
{
  compare (INK " + " FOG " + " BLUR, NULL);
  compare (BLUR " layer-opacity=0.6 + " FOG " + " INK, NULL);
  compare (BLUR " + " INK " + " FOG " + " SHADE, NULL);
  compare (INK " + " BLUR " source=color + " SCAN, NULL);
}

/* Edge Detect sees the terraces of an 8-bit depth, and fog does not. */
static void
test_terraces (void)
{
  compare_in (GIMP_PRECISION_U8_GAMMA,
              "fog start=60 end=62 color=gray + edges depth-threshold=0.000001",
              NULL);
}

static void
test_under_a_view (void)
{
  compare (INK " + " FOG " + " BLUR, "view=agx");
  compare ("relight existing=0.9 + " FOG " + " BLUR, "view=agx");
  compare (SHADE " + " SCAN " + " BLUR, "view=agx");
  compare (INK " + " BLUR " + " FOG " + relight", "view=filmic exposure=1");
}

void
dw_test_add_chains (void)
{
  g_test_add_func ("/chains/orders", test_orders);
  g_test_add_func ("/chains/terraces", test_terraces);
  g_test_add_func ("/chains/view", test_under_a_view);
}
