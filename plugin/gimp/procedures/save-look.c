/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Save Look: the visible results, as a chain that suits any picture. */
#include "config.h"

#include "gimp/procedures/run.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/layers/passes.h"
#include "gimp/layers/record.h"
#include "presets/look.h"
#include "presets/relative.h"
#include "stack/stack.h"
#include "ui/ui.h"

/* What the result's numbers were measured against. */
static gboolean
find_units (const DwCall *call, const DwSettings *settings, DwUnits *units,
            GError **error)
{
  DwNeeds own;

  if (!dw_effect_check (call->effect, settings, &own, error))
    return FALSE;

  const DwRoles depth =
      (own.required | own.optional) & DW_ROLE_BIT (DW_ROLE_DEPTH);
  const DwNeeds       needs = { DW_ROLE_BIT (DW_ROLE_COLOR), depth,
                                own.smooth_depth };
  g_autoptr (DwTree)  tree = dw_tree_new (call, settings, error);
  g_autoptr (DwScene) scene =
      tree ? dw_passes_load (tree, needs, DW_SOURCE_COLOR, NULL, error) : NULL;

  if (scene)
    *units = dw_scene_units (scene);
  return scene != NULL;
}

static gboolean
add_step (DwChain *chain, const DwCall *call, const DwTree *tree,
          const DwTreeLayer *result, GError **error)
{
  DwCall                 aimed = *call;
  g_autoptr (DwSettings) settings =
      dw_call_aim_at (&aimed, tree, result, error);
  DwUnits units;

  if (!settings || !find_units (&aimed, settings, &units, error))
    return FALSE;

  g_autoptr (DwSettings) own =
      dw_settings_relative (aimed.effect->params, settings, &units);

  return dw_chain_add (chain, aimed.effect, own, error);
}

/* That of the layer and its groups, up to but without `top`. */
static float
opacity_within (const DwTree *tree, int index, int top)
{
  double opacity = 1.0;

  for (; index != top; index = tree->layers[index].group)
    opacity *= dw_gimp_layer_opacity (tree->layers[index].info.id);
  return (float) opacity;
}

/* From the bottom. */
static GArray *
list_steps (const DwTree *tree, GPtrArray *notes)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (int));

  for (int i = tree->count - 1; i >= 0; i--)
    {
      const DwTreeLayer *layer = &tree->layers[i];

      if (!layer->is_shown || !dw_record_is_result (layer->record) ||
          dw_record_is_view (layer->record))
        continue;
      if (layer->is_pass ||
          (layer->info.is_group && !dw_record_is_split (layer->record)))
        {
          dw_notes_add (notes,
                        _ ("“%s” is left out, since it is not one picture."),
                        layer->info.name);
          continue;
        }

      if (dw_settings_get (layer->record, "selection") ||
          dw_gimp_layer_mask (layer->info.id) != DW_NO_ITEM)
        dw_notes_add (notes, _ ("“%s” is saved without its mask or selection."),
                      layer->info.name);
      g_array_append_val (steps, i);
    }
  return steps;
}

/* The innermost that holds them all, whose opacity is the strength. */
static int
find_common_group (const DwTree *tree, const GArray *steps)
{
  int group = tree->layers[g_array_index (steps, int, 0)].group;

  while (!dw_tree_is_inside (tree, g_array_index (steps, int, steps->len - 1),
                             group))
    group = tree->layers[group].group;
  return group;
}

static DwChain *
read_chain (const DwCall *call, GPtrArray *notes, GError **error)
{
  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, error);

  if (!tree)
    return NULL;

  g_autoptr (GArray) steps = list_steps (tree, notes);

  if (steps->len == 0)
    return dw_fail_null (error, DW_ERROR_SETTING,
                         _ ("The image shows no result to save as a look. Run "
                            "some effects first."));

  g_autoptr (DwChain) chain = dw_chain_new ();
  const int           group = find_common_group (tree, steps);

  chain->strength = opacity_within (tree, group, DW_NO_CANDIDATE);
  for (guint i = 0; i < steps->len; i++)
    {
      const int index = g_array_index (steps, int, i);

      if (!add_step (chain, call, tree, &tree->layers[index], error))
        return NULL;
      chain->steps[i].opacity = opacity_within (tree, index, group);
    }
  return g_steal_pointer (&chain);
}

static char *
read_name (const DwCall *call, GError **error)
{
  g_autoptr (DwSettings) settings = dw_settings_parse (call->settings, error);
  gboolean               replaces = FALSE;
  g_autofree char       *name =
      settings ? dw_take_look_name (settings, &replaces, error) : NULL;

  if (name && dw_settings_count (settings) > 0)
    return dw_fail_null (error, DW_ERROR_SETTING,
                         _ ("The key “%s” is unknown. The keys are name and "
                            "replace."),
                         dw_settings_key (settings, 0));
  if (name && !replaces && dw_look_is_saved (name))
    return dw_fail_null (error, DW_ERROR_SETTING,
                         _ ("You have a look called “%s”. Choose another name, "
                            "or add replace=yes."),
                         name);
  return g_steal_pointer (&name);
}

gboolean
dw_run_save_look (const DwCall *call, int *made, GError **error)
{
  const gboolean        asks = call->mode != DW_RUN_BATCH;
  g_autofree char      *name = asks ? NULL : read_name (call, error);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwChain)   chain =
      asks || name ? read_chain (call, notes, error) : NULL;

  if (!chain)
    return FALSE;
  if (asks)
    return dw_call_start_ui (error) &&
           (dw_save_look_dialog_run (chain, notes) || dw_call_cancel (error));

  for (guint i = 0; i < notes->len; i++)
    dw_call_tell (call, notes->pdata[i]);
  return dw_look_save (name, chain, error);
}
