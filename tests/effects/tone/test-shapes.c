/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which tone lies where. Flat greys show it: a pixel's darkness is its tone. */
#include "config.h"

#include "support/support.h"

#define SIDE 96
#define SAMPLES 4 /* along a pixel's side */
#define SKY 1e10

/* Three levels, 0.2 of darkness each. */
#define LEVELS "white=0.2 black=0.8 tone1=10 tone2=30 tone3=50 "

/* A value at a place, in pixel coordinates. */
typedef double (*Field) (double x, double y);

static double
light_of (double darkness)
{
  return pow ((1.055 - darkness) / 1.055, 2.4);
}

static void
grey_pixel (int x, int y, float *pixel, gconstpointer darkness)
{
  double sum = 0;

  for (int i = 0; i < SAMPLES; i++)
    for (int j = 0; j < SAMPLES; j++)
      sum += light_of ((*(const Field *) darkness) (x + (i + 0.5) / SAMPLES,
                                                    y + (j + 0.5) / SAMPLES));
  pixel[0] = pixel[1] = pixel[2] = (float) (sum / (SAMPLES * SAMPLES));
  pixel[3] = 1;
}

static void
data_pixel (int x, int y, float *pixel, gconstpointer field)
{
  pixel[0] = (float) (*(const Field *) field) (x + 0.5, y + 0.5);
}

static DwPass *
grey_pass (Field darkness)
{
  return dw_test_pass ("grey", SIDE, SIDE, 4, grey_pixel,
                       (const void *) &darkness);
}

static DwPass *
data_pass (Field field)
{
  return dw_test_pass ("data", SIDE, SIDE, 1, data_pixel,
                       (const void *) &field);
}

static double
wall (double x, double y)
{
  return 10;
}

static DwTestPasses
scene_of (Field depth, Field darkness)
{
  DwTestPasses passes = { 0 };

  passes.role[DW_ROLE_DEPTH] = data_pass (depth);
  passes.role[DW_ROLE_COLOR] = grey_pass (darkness);
  return passes;
}

static DwColor *
lay (const DwTestPasses *passes, const char *more)
{
  g_autofree char *settings = g_strconcat (
      "pattern=flat paper=none lettering=0 " LEVELS,
      passes->role[DW_ROLE_SHADOW] ? "" : "shadows=0 ", more, NULL);

  return dw_test_layer ("tone", passes, settings);
}

/* In percent, as the pixel shows on white. */
static int
tone_of (DwColor pixel)
{
  return pixel.a > 0.99f
             ? 100
             : (int) lround (105.5 - 105.5 * pow (1.0 - pixel.a, 1 / 2.4));
}

static int
tone_at (const DwColor *layer, int x, int y)
{
  return tone_of (layer[y * SIDE + x]);
}

static int
count_tone (const DwColor *layer, int tone)
{
  int count = 0;

  for (int i = 0; i < SIDE * SIDE; i++)
    count += tone_of (layer[i]) == tone;
  return count;
}

static void
assert_row (const DwColor *layer, int y, const char *expected)
{
  g_autoptr (GString) found = g_string_new (NULL);

  for (int x = 8; x < SIDE; x += 16)
    g_string_append_printf (found, "%s%d", x > 8 ? " " : "",
                            tone_at (layer, x, y));
  g_assert_cmpstr (found->str, ==, expected);
}

static double
six_bands (double x, double y)
{
  static const double darkness[] = { 0.0, 0.12, 0.3, 0.5, 0.7, 0.9 };

  return darkness[(int) x / 16];
}

static void
test_levels (void)
{
  g_auto (DwTestPasses)    passes = scene_of (wall, six_bands);
  static const char *const cases[][2] = {
    { "", "0 0 10 30 50 100" },
    { "levels=2 white=0.25 black=0.85", "0 0 10 10 30 100" },
    { "black=1 white=0.25", "0 0 10 30 30 50" },
    { "local-color=0.5", "0 0 0 10 10 30" },
    { "local-color=0", "0 0 0 0 0 0" },

  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree DwColor *layer = lay (&passes, cases[i][0]);

      assert_row (layer, 40, cases[i][1]);
    }

  g_autoptr (GError) error = NULL;

  g_assert_null (
      dw_test_render ("tone", &passes, "white=0.6 black=0.5", &error));
  dw_assert_error (error, DW_ERROR_SETTING, "black");
}

static double
dark_bands (double x, double y)
{
  static const double darkness[] = { 0.05, 0.59, 0.8, 0.9, 1.0, 0.8 };

  return darkness[(int) x / 16];
}

/* Its median of 0.2 asks for a gamma of 2. That puts the ends at 0.16 and 0.8,
 * and the bands at 0.03, 0.36, 0.55, 0.68 and 1. */
static void
test_brighten (void)
{
  g_auto (DwTestPasses) passes = scene_of (wall, dark_bands);
  g_autofree DwColor   *opened = lay (&passes, "white=0.3 black=0.96");
  g_autofree DwColor *plain = lay (&passes, "white=0.3 black=0.96 brighten=1");

  assert_row (plain, 40, "0 30 50 50 100 50");
  assert_row (opened, 40, "0 10 30 50 100 30");
}

static double
half_black (double x, double y)
{
  return x < 48 ? 1 : 0.1;
}

static void
test_large_black (void)
{
  g_auto (DwTestPasses) passes = scene_of (wall, half_black);
  g_autofree DwColor   *layer = lay (&passes, "white=auto black=auto");

  assert_row (layer, 40, "100 100 100 0 0 0");
}

static double
lit_above (double x, double y)
{
  return y < 48;
}

static void
test_shadows (void)
{
  g_auto (DwTestPasses) passes = scene_of (wall, six_bands);

  passes.role[DW_ROLE_ALBEDO] = grey_pass (six_bands);
  passes.role[DW_ROLE_SHADOW] = data_pass (lit_above);

  g_autofree DwColor *one = lay (&passes, "");
  g_autofree DwColor *two = lay (&passes, "shadows=2 local-color=0");

  assert_row (one, 20, "0 0 10 30 50 100");
  assert_row (one, 70, "10 10 30 50 100 100");
  assert_row (two, 20, "0 0 0 0 0 0");
  assert_row (two, 70, "30 30 30 30 30 30");
}

/* A grey of 0.3, with a quarter of the light in its lower half. */
static double
shadowed_grey (double x, double y)
{
  return y < 48 ? 0.3 : 1.055 - 1.055 * pow (light_of (0.3) / 4, 1 / 2.4);
}

static void
test_shadow_counts_once (void)
{
  g_auto (DwTestPasses) passes = scene_of (wall, shadowed_grey);

  passes.role[DW_ROLE_SHADOW] = data_pass (lit_above);

  g_autofree DwColor *layer = lay (&passes, "");

  g_assert_cmpint (tone_at (layer, 40, 20), ==, 10);
  g_assert_cmpint (tone_at (layer, 40, 70), ==, 30);
}

/* It wavers round the step at 0.4, in blotches and in grain. */
static double
mottled (double x, double y)
{
  return 0.4 + 0.025 * sin (x / 5) * sin (y / 7) +
         0.02 * sin (floor (x) * 12.9898 + floor (y) * floor (y) * 78.233);
}

static void
test_no_blotches (void)
{
  g_auto (DwTestPasses) passes = scene_of (wall, mottled);
  g_autofree DwColor   *layer = lay (&passes, "speck-size=0");

  g_assert_cmpint (count_tone (layer, tone_at (layer, 0, 0)), ==, SIDE * SIDE);
}

static double
stripes_across_step (double x, double y)
{
  return (int) x / 16 % 2 ? 0.34 : 0.46;
}

static double
one_material (double x, double y)
{
  return 7;
}

static double
poster (double x, double y)
{
  return x < 48 ? 0.1 : 0.7;
}

static void
test_materials (void)
{
  g_auto (DwTestPasses) passes = scene_of (wall, stripes_across_step);
  g_autofree DwColor   *without = lay (&passes, "");

  assert_row (without, 40, "30 10 30 10 30 10");

  passes.role[DW_ROLE_MATERIAL] = data_pass (one_material);

  g_autofree DwColor *with = lay (&passes, "");

  g_assert_cmpint (count_tone (with, tone_at (with, 0, 0)), ==, SIDE * SIDE);

  /* One material may still have a picture on it. */
  passes.role[DW_ROLE_ALBEDO] = grey_pass (poster);

  g_autofree DwColor *printed = lay (&passes, "");

  assert_row (printed, 40, "0 0 0 50 50 50");
}

static double
two_squares (double x, double y)
{
  const gboolean small = fabs (x - 20) < 2 && fabs (y - 20) < 2;
  const gboolean large = fabs (x - 60) < 6 && fabs (y - 60) < 6;

  return small || large ? 0.9 : 0.05;
}

static void
test_specks (void)
{
  g_auto (DwTestPasses) passes = scene_of (wall, two_squares);
  static const struct
  {
    const char *settings;
    int         black;
  } cases[] = { { "speck-size=3", 16 + 144 },
                { "speck-size=5", 144 },
                { "speck-size=13", 0 } };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree DwColor *layer = lay (&passes, cases[i].settings);

      g_assert_cmpint (count_tone (layer, 100), ==, cases[i].black);
    }
}

/* From the left: sky, a far wall, a near post, and the wall again. */
static double
post_and_wall (double x, double y)
{
  if (x < 16)
    return SKY;
  return x > 48 && x < 64 ? 4 : 20;
}

static double
dark_grey (double x, double y)
{
  return 0.7;
}

static void
test_depth (void)
{
  g_auto (DwTestPasses)    passes = scene_of (post_and_wall, dark_grey);
  static const char *const cases[][2] = {
    { "", "0 50 50 50 50 50" },
    { "sky=light", "10 50 50 50 50 50" },
    { "sky=black", "100 50 50 50 50 50" },
    { "sky=picture", "50 50 50 50 50 50" },
    { "fade=0.5 fade-start=5 fade-end=15", "0 10 10 50 10 10" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree DwColor *layer = lay (&passes, cases[i][0]);

      assert_row (layer, 40, cases[i][1]);
    }

  g_autofree DwColor *lifted = lay (&passes, "margin=5");

  for (int x = 16; x < SIDE; x++)
    g_assert_cmpint (tone_at (lifted, x, 40), ==,
                     (x >= 43 && x < 48) || (x >= 64 && x < 69) ? 0 : 50);
}

static double
slanted_black (double x, double y)
{
  return y > 30 + 0.23 * x ? 0.95 : 0.05;
}

static void
test_enlarged_border (void)
{
  const int              zoom = 4, side = zoom * SIDE;
  g_auto (DwTestPasses)  passes = scene_of (wall, slanted_black);
  g_autoptr (DwScene)    scene = dw_test_load (&passes, "", NULL);
  g_autoptr (DwScene)    page = dw_scene_enlarge (scene, zoom, NULL, NULL);
  g_autoptr (DwSettings) settings =
      dw_test_settings ("pattern=flat paper=none shadows=0 " LEVELS);
  g_autoptr (DwRender) render =
      dw_render_new (dw_effect_find ("tone"), settings, page, NULL, NULL);
  g_autofree DwColor *layer = dw_render_picture (render, 0, NULL, NULL, NULL);

  for (int x = 2 * zoom; x < side - 2 * zoom; x++)
    {
      double ink = 0;
      int    greys = 0;

      for (int y = 0; y < side; y++)
        {
          ink += layer[y * side + x].a;
          greys += layer[y * side + x].a > 0 && layer[y * side + x].a < 1;
        }
      g_assert_cmpfloat_with_epsilon (side - ink, 30 * zoom + 0.23 * (x + 0.5),
                                      0.5);
      g_assert_cmpint (greys, <=, 2);
    }
}

static void
red_and_blue (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = x < 48 ? 0.6f : 0.1f;
  pixel[1] = 0.1f;
  pixel[2] = x < 48 ? 0.1f : 0.6f;
  pixel[3] = 1;
}

static void
test_cel (void)
{
  g_auto (DwTestPasses) passes = { 0 };

  passes.role[DW_ROLE_DEPTH] = data_pass (wall);
  passes.role[DW_ROLE_SHADOW] = data_pass (lit_above);
  passes.role[DW_ROLE_COLOR] =
      dw_test_pass ("c", SIDE, SIDE, 4, red_and_blue, NULL);
  passes.role[DW_ROLE_ALBEDO] =
      dw_test_pass ("a", SIDE, SIDE, 4, red_and_blue, NULL);

  /* The code 0xbc is half the light. */
  g_autofree DwColor *layer =
      lay (&passes, "own-colors=yes shade-color=#bcbcff");
  const DwColor lit = layer[20 * SIDE + 20], shaded = layer[70 * SIDE + 70];

  g_assert_cmpfloat_with_epsilon (lit.r, 0.6, 0.005);
  g_assert_cmpfloat_with_epsilon (lit.g, 0.1, 0.005);
  g_assert_cmpfloat_with_epsilon (shaded.r, 0.05, 0.005);
  g_assert_cmpfloat_with_epsilon (shaded.b, 0.6, 0.005);
}

/* A faint line, 2 pixels wide, on grainy paper. */
static double
faint_line (double x, double y)
{
  return (fabs (y - 48) < 1 ? 0.3 : 0.1) +
         0.03 * sin (floor (x) * 12.9898 + floor (y) * floor (y) * 78.233);
}

static void
test_penwork (void)
{
  g_auto (DwTestPasses) passes = scene_of (wall, faint_line);
  g_autofree DwColor   *render = lay (&passes, "");
  g_autofree DwColor   *drawn = lay (&passes, "penwork=0.7");

  g_assert_cmpint (count_tone (render, 100), ==, 0);
  for (int x = 0; x < SIDE; x++)
    for (int y = 0; y < SIDE; y++)
      g_assert_cmpint (drawn[y * SIDE + x].a > 0.5f, ==, y == 47 || y == 48);
}

static double
faint_band (double x, double y)
{
  return fabs (y - 48) < 5 ? 0.3 : 0.1;
}

/* A fine pen draws the band's two rims, and a wide one fills it. */
static void
test_pen_width (void)
{
  g_auto (DwTestPasses) passes = scene_of (wall, faint_band);
  g_autofree DwColor   *fine = lay (&passes, "penwork=0.9");
  g_autofree DwColor   *wide = lay (&passes, "penwork=0.9 penwork-width=8");

  g_assert_cmpint (tone_at (fine, 40, 43), >, 50);
  g_assert_cmpint (tone_at (fine, 40, 48), <, 50);
  for (int y = 44; y < 52; y++)
    g_assert_cmpint (tone_at (wide, 40, y), ==, 100);

  g_autofree DwColor *cel =
      lay (&passes, "penwork=0.9 penwork-width=8 own-colors=yes color=red");

  g_assert_cmpfloat_with_epsilon (cel[48 * SIDE + 40].r, 1.0, 0.005);
  g_assert_cmpfloat_with_epsilon (cel[48 * SIDE + 40].g, 0.0, 0.005);
}

static double
slanted_black_and_speck (double x, double y)
{
  return fabs (x - 50) < 1 && fabs (y - 10) < 1 ? 0.95 : slanted_black (x, y);
}

/* Coarser pixels lose what is smaller than they are, but no border moves. */
static void
test_detail_size (void)
{
  g_auto (DwTestPasses) passes = scene_of (wall, slanted_black_and_speck);
  g_autofree DwColor   *fine = lay (&passes, "speck-size=0 smoothing=0");
  g_autofree DwColor   *coarse =
      lay (&passes, "speck-size=0 smoothing=0 detail-size=4");

  g_assert_cmpint (tone_at (fine, 50, 10), ==, 100);
  g_assert_cmpint (tone_at (coarse, 50, 10), <, 50);
  for (int x = 8; x < SIDE - 8; x++)
    {
      double ink = 0;

      for (int y = 20; y < SIDE; y++)
        ink += coarse[y * SIDE + x].a;
      g_assert_cmpfloat_with_epsilon (SIDE - ink, 30 + 0.23 * (x + 0.5), 0.5);
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/tone/levels", test_levels);
  g_test_add_func ("/tone/brighten", test_brighten);
  g_test_add_func ("/tone/large-black", test_large_black);
  g_test_add_func ("/tone/shadows", test_shadows);
  g_test_add_func ("/tone/shadow-counts-once", test_shadow_counts_once);
  g_test_add_func ("/tone/no-blotches", test_no_blotches);
  g_test_add_func ("/tone/materials", test_materials);
  g_test_add_func ("/tone/specks", test_specks);
  g_test_add_func ("/tone/depth", test_depth);
  g_test_add_func ("/tone/enlarged-border", test_enlarged_border);
  g_test_add_func ("/tone/cel", test_cel);
  g_test_add_func ("/tone/penwork", test_penwork);
  g_test_add_func ("/tone/pen-width", test_pen_width);
  g_test_add_func ("/tone/detail-size", test_detail_size);
  return dw_test_run ();
}
