/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tone's layer, its parts with their masks, and its paper. */
#include "config.h"

#include "stack/blank.h"
#include "stack/stack.h"
#include "support/support.h"

/* A wall of upright stripes under a sky. One row between has a faint fringe. */
#define WIDTH 100
#define HEIGHT 60
#define STRIPE 20
#define HORIZON 20
#define FRINGE 0.1f

#define TONES "white=0.15 black=0.85 tone1=10 tone2=30 tone3=50 shadows=0 "

static const float greys[] = { 1.0f, 0.7f, 0.5f, 0.3f, 0.02f }; /* sRGB */

static void
fill_depth (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = y < HORIZON ? 1e10f : 5.0f + 0.01f * (float) x;
}

static void
fill_color (int x, int y, float *pixel, gconstpointer has_sky)
{
  pixel[0] = pixel[1] = pixel[2] =
      (float) dw_srgb_decode (y < HORIZON ? 0.6 : greys[x / STRIPE]);
  pixel[3] = has_sky || y >= HORIZON ? 1.0f : y == HORIZON - 1 ? FRINGE : 0.0f;
}

static DwRender *
render_new (const char *keys, gboolean has_sky, double scale)
{
  g_auto (DwTestPasses)  passes = { { NULL } };
  g_autoptr (DwSettings) settings = dw_test_settings (keys);

  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("Z", WIDTH, HEIGHT, 1, fill_depth, NULL);
  passes.role[DW_ROLE_COLOR] = dw_test_pass (
      "Picture", WIDTH, HEIGHT, 4, fill_color, GINT_TO_POINTER (has_sky));

  g_autoptr (DwScene) small = dw_test_load (&passes, "fov=40", NULL);
  g_autoptr (DwScene) scene = dw_scene_enlarge (small, scale, NULL, NULL);
  DwRender           *render =
      dw_render_new (dw_effect_find ("tone"), settings, scene, NULL, NULL);

  g_assert_nonnull (render);
  return render;
}

static DwColor *
bare (const DwRender *render, int picture)
{
  return dw_stack_render (render, picture, FALSE, NULL, NULL);
}

static float
mean_alpha (const DwColor *pixels, int left, int top, int side)
{
  float sum = 0.0f;

  for (int y = top; y < top + side; y++)
    for (int x = left; x < left + side; x++)
      sum += pixels[y * WIDTH + x].a;
  return sum / (float) (side * side);
}

static void
test_parts_make_the_whole (void)
{
  static const char *const cases[] = {
    "period=4",
    "period=4 bilevel=yes",
    "pattern=flat color=#20408080",
    "pattern=hatch period=4",
    "pattern=hatch period=4 bilevel=yes",
  };

  for (size_t n = 0; n < G_N_ELEMENTS (cases); n++)
    {
      g_autofree char *keys =
          g_strconcat (TONES "separate-tones=yes ", cases[n], NULL);
      g_autoptr (DwRender) render = render_new (keys, TRUE, 1.37);
      const size_t         size = dw_scene_size (render->scene);
      g_autofree DwColor  *whole = bare (render, 0);
      g_autofree float    *clear = g_new (float, size);

      for (size_t i = 0; i < size; i++)
        clear[i] = 1.0f;
      for (int part = 0; render->product.parts[part]; part++)
        {
          g_autofree DwColor *ink = bare (render, 1 + part);
          g_autofree DwColor *mask = render->product.masked_parts >> part & 1
                                         ? bare (render, -1 - part)
                                         : NULL;

          for (size_t i = 0; i < size; i++)
            clear[i] *= 1.0f - ink[i].a * (mask ? mask[i].a : 1.0f);
        }
      g_test_message ("%s", keys);
      for (size_t i = 0; i < size; i++)
        {
          g_assert_cmpfloat_with_epsilon (1.0f - clear[i], whole[i].a, 1e-4);
          g_assert_true (!strstr (keys, "bilevel") || whole[i].a == 0.0f ||
                         whole[i].a == 1.0f);
        }
    }
}

static void
test_each_part_is_a_whole_sheet (void)
{
  static const char *const names[] = { "Solid black", "Tone 50%", "Tone 30%",
                                       "Tone 10%" };
  static const float       inks[] = { 1.0f, 0.5f, 0.3f, 0.1f };
  g_autoptr (DwRender)     render = render_new (
          TONES "separate-tones=yes bilevel=yes period=10 angle=0", TRUE, 1.0);

  g_assert_null (render->product.parts[G_N_ELEMENTS (names)]);
  for (int part = 0; part < (int) G_N_ELEMENTS (names); part++)
    {
      g_autofree DwColor *ink = bare (render, 1 + part);
      g_autofree DwColor *mask = bare (render, -1 - part);

      g_assert_cmpstr (render->product.part_names[part], ==, names[part]);
      g_assert_cmpfloat_with_epsilon (mean_alpha (ink, 0, 0, 10), inks[part],
                                      0.011);
      for (int stripe = 0; stripe < (int) G_N_ELEMENTS (greys); stripe++)
        g_assert_cmpfloat (mean_alpha (mask, stripe * STRIPE + 5, 35, 10), ==,
                           stripe == 4 - part);
    }
}

static void
test_paper_has_a_shape (void)
{
  static const struct
  {
    const char *keys;
    gboolean    has_sky;
    float       sky, fringe, wall;
  } cases[] = {
    { TONES "paper=picture", TRUE, 1, 1, 1 },
    { TONES "paper=picture", FALSE, 0, FRINGE, 1 },
    { TONES "paper=picture bilevel=yes", FALSE, 0, 1, 1 },
    { TONES "paper=objects", TRUE, 0, 0, 1 },
    { TONES "paper=objects bilevel=yes", FALSE, 0, 1, 1 },
    { TONES "paper=page", FALSE, 1, 1, 1 },
    { TONES "paper=none", TRUE, 0, 0, 0 },
  };

  for (size_t n = 0; n < G_N_ELEMENTS (cases); n++)
    {
      g_autoptr (DwRender) render =
          render_new (cases[n].keys, cases[n].has_sky, 1.0);
      g_autofree DwColor *layer = bare (render, 0);
      g_autofree DwColor *page =
          dw_render_picture (render, 0, NULL, NULL, NULL);

      g_test_message ("%s", cases[n].keys);
      g_assert_cmpfloat (mean_alpha (layer, 5, 35, 10), ==, 0);
      g_assert_cmpfloat (mean_alpha (page, 5, 5, 1), ==, cases[n].sky);
      g_assert_cmpfloat_with_epsilon (mean_alpha (page, 5, HORIZON - 1, 1),
                                      cases[n].fringe, 0.003);
      g_assert_cmpfloat (mean_alpha (page, 5, 35, 10), ==, cases[n].wall);
    }
}

static void
test_gradation_keeps_each_grey (void)
{
  g_autoptr (DwRender) plain =
      render_new ("pattern=flat gradation=yes", TRUE, 1.0);
  g_autoptr (DwRender) with_sky =
      render_new ("pattern=flat gradation=yes sky=picture", TRUE, 1.0);
  g_autofree DwColor *ink = bare (plain, 0), *sky = bare (with_sky, 0);

  for (int stripe = 0; stripe < (int) G_N_ELEMENTS (greys); stripe++)
    {
      const float ink_share = mean_alpha (ink, stripe * STRIPE + 5, 35, 10);

      /* Black over white, in linear light, shows the same grey. */
      g_assert_cmpfloat_with_epsilon (dw_srgb_encode (1.0 - ink_share),
                                      greys[stripe], 0.01);
    }
  g_assert_cmpfloat (mean_alpha (ink, 5, 5, 10), ==, 0);
  g_assert_cmpfloat (mean_alpha (sky, 5, 5, 10), >, 0.39);
}

static void
test_bare_paper_is_explained (void)
{
  g_autoptr (DwRender) render =
      render_new ("local-color=0 shadows=0 lettering=0 black=1", TRUE, 1.0);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autofree DwColor   *page = dw_render_picture (render, 0, NULL, NULL, NULL);

  g_assert_true (dw_blank_note (
      render, &(DwBand){ { 0, 0, WIDTH, HEIGHT }, page }, NULL, notes));
  dw_assert_contains ((char *) notes->pdata[0], "bare paper");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/layers/parts-make-the-whole", test_parts_make_the_whole);
  g_test_add_func ("/layers/whole-sheets", test_each_part_is_a_whole_sheet);
  g_test_add_func ("/layers/paper", test_paper_has_a_shape);
  g_test_add_func ("/layers/gradation", test_gradation_keeps_each_grey);
  g_test_add_func ("/layers/bare-paper", test_bare_paper_is_explained);
  return dw_test_run ();
}
