/* SPDX-License-Identifier: GPL-3.0-or-later */
/* ID passes as they really come, and masks that pick from them. The picture is
 * a disc before a slanted border, whose true coverage is counted here. */
#include "config.h"

#include "core/scene/id-map.h"
#include "support/support.h"

#define SIDE 96
#define DISC 2

typedef struct
{
  int      samples; /* along a pixel's side */
  double   blur;    /* the pixel's width, in pixels */
  gboolean is_color;
  float    noise; /* beside the borders, as a JPEG has */
} Style;

static const float indices[] = { 1, 9, 5 };
static const float colors[][3] = { { 1, 0, 0 },
                                   { 0, 0.6f, 1 },
                                   { 1, 0.8f, 0.2f } };

static int
thing_at (double x, double y)
{
  return hypot (x - 48.3, y - 47.6) < 27 ? DISC : y > 0.23 * x + 35;
}

static float
share_of (int thing, int x, int y, int samples, double blur)
{
  int count = 0;

  for (int row = 0; row < samples; row++)
    for (int column = 0; column < samples; column++)
      count +=
          thing_at (x + 0.5 + ((column + 0.5) / samples - 0.5) * blur,
                    y + 0.5 + ((row + 0.5) / samples - 0.5) * blur) == thing;
  return (float) count / (float) (samples * samples);
}

static void
id_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const Style   *style = data;
  const gboolean is_near_border = share_of (thing_at (x, y), x, y, 5, 10) < 1;

  for (int c = 0; c < (style->is_color ? 3 : 1); c++)
    {
      pixel[c] = is_near_border
                     ? style->noise * sinf ((float) (x * (2 + c) + y * 2.3 + c))
                     : 0;
      for (int thing = 0; thing < 3; thing++)
        pixel[c] += share_of (thing, x, y, style->samples, style->blur) *
                    (style->is_color ? colors[thing][c] : indices[thing]);
    }
}

static void
depth_pixel (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = 5.0f + 0.01f * (float) y;
}

static DwTestPasses
passes_with (DwRole role, DwPass *pass)
{
  DwTestPasses passes = { { [DW_ROLE_DEPTH] = dw_test_pass (
                                "depth", SIDE, SIDE, 1, depth_pixel, NULL) } };

  passes.role[role] = pass;
  return passes;
}

static DwTestPasses
styled (Style style)
{
  DwPass *pass = dw_test_pass ("ids", SIDE, SIDE, style.is_color ? 3 : 1,
                               id_pixel, &style);

  if (style.is_color)
    dw_test_quantise (pass, DW_STORAGE_U8);
  return passes_with (DW_ROLE_ID, pass);
}

static double
ink_of (const DwTestPasses *passes, const char *settings)
{
  g_autofree DwColor *layer = dw_test_layer ("outline", passes, settings);
  double              sum = 0.0;

  for (int i = 0; i < SIDE * SIDE; i++)
    sum += layer[i].a;
  return sum;
}

/* The mean error where the disc's border is. */
static double
mask_error (const DwTestPasses *passes, const char *settings)
{
  g_autofree DwColor *mask = dw_test_layer ("mask", passes, settings);
  double              sum = 0.0;
  int                 n_mixed = 0;

  for (int i = 0; i < SIDE * SIDE; i++)
    {
      const float truth = share_of (DISC, i % SIDE, i / SIDE, 8, 1);

      sum += fabsf (mask[i].r - truth);
      n_mixed += truth > 0 && truth < 1;
    }
  return sum / n_mixed;
}

static void
test_one_line_a_border (void)
{
  static const Style    styles[] = { { 4, 1 },
                                     { 8, 3.5 },
                                     { 4, 1, TRUE },
                                     { 8, 2.5, TRUE },
                                     { 1, 1, TRUE, 0.02f },
                                     { 4, 1, TRUE, 0.04f } };
  g_auto (DwTestPasses) clean = styled ((Style){ 1, 1 });
  const double          ink = ink_of (&clean, "width=1");

  /* The disc's rim, and the border on both sides of it. */
  g_assert_cmpfloat_with_epsilon (ink, 2 * G_PI * 27 + (SIDE * 1.026 - 54), 12);

  for (size_t i = 0; i < G_N_ELEMENTS (styles); i++)
    {
      g_auto (DwTestPasses) passes = styled (styles[i]);
      g_autoptr (DwScene)   scene = dw_test_load (&passes, "", NULL);
      g_autoptr (DwScene)   raw = dw_test_load (&passes, "id-mixed=no", NULL);
      g_autofree char      *notes = dw_notes_join (scene->notes, " ");

      g_test_message ("style %zu", i);
      g_assert_cmpuint (g_hash_table_size (scene->id_maps[DW_ROLE_ID]->names),
                        ==, 3);
      g_assert_cmpfloat_with_epsilon (ink_of (&passes, "width=1"), ink,
                                      0.05 * ink);
      g_assert_cmpuint (g_hash_table_size (raw->id_maps[DW_ROLE_ID]->names), >,
                        3);
      dw_assert_contains (notes, "id-mixed=no");
    }
}

/* A wire 1 pixel wide between every two walls, in the order of their IDs. */
static void
wire_pixel (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = x % 16 == 15 ? 40.0f - (float) (x >> 4) : (float) (x >> 4);
}

static void
test_clean_pass_keeps_thin_things (void)
{
  g_auto (DwTestPasses) passes = passes_with (
      DW_ROLE_ID, dw_test_pass ("ids", SIDE, SIDE, 1, wire_pixel, NULL));
  g_autoptr (DwScene) scene = dw_test_load (&passes, "", NULL);
  const DwIdMap      *map = scene->id_maps[DW_ROLE_ID];

  g_assert_null (map->ranks);
  g_assert_cmpuint (g_hash_table_size (map->names), ==, 12);
  g_assert_cmpstr (dw_id_name (map, map->ids[31]), ==, "39");
}

/* Point samples alone are off by a quarter. */
static void
test_masks_are_antialiased (void)
{
  g_auto (DwTestPasses) jagged = styled ((Style){ 1, 1 });
  g_auto (DwTestPasses) smooth = styled ((Style){ 8, 1, TRUE });

  g_assert_cmpfloat (mask_error (&jagged, "objects=5"), <, 0.14);
  g_assert_cmpfloat (mask_error (&jagged, "objects=1,9,77 invert=yes"), <,
                     0.14);
  g_assert_cmpfloat (mask_error (&smooth, "objects=#FFCC33"), <, 0.02);
}

static void
rank_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const int first = thing_at (x + 0.5, y + 0.5);

  for (int rank = 0; rank < DW_N_RANKS; rank++)
    pixel[rank] = dw_rank ((first + rank) % 3 + 1,
                           share_of ((first + rank) % 3, x, y, 8, 1));
}

static DwTestPasses
named (DwRole role)
{
  DwPass *pass =
      dw_test_pass ("crypto", SIDE, SIDE, DW_N_RANKS, rank_pixel, NULL);

  pass->names = g_strsplit ("|Wall, north|Floor*|Ball 圆|Unseen", "|", -1);
  return passes_with (role, pass);
}

static void
test_names (void)
{
  g_auto (DwTestPasses) objects = named (DW_ROLE_CRYPTOMATTE);
  g_auto (DwTestPasses) materials = named (DW_ROLE_MATERIAL);
  g_autoptr (GError)    error = NULL;

  g_assert_cmpfloat (mask_error (&objects, "objects='ball 圆'"), <, 1e-4);
  g_assert_cmpfloat (mask_error (&materials, "materials=' B*, Unseen,'"), <,
                     1e-4);
  g_assert_cmpfloat (
      mask_error (&objects, "objects='Wall\\, north,Floor\\*' invert=yes"), <,
      1e-4);

  g_assert_null (dw_test_render ("mask", &objects, "objects=Ball", &error));
  dw_assert_error (error, DW_ERROR_SETTING, "has Ball 圆, Floor*");
  g_clear_error (&error);
  g_assert_null (dw_test_render ("mask", &materials, "objects=Ball", &error));
  dw_assert_error (error, DW_ERROR_MISSING_PASS, "Cryptomatte");

  /* No script of old asked for these lines. */
  g_assert_cmpfloat (ink_of (&objects, ""), ==, 0);
}

static void
test_names_need_no_depth (void)
{
  g_auto (DwTestPasses) passes = named (DW_ROLE_CRYPTOMATTE);
  g_autoptr (GError)    error = NULL;

  g_clear_pointer (&passes.role[DW_ROLE_DEPTH], dw_pass_free);
  g_assert_cmpfloat (mask_error (&passes, "objects=Ball*"), <, 1e-4);
  g_assert_null (
      dw_test_render ("mask", &passes, "objects=Ball* far=9", &error));
  dw_assert_error (error, DW_ERROR_MISSING_PASS, "depth");
}

static void
test_toggling_names (void)
{
  g_autofree char *one = dw_names_toggle ("", "a, b*");
  g_autofree char *two = dw_names_toggle (one, "c");
  g_autofree char *back = dw_names_toggle (two, "a, b*");

  g_assert_cmpstr (two, ==, "a\\, b\\*, c");
  g_assert_cmpstr (back, ==, "c");
}

/* As scaling the image interpolates a layer. */
static void
test_blurred_ranks_are_recovered (void)
{
  g_auto (DwTestPasses) passes = named (DW_ROLE_CRYPTOMATTE);
  DwPass               *pass = passes.role[DW_ROLE_CRYPTOMATTE];
  g_autoptr (GError)    error = NULL;

  for (size_t i = 0; i < (dw_pass_size (pass) - 1) * DW_N_RANKS; i++)
    pass->pixels[i] =
        dw_mix (pass->pixels[i], pass->pixels[i + DW_N_RANKS], 0.3f);
  g_assert_cmpfloat (mask_error (&passes, "objects=Ball*"), <, 0.5);

  pass->storage = DW_STORAGE_HALF;
  g_assert_null (dw_test_render ("mask", &passes, "objects=Ball*", &error));
  dw_assert_error (error, DW_ERROR_PASS, "precision");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/ids/one-line-a-border", test_one_line_a_border);
  g_test_add_func ("/ids/clean-pass-keeps-thin-things",
                   test_clean_pass_keeps_thin_things);
  g_test_add_func ("/ids/masks-are-antialiased", test_masks_are_antialiased);
  g_test_add_func ("/ids/names", test_names);
  g_test_add_func ("/ids/toggling-names", test_toggling_names);
  g_test_add_func ("/ids/names-need-no-depth", test_names_need_no_depth);
  g_test_add_func ("/ids/blurred-ranks-are-recovered",
                   test_blurred_ranks_are_recovered);
  return dw_test_run ();
}
