/* An image's layers, listed once, and the part that each plays in a run. */
#pragma once

#include "core/role-find.h"
#include "gimp/call.h"

typedef struct
{
  DwLayerInfo info;
  int         group;    /* an index, or DW_NO_CANDIDATE at the top level */
  int         position; /* in its group, from the top */
  gboolean    is_shown; /* it is visible, and so are its groups */
  DwSettings *tag;
  DwSettings *record; /* NULL unless it is a result */

  gboolean is_pass;
  gboolean is_picture; /* no pass, no result, nor a group of only those */
} DwLayer;

typedef struct
{
  DwImageInfo       image;
  char             *profile; /* its name; NULL for sRGB */
  const DwSettings *settings;

  /* From the top; a group comes before its content. */
  int          count;
  DwLayer     *layers;
  DwCandidate *candidates;

  const DwLayer *color; /* NULL if the image holds no picture */
} DwStack;

/* Refuses an image that no effect can run on. `settings` must outlive it. */
DwStack *dw_stack_new (const DwCall *call, const DwSettings *settings,
                       GError **error);
void     dw_stack_free (DwStack *stack);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwStack, dw_stack_free)

/* `layer` becomes NULL if none holds the role. */
gboolean dw_stack_find (const DwStack *stack, DwRole role,
                        const DwLayer **layer, GError **error);

/* Whether the layer is a result that names `picture` as its colour layer. */
gboolean dw_layer_was_made_for (const DwLayer *layer, const DwLayer *picture);
