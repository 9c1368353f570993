/* Turns a render into a new layer. */
#pragma once

#include "effects/render.h"
#include "gimp/stack.h"

/* Renders what is selected, and adds it above the colour layer and its earlier
 * results in one undo step. DW_NO_ITEM on failure, with the image unchanged. */
int dw_result_add (const DwStack *stack, const DwEffect *effect,
                   const DwRender *render, DwJob *job, GError **error);

/* The topmost pass layer that shows above the new result, or NULL. */
const DwLayer *dw_result_find_cover (const DwStack *stack);
