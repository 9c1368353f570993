/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is sky, what is a wall, and what is a hole. */
#include "config.h"

#include "decode/yard.h"

/* Black and clear where the depth pass at `data` has its sky. */
static void
paint_solid (int x, int y, float *pixel, gconstpointer data)
{
  const float *truth = data;
  const float  solid = truth[y * YARD_WIDTH + x] < YARD_END;

  pixel[0] = pixel[2] = 0;
  pixel[1] = pixel[3] = solid;
}

static void
paint_up (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = pixel[2] = 0;
  pixel[1] = 1;
}

static void
test_clip_end (void)
{
  static const struct
  {
    float       number;
    DwRole      witness;
    const char *keys, *note;
    gboolean    is_sky;
  } rows[] = {
    { 99.99771f, DW_NO_ROLE, "", "clip end", TRUE },
    { 1199.8f, DW_NO_ROLE, "", "clip end", TRUE },
    { 500, DW_NO_ROLE, "", "clip end", TRUE },
    { 127.997f, DW_NO_ROLE, "", "clip end", TRUE },
    { 277.7f, DW_NO_ROLE, "", "clip end", TRUE },
    { 77.7f, DW_ROLE_NORMAL, "", "clip end", TRUE },
    { 77.7f, DW_ROLE_COLOR, "", "clip end", TRUE },
    { 77.7f, DW_NO_ROLE, "", "taken as a wall", FALSE },
    { 77.7f, DW_NO_ROLE, "depth-empty=sky", NULL, TRUE },
    { 31, DW_NO_ROLE, "depth-empty=sky depth-far=31", NULL, TRUE },
    { 99.99771f, DW_ROLE_NORMAL, "depth-empty=fill", NULL, FALSE },
    { 99.99771f, DW_NO_ROLE, "depth-far=1000", NULL, FALSE },
  };

  for (size_t n = 0; n < G_N_ELEMENTS (rows); n++)
    {
      g_auto (DwTestPasses) passes = yard (OPEN);
      g_autofree float     *truth = copy_depth (&passes);

      REWRITE (passes.role[DW_ROLE_DEPTH], v < YARD_END ? v : rows[n].number);
      if (rows[n].witness != DW_NO_ROLE)
        passes.role[rows[n].witness] =
            dw_test_pass ("w", YARD_WIDTH, YARD_HEIGHT, 4, paint_solid, truth);

      g_autoptr (DwScene) scene = load_depth (&passes, rows[n].keys);

      if (rows[n].is_sky)
        assert_shape (scene, truth, 1e-6);
      else
        g_assert_cmpint (count_sky (scene), ==, 0);
      if (rows[n].note)
        assert_noted (scene, rows[n].note);
    }
}

/* Averages each pixel with the four beside it. */
static void
filter_pixels (DwPass *pass)
{
  g_autofree float *sharp =
      g_memdup2 (pass->pixels, dw_pass_size (pass) * sizeof (float));

  for (int i = YARD_WIDTH; i < YARD_SIZE - YARD_WIDTH; i++)
    pass->pixels[i] = (4 * sharp[i] + sharp[i - 1] + sharp[i + 1] +
                       sharp[i - YARD_WIDTH] + sharp[i + YARD_WIDTH]) /
                      8;
}

/* Close behind the floor's end; and farther, but averaged with the rims. */
static void
test_unclear_clip_end (void)
{
  for (int is_filtered = 0; is_filtered < 2; is_filtered++)
    {
      g_auto (DwTestPasses) passes = yard (OPEN);
      DwPass               *pass = passes.role[DW_ROLE_DEPTH];
      int                   n_sky = 0;

      REWRITE (pass, is_filtered ? MIN (v, 100) : v < 15 ? 4 * v : 75);
      if (is_filtered)
        filter_pixels (pass);
      for (int i = 0; i < YARD_SIZE; i++)
        n_sky += pass->pixels[i] == pass->pixels[0];

      g_autoptr (DwScene) scene = load_depth (&passes, "");

      g_assert_cmpint (count_sky (scene), ==, n_sky);
      assert_noted (scene, "clip end");
    }
}

/* Posts put a step on nearly all of its border, but the floor joins it. */
static void
test_wall_behind_posts (void)
{
  for (int is_filtered = 0; is_filtered < 2; is_filtered++)
    {
      g_auto (DwTestPasses) passes = yard (LEVEL_WALL);
      DwPass               *pass = passes.role[DW_ROLE_DEPTH];

      REWRITE (pass, round (MIN (v, i % 20 < 3 ? 9 : 20) * 5e3) / 1e3);
      if (is_filtered)
        filter_pixels (pass);

      g_autoptr (DwScene) scene = load_depth (&passes, "");

      g_assert_cmpint (count_sky (scene), ==, 0);
      g_assert_cmpuint (scene->notes->len, ==, 0);
    }
}

static void
test_walls_stay (void)
{
  g_auto (DwTestPasses) room = yard (LEVEL_WALL);
  g_auto (DwTestPasses) stage = yard (OPEN);

  /* It meets the floor, at as round a distance as a clip end's. */
  REWRITE (room.role[DW_ROLE_DEPTH], round (v * 5e3) / 1e3);

  /* It has a step all round, but normals of its own. */
  REWRITE (stage.role[DW_ROLE_DEPTH], MIN (v, 99.99771));
  stage.role[DW_ROLE_NORMAL] =
      dw_test_pass ("n", YARD_WIDTH, YARD_HEIGHT, 3, paint_up, NULL);

  g_autoptr (DwScene) walled = load_depth (&room, "");
  g_autoptr (DwScene) staged = load_depth (&stage, "");

  g_assert_cmpfloat (walled->farthest, ==, 100);
  g_assert_cmpuint (walled->notes->len, ==, 0);
  g_assert_cmpint (count_sky (staged), ==, 0);
  assert_noted (staged, "taken as a wall");
}

/* A speck of sky is too little to judge by, but the first frame has told. */
static void
test_clip_end_in_sequence (void)
{
  g_auto (DwTestPasses) first = yard (OPEN);
  g_auto (DwTestPasses) next = yard (TURNED_WALL);

  REWRITE (first.role[DW_ROLE_DEPTH], MIN (v, 99.99771));
  next.role[DW_ROLE_DEPTH]->pixels[5] = 99.99771f;

  g_autoptr (DwScene) opening = load_depth (&first, "");
  g_autoptr (DwScene) later = load_after (&next, opening);

  g_assert_cmpint (count_sky (later), ==, 1);
  g_assert_cmpfloat (later->far_plane, ==, opening->far_plane);
}

/* From 0 to 1 over the surfaces; the sky goes to the far end. */
static void
stretch (DwPass *pass, gboolean is_disparity, DwStorage storage)
{
  double near = INFINITY, far = 0;

  for (int i = 0; i < YARD_SIZE; i++)
    {
      near = MIN (near, pass->pixels[i]);
      far = pass->pixels[i] < YARD_END ? MAX (far, pass->pixels[i]) : far;
    }
  REWRITE (pass, is_disparity ? (1 / v - 1 / far) / (1 / near - 1 / far)
                              : (v - near) / (far - near));
  dw_test_quantise (pass, storage);
}

static void
test_stretched (void)
{
  for (int n = 0; n < 8; n++)
    {
      const gboolean        is_indoors = n & 1;
      g_auto (DwTestPasses) passes = yard (is_indoors ? TURNED_WALL : OPEN);

      stretch (passes.role[DW_ROLE_DEPTH], n & 2,
               n & 4 ? DW_STORAGE_U16 : DW_STORAGE_U8);

      g_autoptr (DwScene) scene = load_depth (&passes, "");
      g_autoptr (DwScene) later = load_after (&passes, scene);
      g_autoptr (DwScene) overruled =
          load_depth (&passes, is_indoors ? "depth-empty=sky"
                               : n & 2    ? "depth-far=10"
                                          : "depth-empty=fill");

      dw_assert_contains (scene->readings[DW_ROLE_DEPTH],
                          n & 2 ? "disparity" : "ramp");
      assert_noted (scene, is_indoors ? "taken as a wall" : "taken as sky");
      g_assert_cmpint (count_sky (scene) == 0, ==, is_indoors);
      g_assert_cmpint (count_sky (overruled) == 0, !=, is_indoors);
      assert_same_depth (scene, later);
    }
}

/* A level camera's bottom row is all at the nearest distance, and so at code 0,
 * like a sensor's hole. */
static void
test_normalized_is_no_sensor (void)
{
  g_auto (DwTestPasses) passes = yard (OPEN);

  stretch (passes.role[DW_ROLE_DEPTH], FALSE, DW_STORAGE_U16);
  g_assert_cmpfloat (passes.role[DW_ROLE_DEPTH]->pixels[YARD_SIZE - 9], ==, 0);

  g_autoptr (DwScene) scene = load_depth (&passes, "");

  g_assert_true (dw_is_sky (scene->depth[0]));
  g_assert_cmpfloat_with_epsilon (scene->depth[YARD_SIZE - 9] / scene->nearest,
                                  1, 1e-6);
  dw_assert_contains (scene->readings[DW_ROLE_DEPTH], "ramp");
}

static void
test_sensor_margin (void)
{
  g_auto (DwTestPasses) room = yard (TURNED_WALL);
  g_auto (DwTestPasses) outdoors = yard (OPEN);

  REWRITE (room.role[DW_ROLE_DEPTH],
           i / YARD_WIDTH < 14 || i % YARD_WIDTH < 20 ? 0 : v * 250 / 65535);
  REWRITE (outdoors.role[DW_ROLE_DEPTH], v < YARD_END ? v * 1000 / 65535 : 0);
  dw_test_quantise (room.role[DW_ROLE_DEPTH], DW_STORAGE_U16);
  dw_test_quantise (outdoors.role[DW_ROLE_DEPTH], DW_STORAGE_U16);

  g_autoptr (DwScene) filled = load_depth (&room, "");
  g_autoptr (DwScene) open = load_depth (&outdoors, "");

  g_assert_cmpint (count_sky (filled), ==, 0);
  g_assert_true (dw_is_sky (open->depth[0]));
  assert_noted (open, "depth-empty=fill");
}

#define DISC_DEPTH 8.0f

static float
disc_coverage (int x, int y)
{
  return dw_sat (0.5f + (20.3f - hypotf (x - 31.7f, y - 30.2f)) / 1.5f);
}

static void
paint_disc (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = DISC_DEPTH * disc_coverage (x, y);
}

/* And a wire that covers 60% of its pixels, so that none holds its depth. */
static void
paint_disc_color (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = pixel[1] = pixel[2] = 1;
  pixel[3] = x == 60 ? 0.6f : disc_coverage (x, y);
}

static void
test_averaged_with_empty (void)
{
  for (int has_color = 0; has_color < 2; has_color++)
    {
      g_auto (DwTestPasses) passes = {
        { [DW_ROLE_DEPTH] = dw_test_pass ("z", 64, 64, 1, paint_disc, NULL) }
      };

      if (has_color)
        passes.role[DW_ROLE_COLOR] =
            dw_test_pass ("c", 64, 64, 4, paint_disc_color, NULL);
      for (int y = 0; y < 64 && has_color; y++)
        passes.role[DW_ROLE_DEPTH]->pixels[y * 64 + 60] = 0.6f * DISC_DEPTH;

      g_autoptr (DwScene) scene = load_depth (&passes, "");

      assert_noted (scene, "averaged");
      for (int i = 0; i < 64 * 64; i++)
        if (disc_coverage (i % 64, i / 64) >= 0.5f ||
            (has_color && i % 64 == 60))
          g_assert_cmpfloat_with_epsilon (scene->depth[i], DISC_DEPTH, 0.17);
        else
          g_assert_true (dw_is_sky (scene->depth[i]));
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/far-end/clip-end", test_clip_end);
  g_test_add_func ("/far-end/unclear-clip-end", test_unclear_clip_end);
  g_test_add_func ("/far-end/wall-behind-posts", test_wall_behind_posts);
  g_test_add_func ("/far-end/walls-stay", test_walls_stay);
  g_test_add_func ("/far-end/clip-end-in-sequence", test_clip_end_in_sequence);
  g_test_add_func ("/far-end/stretched", test_stretched);
  g_test_add_func ("/far-end/normalized-is-no-sensor",
                   test_normalized_is_no_sensor);
  g_test_add_func ("/far-end/sensor-margin", test_sensor_margin);
  g_test_add_func ("/far-end/averaged-with-empty", test_averaged_with_empty);
  return dw_test_run ();
}
