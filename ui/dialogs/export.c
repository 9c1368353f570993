/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/dialogs/export.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "ui/dialogs/progress.h"

#define SUFFIX ".svg"

typedef struct
{
  const DwHost *host;
  const char   *file;
} Export;

static void
suggest (GtkFileChooser *chooser, const DwHost *host, const char *name,
         const char *last)
{
  g_autofree char *folder = last                ? g_path_get_dirname (last)
                            : host->pass_folder ? host->pass_folder (host->data)
                                                : NULL;
  g_autofree char *base = last ? g_filename_display_basename (last)
                               : g_strconcat (name, SUFFIX, NULL);

  if (folder)
    gtk_file_chooser_set_current_folder (chooser, folder);
  gtk_file_chooser_set_current_name (chooser, base);
}

static char *
choose (GtkWindow *parent, const DwHost *host, const char *name,
        const char *last)
{
  g_autoptr (GtkFileChooserNative) native = gtk_file_chooser_native_new (
      _ ("Export SVG"), parent, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);
  GtkFileFilter  *filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, "SVG");
  gtk_file_filter_add_pattern (filter, "*" SUFFIX);
  gtk_file_chooser_add_filter (chooser, filter);
  gtk_file_chooser_set_do_overwrite_confirmation (chooser, TRUE);
  suggest (chooser, host, name, last);
  return gtk_native_dialog_run (GTK_NATIVE_DIALOG (native)) ==
                 GTK_RESPONSE_ACCEPT
             ? gtk_file_chooser_get_filename (chooser)
             : NULL;
}

static gboolean
has_suffix (const char *file)
{
  g_autofree char *lower = g_ascii_strdown (file, -1);

  return g_str_has_suffix (lower, SUFFIX);
}

/* A name gets the suffix that it lacks. The chooser has not asked about a file
 * of that longer name, so if there is one, it opens again to do so. */
static char *
ask_for_file (GtkWindow *parent, const DwHost *host, const char *name,
              const char *last)
{
  g_autofree char *longer = NULL;

  do
    {
      g_autofree char *file =
          choose (parent, host, name, longer ? longer : last);

      if (!file || has_suffix (file))
        return g_steal_pointer (&file);
      g_free (longer);
      longer = g_strconcat (file, SUFFIX, NULL);
    }
  while (g_file_test (longer, G_FILE_TEST_EXISTS));
  return g_steal_pointer (&longer);
}

static gboolean
write_file (const DwSettings *settings, DwJob *job, gpointer data,
            GError **error)
{
  const Export *export = data;

  return export->host->export_svg (settings, export->file, job,
                                   export->host->data, error);
}

void
dw_export_run (const DwDialog *dialog, const DwHost *host, const char *name,
               const DwSettings *settings, char **file, gboolean *is_closed)
{
  char *chosen = ask_for_file (GTK_WINDOW (dialog->window), host, name, *file);

  if (!chosen)
    return;
  g_free (*file);
  *file = chosen;

  g_autoptr (GError) error = NULL;
  g_autofree char   *shown = g_filename_display_name (chosen);
  g_autofree char *news = g_strdup_printf (_ ("Exported to “%s”."), shown);

  if (dw_progress_run (dialog, write_file, settings, &(Export){ host, chosen },
                       is_closed, &error))
    dw_dialog_set_text (dialog, "message", news);
  else if (!g_error_matches (error, DW_ERROR, DW_ERROR_CANCELLED))
    dw_dialog_set_text (dialog, "message", error->message);
}
