/* SPDX-License-Identifier: GPL-3.0-or-later */
/* View Transform. A picture has one, which is changed and never added to. */
#include "config.h"

#include "gimp/procedures/run.h"

/* Makes `call` one that makes or remakes the view, and gives its settings. */
static DwSettings *
aim_at_view (DwCall *call, GError **error)
{
  call->is_update = FALSE;
  call->effect = &dw_view_effect;

  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, error);

  if (!tree)
    return NULL;
  return tree->view ? dw_call_aim_at (call, tree, tree->view, error)
                    : dw_settings_new ();
}

gboolean
dw_run_view (const DwCall *call, int *made, GError **error)
{
  DwCall                 aimed = *call;
  g_autoptr (DwSettings) settings = aim_at_view (&aimed, error);

  if (!settings)
    return FALSE;
  return aimed.is_update ? dw_run_update (&aimed, made, error)
                         : dw_run_effect (call, made, error);
}

static gboolean
differs (const DwSettings *settings, const DwSettings *keys)
{
  for (const DwParam *param = dw_view_params; param->key; param++)
    if (dw_settings_get (keys, param->key) &&
        !dw_param_same_value (dw_param_text (param, keys),
                              dw_param_text (param, settings)))
      return TRUE;
  return FALSE;
}

gboolean
dw_plan_view (const DwCall *call, DwSettings *given, DwSettings **view,
              GError **error)
{
  g_autoptr (DwSettings) keys = dw_params_pick (dw_view_params, given);
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  DwCall                 aimed = *call;
  DwViewKeys             read = { 0 };

  *view = NULL;
  if (dw_settings_count (keys) == 0)
    return TRUE;
  for (const DwParam *param = dw_view_params; param->key; param++)
    dw_settings_set (given, param->key, NULL);

  g_autoptr (DwSettings) settings = call->image == DW_NO_ITEM
                                        ? dw_settings_new ()
                                        : aim_at_view (&aimed, error);

  if (!settings || !differs (settings, keys))
    return settings != NULL;
  dw_settings_merge (settings, keys);

  g_autoptr (DwViewTransform) trial =
      dw_params_fill (dw_view_params, NULL, settings, NULL, &read, error)
          ? dw_view_transform_new (&read, notes, error)
          : NULL;

  if (trial)
    *view = g_steal_pointer (&settings);
  return trial != NULL;
}

gboolean
dw_change_view (const DwCall *call, const DwSettings *view, GError **error)
{
  DwCall                 aimed = *call;
  g_autoptr (DwSettings) old = aim_at_view (&aimed, error);
  int                    made;

  return old && dw_update_with_view (&aimed, view, &made, error);
}
