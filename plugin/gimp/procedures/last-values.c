/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/procedures/last-values.h"

#include "gimp/layers/tree.h"

/* A key file. Its one group is named for the format's version. */
#define FILE_NAME "depthwright-last-values"
#define GROUP "Version 1"

static GKeyFile *
read_file (const char *path)
{
  GKeyFile *file = g_key_file_new ();

  g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL);
  return file;
}

static gboolean
has_layer (const DwTree *tree, const char *name)
{
  for (int i = 0; tree && i < tree->count; i++)
    if (g_str_equal (tree->layers[i].info.name, name))
      return TRUE;
  return FALSE;
}

/* They were chosen in another image. */
static void
drop_absent_layers (const DwCall *call, DwSettings *settings)
{
  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, NULL);

  for (guint i = dw_settings_count (settings); i-- > 0;)
    if (dw_is_layer_key (dw_settings_key (settings, i)) &&
        !has_layer (tree, dw_settings_value (settings, i)))
      dw_settings_set (settings, dw_settings_key (settings, i), NULL);
}

static DwSettings *
parse_checked (const char *text, const DwEffect *effect)
{
  g_autoptr (DwSettings) settings =
      text ? dw_settings_parse (text, NULL) : NULL;
  DwNeeds needs;

  return settings && dw_effect_check (effect, settings, &needs, NULL)
             ? g_steal_pointer (&settings)
             : NULL;
}

DwSettings *
dw_last_values_recall (const char *name, const DwEffect *effect)
{
  g_autofree char     *path = dw_gimp_user_file (FILE_NAME);
  g_autoptr (GKeyFile) file = read_file (path);
  g_autofree char     *text = g_key_file_get_string (file, GROUP, name, NULL);

  return parse_checked (text, effect);
}

void
dw_last_values_keep (const char *name, const DwEffect *effect,
                     const DwSettings *settings)
{
  g_autoptr (DwSettings) own = dw_params_pick (effect->params, settings);
  g_autofree char       *path = dw_gimp_user_file (FILE_NAME);
  g_autoptr (GKeyFile)   file = read_file (path);
  g_autofree char       *text = dw_settings_to_string (own);

  g_key_file_set_string (file, GROUP, name, text);
  g_key_file_save_to_file (file, path, NULL);
}

/* Names were picked in another picture. */
DwSettings *
dw_last_values_load (const DwCall *call)
{
  g_autofree char *text = dw_gimp_get_last_values (call->procedure);
  DwSettings      *settings =
      text ? parse_checked (text, call->effect)
                : dw_last_values_recall (call->effect->name, call->effect);

  if (!settings)
    return dw_settings_new ();
  drop_absent_layers (call, settings);
  for (const DwParam *param = call->effect->params; param->key; param++)
    if (param->type == DW_PARAM_NAMES && call->mode == DW_RUN_DIALOG)
      dw_settings_set (settings, param->key, NULL);
  return settings;
}

/* Keys that name layers, or say how passes are read, end with the session. */
void
dw_last_values_save (const DwCall *call, const DwSettings *settings)
{
  g_autofree char *all = dw_settings_to_string (settings);

  dw_gimp_set_last_values (call->procedure, all);
  dw_last_values_keep (call->effect->name, call->effect, settings);
}
