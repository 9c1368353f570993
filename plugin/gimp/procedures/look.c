/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Looks: settings or the gallery in, a group of results out. */
#include "config.h"

#include "gimp/procedures/run.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/import/offers.h"
#include "gimp/layers/record.h"
#include "gimp/procedures/dialog-host.h"
#include "gimp/procedures/last-values.h"
#include "gimp/procedures/print.h"
#include "gimp/results/commit.h"
#include "gimp/results/look-group.h"
#include "gimp/results/below/scene.h"
#include "presets/look.h"
#include "ui/ui.h"

static const DwParam replace_params[] = {
  { DW_KEY_LOOK_REPLACE, .type = DW_PARAM_BOOL, .initial = "no" },
  { NULL },
};

static gboolean
take_replace (DwSettings *settings, gboolean *replaces, GError **error)
{
  if (!dw_params_fill (replace_params, NULL, settings, NULL, replaces, error))
    return FALSE;
  dw_settings_set (settings, DW_KEY_LOOK_REPLACE, NULL);
  return TRUE;
}

char *
dw_take_look_name (DwSettings *settings, gboolean *replaces, GError **error)
{
  if (!take_replace (settings, replaces, error))
    return NULL;

  char *name = g_strdup (dw_settings_get (settings, DW_KEY_LOOK_NAME));

  dw_settings_set (settings, DW_KEY_LOOK_NAME, NULL);
  return name ? name
              : dw_fail_null (error, DW_ERROR_SETTING,
                              _ ("Name the look with the setting name=NAME."));
}

/* Each step has read the passes, and says the same of them. */
static void
tell_notes (const DwCall *call, const GPtrArray *drafts)
{
  g_autoptr (GHashTable) told = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < drafts->len; i++)
    {
      const GPtrArray *notes = ((DwDraft *) drafts->pdata[i])->notes;

      for (guint j = 0; j < notes->len; j++)
        if (g_hash_table_add (told, notes->pdata[j]))
          dw_call_tell (call, notes->pdata[j]);
    }
}

/* A look that replaces another may lie under results that were made on that. */
static void
tell_of_covers (const DwCall *call, int group)
{
  const DwCall       aimed = { .image = call->image, .drawable = group };
  g_autoptr (DwTree) tree = dw_tree_list (&aimed, NULL, NULL);
  const DwTreeLayer *look = tree ? dw_tree_layer (tree, group) : NULL;

  if (!look)
    return;

  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  dw_commit_note_cover (tree, notes);
  dw_call_tell_notes (call, notes);
  for (const DwTreeLayer *layer = tree->layers + tree->below; layer < look;
       layer++)
    if (dw_record_is_result (layer->record) && layer->is_shown)
      {
        dw_call_tell (call, _ ("The results above the look were made before "
                               "it. Choose Update All to make them anew."));
        return;
      }
}

static gboolean
make_group (DwDialogRun *run, const DwLookOrder *order, DwJob *job,
            GError **error)
{
  const DwCall         *call = run->call;
  g_autoptr (GPtrArray) drafts = dw_look_group_draft (call, order, job, error);

  run->made =
      drafts ? dw_look_group_commit (call, order, drafts, error) : DW_NO_ITEM;
  if (run->made == DW_NO_ITEM)
    return FALSE;

  if (call->mode == DW_RUN_BATCH)
    tell_notes (call, drafts);
  tell_of_covers (call, run->made);
  return TRUE;
}

/* The look is tried first, lest a failure leave only the change of view. After
 * that change it is too late to cancel. */
static gboolean
make_with_view (DwDialogRun *run, const DwLookOrder *order,
                const DwSettings *view, DwJob *job, GError **error)
{
  GPtrArray *trial = dw_look_group_draft (run->call, order, job, error);
  DwJob      rest = { job->on_progress, job->progress_data };

  if (!trial)
    return FALSE;
  g_ptr_array_unref (trial);
  dw_gimp_change_begin (run->call->image);

  const gboolean is_well = dw_change_view (run->call, view, error) &&
                           make_group (run, order, &rest, error);

  dw_gimp_change_end (run->call->image);
  return is_well;
}

static gboolean
make_in (const DwPrint *print, const DwLookOrder *order, const DwSettings *view,
         DwJob *job, int *made, GError **error)
{
  const DwCall call = dw_print_call (print, view != NULL);
  DwDialogRun  there = { &call };

  for (int i = 0; i < order->chain->n_steps; i++)
    dw_print_follow (print, order->chain->steps[i].settings,
                     order->chain->steps[i].effect->params);

  const gboolean is_well =
      view ? make_with_view (&there, order, view, job, error)
           : make_group (&there, order, job, error);

  *made = there.made;
  return is_well;
}

/* Only the decoded depth tells a photo from a render. */
static DwChain *
suit_chain (const DwCall *call, const DwLook *look, const DwSettings *settings,
            DwJob *job, GError **error)
{
  const DwNeeds       needs = { DW_ROLE_BIT (DW_ROLE_DEPTH),
                                DW_ROLE_BIT (DW_ROLE_COLOR) };
  g_autoptr (DwChain) chain = dw_look_chain (look, settings, error);

  if (!chain || !dw_chain_is_choosy (chain))
    return g_steal_pointer (&chain);

  g_autoptr (DwTree)  tree = dw_tree_new (call, chain->reading, error);
  g_autoptr (DwScene) scene =
      tree ? dw_scene_below_load (tree, needs, DW_SOURCE_COLOR, job, error)
           : NULL;

  return scene ? dw_chain_suit (chain, scene->is_estimate, error) : NULL;
}

static gboolean
apply (const DwSettings *settings, DwJob *job, gpointer data, GError **error)
{
  DwDialogRun           *run = data;
  DwLookOrder            order = { NULL };
  DwPrint                print;
  float                  scale;
  g_autoptr (DwSettings) own = dw_settings_copy (settings);
  g_autoptr (DwSettings) view = NULL;
  g_autofree char       *name = dw_take_look_name (own, &order.replaces, error);
  g_autoptr (DwLook)     look = name ? dw_look_load (name, error) : NULL;
  g_autoptr (DwChain)    chain =
      look && dw_take_print_scale (own, &scale, error) &&
              dw_plan_view (run->call, own, &view, error)
             ? suit_chain (run->call, look, own, job, error)
             : NULL;

  if (!chain ||
      !dw_print_open (&print, run->call, chain->reading, scale, job, error))
    return FALSE;

  dw_print_follow (&print, own, look->params);
  dw_settings_set (own, DW_KEY_LOOK_NAME,
                   look->is_built_in ? look->name : name);
  order = (DwLookOrder){ look->title, chain, own, order.replaces };
  return dw_print_close (
      &print, make_in (&print, &order, view, job, &run->made, error));
}

static DwScene *
load_scene (DwNeeds needs, const DwSettings *settings, gpointer data,
            GError **error)
{
  DwDialogRun           *run = data;
  g_autoptr (DwSettings) reading = dw_settings_copy (settings);
  gboolean               replaces = FALSE;
  g_autoptr (DwTree)     tree =
      take_replace (reading, &replaces, error)
              ? dw_look_group_tree (run->call, reading, replaces, error)
              : NULL;

  run->selects_matte = tree && dw_tree_selects_matte (tree);
  return tree ? dw_scene_below_load (tree, needs, DW_SOURCE_VISIBLE,
                                     &run->loading, error)
              : NULL;
}

/* Those of a look's group, with the opacity that it has now. */
static DwSettings *
settings_of (const DwTreeLayer *group)
{
  g_autoptr (DwSettings) stored =
      dw_settings_parse (dw_settings_get (group->record, "look"), NULL);
  DwSettings      *settings = dw_settings_copy (stored);
  g_autofree char *strength = dw_quantity_to_string ((DwQuantity){
      round (1000.0 * dw_gimp_layer_opacity (group->info.id)) / 1000.0 });

  dw_settings_set (settings, "strength", strength);
  return settings;
}

/* The gallery opens on the look that is named, else on the one that the image
 * has, else on the last. Each time, it offers to replace. */
static gboolean
ask (DwDialogRun *run, const DwSettings *given, GError **error)
{
  const DwCall      *call = run->call;
  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, error);

  if (!tree || !dw_call_start_ui (error))
    return FALSE;

  const DwTreeLayer     *old = dw_look_group_find (tree, call->drawable);
  g_autoptr (DwSettings) opening = dw_settings_get (given, DW_KEY_LOOK_NAME)
                                       ? dw_settings_new ()
                                   : old ? settings_of (old)
                                         : dw_last_look_load (call);
  DwHost                 host = dw_dialog_host (run);

  host.load_scene = load_scene;
  host.apply = apply;
  host.edited_layer = old ? old->info.name : NULL;
  dw_settings_set (opening, DW_KEY_LOOK_REPLACE, NULL);
  dw_settings_merge (opening, given);

  g_autoptr (DwSettings) chosen = dw_gallery_run (opening, &host);

  if (!chosen)
    return dw_call_cancel (error);
  dw_settings_set (chosen, DW_KEY_PRINT_SCALE, NULL);
  dw_last_look_save (call, chosen);
  return TRUE;
}

gboolean
dw_run_look (const DwCall *call, int *made, GError **error)
{
  DwDialogRun            run = { call };
  g_autoptr (DwSettings) given = dw_settings_parse (call->settings, error);

  if (!given)
    return FALSE;

  g_autoptr (DwSettings) settings =
      call->mode == DW_RUN_REPEAT && !dw_settings_get (given, DW_KEY_LOOK_NAME)
          ? dw_last_look_load (call)
          : dw_settings_new ();
  gboolean is_well;

  dw_settings_merge (settings, given);

  /* Repeat asks too if it has no look to go by. */
  if (call->mode == DW_RUN_DIALOG ||
      (call->mode == DW_RUN_REPEAT &&
       !dw_settings_get (settings, DW_KEY_LOOK_NAME)))
    is_well = ask (&run, given, error);
  else
    {
      DwJob job = dw_call_start_job (_ ("Looks"));

      is_well = dw_offers_run (call, apply, settings, &job, &run, error);
    }
  *made = run.made;
  return is_well;
}
