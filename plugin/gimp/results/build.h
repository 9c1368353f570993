/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs an effect on an image's layers. */
#pragma once

#include "gimp/results/draft.h"

/* Renders the effect with the tree's settings. A new result is limited by the
 * selection, and an edited one by the selection that it was made with. A
 * locked one is refused. */
DwDraft *dw_draft_build (const DwTree *tree, const DwEffect *effect, DwJob *job,
                         GError **error);

/* The same effect's strokes, on all of the canvas and at its resolution. */
DwDrawing *dw_drawing_build (const DwTree *tree, const DwEffect *effect,
                             DwJob *job, GError **error);
