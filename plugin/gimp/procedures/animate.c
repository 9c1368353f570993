/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Open Frames as Animation. GIMP's player and exporters take each top-level
 * layer as a frame, hidden passes too, so frames need an image of their own. */
#include "config.h"

#include "gimp/procedures/run.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/layers/record.h"

static gboolean
holds_frames (const DwTreeLayer *layer)
{
  return dw_record_is_result (layer->record) && layer->info.is_group &&
         !dw_record_is_split (layer->record);
}

/* The group that is active or holds the active layer, else the topmost. */
static const DwTreeLayer *
find_frames (const DwTree *tree, int drawable, GError **error)
{
  const DwTreeLayer *active = dw_tree_result (tree, drawable, NULL);

  if (active && holds_frames (active))
    return active;
  for (int i = 0; i < tree->count; i++)
    if (holds_frames (&tree->layers[i]))
      return &tree->layers[i];

  return dw_fail_null (error, DW_ERROR_SETTING,
                       _ ("The image holds no group of frames. Run an effect "
                          "with a number of frames first."));
}

gboolean
dw_run_animate (const DwCall *call, int *made, GError **error)
{
  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, error);
  const DwTreeLayer *group =
      tree ? find_frames (tree, call->drawable, error) : NULL;
  const int image =
      group ? dw_gimp_image_new (&tree->image, error) : DW_NO_ITEM;

  if (image == DW_NO_ITEM)
    return FALSE;

  dw_gimp_image_set_resolution (image, dw_gimp_image_resolution (call->image));
  for (int i = tree->count - 1; i >= 0; i--)
    {
      if (tree->layers[i].group != group - tree->layers)
        continue;

      const int frame =
          dw_gimp_layer_copy (tree->layers[i].info.id, image, error);

      if (frame == DW_NO_ITEM)
        {
          dw_gimp_image_delete (image);
          return FALSE;
        }
      dw_gimp_layer_set_visible (frame, TRUE);
      dw_gimp_layer_insert (image, frame, DW_NO_ITEM, 0);
    }
  dw_gimp_image_finish (image, call->mode != DW_RUN_BATCH);
  *made = image;
  return TRUE;
}
