/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Wires and rods: depth at the pixels' centres, and anti-aliased colour. */
#include "config.h"

#include "effects/outline/ink.h"

#define SIDE 128
#define SAMPLES 4 /* each way, in a pixel of colour */

#define ROD_DEPTH 5.0f
#define WALL_DEPTH 10.0f
#define FLOOR_DEPTH 8.0f

/* A straight rod through the middle of the picture. */
typedef struct
{
  double degrees;  /* from the horizontal */
  double girth;    /* pixels, in the middle */
  double widening; /* for each pixel along it */
  double stud;     /* if not 0, it is studs this long, and as far apart */
  double floor;    /* the row from which the background is nearer; or 0 */
} Rod;

static double
distance_across (const Rod *rod, double x, double y)
{
  const double angle = DW_RADIANS (rod->degrees);

  return fabs ((y - 64.4) * cos (angle) - (x - 64.0) * sin (angle));
}

static gboolean
is_on_rod (const Rod *rod, double x, double y)
{
  const double angle = DW_RADIANS (rod->degrees);
  const double along = (x - 64.0) * cos (angle) + (y - 64.4) * sin (angle);

  return distance_across (rod, x, y) <
             0.5 * (rod->girth + rod->widening * along) &&
         (rod->stud == 0 || fmod (x, 2 * rod->stud) < rod->stud);
}

static void
depth_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const Rod *rod = data;

  *pixel = rod->floor > 0 && y >= rod->floor ? FLOOR_DEPTH : WALL_DEPTH;
  if (is_on_rod (rod, x + 0.5, y + 0.5))
    *pixel = ROD_DEPTH;
}

/* Through a filter 1.5 pixels wide, as renderers have. */
static void
color_pixel (int x, int y, float *pixel, gconstpointer rod)
{
  int hits = 0;

  for (int i = 0; i < SAMPLES * SAMPLES && distance_across (rod, x, y) < 8; i++)
    {
      const int row = i / SAMPLES, column = i % SAMPLES;

      hits += is_on_rod (
          rod, x - 0.25 + 1.5 * (column + (row + 0.5) / SAMPLES) / SAMPLES,
          y - 0.25 + 1.5 * (row + (column + 0.5) / SAMPLES) / SAMPLES);
    }
  pixel[0] = pixel[1] = pixel[2] =
      0.8f - 0.75f * (float) hits / (SAMPLES * SAMPLES);
  pixel[3] = 1;
}

static Ink
draw (Rod rod, gboolean has_color, const char *settings)
{
  g_auto (DwTestPasses) passes = { 0 };

  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("depth", SIDE, SIDE, 1, depth_pixel, &rod);
  if (has_color)
    passes.role[DW_ROLE_COLOR] =
        dw_test_pass ("color", SIDE, SIDE, 4, color_pixel, &rod);
  return ink_draw (&passes, settings);
}

static double
column_ink (const Ink *ink, int x)
{
  return ink_sum (ink, GEGL_RECTANGLE (x, 0, 1, SIDE));
}

/* In every column but the outermost: the set width, on the rod's axis. */
static void
assert_one_stroke (const Ink *ink, const Rod *rod, double width, int margin)
{
  for (int x = margin; x < SIDE - margin; x++)
    {
      g_assert_cmpfloat_with_epsilon (
          column_ink (ink, x) * cos (DW_RADIANS (rod->degrees)), width, 0.2);
      for (int y = 0; y < SIDE; y++)
        if (ink_at (ink, x, y) > 0.5)
          g_assert_cmpfloat (distance_across (rod, x + 0.5, y + 0.5), <,
                             0.5 * width + 0.5);
    }
}

static void
test_one_stroke (void)
{
  const double girths[] = { 0.3, 1, 2 }, angles[] = { 1.5, 14, 27, 42 };

  for (size_t i = 0; i < G_N_ELEMENTS (girths); i++)
    for (size_t j = 0; j < G_N_ELEMENTS (angles); j++)
      {
        const Rod    rod = { angles[j], girths[i] };
        g_auto (Ink) ink = draw (rod, TRUE, "width=3");

        assert_one_stroke (&ink, &rod, 3, 4);
      }
}

static void
test_steep_wire_is_one_pixel_wide (void)
{
  g_auto (Ink) ink = draw ((Rod){ 84, 0.4 }, TRUE, "width=1 antialias=no");

  g_assert_cmpint (ink_count_strokes (&ink), ==, 1);
  g_assert_cmpint (ink_count_cells (&ink), ==, 2);
  g_assert_cmpfloat_with_epsilon (ink_sum (&ink, NULL), SIDE, 3);
}

static void
test_dashes_without_color (void)
{
  const Rod    rod = { 6, 0.35 };
  g_auto (Ink) ink = draw (rod, FALSE, "width=2");

  assert_one_stroke (&ink, &rod, 2, 12);
}

static void
test_studs_stay_apart (void)
{
  for (int has_color = 0; has_color < 2; has_color++)
    {
      g_auto (Ink) ink = draw ((Rod){ 0, 1, .stud = 16 }, has_color, "width=1");

      g_assert_cmpint (ink_count_strokes (&ink), ==, SIDE / 32);
    }
}

static void
test_line_behind_is_whole (void)
{
  g_auto (Ink) ink =
      draw ((Rod){ 70, 1.6, .floor = 90 }, TRUE, "width=2 wire-width=0");

  for (int x = 0; x < SIDE; x++)
    g_assert_cmpfloat_with_epsilon (column_ink (&ink, x), 2, 0.1);
}

static void
id_pixel (int x, int y, float *pixel, gconstpointer rod)
{
  *pixel = is_on_rod (rod, x + 0.5, y + 0.5) ? 2 : 1;
}

static void
test_id_borders_alone (void)
{
  const Rod             rod = { 14, 1.5 };
  g_auto (DwTestPasses) passes = { 0 };

  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("depth", SIDE, SIDE, 1, depth_pixel, &rod);
  passes.role[DW_ROLE_ID] = dw_test_pass ("id", SIDE, SIDE, 1, id_pixel, &rod);

  g_auto (Ink) ink = ink_draw (&passes, "width=3 silhouettes=no creases=no");

  assert_one_stroke (&ink, &rod, 3, 4);
}

/* From 1 to 6 pixels: the ink's outline only ever widens. */
static void
test_rod_widens_without_beads (void)
{
  const Rod    rod = { 8, 3.5, 5.0 / SIDE };
  g_auto (Ink) ink = draw (rod, TRUE, "width=8");
  g_auto (Ink) fine = draw (rod, TRUE, "width=1 antialias=no");
  double       widest = 0;

  for (int x = 4; x < SIDE - 4; x++)
    {
      widest = MAX (widest, column_ink (&ink, x));
      g_assert_cmpfloat (column_ink (&ink, x), >, widest - 0.25);
      g_assert_cmpfloat (column_ink (&ink, x), <,
                         column_ink (&ink, x - 1) + 0.4);
    }
  g_assert_cmpfloat_with_epsilon (column_ink (&ink, 4), 8, 0.3);
  g_assert_cmpfloat_with_epsilon (widest, 8 + 5.9, 0.5);

  /* Above the rod, below it and inside it. */
  g_assert_cmpint (ink_count_cells (&fine), ==, 3);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/outline/wires/one-stroke", test_one_stroke);
  g_test_add_func ("/outline/wires/one-pixel",
                   test_steep_wire_is_one_pixel_wide);
  g_test_add_func ("/outline/wires/without-color", test_dashes_without_color);
  g_test_add_func ("/outline/wires/studs", test_studs_stay_apart);
  g_test_add_func ("/outline/wires/line-behind", test_line_behind_is_whole);
  g_test_add_func ("/outline/wires/ids-alone", test_id_borders_alone);
  g_test_add_func ("/outline/wires/widening", test_rod_widens_without_beads);
  return dw_test_run ();
}
