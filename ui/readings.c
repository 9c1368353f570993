#include "config.h"

#include "ui/readings.h"

const DwParam *
dw_readings_table (DwRole role)
{
  return role == DW_ROLE_CAMERA ? dw_camera_params : dw_role_params (role);
}

char *
dw_readings_key (DwRole role, const char *key)
{
  return role == DW_ROLE_CAMERA
             ? g_strdup (key)
             : g_strconcat (dw_role_name (role), "-", key, NULL);
}

GPtrArray *
dw_readings_list_layers (const DwHost *host, const DwSettings *settings)
{
  return host->list_layers ? host->list_layers (settings, host->data)
                           : g_ptr_array_new ();
}

const DwHostLayer *
dw_readings_layer (const GPtrArray *layers, DwRole role)
{
  for (guint i = 0; i < layers->len; i++)
    {
      const DwHostLayer *layer = layers->pdata[i];

      if (role == DW_ROLE_CAMERA ? layer->roles
                                 : layer->roles & DW_ROLE_BIT (role))
        return layer;
    }
  return NULL;
}

static const char *
tagged_value (const GPtrArray *layers, DwRole role, const char *key)
{
  const DwHostLayer *layer = dw_readings_layer (layers, role);
  const char        *value = layer ? dw_settings_get (layer->tag, key) : NULL;

  return value ? value : "auto";
}

DwSettings *
dw_readings_get (const GPtrArray *layers, DwRole role,
                 const DwSettings *settings)
{
  DwSettings *keys = dw_settings_new ();

  for (const DwParam *param = dw_readings_table (role); param->key; param++)
    {
      g_autofree char *key = dw_readings_key (role, param->key);
      const char      *value = dw_settings_get (settings, key);

      if (!value)
        value = tagged_value (layers, role, key);
      if (g_ascii_strcasecmp (value, "auto") != 0)
        dw_settings_set (keys, param->key, value);
    }
  return keys;
}

void
dw_readings_set (const GPtrArray *layers, DwRole role, const DwSettings *keys,
                 DwSettings *settings)
{
  for (const DwParam *param = dw_readings_table (role); param->key; param++)
    {
      g_autofree char *key = dw_readings_key (role, param->key);
      const char      *value = dw_param_text (param, keys);

      dw_settings_set (
          settings, key,
          g_str_equal (value, tagged_value (layers, role, key)) ? NULL : value);
    }
}

static gboolean
was_changed (const GPtrArray *layers, DwRole role, const DwSettings *opening,
             const DwSettings *settings)
{
  g_autoptr (DwSettings) before = dw_readings_get (layers, role, opening);
  g_autoptr (DwSettings) after = dw_readings_get (layers, role, settings);
  g_autoptr (DwSettings) tagged = dw_readings_get (layers, role, NULL);
  g_autofree char       *old = dw_settings_to_string (before);
  g_autofree char       *now = dw_settings_to_string (after);
  g_autofree char       *stored = dw_settings_to_string (tagged);

  return !g_str_equal (now, old) && !g_str_equal (now, stored);
}

static void
drop_overrides (DwRole role, DwSettings *settings)
{
  for (const DwParam *param = dw_readings_table (role); param->key; param++)
    {
      g_autofree char *key = dw_readings_key (role, param->key);

      dw_settings_set (settings, key, NULL);
    }
}

gboolean
dw_readings_store (const DwHost *host, const GPtrArray *layers,
                   const DwSettings *opening, DwSettings *settings,
                   DwRoles *stored, GError **error)
{
  for (DwRole role = 0; host->tag_layer && role < DW_N_ROLES; role++)
    {
      const DwHostLayer *layer = dw_readings_layer (layers, role);
      const gboolean     with_camera =
          role == DW_ROLE_DEPTH &&
          was_changed (layers, DW_ROLE_CAMERA, opening, settings);

      /* A tag would make a layer that was chosen for one run a rival in all. */
      if (!layer || dw_role_layer_setting (role, settings) ||
          !(with_camera || was_changed (layers, role, opening, settings)))
        continue;

      g_autoptr (DwSettings) request = dw_readings_get (layers, role, settings);

      dw_settings_set (request, "role", dw_role_name (role));
      for (const DwParam *param = dw_camera_params; with_camera && param->key;
           param++)
        dw_settings_set (request, param->key,
                         dw_settings_get (settings, param->key));
      if (!host->tag_layer (layer->id, request, host->data, error))
        return FALSE;

      *stored |=
          DW_ROLE_BIT (role) | (with_camera ? DW_ROLE_BIT (DW_ROLE_CAMERA) : 0);
      drop_overrides (role, settings);
      if (with_camera)
        drop_overrides (DW_ROLE_CAMERA, settings);
    }
  return TRUE;
}

void
dw_readings_restore (const DwHost *host, const GPtrArray *layers,
                     DwRoles stored)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      if (!(stored & DW_ROLE_BIT (role)))
        continue;

      const DwHostLayer *layer = dw_readings_layer (layers, role);
      const gboolean     with_camera =
          role == DW_ROLE_DEPTH && (stored & DW_ROLE_BIT (DW_ROLE_CAMERA));
      g_autoptr (DwSettings) request = dw_readings_get (layers, role, NULL);

      /* A layer that was found by its name had no tag. */
      dw_settings_set (
          request, "role",
          dw_settings_get (layer->tag, "roles") ? dw_role_name (role) : "none");
      for (const DwParam *param = dw_camera_params; with_camera && param->key;
           param++)
        dw_settings_set (request, param->key,
                         tagged_value (layers, DW_ROLE_CAMERA, param->key));
      host->tag_layer (layer->id, request, host->data, NULL);
    }
}
