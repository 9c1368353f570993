/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/procedures/run.h"

#include <glib/gi18n-lib.h>

#include "gimp/import/offers.h"
#include "gimp/procedures/dialog-host.h"
#include "gimp/procedures/last-values.h"
#include "gimp/procedures/print.h"
#include "gimp/results/build.h"
#include "gimp/results/commit.h"
#include "presets/preset.h"
#include "ui/ui.h"

static void
report (const DwCall *call, const DwTree *tree, const DwDraft *draft)
{
  /* The dialog has shown the notes to anyone who is not running a script. */
  if (call->mode == DW_RUN_BATCH)
    dw_call_tell_notes (call, draft->notes);
  else if (draft->is_blank)
    dw_call_tell (call, draft->notes->pdata[draft->notes->len - 1]);

  if (draft->output == DW_OUTPUT_LAYER)
    dw_commit_note_cover (tree, draft->news);
  dw_call_tell_notes (call, draft->news);
  if (draft->kind == DW_PRODUCT_FRAMES && call->mode != DW_RUN_BATCH)
    dw_call_tell (call,
                  _ ("To play or export the frames, choose Filters ▸ "
                     "Depthwright ▸ Results ▸ Open Frames as Animation."));
}

static gboolean
apply_result (const DwSettings *settings, DwJob *job, DwDialogRun *run,
              GError **error)
{
  const DwCall       *call = run->call;
  g_autoptr (DwTree)  tree = dw_tree_new (call, settings, error);
  g_autoptr (DwDraft) draft =
      tree ? dw_draft_build (tree, call->effect, job, error) : NULL;

  if (!draft)
    return FALSE;

  /* The user may have moved or deleted layers in the meantime. */
  g_autoptr (DwTree) now = dw_tree_new (call, settings, error);

  if (!now)
    return FALSE;

  run->made = dw_commit_draft (now, call->effect, draft);
  report (call, now, draft);
  return TRUE;
}

/* The view belongs to the picture, so keys that name one change it for all its
 * results. The effect is tried first, lest a failure leave only that change. */
static gboolean
apply_with_view (const DwSettings *settings, const DwSettings *view, DwJob *job,
                 DwDialogRun *run, GError **error)
{
  const DwCall      *call = run->call;
  g_autoptr (DwTree) tree = dw_tree_new (call, settings, error);
  DwDraft           *trial =
      tree ? dw_draft_build (tree, call->effect, job, error) : NULL;

  if (!trial)
    return FALSE;
  dw_draft_free (trial);
  dw_gimp_change_begin (call->image);

  const gboolean is_well = dw_change_view (call, view, error) &&
                           apply_result (settings, job, run, error);

  dw_gimp_change_end (call->image);
  return is_well;
}

static gboolean
apply_in (const DwPrint *print, DwSettings *settings, DwJob *job,
          DwDialogRun *run, GError **error)
{
  g_autoptr (DwSettings) view = NULL;

  dw_print_follow (print, settings, run->call->effect->params);
  if (!dw_plan_view (&print->call, settings, &view, error))
    return run->is_applied = FALSE;

  const DwCall call = dw_print_call (print, view != NULL);
  DwDialogRun  there = { &call };

  run->is_applied = view ? apply_with_view (settings, view, job, &there, error)
                         : apply_result (settings, job, &there, error);
  run->made = there.made;
  return run->is_applied;
}

static gboolean
apply (const DwSettings *settings, DwJob *job, gpointer data, GError **error)
{
  DwDialogRun *run = data;

  if (run->call->effect == &dw_view_effect)
    return run->is_applied =
               dw_update_with_view (run->call, settings, &run->made, error);

  g_autoptr (DwSettings) own = dw_settings_copy (settings);
  DwPrint                print;
  float                  scale;
  const DwParam         *paper =
      dw_params_find (run->call->effect->params, "separate-paper");

  if (paper && run->call->mode != DW_RUN_BATCH && dw_param_is_auto (paper, own))
    dw_settings_set (own, paper->key, "yes");
  return dw_take_print_scale (own, &scale, error) &&
         dw_print_open (&print, run->call, own, scale, job, error) &&
         dw_print_close (&print, apply_in (&print, own, job, run, error));
}

static gboolean
ask (DwDialogRun *run, DwSettings *settings, GError **error)
{
  const DwCall    *call = run->call;
  DwHost           host = dw_dialog_host (run);
  g_autofree char *edited =
      call->is_update ? dw_gimp_layer_info (call->drawable).name : NULL;

  host.apply = apply;
  host.edited_layer = edited;
  if (!dw_call_start_ui (error))
    return FALSE;
  if (!dw_effect_dialog_run (call->effect, settings, &host))
    return dw_call_cancel (error);

  /* The new image is the active one now, and Repeat would enlarge it again. */
  dw_settings_set (settings, DW_KEY_PRINT_SCALE, NULL);
  dw_last_values_save (call, settings);
  return TRUE;
}

static gboolean
check (const DwEffect *effect, const DwSettings *settings, DwNeeds *needs,
       GError **error)
{
  g_autoptr (DwSettings) own = dw_settings_copy (settings);
  float                  scale;

  return (effect == &dw_view_effect ||
          dw_take_print_scale (own, &scale, error)) &&
         dw_effect_check (effect, own, needs, error);
}

gboolean
dw_run_with (const DwCall *call, DwSettings *settings, int *made,
             GError **error)
{
  DwDialogRun run = { call };
  DwNeeds     needs;

  if (!check (call->effect, settings, &needs, error) ||
      (call->mode == DW_RUN_DIALOG && !ask (&run, settings, error)))
    return FALSE;

  if (!run.is_applied)
    {
      DwJob job = dw_call_start_job (_ (call->effect->title));

      if (!(needs.required & DW_ROLE_BIT (DW_ROLE_DEPTH)
                ? dw_offers_run (call, apply, settings, &job, &run, error)
                : apply (settings, &job, &run, error)))
        return FALSE;
    }
  *made = run.made;
  return TRUE;
}

DwSettings *
dw_run_given_settings (const DwCall *call, GError **error)
{
  g_autoptr (DwSettings) given = dw_settings_parse (call->settings, error);

  return given && dw_preset_expand (call->effect, given, error)
             ? g_steal_pointer (&given)
             : NULL;
}

gboolean
dw_run_effect (const DwCall *call, int *made, GError **error)
{
  g_autoptr (DwSettings) given = dw_run_given_settings (call, error);

  if (!given)
    return FALSE;

  /* A preset stands in place of the last values, as it does in the dialog. */
  g_autoptr (DwSettings) typed = dw_settings_parse (call->settings, NULL);
  g_autoptr (DwSettings) settings =
      call->mode == DW_RUN_BATCH || dw_settings_get (typed, "preset")
          ? dw_settings_new ()
          : dw_last_values_load (call);

  dw_settings_merge (settings, given);
  return dw_run_with (call, settings, made, error);
}
