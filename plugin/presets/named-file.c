/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "presets/named-file.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "core/error.h"

#define SUFFIX ".txt"

/* Twice what settings may hold, which allows for UTF-16. */
#define MAX_FILE_BYTES 131072

/* Leaves room in a file system's 255 for the suffix and a temporary ending. */
#define MAX_STEM_BYTES 240

/* What a file's name may hold as it is, besides letters and digits. */
#define PLAIN_MARKS " !#$&'()+,;=@[]"

/* NULL for a file of another kind. One that was named by hand may have a
 * bare per cent sign. */
static char *
name_of_file (const char *file)
{
  g_autofree char *lower = g_ascii_strdown (file, -1);

  if (!g_str_has_suffix (lower, SUFFIX) || g_str_equal (lower, SUFFIX))
    return NULL;

  g_autofree char *stem = g_strndup (file, strlen (file) - strlen (SUFFIX));
  g_autofree char *name = g_uri_unescape_string (stem, NULL);

  return g_utf8_make_valid (name ? name : stem, -1);
}

/* From each file's name to its path. */
static GHashTable *
find_files (const char *folder)
{
  GHashTable *paths =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *file; dir && (file = g_dir_read_name (dir));)
    {
      char *name = name_of_file (file);

      if (name)
        g_hash_table_insert (paths, name,
                             g_build_filename (folder, file, NULL));
    }
  return paths;
}

char *
dw_named_file_find (const char *folder, const char *name)
{
  g_autoptr (GHashTable) paths = find_files (folder);

  return g_strdup (g_hash_table_lookup (paths, name));
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(char *const *) a, *(char *const *) b);
}

GStrv
dw_named_files_list (const char *folder)
{
  g_autoptr (GHashTable) paths = find_files (folder);
  guint                  count;
  g_autofree gpointer   *names = g_hash_table_get_keys_as_array (paths, &count);

  qsort (names, count, sizeof *names, compare_names);
  return g_strdupv ((char **) names);
}

char *
dw_named_file_path (const char *folder, const char *name)
{
  g_autofree char *stem = g_uri_escape_string (name, PLAIN_MARKS, TRUE);

  return *stem && strlen (stem) <= MAX_STEM_BYTES
             ? g_strconcat (folder, G_DIR_SEPARATOR_S, stem, SUFFIX, NULL)
             : NULL;
}

char *
dw_named_file_read (const char *path, GError **error)
{
  g_autofree char *bytes = NULL;
  gsize            size;
  GStatBuf         status;

  if (g_stat (path, &status) == 0 &&
      (!S_ISREG (status.st_mode) || status.st_size > MAX_FILE_BYTES))
    return dw_fail_null (error, DW_ERROR_FILE,
                         _ ("It is not a short text file."));
  if (!g_file_get_contents (path, &bytes, &size, error))
    return NULL;

  const gboolean is_wide = g_str_has_prefix (bytes, "\xff\xfe") ||
                           g_str_has_prefix (bytes, "\xfe\xff");
  g_autofree char *text =
      g_convert (bytes, (gssize) size, "UTF-8", is_wide ? "UTF-16" : "UTF-8",
                 NULL, &size, NULL);

  if (!text || strlen (text) != size)
    return dw_fail_null (error, DW_ERROR_FILE,
                         _ ("It is not UTF-8 or UTF-16 text."));
  return g_strdup (text + (g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0));
}

gboolean
dw_named_file_check_version (const DwSettings *settings, guint newest,
                             GError **error)
{
  const char *text = dw_settings_get (settings, "version");
  guint64     version;

  if (!text ||
      !g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT, &version, NULL))
    return dw_fail (error, DW_ERROR_FILE, _ ("It lacks the line “version=1”."));
  if (version > newest)
    dw_fail (error, DW_ERROR_FILE, _ ("A newer Depthwright saved it."));
  return version <= newest;
}
