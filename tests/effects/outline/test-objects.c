/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lines by object and by kind, on a box that stands on a floor. */
#include "config.h"

#include "effects/outline/ink.h"

/* At 20 pixels to a unit, and seen from 30° above. Of the box's upright edges
 * only two show. A ball hides a part of the right one. */
static DwTestPasses
box_on_floor (void)
{
  const DwTestShape shapes[] = {
    { DW_TEST_PLANE, { 0, -1.7321, -21 }, .normal = { 0, 0.8660, 0.5 } },
    { DW_TEST_BOX,
      { 0, 0, -20 },
      .size = { 4, 4, 4 },
      .rotation = { 30, 0, 0 } },
    { DW_TEST_SPHERE, { 2.5, 0, -12 }, .radius = 1 },
  };
  return dw_test_raycast ((DwTestView){ 160, 160, .ortho_height = 8 }, shapes,
                          3);
}

/* The rows of the box's level edges: 80 − 40 (±cos 30° ± sin 30°). */
enum
{
  BACK_ROW = 25,
  RIDGE_ROW = 65,
  FOOT_ROW = 135,
};

static void
assert_widths (const char *settings, double back, double ridge, double foot,
               double ball)
{
  g_auto (DwTestPasses) passes = box_on_floor ();
  g_auto (Ink)          drawn = ink_draw (&passes, settings);
  const GeglRectangle   cuts[] = { { 70, BACK_ROW - 8, 1, 16 },
                                   { 70, RIDGE_ROW - 8, 1, 16 },
                                   { 70, FOOT_ROW - 8, 1, 16 },
                                   { 102, 80, 16, 1 } };
  const double          widths[] = { back, ridge, foot, ball };

  g_test_message ("%s", settings);
  for (size_t i = 0; i < G_N_ELEMENTS (cuts); i++)
    g_assert_cmpfloat_with_epsilon (ink_sum (&drawn, &cuts[i]), widths[i],
                                    0.15);
}

static void
test_widths (void)
{
  assert_widths ("contour-width=2", 4, 2, 4, 4);
  assert_widths ("exclude=2", 0, 0, 0, 2);
  assert_widths ("exclude=1", 2, 2, 2, 2); /* the foot is the box's */
  assert_widths ("contour-only=*", 2, 0, 2, 2);
  assert_widths ("bold=2 bold-width=3 fine=3", 6, 6, 6, 1);
}

/* Ranks that lie one pixel to the right of the depth. */
static void
shifted_pixel (int x, int y, float *pixel, gconstpointer ids)
{
  pixel[0] = dw_rank (
      (guint32) ((const DwPass *) ids)->pixels[y * 160 + MAX (x - 1, 0)], 1);
  pixel[1] = pixel[2] = dw_rank (0, 0);
}

static void
test_no_crumbs (void)
{
  g_auto (DwTestPasses) passes = box_on_floor ();

  passes.role[DW_ROLE_MATERIAL] = dw_test_pass (
      "materials", 160, 160, 3, shifted_pixel, passes.role[DW_ROLE_ID]);
  passes.role[DW_ROLE_MATERIAL]->names =
      g_strsplit ("|Tile|Oak|Rubber", "|", -1);
  dw_test_passes_drop (&passes, DW_ROLE_ID);

  g_auto (Ink) drawn = ink_draw (&passes, "exclude=oak,R*");

  g_assert_cmpfloat (ink_sum (&drawn, NULL), ==, 0);
}

static void
test_refusals (void)
{
  g_auto (DwTestPasses) passes = box_on_floor ();
  g_autoptr (GError)    unknown = NULL, missing = NULL;

  g_assert_null (dw_test_render ("outline", &passes, "bold=Cat", &unknown));
  dw_assert_error (unknown, DW_ERROR_SETTING, "“Cat”. Correct bold=");
  dw_test_passes_drop (&passes, DW_ROLE_ID);
  g_assert_null (dw_test_render ("outline", &passes, "exclude=2", &missing));
  dw_assert_error (missing, DW_ERROR_MISSING_PASS, "“exclude” needs");
}

static void
test_colors (void)
{
  g_auto (DwTestPasses) passes = box_on_floor ();
  g_auto (Ink)          drawn = ink_draw (
               &passes, "width=4 ids=no color=#0000ffcc crease-color=#ff000066");
  const DwColor back = drawn.pixels[BACK_ROW * 160 + 80],
                ridge = drawn.pixels[RIDGE_ROW * 160 + 80];

  g_assert_true (back.b > 0.99f && back.r < 0.01f && ridge.r > 0.99f &&
                 ridge.b < 0.01f);
  g_assert_cmpfloat_with_epsilon (back.a, 0.8, 0.01);
  g_assert_cmpfloat_with_epsilon (ridge.a, 0.4, 0.01);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/objects/widths", test_widths);
  g_test_add_func ("/objects/no-crumbs", test_no_crumbs);
  g_test_add_func ("/objects/refusals", test_refusals);
  g_test_add_func ("/objects/colors", test_colors);
  return dw_test_run ();
}
