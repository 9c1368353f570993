/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The preview's pixels, its scene and its worker. */
#include "config.h"

#include "ui/sample.h"
#include "ui/shot.h"

static void
follow_settings (void)
{
  dw_shot_take ();
  g_assert_cmpfloat_with_epsilon (dw_shot_share (RED), 0.25, 0.005);
  g_assert_cmpfloat_with_epsilon (dw_shot_share (WHITE), 0.75, 0.005);

  for (int step = 1; step <= 60; step++)
    dw_drive_slide ("distance", step / 100.0);
  dw_shot_take ();
  g_assert_cmpfloat_with_epsilon (dw_shot_share (RED), 0.6, 0.005);
  g_assert_cmpint (dw_sample_loads, ==, 1);
  dw_drive_cancel ();
}

static void
follow_size (void)
{
  gtk_window_resize (GTK_WINDOW (dw_drive_dialog ()), 1000, 700);
  while (gtk_widget_get_allocated_width (dw_drive_dialog ()) != 1000)
    g_main_context_iteration (NULL, TRUE);
  dw_shot_take ();
  g_assert_cmpint (dw_shot_count (dw_shot_height / 2, SURROUND), ==, 0);
  g_assert_cmpfloat_with_epsilon (dw_shot_share (RED), 0.25, 0.005);
  dw_drive_cancel ();
}

static void
pan_to_clear_corner (void)
{
  dw_drive_click ("actual-size");
  dw_drive_drag (dw_shot_preview (), 5000, 5000);
  dw_shot_take ();

  /* Depth is under 15 in the first 400 columns. */
  g_assert_cmpint (dw_shot_count (200, RED), ==, 400);
  g_assert_cmphex (dw_shot_pixel (400, 100), ==, WHITE);
  g_assert_cmphex (dw_shot_pixel (400, 0), ==, LIGHT_CHECK);
  g_assert_cmphex (dw_shot_pixel (408, 0), ==, DARK_CHECK);

  dw_drive_drag (dw_shot_preview (), -150, 0);
  dw_shot_take ();
  g_assert_cmpint (dw_shot_count (200, RED), ==, 250);

  gtk_widget_grab_focus (dw_shot_preview ());
  dw_drive_key (GDK_KEY_Right);
  dw_shot_take ();
  g_assert_cmphex (dw_shot_pixel (249 - 64, 200), ==, RED);
  g_assert_cmphex (dw_shot_pixel (250 - 64, 200), ==, WHITE);

  dw_drive_click ("fit");
  dw_shot_take ();
  g_assert_cmpfloat_with_epsilon (dw_shot_share (RED), 0.25, 0.005);
  dw_drive_cancel ();
}

static void
grow_needs (void)
{
  dw_drive_choose ("mode", "normal");
  dw_drive_wait ();
  g_assert_cmpint (dw_sample_loads, ==, 2);
  dw_drive_choose ("mode", "plain");
  dw_drive_choose ("mode", "normal");
  dw_drive_wait ();
  g_assert_cmpint (dw_sample_loads, ==, 2);
  dw_drive_cancel ();
}

static void
recover (void)
{
  g_assert_false (dw_drive_can_accept ());
  dw_drive_choose ("mode", "plain");
  dw_shot_take ();
  g_assert_true (dw_drive_can_accept ());
  g_assert_cmpstr (dw_drive_label ("problem"), ==, "");
  g_assert_cmpfloat_with_epsilon (dw_shot_share (RED), 0.25, 0.005);
  dw_drive_cancel ();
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
  dw_shot_take ();
  g_assert_cmpstr (dw_drive_label ("problem"), ==, "<b>No</b> %s");
  recover ();
}

static void
read_notes (void)
{
  dw_assert_contains (dw_drive_label ("notes"), "40");
  dw_drive_cancel ();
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
  dw_shot_take ();
  g_assert_cmpint (g_atomic_int_get (&dw_sample_endless_stopped), ==, 1);
  g_assert_cmpfloat_with_epsilon (dw_shot_share (RED), 0.5, 0.005);
  g_assert_cmpstr (dw_drive_label ("problem"), ==, "");
  dw_drive_cancel ();
}

static void
close_during_render (void)
{
  start_endless_render ();
  dw_drive_enter ("width", "5");
  gtk_window_close (GTK_WINDOW (dw_drive_dialog ()));
}

static void
zoom_with_wheel (void)
{
  const DwPoint edge = dw_shot_place (400, 500);

  for (int step = 0; step < 4; step++)
    dw_drive_wheel (dw_shot_preview (), edge, GDK_SCROLL_UP);
  dw_shot_take ();
  g_assert_cmpfloat (
      dw_viewport_zoom (dw_preview_viewport (DW_PREVIEW (dw_shot_preview ()))),
      >=, 2.0);
  g_assert_cmpfloat_with_epsilon (dw_shot_count (200, RED), edge.x, 6.0);

  for (int step = 0; step < 9; step++)
    dw_drive_wheel (dw_shot_preview (), edge, GDK_SCROLL_DOWN);
  g_assert_true (
      gtk_toggle_button_get_active (dw_drive_find (GTK_TYPE_BUTTON, "fit")));
  dw_drive_cancel ();
}

static void
split (void)
{
  dw_drive_click ("split");
  dw_shot_take ();

  const float middle = (float) dw_shot_width / 2.0f;

  g_assert_cmphex (dw_shot_at (700, 500), ==, WHITE);
  g_assert_cmphex (dw_shot_at (900, 500), ==, RED);
  dw_drive_stroke (dw_shot_preview (), (DwPoint){ middle, 200 },
                   dw_shot_place (600, 500));
  dw_shot_take ();
  g_assert_cmphex (dw_shot_at (500, 500), ==, WHITE);
  g_assert_cmphex (dw_shot_at (700, 500), ==, RED);
  dw_drive_cancel ();
}

static void
assert_checks (guint32 color)
{
  g_assert_true (color == DARK_CHECK || color == LIGHT_CHECK);
}

static void
switch_views (void)
{
  dw_drive_click ("show-layer");
  dw_shot_take ();
  g_assert_cmphex (dw_shot_at (200, 500), ==, RED);
  assert_checks (dw_shot_at (900, 500));

  dw_drive_click ("show-depth");
  dw_shot_take ();
  for (int x = 10; x < DW_SAMPLE_WIDTH; x += 395)
    g_assert_cmpfloat_with_epsilon (dw_shot_at (x, 500) & 0xff,
                                    255.0 * x / DW_SAMPLE_WIDTH, 2.0);

  /* The wall recedes to the right, so it faces right. */
  dw_drive_click ("show-normals");
  dw_shot_take ();
  g_assert_cmpint (dw_shot_at (800, 500) >> 16, >, 190);
  g_assert_cmpfloat_with_epsilon (dw_shot_at (800, 500) >> 8 & 0xff, 127.5,
                                  1.0);
  dw_drive_cancel ();
}

static void
show_data (void)
{
  /* #808080 is 0.216 in linear light. */
  dw_shot_take ();
  g_assert_cmphex (dw_shot_at (200, 500), ==, 0x373737);
  assert_checks (dw_shot_at (900, 500));
  dw_drive_cancel ();
}

static void
choose_a_frame (void)
{
  GtkWidget *slider = dw_drive_find (GTK_TYPE_SCALE, "frame");

  g_assert_true (gtk_widget_is_visible (slider));
  gtk_range_set_value (GTK_RANGE (slider), 6);
  dw_shot_take ();
  g_assert_cmpfloat_with_epsilon (dw_shot_share (RED), 0.5, 0.005);
  dw_drive_enter ("frames", "1");
  dw_shot_take ();
  g_assert_false (gtk_widget_is_visible (slider));
  g_assert_cmpfloat_with_epsilon (dw_shot_share (RED), 0.25, 0.005);
  dw_drive_cancel ();
}

static void
see_coarse_first (void)
{
  const int fine = g_atomic_int_get (&dw_sample_last_width);

  g_atomic_int_set (&dw_sample_least_width, fine);
  dw_drive_enter ("distance", "50");
  dw_drive_wait ();
  g_assert_cmpint (dw_sample_least_width, <, fine / 2);
  g_assert_cmpint (dw_sample_last_width, ==, fine);
  dw_drive_cancel ();
}

typedef struct
{
  const char *name, *settings;
  DwScript    script;
} Case;

static const Case cases[] = {
  { "follows-settings", "", follow_settings },
  { "follows-size", "", follow_size },
  { "wheel", "", zoom_with_wheel },
  { "split", "distance=90%", split },
  { "views", "", switch_views },
  { "data", "mode=data color=#808080", show_data },
  { "frames", "frames=8", choose_a_frame },
  { "coarse-first", "mode=slow", see_coarse_first },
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
move_into_the_scene (void)
{
  dw_assert_contains (dw_drive_label ("remark"), "draws nothing");
  dw_drive_enter ("distance", "20");
  dw_drive_wait ();
  g_assert_cmpstr (dw_drive_label ("remark"), ==, "");
  dw_drive_enter ("distance", "6");
  dw_drive_wait ();
  dw_assert_contains (dw_drive_label ("remark"), "draws nothing");
  dw_drive_ok ();
}

static void
test_blank (void)
{
  dw_sample_expect ("distance=5", move_into_the_scene, "distance=6");
}

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    dw_drive_add_case ("/preview", cases[i].name, &cases[i], test_case);
  g_test_add_func ("/preview/blank", test_blank);
  return dw_test_run ();
}
