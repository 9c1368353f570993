/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/parts.h"

#include "gimp/layers/parasites.h"
#include "gimp/layers/record.h"
#include "gimp/results/hand-work.h"

static gboolean
is_in_edited (const DwTree *tree, const DwTreeLayer *layer)
{
  return tree->edited && layer->group == tree->edited - tree->layers;
}

static void
remove_part (const DwTree *tree, const DwTreeLayer *part, DwDraft *draft)
{
  dw_hand_work_set_aside (tree, part, draft->news);
  dw_gimp_layer_remove (tree->image.id, part->info.id);
}

static const char *
label_of (const DwDraft *draft, int index)
{
  return draft->labels ? draft->labels[index] : NULL;
}

/* Which of the draft's layers takes an old one's place; -1 if none does. Labels
 * outrank numbers, which shift when a part is switched on or off. */
static int
find_successor (const DwTreeLayer *old, const DwDraft *draft)
{
  const char *label = dw_settings_get (old->record, "label");

  for (int i = 0; i < (int) draft->layers->len; i++)
    if (g_strcmp0 (label, label_of (draft, i)) == 0 &&
        (label || dw_record_frame (old->record) == i + 1))
      return i;
  return -1;
}

static gboolean
is_frame_of_edited (const DwTree *tree, const DwTreeLayer *layer)
{
  return is_in_edited (tree, layer) && dw_record_is_frame (layer->record);
}

static void
trim_frame (const DwTree *tree, int frame, const DwDraft *draft)
{
  if (draft->labels)
    dw_draft_trim (draft, tree, frame);
}

/* The topmost that it has overwritten, or DW_NO_ITEM. */
static int
overwrite_frame (const DwTree *tree, int index, DwDraft *draft)
{
  int top = DW_NO_ITEM;

  for (const DwTreeLayer *old = tree->layers + tree->count;
       old-- > tree->layers;)
    if (is_frame_of_edited (tree, old) && find_successor (old, draft) == index)
      {
        dw_hand_work_overwrite (
            tree, old, g_array_index (draft->layers, int, index),
            draft->kind == DW_PRODUCT_FRAMES, dw_draft_hand_work_news (draft));
        top = old->info.id;
        trim_frame (tree, top, draft);
      }
  return top;
}

static void
insert_frame (const DwTree *tree, int group, int index, int below,
              const DwDraft *draft)
{
  const int frame = g_array_index (draft->layers, int, index);

  dw_gimp_layer_set_visible (frame,
                             index == 0 || draft->kind != DW_PRODUCT_FRAMES);
  if (below == DW_NO_ITEM)
    dw_gimp_layer_insert (tree->image.id, frame, group, tree->count);
  else
    dw_gimp_layer_insert_beside (tree->image.id, frame, below, DW_SIDE_ABOVE);
  trim_frame (tree, frame, draft);
}

/* A name may tell a setting, so it follows that, unless the user has chosen
 * another. GIMP may have added a number. */
static gboolean
takes_name (const DwTree *tree, int layer, const char *name)
{
  const DwTreeLayer *old = dw_tree_layer (tree, layer);
  const char        *given = old ? dw_settings_get (old->record, "name") : NULL;

  if (!old)
    return TRUE;

  g_autofree char *numbered = g_strconcat (given ? given : "", " #", NULL);

  return given && !g_str_equal (old->info.name, name) &&
         (g_str_equal (old->info.name, given) ||
          g_str_has_prefix (old->info.name, numbered));
}

/* One may take another's name, so all give theirs up first. */
static void
rename_frames (const DwTree *tree, const int *frames, char *const *names)
{
  for (int is_final = FALSE; is_final <= TRUE; is_final++)
    for (int i = 0; names[i]; i++)
      if (takes_name (tree, frames[i], names[i]))
        dw_gimp_layer_set_name (frames[i], is_final ? names[i] : "…");
}

/* The first frame is the lowest, as GIMP plays them, and the one that shows.
 * Old ones go last, since an empty group would crop its mask. */
void
dw_parts_commit_frames (const DwTree *tree, int group, DwDraft *draft)
{
  const int       count = (int) draft->layers->len;
  g_autofree int *frames = g_new0 (int, count);
  g_auto (GStrv)  names = g_new0 (char *, count + 1);

  for (int i = 0; i < count; i++)
    {
      const int frame = g_array_index (draft->layers, int, i);
      const int old = overwrite_frame (tree, i, draft);

      names[i] = draft->labels ? dw_gimp_layer_info (frame).name : NULL;
      frames[i] = old != DW_NO_ITEM ? old : frame;
      dw_record_write_frame (tree->image.id, frames[i], i + 1,
                             label_of (draft, i), names[i]);
      if (old != DW_NO_ITEM)
        dw_gimp_layer_discard (frame);
      else
        insert_frame (tree, group, i, i > 0 ? frames[i - 1] : DW_NO_ITEM,
                      draft);
    }

  for (const DwTreeLayer *old = tree->layers; old < tree->layers + tree->count;
       old++)
    if (is_frame_of_edited (tree, old) && find_successor (old, draft) < 0)
      remove_part (tree, old, draft);
  rename_frames (tree, frames, names);
  g_array_set_size (draft->layers, 0);
}

void
dw_parts_rescue (const DwTree *tree, const DwTreeLayer *group, GPtrArray *news)
{
  for (const DwTreeLayer *old = tree->layers + tree->count;
       old-- > tree->layers;)
    if (old->group == group - tree->layers && dw_record_is_frame (old->record))
      dw_hand_work_set_aside (tree, old, news);
    else if (old->group == group - tree->layers)
      dw_gimp_layer_move (tree->image.id, old->info.id,
                          dw_tree_group_id (tree, group->group),
                          group->position);
}

static const DwTreeLayer *
find_part (const DwTree *tree, DwPart part)
{
  for (int i = tree->count - 1; tree->edited && i >= 0; i--)
    if (dw_record_is_part_of (tree->layers[i].record, part,
                              tree->edited->record))
      return &tree->layers[i];
  return NULL;
}

/* A new one goes directly above its result, which therefore never sees it. */
static void
commit_depth (const DwTree *tree, int result, DwDraft *draft)
{
  const int          image = tree->image.id;
  const DwTreeLayer *old = find_part (tree, DW_PART_DEPTH);
  const int          layer = old ? old->info.id : draft->depth;

  dw_record_write_part (image, layer, DW_PART_DEPTH, draft->record);
  dw_parasite_write_tag (image, layer, draft->depth_tag);
  if (old)
    {
      dw_gimp_layer_overwrite (layer, draft->depth);
      return;
    }
  draft->depth = DW_NO_ITEM;
  dw_gimp_layer_set_visible (layer, FALSE);
  dw_gimp_layer_insert_beside (image, layer, result, DW_SIDE_ABOVE);
}

/* Until its colour is changed, the paper is the user's to delete; and to paint
 * on, unless it has a shape to follow. */
static void
commit_paper (const DwTree *tree, int result, DwDraft *draft)
{
  const DwSettings  *record = tree->edited ? tree->edited->record : NULL;
  const DwTreeLayer *old = find_part (tree, DW_PART_PAPER);

  if (g_strcmp0 (dw_settings_get (record, "paper-color"),
                 dw_settings_get (draft->record, "paper-color")) == 0 &&
      (!old || (!dw_settings_get (record, "selection") &&
                !dw_settings_get (record, "paper-shape"))))
    dw_settings_set (draft->record, "paper", dw_settings_get (record, "paper"));
  else if (old && draft->paper == DW_NO_ITEM)
    remove_part (tree, old, draft);
  else if (old)
    {
      dw_settings_set (draft->record, "paper",
                       dw_settings_get (record, "paper"));
      dw_hand_work_overwrite (tree, old, draft->paper, FALSE, draft->news);
      dw_draft_trim (draft, tree, old->info.id);
    }
  else if (draft->paper != DW_NO_ITEM)
    {
      dw_record_write_part (tree->image.id, draft->paper, DW_PART_PAPER,
                            draft->record);
      dw_gimp_layer_insert_beside (tree->image.id, draft->paper, result,
                                   DW_SIDE_BELOW);
      dw_draft_trim (draft, tree, draft->paper);
      draft->paper = DW_NO_ITEM;
    }
}

void
dw_parts_commit_others (const DwTree *tree, int layer, DwDraft *draft)
{
  if (draft->depth != DW_NO_ITEM)
    commit_depth (tree, layer, draft);
  commit_paper (tree, layer, draft);
}

gboolean
dw_parts_check_unlocked (const DwTree *tree, GError **error)
{
  for (const DwTreeLayer *layer = tree->layers;
       tree->edited && layer < tree->layers + tree->count; layer++)
    if ((layer == tree->edited || is_frame_of_edited (tree, layer)) &&
        !dw_tree_check_unlocked (layer, error))
      return FALSE;
  return TRUE;
}
