/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lettering in Tone, and Outline's part in it. */
#include "config.h"

#include "effects/common/lettering/lettering.h"
#include "stack/stack.h"
#include "support/support.h"

#define WIDTH 112
#define HEIGHT 56
#define SAMPLES 4 /* along a pixel's side */
#define ZOOM 3

#define STROKE 1.0 /* half of one's width */

/* Three levels, 0.2 of darkness each. */
#define TONE                                                             \
  "paper=none shadows=0 white=0.2 black=0.8 tone1=10 tone2=40 tone3=50 " \
  "period=3 bilevel=yes "

/* The distance from a place to a drawing's ink; below 0 inside it. */
typedef double (*Drawing) (double x, double y);

typedef struct
{
  Drawing  drawing;
  DwColor  ground, ink;
  double   lift; /* how much nearer the ink is */
  double   noise;
  gboolean wired; /* wires, too thin to show, flicker in the depth */
} Sign;

static double
to_segment (double x, double y, double x0, double y0, double x1, double y1)
{
  return hypot (x - CLAMP (x, x0, x1), y - CLAMP (y, y0, y1));
}

/* "HOE", 14 pixels high. */
static double
word (double x, double y)
{
  static const double bars[][4] = {
    { 20, 20, 20, 34 }, { 29, 20, 29, 34 }, { 20, 27, 29, 27 },
    { 55, 20, 55, 34 }, { 55, 20, 63, 20 }, { 55, 27, 62, 27 },
    { 55, 34, 63, 34 },
  };
  double least = fabs (hypot (x - 42, y - 27) - 7);

  for (size_t i = 0; i < G_N_ELEMENTS (bars); i++)
    least = fmin (least, to_segment (x, y, bars[i][0], bars[i][1], bars[i][2],
                                     bars[i][3]));
  return least - STROKE;
}

static double
word_and_block (double x, double y)
{
  return fmin (word (x, y), fmax (fabs (x - 92), fabs (y - 28)) - 12);
}

/* The word is cut out of a plate. */
static double
plate (double x, double y)
{
  return fmax (fmax (fabs (x - 42) - 29, fabs (y - 27) - 13), -word (x, y));
}

static double
eyes (double x, double y)
{
  return hypot (fabs (x - 56) - 10, y - 28) - 2;
}

static double
mortar (double x, double y)
{
  const double shift = 8 * floor (y / 8);

  return fmin (fabs (remainder (y, 8)), fabs (remainder (x + shift, 16))) - 0.6;
}

static double
frame (double x, double y)
{
  return fabs (fmax (fabs (x - 56), fabs (y - 28)) - 15) - STROKE;
}

static double
pane (double x, double y)
{
  return fmax (fabs (x - 56) - 13, fabs (y - 28) - 16);
}

static double
stripe (double x, double y)
{
  return to_segment (x, y, 10, 28, 100, 28) - STROKE;
}

/* By how dark it is in sRGB. */
static DwColor
grey (double darkness)
{
  const float light = (float) pow ((1.055 - darkness) / 1.055, 2.4);

  return (DwColor){ light, light, light, 1 };
}

static void
color_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const Sign *sign = data;
  const float gain =
      (float) (1 + sign->noise * sin (x * x * 12.9 + y * y * 7.3));
  float share = 0;

  for (int i = 0; i < SAMPLES; i++)
    for (int j = 0; j < SAMPLES; j++)
      if (sign->drawing (x + (i + 0.5) / SAMPLES, y + (j + 0.5) / SAMPLES) < 0)
        share += 1.0f / (SAMPLES * SAMPLES);
  pixel[0] = gain * dw_mix (sign->ground.r, sign->ink.r, share);
  pixel[1] = gain * dw_mix (sign->ground.g, sign->ink.g, share);
  pixel[2] = gain * dw_mix (sign->ground.b, sign->ink.b, share);
  pixel[3] = 1;
}

static void
depth_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const Sign *sign = data;

  pixel[0] = (float) (10 - sign->lift * (sign->drawing (x + 0.5, y + 0.5) < 0));
  if (sign->wired && x % 5 == 0 && x > 44 && x < 68 && y % 8 == 0 && y > 10 &&
      y < 44)
    pixel[0] = 5;
}

static DwScene *
scene_of (Sign sign)
{
  g_auto (DwTestPasses) passes = { 0 };

  passes.role[DW_ROLE_COLOR] =
      dw_test_pass ("color", WIDTH, HEIGHT, 4, color_pixel, &sign);
  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("depth", WIDTH, HEIGHT, 1, depth_pixel, &sign);
  return dw_test_load (&passes, "", NULL);
}

static DwColor *
page_of (const char *effect, Sign sign, const char *keys)
{
  g_autoptr (DwScene)    scene = scene_of (sign);
  g_autoptr (DwScene)    page = dw_scene_enlarge (scene, ZOOM, NULL, NULL);
  g_autoptr (DwSettings) settings = dw_test_settings (keys);
  g_autoptr (DwRender)   render =
      dw_render_new (dw_effect_find (effect), settings, page, NULL, NULL);

  return dw_render_picture (render, 0, NULL, NULL, NULL);
}

/* Of the page's pixels whose distance from a drawing is in this range. */
static DwColor
mean_between (const DwColor *page, Drawing drawing, double from, double to)
{
  double red = 0, alpha = 0, count = 0;

  for (int y = 0; y < ZOOM * HEIGHT; y++)
    for (int x = 0; x < ZOOM * WIDTH; x++)
      {
        const double distance = drawing ((x + 0.5) / ZOOM, (y + 0.5) / ZOOM);

        if (distance > from && distance < to)
          {
            red += page[y * ZOOM * WIDTH + x].r;
            alpha += page[y * ZOOM * WIDTH + x].a;
            count++;
          }
      }
  return (DwColor){ .r = (float) (red / count), .a = (float) (alpha / count) };
}

#define assert_ink(page, drawing, from, to, share, tolerance)               \
  g_assert_cmpfloat_with_epsilon (mean_between (page, drawing, from, to).a, \
                                  share, tolerance)

static guint
count_marks (Sign sign, float sensitivity)
{
  g_autoptr (DwScene)  scene = scene_of (sign);
  g_auto (DwLettering) found = { NULL };

  g_assert_true (dw_lettering_find (&found, scene, sensitivity, NULL, NULL));
  return found.marks->len;
}

/* Strokes are true to a third of the render's pixel, and have a clear margin;
 * beyond that lies the ground's own tone. */
static void
test_strokes (void)
{
  static const struct
  {
    double ground, ink; /* darkness */
    double stroke, tone;
  } cases[] = {
    { 0.5, 0.95, 1, 0.4 },
    { 0.7, 0.0, 0, 0.5 },
    { 0.95, 0.3, 0, 1 },
    { 0.39, 0.0, 1, 0.1 }, /* white would be lost here */
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const Sign sign = { word, grey (cases[i].ground), grey (cases[i].ink) };
      g_autofree DwColor *page = page_of ("tone", sign, TONE);

      assert_ink (page, word, -9, -0.33, cases[i].stroke, 0.005);
      assert_ink (page, word, 0.33, 2, 1 - cases[i].stroke, 0.005);
      assert_ink (page, word, 5, 15, cases[i].tone, 0.03);
    }
}

static void
test_turned_off (void)
{
  const Sign          sign = { word, grey (0.5), grey (0.95) };
  g_autofree DwColor *page = page_of ("tone", sign, TONE "lettering=0");

  g_assert_cmpfloat (mean_between (page, word, 0.33, 2).a, >, 0.3);
}

static void
test_eyes (void)
{
  const Sign          sign = { eyes, grey (0.3), grey (0.8) };
  g_autofree DwColor *page = page_of ("tone", sign, TONE);

  assert_ink (page, eyes, -9, -0.33, 1, 0.005);
  assert_ink (page, eyes, 0.33, 8, 0.1, 0.03); /* they get no margin */
}

static void
test_plate (void)
{
  const Sign          sign = { plate, grey (0.7), grey (0.05) };
  g_autofree DwColor *page = page_of ("tone", sign, TONE);

  assert_ink (page, word, -9, -0.33, 1, 0.005);
  assert_ink (page, word, 0.33, 3, 0, 0.005);
}

static void
test_cel (void)
{
  const Sign sign = { word, { 0.1f, 0.2f, 0.6f, 1 }, { 0.9f, 0.7f, 0.1f, 1 } };
  g_autofree DwColor *page =
      page_of ("tone", sign, "pattern=flat own-colors=yes shadows=0");

  g_assert_cmpfloat_with_epsilon (mean_between (page, word, -9, -0.4).r, 0.9,
                                  0.01);
  g_assert_cmpfloat_with_epsilon (mean_between (page, word, 0.4, 3).r, 0.1,
                                  0.01);
}

static void
test_what_counts (void)
{
  const DwColor pale = grey (0.2), dark = grey (0.9);
  const DwColor red = { 0.7f, 0.05f, 0.05f, 1 };
  const DwColor green = { 0.05f, 0.243f, 0.05f, 1 }; /* as light as that */

  g_assert_cmpuint (count_marks ((Sign){ word, pale, dark }, 0.5f), ==, 3);
  g_assert_cmpuint (count_marks ((Sign){ word, green, red }, 0.5f), ==, 3);
  g_assert_cmpuint (count_marks ((Sign){ word, pale, grey (0.4) }, 0.5f), ==,
                    0);
  g_assert_cmpuint (count_marks ((Sign){ word, pale, grey (0.4) }, 1), ==, 3);

  /* Wires, and a rough ground. */
  g_assert_cmpuint (count_marks ((Sign){ word, pale, dark, 3 }, 0.5f), ==, 0);
  g_assert_cmpuint (count_marks ((Sign){ word, pale, dark, 0, 0.6 }, 0.5f), ==,
                    0);

  g_assert_cmpuint (
      count_marks ((Sign){ pane, pale, dark, .wired = TRUE }, 0.5f), ==, 0);
  g_assert_cmpuint (count_marks ((Sign){ mortar, dark, pale }, 0.5f), ==, 0);
  g_assert_cmpuint (count_marks ((Sign){ frame, dark, pale }, 0.5f), ==, 0);
  g_assert_cmpuint (count_marks ((Sign){ stripe, dark, pale }, 0.5f), ==, 0);
}

static double
block_border (double x, double y)
{
  return fabs (fmax (fabs (x - 92), fabs (y - 28)) - 12);
}

static void
test_outline (void)
{
  const Sign          sign = { word_and_block, grey (0.2), grey (0.9) };
  g_autofree DwColor *with = page_of ("outline", sign, "textures=yes");
  g_autofree DwColor *without =
      page_of ("outline", sign, "textures=yes lettering=no");
  const float border = mean_between (with, block_border, -1, 0.5).a;

  g_assert_cmpfloat (mean_between (with, word, -9, 0).a, >, 0.3);
  g_assert_cmpfloat (mean_between (without, word, -9, 4).a, ==, 0);
  g_assert_cmpfloat (border, >, 0.3);
  assert_ink (without, block_border, -1, 0.5, border, 1e-6);
}

/* Else it would trace Tone's dots, and find other letters than Tone did. */
static void
test_outline_sees_render (void)
{
  g_autoptr (DwSettings) settings = dw_test_settings ("lettering=no");
  DwNeeds                needs;

  g_assert_true (
      dw_effect_check (dw_effect_find ("outline"), settings, &needs, NULL));
  g_assert_cmpint (dw_stack_source (settings, needs), ==, DW_SOURCE_COLOR);
}

/* The word is found on a copy whose pixels are as wide as its strokes, which
 * still take their shapes from the picture. */
static void
test_coarse_search (void)
{
  const Sign          sign = { word, grey (0.5), grey (0.95) };
  g_autofree DwColor *page = page_of ("tone", sign, TONE "detail-size=2");

  assert_ink (page, word, -9, -0.33, 1, 0.005);
  assert_ink (page, word, 0.33, 2, 0, 0.005);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/tone/letters/strokes", test_strokes);
  g_test_add_func ("/tone/letters/turned-off", test_turned_off);
  g_test_add_func ("/tone/letters/eyes", test_eyes);
  g_test_add_func ("/tone/letters/plate", test_plate);
  g_test_add_func ("/tone/letters/cel", test_cel);
  g_test_add_func ("/tone/letters/what-counts", test_what_counts);
  g_test_add_func ("/tone/letters/outline", test_outline);
  g_test_add_func ("/tone/letters/outline-sees-render",
                   test_outline_sees_render);
  g_test_add_func ("/tone/letters/coarse-search", test_coarse_search);
  return dw_test_run ();
}
