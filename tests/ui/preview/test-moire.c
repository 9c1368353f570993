/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A screen in the preview: as dark as it is, and even, at any zoom. */
#include "config.h"

#include "ui/sample.h"
#include "ui/shot.h"

#define WIDTH 480
#define HEIGHT 320
#define TONE 0.3
#define SCREEN "gradation=yes bilevel=yes"

/* Pixels. Its soft window hides the dots, and shows what is coarser. */
#define BLOCK 32

static void
grey (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = pixel[1] = pixel[2] = (float) dw_srgb_decode (1.0 - TONE);
  pixel[3] = 1.0f;
}

static void
slope (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = 5.0f + 0.001f * (float) x;
}

static DwTestPasses
wall (void)
{
  DwTestPasses passes = { 0 };

  passes.role[DW_ROLE_COLOR] =
      dw_test_pass ("Colour", WIDTH, HEIGHT, 4, grey, NULL);
  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("Depth", WIDTH, HEIGHT, 1, slope, NULL);
  return passes;
}

static double
ink_at (cairo_surface_t *surface, int x, int y)
{
  const guint32 *pixels =
      (const guint32 *) cairo_image_surface_get_data (surface);

  return 1.0 -
         dw_srgb_decode (
             (pixels[y * cairo_image_surface_get_width (surface) + x] & 0xff) /
             255.0);
}

static double
window (int offset)
{
  return (1.0 - cos (2.0 * G_PI * offset / BLOCK)) / BLOCK;
}

/* The blocks along the diagonal of a square. */
static void
assert_even (cairo_surface_t *surface, int left, int top, int side)
{
  for (int start = 0; start + BLOCK <= side; start += 5)
    {
      double ink = 0.0;

      for (int y = 0; y < BLOCK; y++)
        for (int x = 0; x < BLOCK; x++)
          ink += window (x) * window (y) *
                 ink_at (surface, left + start + x, top + start + y);
      g_assert_cmpfloat_with_epsilon (ink, TONE, 0.01);
    }
}

static void
test_zooms (void)
{
  static const double      zooms[] = { 0.25, 0.37,    0.499, 0.5,
                                       0.57, 2.0 / 3, 0.81,  0.97 };
  static const char *const screens[] = { SCREEN " period=10", SCREEN
                                         " period=4 pattern=lines angle=0" };
  g_auto (DwTestPasses)    passes = wall ();
  g_autoptr (DwScene)      scene = dw_test_load (&passes, "", NULL);

  for (size_t n = 0; n < G_N_ELEMENTS (screens); n++)
    {
      g_autoptr (DwSettings)        settings = dw_test_settings (screens[n]);
      g_autoptr (DwPreviewRenderer) renderer =
          dw_preview_renderer_new (dw_effect_find ("tone"));

      for (size_t i = 0; i < G_N_ELEMENTS (zooms); i++)
        {
          const DwView               view = { zooms[i], { 3, 2, 75, 75 } };
          g_autoptr (DwPreviewImage) image = dw_preview_render (
              renderer, &(DwPreviewOrder){ scene, settings, NULL, view }, NULL,
              NULL);

          assert_even (image->surface, 0, 0, view.region.width);
        }
    }
}

/* What the widget draws at once, without waiting for another render. */
static cairo_surface_t *
draw_now (void)
{
  GtkWidget       *widget = dw_shot_preview ();
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, gtk_widget_get_allocated_width (widget),
      gtk_widget_get_allocated_height (widget));
  cairo_t *cr = cairo_create (surface);

  gtk_widget_draw (widget, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

static void
assert_middle_even (void)
{
  const int        side = 80;
  cairo_surface_t *surface = draw_now ();

  assert_even (surface, (cairo_image_surface_get_width (surface) - side) / 2,
               (cairo_image_surface_get_height (surface) - side) / 2, side);
  cairo_surface_destroy (surface);
}

static void
zoom_out (void)
{
  dw_drive_wait ();
  dw_preview_set_zoom (DW_PREVIEW (dw_shot_preview ()), 1.0);
  dw_drive_wait ();
  dw_preview_set_zoom (DW_PREVIEW (dw_shot_preview ()), 0.29);
  assert_middle_even ();
  dw_drive_cancel ();
}

static void
test_stale (void)
{
  g_auto (DwTestPasses) passes = wall ();

  g_assert_null (dw_sample_edit_passes (dw_effect_find ("tone"), &passes,
                                        SCREEN " period=10", zoom_out));
}

/* At 100% the page's own pixels show: 60 lpi at 600 dpi and 0° is 10 of them.
 */
static void
look_at_page (void)
{
  DwPreview *preview = DW_PREVIEW (dw_shot_preview ());

  dw_drive_wait ();
  dw_drive_enter ("print-scale", "2.5");
  dw_preview_set_zoom (preview, 0.3);
  dw_drive_wait ();
  assert_middle_even ();
  g_assert_cmpfloat_with_epsilon (
      dw_preview_from_scene (preview, (DwPoint){ 100, 0 }).x -
          dw_preview_from_scene (preview, (DwPoint){ 0, 0 }).x,
      100 * 2.5 * 0.3, 0.01);

  dw_preview_set_zoom (preview, 1.0);
  dw_shot_take ();

  int black = 0;

  for (int y = 100; y < 110; y++)
    for (int x = 100; x < 110; x++)
      {
        g_assert_cmphex (dw_shot_pixel (x, y), ==,
                         dw_shot_pixel (x + 10, y + 20));
        black += dw_shot_pixel (x, y) == 0;
      }
  g_assert_cmpfloat_with_epsilon (black, 100 * TONE, 1.01);
  dw_drive_cancel ();
}

static void
test_print_scale (void)
{
  g_auto (DwTestPasses) passes = wall ();

  g_assert_null (dw_sample_edit_passes (dw_effect_find ("tone"), &passes,
                                        SCREEN " angle=0 dpi=600 print-scale=2",
                                        look_at_page));
}

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  g_test_add_func ("/moire/zooms", test_zooms);
  g_test_add_func ("/moire/stale", test_stale);
  g_test_add_func ("/moire/print-scale", test_print_scale);
  return dw_test_run ();
}
