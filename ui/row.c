#include "config.h"

#include "ui/row.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  DwModel       *model;
  const DwParam *param;
  gboolean       is_following;
  GtkWidget     *auto_toggle, *picker; /* NULL where they do not apply */
} DwRowPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (DwRow, dw_row, GTK_TYPE_BOX)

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

static DwRowPrivate *
fields (DwRow *row)
{
  return dw_row_get_instance_private (row);
}

static void
finalize (GObject *object)
{
  g_object_unref (fields (DW_ROW (object))->model);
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
  const DwRowPrivate *self = fields (row);

  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->picker),
                                dw_model_picking (self->model) == self->param);
}

static void
follow_model (DwRow *row)
{
  DwRowPrivate    *self = fields (row);
  GtkStyleContext *style = gtk_widget_get_style_context (GTK_WIDGET (row));
  const gboolean   is_auto = dw_model_is_auto (self->model, self->param);
  const gboolean   was_following = self->is_following;

  self->is_following = TRUE;
  DW_ROW_GET_CLASS (row)->show_value (row,
                                      dw_model_text (self->model, self->param));
  if (self->auto_toggle)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->auto_toggle),
                                  is_auto);
  self->is_following = was_following;

  if (is_auto)
    gtk_style_context_add_class (style, "dw-auto");
  else
    gtk_style_context_remove_class (style, "dw-auto");
  if (self->picker)
    gtk_widget_set_visible (self->picker, dw_model_units (self->model) != NULL);
  gtk_widget_set_visible (GTK_WIDGET (row),
                          dw_model_is_shown (self->model, self->param));
}

/* A slow preview must not replace what the user has begun to type. */
static void
follow_settled (DwRow *row)
{
  if (dw_model_is_auto (dw_row_model (row), dw_row_param (row)) &&
      !GTK_IS_ENTRY (gtk_container_get_focus_child (GTK_CONTAINER (row))))
    follow_model (row);
}

GtkWidget *
dw_row_new (GType type, DwModel *model, const DwParam *param,
            const DwColumns *columns)
{
  DwRow     *row = g_object_new (type, "name", param->key, "tooltip-text",
                                 _ (param->tooltip), NULL);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", _ (param->label), "xalign", 0.0,
                    "margin-start", 7, "margin-end", 6, "visible", TRUE, NULL);

  *fields (row) = (DwRowPrivate){ g_object_ref (model), param, FALSE };
  gtk_label_set_mnemonic_widget (
      GTK_LABEL (label), DW_ROW_GET_CLASS (row)->build (row, label, columns));

  g_signal_connect_object (model, "changed", G_CALLBACK (follow_model), row,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (model, "units-changed", G_CALLBACK (follow_model),
                           row, G_CONNECT_SWAPPED);
  g_signal_connect_object (model, "settled", G_CALLBACK (follow_settled), row,
                           G_CONNECT_SWAPPED);
  follow_model (row);
  return GTK_WIDGET (row);
}

const DwParam *
dw_row_param (DwRow *row)
{
  return fields (row)->param;
}

DwModel *
dw_row_model (DwRow *row)
{
  return fields (row)->model;
}

void
dw_row_set (DwRow *row, const char *text)
{
  if (!fields (row)->is_following)
    dw_model_set (dw_row_model (row), dw_row_param (row), text);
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
  const DwParam   *param = dw_row_param (row);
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

static void
on_auto_toggled (GtkToggleButton *toggle, DwRow *row)
{
  if (gtk_toggle_button_get_active (toggle))
    dw_row_set (row, "auto");
  else
    DW_ROW_GET_CLASS (row)->leave_auto (row);
}

void
dw_row_add_auto (DwRow *row)
{
  if (!dw_param_allows_auto (dw_row_param (row)))
    return;

  fields (row)->auto_toggle = dw_row_add (
      row, gtk_check_button_new_with_label (_ ("Auto")), _ ("automatic"));
  g_signal_connect (fields (row)->auto_toggle, "toggled",
                    G_CALLBACK (on_auto_toggled), row);
}

static void
on_picker_toggled (GtkToggleButton *picker, DwRow *row)
{
  const DwRowPrivate *self = fields (row);

  if (gtk_toggle_button_get_active (picker))
    dw_model_set_picking (self->model, self->param);
  else if (dw_model_picking (self->model) == self->param)
    dw_model_set_picking (self->model, NULL);
}

void
dw_row_add_picker (DwRow *row)
{
  DwRowPrivate     *self = fields (row);
  const DwParamType type = self->param->type;

  if (type != DW_PARAM_POSITION && type != DW_PARAM_SPAN &&
      type != DW_PARAM_POINT && type != DW_PARAM_DIRECTION)
    return;

  self->picker =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "image",
                    gtk_image_new_from_icon_name ("color-select-symbolic",
                                                  GTK_ICON_SIZE_BUTTON),
                    "tooltip-text", _ ("Pick from the picture"), NULL);
  dw_add_class (self->picker, "dw-picker");
  dw_row_add (row, self->picker, _ ("pick from the picture"));
  g_signal_connect (self->picker, "toggled", G_CALLBACK (on_picker_toggled),
                    row);
  g_signal_connect_object (self->model, "picking-changed",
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

GtkWidget *
dw_row_spin_new (int width_in_chars)
{
  return g_object_new (GTK_TYPE_SPIN_BUTTON, "width-chars", width_in_chars,
                       "max-width-chars", width_in_chars, "activates-default",
                       TRUE, "xalign", 1.0, "valign", GTK_ALIGN_CENTER, NULL);
}

gboolean
dw_row_read_typed (GtkEntry *entry, double *value)
{
  g_autofree char *typed = g_strdup (gtk_entry_get_text (entry));
  char            *end;

  *value = g_strtod (g_strstrip (typed), &end);
  return end != typed && !*end && isfinite (*value);
}
