/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The force field: its patterns, far side, refraction and glow. */
#include "config.h"

#include "effects/common/pixels.h"
#include "effects/intersect/cells.h"

/* Ten pixels to a unit. The axis runs through the centre of pixel 50, 50. */
#define SIDE 101
#define SIZE (SIDE * SIDE)
static const DwTestView flat_view = { SIDE, SIDE, .ortho_height = 10.1 };

#define BALL "center=50%,50% distance=10 radius=4 "
#define PLANE "object=plane " BALL

/* The layer's alpha is then the pattern's light. */
#define BARE "color=white base-color=#00000000 rim=none width=0 shimmer=0 "

static const char *const patterns[] = { "hexagons", "grid", "noise" };

static DwTestPasses
wall_at (DwTestView view, double z)
{
  const DwTestShape wall = { DW_TEST_PLANE, { 0, 0, -z }, { 0, 0, 1 } };

  return dw_test_raycast (view, &wall, 1);
}

static void
add_object (DwTestPasses *passes, DwTestView view, DwTestShape shape)
{
  g_auto (DwTestPasses) object = dw_test_raycast (view, &shape, 1);

  passes->role[DW_ROLE_OBJECT_DEPTH] =
      g_steal_pointer (&object.role[DW_ROLE_DEPTH]);
  passes->role[DW_ROLE_OBJECT_NORMAL] =
      g_steal_pointer (&object.role[DW_ROLE_NORMAL]);
}

static DwColor *
with_pattern (const DwTestPasses *passes, const char *pattern, const char *rest)
{
  g_autofree char *settings = g_strconcat (rest, " pattern=", pattern, NULL);

  return dw_test_layer ("intersect", passes, settings);
}

static double
mean_difference (const DwColor *a, const DwColor *b)
{
  double sum = 0;

  for (int i = 0; i < SIZE; i++)
    sum += fabsf (a[i].a - b[i].a);
  return sum / SIZE;
}

/* Of a honeycomb whose cells are 1 across, with one at the origin. */
static double
distance_to_border (double x, double y)
{
  double most = 0;

  for (int row = -4; row <= 4; row++)
    for (int column = -6; column <= 6; column++)
      {
        const double dx = x - column - 0.5 * row, dy = y - row * sqrt (0.75);
        double       inside = INFINITY;

        for (int side = 0; side < 6; side++)
          inside = fmin (inside, 0.5 - dx * cos (side * G_PI / 3) -
                                     dy * sin (side * G_PI / 3));
        most = fmax (most, inside);
      }
  return most;
}

static void
test_hexagons_on_plane (void)
{
  g_auto (DwTestPasses) passes = wall_at (flat_view, 30);
  g_autofree DwColor   *layer = with_pattern (
        &passes, "hexagons", PLANE BARE "pattern-size=3 pattern-line=0.2");

  for (int y = 0; y < SIDE; y += 2)
    for (int x = 0; x < SIDE; x++)
      {
        const double d = distance_to_border ((x - 50) / 30.0, (50 - y) / 30.0);

        if (fabs (d - 0.1) > 0.025)
          g_assert_cmpfloat_with_epsilon (
              layer[y * SIDE + x].a,
              0.5 * (d < 0.1 ? 1 : 0.14 * pow (1 - 2 * d, 3)), 0.002);
      }
}

/* Turned by 60°, cells look half as wide, and the light is 0.75. */
static void
test_grid_on_slanting_plane (void)
{
  g_auto (DwTestPasses) passes = wall_at (flat_view, 30);
  g_autofree DwColor   *layer = with_pattern (
        &passes, "grid",
        PLANE BARE "facing=0.8660254,0,0.5 pattern-size=4 pattern-line=0.2");

  /* Lines are 4 pixels wide, and end in the middle of a pixel. */
  for (int x = 0; x < SIDE; x++)
    {
      const int away = ABS (x % 20 - 10);

      g_assert_cmpfloat_with_epsilon (layer[30 * SIDE + x].a,
                                      away < 2    ? 0.75
                                      : away == 2 ? 0.375
                                                  : 0,
                                      0.002);
      g_assert_cmpfloat_with_epsilon (layer[10 * SIDE + x].a, 0.75, 0.002);
    }
}

static void
test_tiny_cells_give_no_moire (void)
{
  g_auto (DwTestPasses) passes = wall_at (flat_view, 30);

  for (size_t n = 0; n < G_N_ELEMENTS (patterns); n++)
    {
      g_autofree DwColor *layer =
          with_pattern (&passes, patterns[n],
                        PLANE BARE "pattern-size=0.0137 pattern-line=0.2");

      for (int i = 1; i < SIZE; i++)
        g_assert_cmpfloat_with_epsilon (layer[i].a, layer[0].a, 0.002);
      g_assert_cmpfloat (layer[0].a, >, 0.05);
    }
}

#define N_POINTS 20000

/* Evenly spread over a ball, on a Fibonacci spiral. */
static DwPatch
point_on_ball (int n, float radius)
{
  const double y = 1 - (2 * n + 1.0) / N_POINTS, ring = sqrt (1 - y * y);
  const double angle = n * G_PI * (3 - sqrt (5));

  return (DwPatch){ dw_vec3_scale (
      (DwVec3){ ring * cos (angle), y, ring * sin (angle) }, radius) };
}

static float
distance (DwVec3 a, DwVec3 b)
{
  return dw_vec3_length (dw_vec3_sub (a, b));
}

/* A Goldberg polyhedron with 4 divisions has 10 · 4² + 2 faces. */
static void
test_hexagons_cover_ball (void)
{
  DwVec3 centres[162];
  int    areas[162] = { 0 }, count = 0;

  for (int n = 0; n < N_POINTS; n++)
    {
      const DwPatch   patch = point_on_ball (n, 3.6f);
      const DwHexagon hexagon = dw_hexagon_on_ball (&patch, 3.6f, 0.1f);
      int             cell = 0;

      while (cell < count && distance (centres[cell], hexagon.centre) > 1e-3f)
        cell++;
      g_assert_cmpint (cell, <, 162);
      count = MAX (count, cell + 1);
      centres[cell] = hexagon.centre;
      areas[cell]++;

      /* No seam: a point always belongs to the nearest centre. */
      for (int other = 0; other < count; other++)
        g_assert_cmpfloat (distance (centres[other], patch.point), >,
                           distance (hexagon.centre, patch.point) - 1e-3f);
    }

  g_assert_cmpint (count, ==, 162);
  for (int cell = 0; cell < count; cell++)
    g_assert_cmpfloat_with_epsilon (areas[cell] * 162.0 / N_POINTS, 1, 0.3);
}

/* Meridians would crowd into the caps. The cells of a divided cube are up to a
 * third narrower than those on its equator, which are 1 across. */
static void
test_squares_have_no_pole (void)
{
  for (int belt = 0; belt < 10; belt++)
    {
      double sum = 0;

      for (int n = 0; n < N_POINTS / 10; n++)
        {
          const DwPatch patch = point_on_ball (belt * N_POINTS / 10 + n, 14);

          sum += dw_squares_on_ball (&patch, 14, 0.1f);
        }
      g_assert_cmpfloat_with_epsilon (sum * 10 / N_POINTS, 0.205, 0.035);
    }
}

static void
test_phase_loops (void)
{
  g_auto (DwTestPasses) passes = wall_at (flat_view, 30);

  for (size_t n = 0; n < G_N_ELEMENTS (patterns); n++)
    {
      const char *const   kind = patterns[n];
      g_autofree DwColor *start = with_pattern (&passes, kind, BALL "phase=0");
      g_autofree DwColor *half = with_pattern (&passes, kind, BALL "phase=0.5");
      g_autofree DwColor *late =
          with_pattern (&passes, kind, BALL "phase=0.9995");
      g_autofree DwColor *end = with_pattern (&passes, kind, BALL "phase=1");

      g_assert_cmpmem (start, SIZE * sizeof *start, end, SIZE * sizeof *end);
      g_assert_cmpfloat (mean_difference (start, half), >, 0.004);
      g_assert_cmpfloat (mean_difference (start, late), <, 0.0002);
    }
}

static void
test_frames_share_one_loop (void)
{
  g_auto (DwTestPasses)  passes = wall_at (flat_view, 30);
  g_autoptr (DwScene)    scene = dw_test_load (&passes, "", NULL);
  g_autoptr (DwSettings) settings =
      dw_test_settings (BALL "pattern=grid frames=4 phase=0.5");
  g_autoptr (DwRender) render =
      dw_render_new (dw_effect_find ("intersect"), settings, scene, NULL, NULL);
  g_autofree DwColor *last = dw_render_picture (render, 3, NULL, NULL, NULL);
  g_autofree DwColor *still = with_pattern (&passes, "grid", BALL "phase=0.25");

  g_assert_cmpint (render->product.n_pictures, ==, 4);
  g_assert_cmpfloat (mean_difference (last, still), <, 1e-6);
}

/* Seen squarely, the back of the ball's pattern lies just behind its front. */
static void
test_far_side (void)
{
  for (int hidden = 0; hidden < 2; hidden++)
    {
      g_auto (DwTestPasses) passes = wall_at (flat_view, hidden ? 10 : 30);
      g_autofree DwColor *front = with_pattern (&passes, "hexagons", BALL BARE);
      g_autofree DwColor *both =
          with_pattern (&passes, "hexagons", BALL BARE "far-side=0.4");
      double sum = 0;

      for (int i = 50 * SIDE + 20; i < 50 * SIDE + 80; i++)
        {
          sum += front[i].a;
          g_assert_cmpfloat_with_epsilon (
              both[i].a, front[i].a * (hidden ? 1 : 1.4), 0.002);
        }
      g_assert_cmpfloat (sum, >, 2);
    }
}

static void
test_round_passes_look_like_the_sphere (void)
{
  const DwTestView      view = { SIDE, SIDE, .fov = 60 };
  g_auto (DwTestPasses) passes = wall_at (view, 30);

  add_object (&passes, view,
              (DwTestShape){ DW_TEST_SPHERE, { 0, 0, -10 }, .radius = 4 });
  for (size_t n = 0; n < G_N_ELEMENTS (patterns); n++)
    {
      g_autofree DwColor *built_in = with_pattern (
          &passes, patterns[n], BALL BARE "pattern-size=1.5 far-side=0.5");
      g_autofree DwColor *given = with_pattern (
          &passes, patterns[n], BARE "pattern-size=1.5 far-side=0.5");

      for (int y = 28; y <= 72; y++)
        for (int x = 28; x <= 72; x++)
          g_assert_cmpfloat_with_epsilon (given[y * SIDE + x].a,
                                          built_in[y * SIDE + x].a, 0.01);
    }
}

/* Its faces are turned by 60° and 30°, so cells of 2 look 10 and 17.3 pixels
 * wide. A row between the level lines shows the upright ones. */
static void
test_grid_follows_a_box (void)
{
  g_auto (DwTestPasses) passes = wall_at (flat_view, 30);
  int                   lines[SIDE], count = 0;

  add_object (&passes, flat_view,
              (DwTestShape){ DW_TEST_BOX,
                             { 0, 0, -10 },
                             .size = { 7, 7, 7 },
                             .rotation = { 0, 30, 0 } });

  g_autofree DwColor *layer =
      with_pattern (&passes, "grid", BARE "pattern-size=2 pattern-line=0.1");
  const DwColor *row = layer + (ptrdiff_t) 40 * SIDE;

  for (int x = 1; x < SIDE - 1; x++)
    if (row[x].a > 0.1f && row[x].a > row[x - 1].a && row[x].a >= row[x + 1].a)
      lines[count++] = x;
  g_assert_cmpint (count, >=, 6);
  g_assert_cmpfloat_with_epsilon (lines[1] - lines[0], 10, 1.01);
  g_assert_cmpfloat_with_epsilon (lines[count - 1] - lines[count - 2], 17.3,
                                  1.01);
}

/* The red of each pixel tells its column. A blue post stands in front, in the
 * columns 70 to 75 of the upper rows. */
static DwTestPasses
ruler_with_post (void)
{
  DwTestPasses passes = wall_at (flat_view, 30);
  DwColor     *color = (DwColor *) passes.role[DW_ROLE_COLOR]->pixels;

  for (int i = 0; i < SIZE; i++)
    {
      const int      x = i % SIDE;
      const gboolean is_post = x >= 70 && x <= 75 && i / SIDE < 45;

      color[i] =
          (DwColor){ is_post ? 0 : (float) x / 100, 0, (float) is_post, 1 };
      if (is_post)
        passes.role[DW_ROLE_DEPTH]->pixels[i] = 2;
    }
  return passes;
}

static void
test_refraction (void)
{
  g_auto (DwTestPasses) passes = ruler_with_post ();
  g_autofree DwColor   *layer =
      dw_test_layer ("intersect", &passes, BALL BARE "refraction=0.8");

  for (int x = 13; x <= 87; x++)
    {
      const double sine = (x - 50) / 40.0;

      g_assert_cmpfloat_with_epsilon (100 * layer[50 * SIDE + x].r,
                                      x - 0.8 * 0.2 * 40 * pow (sine, 3), 0.02);
      g_assert_cmpfloat_with_epsilon (layer[50 * SIDE + x].a, 1, 1e-4);
    }
  for (int i = 0; i < SIZE; i++)
    g_assert_cmpfloat (layer[i].b * layer[i].a, <, 0.01);
  g_assert_cmpfloat (layer[35 * SIDE + 72].a, ==, 0);
}

/* An evenly bright ball, and three Gaussians summed over it point by point. */
static void
test_glow_spreads_beyond (void)
{
  static const double   deviations[] = { 1.6, 4, 10 };
  g_auto (DwTestPasses) passes = wall_at (flat_view, 30);
  g_autofree DwColor   *layer = dw_test_layer (
        "intersect", &passes,
        "center=50%,50% distance=10 radius=2 mode=hard width=99 color=cyan "
          "glow=1.5 glow-radius=20");

  for (int x = 73; x < SIDE; x += 3)
    {
      double sum = 0;

      for (int i = 0; i < SIZE; i++)
        for (int n = 0; n < 3; n++)
          {
            const int column = i % SIDE, row = i / SIDE;

            if (hypot (column - 50, row - 50) < 20)
              sum +=
                  exp (-0.5 *
                       pow (hypot (column - x, row - 50) / deviations[n], 2)) /
                  (6 * G_PI * deviations[n] * deviations[n]);
          }
      g_assert_cmpfloat_with_epsilon (layer[50 * SIDE + x].a, 1.5 * sum, 0.01);
    }
  assert_pixel (layer[50 * SIDE + 75], 0, 1, 1, layer[75 * SIDE + 50].a);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/field/plane/hexagons", test_hexagons_on_plane);
  g_test_add_func ("/field/plane/grid", test_grid_on_slanting_plane);
  g_test_add_func ("/field/plane/no-moire", test_tiny_cells_give_no_moire);
  g_test_add_func ("/field/ball/hexagons", test_hexagons_cover_ball);
  g_test_add_func ("/field/ball/squares", test_squares_have_no_pole);
  g_test_add_func ("/field/ball/far-side", test_far_side);
  g_test_add_func ("/field/passes/round",
                   test_round_passes_look_like_the_sphere);
  g_test_add_func ("/field/passes/box", test_grid_follows_a_box);
  g_test_add_func ("/field/phase", test_phase_loops);
  g_test_add_func ("/field/frames", test_frames_share_one_loop);
  g_test_add_func ("/field/refraction", test_refraction);
  g_test_add_func ("/field/glow", test_glow_spreads_beyond);
  return dw_test_run ();
}
