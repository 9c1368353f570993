/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An image's layers, listed once, and the part that each plays in a run. */
#pragma once

#include "core/settings/role-find.h"
#include "gimp/call.h"
#include "gimp/frame/frame.h"

/* The name by which matte-layer=NAME asks for the selection. */
#define DW_SELECTION_NAME "selection"

typedef enum
{
  DW_ITEM_LAYER,
  DW_ITEM_CHANNEL,
  DW_ITEM_SELECTION,
} DwItemKind;

typedef struct
{
  DwLayerInfo info;
  int         group;    /* an index, or DW_NO_CANDIDATE at the top level */
  int         position; /* in its group, from the top */
  gboolean    is_shown; /* it is visible, and so are its groups */
  DwSettings *tag;      /* NULL if it is damaged */
  DwSettings *record;   /* NULL unless it is a result */

  DwItemKind kind;

  gboolean is_pass;
  gboolean is_picture; /* no pass, no result, nor a group of only those */
} DwTreeLayer;

typedef struct
{
  DwImageInfo       image;
  DwFrame           frame;
  char             *profile; /* its name; NULL for sRGB */
  const DwSettings *settings;

  /* As in the call. */
  const DwCall *origin;
  float         scale;
  DwStackMemo  *memo;

  /* `count` layers from the top; a group comes before its content. Up to
   * `n_items` there follow the channels and any selection, which can only be
   * the matte. */
  int          count, n_items;
  DwTreeLayer *layers;
  DwCandidate *candidates;

  const DwTreeLayer *color;  /* NULL if the image holds no picture */
  const DwTreeLayer *edited; /* the result that is remade; NULL for a new one */

  /* The View Transform that shows in the colour layer's place, or NULL. */
  const DwTreeLayer *view;
  gboolean makes_view; /* the result is one, which no selection limits */

  /* What Place at Depth works on: the user's layer, or the edited group that
   * holds it. NULL for any other effect. */
  const DwTreeLayer *placed;

  /* Where the result lies or will lie: its group as an index, its position in
   * that, and the index of the first layer that is below it. */
  int group, position, below;
} DwTree;

/* Refuses an image that no effect can run on. `settings` must outlive it. */
DwTree *dw_tree_new (const DwCall *call, const DwSettings *settings,
                     GError **error);

/* The same for an image in any state, and without its profile. A damaged tag
 * counts as none. */
DwTree *dw_tree_list (const DwCall *call, const DwSettings *settings,
                      GError **error);

/* That of a copy of the tree's image, whose layers get their twins' tattoos. */
DwTree *dw_tree_list_twins (const DwTree *tree, int copy, GError **error);

void dw_tree_free (DwTree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwTree, dw_tree_free)

/* Refuses a layer whose pixels or position are locked. */
gboolean dw_tree_check_unlocked (const DwTreeLayer *layer, GError **error);

/* Refuses an indexed image, and one with a floating selection. */
gboolean dw_tree_check_image (const DwTree *tree, GError **error);

/* A step of listing: tells the candidates apart: the `active` layer, if there
 * is one, comes first, then those that were used, then the original of a
 * duplicate. */
void dw_tree_rank (DwTree *tree, const DwTreeLayer *active);

/* The last step of listing: finds the colour layer, and the result's place. */
void dw_tree_assign (DwTree *tree, const DwCall *call);

/* Gives a new result another place. */
void dw_tree_set_place (DwTree *tree, int group, int position);

/* The layer that shows the picture: the view, else the colour; may be NULL. */
const DwTreeLayer *dw_tree_picture (const DwTree *tree);

/* `layer` becomes NULL if none holds the role. */
gboolean dw_tree_find (const DwTree *tree, DwRole role,
                       const DwTreeLayer **layer, GError **error);

/* The mask, channel or selection that is read when the item is the matte;
 * DW_NO_ITEM if a layer's own pixels are. */
int dw_tree_matte_mask (const DwTree *tree, const DwTreeLayer *item);

/* Whether the settings make the selection the matte. */
gboolean dw_tree_selects_matte (const DwTree *tree);

/* A step of listing: corrects the frame for GIMP's rounding of the ruler. */
void dw_tree_check_ruler (DwTree *tree);

/* Where the scene lies on the canvas. The window may be empty. */
DwLay dw_tree_lay (const DwTree *tree);

/* The frame, as a pass that holds that window has it. */
DwInsets dw_tree_frame_insets (const DwTree *tree);

/* A result's effect, and its settings for today's canvas and layers' names. */
DwSettings *dw_tree_settings (const DwTree *tree, const DwTreeLayer *result,
                              const DwEffect **effect, GError **error);

/* NULL if the drawable is no layer of the tree, nor the mask of one. */
const DwTreeLayer *dw_tree_layer (const DwTree *tree, int drawable);

/* The result that the drawable is, or is a frame, the paper or the mask of. */
const DwTreeLayer *dw_tree_result (const DwTree *tree, int drawable,
                                   GError **error);

/* The group of Place at Depth that the layer is or lies in; else NULL. */
const DwTreeLayer *dw_tree_placing (const DwTree      *tree,
                                    const DwTreeLayer *layer);

/* Whether layer `index` lies in `group`, however deep. All lie in
 * DW_NO_CANDIDATE. */
gboolean dw_tree_is_inside (const DwTree *tree, int index, int group);

/* The group's id, or DW_NO_ITEM for DW_NO_CANDIDATE. */
int dw_tree_group_id (const DwTree *tree, int group);

/* The mask that limits the result, as dw_gimp_selection gives it. For an edited
 * result it is the selection that this was made with. A selection that is the
 * matte limits nothing. */
GeglBuffer *dw_tree_selection (const DwTree *tree, GeglRectangle *bounds);
