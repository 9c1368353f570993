/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The layers that a result was made from, so that duplicating or renaming one
 * does not stop its update. Its record holds them as
 *
 *     used='own-tattoo=9 depth=Z depth-tattoo=4 depth-by-name=yes …'
 *
 * Tattoos outlast renaming and saving, but a copy gets new ones. So they count
 * only while the result has its own; otherwise the names do. */
#pragma once

#include "gimp/layers/tree.h"

/* Adds those of `roles` to the record of `layer`, with the colour and the
 * normals, which may be consulted unasked. A selection that is the matte is
 * saved as a channel, which the record's settings then name. */
void dw_used_record (const DwTree *tree, DwRoles roles, int layer,
                     DwSettings *record);

/* Gives each ROLE-layer=NAME whose layer was renamed the new name. */
void dw_used_follow_names (const DwTree *tree, const DwTreeLayer *result,
                           DwSettings *settings);

gboolean dw_used_by_any (const DwTree *tree, const DwTreeLayer *layer);
