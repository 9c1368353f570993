/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The Passes page: which layer holds each role, and how it is read. All that it
 * changes goes into the model, as ROLE-layer and overrides. */
#pragma once

#include <gtk/gtk.h>

#include "ui/host.h"
#include "ui/model.h"

typedef struct DwPassesPanel DwPassesPanel;

/* Called after the host was asked to add a pass; `error` is NULL if it did. */
typedef void (*DwPassAddedFunc) (const GError *error, gpointer data);

/* Fills `page`. `host` and `model` must outlive the panel. */
DwPassesPanel *dw_passes_panel_new (GtkContainer *page, const DwHost *host,
                                    DwModel *model, DwPassAddedFunc on_added,
                                    gpointer data);
void           dw_passes_panel_free (DwPassesPanel *panel);

/* `scene` is NULL if it could not be loaded. */
void dw_passes_panel_show (DwPassesPanel *panel, DwNeeds needs, DwScene *scene);

/* Asks for a file that holds the first required role that no layer does. */
void dw_passes_panel_add_missing (DwPassesPanel *panel);

/* Puts the focus on the list of the first role that lacks its layer. */
void dw_passes_panel_choose_missing (DwPassesPanel *panel);

/* Asks for the file of a pass, over the window that holds `inside`. NULL if the
 * user cancelled. */
char *dw_passes_ask_for_file (GtkWidget *inside, const DwHost *host,
                              DwRole role);
