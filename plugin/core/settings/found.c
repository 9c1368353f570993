/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/found.h"

struct DwFound
{
  const DwParam *table;
  DwSettings    *settings, *values;
};

DwFound *
dw_found_new (const DwParam *table, const DwSettings *settings,
              const DwSettings *values)
{
  DwFound *found = g_atomic_rc_box_new (DwFound);

  *found = (DwFound){ table, dw_settings_copy (settings),
                      dw_settings_copy (values) };
  return found;
}

DwFound *
dw_found_ref (DwFound *found)
{
  return g_atomic_rc_box_acquire (found);
}

static void
clear_found (gpointer data)
{
  DwFound *found = data;

  dw_settings_free (found->settings);
  dw_settings_free (found->values);
}

void
dw_found_unref (DwFound *found)
{
  g_atomic_rc_box_release_full (found, clear_found);
}

static gboolean
decides_others (const DwParam *param)
{
  return param->type == DW_PARAM_POINT || param->type == DW_PARAM_DIRECTION ||
         param->type == DW_PARAM_CHOICE;
}

DwSettings *
dw_found_apply (const DwFound *found, const DwParam *table,
                const DwSettings *settings)
{
  if (!found || found->table != table)
    return NULL;

  g_autoptr (DwSettings) whole = dw_settings_copy (settings);

  for (const DwParam *param = table; param->key; param++)
    {
      const char *value = dw_settings_get (found->values, param->key);

      if (decides_others (param) &&
          !dw_param_same_value (dw_param_text (param, settings),
                                dw_param_text (param, found->settings)))
        return NULL;
      if (value && !param->is_found_anew &&
          dw_param_is_auto (param, settings) &&
          dw_param_check (param, param->key, value, NULL))
        dw_settings_set (whole, param->key, value);
    }
  return g_steal_pointer (&whole);
}
