/* The row of a point (across and down) or a direction (angle and tilt). */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "ui/geometry.h"
#include "ui/row.h"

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

struct _DwPairRow
{
  DwRow      parent;
  GtkWidget *spins[2];
  double     values[2]; /* as shown; NaN while unknown */
};

G_DEFINE_TYPE (DwPairRow, dw_pair_row, dw_row_get_type ())

static gboolean
is_point (DwRow *row)
{
  return dw_row_param (row)->type == DW_PARAM_POINT;
}

static double
value_of (DwPairRow *row, int part)
{
  return gtk_spin_button_get_value (GTK_SPIN_BUTTON (row->spins[part]));
}

static void
store (DwRow *base)
{
  DwPairRow       *row = DW_PAIR_ROW (base);
  const double     a = value_of (row, 0), b = value_of (row, 1);
  g_autofree char *x = dw_quantity_to_string ((DwQuantity){ a, TRUE });
  g_autofree char *y = dw_quantity_to_string ((DwQuantity){ b, TRUE });
  g_autofree char *text =
      is_point (base)
          ? g_strjoin (",", x, y, NULL)
          : dw_direction_to_string (dw_bearing_direction ((DwBearing){ a, b }));

  dw_row_set (base, text);
}

static int
part_of (DwPairRow *row, gpointer spin)
{
  return spin == row->spins[1];
}

static char *
shown_text (DwPairRow *row, int part)
{
  return isnan (row->values[part])
             ? g_strdup ("")
             : g_strdup_printf ("%.1f",
                                round (10.0 * row->values[part]) / 10.0 + 0.0);
}

static gboolean
on_output (GtkEntry *entry, DwPairRow *row)
{
  g_autofree char *text = shown_text (row, part_of (row, entry));

  gtk_entry_set_text (entry, text);
  return TRUE;
}

/* Text that was not touched, or is no number, keeps the value as it was. */
static int
on_input (GtkEntry *entry, double *value, DwPairRow *row)
{
  g_autofree char *shown = shown_text (row, part_of (row, entry));

  if (g_str_equal (shown, gtk_entry_get_text (entry)) ||
      !dw_row_read_typed (entry, value))
    *value = value_of (row, part_of (row, entry));
  return TRUE;
}

static void
show_value (DwRow *base, const char *text)
{
  DwPairRow     *row = DW_PAIR_ROW (base);
  DwModel       *model = dw_row_model (base);
  const DwParam *param = dw_row_param (base);
  const DwUnits *units = dw_model_units (model);

  if (!is_point (base))
    {
      const DwBearing bearing =
          dw_bearing_of (dw_geometry_direction (model, param));

      /* Straight at the camera any angle is right, so the typed one stays. */
      row->values[0] =
          fabs (bearing.tilt) > 89.999 ? value_of (row, 0) : bearing.angle;
      row->values[1] = bearing.tilt;
    }
  else if (units)
    {
      const DwPoint point = dw_geometry_point (model, param);

      row->values[0] = 100.0 * point.x / units->width;
      row->values[1] = 100.0 * point.y / units->height;
    }

  for (int part = 0; part < 2; part++)
    {
      if (!isnan (row->values[part]))
        gtk_spin_button_set_value (GTK_SPIN_BUTTON (row->spins[part]),
                                   round (1e3 * row->values[part]) / 1e3);
      on_output (GTK_ENTRY (row->spins[part]), row);
    }
}

static GtkWidget *
build (DwRow *base, GtkWidget *label, const DwColumns *columns)
{
  DwPairRow  *row = DW_PAIR_ROW (base);
  const Part *parts = is_point (base) ? point_parts : direction_parts;

  gtk_widget_set_hexpand (label, TRUE);
  gtk_container_add (GTK_CONTAINER (row), label);
  dw_row_add_auto (base);
  dw_row_add_picker (base);

  for (int part = 0; part < 2; part++)
    {
      GtkWidget *spin = row->spins[part] = dw_row_spin_new (5);

      row->values[part] = NAN;
      gtk_adjustment_configure (
          gtk_spin_button_get_adjustment (GTK_SPIN_BUTTON (spin)),
          is_point (base) ? 50.0 : 0.0, parts[part].min, parts[part].max, 1.0,
          10.0, 0.0);
      gtk_widget_set_tooltip_text (spin, _ (parts[part].name));
      dw_row_add (base, spin, _ (parts[part].name));
      g_signal_connect (spin, "input", G_CALLBACK (on_input), row);
      g_signal_connect (spin, "output", G_CALLBACK (on_output), row);
      g_signal_connect_swapped (spin, "value-changed", G_CALLBACK (store), row);
    }
  dw_row_add_unit (base, is_point (base) ? "%" : _ ("°"), columns);
  return row->spins[0];
}

static void
dw_pair_row_class_init (DwPairRowClass *klass)
{
  DW_ROW_CLASS (klass)->build = build;
  DW_ROW_CLASS (klass)->show_value = show_value;
  DW_ROW_CLASS (klass)->leave_auto = store;
}

static void
dw_pair_row_init (DwPairRow *row)
{
}
