/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ink for print: at another size, in two levels, and a kind at a time. */
#include "config.h"

#include "effects/outline/ink.h"

#define SIDE 80
#define ZOOM 3.35

static const Disc discs[] = { { 30.3, 36.6, 20.2, 2 },
                              { 51.4, 45.2, 19.1, 4 } };

static DwRender *
prepare (DwScene *scene, const char *text)
{
  g_autoptr (DwSettings) settings = dw_test_settings (text);

  return dw_render_new (dw_effect_find ("outline"), settings, scene, NULL,
                        NULL);
}

static Ink
ink_of (const DwRender *render, int picture)
{
  const GeglRectangle all = { 0, 0, render->scene->width,
                              render->scene->height };
  const Ink           ink = { all.width, all.height,
                              g_new (DwColor, dw_scene_size (render->scene)) };

  dw_render_bare_band (render, &(DwBand){ all, ink.pixels, picture }, NULL,
                       NULL);
  return ink;
}

static DwScene *
enlarged_discs (int count, double factor)
{
  g_auto (DwTestPasses) passes = ink_discs (SIDE, discs, count, 9, 1);
  g_autoptr (DwScene)   scene = dw_test_load (&passes, "", NULL);

  return dw_scene_enlarge (scene, factor, NULL, NULL);
}

static Ink
draw (DwScene *scene, const char *settings)
{
  g_autoptr (DwRender) render = prepare (scene, settings);

  return ink_of (render, 0);
}

/* In the render's pixels, and negative inside. */
static double
from_rim (const Disc *disc, int x, int y)
{
  return hypot ((x + 0.5) / ZOOM - disc->x, (y + 0.5) / ZOOM - disc->y) -
         disc->radius;
}

/* Stairs would be half a pixel of the render off, and a blur as much. */
static void
test_sharp_ring (void)
{
  g_autoptr (DwScene) scene = enlarged_discs (1, ZOOM);
  g_auto (Ink)        ink = draw (scene, "width=3");
  const double        rim = 2 * G_PI * discs[0].radius * ZOOM;
  int                 n_grey = 0;

  for (int y = 0; y < ink.height; y++)
    for (int x = 0; x < ink.width; x++)
      {
        const double past = fabs (from_rim (discs, x, y)) - 1.5;
        const float  alpha = ink_at (&ink, x, y);

        if (fabs (past) > 0.3)
          g_assert_cmpint (alpha > 0.5f, ==, past < 0);
        n_grey += alpha > 0.0f && alpha < 1.0f;
      }
  g_assert_cmpfloat (n_grey, <, 2 * rim);
  g_assert_cmpfloat_with_epsilon (ink_sum (&ink, NULL) / rim, 3 * ZOOM, 0.15);
}

static void
test_reduced (void)
{
  g_autoptr (DwScene) scene = enlarged_discs (1, 0.4);
  g_auto (Ink)        ink = draw (scene, "width=4");

  g_assert_cmpfloat_with_epsilon (
      ink_sum (&ink, NULL) / (2 * G_PI * discs[0].radius * 0.4), 1.6, 0.1);
}

/* The far line reaches the near one, and shows nowhere on the near disc. */
static void
test_junctions (void)
{
  static const struct
  {
    const char *settings;
    double      inwards; /* how far the near disc's own ink lies on it */
  } cases[] = { { "width=0.4", 0.2 },
                { "width=0.2 bilevel=yes", 0.2 },
                { "width=4 align=inside", 4 },
                { "width=4 align=outside", 0 } };
  g_autoptr (DwScene) scene = enlarged_discs (2, ZOOM);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *settings =
          g_strconcat ("creases=no ", cases[i].settings, NULL);
      g_auto (Ink) ink = draw (scene, settings);

      g_assert_cmpint (ink_count_strokes (&ink), ==, 1);
      g_assert_cmpint (ink_count_cells (&ink), ==, 3);
      for (int y = 0; y < ink.height; y++)
        for (int x = 0; x < ink.width; x++)
          if (from_rim (discs, x, y) < -cases[i].inwards - 0.35)
            g_assert_cmpfloat (ink_at (&ink, x, y), <, 0.5f);
    }
}

/* So that fog and defocus treat it as part of its owner. */
static void
test_enlarged_depth (void)
{
  g_autoptr (DwScene)  scene = enlarged_discs (1, ZOOM);
  g_autoptr (DwRender) render = prepare (scene, "width=4");
  g_autofree float    *depth =
      g_memdup2 (scene->depth, dw_scene_size (scene) * sizeof *depth);

  g_assert_true (dw_render_depth (render, depth, NULL, NULL));
  for (int y = 0; y < scene->height; y++)
    for (int x = 0; x < scene->width; x++)
      if (fabs (from_rim (discs, x, y) - 2) > 0.3)
        g_assert_cmpfloat_with_epsilon (depth[dw_scene_index (scene, x, y)],
                                        from_rim (discs, x, y) < 2 ? 2 : 9,
                                        1e-3);
}

static void
test_nothing_lost (void)
{
  static const char *const cases[] = {
    "taper=1 min-width=0",
    "width=0.5",
    "width=1.4",
    "fade=1",
    "intensity=0.1",
    "width=2.3",
    "width=1.6 align=inside",
    "width=1.6 align=outside",
  };
  g_auto (DwTestPasses) passes = ink_discs (SIDE, discs, 2, 9, 1);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *settings =
          g_strconcat ("bilevel=yes creases=no ", cases[i], NULL);
      g_auto (Ink) ink = ink_draw (&passes, settings);

      g_test_message ("%s", settings);
      for (int at = 0; at < SIDE * SIDE; at++)
        g_assert_true (ink.pixels[at].a == 0.0f || ink.pixels[at].a == 1.0f);
      g_assert_cmpint (ink_count_strokes (&ink), ==, 1);
      g_assert_cmpint (ink_count_cells (&ink), ==, 3);
    }
}

/* A straight step through the centre, the given angle from the vertical. */
static void
step_pixel (int x, int y, float *pixel, gconstpointer degrees)
{
  const double slant = tan (DW_RADIANS (*(const double *) degrees));

  *pixel = x + 0.3 - SIDE / 2.0 < (y - SIDE / 2.0) * slant ? 2 : 5;
}

static void
test_straight_lines (void)
{
  static const struct
  {
    double      degrees;
    const char *settings;
    int         row; /* the width over the cosine, as whole pixels */
  } cases[] = {
    { 0, "width=2", 2 },
    { 10, "width=2", 2 },
    { 30, "width=2", 2 },
    { 45, "width=2", 3 },
    { 10, "width=1.3", 1 },
    { 10, "width=1.5", 2 },
    { 30, "width=1.4", 2 },
    { 30, "width=2 min-width=2", 3 },
    { 0, "width=4 intensity=0.5", 2 },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (DwTestPasses) passes = { .role[DW_ROLE_DEPTH] = dw_test_pass (
                                           "step", SIDE, SIDE, 1, step_pixel,
                                           &cases[i].degrees) };
      g_autofree char      *settings =
          g_strconcat ("bilevel=yes ", cases[i].settings, NULL);
      g_auto (Ink) ink = ink_draw (&passes, settings);

      g_assert_cmpint (ink_count_cells (&ink), ==, 2);
      for (int y = 5; y < SIDE - 5; y++)
        g_assert_cmpfloat (ink_sum (&ink, GEGL_RECTANGLE (0, y, SIDE, 1)), ==,
                           cases[i].row);
    }
}

/* A tear in a wall, which closes at rows 10 and 70. */
static void
tear_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const float opening = dw_max (30.0f - fabsf ((float) y - 39.5f), 0.0f);

  *pixel = 5.0f - (x < SIDE / 2 ? 0.02f * opening : 0.0f);
}

static void
test_points (void)
{
  g_auto (DwTestPasses) passes = { .role[DW_ROLE_DEPTH] =
                                       dw_test_pass ("tear", SIDE, SIDE, 1,
                                                     tear_pixel, NULL) };
  g_auto (Ink) soft = ink_draw (&passes, "creases=no width=6 pointed-ends=25");
  g_auto (Ink) hard =
      ink_draw (&passes, "creases=no width=6 pointed-ends=25 bilevel=yes");
  int tip = 0;

  while (ink_sum (&soft, GEGL_RECTANGLE (0, tip, SIDE, 1)) == 0)
    tip++;
  g_assert_cmpfloat (ink_sum (&soft, GEGL_RECTANGLE (0, tip, SIDE, 1)), <, 0.8);
  g_assert_cmpint (ink_count_strokes (&hard), ==, 1);
  for (int y = tip + 1; y < SIDE / 2; y++)
    {
      const GeglRectangle row = { 0, y, SIDE, 1 };

      /* It is solid as soon as it is wide enough, and never lost. */
      if (ink_sum (&soft, &row) > 2.1)
        g_assert_cmpfloat (ink_at (&soft, SIDE / 2, y), >, 0.99f);
      g_assert_cmpfloat (ink_sum (&hard, &row), >=, 1);
    }
}

static void
test_preview (void)
{
  g_autoptr (DwScene) scene = enlarged_discs (1, 1.0);
  g_autoptr (DwScene) half = dw_scene_scale (scene, 0.5, NULL, NULL);
  g_auto (Ink)        full = draw (scene, "bilevel=yes width=0.5");
  g_auto (Ink)        small = draw (half, "bilevel=yes width=0.5");

  g_assert_cmpfloat_with_epsilon (
      4 * ink_sum (&small, NULL) / ink_sum (&full, NULL), 1, 0.2);
}

static void
test_parts (void)
{
  const DwTestShape box = {
    DW_TEST_BOX, { 0, 0, -6 }, .size = { 2, 2, 2 }, .rotation = { 0, 45, 0 }
  };
  g_auto (DwTestPasses) passes =
      dw_test_raycast ((DwTestView){ SIDE, SIDE }, &box, 1);
  g_autoptr (DwScene)  scene = dw_test_load (&passes, "", NULL);
  g_autoptr (DwRender) render = prepare (
      scene, "separate-kinds=yes ids=no edges-only=1 width=4 crease-color=red");
  const char *const expected[] = { "Silhouettes", "Wires", "Creases", NULL };
  g_auto (Ink)      contour = ink_of (render, 1);
  g_auto (Ink)      crease = ink_of (render, 3);
  const int         middle = SIDE / 2;

  g_assert_cmpstrv (render->product.parts, expected);
  g_assert_cmpfloat (render->product.paper.a, ==, 1);
  g_assert_cmpfloat (ink_at (&contour, middle, middle), ==, 0);
  g_assert_cmpfloat_with_epsilon (
      ink_sum (&contour, GEGL_RECTANGLE (0, middle, SIDE, 1)), 8, 0.2);
  g_assert_cmpfloat_with_epsilon (
      ink_sum (&crease, GEGL_RECTANGLE (0, middle, SIDE, 1)), 4, 0.2);
  g_assert_cmpfloat (crease.pixels[middle * SIDE + middle].r, >, 0.99f);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/print/sharp-ring", test_sharp_ring);
  g_test_add_func ("/print/reduced", test_reduced);
  g_test_add_func ("/print/junctions", test_junctions);
  g_test_add_func ("/print/enlarged-depth", test_enlarged_depth);
  g_test_add_func ("/print/nothing-lost", test_nothing_lost);
  g_test_add_func ("/print/straight-lines", test_straight_lines);
  g_test_add_func ("/print/points", test_points);
  g_test_add_func ("/print/preview", test_preview);
  g_test_add_func ("/print/parts", test_parts);
  return dw_test_run ();
}
