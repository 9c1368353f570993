/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/import.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "decode/enlarge.h"
#include "gimp/import/layers.h"
#include "io/file-camera.h"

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
widen (DwImageInfo image, const DwTaggedFile *tagged)
{
  for (guint i = 0; i < tagged->passes->len; i++)
    {
      const DwPass *pass = dw_tagged_file_pass (tagged, i)->pass;

      /* An EXR's integers are not scaled to 0..1. */
      image.storage = join_storages (
          image.storage,
          pass->storage == DW_STORAGE_U32 ? DW_STORAGE_FLOAT : pass->storage);
      image.is_grey &= pass->channels < 3;
    }
  return image;
}

/* A colour is enlarged or reduced by GIMP's own tools, as the user likes. A
 * small map stays small, to be stretched in a way that can be undone. */
static gboolean
fit_sizes (const DwImageInfo *image, const DwTaggedFile *tagged, GError **error)
{
  for (guint i = 0; i < tagged->passes->len; i++)
    {
      const DwTaggedPass *entry = dw_tagged_file_pass (tagged, i);
      DwPass             *pass = entry->pass;

      /* An 8-bit layer could not hold what lies between two codes. */
      const gboolean blends =
          !dw_role_is_id (entry->role) && pass->storage != DW_STORAGE_U8;

      if (pass->width == image->width && pass->height == image->height)
        continue;
      if (dw_role_is_color (entry->role) ||
          !dw_fits_picture (pass->width, pass->height, image->width,
                            image->height))
        return dw_fail (
            error, DW_ERROR_PASS,
            _ ("“%s” is %d×%d pixels, but the image is %d×%d. A pass must have "
               "the image's shape, and a picture its size too. Render it "
               "again, or scale the image."),
            pass->name, pass->width, pass->height, image->width, image->height);
      if (dw_is_enlargement (pass->width, pass->height, image->width,
                             image->height))
        continue;

      dw_notes_add (
          tagged->notes,
          _ ("“%s” is resized from %d×%d pixels to the picture's %d×%d."),
          pass->name, pass->width, pass->height, image->width, image->height);
      if (!dw_pass_resize (pass, image->width, image->height, pass->frame,
                           blends, NULL, error))
        return FALSE;
    }
  return TRUE;
}

static void
note_changes (const DwImageInfo *before, const DwImageInfo *after,
              GPtrArray *notes)
{
  if (after->storage != before->storage)
    dw_notes_add (notes,
                  after->storage == DW_STORAGE_U16
                      ? _ ("The image's precision was raised to 16-bit "
                           "integer, to keep the pass's numbers.")
                      : _ ("The image's precision was raised to 32-bit "
                           "floating point, to keep the pass's numbers."));
  if (after->is_grey != before->is_grey)
    dw_notes_add (notes, _ ("The image was changed from grey to "
                            "RGB, to keep the pass's channels."));
}

static int
add_to_image (const DwTree *tree, DwTaggedFile *tagged, const char *file,
              GError **error)
{
  const DwImageInfo image = widen (tree->image, tagged);

  if (!fit_sizes (&image, tagged, error))
    return DW_NO_ITEM;

  note_changes (&tree->image, &image, tagged->notes);
  dw_gimp_change_begin (image.id);
  dw_gimp_image_convert (&image);

  const gboolean is_added =
      dw_import_layers (tree, &image, tagged, file, error);

  dw_gimp_change_end (image.id);
  return is_added ? image.id : DW_NO_ITEM;
}

static int
make_image (DwTaggedFile *tagged, const char *file, GError **error)
{
  const DwTaggedPass *first = dw_tagged_file_pass (tagged, 0);
  DwTree              empty = { 0 };

  empty.image =
      widen ((DwImageInfo){ DW_NO_ITEM, first->pass->width, first->pass->height,
                            .storage = first->pass->storage },
             tagged);

  /* Half floats would round the results that are numbers. */
  if (empty.image.storage >= DW_STORAGE_HALF)
    empty.image.storage = DW_STORAGE_FLOAT;
  else
    empty.image.transfer = DW_TRANSFER_SRGB;

  if (!fit_sizes (&empty.image, tagged, error))
    return DW_NO_ITEM;

  empty.image.id = dw_gimp_image_new (&empty.image, error);
  if (empty.image.id == DW_NO_ITEM)
    return DW_NO_ITEM;
  if (!dw_import_layers (&empty, &empty.image, tagged, file, error))
    {
      dw_gimp_image_delete (empty.image.id);
      return DW_NO_ITEM;
    }

  const double aspect =
      dw_file_camera_get (tagged->camera, "pixel-aspect", 0.0);

  if (aspect > 0.0)
    dw_gimp_image_set_pixel_aspect (empty.image.id, aspect);
  if (first->role != DW_ROLE_COLOR)
    dw_notes_add (tagged->notes,
                  _ ("The file holds no picture, and its passes "
                     "are hidden layers. Add Pass can add one."));

  return empty.image.id;
}

static void
tell_notes (const DwCall *call, GPtrArray *notes)
{
  g_autofree char *text = dw_notes_join (notes, " ");

  if (*text)
    dw_call_tell (call, text);
}

int
dw_import (const DwCall *call, const char *file, const DwSettings *settings,
           DwRole lone_role, GError **error)
{
  g_autoptr (DwTree) tree = NULL;

  if (call->image != DW_NO_ITEM)
    {
      tree = dw_tree_list (call, NULL, error);
      if (!tree || !dw_tree_check_image (tree, error))
        return DW_NO_ITEM;
    }

  dw_gimp_progress_begin (_ ("Reading the passes"));

  g_autoptr (DwTaggedFile) tagged = dw_tagged_file_read (
      file, settings, lone_role, tree && tree->color, error);

  if (!tagged)
    return DW_NO_ITEM;

  const int image = tree ? add_to_image (tree, tagged, file, error)
                         : make_image (tagged, file, error);

  if (image != DW_NO_ITEM)
    tell_notes (call, tagged->notes);
  return image;
}
