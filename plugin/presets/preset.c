/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "presets/preset.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/error.h"
#include "presets/named-file.h"

#define VERSION 1

static char *
folder_of (const DwEffect *effect)
{
  return g_build_filename (g_get_user_config_dir (), "depthwright", "presets",
                           effect->name, NULL);
}

const DwPreset *
dw_preset_built_in (const DwEffect *effect, const char *name)
{
  for (const DwPreset *preset = effect->presets; preset && preset->name;
       preset++)
    if (g_ascii_strcasecmp (preset->name, name) == 0)
      return preset;
  return NULL;
}

static char *
find_file (const DwEffect *effect, const char *name)
{
  g_autofree char *folder = folder_of (effect);

  return dw_named_file_find (folder, name);
}

GStrv
dw_preset_list (const DwEffect *effect)
{
  g_autofree char *folder = folder_of (effect);

  return dw_named_files_list (folder);
}

static DwSettings *
parse_file (const DwEffect *effect, const char *path, GError **error)
{
  g_autofree char       *text = dw_named_file_read (path, error);
  g_autoptr (DwSettings) settings =
      text ? dw_settings_parse (text, error) : NULL;
  DwNeeds needs;

  if (!settings || !dw_named_file_check_version (settings, VERSION, error))
    return NULL;

  dw_settings_set (settings, "version", NULL);
  return dw_effect_check (effect, settings, &needs, error)
             ? g_steal_pointer (&settings)
             : NULL;
}

static DwSettings *
load_file (const DwEffect *effect, const char *name, const char *path,
           GError **error)
{
  g_autoptr (GError) cause = NULL;
  DwSettings        *settings = parse_file (effect, path, &cause);
  g_autofree char   *shown_path = g_filename_display_name (path);

  if (!settings)
    dw_fail (error, DW_ERROR_FILE,
             _ ("The preset “%s” cannot be read. %s Mend or remove %s."), name,
             cause->message, shown_path);
  return settings;
}

static void
set_unknown_error (const DwEffect *effect, const char *name, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv)           own = dw_preset_list (effect);

  for (const DwPreset *preset = effect->presets; preset && preset->name;
       preset++)
    g_strv_builder_add (builder, preset->name);
  g_strv_builder_addv (builder, (const char **) own);

  g_auto (GStrv)   names = g_strv_builder_end (builder);
  g_autofree char *list = g_strjoinv (", ", names);

  if (*list)
    dw_fail (error, DW_ERROR_SETTING,
             _ ("The preset “%s” is unknown. The presets of %s are %s."), name,
             effect->name, list);
  else
    dw_fail (error, DW_ERROR_SETTING,
             _ ("The preset “%s” is unknown: %s has no presets."), name,
             effect->name);
}

/* The user's comes first, so that a new built-in look changes no script. */
DwSettings *
dw_preset_load (const DwEffect *effect, const char *name, GError **error)
{
  g_autofree char *path = find_file (effect, name);
  const DwPreset  *built_in = dw_preset_built_in (effect, name);

  if (path)
    return load_file (effect, name, path, error);
  if (built_in)
    return dw_settings_parse (built_in->settings, error);

  set_unknown_error (effect, name, error);
  return NULL;
}

gboolean
dw_preset_expand (const DwEffect *effect, DwSettings *settings, GError **error)
{
  const char *name = dw_settings_get (settings, "preset");

  if (!name)
    return TRUE;

  g_autoptr (DwSettings) preset = dw_preset_load (effect, name, error);

  if (!preset)
    return FALSE;

  dw_settings_set (settings, "preset", NULL);
  dw_settings_merge (preset, settings);
  dw_settings_merge (settings, preset);
  return TRUE;
}

static char *
file_text (const DwEffect *effect, const DwSettings *settings)
{
  GString *text = g_string_new ("version=" G_STRINGIFY (VERSION) "\n");

  for (const DwParam *param = effect->params; param->key; param++)
    if (dw_settings_get (settings, param->key))
      {
        g_autoptr (DwSettings) pair = dw_settings_new ();

        dw_settings_set (pair, param->key, dw_param_text (param, settings));

        g_autofree char *line = dw_settings_to_string (pair);

        g_string_append_printf (text, "%s\n", line);
      }
  return g_string_free (text, FALSE);
}

static char *
path_to_save (const DwEffect *effect, const char *name, GError **error)
{
  g_autofree char *path = find_file (effect, name);
  g_autofree char *folder = folder_of (effect);
  g_autofree char *new_path = dw_named_file_path (folder, name);

  if (path)
    {
      g_autoptr (DwSettings) old = load_file (effect, name, path, error);

      return old ? g_steal_pointer (&path) : NULL;
    }

  if (dw_preset_built_in (effect, name))
    dw_fail (error, DW_ERROR_SETTING,
             _ ("“%s” is a built-in preset. Choose another name."), name);
  else if (!new_path)
    dw_fail (error, DW_ERROR_SETTING, "%s",
             *name ? _ ("The preset's name is too long.")
                   : _ ("Give the preset a name."));
  else if (g_mkdir_with_parents (folder, 0700) != 0)
    dw_fail (error, DW_ERROR_FILE,
             _ ("The preset “%s” cannot be saved in %s: %s"), name, folder,
             g_strerror (errno));
  else
    return g_steal_pointer (&new_path);
  return NULL;
}

gboolean
dw_preset_save (const DwEffect *effect, const char *name,
                const DwSettings *settings, GError **error)
{
  g_autofree char *path = path_to_save (effect, name, error);
  g_autofree char *text = file_text (effect, settings);

  return path && g_file_set_contents (path, text, -1, error);
}

gboolean
dw_preset_delete (const DwEffect *effect, const char *name, GError **error)
{
  g_autofree char *path = find_file (effect, name);

  if (!path || g_remove (path) == 0)
    return TRUE;

  return dw_fail (error, DW_ERROR_FILE,
                  _ ("The preset “%s” cannot be deleted: %s"), name,
                  g_strerror (errno));
}
