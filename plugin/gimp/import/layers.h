/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A file's passes as tagged layers of an image that can hold them. */
#pragma once

#include "gimp/import/tagged-file.h"
#include "gimp/layers/tree.h"

/* Adds all or none. `image` is what the tree's image has become, and `filled`
 * the canvas that the file fills. */
gboolean dw_import_layers (const DwTree *tree, const DwImageInfo *image,
                           const DwCanvas *filled, DwTaggedFile *tagged,
                           const char *file, GError **error);
