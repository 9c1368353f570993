/* SPDX-License-Identifier: GPL-3.0-or-later */
/* XMP properties, through gexiv2. */
#pragma once

#include <glib.h>

/* The namespaces that tell of depth. A path starts with the word after each. */
#define DW_XMP_APPLE_MAP "http://ns.apple.com/pixeldatainfo/1.0/" /* apdi */
#define DW_XMP_APPLE_CAMERA                                                    \
  "http://ns.apple.com/depthData/1.0/"                            /* depthData \
                                                                   */
#define DW_XMP_GDEPTH "http://ns.google.com/photos/1.0/depthmap/" /* GDepth */
#define DW_XMP_GIMAGE "http://ns.google.com/photos/1.0/image/"    /* GImage */
#define DW_XMP_GFOCUS "http://ns.google.com/photos/1.0/focus/"    /* GFocus */
#define DW_XMP_DEVICE "http://ns.google.com/photos/dd/1.0/device" /* Device */

/* Texts by their path, such as "GDepth/Near" or
 * "Device/Cameras[1]/DepthMap/Far". An array of plain values is one text, with
 * commas between them. */
typedef GHashTable DwXmp;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwXmp, g_hash_table_unref)

static inline DwXmp *
dw_xmp_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

/* Adds the properties of an untrusted packet; none if it is damaged. It fails
 * only in a build without gexiv2. `name` is the file's. */
gboolean dw_xmp_parse (DwXmp *xmp, const char *packet, const char *name,
                       GError **error);

/* "" if it has none. */
static inline const char *
dw_xmp_text (DwXmp *xmp, const char *parent, const char *field)
{
  g_autofree char *path = g_strconcat (parent, "/", field, NULL);
  const char      *text = g_hash_table_lookup (xmp, path);

  return text ? text : "";
}

/* 0 if it has none. Of an array, the first. */
static inline double
dw_xmp_number (DwXmp *xmp, const char *parent, const char *field)
{
  return g_ascii_strtod (dw_xmp_text (xmp, parent, field), NULL);
}

static inline gboolean
dw_xmp_is (DwXmp *xmp, const char *parent, const char *field, const char *word)
{
  return g_ascii_strcasecmp (dw_xmp_text (xmp, parent, field), word) == 0;
}
