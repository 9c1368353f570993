/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scale Image blurs a pass's edges, and a crop deletes what cast shadows and
 * reflections. Both are still in the pass's file. */
#pragma once

#include "gimp/import/tagged-file.h"
#include "gimp/layers/tree.h"

/* That of an imported layer. Open as Layers names a layer as its file, so for
 * any other it is a file of that name beside the image's, if there is one. */
DwOrigin dw_original_origin (const DwTree *tree, const DwTreeLayer *layer);

/* That file, with the one pass. NULL unless the file is as
 * it was, and the layer has been changed only along with the whole image. */
DwTaggedFile *dw_original_read (const DwTree *tree, const DwTreeLayer *layer);
