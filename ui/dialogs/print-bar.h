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

void dw_print_bar_reset (GtkWidget *bar);

/* A copy of `settings` with the key, unless the scale is 1. */
DwSettings *dw_print_bar_join (GtkWidget *bar, const DwSettings *settings);
