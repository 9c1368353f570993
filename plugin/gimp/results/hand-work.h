/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps what a user has erased or painted on a layer that is made anew. Each
 * adds a sentence to `news` if it finds some. */
#pragma once

#include "gimp/layers/tree.h"

/* Gives the layer the pixels of `source`. What was erased goes into its mask,
 * and what was painted onto a layer above it. Where that would not show the
 * same picture, or with `only_aside`, the old layer is set aside instead. With
 * NULL for `news`, it does not look for such hand work. A frame also gets the
 * mask of `source`, if that has one, with what was painted in its own. */
void dw_hand_work_overwrite (const DwTree *tree, const DwTreeLayer *layer,
                             int source, gboolean only_aside, GPtrArray *news);

/* For a layer that is about to lose its pixels: leaves a hidden copy. */
void dw_hand_work_set_aside (const DwTree *tree, const DwTreeLayer *layer,
                             GPtrArray *news);
