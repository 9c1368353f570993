#include "config.h"

#include "gimp/stack.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/parasites.h"
#include "gimp/record.h"

/* Inserts the layers of `group` after it. */
static void
list_group (GArray *layers, int image, int group)
{
  const DwLayer top = { .info.id = DW_NO_ITEM, .is_shown = TRUE };
  const DwLayer parent =
      group == DW_NO_CANDIDATE ? top : g_array_index (layers, DwLayer, group);
  int             count = 0;
  g_autofree int *ids = dw_gimp_list_layers (image, parent.info.id, &count);

  for (int i = 0; i < count; i++)
    {
      DwLayer layer = { dw_gimp_layer_info (ids[i]), group, .position = i };

      layer.is_shown = parent.is_shown && layer.info.is_visible;
      g_array_insert_val (layers, group + 1 + i, layer);
    }
}

static void
list_layers (DwStack *stack)
{
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (DwLayer));

  list_group (layers, stack->image.id, DW_NO_CANDIDATE);
  for (int i = 0; i < (int) layers->len; i++)
    if (g_array_index (layers, DwLayer, i).info.is_group)
      list_group (layers, stack->image.id, i);

  stack->count = (int) layers->len;
  stack->layers = (DwLayer *) g_array_free (layers, FALSE);
}

/* Sets `damage` for the first tag that cannot be read. */
static void
read_parasites (DwStack *stack, GError **damage)
{
  stack->candidates = g_new (DwCandidate, stack->count);

  for (int i = 0; i < stack->count; i++)
    {
      DwLayer *layer = &stack->layers[i];

      layer->record = dw_record_read (stack->image.id, layer->info.id);
      layer->tag = dw_parasite_read_tag (stack->image.id, layer->info.id,
                                         *damage ? NULL : damage);
      stack->candidates[i] = (DwCandidate){ .name = layer->info.name,
                                            .tag = layer->tag,
                                            .is_result = layer->record != NULL,
                                            .is_group = layer->info.is_group };
    }
}

gboolean
dw_stack_is_inside (const DwStack *stack, int index, int group)
{
  while (index != DW_NO_CANDIDATE && stack->layers[index].group != group)
    index = stack->layers[index].group;
  return index != DW_NO_CANDIDATE;
}

int
dw_stack_group_id (const DwStack *stack, int group)
{
  return group == DW_NO_CANDIDATE ? DW_NO_ITEM : stack->layers[group].info.id;
}

const DwLayer *
dw_stack_layer (const DwStack *stack, int drawable)
{
  const int id = dw_gimp_drawable_layer (drawable);

  for (int i = 0; i < stack->count; i++)
    if (stack->layers[i].info.id == id)
      return &stack->layers[i];
  return NULL;
}

const DwLayer *
dw_stack_result (const DwStack *stack, int drawable, GError **error)
{
  const DwLayer *layer = dw_stack_layer (stack, drawable);

  if (layer && dw_record_is_frame (layer->record) &&
      layer->group != DW_NO_CANDIDATE)
    layer = &stack->layers[layer->group];
  if (layer && dw_record_is_result (layer->record))
    return layer;

  if (layer)
    g_set_error (
        error, DW_ERROR, DW_ERROR_SETTING,
        _ ("“%s” is not the result of a Depthwright effect. Choose one "
           "in the Layers dialog."),
        layer->info.name);
  else
    g_set_error_literal (error, DW_ERROR, DW_ERROR_SETTING,
                         _ ("Choose the result of a Depthwright effect in the "
                            "Layers dialog."));
  return NULL;
}

/* From the bottom, so that a group's content is known before the group. */
static void
classify (DwStack *stack)
{
  for (int i = stack->count - 1; i >= 0; i--)
    {
      DwLayer *layer = &stack->layers[i];

      layer->is_pass = dw_candidate_is_pass (stack->candidates, stack->count, i,
                                             stack->settings) ||
                       dw_settings_get (layer->record, "matte");
      layer->is_picture = !layer->is_pass && !layer->record &&
                          (!layer->info.is_group || layer->is_picture);
      if (layer->is_picture && layer->group != DW_NO_CANDIDATE)
        stack->layers[layer->group].is_picture = TRUE;
    }
}

GeglBuffer *
dw_stack_selection (const DwStack *stack, GeglRectangle *bounds)
{
  if (!stack->edited)
    return dw_gimp_selection (stack->image.id, bounds);

  const int channel =
      dw_record_find_selection (stack->edited->record, stack->image.id);

  *bounds = (GeglRectangle){ 0, 0, stack->image.width, stack->image.height };
  return channel == DW_NO_ITEM ? NULL : dw_gimp_drawable_buffer (channel);
}

gboolean
dw_stack_check_image (const DwStack *stack, GError **error)
{
  const DwImageInfo *image = &stack->image;
  const char        *problem = NULL;

  if (image->is_indexed)
    problem = _ ("The image is indexed, and a palette cannot hold render "
                 "passes. Choose Image ▸ Mode ▸ RGB, then open the passes as "
                 "layers again.");
  else if (image->has_floating_selection)
    problem = _ ("The image has a floating selection. Anchor it, or make it a "
                 "layer with Layer ▸ To New Layer.");

  if (problem)
    g_set_error_literal (error, DW_ERROR, DW_ERROR_PASS, problem);
  return !problem;
}

static DwStack *
list_stack (const DwCall *call, const DwSettings *settings, GError **damage,
            GError **error)
{
  g_autoptr (DwStack) stack = g_new0 (DwStack, 1);

  if (!dw_call_image (call, &stack->image, error))
    return NULL;

  stack->settings = settings;
  list_layers (stack);
  read_parasites (stack, damage);
  classify (stack);

  if (call->is_update)
    stack->edited = dw_stack_result (stack, call->drawable, error);
  if (call->is_update && !stack->edited)
    return NULL;

  dw_stack_assign (stack, call->drawable);
  return g_steal_pointer (&stack);
}

DwStack *
dw_stack_list (const DwCall *call, const DwSettings *settings, GError **error)
{
  g_autoptr (GError) damage = NULL;

  return list_stack (call, settings, &damage, error);
}

DwStack *
dw_stack_new (const DwCall *call, const DwSettings *settings, GError **error)
{
  g_autoptr (GError)  damage = NULL;
  g_autoptr (DwStack) stack = list_stack (call, settings, &damage, error);
  const DwLayer      *chosen;

  if (!stack || !dw_stack_check_image (stack, error))
    return NULL;

  /* A damaged tag on any layer stops the run: it may have named a pass. */
  if (damage)
    {
      g_propagate_error (error, g_steal_pointer (&damage));
      return NULL;
    }
  if (!dw_stack_find (stack, DW_ROLE_COLOR, &chosen, error))
    return NULL;

  stack->profile = dw_gimp_profile_name (call->image);
  return g_steal_pointer (&stack);
}

void
dw_stack_free (DwStack *stack)
{
  if (!stack)
    return;

  for (int i = 0; i < stack->count; i++)
    {
      g_free (stack->layers[i].info.name);
      dw_settings_free (stack->layers[i].tag);
      dw_settings_free (stack->layers[i].record);
    }
  g_free (stack->layers);
  g_free (stack->candidates);
  g_free (stack->profile);
  g_free (stack);
}
