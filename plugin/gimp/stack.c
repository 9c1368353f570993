#include "config.h"

#include "gimp/stack.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/parasites.h"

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

/* A damaged tag on any layer stops the run: it may have named a pass. */
static gboolean
read_parasites (DwStack *stack, GError **error)
{
  stack->candidates = g_new (DwCandidate, stack->count);

  for (int i = 0; i < stack->count; i++)
    {
      DwLayer *layer = &stack->layers[i];

      layer->record = dw_parasite_read_result (stack->image.id, layer->info.id);
      layer->tag =
          dw_parasite_read_tag (stack->image.id, layer->info.id, error);
      if (!layer->tag)
        return FALSE;

      stack->candidates[i] = (DwCandidate){ .name = layer->info.name,
                                            .tag = layer->tag,
                                            .is_result = layer->record != NULL,
                                            .is_group = layer->info.is_group };
    }
  return TRUE;
}

/* From the bottom, so that a group's content is known before the group. */
static void
classify (DwStack *stack)
{
  for (int i = stack->count - 1; i >= 0; i--)
    {
      DwLayer *layer = &stack->layers[i];

      layer->is_pass = dw_candidate_is_pass (stack->candidates, stack->count, i,
                                             stack->settings);
      layer->is_picture = !layer->is_pass && !layer->record &&
                          (!layer->info.is_group || layer->is_picture);
      if (layer->is_picture && layer->group != DW_NO_CANDIDATE)
        stack->layers[layer->group].is_picture = TRUE;
    }
}

gboolean
dw_layer_was_made_for (const DwLayer *layer, const DwLayer *picture)
{
  return layer->record && g_strcmp0 (dw_settings_get (layer->record, "picture"),
                                     picture->info.name) == 0;
}

/* The picture that a result names or, once that is renamed, the next below. */
static const DwLayer *
picture_of_result (const DwStack *stack, const DwLayer *result)
{
  const DwLayer *end = stack->layers + stack->count;

  for (const DwLayer *layer = stack->layers; layer < end; layer++)
    if (layer->is_picture && dw_layer_was_made_for (result, layer))
      return layer;
  for (const DwLayer *layer = result; layer < end; layer++)
    if (layer->is_picture)
      return layer;
  return NULL;
}

/* The topmost picture, preferring one that is shown, then one that fills the
 * canvas, as a render does and a caption does not. */
static const DwLayer *
main_picture (const DwStack *stack)
{
  const GeglRectangle canvas = { 0, 0, stack->image.width,
                                 stack->image.height };
  const DwLayer      *best = NULL;
  int                 best_rank = -1;

  for (int i = 0; i < stack->count; i++)
    {
      const DwLayer *layer = &stack->layers[i];
      const int      rank = 2 * layer->is_shown +
                       gegl_rectangle_contains (&layer->info.bounds, &canvas);

      if (layer->is_picture && !layer->info.is_group && rank > best_rank)
        {
          best = layer;
          best_rank = rank;
        }
    }
  return best;
}

static const DwLayer *
picture_for_drawable (const DwStack *stack, int drawable)
{
  const int      id = dw_gimp_drawable_layer (drawable);
  const DwLayer *picture = NULL;

  for (int i = 0; i < stack->count; i++)
    {
      const DwLayer *layer = &stack->layers[i];

      if (layer->info.id == id && layer->is_picture)
        picture = layer;
      else if (layer->info.id == id && layer->record)
        picture = picture_of_result (stack, layer);
    }
  return picture ? picture : main_picture (stack);
}

gboolean
dw_stack_find (const DwStack *stack, DwRole role, const DwLayer **layer,
               GError **error)
{
  int index;

  if (!dw_role_find (stack->candidates, stack->count, role, stack->settings,
                     &index, error))
    return FALSE;

  if (index != DW_NO_CANDIDATE)
    *layer = &stack->layers[index];
  else if (role == DW_ROLE_COLOR &&
           !dw_role_layer_setting (role, stack->settings))
    *layer = stack->color;
  else
    *layer = NULL;
  return TRUE;
}

static gboolean
check_image (const DwImageInfo *image, GError **error)
{
  const char *problem = NULL;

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

DwStack *
dw_stack_new (const DwCall *call, const DwSettings *settings, GError **error)
{
  g_autoptr (DwStack) stack = g_new0 (DwStack, 1);
  const DwLayer      *chosen;

  if (!dw_call_image (call, &stack->image, error) ||
      !check_image (&stack->image, error))
    return NULL;

  stack->settings = settings;
  stack->profile = dw_gimp_profile_name (call->image);
  list_layers (stack);
  if (!read_parasites (stack, error) ||
      !dw_stack_find (stack, DW_ROLE_COLOR, &chosen, error))
    return NULL;

  classify (stack);
  stack->color = chosen ? chosen : picture_for_drawable (stack, call->drawable);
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
