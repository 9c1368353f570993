/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The preview against the final result. */
#include "config.h"

#include "decode/load.h"
#include "support/raycast.h"
#include "ui/sample.h"
#include "ui/shot.h"

#define LEFT 131
#define TOP 77

static const DwTestView view = { .width = 1040, .height = 700 };

static void
shoot_off_centre (void)
{
  GtkToggleButton *handles = dw_drive_find (GTK_TYPE_BUTTON, "handles");

  gtk_toggle_button_set_active (handles, FALSE);
  dw_drive_click ("actual-size");
  dw_drive_drag (dw_shot_preview (), 5000, 5000);
  dw_drive_drag (dw_shot_preview (), -LEFT, -TOP);
  gtk_window_set_focus (GTK_WINDOW (dw_drive_dialog ()), NULL);
  dw_shot_take ();
  dw_drive_cancel ();
}

static DwScene *
load (const DwEffect *effect, DwTestPasses *passes, const DwSettings *settings)
{
  DwNeeds needs;

  g_assert_true (dw_effect_check (effect, settings, &needs, NULL));
  needs.optional |= DW_ROLE_BIT (DW_ROLE_COLOR);
  return dw_scene_load (needs, settings, dw_test_read_pass, passes, NULL, NULL);
}

/* On an opaque picture, as a code from 0 to 255. */
static double
final_code (const DwProduct *product, float top, float alpha, float below)
{
  const double blended = product->blend == DW_BLEND_ADDITION   ? below + top
                         : product->blend == DW_BLEND_MULTIPLY ? below * top
                                                               : top;

  if (dw_product_is_data (product))
    return 255.0 * dw_sat (top);
  return 255.0 *
         CLAMP (dw_srgb_encode (blended * alpha + below * (1.0 - alpha)), 0.0,
                1.0);
}

/* The script takes the settings from `start` to `text`, and shoots. */
static void
assert_shows_after (const char *name, DwTestPasses *passes, const char *start,
                    DwScript script, const char *text)
{
  const DwEffect        *effect = dw_effect_find (name);
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (DwScene)    scene = load (effect, passes, settings);
  g_autoptr (DwRender)   render =
      dw_render_new (effect, settings, scene, NULL, NULL);
  g_autofree DwColor *layer = dw_render_picture (render, 0, NULL, NULL, NULL);
  int                 changed = 0;

  g_assert_null (dw_sample_edit_passes (effect, passes, start, script));
  g_assert_cmpint (LEFT + dw_shot_width, <, view.width);
  g_assert_cmpint (TOP + dw_shot_height, <, view.height);

  for (int y = 0; y < dw_shot_height; y++)
    for (int x = 0; x < dw_shot_width; x++)
      for (int c = 0; c < 3; c++)
        {
          const size_t  index = dw_scene_index (scene, x + LEFT, y + TOP);
          const DwColor top = layer[index];
          const float   below =
              dw_pass_pixel (passes->role[DW_ROLE_COLOR], index)[c];
          const double shown = dw_shot_pixel (x, y) >> (16 - 8 * c) & 0xff;

          g_assert_cmpfloat_with_epsilon (
              shown,
              final_code (&render->product, (float[]){ top.r, top.g, top.b }[c],
                          top.a, below),
              0.6);
          changed += fabs (shown - 255.0 * dw_srgb_encode (below)) > 1.0;
        }
  g_assert_cmpint (changed, >, 1000);
}

static void
assert_shows (const char *name, DwTestPasses *passes, const char *text)
{
  assert_shows_after (name, passes, text, shoot_off_centre, text);
}

static void
test_equals_result (gconstpointer data)
{
  const DwEffect       *effect = data;
  const DwTestShape     ball = { DW_TEST_SPHERE, { 0, 0, -5 }, .radius = 1 };
  g_auto (DwTestPasses) passes = dw_test_courtyard (view);
  g_auto (DwTestPasses) object = dw_test_raycast (view, &ball, 1);

  passes.role[DW_ROLE_OBJECT_DEPTH] =
      g_steal_pointer (&object.role[DW_ROLE_DEPTH]);
  passes.role[DW_ROLE_OBJECT_COLOR] =
      g_steal_pointer (&object.role[DW_ROLE_COLOR]);
  assert_shows (effect->name, &passes,
                effect == &dw_view_effect ? "view=agx ocio=none" : "");
}

/* A near card and the farthest pixels lie just outside the crop. */
static void
card_depth (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = x < LEFT - 2  ? 1.0f
           : y < TOP - 2 ? 90.0f
                         : 8.0f + 0.002f * (float) x;
}

static void
card_color (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = x < LEFT - 2 ? 1.0f : 0.1f;
  pixel[1] = pixel[2] = (x / 16 + y / 16) % 2 ? 0.6f : 0.1f;
  pixel[3] = 1.0f;
}

static void
test_sees_past_the_crop (void)
{
  g_auto (DwTestPasses) passes = { 0 };

  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("Depth", view.width, view.height, 1, card_depth, NULL);
  passes.role[DW_ROLE_COLOR] =
      dw_test_pass ("Colour", view.width, view.height, 4, card_color, NULL);
  assert_shows ("defocus", &passes, "focus=9% radius=2 depth-empty=fill");
  g_assert_cmpint (dw_shot_pixel (1, 300) >> 16, >,
                   (dw_shot_pixel (60, 300) >> 16) + 20);
}

static DwPreviewImage *
make_image (const char *name, DwScene *scene, DwSettings *settings, DwView part)
{
  g_autoptr (DwPreviewRenderer) renderer =
      dw_preview_renderer_new (dw_effect_find (name));

  return dw_preview_render (
      renderer, &(DwPreviewOrder){ scene, settings, NULL, part }, NULL, NULL);
}

static const guint8 *
bytes_of (const DwPreviewImage *image)
{
  return cairo_image_surface_get_data (image->surface);
}

static void
test_noise_repeats (void)
{
  const DwView           part = { 1.0, { 40, 30, 200, 120 } };
  g_auto (DwTestPasses)  passes = dw_test_courtyard ((DwTestView){ 320, 180 });
  g_autoptr (DwSettings) settings = dw_settings_new ();
  g_autoptr (DwScene) scene = load (dw_effect_find ("ao"), &passes, settings);
  g_autoptr (DwPreviewImage) first = make_image ("ao", scene, settings, part);
  const int                  size = 4 * part.region.width * part.region.height;
  int                        usual;

  g_object_get (gegl_config (), "threads", &usual, NULL);
  for (int threads = 1; threads <= 4; threads += 3)
    {
      g_object_set (gegl_config (), "threads", threads, NULL);

      g_autoptr (DwPreviewImage) again =
          make_image ("ao", scene, settings, part);

      g_assert_cmpmem (bytes_of (again), size, bytes_of (first), size);
    }
  g_object_set (gegl_config (), "threads", usual, NULL);
}

/* The root mean square difference in green codes from a picture `factor` times
 * as large. */
static double
distance_from (const DwPreviewImage *image, const DwColor *large, int factor)
{
  const int width = cairo_image_surface_get_width (image->surface);
  const int height = cairo_image_surface_get_height (image->surface);
  double    squares = 0.0;

  for (int i = 0; i < width * height; i++)
    {
      const DwColor *corner =
          large + (size_t) factor * (i / width * width * factor + i % width);
      double sum = 0.0;

      for (int j = 0; j < factor * factor; j++)
        sum += corner[j / factor * width * factor + j % factor].g;
      squares +=
          pow (255.0 * MIN (dw_srgb_encode (sum / factor / factor), 1.0) -
                   (((const guint32 *) bytes_of (image))[i] >> 8 & 0xff),
               2.0);
    }
  return sqrt (squares / width / height);
}

/* 6000x4000 with a blur of 40; a fifth of that unless run with -m slow. */
static void
test_fitted_blur (void)
{
  const int             size = g_test_slow () ? 5 : 1, factor = 4;
  g_auto (DwTestPasses) passes =
      dw_test_courtyard ((DwTestView){ 1200 * size, 800 * size });
  g_autofree char       *text = g_strdup_printf ("focus=5 radius=%d", 8 * size);
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (DwScene)    scene =
      load (dw_effect_find ("defocus"), &passes, settings);
  g_autoptr (DwPreviewImage) image =
      make_image ("defocus", scene, settings,
                  (DwView){ 1.0 / factor, { 0, 0, 300 * size, 200 * size } });
  g_autofree DwColor *final = dw_test_render ("defocus", &passes, text, NULL);
  const double        error = distance_from (image, final, factor);

  g_test_message ("%g codes from the result, %g from the source", error,
                  distance_from (image, scene->color, factor));
  g_assert_cmpfloat (image->covers.width * image->covers.height, ==, 1.0);
  g_assert_cmpfloat (error, <, 2.0);
  g_assert_cmpfloat (error, <,
                     0.5 * distance_from (image, scene->color, factor));
}

static void
turn_height_fog_off (void)
{
  dw_drive_wait ();
  dw_drive_click ("height-fog");
  shoot_off_centre ();
}

/* Normals show that this view is orthographic, which shapes the noise. But
 * plain fog does not read them for a depth that is known to be planar. */
static void
test_forgets_calibration (void)
{
  g_auto (DwTestPasses) passes = dw_test_courtyard (
      (DwTestView){ view.width, view.height, .ortho_height = 8 });
  DwSettings *tag = passes.role[DW_ROLE_DEPTH]->tag;

  dw_settings_set (tag, "projection", NULL);
  dw_settings_set (tag, "ortho-height", NULL);
  assert_shows_after ("fog", &passes, "depth-radial=no noise=1 height-fog=yes",
                      turn_height_fog_off, "depth-radial=no noise=1");
}

/* A white picture, near in its top half and far in the other. From left to
 * right, its thirds are selected not at all, by a fifth, and fully. */
#define THIRD 16
#define HALF 16

static void
halves_depth (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = y < HALF ? 2.0f : 8.0f;
}

static void
white (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = pixel[1] = pixel[2] = pixel[3] = 1.0f;
}

/* `expected` is the premultiplied ARGB in the middle of each of the six parts.
 */
static void
assert_selected (const DwEffect *effect, const char *text,
                 const guint32 expected[2][3])
{
  static const guint8   thirds[] = { 0, 51, 255 };
  const int             width = 3 * THIRD, height = 2 * HALF;
  guint8               *codes = g_malloc_n (width, height);
  g_auto (DwTestPasses) passes = { 0 };

  for (int i = 0; i < width * height; i++)
    codes[i] = thirds[i % width / THIRD];
  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("Depth", width, height, 1, halves_depth, NULL);
  passes.role[DW_ROLE_COLOR] =
      dw_test_pass ("Colour", width, height, 4, white, NULL);

  g_autoptr (GBytes) selection =
      g_bytes_new_take (codes, (gsize) width * height);
  g_autoptr (DwSettings)        settings = dw_test_settings (text);
  g_autoptr (DwScene)           scene = load (effect, &passes, settings);
  g_autoptr (DwPreviewRenderer) renderer = dw_preview_renderer_new (effect);
  const DwView                  whole = { 1.0, { 0, 0, width, height } };
  g_autoptr (DwPreviewImage)    image = dw_preview_render (
         renderer, &(DwPreviewOrder){ scene, settings, selection, whole }, NULL,
         NULL);
  const guint32 *pixels = (const guint32 *) bytes_of (image);

  for (int y = HALF / 2; y < height; y += HALF)
    for (int x = THIRD / 2; x < width; x += THIRD)
      g_assert_cmphex (pixels[y * width + x], ==,
                       expected[y / HALF][x / THIRD]);
}

/* The matte is 1 in the near half and 0 in the far one. */
static void
test_selected_matte (void)
{
  /* White outside the selection, so the far half keeps an alpha of 1, 0.8, 0.
   */
  static const guint32 masked[2][3] = {
    { 0xffffffff, 0xffffffff, 0xffffffff },
    { 0xffffffff, 0xcccccccc, 0x00000000 },
  };

  /* Black outside it, so the near half is 0, 0.2, 1. Red of half the rest
   * leaves a green and blue of 0.5, 0.6, 1, which are 188, 203, 255 in sRGB. */
  static const guint32 tinted[2][3] = {
    { 0xffffbcbc, 0xffffcbcb, 0xffffffff },
    { 0xffffbcbc, 0xffffbcbc, 0xffffbcbc },
  };
  const DwEffect *mask = dw_effect_find ("mask");

  assert_selected (mask, "near=1 far=5 output=layer-mask", masked);
  assert_selected (mask, "near=1 far=5 output=channel", tinted);
  assert_selected (mask, "near=1 far=5 output=selection", tinted);
}

/* A red slice everywhere, and over its near half a blue one. */
static void
render_slices (const void *state, const DwScene *scene, const DwBand *band)
{
  for (size_t i = 0; i < dw_band_size (band); i++)
    {
      const int y = band->area.y + (int) (i / band->area.width);

      band->pixels[i] = band->picture == 0 ? (DwColor){ 1, 0, 0, 1 }
                                           : (DwColor){ 0, 0, 1, y < HALF };
    }
}

static DwProduct
describe_slices (const void *state, const DwScene *scene)
{
  return (DwProduct){ DW_PRODUCT_SLICES, DW_BLEND_REPLACE, .n_pictures = 2 };
}

static void
test_selected_slices (void)
{
  /* A fifth of red on white is (1, 0.8, 0.8), and a fifth of blue on that is
   * (0.8, 0.64, 0.84): 231, 209, 236 in sRGB. Fading the two slices as one
   * would give (0.8, 0.8, 1). */
  static const guint32 expected[2][3] = {
    { 0xffffffff, 0xffe7d1ec, 0xff0000ff },
    { 0xffffffff, 0xffffe7e7, 0xffff0000 },
  };
  DwEffect slices = dw_sample_effect;

  slices.prepare = NULL;
  slices.render = render_slices;
  slices.describe = describe_slices;
  assert_selected (&slices, "", expected);
}

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  g_test_add_func ("/fidelity/past-the-crop", test_sees_past_the_crop);
  g_test_add_func ("/fidelity/noise-repeats", test_noise_repeats);
  g_test_add_func ("/fidelity/forgets-calibration", test_forgets_calibration);
  g_test_add_func ("/fidelity/fitted-blur", test_fitted_blur);
  g_test_add_func ("/fidelity/selected/matte", test_selected_matte);
  g_test_add_func ("/fidelity/selected/slices", test_selected_slices);
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    if (*effect != &dw_mend_effect) /* whose picture is clear */
      dw_drive_add_case ("/fidelity/equals-result", (*effect)->name, *effect,
                         test_equals_result);
  return dw_test_run ();
}
