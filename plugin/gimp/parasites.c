#include "config.h"

#include "gimp/parasites.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/tag.h"
#include "gimp/adapter.h"

#define TAG_PARASITE "depthwright-tag"
#define RESULT_PARASITE "depthwright-result"
#define RESULT_VERSION "1"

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

void
dw_parasite_write_result (int image, int layer, const DwEffect *effect,
                          const DwSettings *settings, const char *picture)
{
  g_autoptr (DwSettings) record = dw_settings_new ();
  g_autofree char       *pairs = dw_settings_to_string (settings);

  dw_settings_set (record, "version", RESULT_VERSION);
  dw_settings_set (record, "effect", effect->name);
  dw_settings_set (record, "settings", pairs);
  dw_settings_set (record, "picture", picture);

  g_autofree char *text = dw_settings_to_string (record);

  dw_gimp_set_parasite (image, layer, RESULT_PARASITE, text);
}

DwSettings *
dw_parasite_read_result (int image, int layer)
{
  g_autofree char *text = dw_gimp_get_parasite (image, layer, RESULT_PARASITE);

  if (!text)
    return NULL;

  DwSettings *record = dw_settings_parse (text, NULL);

  return record ? record : dw_settings_new ();
}
