/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/effect.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

const DwChoice dw_sources[] = {
  { "visible", N_ ("All that shows") },
  { "color", N_ ("The colour layer") },
  { NULL, NULL },
};

const DwEffect *
dw_effect_find (const char *name)
{
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    if (g_ascii_strcasecmp ((*effect)->name, name) == 0)
      return *effect;
  return NULL;
}

static gboolean
check_pair (const DwEffect *effect, const char *key, const char *value,
            GError **error)
{
  const DwParam *param = dw_params_find (effect->params, key);

  if (!param)
    param = dw_reading_param (key);
  if (!param)
    param = dw_params_find (dw_view_params, key);
  if (param)
    return dw_param_check (param, key, value, error);
  if (dw_is_layer_key (key))
    return TRUE;

  g_autofree char *keys = dw_params_list_keys (effect->params);

  return dw_fail (
      error, DW_ERROR_SETTING,
      _ ("The key “%s” is unknown. The keys of %s are %s, and those "
         "of the passes, such as depth-far."),
      key, effect->name, keys);
}

gboolean
dw_effect_check (const DwEffect *effect, const DwSettings *settings,
                 DwNeeds *needs, GError **error)
{
  g_autofree void *state = g_malloc0 (effect->state_size);

  for (guint i = 0; i < dw_settings_count (settings); i++)
    if (!check_pair (effect, dw_settings_key (settings, i),
                     dw_settings_value (settings, i), error))
      return FALSE;

  if (!dw_params_fill (effect->params, NULL, settings, NULL, state, error))
    return FALSE;

  *needs = effect->needs (state);
  return TRUE;
}
