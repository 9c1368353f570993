/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/decoding.h"

#define CLIP " depth-near=0.3 depth-far=1000"

static void
test_numbers (void)
{
  static const struct
  {
    const char *keys;
    float       number, depth;
  } rows[] = {
    { "zbuffer" CLIP, 0, 0.3f },
    { "zbuffer" CLIP, 0.01f, 0.3030294f },
    { "zbuffer" CLIP, 0.5f, 0.5998201f },
    { "zbuffer" CLIP, 0.99f, 29.1347f },
    { "zbuffer" CLIP, 1, DW_SKY },
    { "reversed" CLIP, 0, DW_SKY },
    { "reversed" CLIP, 0.01f, 29.1347f },
    { "reversed" CLIP, 0.5f, 0.5998201f },
    { "reversed" CLIP, 0.99f, 0.3030294f },
    { "linear depth-near=2 depth-far=10", 0.25f, 4 },
    { "linear depth-near=2 depth-far=10 depth-invert=yes", 0.25f, 8 },
    { "inverse depth-near=2", 0.25f, 8 },
    { "inverse depth-near=2", 0, DW_SKY },
    { "inverse depth-near=1 depth-far=3", 0.25f, 2 },
    { "distance depth-scale=0.01", 250, 2.5f },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_auto (DwTestPasses) passes = {
        { [DW_ROLE_DEPTH] =
              dw_test_pass ("z", 4, 4, 1, paint_number, &rows[i].number) }
      };
      g_autofree char *keys =
          g_strconcat ("depth-encoding=", rows[i].keys, NULL);
      g_autoptr (DwScene) scene = load (&passes, keys);

      g_assert_cmpfloat_with_epsilon (1 / scene->depth[5], 1 / rows[i].depth,
                                      1e-5);
    }
}

static void
test_packed (void)
{
  static const struct
  {
    const char *keys;
    int         bytes[4];
    double      value;
  } rows[] = {
    { "unity-packed", { 128, 128, 0, 65 }, 0.00099962 },
    { "unity-packed", { 128, 128, 31, 119 }, 0.12339869 },
    { "unity-packed", { 128, 128, 155, 140 }, 0.60999616 },
    { "unity-packed", { 128, 128, 254, 190 }, 0.99900038 },
    { "rgba-packed depth-packing=unity", { 51, 51, 0, 0 }, 0.20078431 },
    { "rgba-packed", { 31, 151, 36, 116 }, 1 / (2 - 0.1234) },
    { "rgba-packed", { 128, 0, 0, 0 }, 1 / (2 - 0.5) },
    { "rgba-packed", { 255, 190, 118, 200 }, 1 / (2 - 0.999) },
    { "rgba-packed depth-packing=three-old",
      { 116, 36, 151, 31 },
      1 / (2 - 0.1234) },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_auto (DwTestPasses) passes = {
        { [DW_ROLE_DEPTH] =
              dw_test_pass ("z", 4, 4, 4, paint_bytes, rows[i].bytes) }
      };
      g_autofree char *keys = g_strconcat (
          "depth-near=0.5 depth-far=1 depth-encoding=", rows[i].keys, NULL);
      g_autoptr (DwScene) scene = load (&passes, keys);

      g_assert_cmpfloat_with_epsilon (scene->depth[5], rows[i].value, 1e-6);
    }
}

static void
paint_card (int x, int y, float *pixel, gconstpointer sky)
{
  *pixel = x >= 16 && x < 48 && y >= 16 && y < 48 ? 2 + 3 * (y - 16) / 31.0f
                                                  : *(const float *) sky;
}

static void
test_sky (void)
{
  static const float skies[] = { 1e10f, 1e11f, 65504, INFINITY, NAN, 0 };

  for (size_t i = 0; i < G_N_ELEMENTS (skies); i++)
    {
      g_auto (DwTestPasses) passes = {
        { [DW_ROLE_DEPTH] =
              dw_test_pass ("z", 64, 64, 1, paint_card, &skies[i]) }
      };

      /* Two pixels of the rim are averaged with the sky. */
      if (i == 0)
        {
          passes.role[DW_ROLE_DEPTH]->pixels[16 * 64 + 15] = 1e8f;
          passes.role[DW_ROLE_DEPTH]->pixels[20 * 64 + 15] = 8e9f;
        }

      g_autoptr (DwScene) scene = load (&passes, "");

      dw_assert_contains (scene->readings[DW_ROLE_DEPTH], "2 to 5");
      g_assert_true (dw_is_sky (scene->depth[20 * 64 + 15]));
      g_assert_cmpfloat (scene->depth[16 * 64 + 15], ==, i == 0 ? 2 : DW_SKY);
    }
}

/* The share of the solid pixels that are within `tolerance` of the truth. */
static double
agreement (const DwScene *scene, const DwScene *truth, double tolerance)
{
  double right = 0, count = 0;

  for (size_t i = 0; i < dw_scene_size (truth); i++)
    {
      count += truth->depth[i] < 50;
      right += truth->depth[i] < 50 &&
               fabsf (scene->depth[i] / truth->depth[i] - 1) < tolerance;
    }
  return right / count;
}

static void
test_guess_flip_and_pin (void)
{
  g_auto (DwTestPasses) passes = courtyard (160, 90);
  g_autoptr (DwScene)   truth = load (&passes, "");

  REWRITE (passes.role[DW_ROLE_DEPTH], 1 / v);
  dw_test_quantise (passes.role[DW_ROLE_DEPTH], DW_STORAGE_U16);

  g_autoptr (DwScene)    scene = load (&passes, "");
  g_autoptr (DwSettings) flip = dw_scene_flip_depth (scene);
  g_autofree char       *flip_text = dw_settings_to_string (flip);
  g_autofree char       *pin_text = dw_settings_to_string (scene->resolved);
  g_autoptr (DwScene)    flipped = load (&passes, flip_text);

  g_assert_cmpfloat (agreement (scene, truth, 0.002), ==, 1);
  g_assert_true (scene->white_is_near);
  assert_noted (scene, "white is taken as near");
  g_assert_false (flipped->white_is_near);

  passes.role[DW_ROLE_DEPTH]->pixels[0] = 1;

  g_autoptr (DwScene) next = load (&passes, pin_text);

  g_assert_cmpfloat (next->depth[0], <, scene->nearest);
  g_assert_cmpfloat (next->nearest, ==, scene->nearest);
  g_assert_cmpfloat (agreement (next, truth, 0.002), >, 0.999);
}

/* A 16-bit PNG, opened into a linear float image. */
static void
test_converted_layer (void)
{
  g_auto (DwTestPasses) passes = courtyard (160, 90);
  g_autoptr (DwScene)   truth = load (&passes, "");
  DwPass               *pass = passes.role[DW_ROLE_DEPTH];

  REWRITE (pass, dw_srgb_decode (round (MIN (v / 80, 1) * 65535) / 65535));
  pass->is_file = FALSE;

  g_autoptr (DwScene) scene = load (&passes, "depth-near=0 depth-far=80");

  g_assert_cmpfloat (agreement (scene, truth, 0.001), ==, 1);
}

static void
paint_sensor (int x, int y, float *pixel, gconstpointer data)
{
  const int noise = (int) (5381u * (x * 31u + y) * (x + y * 17u) % 13);
  const int code = x >= 64 ? 1000 : 2000;

  *pixel = x >= 61 && x < 64 ? 0.0f : (float) (code + noise - 6) / 65535;
}

static void
test_sensor (void)
{
  g_auto (DwTestPasses) passes = {
    { [DW_ROLE_DEPTH] = dw_test_pass ("z", 128, 96, 1, paint_sensor, NULL) }
  };

  passes.role[DW_ROLE_DEPTH]->storage = DW_STORAGE_U16;

  g_autoptr (DwScene) scene = load (&passes, "");
  g_autoptr (DwScene) open = load (&passes, "depth-empty=sky");

  assert_noted (scene, "millimetres");
  g_assert_cmpfloat_with_epsilon (scene->depth[40 * 128 + 63], 2, 0.01);
  g_assert_cmpfloat_with_epsilon (scene->depth[40 * 128 + 64], 1, 0.01);
  g_assert_cmpfloat (dw_scene_depth_step (scene, 2), >, 0.01);
  g_assert_true (dw_is_sky (open->depth[40 * 128 + 63]));
}

static void
paint_step (int x, int y, float *pixel, gconstpointer softness)
{
  *pixel = 1 / dw_mix (0.5f, 0.1f,
                       dw_sat (0.5f + (x - 15.5f) / *(const float *) softness));
}

static void
paint_halves (int x, int y, float *pixel, gconstpointer edge)
{
  pixel[0] = pixel[1] = pixel[2] = x < *(const int *) edge ? 0.8f : 0.1f;
  pixel[3] = 1;
}

static void
test_enlarge_and_snap (void)
{
  static const float sharp = 1, soft = 2;
  static const int   edge = 66;

  for (int snaps = 0; snaps < 2; snaps++)
    {
      g_auto (DwTestPasses) passes = {
        { [DW_ROLE_COLOR] = dw_test_pass ("c", 128, 64, 4, paint_halves, &edge),
          [DW_ROLE_DEPTH] = dw_test_pass ("z", 32, 16, 1, paint_step,
                                          snaps ? &soft : &sharp) }
      };
      g_autoptr (DwScene) scene = load (&passes, snaps ? "depth-snap=yes" : "");

      /* A snapped step is right to a quarter of the map's pixel. */
      const int step =
          snaps ? edge - (scene->depth[30 * 128 + edge - 1] > 5) : 64;

      for (int x = 0; x < 128; x++)
        g_assert_cmpfloat_with_epsilon (1 / scene->depth[30 * 128 + x],
                                        x < step ? 0.5 : 0.1,
                                        snaps ? 0.06 : 1e-6);
    }
}

static void
paint_false_colour (int x, int y, float *pixel, gconstpointer is_photo)
{
  for (int c = 0; c < 3; c++)
    pixel[c] = 0.5f + 0.5f * sinf (0.05f * x + 2.0f * c +
                                   (is_photo ? 0.2f * y * c : 0));
}

static void
test_faults (void)
{
  for (int is_photo = 0; is_photo < 2; is_photo++)
    {
      g_autoptr (GError)    error = NULL;
      g_auto (DwTestPasses) passes = { { [DW_ROLE_DEPTH] = dw_test_pass (
                                             "z", 96, 96, 3, paint_false_colour,
                                             GINT_TO_POINTER (is_photo)) } };
      const char *words = is_photo ? "colour picture" : "colour-mapped";

      g_assert_null (dw_test_load (&passes, "", &error));
      dw_assert_error (error, DW_ERROR_PASS, words);
    }

  g_auto (DwTestPasses) passes = courtyard (160, 90);

  REWRITE (passes.role[DW_ROLE_DEPTH], MIN (v / 5, 1));

  g_autoptr (DwScene) scene = load (&passes, "");

  assert_noted (scene, "clipped");
}

static void
paint_bordered (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = 3;
  pixel[1] = x < 30 && y < 30 ? 1.0f : 0.0f;
}

static void
test_border (void)
{
  g_auto (DwTestPasses) passes = {
    { [DW_ROLE_DEPTH] = dw_test_pass ("z", 32, 32, 2, paint_bordered, NULL) }
  };
  g_autoptr (DwScene) scene = load (&passes, "");

  g_assert_cmpfloat (scene->depth[32 * 32 - 1], ==, 3);
}

static void
test_object_and_scale (void)
{
  static const float    half = 0.5f;
  g_auto (DwTestPasses) passes = {
    { [DW_ROLE_DEPTH] = dw_test_pass ("z", 8, 8, 1, paint_number, &half),
      [DW_ROLE_OBJECT_DEPTH] =
          dw_test_pass ("o", 8, 8, 1, paint_number, &half) }
  };
  g_autoptr (DwScene) scene = load (&passes, "depth-near=2 depth-far=12");
  g_autoptr (DwScene) small = dw_scene_scale (scene, 0.5, NULL, NULL);

  g_assert_cmpint (small->object->width, ==, 4);
  g_assert_cmpfloat (small->object->depth[5], ==, 7);
  g_assert_cmpfloat (small->camera.pixels_per_unit * 2, ==,
                     scene->camera.pixels_per_unit);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/depth/numbers", test_numbers);
  g_test_add_func ("/depth/packed", test_packed);
  g_test_add_func ("/depth/sky", test_sky);
  g_test_add_func ("/depth/guess-flip-and-pin", test_guess_flip_and_pin);
  g_test_add_func ("/depth/converted-layer", test_converted_layer);
  g_test_add_func ("/depth/sensor", test_sensor);
  g_test_add_func ("/depth/enlarge-and-snap", test_enlarge_and_snap);
  g_test_add_func ("/depth/border", test_border);
  g_test_add_func ("/depth/faults", test_faults);
  g_test_add_func ("/depth/object-and-scale", test_object_and_scale);
  return dw_test_run ();
}
