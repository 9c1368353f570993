/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/dialogs/readings.h"

/* A role that is not named here follows those that are. */
DwRole
dw_readings_nth_role (int n)
{
  static const DwRole first[] = { DW_ROLE_COLOR,        DW_ROLE_DEPTH,
                                  DW_ROLE_NORMAL,       DW_ROLE_MIST,
                                  DW_ROLE_ID,           DW_ROLE_OBJECT_COLOR,
                                  DW_ROLE_OBJECT_DEPTH, DW_ROLE_OBJECT_NORMAL };
  DwRoles             named = 0;

  for (size_t i = 0; i < G_N_ELEMENTS (first); i++)
    {
      if (n-- == 0)
        return first[i];
      named |= DW_ROLE_BIT (first[i]);
    }
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (!(named & DW_ROLE_BIT (role)) && n-- == 0)
      return role;
  return DW_NO_ROLE;
}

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

gboolean
dw_readings_lack_depth (const DwHost *host, const DwSettings *settings)
{
  g_autoptr (GPtrArray) layers = dw_readings_list_layers (host, settings);

  return !dw_readings_layer (layers, DW_ROLE_DEPTH);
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

      dw_settings_set (keys, param->key,
                       value ? value : tagged_value (layers, role, key));
      if (dw_param_is_auto (param, keys))
        dw_settings_set (keys, param->key, NULL);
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

void
dw_readings_reset (DwRole role, DwSettings *settings)
{
  for (const DwParam *param = dw_readings_table (role); param->key; param++)
    {
      g_autofree char *key = dw_readings_key (role, param->key);

      dw_settings_set (settings, key, NULL);
    }
}

/* Tags the role's layer with the keys in force, or with NULL `settings`, with
 * what `layers` has for it. */
static gboolean
write_tag (const DwHost *host, const GPtrArray *layers, DwRole role,
           const DwSettings *settings, gboolean with_camera, GError **error)
{
  const DwHostLayer     *layer = dw_readings_layer (layers, role);
  g_autoptr (DwSettings) request = dw_readings_get (layers, role, settings);

  /* A layer that was found by its name had no tag. */
  dw_settings_set (request, "role",
                   settings || dw_settings_get (layer->tag, "roles")
                       ? dw_role_name (role)
                       : "none");
  for (const DwParam *param = dw_camera_params; with_camera && param->key;
       param++)
    dw_settings_set (request, param->key,
                     settings
                         ? dw_settings_get (settings, param->key)
                         : tagged_value (layers, DW_ROLE_CAMERA, param->key));
  return host->tag_layer (layer->id, request, host->data, error);
}

gboolean
dw_readings_store (const DwHost *host, const GPtrArray *layers,
                   const DwSettings *opening, DwSettings *settings,
                   DwRoles *stored, GError **error)
{
  for (int n = 0; host->tag_layer && n < DW_N_ROLES; n++)
    {
      const DwRole       role = dw_readings_nth_role (n);
      const DwHostLayer *layer = dw_readings_layer (layers, role);
      const gboolean     with_camera =
          role == DW_ROLE_DEPTH &&
          was_changed (layers, DW_ROLE_CAMERA, opening, settings);

      /* A tag would make a layer that was chosen for one run a rival in all. */
      if (!layer || dw_role_layer_setting (role, settings) ||
          !(with_camera || was_changed (layers, role, opening, settings)))
        continue;
      if (!write_tag (host, layers, role, settings, with_camera, error))
        return FALSE;

      *stored |=
          DW_ROLE_BIT (role) | (with_camera ? DW_ROLE_BIT (DW_ROLE_CAMERA) : 0);
      dw_readings_reset (role, settings);
      if (with_camera)
        dw_readings_reset (DW_ROLE_CAMERA, settings);
    }
  return TRUE;
}

void
dw_readings_restore (const DwHost *host, const GPtrArray *layers,
                     DwRoles stored)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (stored & DW_ROLE_BIT (role))
      write_tag (host, layers, role, NULL,
                 role == DW_ROLE_DEPTH &&
                     (stored & DW_ROLE_BIT (DW_ROLE_CAMERA)),
                 NULL);
}
