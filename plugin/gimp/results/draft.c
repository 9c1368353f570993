/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/draft.h"

DwDraft *
dw_draft_new (void)
{
  DwDraft *draft = g_new0 (DwDraft, 1);

  draft->layers = g_array_new (FALSE, FALSE, sizeof (int));
  draft->tag = dw_settings_new ();
  draft->depth = draft->paper = DW_NO_ITEM;
  draft->news = g_ptr_array_new_with_free_func (g_free);
  draft->depth_tag = dw_settings_new ();
  return draft;
}

int
dw_draft_add_layer (DwDraft *draft, int image, const char *name, GError **error)
{
  const int layer = dw_gimp_layer_new (image, name, TRUE, error);

  if (layer != DW_NO_ITEM)
    g_array_append_val (draft->layers, layer);
  return layer;
}

gboolean
dw_draft_has_margin (const DwDraft *draft)
{
  return draft->blend == DW_BLEND_REPLACE || draft->kind == DW_PRODUCT_FRAMES ||
         !(draft->passes & DW_ROLE_BIT (DW_ROLE_DEPTH));
}

void
dw_draft_trim (const DwDraft *draft, const DwTree *tree, int layer)
{
  const DwLay lay = dw_tree_lay (tree);

  if (!dw_draft_has_margin (draft) && !gegl_rectangle_is_empty (&lay.window) &&
      !gegl_rectangle_equal_coords (&lay.window, 0, 0, lay.width, lay.height))
    dw_gimp_layer_set_bounds (layer, &lay.window);
}

void
dw_draft_free (DwDraft *draft)
{
  if (!draft)
    return;

  for (guint i = 0; i < draft->layers->len; i++)
    dw_gimp_layer_discard (g_array_index (draft->layers, int, i));
  if (draft->depth != DW_NO_ITEM)
    dw_gimp_layer_discard (draft->depth);
  if (draft->paper != DW_NO_ITEM)
    dw_gimp_layer_discard (draft->paper);
  g_ptr_array_unref (draft->news);
  dw_settings_free (draft->scenes);
  g_array_unref (draft->layers);
  g_strfreev (draft->labels);
  dw_settings_free (draft->depth_tag);
  g_clear_pointer (&draft->notes, g_ptr_array_unref);
  dw_settings_free (draft->record);
  dw_settings_free (draft->tag);
  g_free (draft);
}
