/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rounded edges, narrow faces and bump maps: each gets one line, or none. */
#include "config.h"

#include "effects/outline/ink.h"

#define SIDE 120     /* pixels, at size 1 */
#define VIEW 4.0     /* scene units across the orthographic view */
#define DISTANCE 6.0 /* to the middle of the shape */

/* Along a cube's diagonal, its three near edges lead from the middle of the
 * picture straight down, and at 120° to that. These are their faces' normals.
 */
static const double cube_axes[3][3] = { { 0, 0.816497, 0.577350 },
                                        { 0.707107, -0.408248, 0.577350 },
                                        { -0.707107, -0.408248, 0.577350 } };

typedef struct Shape Shape;

struct Shape
{
  /* Gives the depth at (x, y) in scene units, and the normal. */
  double (*sample) (const Shape *shape, double x, double y, double normal[3]);
  double size; /* of the picture */
  double measure;
  int    samples; /* of the normal, along a pixel's side */
};

/* A cube of side 2 whose edges have the radius `measure`, by sphere tracing. */
static double
rounded_cube (const Shape *shape, double x, double y, double normal[3])
{
  for (double z = 2; z > -2;)
    {
      double out[3], length = 0;

      for (int i = 0; i < 3; i++)
        {
          const double along =
              x * cube_axes[i][0] + y * cube_axes[i][1] + z * cube_axes[i][2];

          out[i] =
              copysign (fmax (fabs (along) - 1 + shape->measure, 0), along);
          length += out[i] * out[i];
        }
      length = sqrt (length);
      z -= length - shape->measure;
      if (length - shape->measure > 1e-6)
        continue;

      for (int k = 0; k < 3; k++)
        normal[k] = (out[0] * cube_axes[0][k] + out[1] * cube_axes[1][k] +
                     out[2] * cube_axes[2][k]) /
                    length;
      return DISTANCE - z;
    }
  return 1e10;
}

static double
sloped (double right, double up, double normal[3], double height)
{
  const double length = sqrt (1 + right * right + up * up);

  normal[0] = -right / length;
  normal[1] = -up / length;
  normal[2] = 1 / length;
  return DISTANCE - height;
}

/* Folds of cloth, whose sides slope by `measure`. */
static double
waves (const Shape *shape, double x, double y, double normal[3])
{
  return sloped (shape->measure * cos (8 * x), 0, normal,
                 shape->measure * sin (8 * x) / 8);
}

/* A roof whose ridge, rounded over `measure`, runs at a slant through the
 * middle. */
static double
roof (const Shape *shape, double x, double y, double normal[3])
{
  const double across = y - 0.1 * x, half = shape->measure / 2;
  const double slope = -CLAMP (across / half, -1, 1);

  return sloped (-0.1 * slope, slope, normal,
                 fabs (across) < half ? -across * across / (2 * half)
                                      : half / 2 - fabs (across));
}

/* A ledge along the same line, 0.1 deep and `measure` wide in the picture. */
static double
ledge (const Shape *shape, double x, double y, double normal[3])
{
  const double share = 0.5 - (y - 0.1 * x) / shape->measure;
  const double slope = share > 0 && share < 1 ? -0.1 / shape->measure : 0;

  return sloped (-0.1 * slope, slope, normal, 0.1 * CLAMP (share, 0, 1));
}

/* A flat wall with scratches, a few pixels long, in its normals alone. */
static double
stucco (const Shape *shape, double x, double y, double normal[3])
{
  const double across = fmod (x + VIEW, 0.5) - 0.25;
  const double along = fmod (y + VIEW, 0.5) - 0.25;

  return sloped (copysign (0.7, across) *
                     exp (-pow (across / 0.04, 2) - pow (along / 0.04, 2)),
                 0, normal, 0);
}

static double
sample_at (const Shape *shape, double x, double y, double normal[3])
{
  const double pixel = VIEW / (SIDE * shape->size);

  normal[0] = normal[1] = 0;
  normal[2] = 1;
  return shape->sample (shape, x * pixel - VIEW / 2, VIEW / 2 - y * pixel,
                        normal);
}

static void
depth_pixel (int x, int y, float *pixel, gconstpointer shape)
{
  double normal[3];

  *pixel = (float) sample_at (shape, x + 0.5, y + 0.5, normal);
}

/* The samples span 1.5 pixels, as a renderer's filter does. */
static void
normal_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const Shape *shape = data;
  const int    n = shape->samples;
  double       normal[3];

  pixel[0] = pixel[1] = pixel[2] = 0;
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++)
      {
        sample_at (shape, x - 0.25 + 1.5 * (column + 0.5) / n,
                   y - 0.25 + 1.5 * (row + 0.5) / n, normal);
        for (int k = 0; k < 3; k++)
          pixel[k] += (float) normal[k] / (float) (n * n);
      }
}

/* Without samples, there is no normal pass. */
static Ink
draw (Shape shape, const char *settings)
{
  const int             side = (int) (SIDE * shape.size);
  g_auto (DwTestPasses) passes = { 0 };
  DwPass *depth = dw_test_pass ("depth", side, side, 1, depth_pixel, &shape);

  dw_settings_set (depth->tag, "projection", "orthographic");
  dw_settings_set (depth->tag, "ortho-height", "4");
  passes.role[DW_ROLE_DEPTH] = depth;
  if (shape.samples > 0)
    passes.role[DW_ROLE_NORMAL] =
        dw_test_pass ("normal", side, side, 3, normal_pixel, &shape);
  return ink_draw (&passes, settings);
}

/* Three lines part the cube into three cells, inside the one round it. */
static void
test_cube (gconstpointer data)
{
  const Shape *shape = data;
  g_auto (Ink) whole = draw (*shape, "width=2 bevels=yes");
  g_auto (Ink) inner = draw (*shape, "width=2 bevels=yes silhouette-width=0");
  const double radius = shape->measure, middle = inner.width / 2.0;
  const double length =
      (2 * sqrt (2.0 / 3) * (1 - radius) + radius) * inner.width / VIEW;

  g_assert_cmpint (ink_count_strokes (&whole), ==, 1);
  g_assert_cmpint (ink_count_cells (&whole), ==, 4);
  g_assert_cmpfloat_with_epsilon (ink_sum (&inner, NULL) / (2 * 3 * length), 1,
                                  0.06);

  for (int arm = 0; arm < 3; arm++)
    for (int reach = 0; reach < length - 2; reach++)
      {
        const int x = (int) (middle + reach * sin (arm * 2 * G_PI / 3));
        const int y = (int) (middle + reach * cos (arm * 2 * G_PI / 3));

        g_assert_cmpfloat (
            ink_sum (&inner, GEGL_RECTANGLE (x - 1, y - 1, 3, 3)), >, 2);
      }
}

static void
test_off_unless_asked (void)
{
  g_auto (Ink) ink = draw ((Shape){ rounded_cube, 1, 0.25, 1 }, "width=2");

  g_assert_cmpint (ink_count_cells (&ink), ==, 2);
}

static void
test_no_line (gconstpointer shape)
{
  g_auto (Ink) ink =
      draw (*(const Shape *) shape, "bevels=yes silhouette-width=0");

  g_assert_cmpfloat (ink_sum (&ink, NULL), ==, 0);
}

/* Without `bevels`. Each column has a line's worth of ink, on the line. */
static void
test_one_line (gconstpointer shape)
{
  g_auto (Ink) ink = draw (*(const Shape *) shape, "width=1");

  g_assert_cmpfloat_with_epsilon (ink_sum (&ink, NULL), SIDE, 0.03 * SIDE);
  for (int x = 2; x < SIDE - 2; x++)
    {
      const int y = (int) round (SIDE / 2.0 - 0.1 * (x + 0.5 - SIDE / 2.0));

      g_assert_cmpfloat_with_epsilon (
          ink_sum (&ink, GEGL_RECTANGLE (x, y - 2, 1, 4)), 1, 0.15);
    }
}

static void
test_wide_ledge (void)
{
  g_auto (Ink) ink = draw ((Shape){ ledge, 1, 3.5 * VIEW / SIDE, 4 },
                           "width=1 step-threshold=0.01");

  g_assert_cmpfloat_with_epsilon (ink_sum (&ink, NULL), 2 * SIDE, 0.06 * SIDE);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char   *name;
    GTestDataFunc test;
    Shape         shape;
  } cases[] = {
    { "/bevels/cube/wide", test_cube, { rounded_cube, 1, 0.25, 1 } },
    { "/bevels/cube/narrow", test_cube, { rounded_cube, 1, 0.1, 2 } },
    { "/bevels/cube/large", test_cube, { rounded_cube, 3, 0.2, 1 } },
    { "/bevels/cube/depth-alone", test_cube, { rounded_cube, 1, 0.25, 0 } },
    { "/bevels/none/sphere", test_no_line, { rounded_cube, 1, 1, 1 } },
    { "/bevels/none/cloth", test_no_line, { waves, 1, 0.8, 1 } },
    { "/bevels/none/bump-map", test_no_line, { stucco, 3, 0, 1 } },
    { "/bevels/one/narrow-ridge", test_one_line, { roof, 1, 0.11, 4 } },
    { "/bevels/one/sliver", test_one_line, { ledge, 1, 0.02, 4 } },
  };

  dw_test_init (&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i].shape, cases[i].test);
  g_test_add_func ("/bevels/off-unless-asked", test_off_unless_asked);
  g_test_add_func ("/bevels/wide-ledge", test_wide_ledge);
  return dw_test_run ();
}
