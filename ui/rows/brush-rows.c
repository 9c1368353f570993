/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows for painting: a button for each brush, and the strokes' count. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/settings/strokes.h"
#include "ui/preview/brush.h"
#include "ui/rows/row.h"

static void
on_brush_toggled (GtkToggleButton *button, DwRow *row)
{
  g_autoptr (GList) buttons =
      gtk_container_get_children (GTK_CONTAINER (row->control));

  if (gtk_toggle_button_get_active (button))
    dw_row_set (row, row->param->choices[g_list_index (buttons, button)].name);
}

static GtkWidget *
build_brushes (DwRow *row, GtkWidget *label, const DwColumns *columns)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, NULL);
  GtkWidget *button = NULL;

  dw_add_class (box, "linked");
  for (const DwChoice *choice = row->param->choices; choice->name; choice++)
    {
      button =
          g_object_new (GTK_TYPE_RADIO_BUTTON, "label", _ (choice->label),
                        "group", button, "draw-indicator", FALSE, "hexpand",
                        TRUE, "visible", TRUE, "parent", box, NULL);
      g_signal_connect (button, "toggled", G_CALLBACK (on_brush_toggled), row);
    }
  dw_row_add_label (row, label, columns);
  return dw_row_add (row, box, NULL);
}

static void
show_brush (DwRow *row, const char *text)
{
  g_autoptr (GList) buttons =
      gtk_container_get_children (GTK_CONTAINER (row->control));

  gtk_toggle_button_set_active (
      g_list_nth_data (buttons, dw_param_index (row->param, text)), TRUE);
}

const DwRowKind dw_brushes_row = { build_brushes, show_brush };

static void
on_undo (DwRow *row)
{
  dw_brush_undo (row->model);
}

static void
on_clear (DwRow *row)
{
  dw_row_set (row, "");
}

static void
add_button (DwRow *row, const char *label, GCallback on_clicked)
{
  g_signal_connect_swapped (
      dw_row_add (row, gtk_button_new_with_label (label), label), "clicked",
      on_clicked, row);
}

static GtkWidget *
build_strokes (DwRow *row, GtkWidget *label, const DwColumns *columns)
{
  GtkWidget *count =
      g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, NULL);

  dw_row_add_label (row, label, columns);
  dw_row_add (row, count, NULL);
  add_button (row, _ ("Undo Stroke"), G_CALLBACK (on_undo));
  add_button (row, _ ("Clear All"), G_CALLBACK (on_clear));
  return count;
}

static void
show_strokes (DwRow *row, const char *text)
{
  g_autoptr (GArray) strokes = dw_strokes_parse (text);
  g_autofree char   *count = g_strdup_printf ("%u", strokes->len);

  gtk_label_set_text (GTK_LABEL (row->control), count);
  gtk_widget_set_sensitive (GTK_WIDGET (row), strokes->len > 0);
}

const DwRowKind dw_strokes_row = { build_strokes, show_strokes };
