/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts a draft into the image. */
#pragma once

#include "gimp/results/draft.h"

/* Adds the draft at the tree's place, or makes it the content of the edited
 * result, in one undo step. Returns the layer, group, mask, channel or path, or
 * DW_NO_ITEM for a selection. */
int dw_commit_draft (const DwTree *tree, const DwEffect *effect,
                     DwDraft *draft);

/* Adds a note on the topmost pass layer that shows above the result. */
void dw_commit_note_cover (const DwTree *tree, GPtrArray *notes);
