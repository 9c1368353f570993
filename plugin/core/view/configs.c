/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/view/configs.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define IN_BLENDER "datafiles/colormanagement/config.ocio"
#define LOOK_JOINT " - "

/* A distribution's Blender, then the folders that are named for a version. */
static void
add_blender (GStrvBuilder *paths, const char *folder)
{
  g_autofree char *plain = g_build_filename (folder, IN_BLENDER, NULL);
  g_autofree char *pattern =
      g_build_filename (folder, "[0-9]*", IN_BLENDER, NULL);
  glob_t found = { 0 };

  if (g_file_test (plain, G_FILE_TEST_IS_REGULAR))
    g_strv_builder_add (paths, plain);
  glob (pattern, 0, NULL, &found);
  for (size_t i = found.gl_pathc; i-- > 0;)
    g_strv_builder_add (paths, found.gl_pathv[i]);
  globfree (&found);
}

static void
add_blenders (GStrvBuilder *paths)
{
  g_autofree char *program = g_find_program_in_path ("blender");
  g_autofree char *real = program ? realpath (program, NULL) : NULL;
  g_autofree char *unpacked = real ? g_path_get_dirname (real) : NULL;

  if (unpacked)
    add_blender (paths, unpacked);
  add_blender (paths, "/snap/blender/current");
  add_blender (
      paths,
      "/var/lib/flatpak/app/org.blender.Blender/current/active/files/blender");
  for (const char *const *data = g_get_system_data_dirs (); *data; data++)
    {
      g_autofree char *folder = g_build_filename (*data, "blender", NULL);

      add_blender (paths, folder);
    }
}

GStrv
dw_configs_find (const char *key)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  const char              *variable = g_getenv ("OCIO");

  if (!*key || g_ascii_strcasecmp (key, "auto") == 0)
    {
      if (variable && *variable)
        g_strv_builder_add (paths, variable);
      add_blenders (paths);
    }
  else if (g_ascii_strcasecmp (key, "none") != 0)
    g_strv_builder_add (paths, key);
  return g_strv_builder_end (paths);
}

static char *
find_name (const DwOcio *ocio, gboolean looks, const char *wanted)
{
  g_auto (GStrv) names = dw_ocio_list (ocio, looks);

  for (char **name = names; *name; name++)
    if (g_ascii_strcasecmp (*name, wanted) == 0)
      return g_strdup (*name);
  return NULL;
}

char *
dw_config_find_view (const DwOcio *ocio, const char *view)
{
  return find_name (ocio, FALSE, view);
}

char *
dw_config_find_look (const DwOcio *ocio, const char *view, const char *look)
{
  g_autofree char *whole = g_strconcat (view, LOOK_JOINT, look, NULL);
  char            *found = find_name (ocio, TRUE, whole);

  return found ? found : find_name (ocio, TRUE, look);
}

static void
add_once (GPtrArray *names, const char *name)
{
  for (guint i = 0; i < names->len; i++)
    if (g_ascii_strcasecmp (names->pdata[i], name) == 0)
      return;
  g_ptr_array_add (names, g_strdup (name));
}

/* A view that has looks of its own takes no others, as in Blender. */
static void
list_looks (const DwOcio *ocio, const char *view, GPtrArray *names)
{
  g_auto (GStrv)   looks = dw_ocio_list (ocio, TRUE);
  g_autofree char *prefix = g_strconcat (view, LOOK_JOINT, NULL);
  gboolean         has_own = FALSE;

  for (char **look = looks; *look; look++)
    if (g_str_has_prefix (*look, prefix))
      {
        add_once (names, *look + strlen (prefix));
        has_own = TRUE;
      }
  for (char **look = looks; *look && !has_own; look++)
    if (!strstr (*look, LOOK_JOINT))
      add_once (names, *look);
}

void
dw_configs_list (const char *key, const char *view, GPtrArray *names)
{
  g_auto (GStrv) paths = dw_configs_find (key);

  for (char **path = paths; *path; path++)
    {
      g_autoptr (DwOcio) ocio = dw_ocio_open (*path, NULL);
      g_auto (GStrv)     views = ocio ? dw_ocio_list (ocio, FALSE) : NULL;

      for (char **name = views; name && *name; name++)
        if (!view)
          add_once (names, *name);
        else if (g_ascii_strcasecmp (*name, view) == 0)
          list_looks (ocio, *name, names);
    }
}
