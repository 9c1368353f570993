/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads layers as passes. */
#pragma once

#include "core/scene/scene.h"
#include "gimp/layers/tree.h"

/* dw_scene_load on the image's layers. The scene has the canvas's size. */
DwScene *dw_passes_load (const DwTree *tree, DwNeeds needs, DwSource source,
                         DwJob *job, GError **error);

/* The colour layer's part of the window, upright. */
DwPass *dw_passes_read_picture (const DwTree *tree, GError **error);

/* Gives an image that has a depth its frame, and has it remember the scene, so
 * that a crop before the first effect is followed too. */
void dw_passes_learn (const DwCall *call);

/* The resolution that the settings give, or else the image. */
double dw_passes_dpi (const DwTree *tree);
