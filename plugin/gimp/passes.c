#include "config.h"

#include "gimp/passes.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/backdrop.h"
#include "gimp/parasites.h"
#include "gimp/pixels.h"
#include "gimp/stretch.h"

typedef struct
{
  const DwStack *stack;
  DwPicture      picture;

  /* The size of a depth map that is to be enlarged; else 0. */
  int small_width, small_height;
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

/* A small layer of the canvas's shape is a map of the whole picture, wherever
 * Open as Layers has put it. One that was imported has been stretched. */
static void
find_small_size (Reader *reader)
{
  const DwStack     *stack = reader->stack;
  const DwImageInfo *image = &stack->image;
  const DwLayer     *depth = NULL;

  if (!stack->color || !dw_stack_find (stack, DW_ROLE_DEPTH, &depth, NULL) ||
      !depth)
    return;

  const DwOrigin   origin = dw_parasite_read_origin (image->id, depth->info.id);
  g_autofree char *path = origin.path;
  const int        width = path ? origin.width : depth->info.bounds.width;
  const int        height = path ? origin.height : depth->info.bounds.height;

  if (dw_stretch_fits (width, height, image->width, image->height))
    {
      reader->small_width = width;
      reader->small_height = height;
    }
}

/* The depth, and the passes that came with it, at their own size. */
static DwPass *
read_small (Reader *reader, DwRole role, const DwLayerInfo *layer,
            GError **error)
{
  DwImageInfo image = reader->stack->image;
  DwLayerInfo alone = *layer;

  if (layer->bounds.width == reader->small_width &&
      layer->bounds.height == reader->small_height)
    {
      image.width = reader->small_width;
      image.height = reader->small_height;
      alone.bounds.x = alone.bounds.y = 0;
      return read_data (&image, &alone, error);
    }

  g_autoptr (DwPass) pass = read_data (&image, layer, error);
  DwPass            *own =
      pass ? dw_stretch_undo (pass, reader->small_width, reader->small_height)
                      : NULL;

  if (!own && role == DW_ROLE_DEPTH)
    reader->small_width = reader->small_height = 0;
  return own ? own : g_steal_pointer (&pass);
}

/* An imported layer need not have its file's kind of number guessed, unless the
 * image's precision has since been lowered, or its tag has lost the transfer.
 */
static void
recall_storage (const DwImageInfo *image, const DwLayer *layer, DwRole role,
                DwPass *pass)
{
  const DwOrigin   origin = dw_parasite_read_origin (image->id, layer->info.id);
  g_autofree char *path = origin.path;
  g_autofree char *key = g_strconcat (dw_role_name (role), "-transfer", NULL);

  if (path && origin.storage != DW_AUTO && origin.storage != DW_STORAGE_U32 &&
      origin.storage <= (int) image->storage &&
      dw_settings_get (layer->tag, key) &&
      (image->storage != DW_STORAGE_HALF || origin.storage == DW_STORAGE_HALF))
    {
      pass->storage = origin.storage;
      pass->is_file = TRUE;
    }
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
  Reader        *reader = data;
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
  else if (reader->small_width > 0 && role < DW_ROLE_OBJECT_COLOR)
    pass = read_small (reader, role, &layer->info, error);
  else
    pass = read_data (&stack->image, &layer->info, error);

  if (pass)
    {
      recall_storage (&stack->image, layer, role, pass);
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
  Reader reader = { stack, picture };

  /* The colour gives the size to enlarge to. */
  if ((needs.required | needs.optional) & DW_ROLE_BIT (DW_ROLE_DEPTH))
    find_small_size (&reader);
  if (reader.small_width > 0)
    needs.required |= DW_ROLE_BIT (DW_ROLE_COLOR);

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
