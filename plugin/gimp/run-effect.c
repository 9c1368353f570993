#include "config.h"

#include "gimp/run.h"

#include <glib/gi18n-lib.h>

#include "gimp/dialog-host.h"
#include "gimp/last-values.h"
#include "gimp/result.h"
#include "presets/preset.h"
#include "ui/dialogs.h"

static void
report (const DwCall *call, const DwStack *stack, const DwDraft *draft)
{
  const DwLayer *cover = dw_result_find_cover (stack);

  /* The dialog has shown the notes to anyone who is not running a script. */
  for (guint i = 0; call->mode == DW_RUN_BATCH && i < draft->notes->len; i++)
    dw_call_tell (call, draft->notes->pdata[i]);

  if (cover && draft->output == DW_OUTPUT_LAYER)
    {
      g_autofree char *text = g_strdup_printf (
          _ ("“%s” covers the new layer. Hide the pass layers to see it."),
          cover->info.name);

      dw_call_tell (call, text);
    }
  if (draft->shape == DW_SHAPE_FRAMES && call->mode != DW_RUN_BATCH)
    dw_call_tell (call, _ ("To play or export the frames, choose Filters ▸ "
                           "Depthwright ▸ Open Frames as Animation."));
}

static gboolean
apply (const DwSettings *settings, DwJob *job, gpointer data, GError **error)
{
  DwSitting          *sitting = data;
  const DwCall       *call = sitting->call;
  g_autoptr (DwStack) stack = dw_stack_new (call, settings, error);
  g_autoptr (DwDraft) draft =
      stack && dw_result_check (stack, error)
          ? dw_draft_new (stack, call->effect, job, error)
          : NULL;

  if (!draft)
    return FALSE;

  /* The user may have moved or deleted layers in the meantime. */
  g_autoptr (DwStack) now = dw_stack_new (call, settings, error);

  if (!now)
    return FALSE;

  sitting->made = dw_result_commit (now, call->effect, draft);
  sitting->is_applied = TRUE;
  report (call, now, draft);
  return TRUE;
}

static gboolean
ask (DwSitting *sitting, DwSettings *settings, GError **error)
{
  const DwCall    *call = sitting->call;
  DwHost           host = dw_dialog_host (sitting);
  g_autofree char *edited =
      call->is_update ? dw_gimp_layer_info (call->drawable).name : NULL;

  host.apply = apply;
  host.edited_layer = edited;
  if (!dw_call_start_ui (error))
    return FALSE;
  if (!dw_effect_dialog_run (call->effect, settings, &host))
    return dw_call_cancel (error);

  dw_last_values_save (call, settings);
  return TRUE;
}

gboolean
dw_run_with (const DwCall *call, DwSettings *settings, int *made,
             GError **error)
{
  DwSitting sitting = { call };
  DwNeeds   needs;

  if (!dw_effect_check (call->effect, settings, &needs, error) ||
      (call->mode == DW_RUN_DIALOG && !ask (&sitting, settings, error)))
    return FALSE;

  if (!sitting.is_applied)
    {
      DwJob job = dw_call_start_job (_ (call->effect->title));

      if (!apply (settings, &job, &sitting, error))
        return FALSE;
    }
  *made = sitting.made;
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

  g_autoptr (DwSettings) settings = call->mode == DW_RUN_BATCH
                                        ? dw_settings_new ()
                                        : dw_last_values_load (call);

  dw_settings_merge (settings, given);
  return dw_run_with (call, settings, made, error);
}
