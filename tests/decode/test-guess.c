/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One scene, stored in many ways and read with no setting. */
#include <math.h>

#include "decode/yard.h"

#define WIDTH 320
#define HEIGHT 180

/* The scene is cut off here, and its ramps start at RAMP_NEAR. */
#define SCENE_FAR 60.0
#define RAMP_NEAR 3.0

typedef struct
{
  const char *name;
  double (*encode) (double z);
  double      sky;
  DwStorage   storage;
  const char *words;
  double      tolerance; /* of depth, once its unit is matched */
} Storing;

static double
centimetres (double z)
{
  return 100 * z;
}

static double
millimetre_code (double z)
{
  return 1090 * z / 65535;
}

static double
reciprocal (double z)
{
  return 2 / z;
}

static double
zbuffer (double z)
{
  return (1 / 0.3 - 1 / z) / (1 / 0.3 - 1 / 1000.0);
}

static double
stretched_ramp (double z)
{
  return (z - RAMP_NEAR) / (SCENE_FAR - RAMP_NEAR);
}

static double
white_stretched_ramp (double z)
{
  return 1 - stretched_ramp (z);
}

static double
white_ramp (double z)
{
  return 1 - z / 80;
}

static const Storing storings[] = {
  { "sky-at-1e8", centimetres, 1e8, DW_STORAGE_FLOAT, "sky at 1e8", 1e-4 },
  { "far-codes", millimetre_code, 0, DW_STORAGE_U16, "millimetres", 1e-3 },
  { "reciprocal", reciprocal, 0, DW_STORAGE_FLOAT, "disparity, white", 1e-4 },
  { "zbuffer", zbuffer, 1, DW_STORAGE_FLOAT, "Z-buffer", 1e-3 },
  { "ramp", stretched_ramp, 1, DW_STORAGE_U16, "ramp, black", 0.03 },
  { "white-ramp", white_stretched_ramp, 0, DW_STORAGE_U16, "ramp, white",
    0.03 },
  { "white-float-ramp", white_ramp, 0, DW_STORAGE_FLOAT, "ramp, white", 1e-3 },
};

static void
test_storing (gconstpointer data)
{
  const Storing        *storing = data;
  g_auto (DwTestPasses) passes = courtyard (WIDTH, HEIGHT);
  DwPass               *pass = passes.role[DW_ROLE_DEPTH];
  g_autofree float     *truth =
      g_memdup2 (pass->pixels, sizeof (float) * WIDTH * HEIGHT);

  dw_test_passes_drop (&passes, DW_ROLE_NORMAL);
  REWRITE (pass, v < SCENE_FAR ? storing->encode (v) : storing->sky);
  dw_test_quantise (pass, storing->storage);

  g_autoptr (DwScene) scene = load (&passes, "");
  const int           last = WIDTH * HEIGHT - 1;
  const double        unit = scene->depth[last] / truth[last];

  dw_assert_contains (scene->readings[DW_ROLE_DEPTH], storing->words);
  for (int i = 0; i <= last; i++)
    if (truth[i] >= SCENE_FAR)
      g_assert_true (dw_is_sky (scene->depth[i]));
    else if (truth[i] > RAMP_NEAR && truth[i] < SCENE_FAR - 1)
      g_assert_cmpfloat_with_epsilon (scene->depth[i] / truth[i] / unit, 1,
                                      storing->tolerance);
  if (storing->encode == zbuffer)
    for (guint i = 0; i < scene->notes->len; i++)
      g_assert_null (strstr (scene->notes->pdata[i], "clipped"));
}

/* Floats that are a × z + b, or with `is_reciprocal` a / z + b. */
static void
test_unbounded (void)
{
  static const struct
  {
    Backdrop    backdrop;
    gboolean    is_reciprocal;
    double      a, b;
    const char *keys, *note;
    double      tolerance;
  } rows[] = {
    { OPEN, TRUE, 2500, 0, "", "read as disparity", 1e-4 },
    { TURNED_WALL, TRUE, 900, 0, "", "read as disparity", 1e-4 },
    { TURNED_WALL, TRUE, 9, -0.9, "", "read as disparity", 0.6 },
    { TURNED_WALL, FALSE, -0.1, 1.5, "", "ramp with white near", 0.02 },
    { OPEN, FALSE, -0.1, 1.5, "", "ramp with white near", 0.03 },
    { OPEN, FALSE, -0.1, 1.5, "depth-near=5 depth-far=15", "white near", 1e-4 },
    { TURNED_WALL, FALSE, 0.1, -0.6, "", "ramp with black near", 0.02 },
    { OPEN, FALSE, -1, 0, "", "negative", 1e-6 },
  };

  for (size_t n = 0; n < G_N_ELEMENTS (rows); n++)
    {
      g_auto (DwTestPasses) passes = yard (rows[n].backdrop);
      g_autofree float     *truth = copy_depth (&passes);

      REWRITE (passes.role[DW_ROLE_DEPTH],
               rows[n].a * (rows[n].is_reciprocal ? 1 / v : v) + rows[n].b);

      g_autoptr (DwScene) scene = load_depth (&passes, rows[n].keys);

      assert_shape (scene, truth, rows[n].tolerance);
      assert_noted (scene, rows[n].note);
      if (*rows[n].keys == '\0')
        {
          g_autoptr (DwScene) later = load_after (&passes, scene);

          assert_same_depth (scene, later);
        }
    }
}

/* Half floats from 1 at the camera to 0 at a distant far plane. */
static void
test_engine_ramp (void)
{
  static const double fars[] = { 100, 300, 1000 };

  for (size_t n = 0; n < 2 * G_N_ELEMENTS (fars); n++)
    {
      g_auto (DwTestPasses) passes = yard (OPEN);
      g_autofree float     *truth = copy_depth (&passes);
      const double          far = fars[n / 2];
      g_autofree char      *keys =
          g_strdup_printf ("depth-near=0 depth-far=%g", far);

      REWRITE (passes.role[DW_ROLE_DEPTH], MAX (1 - v / far, 0));
      dw_test_quantise (passes.role[DW_ROLE_DEPTH], DW_STORAGE_HALF);

      g_autoptr (DwScene) scene = load_depth (&passes, n % 2 ? keys : "");

      dw_assert_contains (scene->readings[DW_ROLE_DEPTH], "ramp, white");
      assert_shape (scene, truth, far / 5000);
    }
}

static void
test_unclamped_with_sky_at_one (void)
{
  for (int unit = 2; unit <= 8; unit *= 4)
    {
      g_auto (DwTestPasses) passes = yard (OPEN);
      g_autofree float     *truth = copy_depth (&passes);

      REWRITE (passes.role[DW_ROLE_DEPTH], v < YARD_END ? v / unit : 1);

      g_autoptr (DwScene) scene = load_depth (&passes, "");
      g_autoptr (DwScene) later = load_after (&passes, scene);

      assert_shape (scene, truth, 1e-4);
      assert_noted (scene, "ramp with black near");
      assert_same_depth (scene, later);
    }
}

/* A window, or a card that floats before the scene. */
static void
test_doubt_about_one (void)
{
  g_auto (DwTestPasses) passes = yard (TURNED_WALL);

  REWRITE (passes.role[DW_ROLE_DEPTH],
           i % YARD_WIDTH / 40 == 1 && i / YARD_WIDTH / 20 == 1 ? 1 : v);

  g_autoptr (DwScene) scene = load_depth (&passes, "");
  g_autoptr (DwScene) told =
      load_depth (&passes, "depth-encoding=linear depth-near=0");

  assert_noted (scene, "exactly 1");
  g_assert_cmpint (count_sky (scene), ==, 0);
  g_assert_cmpint (count_sky (told), ==, 800);
}

/* Normals speak for distances only if they fit them. */
static void
test_disparity_with_normals (void)
{
  for (int shift = 0; shift <= 200; shift += 200)
    {
      g_auto (DwTestPasses) passes = courtyard (WIDTH, HEIGHT);

      REWRITE (passes.role[DW_ROLE_DEPTH],
               (v < SCENE_FAR ? 9000 / v : 0) + shift);

      g_autoptr (DwScene) scene = load (&passes, "");

      dw_assert_contains (scene->readings[DW_ROLE_DEPTH], "disparity, white");
    }
}

static void
paint_slope (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = 3 + 0.5f * y;
}

/* A lone slope is as likely a distance, whatever its file is called. */
static void
test_doubt_is_told (void)
{
  g_auto (DwTestPasses) passes = {
    { [DW_ROLE_DEPTH] = dw_test_pass ("z.pfm", 64, 64, 1, paint_slope, NULL) }
  };
  g_auto (DwTestPasses) plain = yard (TURNED_WALL);
  g_autoptr (DwScene)   scene = load_depth (&passes, "");
  g_autoptr (DwScene)   sure = load_depth (&plain, "");

  g_assert_cmpfloat (scene->depth[0], ==, 3);
  assert_noted (scene, "may be disparity");
  g_assert_cmpuint (sure->notes->len, ==, 0);
}

/* Its top is as near as its bottom, and its centre is farthest. */
static void
test_corridor (void)
{
  static const DwTestShape walls[] = {
    { DW_TEST_PLANE, { 0, -1.5, 0 }, { 0, 1, 0 } },
    { DW_TEST_PLANE, { 0, 1.5, 0 }, { 0, -1, 0 } },
    { DW_TEST_PLANE, { 0, 0, -15 }, { 0, 0, 1 } },
  };
  g_auto (DwTestPasses) passes =
      dw_test_raycast ((DwTestView){ 160, 90 }, walls, G_N_ELEMENTS (walls));
  DwPass *pass = passes.role[DW_ROLE_DEPTH];

  dw_test_passes_drop (&passes, DW_ROLE_NORMAL);
  dw_settings_free (pass->tag);
  pass->tag = dw_settings_new ();
  REWRITE (pass, (1 / v - 1 / 15.0) * 5.6);
  dw_test_quantise (pass, DW_STORAGE_U8);

  g_autoptr (DwScene) scene = load_depth (&passes, "");

  g_assert_true (scene->white_is_near);
}

static void
paint_rgbd (int x, int y, float *pixel, gconstpointer depth)
{
  for (int c = 0; c < 3; c++)
    pixel[c] = 0.5f + 0.5f * sinf (0.05f * x + 2.0f * c + 0.03f * y * c);
  pixel[3] = ((const float *) depth)[y * YARD_WIDTH + x];
}

static void
test_depth_in_alpha (void)
{
  g_auto (DwTestPasses) source = yard (OPEN);
  const float          *truth = source.role[DW_ROLE_DEPTH]->pixels;
  g_auto (DwTestPasses) passes = {
    { [DW_ROLE_DEPTH] =
          dw_test_pass ("rgbd", YARD_WIDTH, YARD_HEIGHT, 4, paint_rgbd, truth) }
  };
  g_autoptr (DwScene) scene = load_depth (&passes, "");
  g_autoptr (GError)  error = NULL;

  assert_shape (scene, truth, 1e-6);
  assert_noted (scene, "alpha channel");
  g_assert_cmpstr (dw_settings_get (scene->resolved, "depth-channel"), ==,
                   "alpha");

  /* A cut-out's alpha is no depth. */
  REWRITE (passes.role[DW_ROLE_DEPTH], i % 4 == 3 ? v < YARD_END : v);
  g_assert_null (dw_test_load (&passes, "", &error));
  dw_assert_error (error, DW_ERROR_PASS, "colour picture");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS (storings); i++)
    {
      g_autofree char *path = g_strconcat ("/guess/", storings[i].name, NULL);

      g_test_add_data_func (path, &storings[i], test_storing);
    }
  g_test_add_func ("/guess/unbounded", test_unbounded);
  g_test_add_func ("/guess/engine-ramp", test_engine_ramp);
  g_test_add_func ("/guess/unclamped-with-sky-at-one",
                   test_unclamped_with_sky_at_one);
  g_test_add_func ("/guess/disparity-with-normals",
                   test_disparity_with_normals);
  g_test_add_func ("/guess/doubt-about-one", test_doubt_about_one);
  g_test_add_func ("/guess/doubt-is-told", test_doubt_is_told);
  g_test_add_func ("/guess/corridor", test_corridor);
  g_test_add_func ("/guess/depth-in-alpha", test_depth_in_alpha);
  return dw_test_run ();
}
