/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The scene that an effect sees from its place among the earlier results. */
#pragma once

#include "gimp/layers/passes.h"
#include "stack/stack.h"

/* With `needs.stacked`, ink that shows in the backdrop has its owner's depth.
 * With `needs.follows_blur`, the scene knows of the blurs there. */
DwScene *dw_scene_below_load (const DwTree *tree, DwNeeds needs,
                              DwSource source, DwJob *job, GError **error);
