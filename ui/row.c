#include "config.h"

#include "ui/row.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  DwModel       *model;
  const DwParam *param;
  gboolean       is_following;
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
follow_model (DwRow *row)
{
  DwRowPrivate *self = fields (row);

  self->is_following = TRUE;
  DW_ROW_GET_CLASS (row)->show_value (row,
                                      dw_model_text (self->model, self->param));
  self->is_following = FALSE;

  gtk_widget_set_visible (GTK_WIDGET (row),
                          dw_param_is_shown (self->param,
                                             dw_model_table (self->model),
                                             dw_model_settings (self->model)));
}

GtkWidget *
dw_row_new (GType type, DwModel *model, const DwParam *param,
            const DwColumns *columns)
{
  DwRow     *row = g_object_new (type, "name", param->key, "tooltip-text",
                                 _ (param->tooltip), NULL);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", _ (param->label), "xalign", 0.0,
                    "margin-end", 6, "visible", TRUE, NULL);

  *fields (row) = (DwRowPrivate){ g_object_ref (model), param, FALSE };
  gtk_size_group_add_widget (columns->labels, label);
  gtk_container_add (GTK_CONTAINER (row), label);
  gtk_label_set_mnemonic_widget (GTK_LABEL (label),
                                 DW_ROW_GET_CLASS (row)->build (row, columns));

  g_signal_connect_object (model, "changed", G_CALLBACK (follow_model), row,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (model, "units-changed", G_CALLBACK (follow_model),
                           row, G_CONNECT_SWAPPED);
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
  gtk_container_add (GTK_CONTAINER (row), control);
  return control;
}
