/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds Cryptomatte's levels and manifests in an EXR. The header describes each
 * in attributes named cryptomatte/KEY/name, …/manifest and …/manif_file. */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <string.h>

#include "core/error.h"
#include "decode/id/cryptomatte.h"
#include "io/exr/passes.h"

#define FIRST_LEVEL "00"

/* JSON-GLib before 1.10 recurses without limit. A manifest has no nesting. */
#define MAX_NESTED_VALUES 1000

/* "cryptomatte/KEY/" for a first level that a part describes, else NULL. */
static char *
find_description (const DwExr *exr, int part, const DwExrPass *pass)
{
  g_auto (GStrv) attributes = dw_exr_attribute_names (exr, part);

  for (char **key = attributes; *key; key++)
    {
      if (!g_str_has_prefix (*key, "cryptomatte/") ||
          !g_str_has_suffix (*key, "/name"))
        continue;

      g_autofree char *level =
          g_strconcat (dw_exr_text (exr, part, *key), FIRST_LEVEL, NULL);

      if (level && (g_str_equal (level, pass->listed.name) ||
                    g_str_equal (level, pass->short_name)))
        return g_strndup (*key, strlen (*key) - strlen ("name"));
    }
  return NULL;
}

/* The pass's own part may describe it, or the first. */
static const char *
described (const DwExr *exr, const DwExrPass *pass, const char *field)
{
  const int parts[] = { pass->part, 0 };

  for (size_t i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autofree char *start = find_description (exr, parts[i], pass);
      g_autofree char *key = g_strconcat (start, field, NULL);

      if (key)
        return dw_exr_text (exr, parts[i], key);
    }
  return NULL;
}

static gboolean
mentions (const DwExrPass *pass, const char *pattern)
{
  return g_regex_match_simple (pattern, pass->short_name, G_REGEX_CASELESS, 0);
}

static gboolean
is_level (const DwExrPass *pass)
{
  return pass->slots[DW_SLOT_R] && pass->slots[DW_SLOT_G] &&
         pass->slots[DW_SLOT_B] && pass->slots[DW_SLOT_A];
}

void
dw_exr_find_cryptomattes (const DwExr *exr, GPtrArray *passes)
{
  for (guint i = 0; i < passes->len; i++)
    {
      DwExrPass *pass = passes->pdata[i];

      if (!g_str_has_suffix (pass->short_name, FIRST_LEVEL) ||
          !is_level (pass) ||
          !(mentions (pass, "crypto") || described (exr, pass, "name")))
        continue;
      pass->kind = mentions (pass, "mat(?!te)|mtl|shader")
                       ? DW_KIND_CRYPTO_MATERIAL
                       : DW_KIND_CRYPTO_OBJECT;
      pass->rank = mentions (pass, "asset") ? 2 : !mentions (pass, "obj");
      pass->is_plain = FALSE;
    }
}

static void
add_entry (JsonObject *manifest, const char *name, JsonNode *hex,
           gpointer names)
{
  guint64 hash;

  if (!JSON_NODE_HOLDS_VALUE (hex) ||
      json_node_get_value_type (hex) != G_TYPE_STRING ||
      !g_ascii_string_to_unsigned (json_node_get_string (hex), 16, 0,
                                   G_MAXUINT32, &hash, NULL))
    return;

  /* As in the pixels, where it must be an ordinary float. */
  if ((hash >> 23 & 0xff) % 0xff == 0)
    hash ^= 1 << 23;
  g_hash_table_insert (
      names, GUINT_TO_POINTER (hash),
      g_strdelimit (g_utf8_make_valid (name, -1), "\r\n", ' '));
}

/* Counts the brackets that open a value, and so not those of “Leaf[12]”. */
static gboolean
is_flat_enough (const char *json)
{
  int  nested = 0;
  char before = ' ';

  for (; *json && nested <= MAX_NESTED_VALUES; json++)
    {
      nested += strchr ("[{", *json) && strchr ("[,:", before);
      if (!g_ascii_isspace (*json))
        before = *json;
    }
  return nested <= MAX_NESTED_VALUES;
}

/* NULL if there is none that can be read. */
static GHashTable *
read_manifest (const DwExr *exr, const DwExrPass *pass, const char *path)
{
  const char      *text = described (exr, pass, "manifest");
  const char      *sidecar = described (exr, pass, "manif_file");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *file =
      sidecar ? g_build_filename (folder, sidecar, NULL) : NULL;
  g_autofree char       *beside = NULL;
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();

  if (!(text && *text) && file && g_file_test (file, G_FILE_TEST_IS_REGULAR) &&
      g_file_get_contents (file, &beside, NULL, NULL))
    text = beside;
  if (text && is_flat_enough (text))
    json_parser_load_from_data (parser, text, -1, NULL);

  JsonNode *root = json_parser_get_root (parser);

  if (!root || !JSON_NODE_HOLDS_OBJECT (root))
    return NULL;

  GHashTable *names = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  json_object_foreach_member (json_node_get_object (root), add_entry, names);
  return names;
}

static const DwExrPass *
find_second_level (const DwContents *contents, const DwExrPass *first)
{
  g_autofree char *name = g_strdup (first->short_name);

  name[strlen (name) - 1] = '1';
  for (guint i = 0; i < contents->passes->len; i++)
    {
      const DwExrPass *pass = contents->passes->pdata[i];

      if (g_str_equal (pass->short_name, name) && is_level (pass) &&
          g_str_equal (pass->listed.view_layer, first->listed.view_layer) &&
          g_str_equal (pass->listed.view, first->listed.view))
        return pass;
    }
  return NULL;
}

void
dw_exr_sweep_cryptomatte (DwExrSweep *sweep, const DwExr *exr,
                          const DwContents *contents, const DwExrPass *pass)
{
  const DwExrPass *levels[] = { pass, find_second_level (contents, pass) };

  for (size_t i = 0; i < G_N_ELEMENTS (levels) && levels[i]; i++)
    {
      DwExrPass level = *levels[i];

      level.kind = DW_KIND_CRYPTO_OBJECT;
      dw_exr_sweep_add (sweep, exr, dw_exr_request (&level, DW_ROLE_ID));
    }
}

static DwPass *
read_level (DwExr *exr, DwExrSweep *sweep, DwExrPass level, const char *name,
            GError **error)
{
  g_autoptr (DwSettings) keys = dw_settings_new ();
  g_auto (DwRaster)      raster = { .name = name, .role = DW_ROLE_ID };

  level.kind = DW_KIND_CRYPTO_OBJECT;
  if (!dw_exr_read (exr, sweep, &level, &raster, keys, error))
    return NULL;

  /* The pass takes the samples, which this copy still points to. */
  const DwRaster copy = raster;

  return dw_raster_to_pass (&copy, (float **) &raster.samples, error);
}

DwPass *
dw_exr_read_cryptomatte (DwExr *exr, DwExrSweep *sweep,
                         const DwContents *contents, const DwExrPass *pass,
                         const char *path, const char *name, GPtrArray *notes,
                         GError **error)
{
  const DwExrPass       *next = find_second_level (contents, pass);
  g_autoptr (GHashTable) manifest = read_manifest (exr, pass, path);
  g_autoptr (DwPass)     first = read_level (exr, sweep, *pass, name, error);
  g_autoptr (DwPass)     second =
      first && next ? read_level (exr, sweep, *next, name, error) : NULL;

  if (!first || (next && !second))
    return NULL;
  if (!manifest)
    dw_notes_add (notes,
                  _ ("“%s” has no manifest that can be read, so its things "
                     "have numbers for names."),
                  name);
  return dw_cryptomatte_pack (first, second, manifest, error);
}
