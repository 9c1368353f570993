/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The gallery and Save Look, on a white picture. */
#include "config.h"

#include <glib/gstdio.h>

#include "core/error.h"
#include "presets/look.h"
#include "ui/image.h"
#include "ui/shot.h"

/* Red from the middle of the depth range on, which is the picture's right. */
#define CURTAIN                                                               \
  "version=1 title='<b>Curtain' fog mode=linear start=49% end=51% color=red " \
  "control key=tint drives=fog.color"

/* Half of the light is 188 in sRGB. */
#define HALF_RED 0xffbcbc

static int    n_loads, n_applied;
static DwHost image_host;
static char  *last_reading;

static char *
looks_folder (void)
{
  return g_build_filename (g_get_user_config_dir (), "depthwright/looks", NULL);
}

static void
write_look (const char *name, const char *text)
{
  g_autofree char *folder = looks_folder ();
  g_autofree char *path = g_strconcat (folder, "/", name, ".txt", NULL);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static DwScene *
load_scene (DwNeeds needs, const DwSettings *settings, gpointer data,
            GError **error)
{
  n_loads++;
  g_free (last_reading);
  last_reading = dw_settings_to_string (settings);
  return image_host.load_scene (needs, settings, data, error);
}

static DwHost
host_with (gboolean has_depth)
{
  DwHost host = image_host = dw_image_host ();

  dw_image_clear ();
  dw_image_add ("Colour", DW_FILL_WHITE, "role=color", NULL);
  if (has_depth)
    dw_image_add ("Z", DW_FILL_RAMP,
                  "role=depth encoding=linear near=0 far=10 invert=no "
                  "radial=no transfer=linear",
                  NULL);
  host.load_scene = load_scene;
  n_loads = n_applied = 0;
  return host;
}

static void
expect (const DwHost *host, const char *before, DwScript script,
        const char *after)
{
  g_autoptr (DwSettings) opening = dw_test_settings (before);

  dw_drive_next_dialog (script);

  g_autoptr (DwSettings) chosen = dw_gallery_run (opening, host);
  g_autofree char       *text = chosen ? dw_settings_to_string (chosen) : NULL;

  g_assert_cmpstr (text, ==, after);
}

static void
choose (const char *name)
{
  gtk_flow_box_select_child (dw_drive_find (GTK_TYPE_FLOW_BOX, "shelf"),
                             dw_drive_find (GTK_TYPE_FLOW_BOX_CHILD, name));
  dw_drive_wait ();
}

static GtkImage *
await_thumbnail (const char *name)
{
  GtkImage *image = dw_drive_find (GTK_TYPE_IMAGE, name);

  while (gtk_image_get_storage_type (image) == GTK_IMAGE_EMPTY)
    g_main_context_iteration (NULL, TRUE);
  return image;
}

/* In its middle row, at a share of its width. */
static guint32
thumbnail_color (const char *name, double across)
{
  cairo_surface_t *surface = NULL;

  g_object_get (await_thumbnail (name), "surface", &surface, NULL);
  g_assert_nonnull (surface);

  const int      width = cairo_image_surface_get_width (surface);
  const guint32 *pixels = (guint32 *) cairo_image_surface_get_data (surface);
  const guint32  color =
      pixels[cairo_image_surface_get_height (surface) / 2 * width +
             (int) (across * width)];

  cairo_surface_destroy (surface);
  return color & 0xffffff;
}

static guint32
right_of_preview (void)
{
  dw_shot_take ();
  return dw_shot_pixel (dw_shot_width / 2 + 100, dw_shot_height / 2);
}

static void
browse (void)
{
  GtkRequisition least;

  g_assert_cmphex (thumbnail_color ("curtain", 0.25), ==, WHITE);
  g_assert_cmphex (thumbnail_color ("curtain", 0.75), ==, RED);
  g_assert_false (
      gtk_widget_is_visible (dw_drive_find (GTK_TYPE_BUTTON, "replace")));

  choose ("curtain");
  g_assert_cmpstr (dw_drive_label ("title"), ==, "<b>Curtain");
  g_assert_cmphex (right_of_preview (), ==, RED);
  dw_drive_enter ("strength", "0.5");
  g_assert_cmphex (right_of_preview (), ==, HALF_RED);

  choose ("comic");
  g_assert_cmpstr (dw_drive_number ("strength"), ==, "1");
  choose ("curtain");
  g_assert_cmphex (right_of_preview (), ==, HALF_RED);
  g_assert_cmpint (n_loads, ==, 1);

  gtk_widget_get_preferred_size (dw_drive_dialog (), &least, NULL);
  g_assert_cmpint (least.width, <=, 1280);
  g_assert_cmpint (least.height, <=, 680);
  dw_drive_ok ();
}

static void
test_browse (void)
{
  const DwHost host = host_with (TRUE);

  expect (&host, "name=gone width=3 fov=30", browse,
          "name=curtain strength=0.5 fov=30 replace=yes");
}

static void
use_keys (void)
{
  g_assert_cmphex (right_of_preview (), ==, 0x0000ff);
  dw_drive_press (DW_RESPONSE_RESET);
  g_assert_cmphex (right_of_preview (), ==, RED);

  /* Which look is above it depends on the number of built-in ones. */
  dw_drive_key (GDK_KEY_Up);
  g_assert_cmpstr (dw_drive_label ("title"), !=, "<b>Curtain");
  dw_drive_key (GDK_KEY_Down);
  dw_drive_wait ();
  dw_drive_key (GDK_KEY_Return);
}

static void
test_keys (void)
{
  const DwHost host = host_with (TRUE);

  expect (&host, "name=curtain tint=blue", use_keys,
          "name=curtain replace=yes");
}

static gboolean
fail_once (const DwSettings *settings, DwJob *job, gpointer data,
           GError **error)
{
  return n_applied++ > 0 || dw_fail (error, DW_ERROR_FILE, "No room.");
}

static void
try_again (void)
{
  g_assert_cmpstr (dw_drive_label ("message"), ==, "No room.");
  g_assert_cmphex (right_of_preview (), ==, RED);
  dw_drive_ok ();
}

static gboolean
await_failure (gpointer data)
{
  if (n_applied == 0)
    return G_SOURCE_CONTINUE;
  dw_drive_next_dialog (try_again);
  return G_SOURCE_REMOVE;
}

static void
keep_the_old_look (void)
{
  g_assert_cmpstr (dw_drive_label ("replaced"), ==, "Replace “my_look”");
  g_assert_cmpstr (last_reading, ==, "replace=yes");
  dw_drive_click ("replace");
  g_assert_cmpstr (last_reading, ==, "replace=no");
  g_timeout_add (10, await_failure, NULL);
  dw_drive_ok ();
}

static void
test_replace (void)
{
  DwHost host = host_with (TRUE);

  host.edited_layer = "my_look";
  host.apply = fail_once;
  expect (&host, "name=curtain", keep_the_old_look, "name=curtain replace=no");
  g_assert_cmpint (n_applied, ==, 2);
}

static void
meet_bad_looks (void)
{
  GtkWidget *scroller = dw_drive_find (GTK_TYPE_SCROLLED_WINDOW, "scroller");
  GtkWidget *card = dw_drive_find (GTK_TYPE_FLOW_BOX_CHILD, "torn");
  int        bottom;

  gtk_widget_translate_coordinates (
      card, scroller, 0, gtk_widget_get_allocated_height (card), NULL, &bottom);
  g_assert_cmpint (bottom, <=, gtk_widget_get_allocated_height (scroller));

  dw_assert_contains (dw_drive_label ("problem"), "colr");
  g_assert_false (dw_drive_can_accept ());
  g_assert_cmpint (gtk_image_get_storage_type (await_thumbnail ("misty")), ==,
                   GTK_IMAGE_ICON_NAME);

  dw_drive_click ("delete");
  dw_drive_click ("confirm-delete");
  g_assert_false (dw_look_is_saved ("torn"));
  g_assert_true (dw_drive_can_accept ());
  g_assert_false (
      gtk_widget_is_visible (dw_drive_find (GTK_TYPE_BUTTON, "delete")));

  choose ("misty");
  dw_assert_contains (dw_drive_label ("problem"), "Mist");
  g_assert_true (
      gtk_widget_is_visible (dw_drive_find (GTK_TYPE_BUTTON, "mend")));
  dw_drive_cancel ();
}

static void
test_bad_looks (void)
{
  const DwHost host = host_with (TRUE);

  write_look ("torn", "version=1 fog colr=red");
  write_look ("misty", "version=1 fog mode=mist");
  expect (&host, "name=torn", meet_bad_looks, NULL);
  g_assert_true (dw_look_delete ("misty", NULL));
}

static void
miss_the_depth (void)
{
  dw_assert_contains (dw_drive_label ("problem"), "no depth pass");
  g_assert_true (
      gtk_widget_is_visible (dw_drive_find (GTK_TYPE_BUTTON, "mend")));
  g_assert_false (dw_drive_can_accept ());
  choose ("curtain");
  g_assert_false (dw_drive_can_accept ());
  dw_drive_cancel ();
}

static void
test_no_depth (void)
{
  const DwHost host = host_with (FALSE);

  expect (&host, "", miss_the_depth, NULL);
}

static void
name_it (void)
{
  GtkEntry *entry = dw_drive_find (GTK_TYPE_ENTRY, "look-name");

  dw_assert_contains (dw_drive_label ("steps"), "Fog");
  g_assert_false (dw_drive_can_accept ());
  gtk_entry_set_text (entry, "curtain");
  dw_assert_contains (dw_drive_label ("message"), "Replace it?");
  g_assert_false (gtk_entry_get_activates_default (entry));
  gtk_entry_set_text (entry, " new ");
  g_assert_cmpstr (dw_drive_label ("message"), ==, "");
  dw_drive_ok ();
}

static void
test_save (void)
{
  g_autoptr (DwLook) look = dw_look_load ("curtain", NULL);

  dw_drive_next_dialog (name_it);
  g_assert_true (dw_save_look_dialog_run (look->chain, NULL));

  g_autoptr (DwLook) saved = dw_look_load ("new", NULL);

  g_assert_cmpstr (dw_settings_get (saved->chain->steps[0].settings, "color"),
                   ==, "red");
  g_assert_true (dw_look_delete ("new", NULL));
}

/* Other tests share the configuration folder, and list its looks. */
int
main (int argc, char **argv)
{
  g_autofree char *config = g_dir_make_tmp (NULL, NULL);

  g_setenv ("XDG_CONFIG_HOME", config, TRUE);
  dw_drive_init (&argc, &argv);
  write_look ("curtain", CURTAIN);
  g_test_add_func ("/gallery/browse", test_browse);
  g_test_add_func ("/gallery/keys", test_keys);
  g_test_add_func ("/gallery/replace", test_replace);
  g_test_add_func ("/gallery/bad-looks", test_bad_looks);
  g_test_add_func ("/gallery/no-depth", test_no_depth);
  g_test_add_func ("/gallery/save", test_save);

  const int        status = dw_test_run ();
  g_autofree char *folder = looks_folder ();
  g_autofree char *parent = g_path_get_dirname (folder);

  dw_look_delete ("curtain", NULL);
  g_rmdir (folder);
  g_rmdir (parent);
  g_rmdir (config);
  return status;
}
