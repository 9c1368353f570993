/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo's border, on a picture whose coverage is known: a brown bust with
 * single hairs, before a blue wall with fine green stripes. */
#include "config.h"

#include "decode/decoding.h"
#include "effects/common/border.h"

#define HEIGHT 96
#define SCALP 56.3 /* the row where the solid part starts */
#define HAIR_TOP 38.0
#define HAIR_PITCH 23 /* pixels from one to the next */
#define FINE 6        /* samples to a pixel's side */

#define KEYS "depth-encoding=inverse depth-near=1 depth-far=5 "
#define LENS "focus=1 radius=10"

static const DwColor brown = { 0.4f, 0.15f, 0.04f, 1 };

typedef struct
{
  int      width;
  gboolean has_leaf; /* pieces of the wall that have the hair's colour */
} Photo;

static gboolean
is_subject (double x, double y)
{
  return y > SCALP || (y > HAIR_TOP && fmod (x + 0.3 * y, HAIR_PITCH) < 1.2);
}

/* The true mean over a square of `side` pixels. */
static float
true_coverage (int x, int y, int side)
{
  int count = 0;

  for (int v = 0; v < FINE * side; v++)
    for (int u = 0; u < FINE * side; u++)
      count +=
          is_subject (x * side + (u + 0.5) / FINE, y * side + (v + 0.5) / FINE);
  return (float) count / (float) (FINE * FINE * side * side);
}

static gboolean
is_leaf (int x, int y)
{
  const gboolean is_loose = x >= 100 && x < 104 && y >= 26 && y < 29;
  const gboolean touches_hair = x >= 190 && x < 202 && y >= 38 && y < 47;

  return is_loose || touches_hair;
}

static void
paint_color (int x, int y, float *pixel, gconstpointer data)
{
  const Photo *photo = data;
  const float  share =
      photo->has_leaf && is_leaf (x, y) ? 1.0f : true_coverage (x, y, 1);

  pixel[0] = dw_mix (0.1f, brown.r, share);
  pixel[1] = dw_mix (y % 2 ? 0.3f : 0.4f, brown.g, share);
  pixel[2] = dw_mix (0.7f, brown.b, share);
  pixel[3] = 1.0f;
}

/* A quarter of the size, soft, two pixels too high, and blind to hair. */
static void
paint_disparity (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = (float) (0.5 + 0.5 * erf ((4 * y + 2 - (SCALP - 2)) / 5));
}

static void
paint_matte (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = true_coverage (x, y, 2);
}

static void
paint_selection (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = y > SCALP + 1 ? 1.0f : 0.0f;
}

static DwTestPasses
portrait (Photo photo, gboolean has_matte)
{
  return (DwTestPasses){
    { [DW_ROLE_COLOR] =
          dw_test_pass ("c", photo.width, HEIGHT, 4, paint_color, &photo),
      [DW_ROLE_DEPTH] = dw_test_pass ("z", photo.width / 4, HEIGHT / 4, 1,
                                      paint_disparity, NULL),
      [DW_ROLE_MATTE] = has_matte
                            ? dw_test_pass ("m", photo.width / 2, HEIGHT / 2, 1,
                                            paint_matte, NULL)
                            : NULL }
  };
}

static DwScene *
load_photo (const DwTestPasses *passes, const char *keys)
{
  const DwNeeds          needs = { .required = DW_ROLE_BIT (DW_ROLE_COLOR) |
                                               DW_ROLE_BIT (DW_ROLE_DEPTH),
                                   .optional = DW_BORDER_ROLES };
  g_autoptr (DwSettings) settings = dw_test_settings (keys);
  g_autoptr (GError)     error = NULL;
  DwScene *scene = dw_scene_load (needs, settings, dw_test_read_pass,
                                  (gpointer) passes, NULL, &error);

  g_assert_no_error (error);
  return scene;
}

static float
coverage_at (const DwScene *scene, int x, int y)
{
  return dw_scene_share_before (scene, dw_scene_index (scene, x, y), 1.7f);
}

/* The root mean square, over the squares that hair crosses. */
static double
hair_error (const DwScene *scene, int side)
{
  double sum = 0.0;
  int    count = 0;

  for (int y = 0; y < scene->height; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const float truth = true_coverage (x, y, side);

        if (truth > 0.0f && truth < 1.0f)
          {
            sum += pow (coverage_at (scene, x, y) - truth, 2);
            count++;
          }
        else
          g_assert_cmpfloat_with_epsilon (coverage_at (scene, x, y), truth,
                                          0.25);
      }
  return sqrt (sum / count);
}

static void
test_coverage (void)
{
  /* The wider picture is surveyed at half its size. */
  for (int width = 320; width <= 1840; width += 1520)
    for (int has_matte = 0; has_matte < 2; has_matte++)
      {
        g_auto (DwTestPasses) passes = portrait ((Photo){ width }, has_matte);
        g_autoptr (DwScene)   scene = load_photo (&passes, KEYS);

        g_assert_cmpfloat (hair_error (scene, 1), <, has_matte ? 0.04 : 0.1);
      }
}

static void
test_both_depths (void)
{
  g_auto (DwTestPasses) passes = portrait ((Photo){ 320 }, FALSE);
  g_autoptr (DwScene)   scene = load_photo (&passes, KEYS);
  const DwBorderPixel  *hair =
      dw_scene_border_at (scene, dw_scene_index (scene, 101, 45));

  g_assert_nonnull (hair);
  g_assert_cmpfloat_with_epsilon (hair->near_depth, 1, 0.03);
  g_assert_cmpfloat_with_epsilon (hair->far_depth, 5, 0.1);

  const DwBorderColors colors = dw_border_colors (scene, 101, 45);

  g_assert_cmpfloat_with_epsilon (colors.near.r, brown.r, 0.04);
  g_assert_cmpfloat_with_epsilon (colors.near.b, brown.b, 0.06);
  g_assert_cmpfloat_with_epsilon (colors.far.r, 0.1, 0.03);
  g_assert_cmpfloat_with_epsilon (colors.far.b, 0.7, 0.06);
}

static void
test_other_mattes (void)
{
  g_auto (DwTestPasses) passes = portrait ((Photo){ 320 }, TRUE);
  g_autoptr (DwScene)   of_wall = load_photo (&passes, KEYS "matte-invert=yes");

  g_assert_cmpfloat (hair_error (of_wall, 1), <, 0.04);

  dw_test_passes_drop (&passes, DW_ROLE_MATTE);
  passes.role[DW_ROLE_MATTE] =
      dw_test_pass ("m", 320, HEIGHT, 1, paint_selection, NULL);

  g_autoptr (DwScene) selected = load_photo (&passes, KEYS);

  g_assert_cmpfloat (hair_error (selected, 1), <, 0.1);
}

static void
test_lookalikes (void)
{
  g_auto (DwTestPasses) passes = portrait ((Photo){ 320, TRUE }, FALSE);
  g_autoptr (DwScene)   scene = load_photo (&passes, KEYS);

  g_assert_cmpfloat (coverage_at (scene, 102, 27), ==, 0.0f);
  g_assert_cmpfloat (coverage_at (scene, 198, 42), <, 0.1f);
}

/* A wall at 5, with a blot and a long pole at 1. */
static void
paint_blot (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = (ABS (x - 100) < 3 && ABS (y - 40) < 3) || (x >= 200 && x < 212) ||
                   x == 150
               ? 1.0f
               : 0.0f;
}

static void
test_blots (void)
{
  g_auto (DwTestPasses) passes = portrait ((Photo){ 320 }, FALSE);

  dw_test_passes_drop (&passes, DW_ROLE_DEPTH);
  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("z", 320, HEIGHT, 1, paint_blot, NULL);

  g_autoptr (DwScene) kept = load_photo (&passes, KEYS "depth-matting=yes");
  g_autoptr (DwScene) mended = load_photo (&passes, KEYS "depth-despeckle=yes");
  const size_t        blot = dw_scene_index (kept, 100, 40);

  /* It is too small for an outline, so it grows no hair. */
  g_assert_cmpfloat_with_epsilon (kept->depth[blot], 1, 0.01);
  g_assert_null (dw_scene_border_at (kept, blot + 3));

  g_assert_cmpfloat_with_epsilon (mended->depth[blot], 5, 0.01);
  g_assert_cmpfloat_with_epsilon (mended->depth[blot + 50], 1, 0.01);
  g_assert_cmpfloat_with_epsilon (mended->depth[blot + 105], 1, 0.01);
}

static void
test_none (void)
{
  g_auto (DwTestPasses) photo = portrait ((Photo){ 320 }, TRUE);
  g_auto (DwTestPasses) render = courtyard (160, 90);
  g_autoptr (DwScene)   refused = load_photo (&photo, KEYS "depth-matting=no");
  g_autoptr (DwScene)   exact = load_photo (&render, "");
  g_autoptr (DwScene)   forced = load_photo (&render, "depth-matting=yes");

  g_assert_null (refused->border);
  g_assert_null (exact->border);
  g_assert_nonnull (forced->border);
}

static void
test_reduced (void)
{
  g_auto (DwTestPasses) passes = portrait ((Photo){ 320 }, TRUE);
  g_autoptr (DwScene)   scene = load_photo (&passes, KEYS);
  g_autoptr (DwScene)   small = dw_scene_scale (scene, 0.25, NULL, NULL);
  g_autoptr (DwScene)   large = dw_scene_enlarge (scene, 3, NULL, NULL);
  g_autoptr (DwScene)   back = dw_scene_scale (large, 1.0 / 12, NULL, NULL);

  g_assert_cmpfloat (hair_error (small, 4), <, 0.02);
  g_assert_cmpfloat (hair_error (back, 4), <, 0.06);
}

/* A lens evens the stripes out, and leaves the hair sharp before them. */
static void
test_lens (void)
{
  for (int has_matte = 0; has_matte < 2; has_matte++)
    {
      g_auto (DwTestPasses) passes = portrait ((Photo){ 320 }, has_matte);
      g_autofree DwColor   *blurred =
          dw_test_layer ("defocus", &passes, KEYS LENS);

      for (int y = 20; y < HEIGHT; y++)
        for (int x = 20; x < 300; x++)
          {
            const float   share = true_coverage (x, y, 1);
            const DwColor pixel = blurred[y * 320 + x];

            g_assert_cmpfloat_with_epsilon (
                pixel.r, dw_mix (0.1f, brown.r, share), 0.03);
            g_assert_cmpfloat_with_epsilon (
                pixel.g, dw_mix (0.35f, brown.g, share), 0.035);
            g_assert_cmpfloat_with_epsilon (
                pixel.b, dw_mix (0.7f, brown.b, share), 0.06);
          }
    }
}

/* The median depth is the wall's, which the plain default would select too. */
static void
test_subject_mask (void)
{
  g_auto (DwTestPasses) passes = portrait ((Photo){ 320 }, TRUE);
  g_autofree DwColor   *mask =
      dw_test_layer ("mask", &passes, KEYS "subject=yes");

  for (int i = 0; i < 320 * HEIGHT; i++)
    g_assert_cmpfloat_with_epsilon (mask[i].r,
                                    true_coverage (i % 320, i / 320, 1), 0.15);
}

static void
test_regions (void)
{
  const GeglRectangle    area = { 131, 40, 70, 21 };
  g_auto (DwTestPasses)  passes = portrait ((Photo){ 640 }, FALSE);
  g_autoptr (DwScene)    scene = load_photo (&passes, KEYS);
  g_autoptr (DwSettings) settings = dw_test_settings ("focus=1.2 radius=6");
  g_autoptr (DwRender)   render =
      dw_render_new (dw_effect_find ("defocus"), settings, scene, NULL, NULL);
  g_autofree DwColor *whole = dw_render_picture (render, 0, NULL, NULL, NULL);
  g_autofree DwColor *part = dw_render_picture (render, 0, &area, NULL, NULL);

  for (int y = 0; y < area.height; y++)
    g_assert_cmpmem (part + y * area.width, area.width * sizeof *part,
                     whole + dw_scene_index (scene, area.x, area.y + y),
                     area.width * sizeof *part);
}

static void
paint_noise (int x, int y, float *pixel, gconstpointer data)
{
  for (int c = 0; c < *(const int *) data; c++)
    pixel[c] = (float) ((x / 3 * 7 + y / 2 * 13 + c * 5) % 11) / 10;
}

static void
test_odd_sizes (void)
{
  static const int sizes[][2] = { { 1, 1 }, { 2, 37 }, { 41, 3 }, { 1801, 5 } };
  static const int four = 4, one = 1;

  for (size_t n = 0; n < G_N_ELEMENTS (sizes); n++)
    {
      const int             width = sizes[n][0], height = sizes[n][1];
      g_auto (DwTestPasses) passes = {
        { [DW_ROLE_COLOR] =
              dw_test_pass ("c", width, height, 4, paint_noise, &four),
          [DW_ROLE_DEPTH] =
              dw_test_pass ("z", width, height, 1, paint_noise, &one),
          [DW_ROLE_MATTE] =
              n % 2 ? NULL
                    : dw_test_pass ("m", width, height, 1, paint_noise, &one) }
      };
      g_autofree DwColor *blurred = dw_test_layer (
          "defocus", &passes, KEYS "depth-matting=yes focus=1 radius=3");

      for (int i = 0; i < width * height; i++)
        g_assert_cmpfloat_with_epsilon (blurred[i].g, 0.5, 0.55);
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/border/coverage", test_coverage);
  g_test_add_func ("/border/both-depths", test_both_depths);
  g_test_add_func ("/border/other-mattes", test_other_mattes);
  g_test_add_func ("/border/lookalikes", test_lookalikes);
  g_test_add_func ("/border/blots", test_blots);
  g_test_add_func ("/border/none", test_none);
  g_test_add_func ("/border/reduced", test_reduced);
  g_test_add_func ("/border/lens", test_lens);
  g_test_add_func ("/border/subject-mask", test_subject_mask);
  g_test_add_func ("/border/regions", test_regions);
  g_test_add_func ("/border/odd-sizes", test_odd_sizes);
  return dw_test_run ();
}
