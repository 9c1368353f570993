#include "config.h"

#include "gimp/parasites.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/tag.h"
#include "gimp/adapter.h"

#define TAG_PARASITE "depthwright-tag"
#define FILE_PARASITE "depthwright-file"
#define FILE_VERSION "1"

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
  g_autofree char *old = dw_gimp_get_parasite (image, layer, TAG_PARASITE);
  g_autofree char *text = dw_tag_to_string (tag);

  if (g_strcmp0 (old, text) != 0)
    dw_gimp_set_parasite (image, layer, TAG_PARASITE, text);
}

char *
dw_parasite_read_file (int image, int layer)
{
  g_autofree char *text = dw_gimp_get_parasite (image, layer, FILE_PARASITE);
  g_autoptr (DwSettings) origin = dw_settings_parse (text, NULL);

  return g_strcmp0 (dw_settings_get (origin, "version"), FILE_VERSION) == 0
             ? g_strdup (dw_settings_get (origin, "path"))
             : NULL;
}

void
dw_parasite_write_file (int image, int layer, const char *path)
{
  g_autoptr (DwSettings) origin = dw_settings_new ();

  dw_settings_set (origin, "version", FILE_VERSION);
  dw_settings_set (origin, "path", path);

  g_autofree char *text = dw_settings_to_string (origin);

  dw_gimp_set_parasite (image, layer, FILE_PARASITE, text);
}
