/* A draft: a finished result whose layers are not yet in the image, so that a
 * failure or Cancel leaves no trace. */
#pragma once

#include "gimp/stack.h"

typedef enum
{
  DW_SHAPE_LAYER,
  DW_SHAPE_FRAMES,
  DW_SHAPE_SLICES,
} DwShape;

typedef struct
{
  /* Loose: one layer, mask or channel, or a group's layers from the bottom. */
  GArray  *layers;
  DwShape  shape;
  DwOutput output;

  DwBlend     blend;
  DwSettings *record;
  DwSettings *tag;   /* empty unless it is a pass */
  GPtrArray  *notes; /* what was assumed */

  /* A loose layer of the depth that it made, or DW_NO_ITEM. */
  int         depth;
  DwSettings *depth_tag;
} DwDraft;

/* Renders the effect with the stack's settings. A new result is limited by the
 * selection, and an edited one by the selection that it was made with. */
DwDraft *dw_draft_new (const DwStack *stack, const DwEffect *effect, DwJob *job,
                       GError **error);

/* The same result for another image of the same kind. */
DwDraft *dw_draft_copy (const DwDraft *draft, int image, GError **error);

/* Discards the layers that are still listed. */
void dw_draft_free (DwDraft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwDraft, dw_draft_free)
