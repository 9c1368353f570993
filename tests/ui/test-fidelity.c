/* The preview against the final result. */
#include "config.h"

#include "support/raycast.h"
#include "ui/sample.h"
#include "ui/shot.h"

#define LEFT 131
#define TOP 77

static const DwTestView view = { .width = 1040, .height = 620 };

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

  if (product->tag_request || product->is_matte)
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
  g_autofree DwColor *layer = dw_render_region (render, NULL, NULL, NULL);
  int                 changed = 0;

  g_assert_null (dw_sample_edit_passes (effect, passes, start, script));
  g_assert_cmpint (LEFT + dw_shot_width, <, view.width);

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
              final_code (dw_render_product (render),
                          (float[]){ top.r, top.g, top.b }[c], top.a, below),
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
  assert_shows (effect->name, &passes, "");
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
  assert_shows ("defocus", &passes, "focus=9% radius=2");
  g_assert_cmpint (dw_shot_pixel (1, 300) >> 16, >,
                   (dw_shot_pixel (60, 300) >> 16) + 20);
}

static DwFrame *
make_frame (const char *name, DwScene *scene, DwSettings *settings, DwView part)
{
  g_autoptr (DwFrameMaker) maker = dw_frame_maker_new (dw_effect_find (name));

  return dw_frame_make (maker, &(DwFrameOrder){ scene, settings, NULL, part },
                        NULL, NULL);
}

static const guint8 *
bytes_of (const DwFrame *frame)
{
  return cairo_image_surface_get_data (frame->surface);
}

static void
test_noise_repeats (void)
{
  const DwView           part = { 1.0, { 40, 30, 200, 120 } };
  g_auto (DwTestPasses)  passes = dw_test_courtyard ((DwTestView){ 320, 180 });
  g_autoptr (DwSettings) settings = dw_settings_new ();
  g_autoptr (DwScene) scene = load (dw_effect_find ("ao"), &passes, settings);
  g_autoptr (DwFrame) first = make_frame ("ao", scene, settings, part);
  const int           size = 4 * part.region.width * part.region.height;
  int                 usual;

  g_object_get (gegl_config (), "threads", &usual, NULL);
  for (int threads = 1; threads <= 4; threads += 3)
    {
      g_object_set (gegl_config (), "threads", threads, NULL);

      g_autoptr (DwFrame) again = make_frame ("ao", scene, settings, part);

      g_assert_cmpmem (bytes_of (again), size, bytes_of (first), size);
    }
  g_object_set (gegl_config (), "threads", usual, NULL);
}

/* The root mean square difference in green codes from a picture `factor` times
 * as large. */
static double
distance_from (const DwFrame *frame, const DwColor *large, int factor)
{
  const int width = cairo_image_surface_get_width (frame->surface);
  const int height = cairo_image_surface_get_height (frame->surface);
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
                   (((const guint32 *) bytes_of (frame))[i] >> 8 & 0xff),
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
  g_autoptr (DwFrame) frame =
      make_frame ("defocus", scene, settings,
                  (DwView){ 1.0 / factor, { 0, 0, 300 * size, 200 * size } });
  g_autofree DwColor *final = dw_test_render ("defocus", &passes, text, NULL);
  const double        error = distance_from (frame, final, factor);

  g_test_message ("%g codes from the result, %g from the source", error,
                  distance_from (frame, scene->color, factor));
  g_assert_cmpfloat (frame->covers.width * frame->covers.height, ==, 1.0);
  g_assert_cmpfloat (error, <, 2.0);
  g_assert_cmpfloat (error, <,
                     0.5 * distance_from (frame, scene->color, factor));
}

static void
turn_height_fog_off (void)
{
  dw_drive_settle ();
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

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  g_test_add_func ("/fidelity/past-the-crop", test_sees_past_the_crop);
  g_test_add_func ("/fidelity/noise-repeats", test_noise_repeats);
  g_test_add_func ("/fidelity/forgets-calibration", test_forgets_calibration);
  g_test_add_func ("/fidelity/fitted-blur", test_fitted_blur);
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autofree char *path =
          g_strconcat ("/fidelity/equals-result/", (*effect)->name, NULL);

      g_test_add_data_func (path, *effect, test_equals_result);
    }
  return dw_test_run ();
}
