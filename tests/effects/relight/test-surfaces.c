/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Dimming the picture's own light, and lighting other surfaces than it. */
#include "config.h"

#include "effects/common/pixels.h"
#include "stack/chain.h"
#include "stack/viewing.h"

/* A card that faces the camera, in columns and rows 16 to 47, before the sky.
 */
#define SIDE 64
#define ON_CARD (32 * SIDE + 32)
#define ON_EDGE (32 * SIDE + 16)
#define ON_SKY 0

/* N·L is 0.6 on the card. */
#define SUN                                                           \
  "light1-direction=0.8,0,0.6 light1-color=white light1-intensity=1 " \
  "specular=0 "

static void
albedo_pixel (int x, int y, float *pixel, gconstpointer data)
{
  memcpy (pixel, &(DwColor){ 0.1f, 0.5f, 1, 1 }, sizeof (DwColor));
}

static DwTestPasses
card (void)
{
  const DwTestShape shape = { DW_TEST_BOX, { 0, 0, -10 }, .size = { 4, 4, 1 } };
  DwTestPasses      passes = dw_test_raycast (
           (DwTestView){ SIDE, SIDE, .ortho_height = 8 }, &shape, 1);
  DwColor *color = (DwColor *) passes.role[DW_ROLE_COLOR]->pixels;

  for (int i = 0; i < SIDE * SIDE; i++)
    color[i] = passes.role[DW_ROLE_DEPTH]->pixels[i] < 100
                   ? (DwColor){ 0.8f, 0.4f, 0.2f, 1 }
                   : (DwColor){ 0.2f, 0.4f, 0.6f, 1 };
  passes.role[DW_ROLE_ALBEDO] =
      dw_test_pass ("albedo", SIDE, SIDE, 4, albedo_pixel, NULL);
  return passes;
}

/* The picture after a relight, and after an outline before that if `ink` has
 * its settings. */
static DwScene *
relit (const char *ink, const char *text)
{
  g_auto (DwTestPasses)  passes = card ();
  g_autoptr (DwChain)    chain = dw_chain_new ();
  g_autoptr (DwSettings) outline = dw_test_settings (ink);
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  const DwEffect        *relight = dw_effect_find ("relight");
  DwNeeds                needs;

  g_test_message ("%s", text);
  g_assert_true (
      !ink || dw_chain_add (chain, dw_effect_find ("outline"), outline, NULL));
  g_assert_true (dw_chain_add (chain, relight, settings, NULL));
  g_assert_true (dw_chain_check (chain, &needs, NULL));

  g_autoptr (DwScene) decoded = dw_scene_load (
      needs, chain->reading, dw_test_read_pass, &passes, NULL, NULL);
  g_autoptr (DwScene) viewed =
      dw_viewing_apply_keys (decoded, relight, chain->reading, NULL);

  return dw_chain_run (chain, viewed, NULL, NULL);
}

static const struct
{
  const char *settings;
  DwVec3      card, sky;
} formulas[] = {
  { SUN, { 1.28f, 0.64f, 0.32f }, { 0.2f, 0.4f, 0.6f } },
  { SUN "existing=0.25", { 0.68f, 0.34f, 0.17f }, { 0.05f, 0.1f, 0.15f } },
  { "light1=off existing=0.5 existing-color=cyan",
    { 0, 0.2f, 0.1f },
    { 0, 0.2f, 0.3f } },
  { SUN "surface=albedo", { 0.86f, 0.7f, 0.8f }, { 0.2f, 0.4f, 0.6f } },
  { SUN "surface=albedo existing=0", { 0.06f, 0.3f, 0.6f }, { 0, 0, 0 } },
  { SUN "surface=plain surface-color=yellow existing=0 sky-color=red",
    { 0.6f, 0.6f, 0 },
    { 1, 0, 0 } },
  { "light1=off existing=0.5 sky-color=#0000ff33",
    { 0.4f, 0.2f, 0.1f },
    { 0.08f, 0.16f, 0.44f } },

  /* An upright face gets the mean of 0.35 and 1. */
  { "light1=off ambient=2 existing=0", { 1.08f, 0.54f, 0.27f }, { 0, 0, 0 } },

  /* The new light is added before the view. */
  { SUN "surface=albedo existing=0.5 exposure=-1",
    { 0.23f, 0.25f, 0.35f },
    { 0.05f, 0.1f, 0.15f } },
};

static void
test_formulas (void)
{
  for (size_t n = 0; n < G_N_ELEMENTS (formulas); n++)
    {
      g_autoptr (DwScene) scene = relit (NULL, formulas[n].settings);
      const DwVec3        solid = formulas[n].card, sky = formulas[n].sky;

      assert_pixel (scene->color[ON_CARD], solid.x, solid.y, solid.z, 1);
      assert_pixel (scene->color[ON_SKY], sky.x, sky.y, sky.z, 1);
    }
}

#define BLUE_INK "width=4 color=blue taper=0"

/* Ink is no part of the picture that a new surface replaces, with or without a
 * view. Nor does it change the light beside it. */
static void
test_ink_stays (void)
{
  for (size_t n = 0; n < G_N_ELEMENTS (formulas); n++)
    {
      g_autoptr (DwScene) scene = relit (BLUE_INK, formulas[n].settings);
      const DwVec3        solid = formulas[n].card;

      assert_pixel (scene->color[ON_CARD], solid.x, solid.y, solid.z, 1);
      g_assert_cmpfloat (scene->color[ON_EDGE].r + scene->color[ON_EDGE].g, <,
                         0.005);
      if (strstr (formulas[n].settings, "surface="))
        assert_pixel (scene->color[ON_EDGE], 0, 0, 1, 1);
    }
}

/* The paint is lit in a run of its own, which must not add them again. */
static void
test_highlight_and_sky_count_once (void)
{
  g_autoptr (DwScene) scene =
      relit (BLUE_INK, SUN "existing=0 exposure=-1 sky-color=white "
                           "light1-direction=0,0,1 specular=0.5");

  assert_pixel (scene->color[ON_CARD], 0.65, 0.45, 0.35, 1);
  assert_pixel (scene->color[ON_SKY], 0.5, 0.5, 0.5, 1);
}

static void
test_albedo_is_required (void)
{
  g_auto (DwTestPasses) passes = card ();

  dw_test_passes_drop (&passes, DW_ROLE_ALBEDO);
  assert_refused ("relight", &passes, "surface=albedo", DW_ERROR_MISSING_PASS,
                  "albedo");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/relight/surfaces/formulas", test_formulas);
  g_test_add_func ("/relight/surfaces/ink", test_ink_stays);
  g_test_add_func ("/relight/surfaces/once", test_highlight_and_sky_count_once);
  g_test_add_func ("/relight/surfaces/no-albedo", test_albedo_is_required);
  return dw_test_run ();
}
