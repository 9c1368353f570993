#include "config.h"

#include "gimp/import.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/import-layers.h"
#include "gimp/stretch.h"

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
          (!dw_is_color_role (arriving->role) &&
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

  const gboolean is_added =
      dw_import_layers (stack, &image, arrival, file, error);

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
  if (!dw_import_layers (&empty, &empty.image, arrival, file, error))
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
