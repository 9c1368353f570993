/* Reads layers as passes. */
#pragma once

#include "core/scene.h"
#include "gimp/stack.h"

/* dw_scene_load on the image's layers. */
DwScene *dw_passes_load (const DwStack *stack, DwNeeds needs, DwJob *job,
                         GError **error);
