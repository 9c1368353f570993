/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scale Image blurs a pass's edges, and a crop deletes what cast shadows and
 * reflections. Both are still in the pass's file. */
#pragma once

#include "gimp/import/tagged-file.h"
#include "gimp/layers/tree.h"

/* The file of an imported layer, with that one pass. NULL unless the file is as
 * it was, and the layer has been changed only along with the whole image. */
DwTaggedFile *dw_original_read (const DwTree *tree, const DwTreeLayer *layer);
