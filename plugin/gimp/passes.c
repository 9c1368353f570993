#include "config.h"

#include "gimp/passes.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/parasites.h"

/* The layer's pixels in image coordinates, and `outside` around them. */
static DwPass *
read_pixels (const DwImageInfo *image, const DwLayerInfo *layer,
             const Babl *format, float outside, GError **error)
{
  const GeglRectangle canvas = { 0, 0, image->width, image->height };
  DwPass       *pass = dw_pass_new (layer->name, image->width, image->height,
                                    babl_format_get_n_components (format), error);
  GeglRectangle area;

  if (!pass)
    return NULL;

  if (!gegl_rectangle_contains (&layer->bounds, &canvas))
    for (size_t i = 0; i < dw_pass_size (pass) * pass->channels; i++)
      pass->pixels[i] = outside;

  if (gegl_rectangle_intersect (&area, &layer->bounds, &canvas))
    {
      g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_buffer (layer->id);
      const size_t           first = (size_t) area.y * image->width + area.x;

      area.x -= layer->bounds.x;
      area.y -= layer->bounds.y;
      gegl_buffer_get (buffer, &area, 1.0, format,
                       pass->pixels + first * pass->channels,
                       image->width * babl_format_get_bytes_per_pixel (format),
                       GEGL_ABYSS_NONE);
    }
  pass->storage = image->storage;
  return pass;
}

static DwPass *
read_color (const DwStack *stack, const DwLayerInfo *layer, GError **error)
{
  DwPass *pass = read_pixels (&stack->image, layer, babl_format ("RGBA float"),
                              0.0f, error);

  if (pass && stack->profile)
    dw_gimp_colors_from_profile (stack->image.id, (DwColor *) pass->pixels,
                                 dw_pass_size (pass));
  return pass;
}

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

  DwPass *pass =
      read_pixels (image, layer, dw_gimp_stored_format (layer->id), NAN, error);

  if (pass)
    pass->transfer = image->transfer;
  return pass;
}

static void
set_missing_error (DwRole role, GError **error)
{
  g_set_error (error, DW_ERROR, DW_ERROR_MISSING_PASS,
               _ ("No layer holds the %s pass. Add it with File ▸ Open as "
                  "Layers, and mark it with Filters ▸ Depthwright ▸ Tag Layer "
                  "or the setting %s-layer=NAME."),
               dw_role_name (role), dw_role_name (role));
}

static DwPass *
read_pass (DwRole role, gboolean required, gpointer data, GError **error)
{
  const DwStack *stack = data;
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

  DwPass *pass = role == DW_ROLE_COLOR || role == DW_ROLE_OBJECT_COLOR
                     ? read_color (stack, &layer->info, error)
                     : read_data (&stack->image, &layer->info, error);

  if (pass)
    {
      dw_settings_merge (pass->tag, camera);
      dw_settings_merge (pass->tag, layer->tag);
    }
  return pass;
}

DwScene *
dw_passes_load (const DwStack *stack, DwNeeds needs, DwJob *job, GError **error)
{
  const DwRoles colors =
      DW_ROLE_BIT (DW_ROLE_COLOR) | DW_ROLE_BIT (DW_ROLE_OBJECT_COLOR);
  DwScene *scene = dw_scene_load (needs, stack->settings, read_pass,
                                  (gpointer) stack, job, error);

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
