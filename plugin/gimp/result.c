#include "config.h"

#include "gimp/result.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/parasites.h"
#include "gimp/record.h"

const DwLayer *
dw_result_find_cover (const DwStack *stack)
{
  for (int i = 0; i < stack->below; i++)
    {
      const DwLayer *layer = &stack->layers[i];

      if (layer->is_pass && layer->is_shown && layer != stack->edited)
        return layer;
    }
  return NULL;
}

gboolean
dw_result_check (const DwStack *stack, GError **error)
{
  if (!stack->edited || !dw_gimp_layer_is_locked (stack->edited->info.id))
    return TRUE;

  g_set_error (error, DW_ERROR, DW_ERROR_SETTING,
               _ ("“%s” is locked. Unlock its pixels and its position in the "
                  "Layers dialog."),
               stack->edited->info.name);
  return FALSE;
}

static gboolean
is_group (const DwDraft *draft)
{
  return draft->shape != DW_SHAPE_LAYER;
}

/* The first frame is the lowest, as GIMP plays them, and the one that shows. */
static void
insert_frames (int image, int group, DwDraft *draft)
{
  for (guint i = 0; i < draft->layers->len; i++)
    {
      const int frame = g_array_index (draft->layers, int, i);

      dw_record_write_frame (image, frame, (int) i + 1);
      dw_gimp_layer_set_visible (frame,
                                 i == 0 || draft->shape == DW_SHAPE_SLICES);
      dw_gimp_layer_insert (image, frame, group, 0);
    }
}

static int
insert (const DwStack *stack, const DwEffect *effect, DwDraft *draft)
{
  const int image = stack->image.id;
  const int layer = is_group (draft)
                        ? dw_gimp_group_new (image, _ (effect->title))
                        : g_array_index (draft->layers, int, 0);

  dw_gimp_layer_set_blend (layer, draft->blend);
  dw_gimp_layer_insert (image, layer, dw_stack_group_id (stack, stack->group),
                        stack->position);
  if (is_group (draft))
    insert_frames (image, layer, draft);
  g_array_set_size (draft->layers, 0);
  return layer;
}

/* The old frames go last, since an empty group would crop its mask, and the new
 * ones then take back the names that those held. */
static void
replace_frames (const DwStack *stack, DwDraft *draft)
{
  const int             group = (int) (stack->edited - stack->layers);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < draft->layers->len; i++)
    g_ptr_array_add (
        names, dw_gimp_layer_info (g_array_index (draft->layers, int, i)).name);
  insert_frames (stack->image.id, stack->edited->info.id, draft);

  for (int i = 0; i < stack->count; i++)
    if (stack->layers[i].group == group &&
        dw_record_is_frame (stack->layers[i].record))
      dw_gimp_layer_remove (stack->image.id, stack->layers[i].info.id);
  for (guint i = 0; i < draft->layers->len; i++)
    dw_gimp_layer_set_name (g_array_index (draft->layers, int, i),
                            names->pdata[i]);
  g_array_set_size (draft->layers, 0);
}

/* Layers that the user has put among the frames outlive the group. */
static void
rescue_layers (const DwStack *stack)
{
  const int group = (int) (stack->edited - stack->layers);

  for (int i = stack->count - 1; i >= 0; i--)
    if (stack->layers[i].group == group &&
        !dw_record_is_frame (stack->layers[i].record))
      dw_gimp_layer_move (stack->image.id, stack->layers[i].info.id,
                          dw_stack_group_id (stack, stack->group),
                          stack->position);
}

static int
replace (const DwStack *stack, const DwEffect *effect, DwDraft *draft)
{
  const DwLayer *old = stack->edited;

  dw_settings_set (draft->record, "selection",
                   dw_settings_get (old->record, "selection"));

  if (old->info.is_group != is_group (draft))
    {
      const int layer = insert (stack, effect, draft);

      rescue_layers (stack);
      dw_gimp_layer_succeed (stack->image.id, layer, old->info.id);
      return layer;
    }

  if (is_group (draft))
    replace_frames (stack, draft);
  else
    dw_gimp_layer_overwrite (old->info.id,
                             g_array_index (draft->layers, int, 0));

  /* Otherwise the mode is the user's to choose. */
  if (g_strcmp0 (dw_settings_get (old->record, "blend"),
                 dw_settings_get (draft->record, "blend")) != 0)
    dw_gimp_layer_set_blend (old->info.id, draft->blend);
  return old->info.id;
}

static void
keep_selection (const DwStack *stack, const DwEffect *effect, DwDraft *draft)
{
  GeglRectangle          area;
  g_autoptr (GeglBuffer) selection = dw_gimp_selection (stack->image.id, &area);

  if (selection)
    dw_record_keep_selection (draft->record, stack->image.id,
                              _ (effect->title));
}

/* A new one goes directly above its result, which therefore never sees it. */
static void
commit_depth (const DwStack *stack, DwDraft *draft)
{
  const int image = stack->image.id;
  int       layer = DW_NO_ITEM;

  for (int i = 0; stack->edited && i < stack->count; i++)
    if (dw_record_is_depth_of (stack->layers[i].record, stack->edited->record))
      layer = stack->layers[i].info.id;

  if (layer != DW_NO_ITEM)
    dw_gimp_layer_overwrite (layer, draft->depth);
  else
    {
      layer = draft->depth;
      draft->depth = DW_NO_ITEM;
      dw_gimp_layer_set_visible (layer, FALSE);
      dw_gimp_layer_insert (image, layer,
                            dw_stack_group_id (stack, stack->group),
                            stack->position);
    }
  dw_record_write_depth (image, layer, draft->record);
  dw_parasite_write_tag (image, layer, draft->depth_tag);
}

static int
commit_layers (const DwStack *stack, const DwEffect *effect, DwDraft *draft)
{
  const int image = stack->image.id;

  if (!stack->edited)
    keep_selection (stack, effect, draft);

  const int layer = stack->edited ? replace (stack, effect, draft)
                                  : insert (stack, effect, draft);

  if (draft->depth != DW_NO_ITEM)
    commit_depth (stack, draft);
  dw_record_write (image, layer, draft->record);
  dw_parasite_write_tag (image, layer, draft->tag);
  dw_gimp_layer_activate (image, layer);
  return layer;
}

static int
commit_matte (const DwStack *stack, DwDraft *draft)
{
  const int matte = g_array_index (draft->layers, int, 0);

  g_array_set_size (draft->layers, 0);
  return dw_gimp_matte_insert (
      stack->image.id, draft->output,
      stack->color ? stack->color->info.id : DW_NO_ITEM, matte);
}

int
dw_result_commit (const DwStack *stack, const DwEffect *effect, DwDraft *draft)
{
  dw_gimp_change_begin (stack->image.id);

  const int made = draft->output == DW_OUTPUT_LAYER
                       ? commit_layers (stack, effect, draft)
                       : commit_matte (stack, draft);

  dw_gimp_change_end (stack->image.id);
  return made;
}
