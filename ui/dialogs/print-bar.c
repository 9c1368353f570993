/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/dialogs/print-bar.h"

#include <glib/gi18n-lib.h>

#include "core/settings/resolution.h"

#define STEP 0.5
#define DIGITS 2
#define SPACING 6

typedef struct
{
  GtkSpinButton *spin;
  GtkWidget     *size;
  int            width, height; /* of the image; 0 until they are known */
} PrintBar;

static PrintBar *
state_of (GtkWidget *bar)
{
  return g_object_get_data (G_OBJECT (bar), DW_KEY_PRINT_SCALE);
}

static float
scale_of (const PrintBar *state)
{
  return (float) gtk_spin_button_get_value (state->spin);
}

static void
show_size (const PrintBar *state)
{
  const float      scale = scale_of (state);
  g_autofree char *text = g_strdup_printf (
      scale > 1.0f ? _ ("%d × %d px, in a new image") : _ ("%d × %d px"),
      dw_print_side (state->width, scale),
      dw_print_side (state->height, scale));

  dw_label_show (state->size, state->width > 0 ? text : NULL);
}

GtkWidget *
dw_print_bar_new (DwSettings *settings, gboolean offered)
{
  const DwParam *param = dw_print_params;
  GtkWidget     *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING);
  GtkWidget     *label = gtk_label_new (_ (param->label));
  GtkWidget     *spin =
      gtk_spin_button_new_with_range (param->min, param->max, STEP);
  PrintBar *state = g_new (PrintBar, 1);
  float     scale = 1.0f;

  *state = (PrintBar){ GTK_SPIN_BUTTON (spin), gtk_label_new (NULL) };
  g_object_set_data_full (G_OBJECT (bar), DW_KEY_PRINT_SCALE, state, g_free);
  dw_params_fill (dw_print_params, NULL, settings, NULL, &scale, NULL);
  g_object_set (spin, "name", param->key, "digits", DIGITS, "value",
                (double) scale, "activates-default", TRUE, NULL);
  g_signal_connect_swapped (spin, "value-changed", G_CALLBACK (show_size),
                            state);
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), spin);
  gtk_widget_set_name (state->size, "print-size");
  dw_add_class (state->size, "dim-label");

  gtk_container_add (GTK_CONTAINER (bar), label);
  gtk_container_add (GTK_CONTAINER (bar), spin);
  gtk_widget_show_all (bar);
  gtk_container_add (GTK_CONTAINER (bar), state->size);
  gtk_widget_set_tooltip_text (bar, _ (param->tooltip));
  gtk_widget_set_margin_start (bar, SPACING);
  gtk_widget_set_margin_end (bar, SPACING);
  gtk_widget_set_visible (bar,
                          offered || dw_settings_get (settings, param->key));
  dw_settings_set (settings, param->key, NULL);
  return bar;
}

void
dw_print_bar_show (GtkWidget *bar, const DwScene *scene)
{
  PrintBar *state = state_of (bar);

  state->width = scene ? scene->width : 0;
  state->height = scene ? scene->height : 0;
  show_size (state);
}

void
dw_print_bar_watch (GtkWidget *bar, void (*on_changed) (gpointer data),
                    gpointer   data)
{
  g_signal_connect_swapped (state_of (bar)->spin, "value-changed",
                            G_CALLBACK (on_changed), data);
}

DwPage
dw_print_bar_page (GtkWidget *bar, const DwScene *scene,
                   const DwSettings *settings)
{
  const double scale = scale_of (state_of (bar));
  const double own = scene ? dw_resolution_round (scene->dpi * scale) : 0.0;

  return (DwPage){ scale, dw_resolution_given (settings, own) };
}

void
dw_print_bar_reset (GtkWidget *bar)
{
  gtk_spin_button_set_value (state_of (bar)->spin, 1.0);
}

DwSettings *
dw_print_bar_join (GtkWidget *bar, const DwSettings *settings)
{
  const float scale = scale_of (state_of (bar));
  DwSettings *joined = dw_settings_copy (settings);
  char        text[G_ASCII_DTOSTR_BUF_SIZE];

  if (scale > 1.0f)
    dw_settings_set (joined, DW_KEY_PRINT_SCALE,
                     g_ascii_formatd (text, sizeof text, "%g", scale));
  return joined;
}
