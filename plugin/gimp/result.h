/* Puts a draft into the image. */
#pragma once

#include "gimp/draft.h"

/* Refuses to edit a result that the user has locked. */
gboolean dw_result_check (const DwStack *stack, GError **error);

/* Adds the draft at the stack's place, or makes it the content of the edited
 * result, in one undo step. Returns the layer, group, mask or channel, or
 * DW_NO_ITEM for a selection. */
int dw_result_commit (const DwStack *stack, const DwEffect *effect,
                      DwDraft *draft);

/* The topmost pass layer that shows above the result, or NULL. */
const DwLayer *dw_result_find_cover (const DwStack *stack);
