/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The button that mends a missing pass, through GTK's own file chooser. */
#include "config.h"

#include "ui/image.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GTK's file chooser makes GLib outgrow its first table of quarks, which GLib
 * makes as it is loaded and leaks on purpose. */
const char *
__lsan_default_suppressions (void)
{
  return "leak:^call_init$";
}
#endif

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

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  g_test_add_func ("/add-pass/depth", test_add_pass);
  return dw_test_run ();
}
