/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/dialogs/print-bar.h"

#include <glib/gi18n-lib.h>

#define SCALE_STEP 0.5
#define SCALE_DIGITS 2
#define DPI_STEP 50
#define DPI_CHARS 4
#define SPACING 6

typedef struct
{
  GtkSpinButton   *scale, *dpi;
  GtkToggleButton *is_auto; /* the resolution */
  GtkWidget       *size, *paper;
  gboolean         is_following;

  DwScene *image; /* NULL until it is known */

  void (*changed) (gpointer data);
  gpointer data;
} PrintBar;

static PrintBar *
state_of (GtkWidget *bar)
{
  return g_object_get_data (G_OBJECT (bar), DW_KEY_PRINT_SCALE);
}

static void
free_state (gpointer data)
{
  PrintBar *state = data;

  g_clear_pointer (&state->image, dw_scene_unref);
  g_free (state);
}

static float
scale_of (const PrintBar *state)
{
  return (float) gtk_spin_button_get_value (state->scale);
}

static gboolean
is_given (const PrintBar *state)
{
  return !gtk_toggle_button_get_active (state->is_auto);
}

/* The print's; 0 if it is not known. */
static double
dpi_of (const PrintBar *state)
{
  if (is_given (state))
    return gtk_spin_button_get_value (state->dpi);
  return state->image
             ? dw_resolution_round (state->image->dpi * scale_of (state))
             : 0.0;
}

static void
show_sizes (const PrintBar *state)
{
  const DwScene   *image = state->image;
  const float      scale = scale_of (state);
  const double     dpi = dpi_of (state);
  const int        width = image ? dw_print_side (image->width, scale) : 0;
  const int        height = image ? dw_print_side (image->height, scale) : 0;
  g_autofree char *pixels = g_strdup_printf (
      scale > 1.0f ? _ ("%d × %d px, in a new image") : _ ("%d × %d px"), width,
      height);
  g_autofree char *paper =
      image && dpi > 0.0
          ? g_strdup_printf (_ ("%.0f × %.0f mm"),
                             DW_MM_PER_INCH * width *
                                 image->camera.pixel_aspect / dpi,
                             DW_MM_PER_INCH * height / dpi)
          : NULL;

  dw_label_show (state->size, image ? pixels : NULL);
  dw_label_show (state->paper, paper);
}

static void
refresh (PrintBar *state)
{
  const double dpi = dpi_of (state);

  state->is_following = TRUE;
  if (dpi > 0.0)
    gtk_spin_button_set_value (state->dpi, round (dpi));
  state->is_following = FALSE;
  show_sizes (state);
}

static void
on_changed (PrintBar *state)
{
  refresh (state);
  if (state->changed)
    state->changed (state->data);
}

static void
on_dpi_changed (PrintBar *state)
{
  if (state->is_following)
    return;
  if (is_given (state))
    on_changed (state);
  else
    gtk_toggle_button_set_active (state->is_auto, FALSE);
}

static GtkWidget *
add (GtkWidget *bar, GtkWidget *widget, const DwParam *param)
{
  gtk_widget_set_tooltip_text (widget, _ (param->tooltip));
  gtk_container_add (GTK_CONTAINER (bar), widget);
  gtk_widget_show (widget);
  return widget;
}

static GtkSpinButton *
add_spin (GtkWidget *bar, const DwParam *param, double step, int digits,
          double value)
{
  GtkWidget *spin =
      gtk_spin_button_new_with_range (param->min, param->max, step);

  g_object_set (spin, "name", param->key, "digits", digits, "value", value,
                "activates-default", TRUE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (spin), _ (param->label));
  return GTK_SPIN_BUTTON (add (bar, spin, param));
}

static GtkWidget *
add_size (GtkWidget *lines, const char *name)
{
  g_autoptr (PangoAttrList) small = pango_attr_list_new ();

  pango_attr_list_insert (small, pango_attr_scale_new (PANGO_SCALE_SMALL));
  return g_object_new (GTK_TYPE_LABEL, "name", name, "xalign", 0.0,
                       "attributes", small, "parent", lines, NULL);
}

/* One above the other, since the footer is crowded. */
static void
add_sizes (GtkWidget *bar, PrintBar *state)
{
  GtkWidget *lines = g_object_new (
      GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
      GTK_ALIGN_CENTER, "visible", TRUE, "parent", bar, NULL);

  dw_add_class (lines, "dim-label");
  state->size = add_size (lines, "print-size");
  state->paper = add_size (lines, "print-paper");
}

static void
add_resolution (GtkWidget *bar, PrintBar *state, double given)
{
  const DwParam *param = dw_resolution_params;
  GtkWidget     *toggle = gtk_check_button_new_with_label (_ ("Auto"));

  state->dpi = add_spin (bar, param, DPI_STEP, 0,
                         given > 0.0 ? given : param->slider_min);
  g_object_set (state->dpi, "width-chars", DPI_CHARS, "max-width-chars",
                DPI_CHARS, "margin-start", SPACING, NULL);
  add (bar, gtk_label_new (_ (param->unit)), param);
  g_object_set (toggle, "name", "dpi-auto", "active", given == 0.0, NULL);
  state->is_auto = GTK_TOGGLE_BUTTON (add (bar, toggle, param));

  g_signal_connect_swapped (state->dpi, "value-changed",
                            G_CALLBACK (on_dpi_changed), state);
  g_signal_connect_swapped (toggle, "toggled", G_CALLBACK (on_changed), state);
}

GtkWidget *
dw_print_bar_new (DwSettings *settings, gboolean offered)
{
  const DwParam *param = dw_print_params;
  const double   dpi = dw_resolution_given (settings, 0.0);
  GtkWidget     *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING);
  PrintBar      *state = g_new0 (PrintBar, 1);
  float          scale = 1.0f;

  g_object_set_data_full (G_OBJECT (bar), DW_KEY_PRINT_SCALE, state,
                          free_state);
  dw_params_fill (param, NULL, settings, NULL, &scale, NULL);
  add (bar, gtk_label_new (_ (param->label)), param);
  state->scale = add_spin (bar, param, SCALE_STEP, SCALE_DIGITS, scale);
  g_signal_connect_swapped (state->scale, "value-changed",
                            G_CALLBACK (on_changed), state);
  add_resolution (bar, state, dpi);
  add_sizes (bar, state);

  g_object_set (bar, "margin-start", SPACING, "margin-end", SPACING, "visible",
                offered || dpi > 0.0 || dw_settings_get (settings, param->key),
                NULL);
  dw_settings_set (settings, param->key, NULL);
  dw_settings_set (settings, DW_KEY_DPI, NULL);
  return bar;
}

void
dw_print_bar_watch (GtkWidget *bar, void (*changed) (gpointer data),
                    gpointer   data)
{
  state_of (bar)->changed = changed;
  state_of (bar)->data = data;
}

void
dw_print_bar_show (GtkWidget *bar, DwScene *scene)
{
  PrintBar *state = state_of (bar);

  if (scene != state->image)
    {
      g_clear_pointer (&state->image, dw_scene_unref);
      state->image = scene ? dw_scene_ref (scene) : NULL;
      refresh (state);
    }
}

DwPage
dw_print_bar_page (GtkWidget *bar)
{
  return (DwPage){ scale_of (state_of (bar)), dpi_of (state_of (bar)) };
}

DwUnits
dw_print_bar_units (GtkWidget *bar)
{
  const PrintBar *state = state_of (bar);
  DwUnits         units = dw_scene_units (state->image);

  units.result_scale *= scale_of (state);
  units.dpi = dpi_of (state);
  return units;
}

void
dw_print_bar_reset (GtkWidget *bar)
{
  gtk_spin_button_set_value (state_of (bar)->scale, 1.0);
  gtk_toggle_button_set_active (state_of (bar)->is_auto, TRUE);
}

static void
set_number (DwSettings *settings, const DwParam *param, double number)
{
  g_autofree char *text = dw_quantity_to_string (
      (DwQuantity){ CLAMP (number, param->min, param->max) });

  dw_settings_set (settings, param->key, text);
}

DwSettings *
dw_print_bar_join (GtkWidget *bar, const DwSettings *settings)
{
  const PrintBar *state = state_of (bar);
  DwSettings     *joined = dw_settings_copy (settings);

  if (scale_of (state) > 1.0f)
    set_number (joined, dw_print_params, scale_of (state));
  if (is_given (state))
    set_number (joined, dw_resolution_params, dpi_of (state));
  return joined;
}

DwSettings *
dw_print_bar_join_unscaled (GtkWidget *bar, const DwSettings *settings)
{
  const PrintBar *state = state_of (bar);
  DwSettings     *joined = dw_settings_copy (settings);

  if (is_given (state))
    set_number (joined, dw_resolution_params,
                dpi_of (state) / scale_of (state));
  return joined;
}

DwSettings *
dw_print_bar_spell_out (GtkWidget *bar, const DwSettings *settings)
{
  DwSettings *joined = dw_print_bar_join (bar, settings);

  if (dpi_of (state_of (bar)) > 0.0)
    set_number (joined, dw_resolution_params, dpi_of (state_of (bar)));
  return joined;
}
