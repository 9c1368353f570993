/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Occlusion, against closed forms and against rays cast in the true shapes. */
#include "config.h"

#include "support/raycast.h"

#define WIDTH 240
#define HEIGHT 160
#define SIZE (WIDTH * HEIGHT)
#define RAYS 256

static const DwTestView usual_view = { WIDTH, HEIGHT, .fov = 40 };

static DwColor *
occlude (const DwTestPasses *passes, const char *settings)
{
  DwColor *pixels = dw_test_layer ("ao", passes, settings);

  for (int i = 0; i < SIZE; i++)
    g_assert_true (pixels[i].a == 1 && pixels[i].r == pixels[i].g &&
                   pixels[i].r == pixels[i].b);
  return pixels;
}

static float
darkest (const DwColor *pixels)
{
  float least = 1;

  for (int i = 0; i < SIZE; i++)
    least = MIN (least, pixels[i].r);
  return least;
}

static DwVec3
vector (DwTestVector v)
{
  return (DwVec3){ v.x, v.y, v.z };
}

static DwVec3
point_of (const DwScene *scene, int i)
{
  const int x = i % WIDTH, y = i / WIDTH;

  return dw_scene_point (scene, x + 0.5f, y + 0.5f, scene->depth[i]);
}

static void
test_lone_planes (void)
{
  const double tilts[] = { 0, 45, 80 };

  for (size_t n = 0; n < 2 * G_N_ELEMENTS (tilts); n++)
    {
      const double          tilt = DW_RADIANS (tilts[n / 2]);
      const DwTestShape     plane = { DW_TEST_PLANE,
                                      { 0, 0, -30 },
                                      .normal = { 0, sin (tilt), cos (tilt) } };
      g_auto (DwTestPasses) passes = dw_test_raycast (
          (DwTestView){ WIDTH, HEIGHT, .ortho_height = n % 2 ? 8 : 0 }, &plane,
          1);
      g_autofree DwColor *with_normals = occlude (&passes, "radius=3");

      dw_test_passes_drop (&passes, DW_ROLE_NORMAL);

      g_autofree DwColor *without = occlude (&passes, "radius=3");

      g_assert_cmpfloat (darkest (with_normals), >, 0.98);
      g_assert_cmpfloat (darkest (without), >, 0.98);
    }
}

/* By Nusselt's analogue, a wall at d radii hides the segment of the unit disc
 * beyond d. */
static double
openness_by_wall (double d)
{
  return d < 1 ? 1 - (acos (d) - d * sqrt (1 - d * d)) / G_PI : 1;
}

static void
test_inside_corner (void)
{
  const DwTestShape walls[] = {
    { DW_TEST_PLANE, { 0, 0, -8 }, .normal = { 1, 0, 1 } },
    { DW_TEST_PLANE, { 0, 0, -8 }, .normal = { -1, 0, 1 } },
  };
  g_auto (DwTestPasses) passes = dw_test_raycast (usual_view, walls, 2);
  g_autoptr (DwScene)   scene = dw_test_load (&passes, "", NULL);
  g_autofree DwColor   *pixels = occlude (&passes, "radius=1.5");

  for (int i = SIZE / 2; i < SIZE / 2 + WIDTH; i++)
    {
      const double d = fabsf (point_of (scene, i).x) * G_SQRT2 / 1.5;

      g_assert_cmpfloat_with_epsilon (pixels[i].r, openness_by_wall (d),
                                      d < 1 ? 0.07 : 0.005);
    }
}

static DwVec3
unturn (DwVec3 v, double degrees)
{
  const double c = cos (DW_RADIANS (degrees)), s = sin (DW_RADIANS (degrees));

  return (DwVec3){ v.x * c - v.z * s, v.y, v.x * s + v.z * c };
}

/* Whether the segment meets the shape. Boxes may be turned about Y only. */
static gboolean
meets (const DwTestShape *shape, DwVec3 start, DwVec3 ray)
{
  start = dw_vec3_sub (start, vector (shape->centre));
  if (shape->type == DW_TEST_PLANE)
    return dw_vec3_dot (dw_vec3_add (start, ray), vector (shape->normal)) < 0;
  if (shape->type == DW_TEST_SPHERE)
    {
      const float t =
          dw_sat (-dw_vec3_dot (start, ray) / dw_vec3_dot (ray, ray));

      return dw_vec3_length (dw_vec3_add (start, dw_vec3_scale (ray, t))) <
             shape->radius;
    }

  start = unturn (start, shape->rotation.y);
  ray = unturn (ray, shape->rotation.y);

  const double from[] = { start.x, start.y, start.z };
  const double pace[] = { ray.x, ray.y, ray.z };
  const double sides[] = { shape->size.x, shape->size.y, shape->size.z };
  double       enter = 0, leave = 1;

  for (int axis = 0; axis < 3; axis++)
    {
      const double face = copysign (sides[axis] / 2, pace[axis]);

      enter = fmax (enter, (-face - from[axis]) / pace[axis]);
      leave = fmin (leave, (face - from[axis]) / pace[axis]);
    }
  return enter < leave;
}

/* A unit sphere's points, plus the normal, are spread by the cosine. */
static double
true_openness (const DwTestShape *shapes, int count, DwVec3 point,
               DwVec3 normal, float radius)
{
  const DwVec3 start = dw_vec3_add (point, dw_vec3_scale (normal, 1e-3f));
  int          open = 0;

  for (int n = 0; n < RAYS; n++)
    {
      const float  z = 1 - (2 * n + 1.0f) / RAYS, r = sqrtf (1 - z * z);
      const DwVec3 spot = { r * cosf (n * 2.39996f), r * sinf (n * 2.39996f),
                            z };
      const DwVec3 ray = dw_vec3_scale (
          dw_vec3_normalize (dw_vec3_add (normal, spot)), radius);
      gboolean is_open = TRUE;

      for (int i = 0; i < count && is_open; i++)
        is_open = !meets (&shapes[i], start, ray);
      open += is_open;
    }
  return (double) open / RAYS;
}

static void
assert_true_to_rays (DwTestView view, const DwTestShape *shapes, int count)
{
  g_auto (DwTestPasses) passes = dw_test_raycast (view, shapes, count);
  g_autoptr (DwScene)   scene = dw_test_load (&passes, "", NULL);
  g_autofree DwColor   *pixels = occlude (&passes, "radius=1 edge-repair=no");
  double                n = 0, a = 0, b = 0, aa = 0, bb = 0, ab = 0, error = 0;

  for (int i = 0; i < SIZE; i += 11)
    {
      if (dw_is_sky (scene->depth[i]))
        {
          g_assert_cmpfloat (pixels[i].r, ==, 1);
          continue;
        }

      const double got = pixels[i].r;
      const double truth = true_openness (shapes, count, point_of (scene, i),
                                          scene->normal[i], 1);

      n++;
      a += got;
      b += truth;
      aa += got * got;
      bb += truth * truth;
      ab += got * truth;
      error += fabs (got - truth);
    }

  const double correlation =
      (n * ab - a * b) / sqrt ((n * aa - a * a) * (n * bb - b * b));

  g_test_message ("correlation %.3f, mean error %.4f", correlation, error / n);
  g_assert_cmpfloat (correlation, >, 0.9);
  g_assert_cmpfloat (error / n, <, 0.04);
}

static void
test_room (void)
{
  const DwTestShape shapes[] = {
    { DW_TEST_PLANE, { 0, -1.2, 0 }, .normal = { 0, 1, 0 } },
    { DW_TEST_PLANE, { 0, 0, -7 }, .normal = { 0.3, 0, 1 } },
    { DW_TEST_PLANE, { 2.5, 0, -6 }, .normal = { -1, 0, 0.3 } },
    { DW_TEST_BOX, { -1, -0.3, -5.5 }, .size = { 2, 0.1, 1 } },
    { DW_TEST_BOX, { -1.8, -0.75, -5.1 }, .size = { 0.1, 0.9, 0.1 } },
    { DW_TEST_BOX, { -0.1, -0.75, -5.1 }, .size = { 0.1, 0.9, 0.1 } },
    { DW_TEST_SPHERE, { -0.8, 0.1, -5.5 }, .radius = 0.35 },
    { DW_TEST_BOX,
      { 1.2, -0.6, -5 },
      .size = { 0.8, 1.2, 0.8 },
      .rotation = { 0, 30, 0 } },
  };

  assert_true_to_rays (usual_view, shapes, G_N_ELEMENTS (shapes));
}

/* There is no ground here to help. */
static void
test_floating_cluster (void)
{
  const DwTestShape shapes[] = {
    { DW_TEST_SPHERE, { 0, 0, -7 }, .radius = 1.2 },
    { DW_TEST_SPHERE, { 1.5, 0.4, -6.4 }, .radius = 0.7 },
    { DW_TEST_SPHERE, { -0.8, -0.8, -6 }, .radius = 0.5 },
    { DW_TEST_SPHERE, { -1.6, 0.7, -7 }, .radius = 0.8 },
    { DW_TEST_BOX,
      { 0.9, -1.2, -6.6 },
      .size = { 1.2, 0.8, 1.2 },
      .rotation = { 0, 35, 0 } },
  };

  assert_true_to_rays (usual_view, shapes, G_N_ELEMENTS (shapes));
  assert_true_to_rays ((DwTestView){ WIDTH, HEIGHT, .ortho_height = 4 }, shapes,
                       G_N_ELEMENTS (shapes));
}

/* The ball and the pole are more than a radius from the wall and each other. */
static void
test_no_halo (void)
{
  const DwTestShape shapes[] = {
    { DW_TEST_BOX, { 0, -5, -9 }, .size = { 20, 10, 1 } },
    { DW_TEST_SPHERE, { -1, 0, -6.5 }, .radius = 0.9 },
    { DW_TEST_BOX, { 1.5, 0, -7.3 }, .size = { 0.15, 9, 0.15 } },
  };
  g_auto (DwTestPasses) passes = dw_test_raycast (usual_view, shapes, 3);
  g_autofree DwColor   *pixels = occlude (&passes, "radius=1");

  g_assert_cmpfloat (darkest (pixels), >, 0.98);
}

static void
test_no_noise_and_strength (void)
{
  const DwTestShape shapes[] = {
    { DW_TEST_PLANE, { 0, 0, -8 }, .normal = { 0, 0, 1 } },
    { DW_TEST_SPHERE, { 0, 0, -7 }, .radius = 1 },
  };
  g_auto (DwTestPasses) passes = dw_test_raycast (usual_view, shapes, 2);
  g_autofree DwColor   *full = occlude (&passes, "radius=3 strength=1");
  g_autofree DwColor   *half = occlude (&passes, "radius=3 strength=0.5");
  g_autofree DwColor   *twice = occlude (&passes, "radius=3 strength=2");

  g_assert_cmpfloat (darkest (full), <, 0.85);
  for (int i = 1; i < SIZE - 1; i++)
    {
      g_assert_cmpfloat_with_epsilon (half[i].r, (1 + full[i].r) / 2, 1e-5);
      if (hypot (i % WIDTH - WIDTH / 2.0, (double) i / WIDTH - HEIGHT / 2.0) <
          40)
        continue;

      g_assert_cmpfloat_with_epsilon (twice[i].r, full[i].r * full[i].r, 1e-5);
      if (i % WIDTH > 0 && i % WIDTH < WIDTH - 1)
        g_assert_cmpfloat_with_epsilon (
            full[i].r, (full[i - 1].r + full[i + 1].r) / 2, 1.0 / 255);
    }
}

static void
test_any_scene_size (void)
{
  g_auto (DwTestPasses) passes = dw_test_courtyard (usual_view);
  g_autofree DwColor   *metres = occlude (&passes, "");
  g_autofree DwColor   *small = occlude (&passes, "depth-scale=128");

  g_assert_cmpfloat (darkest (metres), <, 0.6);
  for (int i = 0; i < SIZE; i++)
    g_assert_cmpfloat_with_epsilon (metres[i].r, small[i].r, 0.01);
}

/* So wide a frame is traced at half its size, unless the radius is short. The
 * corner is that of test_inside_corner, and a pole of three pixels stands well
 * before it. */
static void
test_large_frame (void)
{
  const DwTestView  view = { 3000, 250, .ortho_height = 10 };
  const DwTestShape shapes[] = {
    { DW_TEST_PLANE, { 0, 0, -80 }, .normal = { 1, 0, 1 } },
    { DW_TEST_PLANE, { 0, 0, -80 }, .normal = { -1, 0, 1 } },
    { DW_TEST_BOX, { 6.02, 0, -50 }, .size = { 0.12, 20, 0.12 } },
  };
  const GeglRectangle   row = { 1301, 125, 400, 1 };
  g_auto (DwTestPasses) passes = dw_test_raycast (view, shapes, 3);
  g_autoptr (DwScene)   scene = dw_test_load (&passes, "", NULL);

  for (int radius = 1; radius <= 5; radius += 4)
    {
      g_autofree char       *text = g_strdup_printf ("radius=%d", radius);
      g_autoptr (DwSettings) settings = dw_test_settings (text);
      g_autoptr (DwRender)   render =
          dw_render_new (dw_effect_find ("ao"), settings, scene, NULL, NULL);
      g_autofree DwColor *pixels =
          dw_render_picture (render, 0, &row, NULL, NULL);

      for (int i = 0; i < row.width; i++)
        {
          const double d =
              fabs (row.x + i + 0.5 - 1500) / 25 * G_SQRT2 / radius;

          g_assert_cmpfloat_with_epsilon (pixels[i].r, openness_by_wall (d),
                                          d < 1.3 ? 0.07 : 0.01);
        }
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/ao/lone-planes", test_lone_planes);
  g_test_add_func ("/ao/inside-corner", test_inside_corner);
  g_test_add_func ("/ao/room", test_room);
  g_test_add_func ("/ao/floating-cluster", test_floating_cluster);
  g_test_add_func ("/ao/no-halo", test_no_halo);
  g_test_add_func ("/ao/no-noise-and-strength", test_no_noise_and_strength);
  g_test_add_func ("/ao/any-scene-size", test_any_scene_size);
  g_test_add_func ("/ao/large-frame", test_large_frame);
  return dw_test_run ();
}
