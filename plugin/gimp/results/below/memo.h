/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the results low in a stack did to the depth and the blur. Each result
 * above them needs that, and would else render them all again. */
#pragma once

#include "core/scene/scene.h"
#include "gimp/call.h"

DwStackMemo *dw_stack_memo_new (void);
void         dw_stack_memo_free (DwStackMemo *memo);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwStackMemo, dw_stack_memo_free)

/* A `recipe` is text that says how results are laid on the scene `decoded`, and
 * then names each, from the bottom. `stacked` is what came of it. */
void dw_stack_memo_keep (DwStackMemo *memo, const char *recipe,
                         DwScene *decoded, DwScene *stacked);

/* A new scene: `decoded`, with as much of the recipe as is known. `done` gets
 * the length of that part. */
DwScene *dw_stack_memo_recall (DwStackMemo *memo, const char *recipe,
                               DwScene *decoded, size_t *done, GError **error);
