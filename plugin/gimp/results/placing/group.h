/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The result of Place at Depth: a group that holds the user's layer as it is,
 * with a mask of what stands in front. The layer can move under that mask. */
#pragma once

#include "gimp/results/builder.h"

/* The draft gets one layer, whose alpha is the mask. */
gboolean dw_placing_build (DwBuilder *work, GError **error);

/* Makes the group or renews its mask, and returns it. */
int dw_placing_commit (const DwTree *tree, DwDraft *draft);

/* The layer to leave active. With the group active, a tool would move or paint
 * the mask. */
int dw_placing_content (const DwTree *tree);
