/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/dialogs/offers.h"

#include "core/error.h"
#include "ui/dialogs/progress.h"

#define OFFER "dw-offer"

typedef struct
{
  const DwHost  *host;
  const DwOffer *offer;
  GPtrArray     *notes;
} Taking;

static gboolean
take (const DwSettings *settings, DwJob *job, gpointer data, GError **error)
{
  const Taking *taking = data;

  return taking->host->take_offer (taking->offer, taking->notes,
                                   taking->host->data, error);
}

static void
on_clicked (GObject *button, DwOffers *offers)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError)    error = NULL;
  Taking   taking = { offers->host, g_object_get_data (button, OFFER), notes };
  gboolean is_closed;

  dw_progress_run (offers->dialog, take, NULL, &taking, &is_closed, &error);
  if (error)
    dw_dialog_set_problem (offers->dialog, error);
  else
    offers->on_taken (offers->data);

  g_autofree char *text = dw_notes_join (error ? NULL : notes, " ");

  dw_dialog_set_text (offers->dialog, "message", text);
}

static void
add_buttons (DwOffers *offers, GtkWidget *box)
{
  for (guint i = 0; i < offers->list->len; i++)
    {
      DwOffer *offer = offers->list->pdata[i];

      if (!offer->label)
        continue;

      GtkWidget *button = g_object_new (
          GTK_TYPE_BUTTON, "name", "offer", "label", offer->label,
          "use-underline", TRUE, "visible", TRUE, "parent", box, NULL);

      dw_add_class (button, GTK_STYLE_CLASS_SUGGESTED_ACTION);
      g_object_set_data (G_OBJECT (button), OFFER, offer);
      g_signal_connect (button, "clicked", G_CALLBACK (on_clicked), offers);
    }
}

void
dw_offers_show (DwOffers *offers, gboolean lacks_depth)
{
  const DwHost    *host = offers->host;
  GtkWidget       *box = dw_dialog_get (offers->dialog, "offers");
  GtkStyleContext *style =
      gtk_widget_get_style_context (dw_dialog_get (offers->dialog, "trouble"));
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean            has_button = FALSE;

  if (lacks_depth && host->list_offers && !offers->list)
    {
      offers->list = host->list_offers (host->data);
      add_buttons (offers, box);
    }
  for (guint i = 0; lacks_depth && offers->list && i < offers->list->len; i++)
    {
      const DwOffer *offer = offers->list->pdata[i];

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", offer->text);
      has_button |= offer->label != NULL;
    }

  if (text->len > 0)
    dw_dialog_set_text (offers->dialog, "problem", text->str);
  gtk_widget_set_visible (box, has_button);
  if (has_button)
    gtk_style_context_add_class (style, OFFER);
  else
    gtk_style_context_remove_class (style, OFFER);
}

void
dw_offers_clear (DwOffers *offers)
{
  g_clear_pointer (&offers->list, g_ptr_array_unref);
}
