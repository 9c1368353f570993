/* One scene, stored in different ways, gives one result. */
#include "config.h"

#include "decoding.h"

static void
test_precisions (void)
{
  static const DwStorage storages[] = { DW_STORAGE_U8, DW_STORAGE_U16,
                                        DW_STORAGE_FLOAT };

  /* A wall at 1 in a range of 2, saved raw or with the curve, in each kind of
   * image. */
  for (int i = 0; i < 24; i++)
    {
      const gboolean is_curved = i & 1, is_linear_image = i & 2, is_rgb = i & 4;
      const int      code = is_curved ? 188 : 128;
      const int      bytes[] = { code, code, code, 255 };
      const float    number = (float) code / 255;
      DwPass        *pass = is_rgb
                                ? dw_test_pass ("z", 4, 4, 4, paint_bytes, bytes)
                                : dw_test_pass ("z", 4, 4, 1, paint_number, &number);
      g_auto (DwTestPasses) passes = { { NULL, pass } };

      pass->is_file = FALSE;
      pass->transfer = is_linear_image ? DW_TRANSFER_LINEAR : DW_TRANSFER_SRGB;
      for (size_t n = 0; n < 16u * pass->channels && is_linear_image; n++)
        pass->pixels[n] = (float) dw_srgb_decode (pass->pixels[n]);
      dw_test_quantise (pass, storages[i / 8]);

      g_autoptr (DwScene) scene = load (
          &passes, is_curved ? "depth-near=0 depth-far=2 depth-transfer=linear"
                             : "depth-near=0 depth-far=2 depth-transfer=srgb");

      g_assert_cmpfloat_with_epsilon (scene->depth[5], 1, 0.02);
    }
}

static void
test_same_outline (void)
{
  static const char *keys[] = {
    "", "depth-encoding=inverse depth-near=1",
    "depth-encoding=linear depth-near=0 depth-far=4096",
    "depth-encoding=linear depth-near=0 depth-far=4096 depth-invert=yes"
  };
  g_autofree DwColor *first = NULL;

  for (size_t k = 0; k < G_N_ELEMENTS (keys); k++)
    {
      g_auto (DwTestPasses) passes = courtyard (160, 90);
      DwPass               *pass = passes.role[DW_ROLE_DEPTH];
      int                   inked = 0, different = 0;

      REWRITE (pass, k == 0 ? v : k == 1 ? 1 / v : MIN (v / 4096, 1));
      REWRITE (pass, k == 3 ? 1 - v : v);

      g_autofree DwColor *ink =
          dw_test_render ("outline", &passes, keys[k], NULL);

      first = first ? first : g_memdup2 (ink, sizeof *ink * 160 * 90);
      for (int i = 0; i < 160 * 90; i++)
        {
          inked += first[i].a > 0.5f;
          different += fabsf (ink[i].a - first[i].a) > 0.5f;
        }
      g_assert_cmpint (different, <, inked / 50);
    }
}

/* With a ramp's ends unknown, the slopes are wrong but still lean right. */
static void
test_flip_on_distorted_depth (void)
{
  static const DwTestShape ball = { DW_TEST_SPHERE,
                                    { 0, 0, -5 },
                                    .radius = 1.5 };
  g_auto (DwTestPasses)    passes =
      dw_test_raycast ((DwTestView){ 96, 96 }, &ball, 1);

  REWRITE (passes.role[DW_ROLE_DEPTH], (v - 3.4) / 2);
  REWRITE (passes.role[DW_ROLE_NORMAL], i % 3 == 1 ? -v : v);
  dw_test_quantise (passes.role[DW_ROLE_DEPTH], DW_STORAGE_U8);

  g_autoptr (DwScene) scene = load (&passes, "");

  g_assert_cmpfloat (scene->normal[20 * 96 + 48].y, >, 0.4);
  dw_assert_contains (scene->readings[DW_ROLE_NORMAL], "Y flipped");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/readings/precisions", test_precisions);
  g_test_add_func ("/readings/same-outline", test_same_outline);
  g_test_add_func ("/readings/flip-on-distorted-depth",
                   test_flip_on_distorted_depth);
  return dw_test_run ();
}
