/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Borders between materials, from their pass and from the albedo. */
#include "config.h"

#include "effects/outline/wall.h"

static const Disc disc = { 48, 48, 20, 5 };

/* The wall is in two halves. The disc's material is 0.8 pixels off its depth.
 */
static int
material_at (double x, double y)
{
  if (hypot (x - disc.x - 0.8, y - disc.y) < disc.radius)
    return 3;
  return y < 40 + 0.1 * x ? 1 : 2;
}

static void
material_pixel (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = (float) material_at (x + 0.5, y + 0.5);
}

static DwColor
three_paints (double x, double y)
{
  return wall_grey (0.9 / material_at (x, y) - 0.2);
}

static void
assert_one_border (const DwTestPasses *passes)
{
  g_auto (Ink) without = ink_draw (passes, "width=1");
  g_auto (Ink) with = ink_draw (passes, "width=1 materials=yes");

  /* The border is as long as the wall, less the disc's chord of 39.5. */
  g_assert_cmpfloat_with_epsilon (ink_sum (&with, NULL) -
                                      ink_sum (&without, NULL),
                                  WALL_SIDE * hypot (1, 0.1) - 39.5, 2.5);

  g_auto (Ink) joined = ink_draw (passes, "width=1.5 materials=yes");

  g_assert_cmpint (ink_count_strokes (&joined), ==, 1);
  g_assert_cmpint (ink_count_cells (&joined), ==, 3);
}

static void
test_pass (void)
{
  g_auto (DwTestPasses) passes = ink_discs (WALL_SIDE, &disc, 1, 10, 1);

  passes.role[DW_ROLE_MATERIAL] =
      dw_test_pass ("material", WALL_SIDE, WALL_SIDE, 1, material_pixel, NULL);
  assert_one_border (&passes);
}

static void
test_albedo (void)
{
  g_auto (DwTestPasses) passes =
      wall_with (&disc, DW_ROLE_ALBEDO, three_paints);

  assert_one_border (&passes);
}

static DwColor
bricks (double x, double y)
{
  return wall_grey (
      fmod (y, 12) < 2 || fmod (x + 12 * floor (y / 12), 24) < 2 ? 0.7 : 0.2);
}

/* Either of two materials, as the samples of a pane fall. */
static void
flickering_pixel (int x, int y, float *pixel, gconstpointer rand)
{
  const float share = (float) g_rand_double_range ((GRand *) rand, 0.5, 0.65);
  const guint first = g_rand_boolean ((GRand *) rand);

  pixel[0] = dw_rank (1 + first, share);
  pixel[1] = dw_rank (2 - first, 1 - share);
  pixel[2] = dw_rank (0, 0);
}

static void
assert_blank (const DwTestPasses *passes, const char *settings)
{
  g_auto (Ink) drawn = ink_draw (passes, settings);

  g_assert_cmpfloat (ink_sum (&drawn, NULL), ==, 0);
}

static void
test_no_border (void)
{
  g_auto (DwTestPasses) brick = wall_with (NULL, DW_ROLE_ALBEDO, bricks);
  g_auto (DwTestPasses) colored = wall_with (NULL, DW_ROLE_COLOR, three_paints);
  g_auto (DwTestPasses) glass = ink_discs (WALL_SIDE, NULL, 0, 10, 1);
  g_autoptr (GRand)     rand = g_rand_new_with_seed (1);

  glass.role[DW_ROLE_MATERIAL] = dw_test_pass (
      "material", WALL_SIDE, WALL_SIDE, DW_N_RANKS, flickering_pixel, rand);
  glass.role[DW_ROLE_MATERIAL]->names = g_strsplit ("|Glass|Leaf", "|", -1);
  assert_blank (&brick, "materials=yes");
  assert_blank (&colored, "materials=yes");
  assert_blank (&glass, "materials=yes ");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/outline/materials/pass", test_pass);
  g_test_add_func ("/outline/materials/albedo", test_albedo);
  g_test_add_func ("/outline/materials/no-border", test_no_border);
  return dw_test_run ();
}
