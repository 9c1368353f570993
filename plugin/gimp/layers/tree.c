/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/tree.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/settings/tag.h"
#include "gimp/layers/parasites.h"
#include "gimp/layers/record.h"

/* Inserts the layers of `group` after it. */
static void
list_group (GArray *layers, int image, int group)
{
  const DwTreeLayer top = { .info.id = DW_NO_ITEM, .is_shown = TRUE };
  const DwTreeLayer parent = group == DW_NO_CANDIDATE
                                 ? top
                                 : g_array_index (layers, DwTreeLayer, group);
  int               count = 0;
  g_autofree int   *ids = dw_gimp_list_layers (image, parent.info.id, &count);

  for (int i = 0; i < count; i++)
    {
      DwTreeLayer layer = { dw_gimp_layer_info (ids[i]), group, .position = i };

      layer.is_shown = parent.is_shown && layer.info.is_visible;
      g_array_insert_val (layers, group + 1 + i, layer);
    }
}

static void
list_channels (GArray *items, int image)
{
  int             count = 0;
  g_autofree int *ids = dw_gimp_list_channels (image, &count);
  const int       selection = dw_gimp_selection_channel (image);

  for (int i = 0; i < count + (selection != DW_NO_ITEM); i++)
    {
      DwTreeLayer item = { dw_gimp_layer_info (i < count ? ids[i] : selection),
                           DW_NO_CANDIDATE,
                           .kind = i < count ? DW_ITEM_CHANNEL
                                             : DW_ITEM_SELECTION };

      if (item.kind == DW_ITEM_SELECTION)
        {
          g_free (item.info.name);
          item.info.name = g_strdup (DW_SELECTION_NAME);
        }
      g_array_append_val (items, item);
    }
}

static void
list_layers (DwTree *tree)
{
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (DwTreeLayer));

  list_group (layers, tree->image.id, DW_NO_CANDIDATE);
  for (int i = 0; i < (int) layers->len; i++)
    if (g_array_index (layers, DwTreeLayer, i).info.is_group)
      list_group (layers, tree->image.id, i);

  tree->count = (int) layers->len;
  list_channels (layers, tree->image.id);
  tree->n_items = (int) layers->len;
  tree->layers = (DwTreeLayer *) g_array_free (layers, FALSE);
}

/* Sets `damage` for the first tag that cannot be read. */
static void
read_parasites (DwTree *tree, GError **damage)
{
  tree->candidates = g_new (DwCandidate, tree->n_items);

  for (int i = 0; i < tree->n_items; i++)
    {
      DwTreeLayer *layer = &tree->layers[i];

      layer->record = dw_record_read (tree->image.id, layer->info.id);
      layer->tag = dw_parasite_read_tag (tree->image.id, layer->info.id,
                                         *damage ? NULL : damage);
      tree->candidates[i] = (DwCandidate){ .name = layer->info.name,
                                           .tag = layer->tag,
                                           .is_result = layer->record != NULL,
                                           .is_group = layer->info.is_group };

      /* Depth Mask makes channels, whose names must not choose them. */
      tree->candidates[i].is_group |= layer->kind != DW_ITEM_LAYER;
    }
}

gboolean
dw_tree_is_inside (const DwTree *tree, int index, int group)
{
  while (index != DW_NO_CANDIDATE && tree->layers[index].group != group)
    index = tree->layers[index].group;
  return index != DW_NO_CANDIDATE;
}

void
dw_tree_set_place (DwTree *tree, int group, int position)
{
  tree->group = group;
  tree->position = position;
  tree->below = group + 1;
  while (tree->below < tree->count &&
         dw_tree_is_inside (tree, tree->below, group) &&
         (tree->layers[tree->below].group != group ||
          tree->layers[tree->below].position < position))
    tree->below++;
}

int
dw_tree_group_id (const DwTree *tree, int group)
{
  return group == DW_NO_CANDIDATE ? DW_NO_ITEM : tree->layers[group].info.id;
}

const DwTreeLayer *
dw_tree_layer (const DwTree *tree, int drawable)
{
  const int id = dw_gimp_drawable_layer (drawable);

  for (int i = 0; i < tree->count; i++)
    if (tree->layers[i].info.id == id)
      return &tree->layers[i];
  return NULL;
}

const DwTreeLayer *
dw_tree_placing (const DwTree *tree, const DwTreeLayer *layer)
{
  while (layer && !dw_record_is_of (layer->record, &dw_place_effect))
    layer =
        layer->group == DW_NO_CANDIDATE ? NULL : &tree->layers[layer->group];
  return layer;
}

const DwTreeLayer *
dw_tree_result (const DwTree *tree, int drawable, GError **error)
{
  const DwTreeLayer *layer = dw_tree_layer (tree, drawable);

  if (layer && dw_record_is_frame (layer->record) &&
      layer->group != DW_NO_CANDIDATE)
    layer = &tree->layers[layer->group];
  for (int i = 0; layer && i < tree->count; i++)
    if (dw_record_is_part_of (layer->record, DW_PART_PAPER,
                              tree->layers[i].record))
      layer = &tree->layers[i];
  if (layer && dw_record_is_result (layer->record))
    return layer;
  if (layer && dw_tree_placing (tree, layer))
    return dw_tree_placing (tree, layer);

  if (layer)
    dw_fail (error, DW_ERROR_SETTING,
             _ ("“%s” is not the result of a Depthwright effect. Choose one "
                "in the Layers dialog."),
             layer->info.name);
  else
    dw_fail (error, DW_ERROR_SETTING,
             _ ("Choose the result of a Depthwright effect in the "
                "Layers dialog."));
  return NULL;
}

/* A layer whose mask is the matte is still a part of the picture. */
static gboolean
is_pass (const DwTree *tree, int index)
{
  const DwTreeLayer *layer = &tree->layers[index];
  const DwRoles      others =
      dw_tag_roles (layer->tag) &
      ~(DW_ROLE_BIT (DW_ROLE_MATTE) | DW_ROLE_BIT (DW_ROLE_COLOR));
  const gboolean is_matte =
      dw_tag_roles (layer->tag) & DW_ROLE_BIT (DW_ROLE_MATTE) ||
      g_strcmp0 (dw_role_layer_setting (DW_ROLE_MATTE, tree->settings),
                 layer->info.name) == 0;

  if (is_matte && !others && dw_tree_matte_mask (tree, layer) != DW_NO_ITEM)
    return FALSE;
  return dw_candidate_is_pass (tree->candidates, tree->count, index,
                               tree->settings);
}

/* From the bottom, so that a group's content is known before the group. */
static void
classify (DwTree *tree)
{
  for (int i = tree->count - 1; i >= 0; i--)
    {
      DwTreeLayer *layer = &tree->layers[i];

      /* What has been placed is a part of that result. */
      if (dw_tree_placing (tree, layer))
        continue;

      layer->is_pass =
          is_pass (tree, i) || dw_settings_get (layer->record, "matte");
      layer->is_picture = !layer->is_pass && !layer->record &&
                          (!layer->info.is_group || layer->is_picture);
      if (layer->is_picture && layer->group != DW_NO_CANDIDATE)
        tree->layers[layer->group].is_picture = TRUE;
    }
}

const DwTreeLayer *
dw_tree_picture (const DwTree *tree)
{
  return tree->view ? tree->view : tree->color;
}

GeglBuffer *
dw_tree_selection (const DwTree *tree, GeglRectangle *bounds)
{
  if (!tree->edited && !tree->makes_view && !dw_tree_selects_matte (tree))
    return dw_gimp_selection (tree->image.id, bounds);

  const int channel =
      tree->makes_view || !tree->edited
          ? DW_NO_ITEM
          : dw_record_find_selection (tree->edited->record, tree->image.id);

  *bounds = (GeglRectangle){ 0, 0, tree->image.width, tree->image.height };
  return channel == DW_NO_ITEM ? NULL : dw_gimp_drawable_buffer (channel);
}

gboolean
dw_tree_check_unlocked (const DwTreeLayer *layer, GError **error)
{
  return !dw_gimp_layer_is_locked (layer->info.id) ||
         dw_fail (error, DW_ERROR_SETTING,
                  _ ("“%s” is locked. Unlock its pixels and its position in "
                     "the Layers dialog."),
                  layer->info.name);
}

gboolean
dw_tree_check_image (const DwTree *tree, GError **error)
{
  const DwImageInfo *image = &tree->image;
  const char        *problem = NULL;

  if (image->is_indexed)
    problem = _ ("The image is indexed, and a palette cannot hold render "
                 "passes. Choose Image ▸ Mode ▸ RGB, then open the passes as "
                 "layers again.");
  else if (image->has_floating_selection)
    problem = _ ("The image has a floating selection. Anchor it, or make it a "
                 "layer with Layer ▸ To New Layer.");
  return !problem || dw_fail (error, DW_ERROR_PASS, "%s", problem);
}

static DwTree *
list_tree (const DwCall *call, const DwSettings *settings, GError **damage,
           GError **error)
{
  g_autoptr (DwTree) tree = g_new0 (DwTree, 1);

  if (!dw_call_image (call, &tree->image, error))
    return NULL;

  tree->settings = settings;
  tree->origin = call->origin;
  tree->scale = call->scale;
  tree->memo = call->memo;
  dw_frame_read (&tree->frame, &tree->image);
  list_layers (tree);
  dw_tree_check_ruler (tree);
  read_parasites (tree, damage);

  if (call->is_update)
    tree->edited = dw_tree_result (tree, call->drawable, error);
  if (call->is_update && !tree->edited)
    return NULL;

  /* A script's new effect must say which of two layers it means. */
  if (call->is_update || call->mode != DW_RUN_BATCH)
    dw_tree_rank (tree, call->is_update ? NULL
                                        : dw_tree_layer (tree, call->drawable));
  classify (tree);
  dw_tree_assign (tree, call);
  return g_steal_pointer (&tree);
}

DwTree *
dw_tree_list (const DwCall *call, const DwSettings *settings, GError **error)
{
  g_autoptr (GError) damage = NULL;

  return list_tree (call, settings, &damage, error);
}

DwTree *
dw_tree_list_twins (const DwTree *tree, int copy, GError **error)
{
  const DwCall call = { .mode = DW_RUN_BATCH,
                        .image = copy,
                        .drawable = DW_NO_ITEM };
  DwTree      *twins = dw_tree_list (&call, NULL, error);

  for (int i = 0; twins && i < MIN (tree->n_items, twins->n_items); i++)
    if (twins->layers[i].kind != DW_ITEM_SELECTION)
      dw_gimp_item_set_tattoo (twins->layers[i].info.id,
                               dw_gimp_item_tattoo (tree->layers[i].info.id));
  return twins;
}

DwTree *
dw_tree_new (const DwCall *call, const DwSettings *settings, GError **error)
{
  g_autoptr (GError) damage = NULL;
  g_autoptr (DwTree) tree = list_tree (call, settings, &damage, error);
  const DwTreeLayer *chosen;

  if (!tree || !dw_tree_check_image (tree, error))
    return NULL;

  /* A damaged tag on any layer stops the run: it may have named a pass. */
  if (damage)
    {
      g_propagate_error (error, g_steal_pointer (&damage));
      return NULL;
    }
  if (!dw_tree_find (tree, DW_ROLE_COLOR, &chosen, error))
    return NULL;

  tree->profile = dw_gimp_profile_name (call->image);
  return g_steal_pointer (&tree);
}

void
dw_tree_free (DwTree *tree)
{
  if (!tree)
    return;

  for (int i = 0; i < tree->n_items; i++)
    {
      g_free (tree->layers[i].info.name);
      dw_settings_free (tree->layers[i].tag);
      dw_settings_free (tree->layers[i].record);
    }
  dw_frame_clear (&tree->frame);
  g_free (tree->layers);
  g_free (tree->candidates);
  g_free (tree->profile);
  g_free (tree);
}
