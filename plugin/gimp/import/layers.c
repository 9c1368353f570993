/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/layers.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/settings/tag.h"
#include "decode/transfer.h"
#include "gimp/layers/parasites.h"
#include "gimp/layers/pixels.h"
#include "gimp/layers/stretch.h"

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
            const DwTaggedPass *entry, GError **error)
{
  const int        strip = 512;
  const DwPass    *pass = entry->pass;
  g_autofree char *base = g_path_get_basename (contents->name);
  const char      *name =
      contents->passes->len > 1 && entry->listed && *entry->listed->name
               ? entry->listed->name
               : base;
  g_autofree DwColor *rows =
      dw_alloc ((size_t) image->width * strip, sizeof (DwColor), error);
  const int layer =
      rows ? dw_gimp_layer_new (image->id, name, pass->channels % 2 == 0, error)
           : DW_NO_ITEM;

  if (layer != DW_NO_ITEM && dw_role_is_color (entry->role))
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
set_transfers (const DwImageInfo *image, DwTaggedPass *entry)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      g_autofree char *key = dw_role_key (role, "transfer");
      const char      *said = dw_settings_get (entry->tag, key);
      DwPass          *pass = entry->pass;

      if (dw_role_is_color (role) ||
          !(dw_tag_roles (entry->tag) & DW_ROLE_BIT (role)))
        continue;
      if (said && role == entry->role)
        dw_transfer_apply (pass,
                           g_ascii_strcasecmp (said, "linear") == 0
                               ? DW_TRANSFER_LINEAR
                               : DW_TRANSFER_SRGB,
                           NULL, NULL);
      dw_settings_set (entry->tag, key, dw_pixels_transfer_name (image));
    }
}

/* An older layer with one of the roles gives it up, and is otherwise kept. */
static void
retire_layers (const DwTree *tree, DwRoles roles, GPtrArray *notes)
{
  for (int i = 0; i < tree->count; i++)
    {
      const DwTreeLayer *layer = &tree->layers[i];
      const DwRoles      own = dw_tag_roles (layer->tag);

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
      dw_parasite_write_tag (tree->image.id, layer->info.id, tag);
      dw_notes_add (notes,
                    _ ("The new pass takes over from “%s”. "
                       "Update All redoes the results."),
                    layer->info.name);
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
insert_layers (const DwTree *tree, const DwTaggedFile *tagged,
               const int *layers, const char *path)
{
  const int          image = tree->image.id;
  const DwTreeLayer *old = tree->color;
  const int group = old ? dw_tree_group_id (tree, old->group) : DW_NO_ITEM;
  int       position = old ? old->position + 1 : tree->count;
  int       picture = old ? dw_tree_picture (tree)->info.id : DW_NO_ITEM;

  for (guint i = 0; i < tagged->passes->len; i++, position++)
    {
      const DwTaggedPass *entry = dw_tagged_file_pass (tagged, i);
      const gboolean      is_picture = entry->role == DW_ROLE_COLOR;
      const DwOrigin      origin = { (char *) path, entry->pass->width,
                                     entry->pass->height, entry->pass->storage };

      dw_parasite_write_tag (image, layers[i], entry->tag);
      dw_parasite_write_origin (image, layers[i], &origin);
      if (entry->pass->names)
        dw_parasite_write_names (image, layers[i], entry->pass->names);
      dw_gimp_layer_set_visible (layers[i], is_picture && !tree->view);
      dw_gimp_layer_insert (image, layers[i], group,
                            is_picture && old ? old->position : position);
      if (is_picture && !tree->view)
        picture = layers[i];
    }
  if (picture != DW_NO_ITEM)
    dw_gimp_layer_activate (image, picture);
}

gboolean
dw_import_layers (const DwTree *tree, const DwImageInfo *image,
                  DwTaggedFile *tagged, const char *file, GError **error)
{
  g_autofree char *whole = g_canonicalize_filename (file, NULL);
  g_autofree char *path = g_filename_display_name (whole);
  int              layers[DW_N_ROLES] = { 0 };
  DwRoles          roles = 0;

  for (guint i = 0; i < tagged->passes->len; i++)
    {
      DwTaggedPass *entry = dw_tagged_file_pass (tagged, i);

      set_transfers (image, entry);
      roles |= dw_tag_roles (entry->tag);
      layers[i] = make_layer (image, tagged->contents, entry, error);
      if (layers[i] == DW_NO_ITEM)
        {
          while (i > 0)
            dw_gimp_layer_discard (layers[--i]);
          return FALSE;
        }
      dw_gimp_progress_update ((i + 2.0) / (tagged->passes->len + 1.0));
    }

  retire_layers (tree, roles, tagged->notes);
  insert_layers (tree, tagged, layers, path);
  write_camera (image->id, tagged->camera);
  return TRUE;
}
