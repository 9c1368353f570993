/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the imported layers' files again. */
#pragma once

#include "gimp/layers/tree.h"

typedef struct DwReloading DwReloading;

/* The file that has moved from `path`, or NULL with the error set. */
typedef char *(*DwFindFile) (const char *path, gpointer data, GError **error);

/* Finds the layers' files, and reads them. `tree` must outlive it. */
DwReloading *dw_reloading_new (const DwTree *tree, DwFindFile find,
                               gpointer data, GError **error);

/* Only to mend a copy: those of original.h that the results need, if the image
 * has been cropped or scaled. */
DwReloading *dw_reloading_new_originals (const DwTree *tree);
void         dw_reloading_free (DwReloading *reloading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwReloading, dw_reloading_free)

/* That of the pass that it has for the layer, or 0. */
int dw_reloading_height (const DwReloading *reloading,
                         const DwTreeLayer *layer);

/* Puts the passes into a copy of the image, whose tree is `twins`. */
gboolean dw_reloading_rehearse (DwReloading *reloading, const DwTree *twins,
                                GPtrArray *notes, GError **error);

/* Whether the image is to get them too, and then the doing of it. */
gboolean dw_reloading_is_real (const DwReloading *reloading);
void     dw_reloading_perform (const DwReloading *reloading, GPtrArray *news);
