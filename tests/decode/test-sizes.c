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
  g_test_add_func ("/sizes/evidence-is-read-once", test_evidence_is_read_once);
  return dw_test_run ();
}
