#include "config.h"

#include "gimp/backdrop.h"

#include "gimp/pixels.h"

static gboolean
holds_result (const DwStack *stack, int group)
{
  return group == stack->group ||
         dw_stack_is_inside (stack, stack->group, group);
}

/* The group that the backdrop ends at, or DW_NO_CANDIDATE. */
static int
find_scope (const DwStack *stack)
{
  int group = stack->group;

  while (group != DW_NO_CANDIDATE &&
         dw_gimp_group_passes_through (stack->layers[group].info.id))
    group = stack->layers[group].group;
  return group;
}

/* The result's own groups count as visible: it is made for when they are. */
static gboolean
shows (const DwStack *stack, int index)
{
  for (; index != DW_NO_CANDIDATE && !holds_result (stack, index);
       index = stack->layers[index].group)
    if (index < stack->below || !stack->layers[index].info.is_visible ||
        stack->layers[index].is_pass)
      return FALSE;
  return TRUE;
}

gboolean
dw_backdrop_holds (const DwStack *stack, int index)
{
  return index >= stack->below && shows (stack, index) &&
         dw_stack_is_inside (stack, index, find_scope (stack));
}

gboolean
dw_backdrop_has_other_picture (const DwStack *stack)
{
  const int color = stack->color ? (int) (stack->color - stack->layers) : -1;

  for (int i = 0; stack->color && i < stack->count; i++)
    if (i != color && stack->layers[i].is_picture &&
        !dw_stack_is_inside (stack, i, color) && dw_backdrop_holds (stack, i))
      return TRUE;
  return FALSE;
}

/* The one layer whose own pixels are the backdrop, or NULL. */
static const DwLayer *
find_sole_layer (const DwStack *stack)
{
  const DwLayer *sole = NULL;

  for (int i = 0; i < stack->count; i++)
    if (dw_backdrop_holds (stack, i))
      {
        if (sole || stack->layers[i].info.is_group)
          return NULL;
        sole = &stack->layers[i];
      }
  if (!sole)
    return stack->color;
  return dw_gimp_layer_is_plain (sole->info.id) ? sole : NULL;
}

static DwPass *
read_copy (const DwStack *stack, int image, GError **error)
{
  const DwCall        call = { .image = image, .drawable = DW_NO_ITEM };
  g_autoptr (DwStack) copy = dw_stack_list (&call, stack->settings, error);

  if (!copy)
    return NULL;
  g_return_val_if_fail (copy->count == stack->count, NULL);

  for (int i = 0; i < stack->count; i++)
    if (shows (stack, i) != copy->layers[i].info.is_visible)
      dw_gimp_layer_set_visible (copy->layers[i].info.id, shows (stack, i));

  const int scope = find_scope (stack);

  if (scope != DW_NO_CANDIDATE)
    return dw_pixels_read_color (&stack->image, stack->profile,
                                 &copy->layers[scope].info, error);

  const DwLayerInfo flat = {
    .id = dw_gimp_image_flatten (image),
    .name = stack->color ? stack->color->info.name : "",
    .bounds = { 0, 0, stack->image.width, stack->image.height },
  };
  DwPass *pass =
      dw_pixels_read_color (&stack->image, stack->profile, &flat, error);

  dw_gimp_layer_discard (flat.id);
  return pass;
}

/* Hiding layers in the user's image would show, and enter its undo history. */
DwPass *
dw_backdrop_read (const DwStack *stack, GError **error)
{
  const DwLayer *sole = find_sole_layer (stack);

  if (sole)
    return dw_pixels_read_color (&stack->image, stack->profile, &sole->info,
                                 error);

  const int copy = dw_gimp_image_copy (stack->image.id, error);

  if (copy == DW_NO_ITEM)
    return NULL;

  DwPass *pass = read_copy (stack, copy, error);

  dw_gimp_image_delete (copy);
  return pass;
}
