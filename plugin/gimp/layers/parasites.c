/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/parasites.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/settings/tag.h"
#include "gimp/adapter/adapter.h"

#define TAG_PARASITE "depthwright-tag"
#define FILE_PARASITE "depthwright-file"
#define FILE_VERSION "1"
#define NAMES_PARASITE "depthwright-names"
#define NAMES_START "version=1\n" /* then a name on each line */

DwSettings *
dw_parasite_read_tag (int image, int layer, GError **error)
{
  g_autofree char *text = dw_gimp_get_parasite (image, layer, TAG_PARASITE);

  if (!text)
    return dw_settings_new ();

  g_autofree char *owner = layer == DW_NO_ITEM
                               ? g_strdup (_ ("Camera"))
                               : dw_gimp_layer_info (layer).name;

  return dw_tag_parse (text, strlen (text), owner, error);
}

void
dw_parasite_write_tag (int image, int layer, const DwSettings *tag)
{
  g_autofree char *text = dw_tag_to_string (tag);

  dw_gimp_set_parasite (image, layer, TAG_PARASITE, text);
}

/* 0 if it is missing or damaged. */
static int
read_side (const DwSettings *stored, const char *key)
{
  const char *text = dw_settings_get (stored, key);
  gint64      side = 0;

  if (text)
    g_ascii_string_to_signed (text, 10, 1, DW_MAX_SIDE, &side, NULL);
  return (int) side;
}

DwOrigin
dw_parasite_read_origin (int image, int layer)
{
  g_autofree char *text = dw_gimp_get_parasite (image, layer, FILE_PARASITE);
  g_autoptr (DwSettings) stored = dw_settings_parse (text, NULL);

  if (g_strcmp0 (dw_settings_get (stored, "version"), FILE_VERSION) != 0)
    return (DwOrigin){ .storage = DW_AUTO };
  return (
      DwOrigin){ g_strdup (dw_settings_get (stored, "path")),
                 read_side (stored, "width"), read_side (stored, "height"),
                 dw_storage_from_name (dw_settings_get (stored, "storage")) };
}

void
dw_parasite_write_origin (int image, int layer, const DwOrigin *origin)
{
  g_autofree char *path = g_shell_quote (origin->path);
  g_autofree char *text = g_strdup_printf (
      "version=" FILE_VERSION " width=%d height=%d storage=%s path=%s",
      origin->width, origin->height, dw_storage_name (origin->storage), path);

  dw_gimp_set_parasite (image, layer, FILE_PARASITE, text);
}

GStrv
dw_parasite_read_names (int image, int layer)
{
  g_autofree char *text = dw_gimp_get_parasite (image, layer, NAMES_PARASITE);

  return text && g_str_has_prefix (text, NAMES_START) &&
                 g_utf8_validate (text, -1, NULL)
             ? g_strsplit (text + strlen (NAMES_START), "\n", -1)
             : NULL;
}

void
dw_parasite_write_names (int image, int layer, GStrv names)
{
  g_autofree char *lines = g_strjoinv ("\n", names);
  g_autofree char *text = g_strconcat (NAMES_START, lines, NULL);

  dw_gimp_set_parasite (image, layer, NAMES_PARASITE, text);
}
