/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The width, shape and colour of outline's strokes. */
#include "config.h"

#include "effects/outline/ink.h"

#define SIDE 160

/* A straight step through the centre, the given angle from the vertical. */
static void
step_pixel (int x, int y, float *pixel, gconstpointer degrees)
{
  const double angle = DW_RADIANS (*(const double *) degrees);

  *pixel = (x + 0.5 - SIDE / 2.0) * cos (angle) +
                       (y + 0.3 - SIDE / 2.0) * sin (angle) <
                   0
               ? 2
               : 5;
}

static DwTestPasses
step_passes (double degrees)
{
  DwTestPasses passes = { 0 };

  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("step", SIDE, SIDE, 1, step_pixel, &degrees);
  return passes;
}

static void
test_true_width (void)
{
  const double widths[] = { 0.5, 1, 2.5, 8, 32 };

  for (int turn = 0; turn < 3; turn++)
    for (size_t i = 0; i < G_N_ELEMENTS (widths); i++)
      {
        const double          degrees = 22.5 * turn;
        g_auto (DwTestPasses) passes = step_passes (degrees);
        g_autofree char *settings = g_strdup_printf ("width=%g", widths[i]);
        g_auto (Ink)     ink = ink_draw (&passes, settings);

        /* Every row, so that beads would show. */
        for (int y = 50; y < 110; y++)
          g_assert_cmpfloat_with_epsilon (
              ink_sum (&ink, GEGL_RECTANGLE (0, y, SIDE, 1)) *
                  cos (DW_RADIANS (degrees)),
              widths[i], 0.15);
      }
}

static void
test_percent_width (void)
{
  double shares[2];

  for (int i = 0; i < 2; i++)
    {
      const DwTestShape shapes[] = {
        { DW_TEST_PLANE, { 0, -1.5, 0 }, .normal = { 0, 1, 0 } },
        { DW_TEST_BOX,
          { -1, -0.9, -8 },
          .size = { 1.2, 1.2, 1.2 },
          .rotation = { 0, 30, 0 } },
        { DW_TEST_SPHERE, { 0.6, -0.2, -10 }, .radius = 1.3 },
      };
      const int             side = i ? 2048 : 512;
      g_auto (DwTestPasses) passes =
          dw_test_raycast ((DwTestView){ side, side }, shapes, 3);
      g_auto (Ink) ink = ink_draw (&passes, "width=0.5%");

      shares[i] = ink_sum (&ink, NULL) / side / side;
    }
  g_assert_cmpfloat (shares[0], >, 0.005);
  g_assert_cmpfloat_with_epsilon (shares[1] / shares[0], 1, 0.05);
}

/* A corner of a cube of side 2, turned 35° about X and then 30° about Y, in the
 * pixels of an orthographic view that is 4 units and 256 pixels wide. */
static DwTestVector
cube_corner (int n)
{
  const double x = n & 1 ? 1 : -1, y = n & 2 ? 1 : -1, z = n & 4 ? 1 : -1;
  const double pitch = DW_RADIANS (35), yaw = DW_RADIANS (30);
  const double up = y * cos (pitch) - z * sin (pitch),
               out = y * sin (pitch) + z * cos (pitch);

  return (DwTestVector){ 128 + 64 * (x * cos (yaw) + out * sin (yaw)),
                         128 - 64 * up, out * cos (yaw) - x * sin (yaw) };
}

static void
test_cube_corners (void)
{
  const DwTestShape cube = {
    DW_TEST_BOX, { 0, 0, -10 }, .size = { 2, 2, 2 }, .rotation = { 35, 30, 0 }
  };
  g_auto (DwTestPasses) passes =
      dw_test_raycast ((DwTestView){ 256, 256, .ortho_height = 4 }, &cube, 1);
  g_auto (Ink) ink = ink_draw (&passes, "width=12");
  const int    hidden_corner = 1;

  g_assert_cmpint (ink_count_strokes (&ink), ==, 1);
  g_assert_cmpint (ink_count_cells (&ink), ==, 4);

  for (int n = 0; n < 8; n++)
    {
      const DwTestVector corner = cube_corner (n);

      g_assert_cmpfloat (corner.z, >=, cube_corner (hidden_corner).z);
      for (int y = 0; y < 256 && n != hidden_corner; y++)
        for (int x = 0; x < 256; x++)
          if (hypot (x + 0.5 - corner.x, y + 0.5 - corner.y) < 4.5)
            g_assert_cmpfloat (ink_at (&ink, x, y), >, 0.9);
    }
}

static void
test_overlapping_discs (void)
{
  const Disc            discs[] = { { 60, 80, 40, 2 }, { 100, 80, 40, 4 } };
  g_auto (DwTestPasses) passes = ink_discs (SIDE, discs, 2, 9, 1);
  g_auto (Ink)          ink = ink_draw (&passes, "width=4");

  g_assert_cmpfloat_with_epsilon (
      ink_sum (&ink, GEGL_RECTANGLE (85, 80, 30, 1)), 4, 0.15);
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      if (hypot (x + 0.5 - 60, y + 0.5 - 80) < 37)
        g_assert_cmpfloat (ink_at (&ink, x, y), ==, 0);
}

static void
test_far_line_stays_behind (void)
{
  /* The far disc's line would reach 11 pixels into the near one. */
  const Disc            discs[] = { { 60, 80, 40, 2 }, { 125, 80, 24, 4 } };
  g_auto (DwTestPasses) passes = ink_discs (SIDE, discs, 2, 9, 1);
  g_auto (Ink)          ink = ink_draw (&passes, "width=12 align=outside");

  g_assert_cmpfloat (ink_sum (&ink, GEGL_RECTANGLE (80, 76, 19, 8)), ==, 0);
  g_assert_cmpfloat (ink_at (&ink, 105, 80), ==, 1);
}

static void
test_alignment (void)
{
  const char *const     settings[] = { "width=6 align=inside",
                                       "width=6 align=center",
                                       "width=6 align=outside" };
  g_auto (DwTestPasses) passes = step_passes (0);

  for (int i = 0; i < 3; i++)
    {
      g_auto (Ink) ink = ink_draw (&passes, settings[i]);

      g_assert_cmpfloat_with_epsilon (
          ink_sum (&ink, GEGL_RECTANGLE (0, 80, 80, 1)), 6 - 3 * i, 0.05);
      g_assert_cmpfloat_with_epsilon (
          ink_sum (&ink, GEGL_RECTANGLE (80, 80, 80, 1)), 3 * i, 0.05);
    }
}

static void
test_distance (void)
{
  const Disc            discs[] = { { 40, 40, 25, 2 }, { 120, 40, 25, 8 } };
  g_auto (DwTestPasses) passes = ink_discs (SIDE, discs, 2, 20, 1);
  const struct
  {
    const char *settings;
    double      near, far; /* the ink across each disc's line */
  } cases[] = {
    { "width=8 taper=1 taper-distance=2", 8, 2 },
    { "width=8 taper=0.5 taper-distance=2", 8, 4 },
    { "width=4 taper=1 taper-distance=4", 8, 2 },
    { "width=8 taper=1 taper-distance=2 min-width=3", 8, 3 },
    { "width=4 fade=0.75 fade-start=3 fade-end=7", 4, 1 },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Ink) ink = ink_draw (&passes, cases[i].settings);

      g_assert_cmpfloat_with_epsilon (
          ink_sum (&ink, GEGL_RECTANGLE (40, 0, 1, 40)), cases[i].near, 0.15);
      g_assert_cmpfloat_with_epsilon (
          ink_sum (&ink, GEGL_RECTANGLE (120, 0, 1, 40)), cases[i].far, 0.15);
    }
}

static void
test_surface_color (void)
{
  const DwTestShape ball = {
    DW_TEST_SPHERE, { 0, 0, -10 }, .radius = 1, .color = { 0.8f, 0.4f, 0.2f, 1 }
  };
  g_auto (DwTestPasses) passes =
      dw_test_raycast ((DwTestView){ 64, 64, .ortho_height = 4 }, &ball, 1);
  g_auto (Ink) plain = ink_draw (&passes, "width=4 surface-color=1 darken=0");
  g_auto (Ink) dark = ink_draw (&passes, "width=4 surface-color=1 darken=0.5");
  const size_t outside = 32 * 64 + 15;

  g_assert_cmpfloat_with_epsilon (plain.pixels[outside].r, 0.8, 1e-3);
  g_assert_cmpfloat_with_epsilon (plain.pixels[outside].b, 0.2, 1e-3);
  g_assert_cmpfloat (dark.pixels[outside].r, <, 0.41);
  g_assert_cmpfloat_with_epsilon (
      dark.pixels[outside].r / dark.pixels[outside].b, 4, 1e-2);
}

static void
test_ink_depth (void)
{
  g_auto (DwTestPasses)  passes = step_passes (0);
  g_autoptr (DwSettings) settings = dw_test_settings ("width=6");
  g_autoptr (DwScene)    scene = dw_test_load (&passes, "", NULL);
  g_autoptr (DwRender)   render =
      dw_render_new (dw_effect_find ("outline"), settings, scene, NULL, NULL);
  g_autofree float *depth =
      g_memdup2 (scene->depth, dw_scene_size (scene) * sizeof (float));

  g_assert_true (dw_render_depth (render, depth, NULL, NULL));
  for (int x = 0; x < SIDE; x++)
    g_assert_cmpfloat_with_epsilon (depth[70 * SIDE + x], x < 83 ? 2 : 5, 1e-5);
}

/* Most of this ink lies under other ink, which the painter passes over. */
static void
test_wide_crowd (void)
{
  const double      half_width = 14;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Disc              discs[36];

  for (int i = 0; i < 36; i++)
    {
      const int place = i * 11 % 36, row = place / 6;

      discs[i] =
          (Disc){ 25 + 22 * (place % 6) + g_rand_double_range (random, -4, 4),
                  25 + 22 * row + g_rand_double_range (random, -4, 4), 5,
                  2 + 0.1 * i };
    }

  g_auto (DwTestPasses) passes = ink_discs (SIDE, discs, 36, 20, 1);
  g_auto (Ink)          ink = ink_draw (&passes, "width=28 align=center");

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        double gap = INFINITY;

        for (const Disc *disc = discs; disc < discs + 36; disc++)
          gap = fmin (gap, hypot (x + 0.5 - disc->x, y + 0.5 - disc->y) -
                               disc->radius);
        if (fabs (gap - half_width) > 1.5)
          g_assert_cmpfloat_with_epsilon (ink_at (&ink, x, y), gap < half_width,
                                          1e-3);
      }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/outline/true-width", test_true_width);
  g_test_add_func ("/outline/percent-width", test_percent_width);
  g_test_add_func ("/outline/cube-corners", test_cube_corners);
  g_test_add_func ("/outline/overlapping-discs", test_overlapping_discs);
  g_test_add_func ("/outline/far-line-stays-behind",
                   test_far_line_stays_behind);
  g_test_add_func ("/outline/alignment", test_alignment);
  g_test_add_func ("/outline/distance", test_distance);
  g_test_add_func ("/outline/surface-color", test_surface_color);
  g_test_add_func ("/outline/ink-depth", test_ink_depth);
  g_test_add_func ("/outline/wide-crowd", test_wide_crowd);
  return dw_test_run ();
}
