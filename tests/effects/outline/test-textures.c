/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Joints, letters and shapes that are painted on a wall. */
#include "config.h"

#include "effects/outline/wall.h"

#define PEN "textures=yes width=1.5 texture-width=1 "

static Ink
draw (DwRole role, Paint paint, const char *settings)
{
  g_auto (DwTestPasses) passes = wall_with (NULL, role, paint);

  return ink_draw (&passes, settings);
}

static double
sum_of (DwRole role, Paint paint, const char *settings)
{
  g_auto (Ink) drawn = draw (role, paint, settings);

  return ink_sum (&drawn, NULL);
}

static double
joint_row (double x)
{
  return 40.3 + 0.07 * x;
}

static DwColor
joint (double x, double y)
{
  return wall_grey (fabs (y - joint_row (x)) < 1.5 ? 0.3 : 0.5);
}

static void
test_joint (void)
{
  g_auto (Ink) drawn = draw (DW_ROLE_ALBEDO, joint, PEN);

  for (int x = 4; x < WALL_SIDE - 4; x++)
    {
      double sum = 0, moment = 0;

      for (int y = 0; y < WALL_SIDE; y++)
        {
          sum += ink_at (&drawn, x, y);
          moment += ink_at (&drawn, x, y) * (y + 0.5);
        }
      g_assert_cmpfloat_with_epsilon (sum, 1.5, 0.1);
      g_assert_cmpfloat_with_epsilon (moment / sum, joint_row (x + 0.5), 0.2);
    }
  g_assert_cmpfloat (sum_of (DW_ROLE_ALBEDO, joint, PEN "texture-detail=0"), ==,
                     0);
}

/* Six courses, of three whole bricks or of two and two halves. */
static DwColor
bricks (double x, double y)
{
  const double along = x + 16 * floor (y / 16);

  return wall_grey (
      (fabs (remainder (y, 16)) < 0.8 && y > 8 && y < WALL_SIDE - 8) ||
              (fabs (remainder (along, 32)) < 0.8 && x > 8 && x < WALL_SIDE - 8)
          ? 0.5
          : 0.2);
}

static void
test_bricks (void)
{
  g_auto (Ink) drawn = draw (DW_ROLE_ALBEDO, bricks, PEN);

  g_assert_cmpint (ink_count_strokes (&drawn), ==, 1);
  g_assert_cmpint (ink_count_cells (&drawn), ==, 3 * 3 + 3 * 4);
}

static DwColor
letter_o (double x, double y, double radius, double stroke)
{
  return wall_grey (fabs (hypot (x - 48, y - 48) - radius) < stroke / 2 ? 0.8
                                                                        : 0.05);
}

static DwColor
small_letter (double x, double y)
{
  return letter_o (x, y, 6, 2.5);
}

static DwColor
large_letter (double x, double y)
{
  return letter_o (x, y, 20, 10);
}

static void
test_letters (void)
{
  g_auto (Ink) small = draw (DW_ROLE_ALBEDO, small_letter, PEN);
  g_auto (Ink) large = draw (DW_ROLE_ALBEDO, large_letter, PEN);

  g_assert_cmpint (ink_count_strokes (&small), ==, 1);
  g_assert_cmpint (ink_count_cells (&small), ==, 2);
  g_assert_cmpfloat (ink_at (&small, 53, 47), >, 0.7);
  g_assert_cmpint (ink_count_strokes (&large), ==, 2);
  g_assert_cmpfloat_with_epsilon (ink_sum (&large, NULL),
                                  1.5 * 2 * G_PI * (15 + 25), 8);
}

static DwColor
shadow (double x, double y)
{
  return wall_grey (x < 30 || fabs (y - joint_row (x)) < 1.5 ? 0 : 1);
}

/* Red paint lies across the shadow. */
static DwColor
lit_paint (double x, double y)
{
  const float light = 2 + 4 * shadow (x, y).r;

  return (DwColor){ light, y > 70 ? 0.1f * light : light,
                    y > 70 ? 0.1f * light : light, 1 };
}

static void
test_shadows (void)
{
  g_auto (DwTestPasses) passes = wall_with (NULL, DW_ROLE_COLOR, lit_paint);
  g_auto (Ink)          guessed = ink_draw (&passes, PEN);

  /* Only a thin and straight shadow needs the pass. */
  g_assert_cmpfloat (
      ink_sum (&guessed, &(GeglRectangle){ 0, 0, WALL_SIDE, 35 }), ==, 0);
  passes.role[DW_ROLE_SHADOW] = wall_pass (shadow);

  g_auto (Ink) drawn = ink_draw (&passes, PEN);

  g_assert_cmpfloat (ink_sum (&drawn, &(GeglRectangle){ 0, 0, WALL_SIDE, 66 }),
                     ==, 0);
  g_assert_cmpfloat_with_epsilon (ink_sum (&drawn, NULL), 1.5 * WALL_SIDE, 6);
}

static DwColor
stucco (double x, double y)
{
  return wall_grey (0.3 +
                    0.2 * fabs (fmod (43758.5 * sin (12.99 * floor (x / 1.5) +
                                                     78.23 * floor (y / 1.5)),
                                      1)));
}

static DwColor
gauze (double x, double y)
{
  return wall_grey (fmod (x, 2.5) < 1 ? 0.6 : 0.2);
}

static DwColor
ring_on_rim (double x, double y)
{
  return letter_o (x, y, 21, 2);
}

static void
test_no_line (void)
{
  g_auto (DwTestPasses) passes =
      wall_with (&(Disc){ 48, 48, 20, 5 }, DW_ROLE_ALBEDO, ring_on_rim);
  g_auto (Ink) without = ink_draw (&passes, "width=1.5");
  g_auto (Ink) with = ink_draw (&passes, PEN);

  g_assert_cmpfloat (ink_sum (&with, NULL), ==, ink_sum (&without, NULL));
  g_assert_cmpfloat (sum_of (DW_ROLE_ALBEDO, stucco, PEN), ==, 0);

  g_auto (Ink) fine = draw (DW_ROLE_ALBEDO, gauze, PEN);

  g_assert_cmpfloat (ink_sum (&fine, &(GeglRectangle){ 16, 16, 64, 64 }), ==,
                     0);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/outline/textures/joint", test_joint);
  g_test_add_func ("/outline/textures/bricks", test_bricks);
  g_test_add_func ("/outline/textures/letters", test_letters);
  g_test_add_func ("/outline/textures/shadows", test_shadows);
  g_test_add_func ("/outline/textures/no-line", test_no_line);
  return dw_test_run ();
}
