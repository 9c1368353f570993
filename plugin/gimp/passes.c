#include "config.h"

#include "gimp/passes.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/backdrop.h"
#include "gimp/parasites.h"
#include "gimp/pixels.h"

typedef struct
{
  const DwStack *stack;
  DwPicture      picture;
} Reader;

static DwPass *
read_data (const DwImageInfo *image, const DwLayerInfo *layer, GError **error)
{
  const GeglRectangle canvas = { 0, 0, image->width, image->height };

  if (!gegl_rectangle_intersect (NULL, &layer->bounds, &canvas))
    {
      g_set_error (
          error, DW_ERROR, DW_ERROR_PASS,
          _ ("“%s” lies outside the canvas. Move it over the picture."),
          layer->name);
      return NULL;
    }

  DwPass *pass = dw_pixels_read (image, layer,
                                 dw_gimp_stored_format (layer->id), NAN, error);

  if (pass)
    pass->transfer = image->transfer;
  return pass;
}

static void
set_missing_error (DwRole role, GError **error)
{
  g_set_error (error, DW_ERROR, DW_ERROR_MISSING_PASS,
               _ ("No layer holds the %s pass. Add its file with Filters ▸ "
                  "Depthwright ▸ Add Pass, or name its layer with Tag Layer "
                  "or the setting %s-layer=NAME."),
               dw_role_name (role), dw_role_name (role));
}

static DwPass *
read_pass (DwRole role, gboolean required, gpointer data, GError **error)
{
  const Reader  *reader = data;
  const DwStack *stack = reader->stack;
  const DwLayer *layer;

  if (!dw_stack_find (stack, role, &layer, error))
    return NULL;
  if (!layer)
    {
      if (required)
        set_missing_error (role, error);
      return NULL;
    }

  g_autoptr (DwSettings) camera =
      dw_parasite_read_tag (stack->image.id, DW_NO_ITEM, error);

  if (!camera)
    return NULL;

  DwPass *pass;

  if (role == DW_ROLE_COLOR && reader->picture == DW_PICTURE_BACKDROP)
    pass = dw_backdrop_read (stack, error);
  else if (role == DW_ROLE_COLOR || role == DW_ROLE_OBJECT_COLOR)
    pass = dw_pixels_read_color (&stack->image, stack->profile, &layer->info,
                                 error);
  else
    pass = read_data (&stack->image, &layer->info, error);

  if (pass)
    {
      dw_settings_merge (pass->tag, camera);
      dw_settings_merge (pass->tag, layer->tag);
    }
  return pass;
}

DwScene *
dw_passes_load (const DwStack *stack, DwNeeds needs, DwPicture picture,
                DwJob *job, GError **error)
{
  const DwRoles colors =
      DW_ROLE_BIT (DW_ROLE_COLOR) | DW_ROLE_BIT (DW_ROLE_OBJECT_COLOR);
  Reader   reader = { stack, picture };
  DwScene *scene =
      dw_scene_load (needs, stack->settings, read_pass, &reader, job, error);

  /* A layer keeps no record of whether GIMP converted it to the profile. */
  if (scene && stack->profile && (scene->passes & ~colors))
    dw_scene_note (scene,
                   _ ("The image has the colour profile “%s”, and Open as "
                      "Layers changes a pass's numbers to suit a profile. They "
                      "are read as they are now; for exact ones, convert the "
                      "image to sRGB before adding the passes."),
                   stack->profile);
  return scene;
}
