/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/passes.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "decode/enlarge.h"
#include "decode/load.h"
#include "gimp/layers/backdrop.h"
#include "gimp/layers/parasites.h"
#include "gimp/layers/pixels.h"
#include "gimp/layers/stretch.h"

typedef struct
{
  const DwTree *tree;
  DwSource      source;

  /* The size of a depth map that is to be resized; else 0. */
  int map_width, map_height;
} Reader;

static DwPass *
read_data (const DwImageInfo *image, const DwLayerInfo *layer, GError **error)
{
  const GeglRectangle canvas = { 0, 0, image->width, image->height };

  if (!gegl_rectangle_intersect (NULL, &layer->bounds, &canvas))
    return dw_fail_null (
        error, DW_ERROR_PASS,
        _ ("“%s” lies outside the canvas. Move it over the picture."),
        layer->name);

  DwPass *pass = dw_pixels_read (image, layer,
                                 dw_gimp_stored_format (layer->id), NAN, error);

  if (pass)
    pass->transfer = image->transfer;
  return pass;
}

/* A layer that overhangs the canvas is in its place if the picture overhangs
 * too, or if it has an even margin all round, as an overscanned render has. */
static gboolean
is_oversized_map (const DwTree *tree, const GeglRectangle *map)
{
  const DwImageInfo   *image = &tree->image;
  const GeglRectangle *picture = &tree->color->info.bounds;
  const gboolean       has_margin =
      map->width - image->width == map->height - image->height &&
      image->width != image->height;

  return (map->width > image->width || map->height > image->height) &&
         picture->width == image->width && picture->height == image->height &&
         !has_margin &&
         dw_fits_picture (map->width, map->height, image->width, image->height);
}

/* A layer of the canvas's shape is a map of the whole picture, wherever
 * Open as Layers has put it. One that was imported has been stretched. */
static void
find_map_size (Reader *reader)
{
  const DwTree      *tree = reader->tree;
  const DwImageInfo *image = &tree->image;
  const DwTreeLayer *depth = NULL;

  if (!tree->color || !dw_tree_find (tree, DW_ROLE_DEPTH, &depth, NULL) ||
      !depth)
    return;

  const DwOrigin   origin = dw_parasite_read_origin (image->id, depth->info.id);
  g_autofree char *path = origin.path;
  const int        width = path ? origin.width : depth->info.bounds.width;
  const int        height = path ? origin.height : depth->info.bounds.height;

  if (dw_is_enlargement (width, height, image->width, image->height) ||
      (!path && is_oversized_map (tree, &depth->info.bounds)))
    {
      reader->map_width = width;
      reader->map_height = height;
    }
}

/* The depth, and the passes that came with it, at their own size. */
static DwPass *
read_map (Reader *reader, DwRole role, const DwLayerInfo *layer, GError **error)
{
  DwImageInfo image = reader->tree->image;
  DwLayerInfo alone = *layer;

  if (layer->bounds.width == reader->map_width &&
      layer->bounds.height == reader->map_height)
    {
      image.width = reader->map_width;
      image.height = reader->map_height;
      alone.bounds.x = alone.bounds.y = 0;
      return read_data (&image, &alone, error);
    }

  g_autoptr (DwPass) pass = read_data (&image, layer, error);
  DwPass            *own =
      pass ? dw_stretch_undo (pass, reader->map_width, reader->map_height)
                      : NULL;

  if (!own && role == DW_ROLE_DEPTH)
    reader->map_width = reader->map_height = 0;
  return own ? own : g_steal_pointer (&pass);
}

/* An imported layer need not have its file's kind of number guessed, unless the
 * image's precision has since been lowered, or its tag has lost the transfer.
 */
static void
recall_storage (const DwImageInfo *image, const DwTreeLayer *layer, DwRole role,
                DwPass *pass)
{
  const DwOrigin   origin = dw_parasite_read_origin (image->id, layer->info.id);
  g_autofree char *path = origin.path;
  g_autofree char *key = dw_role_key (role, "transfer");

  if (path && origin.storage != DW_AUTO && origin.storage != DW_STORAGE_U32 &&
      origin.storage <= (int) image->storage &&
      dw_settings_get (layer->tag, key) &&
      (image->storage != DW_STORAGE_HALF || origin.storage == DW_STORAGE_HALF))
    {
      pass->storage = origin.storage;
      pass->is_file = TRUE;
    }
}

/* Only what came from a float file is taken for a render, and gets the view. */
static gboolean
was_light (const DwImageInfo *image, const DwTreeLayer *layer)
{
  const DwOrigin   origin = dw_parasite_read_origin (image->id, layer->info.id);
  g_autofree char *path = origin.path;

  return path && origin.storage >= DW_STORAGE_HALF;
}

static void
set_missing_error (DwRole role, GError **error)
{
  dw_fail (error, DW_ERROR_MISSING_PASS,
           _ ("No layer holds the %s pass. Add its file with Filters ▸ "
              "Depthwright ▸ Files and Passes ▸ Add Pass, or name its layer "
              "with Tag Layer or the setting %s-layer=NAME."),
           dw_role_name (role), dw_role_name (role));
}

static DwPass *
read_pass (DwRole role, gboolean required, gpointer data, GError **error)
{
  Reader            *reader = data;
  const DwTree      *tree = reader->tree;
  const DwTreeLayer *layer;

  if (!dw_tree_find (tree, role, &layer, error))
    return NULL;
  if (!layer)
    {
      if (required)
        set_missing_error (role, error);
      return NULL;
    }

  g_autoptr (DwSettings) camera =
      dw_parasite_read_tag (tree->image.id, DW_NO_ITEM, error);

  if (!camera)
    return NULL;

  DwPass *pass;

  if (role == DW_ROLE_COLOR && reader->source == DW_SOURCE_VISIBLE)
    pass = dw_backdrop_read (tree, error);
  else if (dw_role_is_color (role))
    pass =
        dw_pixels_read_color (&tree->image, tree->profile, &layer->info, error);
  else if (reader->map_width > 0 && !dw_role_is_object (role))
    pass = read_map (reader, role, &layer->info, error);
  else
    pass = read_data (&tree->image, &layer->info, error);

  if (pass)
    {
      recall_storage (&tree->image, layer, role, pass);
      dw_settings_merge (pass->tag, camera);
      dw_settings_merge (pass->tag, layer->tag);
      if (dw_role_is_id (role))
        pass->names = dw_parasite_read_names (tree->image.id, layer->info.id);
      if (role == DW_ROLE_OBJECT_COLOR && !was_light (&tree->image, layer))
        pass->storage = DW_STORAGE_U16;
    }
  return pass;
}

DwScene *
dw_passes_load (const DwTree *tree, DwNeeds needs, DwSource source, DwJob *job,
                GError **error)
{
  const DwRoles colors = DW_ROLE_BIT (DW_ROLE_COLOR) |
                         DW_ROLE_BIT (DW_ROLE_OBJECT_COLOR) |
                         DW_ROLE_BIT (DW_ROLE_ALBEDO);
  Reader reader = { tree, source };

  /* The colour gives the size to fit the map to. */
  if ((needs.required | needs.optional) & DW_ROLE_BIT (DW_ROLE_DEPTH))
    find_map_size (&reader);
  if (reader.map_width > 0)
    needs.required |= DW_ROLE_BIT (DW_ROLE_COLOR);

  g_autoptr (DwSettings) settings = dw_settings_copy (tree->settings);

  /* A view has converted the colours already. */
  if (source == DW_SOURCE_VISIBLE && dw_backdrop_holds_view (tree))
    dw_settings_set (settings, "color-space", "srgb");

  DwScene *scene =
      dw_scene_load (needs, settings, read_pass, &reader, job, error);

  /* A layer keeps no record of whether GIMP converted it to the profile. */
  if (scene && tree->profile && (scene->passes & ~colors))
    dw_notes_add (scene->notes,
                  _ ("The image has the colour profile “%s”, and Open as "
                     "Layers changes a pass's numbers to suit a profile. They "
                     "are read as they are now; for exact ones, convert the "
                     "image to sRGB before adding the passes."),
                  tree->profile);
  return scene;
}
