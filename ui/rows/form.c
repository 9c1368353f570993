/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/rows/form.h"

#include <glib/gi18n-lib.h>

#include "core/settings/strokes.h"

#define ROW_SPACING 4

static const DwRowKind *
row_kind (const DwParam *table, const DwParam *param)
{
  const DwParam *strokes = dw_params_find_strokes (table);

  switch (param->type)
    {
    case DW_PARAM_BOOL:
      return dw_param_allows_auto (param) ? &dw_choice_row : &dw_check_row;
    case DW_PARAM_CHOICE:
      return strokes && g_str_equal (strokes->anchor, param->key)
                 ? &dw_brushes_row
                 : &dw_choice_row;
    case DW_PARAM_STROKES:
      return &dw_strokes_row;
    case DW_PARAM_COLOR:
      return &dw_color_row;
    case DW_PARAM_POINT:
    case DW_PARAM_DIRECTION:
      return &dw_pair_row;
    case DW_PARAM_TEXT:
    case DW_PARAM_NAMES:
      return param->choices ? &dw_offers_row : &dw_entry_row;
    default:
      return &dw_number_row;
    }
}

static void
add_row (GtkWidget *box, DwModel *model, const DwParam *param,
         const DwColumns *columns)
{
  gtk_container_add (
      GTK_CONTAINER (box),
      dw_row_new (row_kind (model->table, param), model, param, columns));
  for (const DwParam *row = model->table; row->key; row++)
    if (g_strcmp0 (row->under, param->key) == 0)
      gtk_container_add (
          GTK_CONTAINER (box),
          dw_row_new (row_kind (model->table, row), model, row, columns));
}

static GtkWidget *
rows_new (DwModel *model, const char *group, const DwColumns *columns)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, ROW_SPACING);

  for (const DwParam *param = model->table; param->key; param++)
    if (g_strcmp0 (param->group, group) == 0 && !param->under)
      add_row (box, model, param, columns);
  gtk_widget_show (box);
  return box;
}

static void
hide_if_empty (GtkWidget *expander)
{
  g_autoptr (GList) rows = gtk_container_get_children (
      GTK_CONTAINER (gtk_bin_get_child (GTK_BIN (expander))));
  gboolean any_shown = FALSE;

  for (const GList *row = rows; row; row = row->next)
    any_shown |= gtk_widget_get_visible (row->data);
  gtk_widget_set_visible (expander, any_shown);
}

static GtkWidget *
group_new (DwModel *model, const char *group, const DwColumns *columns)
{
  GtkWidget *expander = gtk_expander_new (_ (group));
  GtkWidget *rows = rows_new (model, group, columns);
  GtkWidget *label = gtk_expander_get_label_widget (GTK_EXPANDER (expander));

  dw_add_class (label, "dw-heading");
  gtk_widget_set_name (expander, group);
  gtk_widget_set_margin_top (expander, 2 * ROW_SPACING);
  gtk_widget_set_margin_top (rows, ROW_SPACING);
  gtk_container_add (GTK_CONTAINER (expander), rows);

  g_signal_connect_object (model, "changed", G_CALLBACK (hide_if_empty),
                           expander, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  hide_if_empty (expander);
  return expander;
}

static gboolean
starts_group (const DwParam *param, const DwParam *table)
{
  while (g_strcmp0 (table->group, param->group) != 0)
    table++;
  return param->group && table == param;
}

GtkWidget *
dw_form_new (DwModel *model, const DwColumns *columns)
{
  const DwParam *table = model->table;
  GtkWidget     *form = rows_new (model, NULL, columns);

  dw_add_class (form, "dw-form");
  for (const DwParam *param = table; param->key; param++)
    if (starts_group (param, table))
      gtk_container_add (GTK_CONTAINER (form),
                         group_new (model, param->group, columns));
  return form;
}
