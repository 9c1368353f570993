/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/names.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define MAX_LISTED 12 /* names in one message */

gboolean
dw_names_refuse (const DwScene *scene, DwRoles roles, const char *key,
                 const char *entry, GError **error)
{
  g_autoptr (GPtrArray) names = dw_scene_names (scene, roles);
  g_autofree char      *loose = g_strconcat ("*", entry, "*", NULL);
  g_autoptr (GRegex)    alike = dw_names_pattern (loose);
  g_autoptr (GString)   list = g_string_new (NULL);
  int                   n_listed = 0;

  /* Those that hold the entry come first. */
  for (int holds = TRUE; holds >= FALSE; holds--)
    for (guint i = 0; i < names->len && n_listed <= MAX_LISTED; i++)
      if ((alike && g_regex_match (alike, names->pdata[i], 0, NULL)) == holds)
        g_string_append_printf (
            list, "%s%s", list->len ? ", " : "",
            n_listed++ < MAX_LISTED ? (const char *) names->pdata[i] : "…");
  return dw_fail (error, DW_ERROR_SETTING,
                  _ ("Nothing is named “%s”. Correct %s=…; the pass has %s."),
                  entry, key, list->str);
}

gboolean
dw_names_match (const DwIdMap *map, const char *entry, GHashTable *ids)
{
  g_autoptr (GRegex) pattern = dw_names_pattern (entry);
  gboolean is_known = g_regex_match_simple ("^(\\d+|#[0-9a-f]+)$", entry,
                                            G_REGEX_CASELESS, 0) &&
                      !map->is_named;
  GHashTableIter entries;
  gpointer       id, name;

  g_hash_table_iter_init (&entries, map->names);
  while (pattern && g_hash_table_iter_next (&entries, &id, &name))
    if (g_regex_match (pattern, name, 0, NULL))
      {
        g_hash_table_add (ids, id);
        is_known = TRUE;
      }
  return is_known;
}
