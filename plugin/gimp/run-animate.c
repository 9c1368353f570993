/* Open Frames as Animation. GIMP's player and exporters take each top-level
 * layer as a frame, hidden passes too, so frames need an image of their own. */
#include "config.h"

#include "gimp/run.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/stack.h"

/* The group that is active or holds the active layer, else the topmost. */
static const DwLayer *
find_frames (const DwStack *stack, int drawable, GError **error)
{
  const DwLayer *active = dw_stack_result (stack, drawable, NULL);

  if (active && active->info.is_group)
    return active;
  for (int i = 0; i < stack->count; i++)
    if (stack->layers[i].record && stack->layers[i].info.is_group)
      return &stack->layers[i];

  g_set_error_literal (error, DW_ERROR, DW_ERROR_SETTING,
                       _ ("The image holds no group of frames. Run an effect "
                          "with a number of frames first."));
  return NULL;
}

gboolean
dw_run_animate (const DwCall *call, int *made, GError **error)
{
  g_autoptr (DwStack) stack = dw_stack_list (call, NULL, error);
  const DwLayer      *group =
      stack ? find_frames (stack, call->drawable, error) : NULL;
  const int image =
      group ? dw_gimp_image_new (&stack->image, error) : DW_NO_ITEM;

  if (image == DW_NO_ITEM)
    return FALSE;

  for (int i = stack->count - 1; i >= 0; i--)
    {
      if (stack->layers[i].group != group - stack->layers)
        continue;

      const int frame =
          dw_gimp_layer_copy (stack->layers[i].info.id, image, error);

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
