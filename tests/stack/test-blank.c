/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A result that shows nothing says why, and one that shows says nothing. */
#include "stack/blank.h"
#include "support/raycast.h"

#define WIDTH 96
#define HEIGHT 64

static const DwTestView view = { WIDTH, HEIGHT };

/* The only note, or "". A selection is all of its area. */
static char *
note_on (const DwTestPasses *passes, const char *name, const char *text,
         const GeglRectangle *selected)
{
  const DwEffect        *effect = dw_effect_find (name);
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError)     error = NULL;
  g_autoptr (DwScene)    scene = dw_test_load (passes, "", NULL);
  g_autoptr (DwRender)   render =
      dw_render_new (effect, settings, scene, NULL, &error);

  g_assert_no_error (error);

  g_autofree DwColor *pixels =
      dw_render_picture (render, 0, selected, NULL, NULL);
  const DwBand band = { selected ? *selected
                                 : (GeglRectangle){ 0, 0, WIDTH, HEIGHT },
                        pixels };
  float shares[WIDTH * HEIGHT];

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    shares[i] = 1.0f;

  const gboolean is_blank =
      dw_blank_note (render, &band, selected ? shares : NULL, notes);

  g_assert_cmpint (notes->len, ==, is_blank);
  return dw_notes_join (notes, "");
}

/* With a flat second picture, for Depth Merge. */
static DwTestPasses
courtyard (void)
{
  const DwTestShape     wall = { DW_TEST_PLANE, { 0, 0, -5 }, { 0, 0, 1 } };
  DwTestPasses          passes = dw_test_courtyard (view);
  g_auto (DwTestPasses) second = dw_test_raycast (view, &wall, 1);

  passes.role[DW_ROLE_OBJECT_COLOR] =
      g_steal_pointer (&second.role[DW_ROLE_COLOR]);
  return passes;
}

static void
test_reasons (void)
{
  static const struct
  {
    const char *effect, *settings, *words;
  } cases[] = {
    { "fog", "start=5000 end=6000 sky=no", "starts at 5000, beyond the scene" },
    { "fog", "strength=0", "Raise “strength”" },
    { "fog", "color=#ffffff00", "“color” is transparent" },
    { "fog", "height-fog=yes base=-1e6 sky=no", "too low" },
    { "intersect", "distance=5000 radius=1", "behind the scene" },
    { "intersect", "distance=1 radius=0.1 rim=none base-color=#00000000",
      "touches nothing" },
    { "scan", "distance=5000 width=1", "The band meets nothing" },
    { "scan", "shape=sphere radius=5000 width=1",
      "The sphere touches nothing" },
    { "relight", "light1-intensity=0 rim=0", "No light shines" },
    { "ao", "strength=0", "“strength” is 0" },
    { "defocus", "radius=0", "Raise “radius”" },
    { "edges", "intensity=0", "“intensity” is 0" },
    { "outline", "silhouettes=no creases=no ids=no", "No line was found" },
    { "merge", "opacity=0", "“opacity” is 0" },
    { "mask", "near=0.001 far=0.002",
      "selects nothing. “near” and “far” miss" },
  };
  g_auto (DwTestPasses) passes = courtyard ();

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *note =
          note_on (&passes, cases[i].effect, cases[i].settings, NULL);

      dw_assert_contains (note, cases[i].words);
    }
}

static void
test_defaults_show (void)
{
  g_auto (DwTestPasses) passes = courtyard ();

  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autofree char *note = note_on (&passes, (*effect)->name, "", NULL);

      g_assert_cmpstr (note, ==, "");
    }
}

/* The bottom row is the nearest ground. */
static void
test_selection (void)
{
  const GeglRectangle   ground = { 0, HEIGHT - 1, WIDTH, 1 };
  g_auto (DwTestPasses) passes = courtyard ();
  g_autofree char *outside = note_on (&passes, "fog", "start=50%", &ground);
  g_autofree char *nowhere = note_on (&passes, "fog", "strength=0", &ground);

  dw_assert_contains (outside, "outside the selection");
  dw_assert_contains (nowhere, "Raise “strength”");
}

static void
test_only_sky (void)
{
  const DwTestShape     behind = { DW_TEST_SPHERE, { 0, 0, 5 }, .radius = 1 };
  g_auto (DwTestPasses) passes = dw_test_raycast (view, &behind, 1);
  g_autofree char      *note = note_on (&passes, "outline", "", NULL);

  dw_assert_contains (note, "nothing but sky");
}

/* Under an open sky, it would show at the horizon. */
static void
test_water_under_floor (void)
{
  const DwTestShape     room[] = { { DW_TEST_PLANE, { 0, -1, 0 }, { 0, 1, 0 } },
                                   { DW_TEST_PLANE, { 0, 0, -9 }, { 0, 0, 1 } } };
  g_auto (DwTestPasses) passes = dw_test_raycast (view, room, 2);
  g_autofree char      *note = note_on (&passes, "water", "level=-1", NULL);

  dw_assert_contains (note, "below the ground");
}

static void
test_later_frame_shows (void)
{
  g_auto (DwTestPasses) passes = courtyard ();
  g_autofree char      *late = note_on (
           &passes, "scan", "frames=3 sweep-start=0.001 sweep-end=20%", NULL);
  g_autofree char *never = note_on (
      &passes, "scan", "frames=3 sweep-start=0.001 sweep-end=0.002", NULL);

  g_assert_cmpstr (late, ==, "");
  dw_assert_contains (never, "Scan draws nothing");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/blank/reasons", test_reasons);
  g_test_add_func ("/blank/defaults-show", test_defaults_show);
  g_test_add_func ("/blank/selection", test_selection);
  g_test_add_func ("/blank/only-sky", test_only_sky);
  g_test_add_func ("/blank/later-frame-shows", test_later_frame_shows);
  g_test_add_func ("/blank/water-under-floor", test_water_under_floor);
  return dw_test_run ();
}
