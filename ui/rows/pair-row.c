/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The row of a point (across and down) or a direction (angle and tilt). */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "ui/rows/row.h"
#include "ui/values.h"

typedef struct
{
  const char *name; /* N_() */
  double      min, max;
} Part;

static const Part point_parts[2] = {
  { N_ ("From the left"), -DW_MAX_PERCENT, DW_MAX_PERCENT },
  { N_ ("From the top"), -DW_MAX_PERCENT, DW_MAX_PERCENT },
};

static const Part direction_parts[2] = {
  { N_ ("Angle in the picture: 0 is right, 90 is up"), -360.0, 360.0 },
  { N_ ("Tilt towards the camera"), -90.0, 90.0 },
};

static gboolean
is_point (DwRow *row)
{
  return row->param->type == DW_PARAM_POINT;
}

static double
value_of (GtkWidget *spin)
{
  return gtk_spin_button_get_value (GTK_SPIN_BUTTON (spin));
}

static void
store (DwRow *row)
{
  GtkWidget      **spins = row->state;
  const double     a = value_of (spins[0]), b = value_of (spins[1]);
  g_autofree char *text =
      is_point (row)
          ? dw_value_point_text (a, b)
          : dw_direction_to_string (dw_bearing_direction ((DwBearing){ a, b }));

  dw_row_set (row, text);
}

/* Text that was not touched, or is no number, keeps the value as it was. */
static int
on_input (GtkWidget *spin, double *value)
{
  DwQuantity typed;

  *value = dw_row_spin_is_edited (spin) && dw_row_spin_read (spin, &typed) &&
                   typed.unit == DW_UNIT_OWN
               ? typed.value
               : value_of (spin);
  return TRUE;
}

/* To a tenth; the spin button holds a thousandth. NaN shows nothing. */
static void
show_part (GtkWidget *spin, double value)
{
  g_autofree char *text =
      g_strdup_printf ("%.1f", round (10.0 * value) / 10.0 + 0.0);

  dw_row_spin_show (spin, isnan (value) ? "" : text);
  if (!isnan (value))
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin),
                               round (1e3 * value) / 1e3);
}

static void
show_value (DwRow *row, const char *text)
{
  GtkWidget    **spins = row->state;
  DwModel       *model = row->model;
  const DwParam *param = row->param;
  const DwUnits *units = dw_model_units (model);

  if (!is_point (row))
    {
      const DwBearing bearing =
          dw_bearing_of (dw_value_direction (model, param));

      /* Straight at the camera any angle is right, so the typed one stays. */
      show_part (spins[0], fabs (bearing.tilt) > 89.999 ? value_of (spins[0])
                                                        : bearing.angle);
      show_part (spins[1], bearing.tilt);
    }
  else if (units)
    {
      const DwPoint point = dw_value_point (model, param);

      show_part (spins[0], 100.0 * point.x / units->width);
      show_part (spins[1], 100.0 * point.y / units->height);
    }
}

static GtkWidget *
build (DwRow *row, GtkWidget *label, const DwColumns *columns)
{
  GtkWidget **spins = row->state = g_new (GtkWidget *, 2);
  const Part *parts = is_point (row) ? point_parts : direction_parts;

  gtk_widget_set_hexpand (label, TRUE);
  gtk_container_add (GTK_CONTAINER (row), label);
  dw_row_add_auto (row);
  dw_row_add_picker (row);

  for (int part = 0; part < 2; part++)
    {
      GtkWidget *spin = spins[part] = dw_row_spin_new (5);

      gtk_adjustment_configure (
          gtk_spin_button_get_adjustment (GTK_SPIN_BUTTON (spin)),
          is_point (row) ? 50.0 : 0.0, parts[part].min, parts[part].max, 1.0,
          10.0, 0.0);
      gtk_widget_set_tooltip_text (spin, _ (parts[part].name));
      dw_row_add (row, spin, _ (parts[part].name));
      g_signal_connect (spin, "input", G_CALLBACK (on_input), NULL);
      g_signal_connect_swapped (spin, "value-changed", G_CALLBACK (store), row);
    }
  dw_row_add_unit (row, is_point (row) ? "%" : _ ("°"), columns);
  return spins[0];
}

const DwRowKind dw_pair_row = { build, show_value, store };
