/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The layers that belong to a result besides its own: frames, slices or the
 * layers of a split picture in its group, paper below it, and a depth above. */
#pragma once

#include "gimp/results/draft.h"

/* Makes the draft's layers the content of `group`, which may be the edited one.
 */
void dw_parts_commit_frames (const DwTree *tree, int group, DwDraft *draft);

/* For a result's group that is about to go: its frames' hand work, and layers
 * that the user has put among them, outlive it. */
void dw_parts_rescue (const DwTree *tree, const DwTreeLayer *group,
                      GPtrArray *news);

/* The paper and the depth of the result `layer`. */
void dw_parts_commit_others (const DwTree *tree, int layer, DwDraft *draft);

/* Refuses an edited result that is locked, or has a locked frame. */
gboolean dw_parts_check_unlocked (const DwTree *tree, GError **error);
