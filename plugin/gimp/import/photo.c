/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/photo.h"

#include <string.h>

#include "gimp/import/matching.h"
#include "gimp/layers/pixels.h"
#include "io/write/exif.h"

#define PHOTO_SUFFIXES "jpg jpeg jpe heic heif hif"

void
dw_photo_furnish (int image, DwTaggedFile *tagged)
{
  const DwContents *contents = tagged->contents;

  if (dw_tagged_file_pass (tagged, 0)->role != DW_ROLE_COLOR ||
      !(contents->is_photo || g_str_equal (contents->format, "JPEG")))
    return;

  const gboolean has_profile =
      contents->profile && !dw_settings_get (tagged->keys, "color-space") &&
      !dw_settings_get (tagged->keys, "color-transfer") &&
      dw_gimp_image_set_profile (image, contents->profile);
  const DwFilePicture picture = { DW_FORMAT_JPEG, .width = contents->width,
                                  .height = contents->height };
  g_autoptr (GBytes)  exif =
      contents->exif
           ? dw_exif_renew (contents->exif, &picture,
                            contents->profile && !has_profile, tagged->notes)
           : NULL;

  if (exif)
    dw_gimp_image_set_exif (image, exif);
}

/* All of the layer, since a crop may have left it larger than the canvas. */
static DwPass *
read_picture (const DwTree *tree, GError **error)
{
  DwImageInfo image = tree->image;
  DwLayerInfo layer = tree->color->info;

  image.width = layer.bounds.width;
  image.height = layer.bounds.height;
  layer.bounds.x = layer.bounds.y = 0;
  return dw_pixels_read_color (&image, NULL, &layer, error);
}

/* `to_file` becomes a map onto a picture of the `filled` canvas's size. */
static gboolean
match (const DwPass *layer, const DwContents *contents, const DwCanvas *filled,
       GeglMatrix3 *to_file, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwPass)    file =
      dw_contents_read (contents, DW_ROLE_COLOR, notes, error);

  if (!file || !dw_match_picture (layer, file, to_file, error))
    return FALSE;

  for (int i = 0; i < 3; i++)
    {
      to_file->coeff[0][i] *= (double) filled->width / file->width;
      to_file->coeff[1][i] *= (double) filled->height / file->height;
    }
  return TRUE;
}

gboolean
dw_photo_locate (const DwTree *tree, DwTaggedFile *tagged, DwCanvas *filled,
                 GError **error)
{
  DwContents         *contents = tagged->contents;
  const GeglRectangle bounds = tree->color->info.bounds;
  g_autoptr (DwPass)  layer = read_picture (tree, error);
  g_auto (DwOrigin)   origin =
      dw_parasite_read_origin (tree->image.id, tree->color->info.id);
  GeglMatrix3 to_file;

  *filled = dw_canvas_new (contents->width, contents->height);

  /* GIMP opens the picture that a viewer shows. */
  if (!origin.path)
    dw_contents_keep_blur (contents);
  if (dw_tagged_file_pass (tagged, 0)->role != DW_ROLE_COLOR)
    *filled = dw_canvas_new (contents->width, contents->height);
  if (!layer || !match (layer, contents, filled, &to_file, error))
    return FALSE;

  filled->ruler = dw_matrix_after (
      to_file, dw_canvas_part (&tree->frame.now, bounds).ruler);
  return TRUE;
}

/* Frees `file`, which may be NULL, unless it is returned. */
static char *
take_photo (char *file)
{
  const char *dot = file ? strrchr (file, '.') : NULL;

  if (dot && dw_word_index (dot + 1, PHOTO_SUFFIXES) >= 0 &&
      g_file_test (file, G_FILE_TEST_IS_REGULAR))
    return file;
  g_free (file);
  return NULL;
}

/* An image that is saved as an XCF forgets its photo. That mostly lies beside
 * it, under the layer's name or the XCF's own. */
static char *
find_beside (const char *xcf, const char *layer)
{
  g_autofree char *folder = g_path_get_dirname (xcf);
  g_autofree char *name = g_path_get_basename (layer);
  g_autofree char *stem = g_strndup (xcf, strlen (xcf) - strlen ("xcf"));
  g_auto (GStrv)   suffixes = g_strsplit (PHOTO_SUFFIXES, " ", -1);
  char            *file = take_photo (g_build_filename (folder, name, NULL));

  for (char **suffix = suffixes; !file && *suffix; suffix++)
    {
      g_autofree char *upper = g_ascii_strup (*suffix, -1);

      file = take_photo (g_strconcat (stem, *suffix, NULL));
      if (!file)
        file = take_photo (g_strconcat (stem, upper, NULL));
    }
  return file;
}

char *
dw_photo_find_file (const DwTree *tree)
{
  if (!tree->color)
    return NULL;

  g_autofree char *own = dw_gimp_image_path (tree->image.id);
  char            *imported =
      dw_parasite_read_origin (tree->image.id, tree->color->info.id).path;

  if (imported)
    return take_photo (imported);
  return own && g_str_has_suffix (own, ".xcf")
             ? find_beside (own, tree->color->info.name)
             : take_photo (g_steal_pointer (&own));
}
