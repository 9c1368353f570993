/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "presets/picked.h"

gboolean
dw_is_of_scene (const DwParam *param, const char *value)
{
  switch (param->type)
    {
    case DW_PARAM_POINT:
    case DW_PARAM_POSITION:
    case DW_PARAM_NAMES:
    case DW_PARAM_STROKES:
      return TRUE;
    case DW_PARAM_SPAN:
      return param->anchor || !g_str_has_suffix (value, "%");
    case DW_PARAM_DIRECTION: /* one that the scene can tell, unlike a sun's */
      return dw_param_allows_auto (param);
    default:
      return FALSE;
    }
}

static gboolean
has_pair (const char *text, const char *key, const char *value)
{
  g_autoptr (DwSettings) settings = dw_settings_parse (text, NULL);

  return g_strcmp0 (dw_settings_get (settings, key), value) == 0;
}

static gboolean
is_built_in (const DwEffect *effect, const char *key, const char *value)
{
  for (const DwPreset *preset = effect->presets; preset && preset->name;
       preset++)
    if (has_pair (preset->settings, key, value))
      return TRUE;
  return has_pair (effect->first_use, key, value);
}

DwSettings *
dw_picked_values (const DwEffect *effect, const DwSettings *settings)
{
  DwSettings *picked = dw_settings_new ();

  for (const DwParam *param = effect->params; param->key; param++)
    {
      const char *value = dw_settings_get (settings, param->key);

      if (value && dw_is_of_scene (param, value) &&
          !is_built_in (effect, param->key, value))
        dw_settings_set (picked, param->key, value);
    }
  return picked;
}
