/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Masks, channels and the selection as the matte. */
#include "config.h"

#include "gimp/harness.h"

#define SUBJECT ((GeglRectangle){ 200, 150, 60, 70 })
#define SHOW "show=matte "

static void
select_area (int image, GeglRectangle area)
{
  gimp_image_select_rectangle (image, GIMP_CHANNEL_OP_REPLACE, area.x, area.y,
                               area.width, area.height);
}

/* Decode shows the matte all over the canvas, unless something limits it. */
static void
assert_shows (int layer, GeglRectangle area)
{
  g_autofree DwColor *shown = dw_test_pixels (layer, "RGBA float");

  for (int i = 0; i < CARD_IMAGE_WIDTH * CARD_IMAGE_HEIGHT; i++)
    {
      const GeglRectangle pixel = { i % CARD_IMAGE_WIDTH, i / CARD_IMAGE_WIDTH,
                                    1, 1 };

      g_assert_cmpfloat (shown[i].a, ==, 1.0f);
      g_assert_cmpfloat (shown[i].g, ==,
                         gegl_rectangle_contains (&area, &pixel));
    }
}

static void
test_selection (void)
{
  const DwTestCard card = dw_test_card ();

  dw_test_refuse ("decode", card.image, card.picture,
                  SHOW "matte-layer=selection", "nothing is selected");
  select_area (card.image, SUBJECT);

  const int       result = dw_test_call ("decode", card.image, card.picture,
                                         SHOW "matte-layer=selection");
  int             count;
  g_autofree int *channels = gimp_image_get_channels (card.image, &count);

  assert_shows (result, SUBJECT);
  g_assert_cmpint (count, ==, 1);
  gimp_item_set_name (channels[0], "Renamed");
  select_area (card.image, CARD_AREA);
  g_assert_true (dw_test_update_all (card.image));
  assert_shows (result, SUBJECT);
  dw_test_call ("update", card.image, result, "matte-layer=selection");
  assert_shows (result, CARD_AREA);
}

static void
test_tagged_channel (void)
{
  const DwTestCard card = dw_test_card ();

  select_area (card.image, SUBJECT);
  dw_test_call ("tag", card.image, gimp_selection_save (card.image),
                "role=matte");
  gimp_selection_none (card.image);
  assert_shows (dw_test_call ("decode", card.image, card.picture, SHOW),
                SUBJECT);
}

/* The mask must not cut a hole into what is blurred. */
static void
test_mask_of_picture (void)
{
  const DwTestCard card = dw_test_card_in (GIMP_RGB, GIMP_PRECISION_U8_GAMMA);

  select_area (card.image, SUBJECT);
  gimp_layer_add_mask (
      card.picture,
      gimp_layer_create_mask (card.picture, GIMP_ADD_MASK_SELECTION));
  gimp_selection_none (card.image);
  dw_test_call ("defocus", card.image, card.picture,
                "radius=2 matte-layer=Picture");

  g_autofree DwColor *canvas = dw_test_canvas (card.image);

  g_assert_cmpfloat (canvas[0].a, ==, 1.0f);
  g_assert_cmpfloat_with_epsilon (canvas[0].g, CARD_GREY, 0.01);
  dw_test_call ("tag", card.image, card.picture, "role=matte");
  assert_shows (dw_test_call ("decode", card.image, card.picture, SHOW),
                SUBJECT);
}

void
dw_test_add_mattes (void)
{
  g_test_add_func ("/mattes/selection", test_selection);
  g_test_add_func ("/mattes/tagged-channel", test_tagged_channel);
  g_test_add_func ("/mattes/mask-of-picture", test_mask_of_picture);
}
