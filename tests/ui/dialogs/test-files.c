/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Add Pass… and Export SVG…, through GTK's own file chooser. */
#include "config.h"

#include "core/error.h"
#include "ui/image.h"

static char *
pass_folder (gpointer data)
{
  return g_strdup (g_getenv ("DW_EXAMPLE_DIR"));
}

/* The chooser reads its folder in its own time. It gets no answer unless that
 * is the host's. */
static gboolean
answer_file_chooser (gpointer data)
{
  static gboolean   has_opened_in_folder;
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  g_autofree char  *path =
      g_build_filename (g_getenv ("DW_EXAMPLE_DIR"), "depth16.png", NULL);

  for (const GList *window = windows; window; window = window->next)
    if (GTK_IS_FILE_CHOOSER (window->data))
      {
        g_autofree char *chosen = gtk_file_chooser_get_filename (window->data);

        if (!has_opened_in_folder)
          {
            g_autofree char *folder =
                gtk_file_chooser_get_current_folder (window->data);

            has_opened_in_folder =
                g_strcmp0 (folder, g_getenv ("DW_EXAMPLE_DIR")) == 0;
            continue;
          }
        if (g_strcmp0 (chosen, path) == 0)
          {
            gtk_dialog_response (window->data, GTK_RESPONSE_ACCEPT);
            return G_SOURCE_REMOVE;
          }
        gtk_file_chooser_set_filename (window->data, path);
      }
  return G_SOURCE_CONTINUE;
}

static void
add_the_depth (void)
{
  dw_assert_contains (dw_drive_label ("problem"), "depth");
  g_assert_cmpstr (
      gtk_button_get_label (dw_drive_find (GTK_TYPE_BUTTON, "mend")), ==,
      "Add Pass…");
  g_timeout_add_full (G_PRIORITY_LOW, 500, answer_file_chooser, NULL, NULL);
  dw_drive_click ("mend");
  g_assert_cmpstr (dw_drive_label ("problem"), ==, "");
  dw_drive_ok ();
}

static void
test_add_pass (void)
{
  DwHost host = dw_image_host ();

  host.pass_folder = pass_folder;
  dw_image_clear ();
  dw_image_add ("Colour", DW_FILL_WHITE, "role=color", NULL);

  g_autofree char *result =
      dw_sample_edit_with (&dw_sample_effect, &host, "", add_the_depth);

  g_assert_cmpstr (result, ==, "");
}

static GString *exports;

static gboolean
export_svg (const DwSettings *settings, const char *file, DwJob *job,
            gpointer data, GError **error)
{
  g_autofree char *name = g_path_get_basename (file);
  g_autofree char *text = dw_settings_to_string (settings);

  g_string_append_printf (exports, "%s %s;", name, text);
  return !g_str_equal (name, "full.svg") ||
         dw_fail (error, DW_ERROR_FILE, "The disk is full.");
}

static gboolean
name_the_file (gpointer name)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *window = windows; window; window = window->next)
    if (GTK_IS_FILE_CHOOSER (window->data) &&
        gtk_widget_get_mapped (window->data))
      {
        g_assert_true (
            gtk_file_chooser_get_do_overwrite_confirmation (window->data));
        gtk_file_chooser_set_current_name (window->data, name);

        g_autofree char *chosen = gtk_file_chooser_get_filename (window->data);

        if (chosen)
          {
            gtk_dialog_response (window->data, GTK_RESPONSE_ACCEPT);
            return G_SOURCE_REMOVE;
          }
      }
  return G_SOURCE_CONTINUE;
}

/* The dialog comes back to its main loop once it has set its message. */
static gboolean
await_message (gpointer next)
{
  if (*dw_drive_label ("message") == '\0')
    return G_SOURCE_CONTINUE;
  dw_drive_next_dialog (*(DwScript *) next);
  return G_SOURCE_REMOVE;
}

static void
export_as (const char *name, DwScript then)
{
  static DwScript next;

  next = then;
  g_timeout_add_full (G_PRIORITY_LOW, 100, name_the_file, (char *) name, NULL);
  g_timeout_add_full (G_PRIORITY_LOW, 100, await_message, &next, NULL);
  gtk_button_clicked (dw_drive_find (GTK_TYPE_BUTTON, "export"));
}

static void
print_after_export (void)
{
  dw_assert_contains (dw_drive_label ("message"), "ink.svg");
  dw_drive_enter ("print-scale", "2.5");
  g_assert_cmpstr (dw_drive_label ("print-size"), ==,
                   "1000 × 500 px, in a new image");
  dw_drive_ok ();
}

static void
export_again (void)
{
  g_assert_cmpstr (dw_drive_label ("message"), ==, "The disk is full.");
  dw_drive_enter ("width", "5");
  export_as ("ink", print_after_export);
}

static void
export_in_vain (void)
{
  export_as ("full.svg", export_again);
}

static void
test_export_and_print (void)
{
  DwHost host = dw_image_host ();

  host.pass_folder = pass_folder;
  host.export_svg = export_svg;
  host.can_print = TRUE;
  exports = g_string_new (NULL);
  dw_image_clear ();
  dw_image_add ("Z", DW_FILL_RAMP, "role=depth encoding=linear near=1 far=11",
                NULL);

  g_autofree char *result = dw_sample_edit_with (
      dw_effect_find ("outline"), &host, "width=3", export_in_vain);

  g_assert_cmpstr (exports->str, ==, "full.svg width=3;ink.svg width=5;");
  g_assert_cmpstr (result, ==, "width=5 print-scale=2.5");
  g_string_free (exports, TRUE);
}

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  g_test_add_func ("/files/add-pass", test_add_pass);
  g_test_add_func ("/files/export-and-print", test_export_and_print);
  return dw_test_run ();
}
