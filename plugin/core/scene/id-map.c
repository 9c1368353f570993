/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/scene/id-map.h"

#include <string.h>

#include "core/memory.h"

DwIdMap *
dw_id_map_new (size_t size, gboolean has_ranks, GError **error)
{
  DwIdMap *map = g_new0 (DwIdMap, 1);

  map->names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  map->ids = dw_alloc (size, sizeof *map->ids, error);
  if (map->ids && has_ranks)
    map->ranks = dw_alloc (size, DW_N_RANKS * sizeof (float), error);
  if (!map->ids || (has_ranks && !map->ranks))
    g_clear_pointer (&map, dw_id_map_free);
  return map;
}

void
dw_id_map_free (DwIdMap *map)
{
  if (!map)
    return;
  g_free (map->ids);
  g_free (map->ranks);
  g_hash_table_unref (map->names);
  g_free (map);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(const char *const *) a,
                             *(const char *const *) b);
}

GPtrArray *
dw_id_map_list (const DwIdMap *map)
{
  GPtrArray     *names = g_ptr_array_new ();
  GHashTableIter entries;
  gpointer       name;

  g_hash_table_iter_init (&entries, map->names);
  while (g_hash_table_iter_next (&entries, NULL, &name))
    g_ptr_array_add (names, name);
  g_ptr_array_sort (names, compare_names);
  return names;
}

GStrv
dw_names_split (const char *list)
{
  g_autoptr (GStrvBuilder) entries = g_strv_builder_new ();

  for (const char *start = list, *at = list;; at++)
    if (*at == '\\' && at[1])
      at++;
    else if (*at == ',' || !*at)
      {
        g_autofree char *entry = g_strndup (start, at - start);

        if (*g_strstrip (entry))
          g_strv_builder_add (entries, entry);
        if (!*at)
          return g_strv_builder_end (entries);
        start = at + 1;
      }
}

char *
dw_names_toggle (const char *list, const char *name)
{
  g_auto (GStrv)      entries = dw_names_split (list);
  g_autoptr (GString) own = g_string_new (NULL);
  GString            *changed = g_string_new (NULL);

  for (const char *at = name; *at; at++)
    g_string_append_printf (own, "%s%c", strchr ("\\,*", *at) ? "\\" : "", *at);
  g_strstrip (own->str);

  for (char **entry = entries; *entry; entry++)
    if (!g_str_equal (*entry, own->str))
      g_string_append_printf (changed, "%s%s", changed->len ? ", " : "",
                              *entry);
  if (!g_strv_contains ((const char *const *) entries, own->str))
    g_string_append_printf (changed, "%s%s", changed->len ? ", " : "",
                            own->str);
  return g_string_free (changed, FALSE);
}

gboolean
dw_names_hold (const char *list, const char *name)
{
  g_autofree char *toggled = dw_names_toggle (list, name);
  g_auto (GStrv)   before = dw_names_split (list);
  g_auto (GStrv)   after = dw_names_split (toggled);

  return g_strv_length (after) < g_strv_length (before);
}

GRegex *
dw_names_pattern (const char *entry)
{
  g_autofree char    *valid = g_utf8_make_valid (entry, -1);
  g_autoptr (GString) pattern = g_string_new ("^\\s*");

  for (const char *at = valid; *at; at = g_utf8_next_char (at))
    if (*at == '*')
      g_string_append (pattern, ".*");
    else
      {
        at += *at == '\\' && at[1];
        g_string_append_printf (pattern, "\\x{%x}", g_utf8_get_char (at));
      }
  g_string_append (pattern, "\\s*$");
  return g_regex_new (pattern->str, G_REGEX_CASELESS, 0, NULL);
}
