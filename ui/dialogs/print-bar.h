/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The controls of DW_KEY_PRINT_SCALE and DW_KEY_DPI, and the size that they
 * give. */
#pragma once

#include "ui/host.h"
#include "ui/widgets.h"

/* Takes the keys out of `settings`, to start from. It shows if it is `offered`,
 * or if they had either. */
GtkWidget *dw_print_bar_new (DwSettings *settings, gboolean offered);

/* `changed` is called when the user has set another value. */
void dw_print_bar_watch (GtkWidget *bar, void (*changed) (gpointer data),
                         gpointer   data);

/* NULL leaves the size unknown. */
void dw_print_bar_show (GtkWidget *bar, DwScene *scene);

/* What that scene is enlarged to, and what its lengths are then measured by. */
DwPage  dw_print_bar_page (GtkWidget *bar);
DwUnits dw_print_bar_units (GtkWidget *bar);

void dw_print_bar_reset (GtkWidget *bar);

/* A copy of `settings` with those of the keys that are not at their default. */
DwSettings *dw_print_bar_join (GtkWidget *bar, const DwSettings *settings);

/* The same for a result of the image's own pixels and the print's size. */
DwSettings *dw_print_bar_join_unscaled (GtkWidget        *bar,
                                        const DwSettings *settings);

/* The same for a host that does not know the image's resolution. */
DwSettings *dw_print_bar_spell_out (GtkWidget *bar, const DwSettings *settings);
