/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a user has done to a layer since Depthwright wrote it. */
#pragma once

#include "gimp/layers/tree.h"

/* The planes have the layer's size, and are NULL if it was rewritten. */
typedef struct
{
  /* Most of it differs, as after a fill, a filter or a move. */
  gboolean is_rewritten;

  float   *left; /* the share of each pixel that was not erased or replaced */
  guint8  *painted; /* whether the pixel is the user's own */
  gboolean has_erasures, has_paint;
} DwChanges;

/* FALSE if there are none, or if the layer has no fingerprint to tell by. With
 * `paint_hides`, what lies under opaque paint counts as left. */
gboolean dw_changes_find (const DwTree *tree, const DwLayerInfo *layer,
                          gboolean paint_hides, DwChanges *changes);
void     dw_changes_clear (DwChanges *changes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwChanges, dw_changes_clear)
