/* Lines, knobs and labels that show on any picture. */
#pragma once

#include <gtk/gtk.h>

/* How near the pointer must be to take hold of a mark. */
#define DW_GRAB_DISTANCE 9.0

/* Strokes the current path. */
void dw_mark_stroke (cairo_t *cr);

void dw_mark_knob (cairo_t *cr, double x, double y, gboolean is_lit);

/* Centred on y. `align` is 0 to start at x, and 1 to end there. It stays within
 * the widget's width. Returns where it ends. */
double dw_mark_label (GtkWidget *widget, cairo_t *cr, const char *text,
                      double x, double y, double align);

/* A CSS cursor name, or NULL for the usual one. */
void dw_mark_set_cursor (GtkWidget *widget, const char *name);
