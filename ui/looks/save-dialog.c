/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Save Look: asks for the name. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "presets/look.h"
#include "ui/dialogs/dialog.h"
#include "ui/ui.h"

static char *
typed_name (const DwDialog *dialog)
{
  return g_strstrip (
      g_strdup (gtk_entry_get_text (dw_dialog_get (dialog, "look-name"))));
}

/* Enter saves, but replacing takes the button. */
static void
on_name_typed (const DwDialog *dialog)
{
  g_autofree char *name = typed_name (dialog);
  const gboolean   is_taken = dw_look_is_saved (name);
  g_autofree char *question =
      g_strdup_printf (_ ("You have a look called “%s”. Replace it?"), name);

  dw_dialog_set_problem (dialog, NULL);
  dw_dialog_set_text (dialog, "message", is_taken ? question : NULL);
  gtk_entry_set_activates_default (dw_dialog_get (dialog, "look-name"),
                                   !is_taken);
  g_object_set (
      gtk_dialog_get_widget_for_response (dialog->window, GTK_RESPONSE_OK),
      "label", is_taken ? _ ("Replace") : _ ("Save"), "sensitive",
      *name != '\0', NULL);
}

static void
describe (const DwDialog *dialog, const DwChain *chain, const GPtrArray *notes)
{
  g_autoptr (GString) titles = g_string_new (NULL);

  for (int i = 0; i < chain->n_steps; i++)
    g_string_append_printf (titles, "%s%s", i > 0 ? ", " : "",
                            _ (chain->steps[i].effect->title));

  g_autofree char *steps = g_strdup_printf (
      _ ("The look will hold the settings of: %s."), titles->str);
  g_autofree char *remarks = dw_notes_join (notes, " ");

  dw_dialog_set_text (dialog, "steps", steps);
  dw_dialog_set_text (dialog, "notes", remarks);
}

gboolean
dw_save_look_dialog_run (const DwChain *chain, const GPtrArray *notes)
{
  DwDialog dialog = dw_dialog_new (_ ("Save Look"), "save-dialog.ui");
  gboolean is_saved = FALSE;

  gtk_window_set_resizable (GTK_WINDOW (dialog.window), FALSE);
  gtk_widget_hide (
      gtk_dialog_get_widget_for_response (dialog.window, DW_RESPONSE_RESET));
  describe (&dialog, chain, notes);
  g_signal_connect_swapped (dw_dialog_get (&dialog, "look-name"), "changed",
                            G_CALLBACK (on_name_typed), &dialog);
  on_name_typed (&dialog);

  while (!is_saved && dw_dialog_run (&dialog))
    {
      g_autofree char   *name = typed_name (&dialog);
      g_autoptr (GError) error = NULL;

      is_saved = dw_look_save (name, chain, &error);
      dw_dialog_set_problem (&dialog, error);
    }
  dw_dialog_clear (&dialog);
  return is_saved;
}
