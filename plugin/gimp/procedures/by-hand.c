/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Mend Depth and Place at Depth, which reopen their result if there is one. */
#include "config.h"

#include "gimp/procedures/run.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/layers/record.h"

static gboolean
run_on (const DwCall *call, const DwTreeLayer *result, int *made,
        GError **error)
{
  DwCall aimed = *call;

  if (!result)
    return dw_run_effect (call, made, error);

  aimed.drawable = result->info.id;
  return dw_run_update (&aimed, made, error);
}

/* A script's strokes go on top of the earlier ones, and do not replace them. */
gboolean
dw_run_mend (const DwCall *call, int *made, GError **error)
{
  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, error);
  const DwTreeLayer *earlier = NULL;
  gboolean           has_others = FALSE;

  if (!tree)
    return FALSE;

  for (const DwTreeLayer *layer = tree->layers + tree->count;
       layer-- > tree->layers;)
    if (dw_record_is_of (layer->record, &dw_mend_effect))
      earlier = layer->is_shown ? layer : earlier;
    else
      has_others |= dw_record_is_result (layer->record) &&
                    !dw_record_is_view (layer->record);

  if (!run_on (call, call->mode == DW_RUN_BATCH ? NULL : earlier, made, error))
    return FALSE;
  if (has_others && call->mode != DW_RUN_BATCH)
    dw_call_tell (call, _ ("To give the results the mended depth, choose "
                           "Filters ▸ Depthwright ▸ Results ▸ Update All."));
  return TRUE;
}

gboolean
dw_run_place (const DwCall *call, int *made, GError **error)
{
  g_autoptr (DwSettings) given = dw_run_given_settings (call, error);
  g_autoptr (DwTree) tree = given ? dw_tree_list (call, given, error) : NULL;

  if (!tree)
    return FALSE;

  const DwTreeLayer *chosen =
      tree->placed ? tree->placed : dw_tree_layer (tree, call->drawable);
  const DwTreeLayer *earlier = chosen ? dw_tree_placing (tree, chosen) : NULL;

  if (!earlier && !tree->placed)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("Choose the text or other layer to place in the Layers "
                       "dialog. It must lie above the picture."));
  return run_on (call, earlier, made, error);
}
