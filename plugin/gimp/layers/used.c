/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/used.h"

#include <glib/gi18n-lib.h>

#include "gimp/layers/record.h"

enum
{
  RANK_ORIGINAL = 1,
  RANK_USED,
  RANK_ACTIVE,
};

static char *
tattoo_of (int layer)
{
  return g_strdup_printf ("%u", dw_gimp_item_tattoo (layer));
}

static gboolean
has_tattoo (const DwTreeLayer *layer, const char *tattoo)
{
  g_autofree char *own = tattoo_of (layer->info.id);

  return g_strcmp0 (own, tattoo) == 0;
}

/* The selection will not last, so the result takes a saved one in its place. */
static DwTreeLayer
save_selection (const DwTree *tree, int result, DwSettings *record)
{
  g_autofree char       *owner = dw_gimp_layer_info (result).name;
  g_autofree char       *label = g_strdup_printf (_ ("Selection of %s"), owner);
  const DwTreeLayer      channel = { dw_gimp_layer_info (
           dw_gimp_selection_keep (tree->image.id, label)) };
  g_autoptr (DwSettings) settings = dw_settings_get_nested (record, "settings");

  dw_settings_set (settings, "matte-layer", channel.info.name);
  dw_settings_set_nested (record, "settings", settings);
  return channel;
}

static void
add_layer (DwSettings *used, const DwTree *tree, DwRole role,
           const DwTreeLayer *layer)
{
  g_autofree char *tattoo = tattoo_of (layer->info.id);
  g_autofree char *tattoo_key = dw_role_key (role, "tattoo");
  g_autofree char *by_name_key = dw_role_key (role, "by-name");

  dw_settings_set (used, dw_role_name (role), layer->info.name);
  dw_settings_set (used, tattoo_key, tattoo);
  if (role != DW_ROLE_COLOR && dw_settings_count (layer->tag) == 0 &&
      !dw_role_layer_setting (role, tree->settings))
    dw_settings_set (used, by_name_key, "yes");
}

void
dw_used_record (const DwTree *tree, DwRoles roles, int layer,
                DwSettings *record)
{
  g_autoptr (DwSettings) used = dw_settings_new ();
  g_autofree char       *own = tattoo_of (layer);

  dw_settings_set (used, "own-tattoo", own);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      const DwTreeLayer *holder = NULL;

      if (role == DW_ROLE_COLOR || role == DW_ROLE_NORMAL ||
          roles & DW_ROLE_BIT (role) ||
          dw_role_layer_setting (role, tree->settings))
        dw_tree_find (tree, role, &holder, NULL);

      if (holder && holder->kind == DW_ITEM_SELECTION)
        {
          const DwTreeLayer saved = save_selection (tree, layer, record);

          add_layer (used, tree, role, &saved);
          g_free (saved.info.name);
        }
      else if (holder && !holder->record)
        add_layer (used, tree, role, holder);
    }

  dw_settings_set_nested (record, "used", used);
}

/* The first release recorded only the picture's name. */
static DwSettings *
read_used (const DwTreeLayer *result)
{
  DwSettings *used =
      dw_settings_parse (dw_settings_get (result->record, "used"), NULL);

  if (used && dw_settings_count (used) == 0)
    dw_settings_set (used, dw_role_name (DW_ROLE_COLOR),
                     dw_settings_get (result->record, "picture"));
  return used;
}

static int
count_for (const DwTree *tree, DwRole role)
{
  return role == DW_ROLE_MATTE ? tree->n_items : tree->count;
}

static const DwTreeLayer *
find_named (const DwTree *tree, DwRole role, const char *name)
{
  for (int i = 0; i < count_for (tree, role); i++)
    if (g_strcmp0 (tree->layers[i].info.name, name) == 0)
      return &tree->layers[i];
  return NULL;
}

/* A layer of the old name comes first: it was put there to take over. */
static const DwTreeLayer *
find_used (const DwTree *tree, const DwTreeLayer *result,
           const DwSettings *used, DwRole role)
{
  const char        *name = dw_settings_get (used, dw_role_name (role));
  const DwTreeLayer *named = name ? find_named (tree, role, name) : NULL;
  g_autofree char   *key = dw_role_key (role, "tattoo");

  if (named || !name ||
      !has_tattoo (result, dw_settings_get (used, "own-tattoo")))
    return named;
  for (int i = 0; i < count_for (tree, role); i++)
    if (has_tattoo (&tree->layers[i], dw_settings_get (used, key)))
      return &tree->layers[i];
  return NULL;
}

void
dw_used_follow_names (const DwTree *tree, const DwTreeLayer *result,
                      DwSettings *settings)
{
  g_autoptr (DwSettings) used = read_used (result);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      const char        *name = dw_role_layer_setting (role, settings);
      const DwTreeLayer *layer =
          name && *name ? find_used (tree, result, used, role) : NULL;
      g_autofree char *key = dw_role_key (role, "layer");

      if (layer && !find_named (tree, role, name))
        dw_settings_set (settings, key, layer->info.name);
    }
}

static void
rank_used (DwTree *tree, const DwTreeLayer *result)
{
  g_autoptr (DwSettings) used = read_used (result);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      const DwTreeLayer *layer = find_used (tree, result, used, role);
      g_autofree char   *key = dw_role_key (role, "by-name");

      if (!layer)
        continue;
      tree->candidates[layer - tree->layers].rank = RANK_USED;
      if (dw_settings_get (used, key))
        tree->candidates[layer - tree->layers].served |= DW_ROLE_BIT (role);
    }
}

/* GIMP puts a duplicate directly above its original, and adds to its name. */
static gboolean
was_duplicated (const DwTree *tree, int index)
{
  return index > 0 && g_str_has_prefix (tree->layers[index - 1].info.name,
                                        tree->layers[index].info.name);
}

void
dw_tree_rank (DwTree *tree, const DwTreeLayer *active)
{
  for (int i = 0; i < tree->count; i++)
    if (was_duplicated (tree, i) &&
        !(i + 1 < tree->count && was_duplicated (tree, i + 1)))
      tree->candidates[i].rank = RANK_ORIGINAL;

  for (int i = 0; i < tree->count; i++)
    if (tree->edited ? &tree->layers[i] == tree->edited
                     : dw_record_is_result (tree->layers[i].record))
      rank_used (tree, &tree->layers[i]);
  if (active)
    tree->candidates[active - tree->layers].rank = RANK_ACTIVE;
}

gboolean
dw_used_by_any (const DwTree *tree, const DwTreeLayer *layer)
{
  for (const DwTreeLayer *result = tree->layers;
       result < tree->layers + tree->count; result++)
    {
      g_autoptr (DwSettings) used =
          dw_record_is_result (result->record) ? read_used (result) : NULL;

      for (DwRole role = 0; used && role < DW_N_ROLES; role++)
        if (find_used (tree, result, used, role) == layer)
          return TRUE;
    }
  return FALSE;
}
