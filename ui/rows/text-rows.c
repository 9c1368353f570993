/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows for texts: a list of what is on offer, an entry, and an entry for
 * names that a menu or a click on the picture fills. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/scene/id-map.h"
#include "ui/rows/row.h"

#define MAX_MENU_NAMES 500 /* more can be typed, or picked */

/* The row's state is the offers that the list holds, on lines. */
static void
show_offer (DwRow *row, const char *text)
{
  GtkComboBoxText *combo = GTK_COMBO_BOX_TEXT (row->control);
  g_auto (GStrv)   offers = dw_param_offers (row->param, row->model->settings);
  g_autofree char *lines = g_strjoinv ("\n", offers);
  g_autofree char *wanted = g_strconcat (lines, "\n", text, NULL);
  int              active = -1;

  if (g_strcmp0 (wanted, row->state) == 0)
    return;
  g_free (row->state);
  row->state = g_steal_pointer (&wanted);

  gtk_combo_box_text_remove_all (combo);
  for (int i = 0; offers[i]; i++)
    {
      const int choice = dw_param_index (row->param, offers[i]);

      gtk_combo_box_text_append (combo, offers[i],
                                 choice == DW_AUTO
                                     ? offers[i]
                                     : _ (row->param->choices[choice].label));
      if (g_ascii_strcasecmp (offers[i], text) == 0)
        active = i;
    }
  if (active < 0)
    gtk_combo_box_text_append (combo, text, text);
  gtk_combo_box_set_active (GTK_COMBO_BOX (combo),
                            active < 0 ? (int) g_strv_length (offers) : active);
}

static void
on_offer_chosen (GtkComboBox *combo, DwRow *row)
{
  g_autofree char *text = g_strdup (gtk_combo_box_get_active_id (combo));

  if (text)
    dw_row_set (row, text);
}

static GtkWidget *
build_offers (DwRow *row, GtkWidget *label, const DwColumns *columns)
{
  GtkWidget *combo =
      g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "hexpand", TRUE, NULL);

  g_signal_connect (combo, "changed", G_CALLBACK (on_offer_chosen), row);
  dw_combo_ellipsize (GTK_COMBO_BOX (combo));
  dw_row_add_label (row, label, columns);
  return dw_row_add (row, combo, NULL);
}

const DwRowKind dw_offers_row = { build_offers, show_offer };

static void
on_typed (GtkEntry *entry, DwRow *row)
{
  dw_row_set (row, gtk_entry_get_text (entry));
}

static void
on_name_toggled (GtkMenuItem *item, DwRow *row)
{
  g_autofree char *list = dw_names_toggle (
      dw_model_text (row->model, row->param), gtk_menu_item_get_label (item));

  dw_row_set (row, list);
}

static void
fill_menu (GtkContainer *menu, DwRow *row)
{
  g_autoptr (GPtrArray) names =
      row->model->scene
          ? dw_scene_names (row->model->scene, row->param->named_by)
          : NULL;

  gtk_container_foreach (menu, (GtkCallback) (GCallback) gtk_widget_destroy,
                         NULL);
  for (guint i = 0; names && i < MIN (names->len, MAX_MENU_NAMES); i++)
    g_signal_connect (
        g_object_new (GTK_TYPE_CHECK_MENU_ITEM, "label", names->pdata[i],
                      "active",
                      dw_names_hold (dw_model_text (row->model, row->param),
                                     names->pdata[i]),
                      "visible", TRUE, "parent", menu, NULL),
        "toggled", G_CALLBACK (on_name_toggled), row);
}

static void
add_names_menu (DwRow *row)
{
  GtkWidget *menu = gtk_menu_new ();

  g_signal_connect (menu, "show", G_CALLBACK (fill_menu), row);
  dw_row_add (row,
              g_object_new (GTK_TYPE_MENU_BUTTON, "popup", menu, "tooltip-text",
                            _ ("Choose from the list"), NULL),
              _ ("choose from the list"));
  dw_row_add_picker (row);
  if ((row->param->named_by & DW_OBJECT_ID_ROLES) &&
      (row->param->named_by & DW_ROLE_BIT (DW_ROLE_MATERIAL)))
    gtk_widget_set_tooltip_text (
        row->picker,
        _ ("Click an object in the picture, or Shift-click a material"));
}

static GtkWidget *
build_entry (DwRow *row, GtkWidget *label, const DwColumns *columns)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 8,
                    "activates-default", TRUE, NULL);

  g_signal_connect (entry, "changed", G_CALLBACK (on_typed), row);
  dw_row_add_label (row, label, columns);
  dw_row_add (row, entry, NULL);
  if (row->param->type == DW_PARAM_NAMES)
    add_names_menu (row);
  return entry;
}

static void
show_entry (DwRow *row, const char *text)
{
  const gboolean lacks_pass =
      row->param->type == DW_PARAM_NAMES && !*text && row->model->scene &&
      !dw_scene_id_map (row->model->scene, row->param->named_by);

  if (!g_str_equal (text, gtk_entry_get_text (GTK_ENTRY (row->control))))
    gtk_entry_set_text (GTK_ENTRY (row->control), text);
  gtk_entry_set_placeholder_text (GTK_ENTRY (row->control),
                                  lacks_pass ? _ ("No pass names any")
                                  : row->param->if_empty
                                      ? _ (row->param->if_empty)
                                      : NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (row), !lacks_pass);
}

const DwRowKind dw_entry_row = { build_entry, show_entry };
