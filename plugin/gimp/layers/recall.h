/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A cropped or scaled image no longer shows all that "auto" went by. So the
 * image remembers how its whole scene was read, and each result what its own
 * keys came to. Both hold only while the passes and their keys stay the same.
 */
#pragma once

#include "effects/render.h"
#include "gimp/layers/tree.h"

/* What is known of the scene: reading keys, and more for dw_recall_apply. Empty
 * while the window shows the whole frame. */
DwSettings *dw_recall_scene (const DwTree *tree, DwNeeds needs);

/* Whether the depth was a map of another size, in a layer of that size. */
gboolean dw_recall_was_loose (const DwSettings *known);

/* The upright scene with the known range, and the edited result's values. */
DwScene *dw_recall_apply (const DwTree *tree, const DwSettings *known,
                          DwScene *scene);

/* What dw_frame_keep is to store of a scene that was loaded from the tree. */
DwSettings *dw_recall_learn (const DwTree *tree, DwNeeds needs,
                             const DwScene *scene);

/* The part of the canvas in which the result's values were found, if that was
 * less than the frame. */
gboolean dw_recall_area (const DwTree *tree, GeglRectangle *area);

/* Adds the render's values to its record. */
void dw_recall_record (const DwTree *tree, const DwRender *render,
                       DwSettings *record);
