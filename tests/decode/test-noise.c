/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Noise gets no ink and no bands, and clean depth is left as it is. */
#include "config.h"

#include "decode/yard.h"

#define BLOCK 8

static double
cosine_basis (int frequency, int place)
{
  return sqrt ((frequency ? 2.0 : 1.0) / BLOCK) *
         cos ((place + 0.5) * frequency * G_PI / BLOCK);
}

/* Rounds each block's DCT, as JPEG and DWA do: more coarsely, the finer. */
static void
code_blocks (DwPass *pass, double quantum)
{
  double basis[BLOCK * BLOCK][BLOCK * BLOCK];

  for (int f = 0; f < BLOCK * BLOCK; f++)
    for (int p = 0; p < BLOCK * BLOCK; p++)
      basis[f][p] = cosine_basis (f % BLOCK, p % BLOCK) *
                    cosine_basis (f / BLOCK, p / BLOCK);

  for (int top = 0; top < pass->height; top += BLOCK)
    for (int left = 0; left < pass->width; left += BLOCK)
      {
        float *corner = pass->pixels + (size_t) top * pass->width + left;
        double coded[BLOCK * BLOCK] = { 0 };

        for (int f = 0; f < BLOCK * BLOCK; f++)
          {
            const int    fineness = f % BLOCK + f / BLOCK;
            const double step = quantum * (2 + fineness);
            double       sum = 0;

            for (int p = 0; p < BLOCK * BLOCK; p++)
              sum += basis[f][p] * corner[p / BLOCK * pass->width + p % BLOCK];
            for (int p = 0; p < BLOCK * BLOCK; p++)
              coded[p] += basis[f][p] * round (sum / step) * step;
          }
        for (int p = 0; p < BLOCK * BLOCK; p++)
          corner[p / BLOCK * pass->width + p % BLOCK] = (float) coded[p];
      }
}

static gboolean
has_ink_near (const DwColor *ink, int index)
{
  for (int i = 0; i < 25; i++)
    {
      const int x = CLAMP (index % YARD_WIDTH + i % 5 - 2, 0, YARD_WIDTH - 1);
      const int y = CLAMP (index / YARD_WIDTH + i / 5 - 2, 0, YARD_HEIGHT - 1);

      if (ink[y * YARD_WIDTH + x].a > 0.3f)
        return TRUE;
    }
  return FALSE;
}

/* The outline has next to no ink that the exact depth's lacks, and every step
 * of more than a fifth of the distance. */
static void
assert_clean_lines (const DwTestPasses *passes, Backdrop backdrop)
{
  g_auto (DwTestPasses) exact = yard (backdrop);
  const float          *z = exact.role[DW_ROLE_DEPTH]->pixels;
  g_autofree DwColor   *truth = dw_test_layer ("outline", &exact, "width=1");
  g_autofree DwColor   *ink = dw_test_layer ("outline", passes, "width=1");
  g_autoptr (DwScene)   scene = load_depth (passes, "");
  int                   stray = 0, steps = 0, missed = 0;

  for (int i = 1; i < YARD_SIZE; i++)
    {
      const gboolean is_step =
          i % YARD_WIDTH > 0 &&
          MAX (z[i], z[i - 1]) > 1.2f * MIN (z[i], z[i - 1]);

      stray += ink[i].a > 0.5f && !has_ink_near (truth, i);
      steps += is_step;
      missed += is_step && !has_ink_near (ink, i);
    }
  dw_assert_contains (scene->readings[DW_ROLE_DEPTH], "noisy");
  g_assert_cmpint (steps, >, 100);
  g_assert_cmpint (stray, <, 10);
  g_assert_cmpint (missed, <, steps / 20);
}

/* The mean angle, in degrees, between a patch of the back wall's normals and
 * its true one. */
static double
wall_error (const DwTestPasses *passes)
{
  const DwVec3 truth = dw_vec3_normalize ((DwVec3){ 0.15f, -0.15f, 1 });
  g_autoptr (DwSettings) settings = dw_settings_new ();
  g_autoptr (DwScene)    scene = dw_scene_load (
         (DwNeeds){ DW_ROLE_BIT (DW_ROLE_DEPTH), DW_ROLE_BIT (DW_ROLE_NORMAL),
                    .smooth_depth = TRUE },
         settings, dw_test_read_pass, (gpointer) passes, NULL, NULL);
  double sum = 0;

  for (int y = 10; y < 30; y++)
    for (int x = 70; x < 170; x++)
      sum += dw_vec3_length (
          dw_vec3_sub (scene->normal[dw_scene_index (scene, x, y)], truth));
  return sum / 2000 / DW_RADIANS (1.0);
}

static double
chequer (size_t index, int cell)
{
  return (double) ((index % YARD_WIDTH / cell + index / YARD_WIDTH / cell) %
                   2) -
         0.5;
}

/* Cell 0 is random noise. */
static void
test_estimated (void)
{
  for (int cell = 0; cell <= 4; cell++)
    {
      g_auto (DwTestPasses) passes = yard (TURNED_WALL);
      g_autoptr (GRand)     dice = g_rand_new_with_seed (1);
      DwPass               *pass = passes.role[DW_ROLE_DEPTH];

      REWRITE (pass, 3 / v + 0.003 * (cell ? chequer (i, cell)
                                           : g_rand_double (dice) - 0.5));
      dw_test_quantise (pass, cell == 3 ? DW_STORAGE_FLOAT : DW_STORAGE_U16);
      assert_clean_lines (&passes, TURNED_WALL);
      g_assert_cmpfloat (wall_error (&passes), <, 2.5);
    }
}

static void
test_jpeg (void)
{
  for (Backdrop backdrop = OPEN; backdrop <= TURNED_WALL; backdrop += 2)
    {
      g_auto (DwTestPasses) passes = yard (backdrop);
      DwPass               *pass = passes.role[DW_ROLE_DEPTH];

      REWRITE (pass, 3 / v);
      code_blocks (pass, 1.5 / 255);
      dw_test_quantise (pass, DW_STORAGE_U8);
      assert_clean_lines (&passes, backdrop);
    }
}

/* Gives each gentle block of 4×4 pixels its mean, and lets some of the sky's
 * drift by a code, as a video codec does. */
static void
flatten_small_blocks (DwPass *pass)
{
  for (int block = 0; block < YARD_SIZE / 16; block++)
    {
      const int left = block * 4 % YARD_WIDTH, top = block * 4 / YARD_WIDTH * 4;
      float    *corner = pass->pixels + (size_t) top * YARD_WIDTH + left;
      float     sum = 0, low = 1, high = 0;

      for (int i = 0; i < 16; i++)
        {
          const float number = corner[i / 4 * YARD_WIDTH + i % 4];

          sum += number;
          low = MIN (low, number);
          high = MAX (high, number);
        }
      for (int i = 0; i < 16 && high - low < 3.0f / 255; i++)
        corner[i / 4 * YARD_WIDTH + i % 4] =
            high < 1e-3f && block % 7 == 0 ? 1.0f / 219 : sum / 16;
    }
}

static void
test_video (void)
{
  for (Backdrop backdrop = OPEN; backdrop <= TURNED_WALL; backdrop += 2)
    {
      g_auto (DwTestPasses) passes = yard (backdrop);
      DwPass               *pass = passes.role[DW_ROLE_DEPTH];

      REWRITE (pass, 3 / v);
      flatten_small_blocks (pass);
      REWRITE (pass, round (v * 219) / 219);
      dw_test_quantise (pass, DW_STORAGE_U8);
      assert_clean_lines (&passes, backdrop);
    }
}

/* DWA codes the logarithm of a half float, even in a file of floats. It brings
 * a sky back near the largest half, or near the clip end. */
static void
test_dwa (void)
{
  for (int n = 0; n < 6; n++)
    {
      const Backdrop        backdrop = n < 4 ? OPEN : TURNED_WALL;
      g_auto (DwTestPasses) passes = yard (backdrop);
      g_autofree float     *truth = copy_depth (&passes);
      DwPass               *pass = passes.role[DW_ROLE_DEPTH];

      REWRITE (pass, log (MIN (v, n & 2 ? 100.3 : 65250)));
      code_blocks (pass, 0.002);
      REWRITE (pass, exp (v));
      dw_test_quantise (pass, DW_STORAGE_HALF);
      pass->storage = n & 1 ? DW_STORAGE_FLOAT : DW_STORAGE_HALF;
      assert_clean_lines (&passes, backdrop);

      g_autoptr (DwScene) scene = load_depth (&passes, "");

      assert_shape (scene, truth, 0.04);
    }
}

/* DWA leaves an empty background a little to each side of 0. */
static void
test_lossy_zero (void)
{
  g_auto (DwTestPasses) passes = yard (OPEN);
  g_autofree float     *truth = copy_depth (&passes);

  REWRITE (passes.role[DW_ROLE_DEPTH],
           v < YARD_END ? v : 1e-4 * ((double) (i % 3) - 1));

  g_autoptr (DwScene) scene = load_depth (&passes, "");

  assert_shape (scene, truth, 1e-6);
}

/* A stereo sensor's terraces, and a half float's. */
static void
test_terraces (void)
{
  g_auto (DwTestPasses) sensor = yard (TURNED_WALL);
  g_auto (DwTestPasses) half = yard (TURNED_WALL);

  REWRITE (sensor.role[DW_ROLE_DEPTH], 1e6 / round (1e6 / (250 * v)) / 65535);
  dw_test_quantise (sensor.role[DW_ROLE_DEPTH], DW_STORAGE_U16);
  dw_test_quantise (half.role[DW_ROLE_DEPTH], DW_STORAGE_HALF);

  g_autoptr (DwScene) scene = load_depth (&sensor, "");

  /* Its steps are z² / 1000 metres. */
  g_assert_cmpfloat_with_epsilon (dw_scene_depth_step (scene, 5), 0.025, 0.005);
  g_assert_cmpfloat (wall_error (&sensor), <, 2);
  g_assert_cmpfloat (wall_error (&half), <, 0.5);
}

/* The last row of an enlarged map repeats, which bends the floor there. */
static void
test_enlarged (void)
{
  static const int      grey[] = { 128, 128, 128, 255 };
  g_auto (DwTestPasses) passes = yard_at (TURNED_WALL, 160, 90);
  int                   inked = 0, on_floor = 0;

  REWRITE (passes.role[DW_ROLE_DEPTH], 3 / v);
  dw_test_quantise (passes.role[DW_ROLE_DEPTH], DW_STORAGE_U16);
  passes.role[DW_ROLE_COLOR] =
      dw_test_pass ("c", YARD_WIDTH, YARD_HEIGHT, 4, paint_bytes, grey);

  g_autofree DwColor *ink =
      dw_test_layer ("outline", &passes, "surface-color=1");

  for (int i = 0; i < YARD_SIZE; i++)
    {
      inked += ink[i].a > 0.5f;
      on_floor += ink[i].a > 0.5f && i / YARD_WIDTH > YARD_HEIGHT - 10;
    }
  g_assert_cmpint (inked, >, 100);
  g_assert_cmpint (on_floor, ==, 0);
}

/* A render's gravel is no noise, though it is as fine. */
static void
test_clean_depth_is_kept (void)
{
  for (int n = 0; n < 4; n++)
    {
      static const DwStorage storages[] = { DW_STORAGE_U8, DW_STORAGE_U16,
                                            DW_STORAGE_HALF, DW_STORAGE_FLOAT };
      g_auto (DwTestPasses)  passes = yard (OPEN);
      g_autoptr (GRand)      dice = g_rand_new_with_seed (1);
      DwPass                *pass = passes.role[DW_ROLE_DEPTH];

      REWRITE (pass,
               n < 2 ? 3 / v
                     : MIN (v * g_rand_double_range (dice, 1, 1.01), 65504));
      dw_test_quantise (pass, storages[n]);

      g_autoptr (DwScene) scene = load_depth (&passes, "");

      for (int i = 0; i < YARD_SIZE; i++)
        if (!dw_is_sky (scene->depth[i]))
          g_assert_cmpfloat (scene->depth[i], ==,
                             n < 2 ? 1 / pass->pixels[i] : pass->pixels[i]);
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/noise/estimated", test_estimated);
  g_test_add_func ("/noise/jpeg", test_jpeg);
  g_test_add_func ("/noise/video", test_video);
  g_test_add_func ("/noise/dwa", test_dwa);
  g_test_add_func ("/noise/enlarged", test_enlarged);
  g_test_add_func ("/noise/lossy-zero", test_lossy_zero);
  g_test_add_func ("/noise/terraces", test_terraces);
  g_test_add_func ("/noise/clean-depth-is-kept", test_clean_depth_is_kept);
  return dw_test_run ();
}
