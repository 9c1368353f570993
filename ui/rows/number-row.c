/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A number's row: a slider that holds the label, the number and its unit. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "ui/number-range.h"
#include "ui/rows/row.h"
#include "ui/values.h"

/* Significant digits. With a sign and a point they fill the entry. */
#define SHOWN_DIGITS 5

typedef struct
{
  DwRow     *base;
  GtkWidget *slider, *spin;
  GtkWidget *unit_switch; /* NULL where it does not apply */

  DwNumberRange range;
  DwQuantity    quantity;   /* under "auto", what leaving it would give */
  gboolean      is_unknown; /* "auto", and the effect has chosen no number */
  gboolean      was_set;    /* it has held a number */
} NumberRow;

static void
set_quantity (NumberRow *row, DwQuantity quantity)
{
  const DwNumberRange range = dw_number_range (
      row->base->param, quantity.unit, dw_model_units (row->base->model));

  quantity.value = CLAMP (quantity.value, range.min, range.max);
  if (row->base->param->type == DW_PARAM_INTEGER)
    quantity.value = round (quantity.value) + 0.0;

  g_autofree char *text = dw_quantity_to_string (quantity);

  dw_row_set (row->base, text);
}

static void
set_value (NumberRow *row, double value)
{
  set_quantity (row, (DwQuantity){ value, row->quantity.unit });
}

/* Stores what was typed, with a point or the locale's separator, and maybe with
 * another unit. FALSE if that is no number. Text that was not touched keeps the
 * digits that it hides. */
static gboolean
commit_text (NumberRow *row)
{
  DwQuantity typed;

  if (!dw_row_spin_is_edited (row->spin))
    return TRUE;
  if (!dw_row_spin_read (row->spin, &typed))
    return FALSE;

  g_autofree char *text = dw_quantity_to_string (typed);

  if (typed.unit == DW_UNIT_OWN)
    set_value (row, typed.value);
  else if (dw_param_quantity (row->base->param, text, &typed))
    set_quantity (row, typed);
  else
    return FALSE;
  return TRUE;
}

static int
on_input (GtkSpinButton *spin, double *value, NumberRow *row)
{
  commit_text (row);
  *value = gtk_spin_button_get_value (spin);
  return TRUE;
}

/* Enter must not apply a value other than the one that the user sees. */
static void
on_activate (GtkWidget *spin, NumberRow *row)
{
  if (commit_text (row))
    return;

  gtk_widget_error_bell (spin);
  gtk_editable_select_region (GTK_EDITABLE (spin), 0, -1);
  g_signal_stop_emission_by_name (spin, "activate");
}

static void
on_spun (GtkSpinButton *spin, NumberRow *row)
{
  const double value = gtk_spin_button_get_value (spin);
  const double step = dw_number_range_step (&row->range, value);

  /* Steps that add up to 0 leave a rounding error. */
  set_value (row,
             fabs (value) < 1e-9 * step && row->range.min <= 0.0 ? 0.0 : value);
}

/* The slider only asks for a value; it moves when the model has changed. */
static gboolean
on_slid (GtkRange *slider, GtkScrollType scroll, double position,
         NumberRow *row)
{
  const double old = row->quantity.value;
  double       value =
      dw_number_range_value (&row->range, CLAMP (position, 0.0, 1.0));

  /* A key press moves at least one step, however the value is rounded. */
  if (scroll != GTK_SCROLL_JUMP && position > 0.0 && position < 1.0 &&
      fabs (value - old) < 0.5 * dw_number_range_step (&row->range, old))
    value += copysign (dw_number_range_step (&row->range, old),
                       position - gtk_range_get_value (slider));

  set_value (row, value);
  return TRUE;
}

static void
leave_auto (DwRow *base)
{
  NumberRow *row = base->state;

  set_value (row, row->quantity.value);
}

static void
on_unit_switched (GtkComboBox *combo, NumberRow *row)
{
  const DwParam *param = row->base->param;
  const DwUnits *units = dw_model_units (row->base->model);
  const DwUnit   unit = gtk_combo_box_get_active (combo);

  if (unit != row->quantity.unit && dw_number_can_convert (param, unit, units))
    set_quantity (row,
                  dw_quantity_express (
                      dw_quantity_resolve (row->quantity, param->type, units),
                      unit, param->type, units));
}

/* A unit that has no size in this picture is greyed out. */
static void
show_unit_cell (GtkCellLayout *layout, GtkCellRenderer *cell,
                GtkTreeModel *list, GtkTreeIter *item, gpointer data)
{
  const DwRow            *base = data;
  g_autoptr (GtkTreePath) path = gtk_tree_model_get_path (list, item);

  gtk_cell_renderer_set_sensitive (
      cell,
      dw_number_can_convert (base->param, gtk_tree_path_get_indices (path)[0],
                             dw_model_units (base->model)));
}

static void
read_quantity (NumberRow *row)
{
  DwModel       *model = row->base->model;
  const DwParam *param = row->base->param;
  const DwUnits *units = dw_model_units (model);
  DwQuantity     quantity;

  row->is_unknown =
      !dw_param_quantity (param, dw_model_resolved_text (model, param),
                          &quantity) ||
      isnan (quantity.value);
  if (!row->is_unknown)
    row->quantity = quantity;

  row->range = dw_number_range (param, row->quantity.unit, units);
  if (dw_number_follows_scene (param) && units)
    dw_number_range_bend (&row->range, model->median_share);
}

static void
show_value (DwRow *base, const char *text)
{
  NumberRow *row = base->state;

  read_quantity (row);
  if (row->is_unknown && !row->was_set)
    row->quantity.value = dw_number_range_value (&row->range, 0.5);
  row->was_set |= !row->is_unknown;

  const double value = row->quantity.value;
  const double step = dw_number_range_step (&row->range, value);

  /* Leading zeros take the room of some digits. */
  g_autofree char *shown = dw_value_to_text (
      value, SHOWN_DIGITS - (fabs (value) < 0.1) - (fabs (value) < 0.01));

  dw_row_spin_show (row->spin, row->is_unknown ? "" : shown);
  gtk_adjustment_configure (
      gtk_spin_button_get_adjustment (GTK_SPIN_BUTTON (row->spin)), value,
      row->range.min, row->range.max, step, 10.0 * step, 0.0);
  gtk_range_set_value (
      GTK_RANGE (row->slider),
      row->is_unknown ? 0.0 : dw_number_range_position (&row->range, value));

  if (row->unit_switch)
    {
      gtk_combo_box_set_active (GTK_COMBO_BOX (row->unit_switch),
                                (int) row->quantity.unit);
      gtk_widget_set_sensitive (
          row->unit_switch,
          !dw_param_is_auto (base->param, base->model->settings) &&
              dw_number_can_convert (base->param, DW_UNIT_PERCENT,
                                     dw_model_units (base->model)));
    }
}

static GtkWidget *
add_unit_switch (NumberRow *row, gboolean is_length)
{
  GtkComboBoxText *combo = GTK_COMBO_BOX_TEXT (gtk_combo_box_text_new ());

  row->unit_switch = GTK_WIDGET (combo);
  dw_add_class (row->unit_switch, "dw-unit");
  gtk_combo_box_text_append (combo, "own", is_length ? _ ("px") : _ ("units"));
  gtk_combo_box_text_append (combo, "percent", "%");
  for (DwUnit unit = DW_UNIT_MM; is_length && unit < DW_N_UNITS; unit++)
    gtk_combo_box_text_append (combo, dw_unit_name (unit), dw_unit_name (unit));

  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  gtk_cell_layout_set_cell_data_func (GTK_CELL_LAYOUT (combo), cells->data,
                                      show_unit_cell, row->base, NULL);
  gtk_widget_set_tooltip_text (
      row->unit_switch,
      is_length ? _ ("Pixels, a percentage of the image height, or millimetres "
                     "or points in print")
                : _ ("Scene units, or a percentage of the depth range"));
  g_signal_connect (combo, "changed", G_CALLBACK (on_unit_switched), row);
  return dw_row_add (row->base, row->unit_switch, _ ("unit"));
}

static GtkWidget *
build (DwRow *base, GtkWidget *label, const DwColumns *columns)
{
  NumberRow     *row = base->state = g_new0 (NumberRow, 1);
  const DwParam *param = base->param;
  GtkGrid       *bar =
      g_object_new (GTK_TYPE_GRID, "visible", TRUE, "parent", base, NULL);

  row->base = base;
  row->slider = g_object_new (
      GTK_TYPE_SCALE, "adjustment", gtk_adjustment_new (0, 0, 1, 0.01, 0.1, 0),
      "draw-value", FALSE, "hexpand", TRUE, "width-request", 120, NULL);
  row->spin = dw_row_spin_new (SHOWN_DIGITS + 2);
  g_signal_connect (row->slider, "change-value", G_CALLBACK (on_slid), row);
  g_object_connect (row->spin, "signal::input", on_input, row,
                    "signal::activate", on_activate, row,
                    "signal::value-changed", on_spun, row, NULL);

  /* A grid draws its first child last. Clicks pass through a label. */
  gtk_grid_attach (bar, label, 0, 0, 1, 1);
  gtk_grid_attach (bar, row->slider, 0, 0, 1, 1);
  dw_row_add (base, row->slider, _ ("slider"));
  dw_row_add_auto (base);
  dw_row_add_picker (base);
  dw_row_add (base, row->spin, NULL);

  if (param->type == DW_PARAM_NUMBER || param->type == DW_PARAM_INTEGER)
    dw_row_add_unit (base, param->unit ? _ (param->unit) : "", columns);
  else
    gtk_size_group_add_widget (
        columns->units, add_unit_switch (row, param->type == DW_PARAM_LENGTH));
  return row->spin;
}

const DwRowKind dw_number_row = { build, show_value, leave_auto };
