/* A list of the image's layers with thumbnails. Its active id is a layer's
 * name, or "" for the one that tags and names give. */
#pragma once

#include <gtk/gtk.h>

#include "ui/host.h"

GtkComboBox *dw_layer_chooser_new (void);

/* From layers' ids to their pictures, which are slow to fetch. */
GHashTable *dw_thumbnails_new (void);

/* Fetches those that are missing. The depth in force is drawn from `scene`, if
 * there is one, since distances above 1 would all be white. */
void dw_thumbnails_update (GHashTable *thumbnails, const GPtrArray *layers,
                           const DwHost *host, const DwScene *scene);

void dw_layer_chooser_fill (GtkComboBox *chooser, const GPtrArray *layers,
                            GHashTable *thumbnails, DwRole role,
                            const DwSettings *settings);
