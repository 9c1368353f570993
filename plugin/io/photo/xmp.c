/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/photo/xmp.h"

#include <string.h>

#include "io/exiv2.h"

/* Looking each up takes time in proportion to their number. A phone writes
 * fewer than a hundred. */
#define MAX_PROPERTIES 1000

static const struct
{
  const char *uri, *word;
} namespaces[] = {
  { DW_XMP_APPLE_MAP, "apdi" }, { DW_XMP_APPLE_CAMERA, "depthData" },
  { DW_XMP_GDEPTH, "GDepth" },  { DW_XMP_GIMAGE, "GImage" },
  { DW_XMP_GFOCUS, "GFocus" },  { DW_XMP_DEVICE, "Device" },
};

/* A file may bind a namespace to any prefix. NULL for one of no interest. */
static const char *
namespace_word (const char *tag)
{
  g_autoptr (GError) ignored = NULL;
  g_autofree char   *uri =
      gexiv2_metadata_try_get_xmp_namespace_for_tag (tag, &ignored);

  for (size_t i = 0; uri && i < G_N_ELEMENTS (namespaces); i++)
    if (g_str_has_prefix (uri, namespaces[i].uri))
      return namespaces[i].word;
  return NULL;
}

/* From "Xmp.Device.Cameras[1]/Device:Camera/Camera:Image". The prefixes go, and
 * so does the wrapper round an array's item, which writers differ in. */
static char *
path_of (const char *tag, const char *word)
{
  g_auto (GStrv) steps =
      g_strsplit (strchr (tag + strlen ("Xmp."), '.') + 1, "/", -1);
  GString *path = g_string_new (word);

  for (char **step = steps; *step; step++)
    {
      const char *colon = strchr (*step, ':');
      const char *name = colon ? colon + 1 : *step;

      if (!g_str_equal (name, "value") && !g_str_equal (name, "Camera") &&
          !g_str_equal (name, "Item"))
        g_string_append_printf (path, "/%s", name);
    }
  return g_string_free (path, FALSE);
}

static void
add_properties (DwXmp *xmp, const char *packet)
{
  g_autoptr (GError)  problem = NULL;
  GExiv2Metadata     *metadata = gexiv2_metadata_new ();
  g_autoptr (GObject) owner = G_OBJECT (metadata);

  if (!gexiv2_metadata_open_buf (metadata, (const guint8 *) packet,
                                 (glong) strlen (packet), &problem))
    return;

  g_auto (GStrv) tags = gexiv2_metadata_get_xmp_tags (metadata);

  for (int i = 0, count = 0; tags[i] && count < MAX_PROPERTIES; i++)
    {
      const char *word = namespace_word (tags[i]);
      char *text = word ? gexiv2_metadata_try_get_tag_string (metadata, tags[i],
                                                              &problem)
                        : NULL;

      if (text)
        g_hash_table_replace (xmp, path_of (tags[i], word), text);
      count += word != NULL;
      g_clear_error (&problem);
    }
}

gboolean
dw_xmp_parse (DwXmp *xmp, const char *packet, const char *name, GError **error)
{
  /* Exiv2 knows a packet by its first bytes, which a writer may leave out. */
  const char      *start = strstr (packet, "<x:xmpmeta");
  g_autofree char *whole =
      g_strconcat ("<?xpacket begin=''?>", start ? start : packet, NULL);
  g_autoptr (GMutexLocker) locker = dw_exiv2_enter ();

  add_properties (xmp, whole);
  return TRUE;
}
