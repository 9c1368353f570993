/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The masks that a result's layers come with, and what a user paints in them.
 * Each plane here has the canvas's size, and is freed with g_free. */
#pragma once

#include "gimp/layers/tree.h"

/* The layer's mask, on or off; black outside the layer. */
float *dw_mask_read (const DwImageInfo *image, int layer, GError **error);

/* Gives a layer that covers the canvas a mask of `shares`, which it spoils,
 * with a fingerprint. `paint` may be NULL. */
void dw_mask_write (const DwTree *tree, int layer, float *shares,
                    const float *paint);

/* Whether the user has changed the layer's mask, or added it. If so, `paint` is
 * the mask where they did and NaN elsewhere; or NULL without the memory. */
gboolean dw_mask_find_paint (const DwTree *tree, const DwLayerInfo *layer,
                             float **paint);
