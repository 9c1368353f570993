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
  DwSettings *tag;      /* NULL if it is damaged */
  DwSettings *record;   /* NULL unless it is a result */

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

  const DwLayer *color;  /* NULL if the image holds no picture */
  const DwLayer *edited; /* the result that is remade; NULL for a new one */

  /* Where the result lies or will lie: its group as an index, its position in
   * that, and the index of the first layer that is below it. */
  int group, position, below;
} DwStack;

/* Refuses an image that no effect can run on. `settings` must outlive it. */
DwStack *dw_stack_new (const DwCall *call, const DwSettings *settings,
                       GError **error);

/* The same for an image in any state, and without its profile. A damaged tag
 * counts as none. */
DwStack *dw_stack_list (const DwCall *call, const DwSettings *settings,
                        GError **error);
void     dw_stack_free (DwStack *stack);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwStack, dw_stack_free)

/* Refuses an indexed image, and one with a floating selection. */
gboolean dw_stack_check_image (const DwStack *stack, GError **error);

/* The last step of listing: finds the colour layer, and the result's place. */
void dw_stack_assign (DwStack *stack, int drawable);

/* `layer` becomes NULL if none holds the role. */
gboolean dw_stack_find (const DwStack *stack, DwRole role,
                        const DwLayer **layer, GError **error);

/* NULL if the drawable is no layer of the stack, nor the mask of one. */
const DwLayer *dw_stack_layer (const DwStack *stack, int drawable);

/* The result that the drawable is, or is a frame or the mask of. */
const DwLayer *dw_stack_result (const DwStack *stack, int drawable,
                                GError **error);

/* Whether layer `index` lies in `group`, however deep. All lie in
 * DW_NO_CANDIDATE. */
gboolean dw_stack_is_inside (const DwStack *stack, int index, int group);

/* The group's id, or DW_NO_ITEM for DW_NO_CANDIDATE. */
int dw_stack_group_id (const DwStack *stack, int group);

/* The mask that limits the result, as dw_gimp_selection gives it. For an edited
 * result it is the selection that this was made with. */
GeglBuffer *dw_stack_selection (const DwStack *stack, GeglRectangle *bounds);
