/* The preview's pixels, its scene and its worker. */
#include "config.h"

#include "support/raycast.h"
#include "ui/sample.h"

#define RED 0xff0000
#define WHITE 0xffffff
#define SURROUND 0x333333
#define DARK_CHECK 0x666666
#define LIGHT_CHECK 0x999999

/* What the preview last drew, for the test to read. */
static cairo_surface_t *shot;
static int              shot_width, shot_height;

static GtkWidget *
preview (void)
{
  return dw_drive_find (GTK_TYPE_DRAWING_AREA, NULL);
}

static void
shoot (void)
{
  dw_drive_settle ();
  shot_width = gtk_widget_get_allocated_width (preview ());
  shot_height = gtk_widget_get_allocated_height (preview ());
  cairo_surface_destroy (shot);
  shot =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, shot_width, shot_height);

  cairo_t *cr = cairo_create (shot);

  gtk_widget_draw (preview (), cr);
  cairo_destroy (cr);
  cairo_surface_flush (shot);
}

static guint32
pixel (int x, int y)
{
  const guint32 *pixels = (guint32 *) cairo_image_surface_get_data (shot);

  return pixels[y * shot_width + x] & 0xffffff;
}

static int
count_in_row (int y, guint32 color)
{
  int count = 0;

  for (int x = 0; x < shot_width; x++)
    count += pixel (x, y) == color;
  return count;
}

static double
share_of_middle_row (guint32 color)
{
  return (double) count_in_row (shot_height / 2, color) /
         (shot_width - count_in_row (shot_height / 2, SURROUND));
}

static void
zoom (const char *name)
{
  gtk_button_clicked (dw_drive_find (GTK_TYPE_RADIO_BUTTON, name));
}

static void
cancel (void)
{
  dw_drive_press (GTK_RESPONSE_CANCEL);
}

static void
follow_settings (void)
{
  shoot ();
  g_assert_cmpfloat_with_epsilon (share_of_middle_row (RED), 0.25, 0.005);
  g_assert_cmpfloat_with_epsilon (share_of_middle_row (WHITE), 0.75, 0.005);

  for (int step = 1; step <= 60; step++)
    dw_drive_slide ("distance", step / 100.0);
  shoot ();
  g_assert_cmpfloat_with_epsilon (share_of_middle_row (RED), 0.6, 0.005);
  g_assert_cmpint (dw_sample_loads, ==, 1);
  cancel ();
}

static void
follow_size (void)
{
  gtk_window_resize (GTK_WINDOW (dw_drive_dialog ()), 1000, 640);
  while (gtk_widget_get_allocated_width (dw_drive_dialog ()) != 1000)
    g_main_context_iteration (NULL, TRUE);
  shoot ();
  g_assert_cmpint (count_in_row (shot_height / 2, SURROUND), ==, 0);
  g_assert_cmpfloat_with_epsilon (share_of_middle_row (RED), 0.25, 0.005);
  cancel ();
}

static void
pan_to_clear_corner (void)
{
  zoom ("actual-size");
  dw_drive_drag (preview (), 5000, 5000);
  shoot ();

  /* Depth is under 15 in the first 400 columns. */
  g_assert_cmpint (count_in_row (200, RED), ==, 400);
  g_assert_cmphex (pixel (400, 100), ==, WHITE);
  g_assert_cmphex (pixel (400, 0), ==, LIGHT_CHECK);
  g_assert_cmphex (pixel (408, 0), ==, DARK_CHECK);

  dw_drive_drag (preview (), -150, 0);
  shoot ();
  g_assert_cmpint (count_in_row (200, RED), ==, 250);

  gtk_widget_grab_focus (preview ());
  dw_drive_key (GDK_KEY_Right);
  shoot ();
  g_assert_cmphex (pixel (249 - 64, 200), ==, RED);
  g_assert_cmphex (pixel (250 - 64, 200), ==, WHITE);

  zoom ("fit");
  shoot ();
  g_assert_cmpfloat_with_epsilon (share_of_middle_row (RED), 0.25, 0.005);
  cancel ();
}

static void
grow_needs (void)
{
  dw_drive_choose ("mode", "normal");
  g_assert_cmpint (dw_sample_loads, ==, 2);
  dw_drive_choose ("mode", "plain");
  dw_drive_choose ("mode", "normal");
  g_assert_cmpint (dw_sample_loads, ==, 2);
  cancel ();
}

static void
recover (void)
{
  g_assert_false (dw_drive_can_accept ());
  dw_drive_choose ("mode", "plain");
  shoot ();
  g_assert_true (dw_drive_can_accept ());
  g_assert_cmpstr (dw_drive_label ("problem"), ==, "");
  g_assert_cmpfloat_with_epsilon (share_of_middle_row (RED), 0.25, 0.005);
  cancel ();
}

static void
miss_a_pass (void)
{
  dw_assert_contains (dw_drive_label ("problem"), "id");
  dw_drive_type ("width", "5");
  dw_drive_key (GDK_KEY_Return);
  g_assert_cmpint (dw_sample_loads, ==, 1);
  recover ();
}

static void
fail_to_render (void)
{
  dw_drive_choose ("mode", "refuse");
  shoot ();
  g_assert_cmpstr (dw_drive_label ("problem"), ==, "<b>No</b> %s");
  g_assert_cmpint (count_in_row (shot_height / 2, SURROUND), ==, shot_width);
  recover ();
}

static void
read_notes (void)
{
  dw_assert_contains (dw_drive_label ("notes"), "40");
  cancel ();
}

static void
start_endless_render (void)
{
  dw_drive_choose ("mode", "endless");
  while (g_atomic_int_get (&dw_sample_endless_started) == 0)
    g_usleep (1000);
}

static void
overtake_a_render (void)
{
  start_endless_render ();
  dw_drive_choose ("mode", "plain");
  dw_drive_enter ("distance", "50");
  shoot ();
  g_assert_cmpint (g_atomic_int_get (&dw_sample_endless_stopped), ==, 1);
  g_assert_cmpfloat_with_epsilon (share_of_middle_row (RED), 0.5, 0.005);
  g_assert_cmpstr (dw_drive_label ("problem"), ==, "");
  cancel ();
}

static void
close_during_render (void)
{
  start_endless_render ();
  dw_drive_enter ("width", "5");
  gtk_window_close (GTK_WINDOW (dw_drive_dialog ()));
}

typedef struct
{
  const char *name, *settings;
  DwScript    script;
} Case;

static const Case cases[] = {
  { "follows-settings", "", follow_settings },
  { "follows-size", "", follow_size },
  { "pans", "", pan_to_clear_corner },
  { "growing-needs", "", grow_needs },
  { "missing-pass", "mode=id", miss_a_pass },
  { "render-error", "", fail_to_render },
  { "notes", "mode=normal", read_notes },
  { "stale-render", "", overtake_a_render },
  { "close-during-render", "", close_during_render },
};

static void
test_case (gconstpointer data)
{
  const Case *test = data;

  dw_sample_expect (test->settings, test->script, NULL);
  g_assert_cmpint (dw_sample_endless_stopped, ==, dw_sample_endless_started);
}

static void
shoot_off_centre (void)
{
  zoom ("actual-size");
  dw_drive_drag (preview (), 5000, 5000);
  dw_drive_drag (preview (), -131, -77);
  shoot ();
  cancel ();
}

static void
assert_channel (guint32 shown, float ink, float alpha, float below)
{
  const double linear = ink * alpha + below * (1.0 - alpha);

  g_assert_cmpfloat_with_epsilon (
      (double) (shown & 0xff), 255.0 * MIN (dw_srgb_encode (linear), 1.0), 0.6);
}

static void
test_equals_result (gconstpointer data)
{
  const DwEffect       *effect = data;
  const DwTestView      view = { .width = 1100, .height = 700 };
  g_auto (DwTestPasses) passes = dw_test_courtyard (view);
  g_autofree DwColor *layer = dw_test_render (effect->name, &passes, "", NULL);
  int                 inked = 0;

  g_assert_null (dw_sample_edit_passes (effect, &passes, "", shoot_off_centre));

  for (int y = 0; y < shot_height; y++)
    for (int x = 0; x < shot_width; x++)
      {
        const size_t  index = (size_t) (y + 77) * view.width + x + 131;
        const DwColor ink = layer[index];
        const float  *below = dw_pass_pixel (passes.role[DW_ROLE_COLOR], index);

        assert_channel (pixel (x, y) >> 16, ink.r, ink.a, below[0]);
        assert_channel (pixel (x, y) >> 8, ink.g, ink.a, below[1]);
        assert_channel (pixel (x, y), ink.b, ink.a, below[2]);
        inked += ink.a > 0.0f;
      }
  g_assert_cmpint (inked, >, 1000);
}

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/preview/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autofree char *path =
          g_strconcat ("/preview/equals-result/", (*effect)->name, NULL);

      g_test_add_data_func (path, *effect, test_equals_result);
    }
  return dw_test_run ();
}
