#include "config.h"

#include "gimp/run-effect.h"

#include <glib/gi18n-lib.h>

#include "gimp/passes.h"
#include "gimp/result.h"
#include "ui/dialogs.h"

static DwScene *
load_for_dialog (DwNeeds needs, const DwSettings *settings, gpointer call,
                 GError **error)
{
  g_autoptr (DwStack) stack = dw_stack_new (call, settings, error);

  return stack ? dw_passes_load (stack, needs, NULL, error) : NULL;
}

static gboolean
ask (const DwEffect *effect, const DwCall *call, DwSettings *settings,
     GError **error)
{
  const DwHost host = { load_for_dialog, (gpointer) call };
  DwNeeds      needs;

  if (!dw_effect_check (effect, settings, &needs, error) ||
      !dw_call_start_ui (error))
    return FALSE;
  if (!dw_effect_dialog_run (effect, settings, &host))
    return dw_call_cancel (error);

  dw_call_remember (call, settings);
  return TRUE;
}

static void
show_progress (double fraction, gpointer data)
{
  dw_gimp_progress_update (fraction);
}

/* Not gimp_message, which would open a window for each call of a script. */
static void
print_note (const char *note)
{
  g_printerr ("Depthwright: %s\n", note);
}

static void
report (const DwCall *call, const DwStack *stack, const DwScene *scene)
{
  const DwLayer *cover = dw_result_find_cover (stack);

  /* The dialog shows the notes itself. */
  if (call->mode != DW_RUN_DIALOG)
    for (guint i = 0; i < scene->notes->len; i++)
      print_note (scene->notes->pdata[i]);

  if (!cover)
    return;

  g_autofree char *text = g_strdup_printf (
      _ ("“%s” covers the new layer. Hide the pass layers to see it."),
      cover->info.name);

  if (call->mode == DW_RUN_BATCH)
    print_note (text);
  else
    dw_gimp_message (text);
}

/* Reads the image afresh, since it can be edited while the dialog is open. */
static gboolean
apply (const DwEffect *effect, const DwCall *call, const DwSettings *settings,
       int *layer, GError **error)
{
  DwJob   job = { .on_progress = show_progress };
  DwNeeds needs;

  if (!dw_effect_check (effect, settings, &needs, error))
    return FALSE;

  g_autoptr (DwStack) stack = dw_stack_new (call, settings, error);

  if (!stack)
    return FALSE;

  dw_gimp_progress_begin (_ (effect->title));

  g_autoptr (DwScene)  scene = dw_passes_load (stack, needs, &job, error);
  g_autoptr (DwRender) render =
      scene ? dw_render_new (effect, settings, scene, &job, error) : NULL;

  if (!render)
    return FALSE;

  *layer = dw_result_add (stack, effect, render, &job, error);
  if (*layer == DW_NO_ITEM)
    return FALSE;

  report (call, stack, scene);
  return TRUE;
}

gboolean
dw_run_effect (const DwEffect *effect, const DwCall *call, int *layer,
               GError **error)
{
  g_autoptr (DwSettings) settings = dw_call_settings (call, error);

  return settings &&
         (call->mode != DW_RUN_DIALOG || ask (effect, call, settings, error)) &&
         apply (effect, call, settings, layer, error);
}
