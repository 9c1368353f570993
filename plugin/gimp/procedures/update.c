/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edit Effect: a result made anew from its record. */
#include "config.h"

#include "gimp/procedures/run.h"

#include "gimp/layers/record.h"

DwSettings *
dw_call_aim_at (DwCall *call, const DwTree *tree, const DwTreeLayer *result,
                GError **error)
{
  call->drawable = result->info.id;
  call->is_update = TRUE;
  return dw_tree_settings (tree, result, &call->effect, error);
}

gboolean
dw_run_update (const DwCall *call, int *made, GError **error)
{
  DwCall             update = *call;
  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, error);
  const DwTreeLayer *active =
      tree ? dw_tree_layer (tree, call->drawable) : NULL;

  /* A look's settings are in the gallery. */
  if (active && dw_record_is_look (active->record) &&
      call->mode == DW_RUN_DIALOG)
    return dw_run_look (call, made, error);

  const DwTreeLayer *result =
      tree ? dw_tree_result (tree, call->drawable, error) : NULL;
  g_autoptr (DwSettings) settings =
      result ? dw_call_aim_at (&update, tree, result, error) : NULL;
  g_autoptr (DwSettings) given =
      settings ? dw_run_given_settings (&update, error) : NULL;

  if (!given)
    return FALSE;

  dw_settings_merge (settings, given);
  return dw_run_with (&update, settings, made, error);
}
