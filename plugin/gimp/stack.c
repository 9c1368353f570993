#include "config.h"

#include "gimp/stack.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/tag.h"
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

static gboolean
was_made_for (const DwLayer *layer, const DwLayer *picture)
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
    if (layer->is_picture && was_made_for (result, layer))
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
  const DwLayer *layer = dw_stack_layer (stack, drawable);
  const DwLayer *picture = NULL;

  if (layer && layer->is_picture)
    picture = layer;
  else if (layer && layer->record)
    picture = picture_of_result (stack, layer);
  return picture ? picture : main_picture (stack);
}

/* The topmost depth that a result below has made, unless that one is hidden. */
static int
find_made_depth (const DwStack *stack)
{
  for (int i = stack->below; i < stack->count; i++)
    {
      const DwLayer *depth = &stack->layers[i];
      gboolean       is_in_force =
          dw_record_is_depth (depth->record) &&
          dw_tag_roles (depth->tag) & DW_ROLE_BIT (DW_ROLE_DEPTH);

      for (int j = 0; is_in_force && j < stack->count; j++)
        if (dw_record_is_depth_of (depth->record, stack->layers[j].record))
          is_in_force = j >= stack->below && stack->layers[j].info.is_visible;
      if (is_in_force)
        return i;
    }
  return DW_NO_CANDIDATE;
}

/* Such a depth outranks its sources. Any other pass that an effect made ranks
 * below them, and never serves the making of itself. */
static gboolean
find_role (const DwStack *stack, DwRole role, int *index, GError **error)
{
  if (role == DW_ROLE_DEPTH && !dw_role_layer_setting (role, stack->settings))
    {
      *index = find_made_depth (stack);
      if (*index != DW_NO_CANDIDATE)
        return TRUE;
    }

  g_autofree DwCandidate *candidates =
      g_memdup2 (stack->candidates, sizeof (DwCandidate) * stack->count);

  for (int i = 0; i < stack->count; i++)
    if (candidates[i].is_result)
      candidates[i].tag = NULL;
  if (!dw_role_find (candidates, stack->count, role, stack->settings, index,
                     error))
    return FALSE;
  if (*index != DW_NO_CANDIDATE)
    return TRUE;

  for (int i = 0; i < stack->count; i++)
    if (&stack->layers[i] != stack->edited &&
        !dw_record_is_depth (stack->layers[i].record))
      candidates[i].tag = stack->layers[i].tag;
  return dw_role_find (candidates, stack->count, role, stack->settings, index,
                       error);
}

gboolean
dw_stack_find (const DwStack *stack, DwRole role, const DwLayer **layer,
               GError **error)
{
  int index;

  if (!find_role (stack, role, &index, error))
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

/* The layer that a new result goes directly above: the colour layer, or the
 * topmost of its results in the same group. */
static const DwLayer *
find_anchor (const DwStack *stack)
{
  const DwLayer *anchor = stack->color;
  gboolean       passed_picture = FALSE;

  for (ptrdiff_t i = stack->color - stack->layers - 1; i >= 0; i--)
    {
      const DwLayer *layer = &stack->layers[i];

      if (layer->group != stack->color->group)
        continue;
      passed_picture |= layer->is_picture;
      if (layer->record &&
          (!passed_picture || was_made_for (layer, stack->color)))
        anchor = layer;
    }
  return anchor;
}

static void
find_place (DwStack *stack)
{
  stack->group = DW_NO_CANDIDATE;
  if (!stack->edited && !stack->color)
    return;

  const DwLayer *layer = stack->edited ? stack->edited : find_anchor (stack);
  const int      index = (int) (layer - stack->layers);

  stack->group = layer->group;
  stack->position = layer->position;
  stack->below = stack->edited ? index + 1 : index;
  while (stack->edited && stack->below < stack->count &&
         dw_stack_is_inside (stack, stack->below, index))
    stack->below++;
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

  int index;

  stack->color =
      find_role (stack, DW_ROLE_COLOR, &index, NULL) && index != DW_NO_CANDIDATE
          ? &stack->layers[index]
          : picture_for_drawable (stack, call->drawable);
  find_place (stack);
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
