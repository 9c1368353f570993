/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/dialog.h"

#include <glib/gi18n-lib.h>
#include <gtk/gtk.h>

#include "core/settings/role.h"

#define AUTO "auto"

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *patterns)
{
  GtkFileFilter *filter = gtk_file_filter_new ();
  g_auto (GStrv) list = g_strsplit (patterns, " ", -1);

  gtk_file_filter_set_name (filter, name);
  for (char **pattern = list; *pattern; pattern++)
    {
      g_autofree char *upper = g_ascii_strup (*pattern, -1);

      gtk_file_filter_add_pattern (filter, *pattern);
      gtk_file_filter_add_pattern (filter, upper);
    }
  gtk_file_chooser_add_filter (chooser, filter);
}

static void
add_roles (GtkFileChooser *chooser)
{
  const char *names[DW_N_ROLES + 2] = { AUTO };
  const char *labels[DW_N_ROLES + 2] = { _ ("What the file says") };

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      names[role + 1] = dw_role_name (role);
      labels[role + 1] = dw_role_label (role);
    }
  gtk_file_chooser_add_choice (chooser, "role", _ ("Add as"), names, labels);
  gtk_file_chooser_set_choice (chooser, "role", AUTO);
}

static gboolean
is_accepted (GtkWidget *dialog)
{
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
  return gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT;
}

/* No main loop runs while the file is read, to take the window away. */
static void
close_now (GtkWidget *dialog)
{
  gtk_widget_destroy (dialog);
  gdk_display_flush (gdk_display_get_default ());
}

char *
dw_import_dialog_choose_file (const char *title, const char *folder,
                              gboolean asks_role, DwSettings *settings)
{
  GtkWidget *dialog = gtk_file_chooser_dialog_new (
      title, NULL, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Cancel"),
      GTK_RESPONSE_CANCEL, _ ("_Open"), GTK_RESPONSE_ACCEPT, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);

  add_filter (chooser, _ ("Renders, passes and photos"),
              "*.exr *.png *.tif *.tiff *.jpg *.jpeg *.pgm *.ppm *.pfm *.cxr "
              "*.hdr *.webp *.tga *.bmp *.heic *.heif *.hif *.npy *.npz");
  add_filter (chooser, _ ("All files"), "*");
  if (asks_role)
    add_roles (chooser);
  if (folder)
    gtk_file_chooser_set_current_folder (chooser, folder);

  /* GTK's own size puts the buttons below a screen that is 768 pixels high. */
  gtk_window_set_position (GTK_WINDOW (dialog), GTK_WIN_POS_CENTER_ALWAYS);
  gtk_widget_show (dialog);
  gtk_window_resize (GTK_WINDOW (dialog), 900, 600);

  char *file =
      is_accepted (dialog) ? gtk_file_chooser_get_filename (chooser) : NULL;
  const char *role =
      asks_role ? gtk_file_chooser_get_choice (chooser, "role") : AUTO;

  if (g_strcmp0 (role, AUTO) != 0)
    dw_settings_set (settings, "role", role);
  close_now (dialog);
  return file;
}

gboolean
dw_import_dialog_choose (const char *title, const char *question, GStrv choices,
                         const char *usual, const char *key,
                         DwSettings *settings)
{
  if (!choices || g_strv_length (choices) < 2)
    return TRUE;

  GtkWidget *dialog = gtk_message_dialog_new (NULL, 0, GTK_MESSAGE_QUESTION,
                                              GTK_BUTTONS_NONE, "%s", question);
  GtkWidget *list = gtk_combo_box_text_new ();

  for (char **choice = choices; *choice; choice++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (list), *choice, *choice);
  gtk_combo_box_set_active_id (GTK_COMBO_BOX (list), usual);
  gtk_container_add (GTK_CONTAINER (gtk_message_dialog_get_message_area (
                         GTK_MESSAGE_DIALOG (dialog))),
                     list);
  gtk_widget_show (list);
  gtk_window_set_title (GTK_WINDOW (dialog), title);
  gtk_dialog_add_buttons (GTK_DIALOG (dialog), _ ("_Cancel"),
                          GTK_RESPONSE_CANCEL, _ ("_Open"), GTK_RESPONSE_ACCEPT,
                          NULL);

  const gboolean accepted = is_accepted (dialog);

  dw_settings_set (settings, key,
                   gtk_combo_box_get_active_id (GTK_COMBO_BOX (list)));
  close_now (dialog);
  return accepted;
}
