/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which layer is the colour, and where the result goes. */
#include "config.h"

#include "gimp/harness.h"

static int
add_result (int image, int drawable, const char *name)
{
  const int layer = dw_test_call ("edges", image, drawable, CARD_STEP);

  gimp_item_set_name (layer, name);
  return layer;
}

static int
add_group (int image, const char *name, int content)
{
  const int group = gimp_layer_group_new (image);

  gimp_item_set_name (group, name);
  gimp_image_insert_layer (image, group, 0, 0);
  gimp_image_reorder_item (image, content, group, 0);
  return group;
}

static void
test_above_earlier_results (void)
{
  const DwTestCard card = dw_test_card ();
  const int        first = dw_test_call ("edges", card.image, card.picture, "");

  dw_test_call ("outline", card.image, first, "");
  dw_test_assert_layers (card.image, "Depth, Outline, Edge Detect, Picture");
}

static void
test_two_pictures (void)
{
  const DwTestCard card = dw_test_card ();
  const int        other = dw_test_add_layer (card.image, "Other");
  const int        first = add_result (card.image, card.picture, "1");

  add_result (card.image, other, "2");
  add_result (card.image, first, "3");
  dw_test_assert_layers (card.image, "2, Other, Depth, 3, 1, Picture");
}

static void
test_paint_below_result (void)
{
  const DwTestCard card = dw_test_card ();
  const int        first = add_result (card.image, card.picture, "1");

  gimp_image_reorder_item (card.image, dw_test_add_layer (card.image, "Paint"),
                           0, 2);
  add_result (card.image, card.picture, "2");
  add_result (card.image, first, "3");
  dw_test_assert_layers (card.image, "Depth, 3, 2, 1, Paint, Picture");
}

static void
test_renamed_picture (void)
{
  const DwTestCard card = dw_test_card ();
  const int        first = add_result (card.image, card.picture, "1");

  dw_test_add_layer (card.image, "Other");
  gimp_item_set_name (card.picture, "Renamed");
  add_result (card.image, first, "2");
  dw_test_assert_layers (card.image, "Other, Depth, 2, 1, Renamed");
}

static void
test_groups (void)
{
  const DwTestCard card = dw_test_card ();
  const int        inner = add_group (card.image, "Inner", card.picture);
  const int        passes = add_group (card.image, "Passes", card.depth);

  add_group (card.image, "Outer", inner);
  gimp_item_set_visible (passes, FALSE);
  dw_test_assert_card_edges (add_result (card.image, passes, "1"), CARD_AREA);
  add_result (card.image, inner, "2");
  dw_test_assert_layers (card.image,
                         "Outer [2, Inner [1, Picture]], Passes [Depth]");
}

static void
test_drawable_is_no_picture (void)
{
  const DwTestCard card = dw_test_card ();
  const int        caption = dw_test_add_layer (card.image, "Caption");
  const int        mask = gimp_layer_create_mask (caption, GIMP_ADD_MASK_WHITE);

  gimp_layer_add_mask (caption, mask);
  gimp_layer_resize (caption, 50, 20, 0, 0);
  gimp_item_set_visible (dw_test_add_layer (card.image, "Hidden"), FALSE);

  add_result (card.image, card.depth, "1");
  add_result (card.image, gimp_selection_save (card.image), "2");
  add_result (card.image, -1, "3");
  add_result (card.image, mask, "4");
  dw_test_assert_layers (card.image,
                         "Hidden, 4, Caption, Depth, 3, 2, 1, Picture");
}

static void
test_named_color_beats_drawable (void)
{
  const DwTestCard card = dw_test_card ();

  gimp_item_set_name (card.picture, "ViewLayer.Combined");
  add_result (card.image, dw_test_add_layer (card.image, "Sketch"), "1");
  dw_test_assert_layers (card.image, "Sketch, Depth, 1, ViewLayer.Combined");
}

static void
test_depth_alone (void)
{
  const DwTestCard card = dw_test_card ();

  gimp_image_remove_layer (card.image, card.picture);
  dw_test_assert_card_edges (add_result (card.image, card.depth, "1"),
                             CARD_AREA);
  dw_test_assert_layers (card.image, "1, Depth");
}

static void
test_covered_result (void)
{
  const DwTestCard card = dw_test_card ();

  gimp_item_set_name (card.depth, "hidden_depth");
  add_result (card.image, card.picture, "1");
  gimp_item_set_name (card.depth, "shown_depth");
  gimp_item_set_visible (card.depth, TRUE);
  add_result (card.image, card.picture, "2");

  g_autofree char *log = dw_test_log ();

  dw_assert_contains (log, "Depthwright: “shown_depth” covers the new layer");
  g_assert_null (strstr (log, "“hidden_depth” covers"));
}

static void
test_record (void)
{
  const DwTestCard card = dw_test_card ();

  dw_test_call ("tag", card.image, card.picture, "role=color");

  const int layer =
      dw_test_call ("edges", card.image, card.picture, "color=red intensity=1");
  g_autofree char *record = dw_test_parasite (layer, "depthwright-result");

  g_assert_true (g_str_has_prefix (
      record, "version=1 effect=edges settings='color=red intensity=1' "
              "picture=Picture canvas=400,300,400,0,0,0,300,0 "));
  g_assert_null (dw_test_parasite (layer, "depthwright-tag"));
}

void
dw_test_add_placing (void)
{
  g_test_add_func ("/placing/earlier-results", test_above_earlier_results);
  g_test_add_func ("/placing/two-pictures", test_two_pictures);
  g_test_add_func ("/placing/paint-below-result", test_paint_below_result);
  g_test_add_func ("/placing/renamed-picture", test_renamed_picture);
  g_test_add_func ("/placing/groups", test_groups);
  g_test_add_func ("/placing/no-picture-active", test_drawable_is_no_picture);
  g_test_add_func ("/placing/named-color", test_named_color_beats_drawable);
  g_test_add_func ("/placing/depth-alone", test_depth_alone);
  g_test_add_func ("/placing/covered", test_covered_result);
  g_test_add_func ("/placing/record", test_record);
}
