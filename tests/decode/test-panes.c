/* SPDX-License-Identifier: GPL-3.0-or-later */
/* See-through surfaces are made whole, and things with real gaps are not. */
#include "config.h"

#include "decode/decoding.h"

#define SIDE 128
#define SKY 1e10f

/* Whether a pixel shows the nearer thing. */
typedef gboolean (*Pattern) (int x, int y, double opacity);

static gboolean
stochastic (int x, int y, double opacity)
{
  guint32 hash = (guint32) (y * SIDE + x + 1);

  for (int i = 0; i < 3; i++)
    hash = (guint32) ((guint64) (hash ^ hash >> 15) * 0x2c1b3c6du);
  return hash < opacity * G_MAXUINT32;
}

static gboolean
bayer (int x, int y, double opacity)
{
  static const int order[] = { 0, 8,  2, 10, 12, 4, 14, 6,
                               3, 11, 1, 9,  15, 7, 13, 5 };

  return order[y % 4 * 4 + x % 4] < 16 * opacity;
}

static gboolean
chain_link (int x, int y, double opacity)
{
  return (x + y) % 10 == 0 || (x + SIDE - y) % 10 == 0;
}

static gboolean
dashed_wires (int x, int y, double opacity)
{
  return fmod (x + 0.28 * y, 5) < 0.5;
}

static DwTestPasses
cast (const DwTestShape *shapes, int count)
{
  return dw_test_raycast ((DwTestView){ SIDE, SIDE, 10 }, shapes, count);
}

/* Only the depth flickers: the normals are those of what lies behind. */
static void
lay_over (DwTestPasses *passes, const DwTestPasses *pane, Pattern pattern,
          double opacity)
{
  float *depth = passes->role[DW_ROLE_DEPTH]->pixels;

  for (int i = 0; i < SIDE * SIDE; i++)
    if (pattern (i % SIDE, i / SIDE, opacity))
      depth[i] = MIN (depth[i], pane->role[DW_ROLE_DEPTH]->pixels[i]);
}

/* The pixels that are not as they would be if the pane were solid. */
static int
count_wrong (const DwScene *scene, const DwTestPasses *solid, float tolerance)
{
  int count = 0;

  for (int i = 0; i < SIDE * SIDE; i++)
    {
      const float z = solid->role[DW_ROLE_DEPTH]->pixels[i];

      count += z == SKY ? !dw_is_sky (scene->depth[i])
                        : !(fabsf (scene->depth[i] - z) < tolerance);
    }
  return count;
}

/* A ball and the sky behind a slanting pane, with four bars round that. */
static const DwTestShape window[] = {
  { DW_TEST_PLANE, { 0, 0, -10 }, { 0.3, 0, 1 } },
  { DW_TEST_SPHERE, { 0.3, -0.5, -20 }, .radius = 1 },
  { DW_TEST_BOX,
    { -1, 0, -9 },
    .size = { 1, 4, 0.1 },
    .rotation = { 0, 0, 7 } },
  { DW_TEST_BOX, { 1, 0, -9 }, .size = { 1, 4, 0.1 }, .rotation = { 0, 0, 7 } },
  { DW_TEST_BOX,
    { 0, -1, -9 },
    .size = { 4, 1, 0.1 },
    .rotation = { 0, 0, 7 } },
  { DW_TEST_BOX, { 0, 1, -9 }, .size = { 4, 1, 0.1 }, .rotation = { 0, 0, 7 } },
};

#define N_SHAPES ((int) G_N_ELEMENTS (window))

static void
test_framed (void)
{
  static const double   opacities[] = { 0.1, 0.35, 0.5, 0.85 };
  g_auto (DwTestPasses) solid = cast (window, N_SHAPES);
  g_auto (DwTestPasses) pane = cast (window, 1);

  for (size_t n = 0; n < 2 * G_N_ELEMENTS (opacities); n++)
    {
      g_auto (DwTestPasses) passes = cast (window + 1, N_SHAPES - 1);

      lay_over (&passes, &pane, n % 2 ? bayer : stochastic, opacities[n / 2]);

      g_autoptr (DwScene) scene = load (&passes, "");
      const DwVec3 normal = scene->normal[dw_scene_index (scene, 75, 80)];

      g_assert_cmpint (count_wrong (scene, &solid, 1e-3f), ==, 0);
      g_assert_cmpfloat (scene->farthest, <, 10.5);
      g_assert_cmpfloat_with_epsilon (normal.x / normal.z, 0.3, 0.01);
      assert_noted (scene, "see-through");
    }
}

/* Nothing shows where its rim is, which is 290 pixels long. */
static void
test_free_ball (void)
{
  static const DwTestShape shapes[] = {
    { DW_TEST_PLANE, { 0, 0, -12 }, { 0, 0, 1 } },
    { DW_TEST_SPHERE, { 0, 0, -10 }, .radius = 0.63 },
  };
  g_auto (DwTestPasses) solid = cast (shapes, 2);
  g_auto (DwTestPasses) passes = cast (shapes, 1);

  lay_over (&passes, &solid, stochastic, 0.4);

  g_autoptr (DwScene) scene = load (&passes, "");

  g_assert_cmpint (count_wrong (scene, &solid, 0.15f), <, 145);
}

static void
assert_kept (const DwTestPasses *passes, const char *settings)
{
  g_autoptr (DwScene) scene = load (passes, settings);

  g_assert_cmpint (count_wrong (scene, passes, 1e-6f), ==, 0);
}

static void
test_real_gaps (void)
{
  static const Pattern  patterns[] = { chain_link, dashed_wires };
  g_auto (DwTestPasses) pane = cast (window, 1);

  for (size_t n = 0; n < G_N_ELEMENTS (patterns); n++)
    {
      g_auto (DwTestPasses) passes = cast (window + 1, N_SHAPES - 1);

      lay_over (&passes, &pane, patterns[n], 0);
      assert_kept (&passes, "");
    }
}

/* Leaves are as scattered as static, but lie on no surface. */
static void
test_foliage (void)
{
  g_auto (DwTestPasses) leaves = cast (window, 1);
  g_auto (DwTestPasses) passes = cast (window + 1, N_SHAPES - 1);

  REWRITE (leaves.role[DW_ROLE_DEPTH],
           v + 0.2 * fabs (sin ((double) i * (double) i)));
  lay_over (&passes, &leaves, stochastic, 0.5);
  assert_kept (&passes, "");
}

static void
test_turned_off (void)
{
  g_auto (DwTestPasses) pane = cast (window, 1);
  g_auto (DwTestPasses) passes = cast (window + 1, N_SHAPES - 1);

  lay_over (&passes, &pane, stochastic, 0.5);
  assert_kept (&passes, "depth-solidify=no");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/panes/framed", test_framed);
  g_test_add_func ("/panes/free-ball", test_free_ball);
  g_test_add_func ("/panes/real-gaps", test_real_gaps);
  g_test_add_func ("/panes/foliage", test_foliage);
  g_test_add_func ("/panes/turned-off", test_turned_off);
  return g_test_run ();
}
