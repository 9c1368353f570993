/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What an effect sees of the layers below it. */
#include "config.h"

#include "gimp/stage.h"

/* Ink reaches 4 pixels beyond the card's left edge, over the wall. */
#define INK "width=8 color=black creases=no taper=0"
#define ON_INK STAGE_AT (37, 48)
#define ON_PATCH STAGE_AT (130, 15)

static DwColor
canvas_at (int image, int index)
{
  g_autofree DwColor *canvas = dw_test_canvas (image);

  return canvas[index];
}

static DwColor
pixel_at (int layer, int index)
{
  g_autofree DwColor *pixels = dw_test_pixels (layer, "RGBA float");

  return pixels[index];
}

static void
test_ink_goes_with_its_owner (void)
{
  g_auto (DwTestStage) stage = dw_test_stage (GIMP_PRECISION_U16_GAMMA, FALSE);
  const int            ink = dw_test_stage_run (&stage, "outline", INK);
  const int            fog = dw_test_stage_run (&stage, "fog", STAGE_FOG);

  dw_test_stage_run (&stage, "defocus", STAGE_BLUR);
  g_assert_cmpfloat (canvas_at (stage.image, ON_INK).g, <, 0.002);
  g_assert_cmpfloat (canvas_at (stage.image, STAGE_AT (33, 48)).g, >, 0.9);

  /* The wall is at 59.25 there. */
  gimp_layer_add_mask (ink, gimp_layer_create_mask (ink, GIMP_ADD_MASK_BLACK));
  dw_test_call ("update", stage.image, fog, "");
  g_assert_cmpfloat_with_epsilon (pixel_at (fog, ON_INK).a, 0.975, 0.005);
}

/* The card faces the light, and an earlier relight is no paint on it. */
static void
test_ink_stays_on_a_new_surface (void)
{
  g_auto (DwTestStage) stage = dw_test_stage (GIMP_PRECISION_U16_GAMMA, FALSE);

  dw_test_stage_run (&stage, "relight", "light1=off existing=0.5");
  dw_test_stage_run (&stage, "outline", INK " color=blue");
  dw_test_stage_run (&stage, "relight",
                     "existing=0 surface=plain surface-color=lime specular=0 "
                     "light1-direction=0,0,1 light1-color=white");

  const DwColor ink = canvas_at (stage.image, ON_INK);
  const DwColor card = canvas_at (stage.image, STAGE_AT (64, 48));

  g_assert_cmpfloat_with_epsilon (ink.b - ink.g, 1, 0.005);
  g_assert_cmpfloat_with_epsilon (card.g, 0.7, 0.005);
  g_assert_cmpfloat (card.r, <, 0.005);
}

/* A green patch in the top right corner. */
static int
add_patch (const DwTestStage *stage, const char *name, int group, int position)
{
  const int layer = gimp_layer_new (stage->image, name, 50, 30, GIMP_RGB_IMAGE,
                                    100, GIMP_LAYER_MODE_NORMAL);

  gimp_image_insert_layer (stage->image, layer, group, position);
  gimp_layer_set_offsets (layer, 110, 0);
  dw_test_fill (layer, (GeglRectangle){ 0, 0, 50, 30 }, "RGB float",
                (float[]){ 0.0f, 1.0f, 0.0f });
  return layer;
}

static void
test_source (void)
{
  g_auto (DwTestStage) stage = dw_test_stage (GIMP_PRECISION_U16_GAMMA, FALSE);
  g_autofree DwColor  *plain =
      dw_test_stage_expect (&stage, "defocus", STAGE_BLUR, 0);
  const int blur = dw_test_stage_run (&stage, "defocus", STAGE_BLUR);
  const int patch = add_patch (&stage, "Paint", 0, 1);
  int       n_before, n_after;

  /* A pass that shows is left out. */
  gimp_image_reorder_item (stage.image, stage.depth, 0, 1);
  gimp_item_set_visible (stage.depth, TRUE);
  g_free (gimp_image_list (&n_before));
  dw_test_call ("update", stage.image, blur, "");
  g_free (gimp_image_list (&n_after));
  g_assert_cmpfloat_with_epsilon (canvas_at (stage.image, ON_PATCH).g, 1,
                                  0.001);
  g_assert_true (gimp_item_get_visible (stage.depth));
  g_assert_cmpint (n_after, ==, n_before);

  dw_test_call ("update", stage.image, blur, "source=color");
  dw_assert_canvas (stage.image, plain);

  gimp_image_reorder_item (stage.image, patch, 0, 0);
  dw_test_call ("update", stage.image, blur, "source=visible");
  gimp_item_set_visible (patch, FALSE);
  dw_assert_canvas (stage.image, plain);
}

static void
test_groups (void)
{
  g_auto (DwTestStage) stage = dw_test_stage (GIMP_PRECISION_U16_GAMMA, TRUE);
  const int            group = gimp_layer_group_new (stage.image);
  const int            in_hole = STAGE_AT (130, 90);

  gimp_image_insert_layer (stage.image, group, 0, 0);
  gimp_image_reorder_item (stage.image, stage.picture, group, 0);
  gimp_layer_set_offsets (add_patch (&stage, "Behind", 0, 1), 110, 66);

  const int blur = dw_test_stage_run (&stage, "defocus", STAGE_BLUR);

  add_patch (&stage, "Paint", group, 1);
  dw_test_call ("update", stage.image, blur, "");
  g_assert_cmpfloat_with_epsilon (pixel_at (blur, ON_PATCH).g, 1, 0.001);
  g_assert_cmpfloat (pixel_at (blur, in_hole).a, ==, 0.0);
  g_assert_cmpfloat_with_epsilon (canvas_at (stage.image, in_hole).g, 1, 0.001);

  gimp_layer_set_mode (group, GIMP_LAYER_MODE_PASS_THROUGH);
  dw_test_call ("update", stage.image, blur, "");
  g_assert_cmpfloat_with_epsilon (pixel_at (blur, in_hole).a, 1, 0.001);
}

void
dw_test_add_stacking (void)
{
  g_test_add_func ("/stacking/ink", test_ink_goes_with_its_owner);
  g_test_add_func ("/stacking/new-surface", test_ink_stays_on_a_new_surface);
  g_test_add_func ("/stacking/source", test_source);
  g_test_add_func ("/stacking/groups", test_groups);
}
