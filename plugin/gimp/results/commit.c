/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/commit.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/layers/parasites.h"
#include "gimp/layers/record.h"
#include "gimp/layers/used.h"
#include "gimp/results/hand-work.h"
#include "gimp/results/parts.h"
#include "gimp/results/placing/group.h"

void
dw_commit_note_cover (const DwTree *tree, GPtrArray *notes)
{
  for (const DwTreeLayer *layer = tree->layers;
       layer < tree->layers + tree->below; layer++)
    if (layer->is_pass && layer->is_shown && !(tree->edited && layer->record))
      {
        dw_notes_add (
            notes,
            _ ("“%s” covers the new layer. Hide the pass layers to see it."),
            layer->info.name);
        return;
      }
}

static int
insert (const DwTree *tree, const DwEffect *effect, DwDraft *draft)
{
  const int image = tree->image.id;
  const int layer = dw_draft_is_group (draft)
                        ? dw_gimp_group_new (image, _ (effect->title))
                        : g_array_index (draft->layers, int, 0);

  dw_gimp_layer_set_blend (layer, draft->blend);
  if (tree->edited)
    dw_gimp_layer_insert_beside (image, layer, tree->edited->info.id,
                                 DW_SIDE_ABOVE);
  else
    dw_gimp_layer_insert (image, layer, dw_tree_group_id (tree, tree->group),
                          tree->position);
  if (dw_draft_is_group (draft))
    dw_parts_commit_frames (tree, layer, draft);
  g_array_set_size (draft->layers, 0);
  return layer;
}

/* A layer becomes a group, or the reverse. A picture that is split lies where
 * it lay, so its erasures pass to the group's mask, and its paint stays above.
 */
static int
change_kind (const DwTree *tree, const DwEffect *effect, DwDraft *draft)
{
  const DwTreeLayer *old = tree->edited;

  if (old->info.is_group)
    dw_parts_rescue (tree, old, draft->news);
  else if (draft->labels)
    dw_hand_work_overwrite (tree, old, g_array_index (draft->layers, int, 0),
                            FALSE, draft->news);
  else
    dw_hand_work_set_aside (tree, old, draft->news);

  const int layer = insert (tree, effect, draft);

  dw_gimp_layer_succeed (tree->image.id, layer, old->info.id);
  return layer;
}

static int
replace (const DwTree *tree, const DwEffect *effect, DwDraft *draft)
{
  const DwTreeLayer *old = tree->edited;

  if (draft->is_same)
    return old->info.id;

  if (old->info.is_group != dw_draft_is_group (draft))
    return change_kind (tree, effect, draft);

  if (dw_draft_is_group (draft))
    dw_parts_commit_frames (tree, old->info.id, draft);
  else
    dw_hand_work_overwrite (tree, old, g_array_index (draft->layers, int, 0),
                            draft->blend == DW_BLEND_REPLACE,
                            dw_draft_hand_work_news (draft));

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

static int
commit_layers (const DwTree *tree, const DwEffect *effect, DwDraft *draft)
{
  const int image = tree->image.id;

  if (tree->edited)
    dw_settings_set (draft->record, "selection",
                     dw_settings_get (tree->edited->record, "selection"));
  else
    keep_selection (tree, effect, draft);

  const int layer = tree->placed   ? dw_placing_commit (tree, draft)
                    : tree->edited ? replace (tree, effect, draft)
                                   : insert (tree, effect, draft);

  if (!dw_draft_is_group (draft) && !draft->is_same && !tree->placed)
    dw_draft_trim (draft, tree, layer);
  dw_parts_commit_others (tree, layer, draft);
  dw_frame_keep (&tree->frame, draft->scenes);
  dw_used_record (tree, draft->passes, layer, draft->record);
  dw_record_write (image, layer, draft->record);
  dw_parasite_write_tag (image, layer, draft->tag);
  dw_gimp_layer_activate (image,
                          tree->placed ? dw_placing_content (tree) : layer);

  /* The light would show through wherever the view is not opaque. */
  if (tree->makes_view && !tree->edited && tree->color)
    dw_gimp_layer_set_visible (tree->color->info.id, FALSE);
  return layer;
}

static int
commit_item (const DwTree *tree, DwDraft *draft)
{
  const int item = g_array_index (draft->layers, int, 0);

  g_array_set_size (draft->layers, 0);
  if (draft->output == DW_OUTPUT_PATHS)
    {
      dw_gimp_path_insert_active (tree->image.id, item);
      return item;
    }
  return dw_gimp_matte_insert (
      tree->image.id, draft->output,
      tree->color ? dw_tree_picture (tree)->info.id : DW_NO_ITEM, item);
}

int
dw_commit_draft (const DwTree *tree, const DwEffect *effect, DwDraft *draft)
{
  dw_gimp_change_begin (tree->image.id);

  const int made = draft->output == DW_OUTPUT_LAYER
                       ? commit_layers (tree, effect, draft)
                       : commit_item (tree, draft);

  dw_gimp_change_end (tree->image.id);
  return made;
}
