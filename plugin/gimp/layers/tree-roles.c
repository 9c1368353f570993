/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which layer holds which role, and where the result goes. */
#include "config.h"

#include "gimp/layers/tree.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/settings/tag.h"
#include "gimp/layers/parasites.h"
#include "gimp/layers/record.h"

static gboolean
was_made_for (const DwTreeLayer *layer, const DwTreeLayer *picture)
{
  return layer->record && g_strcmp0 (dw_settings_get (layer->record, "picture"),
                                     picture->info.name) == 0;
}

/* The picture that a result names or, once that is renamed, the next below. */
static const DwTreeLayer *
picture_of_result (const DwTree *tree, const DwTreeLayer *result)
{
  const DwTreeLayer *end = tree->layers + tree->count;

  for (const DwTreeLayer *layer = tree->layers; layer < end; layer++)
    if (layer->is_picture && was_made_for (result, layer))
      return layer;
  for (const DwTreeLayer *layer = result; layer < end; layer++)
    if (layer->is_picture)
      return layer;
  return NULL;
}

/* The topmost picture, preferring one that is shown, then one that fills the
 * canvas, as a render does and a caption does not. */
static const DwTreeLayer *
main_picture (const DwTree *tree)
{
  const GeglRectangle canvas = { 0, 0, tree->image.width, tree->image.height };
  const DwTreeLayer  *best = NULL;
  int                 best_rank = -1;

  for (int i = 0; i < tree->count; i++)
    {
      const DwTreeLayer *layer = &tree->layers[i];
      const int          rank = 2 * layer->is_shown +
                       gegl_rectangle_contains (&layer->info.bounds, &canvas);

      if (layer->is_picture && !layer->info.is_group && rank > best_rank)
        {
          best = layer;
          best_rank = rank;
        }
    }
  return best;
}

static const DwTreeLayer *
picture_for_drawable (const DwTree *tree, int drawable)
{
  const DwTreeLayer *layer = dw_tree_layer (tree, drawable);
  const DwTreeLayer *picture = NULL;

  if (layer && layer->is_picture)
    picture = layer;
  else if (layer && layer->record)
    picture = picture_of_result (tree, layer);
  return picture ? picture : main_picture (tree);
}

/* The topmost depth that a result below has made, unless that one is hidden. */
static int
find_made_depth (const DwTree *tree)
{
  for (int i = tree->below; i < tree->count; i++)
    {
      const DwTreeLayer *depth = &tree->layers[i];
      gboolean           is_in_force =
          dw_record_is_depth (depth->record) &&
          dw_tag_roles (depth->tag) & DW_ROLE_BIT (DW_ROLE_DEPTH);

      for (int j = 0; is_in_force && j < tree->count; j++)
        if (dw_record_is_part_of (depth->record, DW_PART_DEPTH,
                                  tree->layers[j].record))
          is_in_force = j >= tree->below && tree->layers[j].info.is_visible;
      if (is_in_force)
        return i;
    }
  return DW_NO_CANDIDATE;
}

/* A layer comes before a channel of the same name. */
static gboolean
find_matte (const DwTree *tree, DwCandidate *candidates, int *index,
            GError **error)
{
  const char *wanted = dw_role_layer_setting (DW_ROLE_MATTE, tree->settings);

  for (int i = tree->count; wanted && i < tree->n_items; i++)
    candidates[i].rank = -(int) tree->layers[i].kind;

  g_autoptr (GError) failure = NULL;

  if (dw_role_find (candidates, tree->n_items, DW_ROLE_MATTE, tree->settings,
                    index, &failure))
    return TRUE;
  if (g_strcmp0 (wanted, DW_SELECTION_NAME) == 0)
    return dw_fail (error, DW_ERROR_PASS,
                    _ ("The selection is to be the matte, but nothing is "
                       "selected. Select the subject, or change matte-layer."));
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
find_among (const DwTree *tree, DwCandidate *candidates, DwRole role,
            int *index, GError **error)
{
  return role == DW_ROLE_MATTE ? find_matte (tree, candidates, index, error)
                               : dw_role_find (candidates, tree->count, role,
                                               tree->settings, index, error);
}

/* Such a depth outranks its sources. Any other pass that an effect made ranks
 * below them, and never serves the making of itself. */
static gboolean
find_role (const DwTree *tree, DwRole role, int *index, GError **error)
{
  if (role == DW_ROLE_DEPTH && !dw_role_layer_setting (role, tree->settings))
    {
      *index = find_made_depth (tree);
      if (*index != DW_NO_CANDIDATE)
        return TRUE;
    }

  g_autofree DwCandidate *candidates =
      g_memdup2 (tree->candidates, sizeof (DwCandidate) * tree->n_items);

  for (int i = 0; i < tree->count; i++)
    if (candidates[i].is_result)
      candidates[i].tag = NULL;
  if (!find_among (tree, candidates, role, index, error))
    return FALSE;
  if (*index != DW_NO_CANDIDATE)
    return TRUE;

  for (int i = 0; i < tree->count; i++)
    if (&tree->layers[i] != tree->edited &&
        !dw_record_is_depth (tree->layers[i].record))
      candidates[i].tag = tree->layers[i].tag;
  return find_among (tree, candidates, role, index, error);
}

gboolean
dw_tree_find (const DwTree *tree, DwRole role, const DwTreeLayer **layer,
              GError **error)
{
  int index;

  if (role == DW_ROLE_OBJECT_COLOR && tree->placed)
    {
      *layer = tree->placed;
      return TRUE;
    }
  if (!find_role (tree, role, &index, error))
    return FALSE;

  if (index != DW_NO_CANDIDATE)
    *layer = &tree->layers[index];
  else if (role == DW_ROLE_COLOR &&
           !dw_role_layer_setting (role, tree->settings))
    *layer = tree->color;
  else
    *layer = NULL;
  return TRUE;
}

/* A mask serves even while it is switched off. A matte that came from a file is
 * its own pixels. */
int
dw_tree_matte_mask (const DwTree *tree, const DwTreeLayer *item)
{
  if (item->kind != DW_ITEM_LAYER)
    return item->info.id;

  const int mask = dw_gimp_layer_any_mask (item->info.id);

  if (mask == DW_NO_ITEM)
    return DW_NO_ITEM;

  g_auto (DwImportNotes) import =
      dw_parasite_read_import (tree->image.id, item->info.id);

  return dw_tag_roles (import.tag) & DW_ROLE_BIT (DW_ROLE_MATTE) ? DW_NO_ITEM
                                                                 : mask;
}

gboolean
dw_tree_selects_matte (const DwTree *tree)
{
  const DwTreeLayer *matte = NULL;

  return dw_tree_find (tree, DW_ROLE_MATTE, &matte, NULL) && matte &&
         matte->kind == DW_ITEM_SELECTION;
}

/* The layer that a new result goes directly above: the colour layer, or the
 * topmost of its results in the same group. */
static const DwTreeLayer *
find_anchor (const DwTree *tree)
{
  const DwTreeLayer *anchor = tree->color;
  gboolean           passed_picture = FALSE;

  for (ptrdiff_t i = tree->color - tree->layers - 1; i >= 0; i--)
    {
      const DwTreeLayer *layer = &tree->layers[i];

      if (layer->group != tree->color->group)
        continue;
      passed_picture |= layer->is_picture;
      if (layer->record &&
          (!passed_picture || was_made_for (layer, tree->color)))
        anchor = layer;
    }
  return anchor;
}

/* One that was made for the colour layer, or lies directly on it. The topmost
 * that is visible counts. */
static const DwTreeLayer *
find_view (const DwTree *tree)
{
  const DwTreeLayer *found = NULL;

  for (int i = 0; tree->color && i < tree->count; i++)
    if (dw_record_is_view (tree->layers[i].record) &&
        (picture_of_result (tree, &tree->layers[i]) == tree->color ||
         &tree->layers[i + 1] == tree->color) &&
        (!found || !found->info.is_visible))
      found = &tree->layers[i];
  return found;
}

/* The picture, or the topmost depth of the mends that lie directly on it. */
static const DwTreeLayer *
find_last_mend (const DwTree *tree)
{
  const DwTreeLayer *last = dw_tree_picture (tree);

  for (ptrdiff_t i = last - tree->layers - 1; i > 0; i--)
    if (dw_record_is_of (tree->layers[i].record, &dw_mend_effect) &&
        dw_record_is_part_of (tree->layers[i - 1].record, DW_PART_DEPTH,
                              tree->layers[i].record))
      last = &tree->layers[i - 1];
  return last;
}

/* A view and a mend go under the picture's other results, which work on them.
 */
static void
find_place (DwTree *tree, const DwEffect *effect)
{
  tree->group = DW_NO_CANDIDATE;
  if (!tree->edited && !tree->color)
    return;

  const DwTreeLayer *stays = tree->edited ? tree->edited : tree->placed;
  const DwTreeLayer *layer = stays                       ? stays
                             : tree->makes_view          ? tree->color
                             : effect == &dw_mend_effect ? find_last_mend (tree)
                                                         : find_anchor (tree);
  const int          index = (int) (layer - tree->layers);

  tree->group = layer->group;
  tree->position = layer->position;
  tree->below = stays ? index + 1 : index;
  while (stays && tree->below < tree->count &&
         dw_tree_is_inside (tree, tree->below, index))
    tree->below++;
}

static gboolean
lies_on_picture (const DwTree *tree, const DwTreeLayer *layer)
{
  const int index = (int) (layer - tree->layers);

  for (int i = index + 1; i < tree->count; i++)
    if (tree->layers[i].is_picture && !dw_tree_is_inside (tree, i, index))
      return TRUE;
  return FALSE;
}

/* The drawable, unless a setting names another layer or it cannot be meant. */
static int
find_placed (const DwTree *tree, const DwCall *call)
{
  const DwTreeLayer *layer = dw_tree_layer (tree, call->drawable);
  int                index;

  if (tree->edited)
    return dw_record_is_of (tree->edited->record, &dw_place_effect)
               ? (int) (tree->edited - tree->layers)
               : DW_NO_CANDIDATE;
  if (call->effect != &dw_place_effect)
    return DW_NO_CANDIDATE;
  if (!dw_role_layer_setting (DW_ROLE_OBJECT_COLOR, tree->settings) && layer &&
      (dw_tree_placing (tree, layer) ||
       (layer->is_picture && lies_on_picture (tree, layer))))
    return (int) (layer - tree->layers);
  return find_role (tree, DW_ROLE_OBJECT_COLOR, &index, NULL) ? index
                                                              : DW_NO_CANDIDATE;
}

void
dw_tree_assign (DwTree *tree, const DwCall *call)
{
  const int placed = find_placed (tree, call);
  int       index;

  tree->placed = placed != DW_NO_CANDIDATE ? &tree->layers[placed] : NULL;
  for (int i = 0; placed != DW_NO_CANDIDATE && i < tree->count; i++)
    if (i == placed || dw_tree_is_inside (tree, i, placed))
      tree->layers[i].is_picture = tree->layers[i].is_pass = FALSE;

  tree->color =
      find_role (tree, DW_ROLE_COLOR, &index, NULL) && index != DW_NO_CANDIDATE
          ? &tree->layers[index]
          : picture_for_drawable (tree, call->drawable);
  tree->view = find_view (tree);
  tree->makes_view = call->effect == &dw_view_effect;
  find_place (tree, call->effect);
}
