/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Folds, on sheets whose height is known at every pixel. */
#include "config.h"

#include "effects/outline/ink.h"

#define WIDTH 120
#define HEIGHT 432 /* 0.6 of the height that sizes are stated for */
#define BASE 1000.0

#define KEYS "width=2 fold-width=1 folds=yes "

/* Towards the camera, in pixels. */
typedef double (*Height) (double x, double y);

/* An orthographic view of a sheet, with the normals of another. */
static DwTestPasses
sheet (Height of_depth, Height of_normals)
{
  const DwTestShape wall = { DW_TEST_PLANE, { 0, 0, -BASE }, { 0, 0, 1 } };
  DwTestPasses      passes = dw_test_raycast (
           (DwTestView){ WIDTH, HEIGHT, .ortho_height = HEIGHT }, &wall, 1);
  DwPass *normals = passes.role[DW_ROLE_NORMAL];

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      const int    column = i % WIDTH, row = i / WIDTH;
      const double x = column + 0.5, y = row + 0.5;
      const double left = of_normals (x - 0.5, y) - of_normals (x + 0.5, y);
      const double up = of_normals (x, y + 0.5) - of_normals (x, y - 0.5);
      const double length = sqrt (left * left + up * up + 1);
      float       *normal = normals->pixels + (size_t) i * normals->channels;

      passes.role[DW_ROLE_DEPTH]->pixels[i] = (float) (BASE - of_depth (x, y));
      normal[0] = (float) (left / length);
      normal[1] = (float) (up / length);
      normal[2] = (float) (1 / length);
    }
  return passes;
}

static double
flat (double x, double y)
{
  return 0;
}

/* It falls to the right at x = 60, and fades out upwards and downwards. */
static double
pleat (double x, double y)
{
  return -4 * tanh ((x - 60) / 6) * exp (-pow ((y - HEIGHT / 2.0) / 90, 2));
}

static double
faint_pleat (double x, double y)
{
  return 0.15 * pleat (x, y);
}

/* Its crests sharpen downwards, until they pass for creases. */
static double
curtain (double x, double y)
{
  return (0.5 + 4 * y / HEIGHT) * sin ((x + 0.02 * y) * G_PI / 5);
}

static double
dome (double x, double y)
{
  return sqrt (300 * 300 - pow (x - 60, 2) - pow (y - HEIGHT / 2.0, 2));
}

static double
rounded_edge (double x, double y)
{
  return -hypot (x - 60, 4);
}

static double
row_sum (const Ink *ink, int y)
{
  return ink_sum (ink, GEGL_RECTANGLE (0, y, WIDTH, 1));
}

static void
test_one_tapering_stroke (void)
{
  g_auto (DwTestPasses) passes = sheet (pleat, pleat);
  g_auto (Ink)          plain = ink_draw (&passes, "width=2");
  g_auto (Ink)          ink = ink_draw (&passes, KEYS);
  int                   top = 0;

  g_assert_cmpfloat (ink_sum (&plain, NULL), ==, 0);
  g_assert_cmpint (ink_count_strokes (&ink), ==, 1);
  g_assert_cmpfloat_with_epsilon (row_sum (&ink, HEIGHT / 2), 2, 0.2);
  g_assert_cmpfloat_with_epsilon (
      ink_sum (&ink, GEGL_RECTANGLE (58, 0, 4, HEIGHT)), ink_sum (&ink, NULL),
      1);

  while (row_sum (&ink, top) == 0)
    top++;
  g_assert_cmpint (top, <, HEIGHT / 2 - 90);
  g_assert_cmpfloat (row_sum (&ink, top + 2), <, 0.5);
}

static void
test_from_depth_alone (void)
{
  g_auto (DwTestPasses) passes = sheet (pleat, pleat);

  g_clear_pointer (&passes.role[DW_ROLE_NORMAL], dw_pass_free);

  g_auto (Ink) ink = ink_draw (&passes, KEYS);

  g_assert_cmpint (ink_count_strokes (&ink), ==, 1);
}

static void
test_detail (void)
{
  g_auto (DwTestPasses) passes = sheet (faint_pleat, faint_pleat);
  g_auto (Ink)          coarse = ink_draw (&passes, KEYS "fold-detail=0.3");
  g_auto (Ink)          fine = ink_draw (&passes, KEYS "fold-detail=1");

  g_assert_cmpfloat (ink_sum (&coarse, NULL), ==, 0);
  g_assert_cmpint (ink_count_strokes (&fine), ==, 1);
}

/* With folds of no width, what is left are the creases that they spared. */
static void
test_replaces_scraps (void)
{
  g_auto (DwTestPasses) passes = sheet (curtain, curtain);
  g_auto (Ink)          plain = ink_draw (&passes, "width=1");
  g_auto (Ink) creases = ink_draw (&passes, "width=1 folds=yes fold-width=0");
  const GeglRectangle middle = { 15, 0, WIDTH - 30, HEIGHT };

  g_assert_cmpfloat (ink_sum (&plain, &middle), >, 500);
  g_assert_cmpfloat (ink_sum (&creases, &middle), ==, 0);
}

static void
test_leaves_bare (void)
{
  static const Height pairs[][2] = {
    { flat, pleat }, /* a bump map */
    { dome, dome },
    { rounded_edge, rounded_edge },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_auto (DwTestPasses) passes = sheet (pairs[i][0], pairs[i][1]);
      g_auto (Ink) ink = ink_draw (&passes, KEYS "fold-detail=1 creases=no");

      g_assert_cmpfloat (ink_sum (&ink, NULL), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/outline/folds/one-tapering-stroke",
                   test_one_tapering_stroke);
  g_test_add_func ("/outline/folds/from-depth-alone", test_from_depth_alone);
  g_test_add_func ("/outline/folds/detail", test_detail);
  g_test_add_func ("/outline/folds/replaces-scraps", test_replaces_scraps);
  g_test_add_func ("/outline/folds/leaves-bare", test_leaves_bare);
  return g_test_run ();
}
