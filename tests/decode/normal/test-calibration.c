/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The camera's fit, where the lens or the normals are not the plain ones. */
#include "config.h"

#include "decode/decoding.h"

#include "decode/camera.h"

#define WIDTH 240
#define HEIGHT 150
#define FOV 50

/* Ids in the courtyard. Its last shapes are the props. */
#define GROUND 1
#define FIRST_PROP 59

static const DwVec3 up = { 0, 1, 0 };

static DwTestPasses
view_through (DwTestView view)
{
  view.width = WIDTH;
  view.height = HEIGHT;
  view.fov = FOV;

  DwTestPasses passes = dw_test_courtyard (view);

  dw_settings_free (passes.role[DW_ROLE_DEPTH]->tag);
  passes.role[DW_ROLE_DEPTH]->tag = dw_settings_new ();
  return passes;
}

static DwVec3 *
normals_of (const DwTestPasses *passes)
{
  return (DwVec3 *) passes->role[DW_ROLE_NORMAL]->pixels;
}

/* Z is up, and the camera is turned by the angle whose cosine is 0.8. */
static void
store_in_world (const DwTestPasses *passes)
{
  DwVec3 *n = normals_of (passes);

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    n[i] = (DwVec3){ 0.8f * n[i].x + 0.6f * n[i].z,
                     0.6f * n[i].x - 0.8f * n[i].z, n[i].y };
}

/* Adds up to `size` to each part, alike over blocks of `side` pixels. */
static void
add_bumps (const DwTestPasses *passes, float size, int side)
{
  g_autoptr (GRand)  random = g_rand_new_with_seed (1);
  g_autofree DwVec3 *bumps = g_new (DwVec3, (size_t) WIDTH * HEIGHT);
  DwVec3            *n = normals_of (passes);

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      bumps[i].x = (float) g_rand_double_range (random, -size, size);
      bumps[i].y = (float) g_rand_double_range (random, -size, size);
      bumps[i].z = (float) g_rand_double_range (random, -size, size);
      n[i] = dw_vec3_normalize (dw_vec3_add (
          n[i], bumps[i / WIDTH / side * WIDTH + i % WIDTH / side]));
    }
}

static void
assert_within (DwVec3 a, DwVec3 b, double degrees)
{
  g_assert_cmpfloat (dw_vec3_dot (a, b), >, cos (DW_RADIANS (degrees)));
}

/* Of the solid pixels, at most one in 200 may be farther off. */
static void
assert_normals (const DwScene *scene, const DwTestPasses *truth, double degrees)
{
  int count = 0, wrong = 0;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    if (!dw_is_sky (scene->depth[i]))
      {
        count++;
        wrong += dw_vec3_dot (scene->normal[i], normals_of (truth)[i]) <
                 cos (DW_RADIANS (degrees));
      }
  g_assert_cmpint (wrong, <, count / 200);
}

static void
assert_shift (const DwScene *scene, double x, double y)
{
  const DwPoint shift =
      dw_camera_shift (&scene->camera, dw_scene_frame (scene));

  g_assert_cmpfloat_with_epsilon (shift.x, x, x == 0 ? 1e-9 : 0.005);
  g_assert_cmpfloat_with_epsilon (shift.y, y, y == 0 ? 1e-9 : 0.005);
}

static void
test_shift (void)
{
  static const struct
  {
    DwTestView  view;
    gboolean    in_world;
    const char *keys;
  } rows[] = {
    { { .shift_y = 0 }, TRUE, "" },
    { { .shift_y = -0.15 }, TRUE, "" },
    { { .shift_y = 0.1 }, FALSE, "" },
    { { .shift_x = 0.2, .shift_y = -0.1 }, TRUE, "" },
    { { .shift_x = -0.2 }, TRUE, "fov=" G_STRINGIFY (FOV) },
    { { .shift_y = -0.1, .pixel_aspect = 0.5 }, TRUE, "pixel-aspect=0.5" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      const DwTestView      view = rows[i].view;
      g_auto (DwTestPasses) truth = view_through (view);
      g_auto (DwTestPasses) passes = view_through (view);

      if (rows[i].in_world)
        store_in_world (&passes);

      g_autoptr (DwScene) scene = load (&passes, rows[i].keys);

      assert_shift (scene, view.shift_x, view.shift_y);
      assert_normals (scene, &truth, 0.5);
      g_assert_cmpfloat_with_epsilon (dw_camera_fov (scene), FOV, 0.5);
      g_assert_cmpint (isnan (scene->up.x) == 0, ==, rows[i].in_world);
      g_assert_cmpint (strstr (scene->readings[DW_ROLE_NORMAL], "lens shift") !=
                           NULL,
                       ==, i > 0);
      g_assert_cmpfloat_with_epsilon (
          g_ascii_strtod (dw_settings_get (scene->resolved, "shift-y"), NULL),
          view.shift_y, 0.005);
    }
}

/* Neither a lens that is given wrongly nor a shift of 0 leaves room for one. */
static void
test_no_shift_is_invented (void)
{
  g_auto (DwTestPasses) centred = view_through ((DwTestView){ 0 });
  g_auto (DwTestPasses) shifted =
      view_through ((DwTestView){ .shift_y = -0.1 });

  store_in_world (&centred);
  store_in_world (&shifted);

  g_autoptr (DwScene) wrong_lens = load (&centred, "fov=42");
  g_autoptr (DwScene) told = load (&shifted, "shift-x=0 shift-y=0");

  assert_shift (wrong_lens, 0, 0);
  assert_shift (told, 0, 0);
}

static void
test_shifted_radial (void)
{
  g_auto (DwTestPasses) passes =
      view_through ((DwTestView){ .shift_x = 0.1, .shift_y = -0.1 });
  const double focal = HEIGHT / 2.0 / tan (DW_RADIANS (FOV / 2.0));
  float       *depth = passes.role[DW_ROLE_DEPTH]->pixels;
  const float  planar = depth[WIDTH * HEIGHT - 1];

  /* The optical axis is 24 pixels left of the centre, and 24 above it. */
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      depth[y * WIDTH + x] *=
          (float) hypot (1, hypot (x - 95.5, y - 50.5) / focal);

  g_autoptr (DwScene) scene = load (&passes, "");

  assert_shift (scene, 0.1, -0.1);
  g_assert_cmpfloat_with_epsilon (scene->depth[WIDTH * HEIGHT - 1] / planar, 1,
                                  0.005);
}

/* The bumps tilt most normals by over 15°, and must come through whole. */
static void
test_bumps (void)
{
  for (int side = 1; side <= 2; side++)
    {
      g_auto (DwTestPasses) truth = view_through ((DwTestView){ 0 });
      g_auto (DwTestPasses) passes = view_through ((DwTestView){ 0 });

      add_bumps (&truth, 0.35f, side);
      add_bumps (&passes, 0.35f, side);
      store_in_world (&passes);

      g_autoptr (DwScene) scene = load (&passes, "");

      assert_within (scene->up, up, 1);
      assert_normals (scene, &truth, 2);
      assert_shift (scene, 0, 0);
    }
}

static gboolean
is_ground (int id)
{
  return id == GROUND;
}

static gboolean
is_prop (int id)
{
  return id >= FIRST_PROP;
}

static gboolean
is_third (int id)
{
  return id % 3 == 0;
}

static gboolean
is_any (int id)
{
  return TRUE;
}

static void
test_back_faces (void)
{
  static gboolean (*const choices[]) (int id) = { is_ground, is_prop, is_third,
                                                  is_any };
  g_auto (DwTestPasses) truth = view_through ((DwTestView){ 0 });

  for (size_t n = 0; n < 2 * G_N_ELEMENTS (choices); n++)
    {
      g_auto (DwTestPasses) passes = view_through ((DwTestView){ 0 });
      DwVec3               *normal = normals_of (&passes);

      if (n % 2)
        store_in_world (&passes);
      for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (choices[n / 2]((int) passes.role[DW_ROLE_ID]->pixels[i]))
          normal[i] = dw_vec3_scale (normal[i], -1);

      g_autoptr (DwScene) scene = load (&passes, "");

      assert_normals (scene, &truth, 1);
      if (n % 2)
        assert_within (scene->up, up, 1);
    }
}

static void
assert_not_used (const DwTestPasses *passes)
{
  DwTestPasses alone = *passes;

  alone.role[DW_ROLE_NORMAL] = NULL;

  g_autoptr (DwScene) scene = load (passes, "");
  g_autoptr (DwScene) derived = load (&alone, "");
  const size_t        size = sizeof (DwVec3) * WIDTH * HEIGHT;

  assert_noted (scene, "so it is not used");
  g_assert_cmpmem (scene->normal, size, derived->normal, size);
  g_assert_cmpuint (scene->passes, ==, derived->passes);
  g_assert_null (dw_settings_get (scene->resolved, "normal-space"));
}

static void
test_unfit (void)
{
  g_auto (DwTestPasses) passes = view_through ((DwTestView){ 0 });
  g_auto (DwTestPasses) other_frame =
      view_through ((DwTestView){ .shift_x = 0.2, .shift_y = -0.3 });
  DwVec3 *normal = normals_of (&passes);

  memcpy (normal, normals_of (&other_frame), sizeof (DwVec3) * WIDTH * HEIGHT);
  assert_not_used (&passes);

  /* Noise. */
  add_bumps (&passes, 100, 1);
  assert_not_used (&passes);

  /* A flat normal map in tangent space. */
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    normal[i] = (DwVec3){ 0, 0, 1 };
  assert_not_used (&passes);

  g_autoptr (DwScene) told = load (
      &passes,
      "normal-space=view normal-flip-x=no normal-flip-y=no normal-flip-z=no");

  assert_noted (told, "is read without a fit");
  assert_normals (told, &passes, 0.1);
}

static void
test_noisy_depth_keeps_normals (void)
{
  g_autoptr (GRand)     random = g_rand_new_with_seed (2);
  g_auto (DwTestPasses) passes = view_through ((DwTestView){ 0 });

  REWRITE (passes.role[DW_ROLE_DEPTH],
           v < 1e9 ? v * g_rand_double_range (random, 0.95, 1.05) : v);

  g_autoptr (DwScene) scene = load (&passes, "");

  assert_normals (scene, &passes, 1);
}

/* As an 8-bit map from the nearest depth to 40, with black or white near. */
static void
stretch (const DwTestPasses *passes, gboolean is_disparity, gboolean invert)
{
  DwPass *depth = passes->role[DW_ROLE_DEPTH];
  double  near = INFINITY, far = 40;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    near = MIN (near, depth->pixels[i]);
  REWRITE (depth,
           MIN ((v - near) / (far - near) * (is_disparity ? far / v : 1), 1));
  REWRITE (depth, invert ? 1 - v : v);
  dw_test_quantise (depth, DW_STORAGE_U8);
}

static void
test_stretched_depth (void)
{
  g_auto (DwTestPasses) truth = view_through ((DwTestView){ 0 });
  g_auto (DwTestPasses) other_frame =
      view_through ((DwTestView){ .shift_x = 0.06, .shift_y = 0.05 });

  store_in_world (&other_frame);
  for (int n = 0; n < 3; n++)
    {
      g_auto (DwTestPasses) passes = view_through ((DwTestView){ 0 });

      stretch (&passes, n == 2, n > 0);

      g_autoptr (DwScene) in_view = load (&passes, "");

      assert_normals (in_view, &truth, 0.5);
      store_in_world (&passes);

      g_autoptr (DwScene) in_world = load (&passes, "");

      dw_assert_contains (in_world->readings[DW_ROLE_NORMAL], "world normals");
      assert_normals (in_world, &truth, 8);

      memcpy (normals_of (&passes), normals_of (&other_frame),
              sizeof (DwVec3) * WIDTH * HEIGHT);

      g_autoptr (DwScene) foreign = load (&passes, "");

      assert_noted (foreign, "so it is not used");
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/calibration/shift", test_shift);
  g_test_add_func ("/calibration/no-shift-is-invented",
                   test_no_shift_is_invented);
  g_test_add_func ("/calibration/shifted-radial", test_shifted_radial);
  g_test_add_func ("/calibration/bumps", test_bumps);
  g_test_add_func ("/calibration/back-faces", test_back_faces);
  g_test_add_func ("/calibration/unfit", test_unfit);
  g_test_add_func ("/calibration/noisy-depth-keeps-normals",
                   test_noisy_depth_keeps_normals);
  g_test_add_func ("/calibration/stretched-depth", test_stretched_depth);
  return dw_test_run ();
}
