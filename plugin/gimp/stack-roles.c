/* Which layer holds which role, and where the result goes. */
#include "config.h"

#include "gimp/stack.h"

#include "core/tag.h"
#include "gimp/record.h"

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

void
dw_stack_assign (DwStack *stack, int drawable)
{
  int index;

  stack->color =
      find_role (stack, DW_ROLE_COLOR, &index, NULL) && index != DW_NO_CANDIDATE
          ? &stack->layers[index]
          : picture_for_drawable (stack, drawable);
  find_place (stack);
}
