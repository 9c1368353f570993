/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The camera stands at (0, 0, 10), upright, and looks along the world's +X. Its
 * right is the world's +Z. It sees 90° across the width. */
#include "io/reading.h"

#define WIDTH 40
#define HEIGHT 20
#define N_PIXELS (WIDTH * HEIGHT)

/* 2·atan(1/2) */
#define FOV 53.1301

#define VIEW "worldToCamera=0,0,1,0,0,1,0,0,1,0,0,0,-10,0,0,1 "

static DwPass *
read_with_attributes (const char *attributes)
{
  static const float depth[N_PIXELS];

  dw_test_write_exr ("file.exr",
                     &(DwTestExr){ "Z", depth, .data = { 0, 0, WIDTH, HEIGHT },
                                   .attributes = attributes });
  return dw_test_read_file ("file.exr", DW_ROLE_DEPTH);
}

static DwCameraKeys
camera_of (const DwPass *pass)
{
  DwCameraKeys keys;

  g_assert_true (
      dw_params_fill (dw_camera_params, NULL, pass->tag, NULL, &keys, NULL));
  return keys;
}

static void
test_field_of_view (void)
{
  static const char *const ways[] = {
    "CameraFov=90",
    "cameraFov=90 cameraProjection=0",
    "unreal/camera/FinalImage/fov=+90.000000 unreal/camera/Burn/fov=+10",
    "unreal/layerData/rgba/fov=+90 unreal/layerData/bg/fov=+10",
    "unreal/camera/PathTracer/fov=+90",
    "rs/camera/fov=90",
    "rs/camera/fov=1.570796",
    VIEW "worldToScreen=0,0,1,1,0,2,0,0,1,0,0,0,-10,0,0,0",
    VIEW "worldToNDC=0,0,1,1,0,2,0,0,1,0,0,0,-10,0,0,0",
    VIEW "worldToNDC=0.5,0.5,1,1,0,-1,0,0,0.5,0,0,0,-5,0,0,0",
  };

  for (size_t i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autoptr (DwPass) pass = read_with_attributes (ways[i]);

      g_assert_cmpfloat_with_epsilon (camera_of (pass).fov, FOV, 1e-3);
      g_assert_true (isnan (camera_of (pass).shift_y));
    }
}

/* The frame has moved right by a tenth of its width, and up by a quarter. */
static void
test_shift (void)
{
  static const char *const ways[] = {
    VIEW "worldToScreen=-0.2,-1,1,1,0,2,0,0,1,0,0,0,-10,0,0,0",
    VIEW "worldToNDC=0.4,1,1,1,0,-1,0,0,0.5,0,0,0,-5,0,0,0",
    "CameraFov=90 screenWindowCenter=0.2,0.5 screenWindowWidth=2",
  };

  for (size_t i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autoptr (DwPass) pass = read_with_attributes (ways[i]);

      g_assert_cmpfloat_with_epsilon (camera_of (pass).fov, FOV, 1e-3);
      g_assert_cmpfloat_with_epsilon (camera_of (pass).shift_x, 0.1, 1e-5);
      g_assert_cmpfloat_with_epsilon (camera_of (pass).shift_y, 0.25, 1e-5);
    }
}

/* Pixels half as wide make the frame square. */
static void
test_pixel_aspect (void)
{
  g_autoptr (DwPass) pass =
      read_with_attributes ("CameraFov=90 pixelAspectRatio=0.5");

  g_assert_cmpfloat (camera_of (pass).pixel_aspect, ==, 0.5);
  g_assert_cmpfloat_with_epsilon (camera_of (pass).fov, 90, 1e-3);
}

/* Both cameras look down by the angle whose sine is 0.6. */
static void
test_redshift (void)
{
  g_autoptr (DwPass) y_up = read_with_attributes (
      "rs/camera/transform=1,0,0,0,0,0.8,-0.6,0,0,-0.6,-0.8,0,3,4,5,1 "
      "rs/camera/orthoHeight=7");
  g_autoptr (DwPass) z_up = read_with_attributes (
      "rs/camera/transform=1,0,0,0,0,0.6,0.8,0,0,0.8,-0.6,0,3,4,5,1");

  g_assert_cmpfloat_with_epsilon (camera_of (y_up).world_y.z, 0.6, 1e-5);
  g_assert_cmpfloat_with_epsilon (camera_of (z_up).world_z.z, 0.6, 1e-5);
  g_assert_true (isnan (camera_of (z_up).world_y.x));
  g_assert_cmpfloat (camera_of (y_up).ortho_height, ==, 7);
}

static void
test_orthographic (void)
{
  g_autoptr (DwPass) pass = read_with_attributes (
      VIEW
      "CameraFov=90 worldToNDC=0,0,1,0,0,-0.25,0,0,0.125,0,0,0,-0.75,0.5,0,1");

  g_assert_cmpint (camera_of (pass).projection, ==, DW_ORTHOGRAPHIC);
  g_assert_cmpfloat (camera_of (pass).ortho_height, ==, 4);
}

static void
test_senseless (void)
{
  g_autoptr (DwPass) pass = read_with_attributes (
      "CameraFov=0 worldToCamera=0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,nan");

  g_assert_true (isnan (camera_of (pass).fov));
  g_assert_true (isnan (camera_of (pass).world_x.x));
}

static void
test_world_axes (void)
{
  g_autoptr (DwPass) pass = read_with_attributes (VIEW);
  const DwCameraKeys keys = camera_of (pass);

  g_assert_cmpfloat (keys.world_x.z, ==, -1);
  g_assert_cmpfloat (keys.world_y.y, ==, 1);
  g_assert_cmpfloat (keys.world_z.x, ==, 1);
}

/* Pixel 0 is sky, and pixel 1 is half sky. The frame is `raised` pixels. */
static void
write_positions (const char *attributes, float relief, float raised,
                 float depth[N_PIXELS])
{
  float samples[N_PIXELS][7] = { 0 };

  depth[0] = NAN;
  for (int i = 1; i < N_PIXELS; i++)
    {
      const int   x = i % WIDTH, y = i / WIDTH;
      const int   step = x / 7 % 3 + y / 5;
      const float z = depth[i] = 5 + relief * step;
      const float alpha = samples[i][3] = i == 1 ? 0.5f : 1;

      samples[i][4] = alpha * z;
      samples[i][5] = alpha * z * (9.5f - y + raised) / 20;
      samples[i][6] = alpha * (10 + z * (x - 19.5f) / 20);
    }
  dw_test_write_exr ("file.exr",
                     &(DwTestExr){ "R G B A P.X P.Y P.Z", samples[0],
                                   .data = { 0, 0, WIDTH, HEIGHT },
                                   .attributes = attributes });
}

static void
test_position (gconstpointer attributes)
{
  float depth[N_PIXELS];

  write_positions (attributes, 1, 0, depth);

  g_autoptr (DwPass) pass = dw_test_read_file ("file.exr", DW_ROLE_DEPTH);

  dw_assert_sample_array (pass, depth, N_PIXELS, 1e-3);
  g_assert_cmpfloat_with_epsilon (camera_of (pass).fov, FOV, 0.01);
  g_assert_true (isnan (camera_of (pass).shift_y));
}

static void
test_shifted_position (void)
{
  float depth[N_PIXELS];

  write_positions (NULL, 1, 8, depth);

  g_autoptr (DwPass) pass = dw_test_read_file ("file.exr", DW_ROLE_DEPTH);

  dw_assert_sample_array (pass, depth, N_PIXELS, 1e-3);
  g_assert_cmpfloat_with_epsilon (camera_of (pass).fov, FOV, 0.01);
  g_assert_cmpfloat_with_epsilon (camera_of (pass).shift_y, 0.2, 1e-4);
  g_assert_cmpfloat (camera_of (pass).shift_x, ==, 0);
}

static void
test_wall_fits_no_camera (void)
{
  float depth[N_PIXELS];

  write_positions (NULL, 0, 0, depth);
  dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "Render a depth pass");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/exr-camera/field-of-view", test_field_of_view);
  g_test_add_func ("/exr-camera/shift", test_shift);
  g_test_add_func ("/exr-camera/pixel-aspect", test_pixel_aspect);
  g_test_add_func ("/exr-camera/redshift", test_redshift);
  g_test_add_func ("/exr-camera/orthographic", test_orthographic);
  g_test_add_func ("/exr-camera/senseless", test_senseless);
  g_test_add_func ("/exr-camera/world-axes", test_world_axes);
  g_test_add_data_func ("/exr-camera/position/given", VIEW "CameraFov=90",
                        test_position);
  g_test_add_data_func ("/exr-camera/position/fitted", NULL, test_position);
  g_test_add_func ("/exr-camera/position/shifted", test_shifted_position);
  g_test_add_func ("/exr-camera/wall-fits-no-camera", test_wall_fits_no_camera);
  return dw_test_run_in_folder ();
}
