/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/upright.h"

#include "gimp/import/original.h"
#include "gimp/layers/passes.h"
#include "io/maps/upright.h"

/* GIMP drops the tag when it turns a photo, so the file is asked. */
static int
find_orientation (const DwTree *tree)
{
  g_auto (DwOrigin) origin = dw_original_origin (tree, tree->color);
  g_autofree char  *file =
      origin.path ? g_filename_from_utf8 (origin.path, -1, NULL, NULL, NULL)
                   : dw_gimp_image_path (tree->image.id);
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwContents) contents =
      file ? dw_contents_open (file, NULL, notes, NULL) : NULL;

  return contents ? contents->orientation : 0;
}

/* A phone's photo is laid on the image by its own picture instead. */
gboolean
dw_import_turn_maps (const DwTree *tree, DwTaggedFile *tagged, GError **error)
{
  const DwTaggedPass *first = dw_tagged_file_pass (tagged, 0);
  const DwLay         lay = dw_tree_lay (tree);

  if (!tree->color || gegl_rectangle_is_empty (&lay.window) ||
      first->role == DW_ROLE_COLOR || tagged->contents->is_photo ||
      tagged->contents->orientation ||
      tagged->contents->map_keys.orientation != DW_AUTO)
    return TRUE;

  const int own = find_orientation (tree);

  if (!own)
    return TRUE;

  g_autoptr (DwPass) picture = dw_passes_read_picture (tree, error);

  if (!picture)
    return FALSE;

  g_autoptr (DwTurnedPhoto) photo = dw_turned_photo_new (picture, own);

  photo->may_be_unturned = TRUE;

  const int orientation =
      dw_turned_photo_match (photo, first->pass, tagged->notes);
  g_autofree char *text = g_strdup_printf ("%d", orientation);

  dw_settings_set (tagged->keys, DW_KEY_MAP_ORIENTATION, text);
  return dw_tagged_file_turn (tagged, orientation, error);
}
