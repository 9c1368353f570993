/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/look-group.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/layers/record.h"
#include "gimp/results/bring.h"
#include "gimp/results/build.h"
#include "gimp/results/commit.h"
#include "gimp/results/hand-work.h"
#include "gimp/results/parts.h"

/* A group that is being filled, in the user's image or in a copy. */
typedef struct
{
  DwCall         call;
  const DwChain *chain;
  int            group;
  int            position; /* of each new result: under all that was there */
} Site;

/* One step's job, whose progress is a part of the whole's. */
typedef struct
{
  DwJob  job;
  DwJob *whole;
  int    index, count;
} Stage;

const DwTreeLayer *
dw_look_group_find (const DwTree *tree, int drawable)
{
  const DwTreeLayer *active = dw_tree_layer (tree, drawable);

  for (int i = active ? (int) (active - tree->layers) : DW_NO_CANDIDATE;
       i != DW_NO_CANDIDATE; i = tree->layers[i].group)
    if (dw_record_is_look (tree->layers[i].record))
      return &tree->layers[i];

  for (const DwTreeLayer *layer = tree->layers + tree->below;
       tree->color && layer < tree->color; layer++)
    if (dw_record_is_look (layer->record) && layer->is_shown)
      return layer;
  return NULL;
}

static int
count_children (const DwTree *tree, const DwTreeLayer *group)
{
  int count = 0;

  for (int i = 0; i < tree->count; i++)
    count += tree->layers[i].group == group - tree->layers;
  return count;
}

DwTree *
dw_look_group_tree (const DwCall *call, const DwSettings *reading,
                    gboolean replaces, GError **error)
{
  DwTree            *tree = dw_tree_new (call, reading, error);
  const DwTreeLayer *old =
      tree && replaces ? dw_look_group_find (tree, call->drawable) : NULL;

  if (old)
    dw_tree_set_place (tree, (int) (old - tree->layers),
                       count_children (tree, old));
  return tree;
}

static DwTree *
check_image (const DwCall *call, const DwLookOrder *order,
             const DwTreeLayer **old, GError **error)
{
  g_autoptr (DwTree) tree = dw_tree_new (call, order->chain->reading, error);

  if (!tree)
    return NULL;
  if (!tree->color)
    return dw_fail_null (error, DW_ERROR_MISSING_PASS,
                         _ ("There is no picture to give a look to. Add one "
                            "with Add Pass."));

  *old = order->replaces ? dw_look_group_find (tree, call->drawable) : NULL;
  for (int i = 0; *old && i < tree->count; i++)
    if (dw_tree_is_inside (tree, i, (int) (*old - tree->layers)) &&
        tree->layers[i].record &&
        !dw_tree_check_unlocked (&tree->layers[i], error))
      return NULL;
  return g_steal_pointer (&tree);
}

/* `layers` are those of the image that is worked on: the tree's or its twins.
 */
static Site
open_site (const DwTree *tree, const DwTreeLayer *old, const DwTree *layers,
           const DwLookOrder *order)
{
  const int image = layers->image.id;
  Site      site = { { .image = image,
                       .drawable =
                           layers->layers[tree->color - tree->layers].info.id,
                       .origin = tree->origin,
                       .scale = tree->scale },
                     order->chain };

  if (old)
    {
      site.group = layers->layers[old - tree->layers].info.id;
      site.position = count_children (tree, old);
    }
  else
    {
      site.group = dw_gimp_group_new (image, order->title);
      dw_gimp_layer_insert (image, site.group,
                            dw_tree_group_id (layers, tree->group),
                            tree->position);
    }
  dw_gimp_group_pass_through (site.group);
  return site;
}

static DwTree *
tree_at (const Site *site, const DwSettings *settings, GError **error)
{
  g_autoptr (DwTree) tree = dw_tree_new (&site->call, settings, error);
  const DwTreeLayer *group = tree ? dw_tree_layer (tree, site->group) : NULL;

  if (!group)
    return NULL;
  dw_tree_set_place (tree, (int) (group - tree->layers), site->position);
  return g_steal_pointer (&tree);
}

static void
commit_step (const DwTree *tree, const DwStep *step, DwDraft *draft)
{
  const int layer = dw_commit_draft (tree, step->effect, draft);

  if (step->opacity < 1.0f)
    dw_gimp_layer_set_opacity (layer, step->opacity);
}

static void
report_stage (double fraction, gpointer data)
{
  Stage *stage = data;
  DwJob *whole = stage->whole;

  if (whole->on_progress)
    whole->on_progress ((stage->index + fraction) / stage->count,
                        whole->progress_data);
  if (!dw_job_continues (whole, NULL))
    dw_job_cancel (&stage->job);
}

/* Makes it in the copy, where the next step will see it, and for the image
 * of `real`. */
static DwDraft *
try_step (const Site *site, int index, const DwTree *real, DwJob *job,
          GError **error)
{
  const DwStep          *step = &site->chain->steps[index];
  g_autoptr (DwSettings) settings = dw_chain_step_settings (site->chain, index);
  Stage stage = { { report_stage, &stage }, job, index, site->chain->n_steps };
  g_autoptr (DwTree)  tree = tree_at (site, settings, error);
  g_autoptr (DwDraft) draft =
      tree ? dw_draft_build (tree, step->effect, &stage.job, error) : NULL;

  if (!draft || !dw_job_continues (job, error))
    return NULL;
  if (draft->kind != DW_PRODUCT_PICTURE || draft->output != DW_OUTPUT_LAYER)
    return dw_fail_null (error, DW_ERROR_SETTING,
                         _ ("With these settings, %s does not make one "
                            "picture, as each step of a look must."),
                         step->name);

  DwDraft *kept = dw_draft_bring (draft, tree, real, error);

  if (kept && index < site->chain->n_steps - 1)
    commit_step (tree, step, draft);
  return kept;
}

static GPtrArray *
try_steps (const DwTree *tree, const DwTreeLayer *old, int copy,
           const DwLookOrder *order, DwJob *job, GError **error)
{
  g_autoptr (DwTree) twins = dw_tree_list_twins (tree, copy, error);

  if (!twins)
    return NULL;

  const Site            site = open_site (tree, old, twins, order);
  g_autoptr (GPtrArray) drafts =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dw_draft_free);

  for (int i = 0; i < order->chain->n_steps; i++)
    {
      DwDraft *draft = try_step (&site, i, tree, job, error);

      if (!draft)
        return NULL;
      g_ptr_array_add (drafts, draft);
    }
  return g_steal_pointer (&drafts);
}

/* A plug-in cannot undo, so the steps are stacked in a copy. */
GPtrArray *
dw_look_group_draft (const DwCall *call, const DwLookOrder *order, DwJob *job,
                     GError **error)
{
  const DwTreeLayer *old = NULL;
  g_autoptr (DwTree) tree = check_image (call, order, &old, error);
  const int copy = tree ? dw_gimp_image_copy (call->image, error) : DW_NO_ITEM;

  if (copy == DW_NO_ITEM)
    return NULL;

  GPtrArray *drafts = try_steps (tree, old, copy, order, job, error);

  dw_gimp_image_delete (copy);
  return drafts;
}

static gboolean
is_result_of (const DwTree *tree, int index, const DwTreeLayer *look)
{
  return look && tree->layers[index].group == look - tree->layers &&
         tree->layers[index].record &&
         !dw_record_is_hand_work (tree->layers[index].record);
}

static gboolean
is_frame_in (const DwTree *tree, int index, const DwTreeLayer *look)
{
  const DwTreeLayer *layer = &tree->layers[index];

  return dw_record_is_frame (layer->record) &&
         layer->group != DW_NO_CANDIDATE &&
         is_result_of (tree, layer->group, look);
}

static gboolean
commit_steps (const Site *site, GPtrArray *drafts, GError **error)
{
  for (int i = 0; i < site->chain->n_steps; i++)
    {
      g_autoptr (DwSettings) settings = dw_chain_step_settings (site->chain, i);
      g_autoptr (DwTree)     tree = tree_at (site, settings, error);

      if (!tree)
        return FALSE;
      commit_step (tree, &site->chain->steps[i], drafts->pdata[i]);
    }
  return TRUE;
}

/* The old results go last, since an empty group would crop its mask. They give
 * up their names first. */
int
dw_look_group_commit (const DwCall *call, const DwLookOrder *order,
                      GPtrArray *drafts, GError **error)
{
  const DwTreeLayer *old = NULL;
  g_autoptr (DwTree) tree = check_image (call, order, &old, error);

  if (!tree)
    return DW_NO_ITEM;
  dw_gimp_change_begin (call->image);

  const Site site = open_site (tree, old, tree, order);

  for (int i = 0; i < tree->count; i++)
    if (is_result_of (tree, i, old) || is_frame_in (tree, i, old))
      dw_gimp_layer_set_name (tree->layers[i].info.id, "…");

  const gboolean        is_well = commit_steps (&site, drafts, error);
  g_autoptr (GPtrArray) news = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0; is_well && i < tree->count; i++)
    if (is_result_of (tree, i, old))
      {
        if (tree->layers[i].info.is_group)
          dw_parts_rescue (tree, &tree->layers[i], news);
        else
          dw_hand_work_set_aside (tree, &tree->layers[i], news);
        dw_gimp_layer_remove (call->image, tree->layers[i].info.id);
      }
  dw_record_write_look (call->image, site.group, order->settings,
                        ((DwDraft *) drafts->pdata[0])->record);
  if (old)
    dw_gimp_layer_set_name (site.group, order->title);
  dw_gimp_layer_set_opacity (site.group, order->chain->strength);
  dw_gimp_layer_set_visible (site.group, TRUE);
  dw_gimp_layer_activate (call->image, site.group);
  dw_gimp_change_end (call->image);
  dw_call_tell_notes (call, news);
  return is_well ? site.group : DW_NO_ITEM;
}
