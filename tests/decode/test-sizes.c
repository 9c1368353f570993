/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Passes of another size than the picture's. */
#include "config.h"

#include "decode/decoding.h"
#include "decode/enlarge.h"

static void
test_shapes (void)
{
  static const struct
  {
    int      map[2], picture[2];
    gboolean fits;
  } rows[] = {
    { { 896, 512 }, { 960, 540 }, TRUE },
    { { 704, 512 }, { 800, 600 }, TRUE },
    { { 518, 294 }, { 576, 324 }, TRUE },
    { { 504, 504 }, { 500, 500 }, TRUE },
    { { 1920, 1088 }, { 1920, 1080 }, TRUE },
    { { 1890, 1080 }, { 960, 540 }, TRUE },
    { { 512, 512 }, { 960, 540 }, FALSE },
    { { 640, 480 }, { 960, 540 }, FALSE },
    { { 950, 540 }, { 960, 540 }, FALSE },
    { { 1280, 800 }, { 1280, 720 }, FALSE },
    { { 256, 256 }, { 1, 1 }, FALSE },
  };

  for (size_t n = 0; n < G_N_ELEMENTS (rows); n++)
    g_assert_cmpint (dw_fits_picture (rows[n].map[0], rows[n].map[1],
                                      rows[n].picture[0], rows[n].picture[1]),
                     ==, rows[n].fits);
}

/* A plane on the left half and a card on the right, at a place from 0 to 1. */
static float
true_depth (double u, double v)
{
  return u < 0.5 ? (float) (1 / (0.1 + 0.05 * u + 0.1 * v)) : 2.0f;
}

static void
paint_depth (int x, int y, float *pixel, gconstpointer data)
{
  const int *size = data;

  *pixel = true_depth ((x + 0.5) / size[0], (y + 0.5) / size[1]);
}

static void
paint_ids (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = x < 50 ? 0.01f : 0.02f;
}

static void
test_resized (void)
{
  static const int sizes[][2] = { { 224, 128 }, { 252, 140 }, { 480, 270 } };
  static const int grey[] = { 128, 128, 128, 255 };

  for (size_t n = 0; n < G_N_ELEMENTS (sizes); n++)
    {
      g_auto (DwTestPasses) passes = {
        { [DW_ROLE_COLOR] = dw_test_pass ("c", 240, 135, 4, paint_bytes, grey),
          [DW_ROLE_DEPTH] = dw_test_pass ("z", sizes[n][0], sizes[n][1], 1,
                                          paint_depth, sizes[n]),
          [DW_ROLE_ID] = dw_test_pass ("id", 100, 56, 1, paint_ids, NULL) }
      };
      g_autoptr (DwScene) scene = load (&passes, "");

      assert_noted (scene, n == 0 ? "enlarged" : "reduced");
      assert_noted (scene, "“id” is resized");
      g_assert_cmpuint (scene->id_maps[DW_ROLE_ID]->ids[0], !=,
                        scene->id_maps[DW_ROLE_ID]->ids[239]);
      for (int y = 1; y < 134; y++)
        for (int x = 1; x < 239; x++)
          {
            const size_t i = dw_scene_index (scene, x, y);

            g_assert_cmpfloat_with_epsilon (
                scene->depth[i], true_depth ((x + 0.5) / 240, (y + 0.5) / 135),
                0.02);
            g_assert_cmpuint (
                scene->id_maps[DW_ROLE_ID]->ids[i], ==,
                scene->id_maps[DW_ROLE_ID]->ids[x < 120 ? 0 : 239]);
          }
    }
}

#define DISC_RADIUS 0.3 /* in picture heights */

typedef struct
{
  int    side;
  double blur; /* the width of its step, in picture heights */
} Disc;

static double
disc_radius (int x, int y, int side)
{
  return hypot ((x + 0.5) / side - 0.5, (y + 0.5) / side - 0.5);
}

static double
floor_nearness (int y, int side)
{
  return 0.1 + 0.1 * (y + 0.5) / side;
}

static void
paint_disc_depth (int x, int y, float *pixel, gconstpointer data)
{
  const Disc  *disc = data;
  const double inside =
      0.5 + 0.5 * tanh (2 * (DISC_RADIUS - disc_radius (x, y, disc->side)) /
                        disc->blur);

  *pixel =
      (float) (inside * 0.8 + (1 - inside) * floor_nearness (y, disc->side));
}

/* A little smaller than in the map. */
static void
paint_disc_color (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = pixel[1] = pixel[2] =
      disc_radius (x, y, 320) < DISC_RADIUS - 0.015 ? 0.6f : 0.1f;
  pixel[3] = 1;
}

static DwPass *
disc_map (Disc disc)
{
  DwPass *pass =
      dw_test_pass ("z", disc.side, disc.side, 1, paint_disc_depth, &disc);

  pass->is_file = TRUE;
  dw_test_quantise (pass, DW_STORAGE_U8);
  return pass;
}

/* Its step is the picture's circle, and its floor has no terraces. */
static void
test_phone_map (void)
{
  g_auto (DwTestPasses) passes = {
    { [DW_ROLE_COLOR] = dw_test_pass ("c", 320, 320, 4, paint_disc_color, NULL),
      [DW_ROLE_DEPTH] = disc_map ((Disc){ 64, 0.03 }) }
  };
  g_autoptr (DwScene) scene =
      load (&passes, "depth-encoding=inverse depth-near=1 depth-far=1e6");

  for (int y = 0; y < 320; y++)
    for (int x = 0; x < 320; x++)
      {
        const double beyond =
            320 * (disc_radius (x, y, 320) - DISC_RADIUS + 0.015);
        const double nearness = 1 / scene->depth[y * 320 + x];
        const double behind = floor_nearness (y, 320);
        const int is_disc = fabs (beyond) > 2.5 ? beyond < 0 : nearness > 0.5;

        g_assert_cmpfloat_with_epsilon (nearness, is_disc ? 0.8 : behind, 0.06);
        if (beyond > 50 && y > 20 && y < 300)
          g_assert_cmpfloat_with_epsilon (nearness, behind, 0.25 / 255);
      }
}

static void
test_soft_steps (void)
{
  for (int is_soft = 0; is_soft < 2; is_soft++)
    {
      g_auto (DwTestPasses) passes = {
        { [DW_ROLE_DEPTH] =
              disc_map ((Disc){ 128, (is_soft ? 4.0 : 1.0) / 128 }) }
      };
      g_autoptr (DwScene) scene = load (&passes, "depth-encoding=inverse");

      g_assert_cmpint (scene->is_estimate, ==, is_soft);
    }
}

typedef struct
{
  DwTestPasses passes;
  int          n_reads[DW_N_ROLES];
} Counting;

static DwPass *
read_counting (DwRole role, gboolean required, gpointer data, GError **error)
{
  Counting *counting = data;

  counting->n_reads[role]++;
  return dw_test_read_pass (role, required, &counting->passes, error);
}

/* The normals are consulted about the sky, and later decoded. */
static void
test_evidence_is_read_once (void)
{
  g_auto (DwTestPasses) passes = courtyard (160, 90);
  Counting              counting = { passes };

  REWRITE (passes.role[DW_ROLE_DEPTH], MIN (v, 999.98));

  g_autoptr (DwScene) scene = dw_scene_load (
      (DwNeeds){ DW_ROLE_BIT (DW_ROLE_DEPTH), DW_ROLE_BIT (DW_ROLE_NORMAL) },
      NULL, read_counting, &counting, NULL, NULL);

  g_assert_true (scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL));
  g_assert_cmpint (counting.n_reads[DW_ROLE_NORMAL], ==, 1);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/sizes/shapes", test_shapes);
  g_test_add_func ("/sizes/resized", test_resized);
  g_test_add_func ("/sizes/phone-map", test_phone_map);
  g_test_add_func ("/sizes/soft-steps", test_soft_steps);
  g_test_add_func ("/sizes/evidence-is-read-once", test_evidence_is_read_once);
  return dw_test_run ();
}
