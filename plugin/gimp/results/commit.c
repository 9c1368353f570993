/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/commit.h"

#include <glib/gi18n-lib.h>

#include "gimp/layers/parasites.h"
#include "gimp/layers/record.h"

void
dw_commit_tell_cover (const DwCall *call, const DwTree *tree)
{
  for (int i = 0; i < tree->below; i++)
    {
      const DwTreeLayer *layer = &tree->layers[i];

      if (layer->is_pass && layer->is_shown && layer != tree->edited)
        {
          g_autofree char *text = g_strdup_printf (
              _ ("“%s” covers the new layer. Hide the pass layers to see it."),
              layer->info.name);

          dw_call_tell (call, text);
          return;
        }
    }
}

static gboolean
is_group (const DwDraft *draft)
{
  return draft->kind == DW_PRODUCT_FRAMES || draft->kind == DW_PRODUCT_SLICES;
}

/* The first frame is the lowest, as GIMP plays them, and the one that shows. */
static void
insert_frames (int image, int group, DwDraft *draft)
{
  for (guint i = 0; i < draft->layers->len; i++)
    {
      const int frame = g_array_index (draft->layers, int, i);

      dw_record_write_frame (image, frame, (int) i + 1);
      dw_gimp_layer_set_visible (frame,
                                 i == 0 || draft->kind == DW_PRODUCT_SLICES);
      dw_gimp_layer_insert (image, frame, group, 0);
    }
}

static int
insert (const DwTree *tree, const DwEffect *effect, DwDraft *draft)
{
  const int image = tree->image.id;
  const int layer = is_group (draft)
                        ? dw_gimp_group_new (image, _ (effect->title))
                        : g_array_index (draft->layers, int, 0);

  dw_gimp_layer_set_blend (layer, draft->blend);
  dw_gimp_layer_insert (image, layer, dw_tree_group_id (tree, tree->group),
                        tree->position);
  if (is_group (draft))
    insert_frames (image, layer, draft);
  g_array_set_size (draft->layers, 0);
  return layer;
}

/* The old frames go last, since an empty group would crop its mask, and the new
 * ones then take back the names that those held. */
static void
replace_frames (const DwTree *tree, DwDraft *draft)
{
  const int             group = (int) (tree->edited - tree->layers);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < draft->layers->len; i++)
    g_ptr_array_add (
        names, dw_gimp_layer_info (g_array_index (draft->layers, int, i)).name);
  insert_frames (tree->image.id, tree->edited->info.id, draft);

  for (int i = 0; i < tree->count; i++)
    if (tree->layers[i].group == group &&
        dw_record_is_frame (tree->layers[i].record))
      dw_gimp_layer_remove (tree->image.id, tree->layers[i].info.id);
  for (guint i = 0; i < draft->layers->len; i++)
    dw_gimp_layer_set_name (g_array_index (draft->layers, int, i),
                            names->pdata[i]);
  g_array_set_size (draft->layers, 0);
}

/* Layers that the user has put among the frames outlive the group. */
static void
rescue_layers (const DwTree *tree)
{
  const int group = (int) (tree->edited - tree->layers);

  for (int i = tree->count - 1; i >= 0; i--)
    if (tree->layers[i].group == group &&
        !dw_record_is_frame (tree->layers[i].record))
      dw_gimp_layer_move (tree->image.id, tree->layers[i].info.id,
                          dw_tree_group_id (tree, tree->group), tree->position);
}

static int
replace (const DwTree *tree, const DwEffect *effect, DwDraft *draft)
{
  const DwTreeLayer *old = tree->edited;

  dw_settings_set (draft->record, "selection",
                   dw_settings_get (old->record, "selection"));

  if (old->info.is_group != is_group (draft))
    {
      const int layer = insert (tree, effect, draft);

      rescue_layers (tree);
      dw_gimp_layer_succeed (tree->image.id, layer, old->info.id);
      return layer;
    }

  if (is_group (draft))
    replace_frames (tree, draft);
  else
    dw_gimp_layer_overwrite (old->info.id,
                             g_array_index (draft->layers, int, 0));

  /* Otherwise the mode is the user's to choose. */
  if (g_strcmp0 (dw_settings_get (old->record, "blend"),
                 dw_settings_get (draft->record, "blend")) != 0)
    dw_gimp_layer_set_blend (old->info.id, draft->blend);
  return old->info.id;
}

static void
keep_selection (const DwTree *tree, const DwEffect *effect, DwDraft *draft)
{
  GeglRectangle          area;
  g_autoptr (GeglBuffer) selection = dw_tree_selection (tree, &area);

  if (selection)
    dw_record_keep_selection (draft->record, tree->image.id, _ (effect->title));
}

/* A new one goes directly above its result, which therefore never sees it. */
static void
commit_depth (const DwTree *tree, DwDraft *draft)
{
  const int image = tree->image.id;
  int       layer = DW_NO_ITEM;

  for (int i = 0; tree->edited && i < tree->count; i++)
    if (dw_record_is_depth_of (tree->layers[i].record, tree->edited->record))
      layer = tree->layers[i].info.id;

  if (layer != DW_NO_ITEM)
    dw_gimp_layer_overwrite (layer, draft->depth);
  else
    {
      layer = draft->depth;
      draft->depth = DW_NO_ITEM;
      dw_gimp_layer_set_visible (layer, FALSE);
      dw_gimp_layer_insert (image, layer, dw_tree_group_id (tree, tree->group),
                            tree->position);
    }
  dw_record_write_depth (image, layer, draft->record);
  dw_parasite_write_tag (image, layer, draft->depth_tag);
}

static int
commit_layers (const DwTree *tree, const DwEffect *effect, DwDraft *draft)
{
  const int image = tree->image.id;

  if (!tree->edited)
    keep_selection (tree, effect, draft);

  const int layer = tree->edited ? replace (tree, effect, draft)
                                 : insert (tree, effect, draft);

  if (draft->depth != DW_NO_ITEM)
    commit_depth (tree, draft);
  dw_record_write (image, layer, draft->record);
  dw_parasite_write_tag (image, layer, draft->tag);
  dw_gimp_layer_activate (image, layer);

  /* The light would show through wherever the view is not opaque. */
  if (tree->makes_view && !tree->edited && tree->color)
    dw_gimp_layer_set_visible (tree->color->info.id, FALSE);
  return layer;
}

static int
commit_matte (const DwTree *tree, DwDraft *draft)
{
  const int matte = g_array_index (draft->layers, int, 0);

  g_array_set_size (draft->layers, 0);
  return dw_gimp_matte_insert (
      tree->image.id, draft->output,
      tree->color ? dw_tree_picture (tree)->info.id : DW_NO_ITEM, matte);
}

int
dw_commit_draft (const DwTree *tree, const DwEffect *effect, DwDraft *draft)
{
  dw_gimp_change_begin (tree->image.id);

  const int made = draft->output == DW_OUTPUT_LAYER
                       ? commit_layers (tree, effect, draft)
                       : commit_matte (tree, draft);

  dw_gimp_change_end (tree->image.id);
  return made;
}
