/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A look in an image: a Pass Through group of ordinary results, whose opacity
 * is the look's strength. */
#pragma once

#include "gimp/layers/tree.h"
#include "stack/chain.h"

typedef struct
{
  const char       *title;
  const DwChain    *chain;
  const DwSettings *settings; /* for the group to remember */
  gboolean          replaces; /* the look of dw_look_group_find, if any */
} DwLookOrder;

/* The look that a new one may replace: the one that is or holds the drawable,
 * else the topmost that shows on the picture. May be NULL. */
const DwTreeLayer *dw_look_group_find (const DwTree *tree, int drawable);

/* The call's tree, with the place that a look's first result would have. */
DwTree *dw_look_group_tree (const DwCall *call, const DwSettings *reading,
                            gboolean replaces, GError **error);

/* Makes a DwDraft of each step, and leaves the image as it is. */
GPtrArray *dw_look_group_draft (const DwCall *call, const DwLookOrder *order,
                                DwJob *job, GError **error);

/* Puts those in, in one undo step. Returns the group, or DW_NO_ITEM. A replaced
 * look hands on its group, with its mask and the user's own layers. */
int dw_look_group_commit (const DwCall *call, const DwLookOrder *order,
                          GPtrArray *drafts, GError **error);
