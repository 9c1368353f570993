#include "config.h"

#include "gimp/import.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/tag.h"
#include "core/transfer.h"
#include "gimp/arrival.h"
#include "gimp/parasites.h"
#include "gimp/pixels.h"
#include "gimp/stack.h"
#include "gimp/stretch.h"

static gboolean
is_color (DwRole role)
{
  return role == DW_ROLE_COLOR || role == DW_ROLE_OBJECT_COLOR;
}

/* The least that holds the numbers of both. */
static DwStorage
join_storages (DwStorage a, DwStorage b)
{
  if (a == b)
    return a;
  return MAX (a, b) <= DW_STORAGE_U32 ? MAX (a, b) : DW_STORAGE_FLOAT;
}

/* What the image must become to hold the passes. */
static DwImageInfo
widen (DwImageInfo image, const DwArrival *arrival)
{
  for (guint i = 0; i < arrival->passes->len; i++)
    {
      const DwPass *pass = dw_arrival_pass (arrival, i)->pass;

      /* An EXR's integers are not scaled to 0..1. */
      image.storage = join_storages (
          image.storage,
          pass->storage == DW_STORAGE_U32 ? DW_STORAGE_FLOAT : pass->storage);
      image.is_grey &= pass->channels < 3;
    }
  return image;
}

/* A colour is enlarged or reduced by GIMP's own tools, as the user likes. */
static gboolean
check_sizes (const DwImageInfo *image, const DwArrival *arrival, GError **error)
{
  for (guint i = 0; i < arrival->passes->len; i++)
    {
      const DwArrivingPass *arriving = dw_arrival_pass (arrival, i);
      const DwPass         *pass = arriving->pass;

      if ((pass->width == image->width && pass->height == image->height) ||
          (!is_color (arriving->role) &&
           dw_stretch_fits (pass->width, pass->height, image->width,
                            image->height)))
        continue;

      g_set_error (error, DW_ERROR, DW_ERROR_PASS,
                   _ ("“%s” is %d×%d pixels, but the image is %d×%d. A pass "
                      "must have the image's size, or be smaller and of its "
                      "shape. Render it again, or scale the image."),
                   pass->name, pass->width, pass->height, image->width,
                   image->height);
      return FALSE;
    }
  return TRUE;
}

static void
stretch_rows (const DwPass *pass, const DwImageInfo *image, const DwBand *band)
{
  const int last = dw_pass_color_channels (pass) - 1;
  DwColor  *pixel = band->pixels;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    {
      const size_t row = dw_stretch_source (y, pass->height, image->height);

      for (int x = 0; x < image->width; x++)
        {
          const float *from = dw_pass_pixel (
              pass, row * pass->width +
                        dw_stretch_source (x, pass->width, image->width));

          *pixel++ = (DwColor){ from[0], from[last / 2], from[last],
                                pass->channels % 2 ? 1.0f : from[last + 1] };
        }
    }
}

/* A loose layer. Numbers go in strips, which spares a second whole copy. */
static int
make_layer (const DwImageInfo *image, const DwContents *contents,
            const DwArrivingPass *arriving, GError **error)
{
  const int        strip = 512;
  const DwPass    *pass = arriving->pass;
  g_autofree char *base = g_path_get_basename (contents->name);
  const char      *name =
      contents->passes->len > 1 && arriving->listed && *arriving->listed->name
               ? arriving->listed->name
               : base;
  g_autofree DwColor *rows =
      dw_alloc ((size_t) image->width * strip, sizeof (DwColor), error);
  const int layer =
      rows ? dw_gimp_layer_new (image->id, name, pass->channels % 2 == 0, error)
           : DW_NO_ITEM;

  if (layer != DW_NO_ITEM && is_color (arriving->role))
    {
      g_autofree char *profile = dw_gimp_profile_name (image->id);

      dw_pixels_write_color (image, profile, layer,
                             &(DwBand){ { 0, 0, pass->width, pass->height },
                                        (DwColor *) pass->pixels });
      return layer;
    }

  for (int y = 0; layer != DW_NO_ITEM && y < image->height; y += strip)
    {
      const DwBand band = {
        { 0, y, image->width, MIN (strip, image->height - y) }, rows
      };

      stretch_rows (pass, image, &band);
      dw_pixels_write_numbers (layer, &band);
    }
  return layer;
}

/* A file's numbers are stored as they are, so the layer's `transfer` is the
 * image's, unless the file was said to hold them under the sRGB curve. */
static void
set_transfers (const DwImageInfo *image, DwArrivingPass *arriving)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      g_autofree char *key =
          g_strconcat (dw_role_name (role), "-transfer", NULL);
      const char *said = dw_settings_get (arriving->tag, key);
      DwPass     *pass = arriving->pass;

      if (is_color (role) ||
          !(dw_tag_roles (arriving->tag) & DW_ROLE_BIT (role)))
        continue;
      if (said && role == arriving->role)
        dw_transfer_apply (pass,
                           g_ascii_strcasecmp (said, "linear") == 0
                               ? DW_TRANSFER_LINEAR
                               : DW_TRANSFER_SRGB,
                           NULL, NULL);
      dw_settings_set (arriving->tag, key, dw_pixels_transfer_name (image));
    }
}

/* An older layer with one of the roles gives it up, and is otherwise kept. */
static void
retire_layers (const DwStack *stack, DwRoles roles, GPtrArray *notes)
{
  for (int i = 0; i < stack->count; i++)
    {
      const DwLayer *layer = &stack->layers[i];
      const DwRoles  own = dw_tag_roles (layer->tag);

      if (layer->record || !(own & roles))
        continue;

      g_autoptr (DwSettings) tag = dw_settings_new ();

      for (DwRole role = 0; role < DW_N_ROLES; role++)
        if (own & ~roles & DW_ROLE_BIT (role))
          {
            g_autoptr (DwSettings) keys = dw_tag_role_keys (layer->tag, role);

            dw_settings_set (keys, "role", dw_role_name (role));
            dw_tag_apply (keys, tag, tag, NULL);
          }
      dw_parasite_write_tag (stack->image.id, layer->info.id, tag);
      g_ptr_array_add (notes,
                       g_strdup_printf (_ ("The new pass takes over from “%s”. "
                                           "Update All redoes the results."),
                                        layer->info.name));
    }
}

static void
write_camera (int image, const DwSettings *camera)
{
  g_autoptr (DwSettings) old = dw_parasite_read_tag (image, DW_NO_ITEM, NULL);
  g_autoptr (DwSettings) tag = dw_settings_copy (old);

  if (dw_settings_count (camera) > 0 && dw_tag_apply (camera, tag, tag, NULL))
    dw_parasite_write_tag (image, DW_NO_ITEM, tag);
}

/* Passes go directly under the picture, and a new picture directly over it. */
static void
insert_layers (const DwStack *stack, const DwArrival *arrival,
               const int *layers, const char *path)
{
  const int      image = stack->image.id;
  const DwLayer *old = stack->color;
  const int group = old ? dw_stack_group_id (stack, old->group) : DW_NO_ITEM;
  int       position = old ? old->position + 1 : stack->count;
  int       picture = old ? old->info.id : DW_NO_ITEM;

  for (guint i = 0; i < arrival->passes->len; i++, position++)
    {
      const DwArrivingPass *arriving = dw_arrival_pass (arrival, i);
      const gboolean        is_picture = arriving->role == DW_ROLE_COLOR;
      const DwOrigin        origin = { (char *) path, arriving->pass->width,
                                       arriving->pass->height,
                                       arriving->pass->storage };

      dw_parasite_write_tag (image, layers[i], arriving->tag);
      dw_parasite_write_origin (image, layers[i], &origin);
      dw_gimp_layer_set_visible (layers[i], is_picture);
      dw_gimp_layer_insert (image, layers[i], group,
                            is_picture && old ? old->position : position);
      if (is_picture)
        picture = layers[i];
    }
  if (picture != DW_NO_ITEM)
    dw_gimp_layer_activate (image, picture);
}

static gboolean
add_layers (const DwStack *stack, const DwImageInfo *image, DwArrival *arrival,
            const char *file, GError **error)
{
  g_autofree char *whole = g_canonicalize_filename (file, NULL);
  g_autofree char *path = g_filename_display_name (whole);
  int              layers[DW_N_ROLES] = { 0 };
  DwRoles          roles = 0;

  for (guint i = 0; i < arrival->passes->len; i++)
    {
      DwArrivingPass *arriving = dw_arrival_pass (arrival, i);

      set_transfers (image, arriving);
      roles |= dw_tag_roles (arriving->tag);
      layers[i] = make_layer (image, arrival->contents, arriving, error);
      if (layers[i] == DW_NO_ITEM)
        {
          while (i > 0)
            dw_gimp_layer_discard (layers[--i]);
          return FALSE;
        }
      dw_gimp_progress_update ((i + 2.0) / (arrival->passes->len + 1.0));
    }

  retire_layers (stack, roles, arrival->notes);
  insert_layers (stack, arrival, layers, path);
  write_camera (image->id, arrival->camera);
  return TRUE;
}

static void
note_changes (const DwImageInfo *before, const DwImageInfo *after,
              GPtrArray *notes)
{
  if (after->storage != before->storage)
    g_ptr_array_add (
        notes,
        g_strdup (after->storage == DW_STORAGE_U16
                      ? _ ("The image's precision was raised to 16-bit "
                           "integer, to keep the pass's numbers.")
                      : _ ("The image's precision was raised to 32-bit "
                           "floating point, to keep the pass's numbers.")));
  if (after->is_grey != before->is_grey)
    g_ptr_array_add (notes, g_strdup (_ ("The image was changed from grey to "
                                         "RGB, to keep the pass's channels.")));
}

static int
add_to_image (const DwStack *stack, DwArrival *arrival, const char *file,
              GError **error)
{
  const DwImageInfo image = widen (stack->image, arrival);

  if (!check_sizes (&image, arrival, error))
    return DW_NO_ITEM;

  note_changes (&stack->image, &image, arrival->notes);
  dw_gimp_change_begin (image.id);
  dw_gimp_image_convert (&image);

  const gboolean is_added = add_layers (stack, &image, arrival, file, error);

  dw_gimp_change_end (image.id);
  return is_added ? image.id : DW_NO_ITEM;
}

static int
make_image (const DwCall *call, DwArrival *arrival, const char *file,
            GError **error)
{
  const DwArrivingPass *first = dw_arrival_pass (arrival, 0);
  DwStack               empty = { 0 };

  empty.image =
      widen ((DwImageInfo){ DW_NO_ITEM, first->pass->width, first->pass->height,
                            .storage = first->pass->storage },
             arrival);

  /* Half floats would round the results that are numbers. */
  if (empty.image.storage >= DW_STORAGE_HALF)
    empty.image.storage = DW_STORAGE_FLOAT;
  else
    empty.image.transfer = DW_TRANSFER_SRGB;

  if (!check_sizes (&empty.image, arrival, error))
    return DW_NO_ITEM;

  empty.image.id = dw_gimp_image_new (&empty.image, error);
  if (empty.image.id == DW_NO_ITEM)
    return DW_NO_ITEM;
  if (!add_layers (&empty, &empty.image, arrival, file, error))
    {
      dw_gimp_image_delete (empty.image.id);
      return DW_NO_ITEM;
    }

  if (first->role != DW_ROLE_COLOR)
    g_ptr_array_add (arrival->notes,
                     g_strdup (_ ("The file holds no picture, and its passes "
                                  "are hidden layers. Add Pass can add one.")));
  dw_gimp_image_finish (empty.image.id, call->mode != DW_RUN_BATCH);
  return empty.image.id;
}

static void
tell_notes (const DwCall *call, GPtrArray *notes)
{
  if (notes->len == 0)
    return;

  g_ptr_array_add (notes, NULL);

  g_autofree char *text = g_strjoinv (" ", (char **) notes->pdata);

  dw_call_tell (call, text);
}

int
dw_import (const DwCall *call, const char *file, const DwSettings *settings,
           DwRole lone_role, GError **error)
{
  g_autoptr (DwStack) stack = NULL;

  if (call->image != DW_NO_ITEM)
    {
      stack = dw_stack_list (call, NULL, error);
      if (!stack || !dw_stack_check_image (stack, error))
        return DW_NO_ITEM;
    }

  dw_gimp_progress_begin (_ ("Reading the passes"));

  g_autoptr (DwArrival) arrival =
      dw_arrival_read (file, settings, lone_role, stack && stack->color, error);

  if (!arrival)
    return DW_NO_ITEM;

  const int image = stack ? add_to_image (stack, arrival, file, error)
                          : make_image (call, arrival, file, error);

  if (image != DW_NO_ITEM)
    tell_notes (call, arrival->notes);
  return image;
}
