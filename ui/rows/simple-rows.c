/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows that have one control: a check button, a list or a colour. */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/color.h"
#include "ui/rows/row.h"
#include "ui/values.h"

static void
on_toggled (GtkToggleButton *button, DwRow *row)
{
  dw_row_set (row, gtk_toggle_button_get_active (button) ? "yes" : "no");
}

static GtkWidget *
build_check (DwRow *row, GtkWidget *label, const DwColumns *columns)
{
  GtkWidget *button = gtk_check_button_new ();

  g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), row);
  gtk_widget_set_margin_start (button, 3);
  gtk_widget_set_margin_start (label, 0);
  gtk_container_add (GTK_CONTAINER (button), label);
  return dw_row_add (row, button, NULL);
}

static void
show_check (DwRow *row, const char *text)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (row->control),
                                dw_param_index (row->param, text) == 1);
}

const DwRowKind dw_check_row = { build_check, show_check };

static void
on_chosen (GtkComboBox *combo, DwRow *row)
{
  dw_row_set (row, gtk_combo_box_get_active_id (combo));
}

static GtkWidget *
build_choice (DwRow *row, GtkWidget *label, const DwColumns *columns)
{
  static const DwChoice booleans[] = { { "no", N_ ("No") },
                                       { "yes", N_ ("Yes") },
                                       { NULL, NULL } };
  const DwParam        *param = row->param;
  GtkComboBoxText      *combo =
      g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "hexpand", TRUE, NULL);

  g_signal_connect (combo, "changed", G_CALLBACK (on_chosen), row);
  dw_combo_ellipsize (GTK_COMBO_BOX (combo));
  dw_row_add_label (row, label, columns);
  if (dw_param_allows_auto (param))
    gtk_combo_box_text_append (combo, "auto", _ ("Auto"));
  for (const DwChoice *choice = param->choices ? param->choices : booleans;
       choice->name; choice++)
    gtk_combo_box_text_append (combo, choice->name, _ (choice->label));
  return dw_row_add (row, GTK_WIDGET (combo), NULL);
}

static void
show_choice (DwRow *row, const char *text)
{
  gtk_combo_box_set_active (GTK_COMBO_BOX (row->control),
                            dw_param_index (row->param, text) +
                                dw_param_allows_auto (row->param));
}

const DwRowKind dw_choice_row = { build_choice, show_choice };

static unsigned
to_byte (double share)
{
  return (unsigned) lround (255.0 * share);
}

static void
on_color_set (GtkColorChooser *chooser, DwRow *row)
{
  char    text[sizeof "#rrggbbaa"];
  GdkRGBA color;

  gtk_color_chooser_get_rgba (chooser, &color);
  g_snprintf (text, sizeof text, "#%02x%02x%02x%02x", to_byte (color.red),
              to_byte (color.green), to_byte (color.blue),
              to_byte (color.alpha));
  if (to_byte (color.alpha) == 255)
    text[sizeof "#rrggbb" - 1] = '\0';
  dw_row_set (row, text);
}

static GtkWidget *
build_color (DwRow *row, GtkWidget *label, const DwColumns *columns)
{
  GtkWidget *button = g_object_new (GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE,
                                    "show-editor", TRUE, "hexpand", TRUE,
                                    "title", _ (row->param->label), NULL);

  g_signal_connect (button, "color-set", G_CALLBACK (on_color_set), row);
  dw_row_add_label (row, label, columns);
  dw_row_add (row, button, NULL);
  dw_row_add_auto (row);
  return button;
}

static void
show_color (DwRow *row, const char *text)
{
  const DwParam *anchor =
      dw_value_anchor (row->model, row->param, DW_PARAM_COLOR);
  DwColor color;

  if (anchor && dw_param_is_auto (row->param, row->model->settings))
    text = dw_model_text (row->model, anchor);
  if (dw_color_parse (text, &color))
    gtk_color_chooser_set_rgba (
        GTK_COLOR_CHOOSER (row->control),
        &(GdkRGBA){ dw_srgb_encode (color.r), dw_srgb_encode (color.g),
                    dw_srgb_encode (color.b), color.a });
}

static void
keep_color (DwRow *row)
{
  on_color_set (GTK_COLOR_CHOOSER (row->control), row);
}

const DwRowKind dw_color_row = { build_color, show_color, keep_color };
