/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The control of DW_KEY_PRINT_SCALE, and the size that it gives. */
#pragma once

#include "ui/host.h"
#include "ui/widgets.h"

/* Takes the key out of `settings`, to start from. It shows if it is `offered`,
 * or if they had the key. */
GtkWidget *dw_print_bar_new (DwSettings *settings, gboolean offered);

/* NULL leaves the size unknown. */
void dw_print_bar_show (GtkWidget *bar, const DwScene *scene);

/* Calls `on_changed` when the scale changes. */
void dw_print_bar_watch (GtkWidget *bar, void (*on_changed) (gpointer data),
                         gpointer   data);

/* What a scene that was loaded with `settings` is enlarged to; it may be NULL.
 */
DwPage dw_print_bar_page (GtkWidget *bar, const DwScene *scene,
                          const DwSettings *settings);

void dw_print_bar_reset (GtkWidget *bar);

/* A copy of `settings` with the key, unless the scale is 1. */
DwSettings *dw_print_bar_join (GtkWidget *bar, const DwSettings *settings);
