/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/rows/row.h"

#include <glib/gi18n-lib.h>

/* Where a spin button keeps the text that it was given. */
#define SHOWN "dw-shown"

G_DEFINE_TYPE (DwRow, dw_row, GTK_TYPE_BOX)

DwColumns
dw_columns_new (void)
{
  return (DwColumns){ gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL),
                      gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL) };
}

void
dw_columns_clear (DwColumns *columns)
{
  g_clear_object (&columns->labels);
  g_clear_object (&columns->units);
}

static void
finalize (GObject *object)
{
  g_object_unref (DW_ROW (object)->model);
  g_free (DW_ROW (object)->state);
  G_OBJECT_CLASS (dw_row_parent_class)->finalize (object);
}

static void
dw_row_class_init (DwRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

static void
dw_row_init (DwRow *row)
{
  gtk_box_set_spacing (GTK_BOX (row), 4);
}

static void
follow_picking (DwRow *row)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (row->picker),
                                row->model->picking == row->param);
}

static void
follow_model (DwRow *row)
{
  GtkStyleContext *style = gtk_widget_get_style_context (GTK_WIDGET (row));
  const gboolean is_auto = dw_param_is_auto (row->param, row->model->settings);
  const gboolean was_following = row->is_following;

  row->is_following = TRUE;
  row->kind->show_value (row, dw_model_text (row->model, row->param));
  if (row->auto_toggle)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (row->auto_toggle),
                                  is_auto);
  row->is_following = was_following;

  if (is_auto)
    gtk_style_context_add_class (style, "dw-auto");
  else
    gtk_style_context_remove_class (style, "dw-auto");
  if (row->picker)
    gtk_widget_set_visible (row->picker, dw_model_units (row->model) != NULL);
  gtk_widget_set_visible (GTK_WIDGET (row),
                          dw_model_is_shown (row->model, row->param));
}

/* A slow preview must not replace what the user has begun to type. */
static void
follow_resolved (DwRow *row)
{
  if (dw_param_is_auto (row->param, row->model->settings) &&
      !GTK_IS_ENTRY (gtk_container_get_focus_child (GTK_CONTAINER (row))))
    follow_model (row);
}

GtkWidget *
dw_row_new (const DwRowKind *kind, DwModel *model, const DwParam *param,
            const DwColumns *columns)
{
  DwRow *row = g_object_new (DW_TYPE_ROW, "name", param->key, "tooltip-text",
                             _ (param->tooltip), NULL);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", _ (param->label), "xalign", 0.0,
                    "margin-start", 7, "margin-end", 6, "visible", TRUE, NULL);

  row->kind = kind;
  row->model = g_object_ref (model);
  row->param = param;
  row->control = kind->build (row, label, columns);
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), row->control);

  g_object_connect (model, "swapped-object-signal::changed", follow_model, row,
                    "swapped-object-signal::units-changed", follow_model, row,
                    "swapped-object-signal::resolved", follow_resolved, row,
                    NULL);
  follow_model (row);
  return GTK_WIDGET (row);
}

void
dw_row_set (DwRow *row, const char *text)
{
  if (!row->is_following)
    dw_model_set (row->model, row->param, text);
}

/* The wheel scrolls the form past a control, unless that was clicked first. */
static gboolean
on_scroll (GtkWidget *control, GdkEvent *event, DwRow *row)
{
  if (!gtk_widget_is_focus (control))
    g_signal_stop_emission_by_name (control, "scroll-event");
  return GDK_EVENT_PROPAGATE;
}

GtkWidget *
dw_row_add (DwRow *row, GtkWidget *control, const char *part)
{
  const DwParam   *param = row->param;
  AtkObject       *accessible = gtk_widget_get_accessible (control);
  g_autofree char *name = g_strjoin (", ", _ (param->label), part, NULL);

  atk_object_set_name (accessible, name);
  atk_object_set_description (accessible, _ (param->tooltip));
  gtk_widget_set_name (control, param->key);
  gtk_widget_show (control);
  g_signal_connect (control, "scroll-event", G_CALLBACK (on_scroll), row);
  if (!gtk_widget_get_parent (control))
    gtk_container_add (GTK_CONTAINER (row), control);
  return control;
}

void
dw_row_add_label (DwRow *row, GtkWidget *label, const DwColumns *columns)
{
  gtk_size_group_add_widget (columns->labels, label);
  gtk_container_add (GTK_CONTAINER (row), label);
}

static void
on_auto_toggled (GtkToggleButton *toggle, DwRow *row)
{
  if (gtk_toggle_button_get_active (toggle))
    dw_row_set (row, "auto");
  else
    row->kind->leave_auto (row);
}

void
dw_row_add_auto (DwRow *row)
{
  if (!dw_param_allows_auto (row->param))
    return;

  row->auto_toggle = dw_row_add (
      row, gtk_check_button_new_with_label (_ ("Auto")), _ ("automatic"));
  g_signal_connect (row->auto_toggle, "toggled", G_CALLBACK (on_auto_toggled),
                    row);
}

static void
on_picker_toggled (GtkToggleButton *picker, DwRow *row)
{
  if (gtk_toggle_button_get_active (picker))
    dw_model_set_picking (row->model, row->param);
  else if (row->model->picking == row->param)
    dw_model_set_picking (row->model, NULL);
}

void
dw_row_add_picker (DwRow *row)
{
  const DwParamType type = row->param->type;

  if (type != DW_PARAM_POSITION && type != DW_PARAM_SPAN &&
      type != DW_PARAM_POINT && type != DW_PARAM_DIRECTION &&
      type != DW_PARAM_NAMES)
    return;

  row->picker =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "image",
                    gtk_image_new_from_icon_name ("color-select-symbolic",
                                                  GTK_ICON_SIZE_BUTTON),
                    "tooltip-text", _ ("Pick from the picture"), NULL);
  dw_add_class (row->picker, "dw-picker");
  dw_row_add (row, row->picker, _ ("pick from the picture"));
  g_signal_connect (row->picker, "toggled", G_CALLBACK (on_picker_toggled),
                    row);
  g_signal_connect_object (row->model, "picking-changed",
                           G_CALLBACK (follow_picking), row, G_CONNECT_SWAPPED);
}

void
dw_row_add_unit (DwRow *row, const char *unit, const DwColumns *columns)
{
  gtk_size_group_add_widget (
      columns->units,
      g_object_new (GTK_TYPE_LABEL, "label", unit, "xalign", 0.0,
                    "margin-start", 4, "visible", TRUE, "parent", row, NULL));
}

static gboolean
on_output (GtkWidget *spin)
{
  gtk_entry_set_text (GTK_ENTRY (spin),
                      g_object_get_data (G_OBJECT (spin), SHOWN));
  return TRUE;
}

GtkWidget *
dw_row_spin_new (int width_in_chars)
{
  GtkWidget *spin =
      g_object_new (GTK_TYPE_SPIN_BUTTON, "width-chars", width_in_chars,
                    "max-width-chars", width_in_chars, "activates-default",
                    TRUE, "xalign", 1.0, "valign", GTK_ALIGN_CENTER, NULL);

  dw_row_spin_show (spin, "");
  g_signal_connect (spin, "output", G_CALLBACK (on_output), NULL);
  return spin;
}

void
dw_row_spin_show (GtkWidget *spin, const char *text)
{
  g_object_set_data_full (G_OBJECT (spin), SHOWN, g_strdup (text), g_free);
  on_output (spin);
}

gboolean
dw_row_spin_is_edited (GtkWidget *spin)
{
  return !g_str_equal (gtk_entry_get_text (GTK_ENTRY (spin)),
                       g_object_get_data (G_OBJECT (spin), SHOWN));
}

gboolean
dw_row_spin_read (GtkWidget *spin, DwQuantity *quantity)
{
  g_autofree char *typed = g_strdup (gtk_entry_get_text (GTK_ENTRY (spin)));
  char            *end;

  quantity->value = g_strtod (g_strstrip (typed), &end);
  return end != typed && dw_unit_parse (end, &quantity->unit) &&
         isfinite (quantity->value);
}
