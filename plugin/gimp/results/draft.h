/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A draft: a finished result whose layers are not yet in the image, so that a
 * failure or Cancel leaves no trace. */
#pragma once

#include "gimp/layers/tree.h"

typedef struct
{
  /* Loose: one layer, mask, channel or path, or a group's layers from the
   * bottom. */
  GArray       *layers;
  DwProductKind kind;
  DwOutput      output;

  /* Untranslated, for each layer of a picture that is split; else NULL. */
  GStrv labels;

  DwBlend     blend;
  DwSettings *record;
  DwSettings *tag;      /* empty unless it is a pass */
  GPtrArray  *notes;    /* what was assumed */
  gboolean    is_blank; /* the last note says why */

  /* A loose layer of the depth that it made, or DW_NO_ITEM. */
  int         depth;
  DwSettings *depth_tag;

  int paper; /* likewise */

  DwRoles     passes; /* those that were read */
  DwSettings *scenes; /* for dw_frame_keep */

  /* What became of hand work when it was committed. It may be known
   * beforehand that there is none. */
  GPtrArray *news;
  gboolean   is_untouched;

  gboolean is_same; /* as the edited result, whose pixels therefore stay */
} DwDraft;

DwDraft *dw_draft_new (void);

/* Adds a clear layer, and returns it. */
int dw_draft_add_layer (DwDraft *draft, int image, const char *name,
                        GError **error);

static inline gboolean
dw_draft_is_group (const DwDraft *draft)
{
  return draft->labels || draft->kind == DW_PRODUCT_FRAMES ||
         draft->kind == DW_PRODUCT_SLICES;
}

/* Whether its layers hold the backdrop too, outside the scene's window. */
gboolean dw_draft_has_margin (const DwDraft *draft);

/* Cuts one of its layers, once that is in the image, to the window. Scaling the
 * image then treats its edges as it does the picture's. */
void dw_draft_trim (const DwDraft *draft, const DwTree *tree, int layer);

/* NULL if there is no need to look for hand work. */
static inline GPtrArray *
dw_draft_hand_work_news (const DwDraft *draft)
{
  return draft->is_untouched ? NULL : draft->news;
}

/* Discards the layers that are still listed. */
void dw_draft_free (DwDraft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwDraft, dw_draft_free)
