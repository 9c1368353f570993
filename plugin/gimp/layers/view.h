/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The view transform that is in force where a result lies. */
#pragma once

#include "gimp/layers/tree.h"

/* The keys of the tree's view; none if it has none. */
DwSettings *dw_view_keys_of (const DwTree *tree, GError **error);

/* dw_passes_load, with that view in force. */
DwScene *dw_view_load (const DwTree *tree, DwNeeds needs, DwSource source,
                       DwJob *job, GError **error);
