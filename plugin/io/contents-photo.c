/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo's parts as the passes of a file. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/settings/role-find.h"
#include "io/contents.h"
#include "io/photo/keys.h"
#include "io/raster/plain-file.h"
#include "io/source.h"

/* Scripts choose among them by name, so these are not translated. A later one
 * takes the role from an earlier one. */
static const struct
{
  const char *name;
  DwRole      role;
} kinds[DW_N_PARTS] = {
  [DW_PART_SHOWN] = { "Photo", DW_ROLE_COLOR },
  [DW_PART_UNBLURRED] = { "Unblurred", DW_ROLE_COLOR },
  [DW_PART_DEPTH] = { "Depth", DW_ROLE_DEPTH },
  [DW_PART_MATTE] = { "Matte", DW_ROLE_MATTE },
};

DwPart *
dw_contents_photo_part (const DwContents *contents, const DwFilePass *pass)
{
  DwPartKind kind = DW_PART_SHOWN;

  while (contents->source->parts[kind] != pass)
    kind++;
  return &contents->source->photo->parts[kind];
}

static void
describe_picture (DwContents *contents)
{
  const DwFilePass *color = contents->roles[DW_ROLE_COLOR];
  const DwRaster *shown = &contents->source->photo->parts[DW_PART_SHOWN].raster;
  const DwRaster *raster =
      color ? &dw_contents_photo_part (contents, color)->raster : shown;
  const gboolean swap = dw_raster_is_transposed (raster);

  contents->width = swap ? raster->height : raster->width;
  contents->height = swap ? raster->width : raster->height;
  contents->dpi = dw_resolution_accept (shown->dpi);
  contents->orientation = dw_raster_is_turned (shown) ? shown->orientation : 0;
  contents->profile = raster->profile;
  contents->exif = shown->exif;
}

static void
apply_layer_settings (DwContents *contents)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      const char *name =
          dw_role_layer_setting (role, contents->source->settings);

      if (name)
        contents->roles[role] = NULL;
      for (guint i = 0; name && i < contents->passes->len; i++)
        {
          const DwFilePass *pass = contents->passes->pdata[i];

          if (g_ascii_strcasecmp (name, pass->name) == 0)
            contents->roles[role] = pass;
        }
    }
}

void
dw_contents_list_photo (DwContents *contents, GPtrArray *notes)
{
  DwPhoto  *photo = contents->source->photo;
  DwRaster *shown = &photo->parts[DW_PART_SHOWN].raster;
  DwRaster *unblurred = &photo->parts[DW_PART_UNBLURRED].raster;

  dw_photo_load_maps (photo, notes);
  if (unblurred->channels == shown->channels && !unblurred->profile &&
      shown->profile)
    unblurred->profile = g_bytes_ref (shown->profile);

  for (DwPartKind kind = 0; kind < DW_N_PARTS; kind++)
    if (dw_photo_has (photo, kind))
      contents->roles[kinds[kind].role] = contents->source->parts[kind] =
          dw_contents_add_raster (contents, g_strdup (kinds[kind].name),
                                  &photo->parts[kind].raster);

  contents->format = photo->format;
  contents->is_photo = TRUE;
  contents->view_layers = g_new0 (char *, 1);
  contents->views = g_new0 (char *, 1);
  apply_layer_settings (contents);
  describe_picture (contents);

  if (dw_photo_has (photo, DW_PART_DEPTH))
    dw_photo_camera_keys (photo, contents->width, contents->height,
                          contents->camera);
  else if (photo->fault)
    dw_notes_add (notes, "%s", photo->fault);
}

void
dw_contents_photo_keys (const DwContents *contents, const DwFilePass *pass,
                        DwRole role, DwSettings *keys, GPtrArray *notes)
{
  if (dw_role_base (role) == DW_ROLE_DEPTH &&
      pass == contents->source->parts[DW_PART_DEPTH])
    dw_photo_depth_keys (contents->source->photo, keys, notes);
  if (pass == contents->source->parts[DW_PART_UNBLURRED] &&
      !dw_role_layer_setting (role, contents->source->settings))
    dw_notes_add (notes,
                  _ ("The unblurred picture inside “%s” is used. For the one "
                     "that a viewer shows, add %s-layer=Photo."),
                  contents->name, dw_role_name (role));
}

gboolean
dw_contents_is_unblurred (const DwContents *contents)
{
  const DwFilePass *color = contents->roles[DW_ROLE_COLOR];

  return color && color == contents->source->parts[DW_PART_UNBLURRED];
}

void
dw_contents_keep_blur (DwContents *contents)
{
  if (!contents->is_photo ||
      dw_role_layer_setting (DW_ROLE_COLOR, contents->source->settings))
    return;

  contents->roles[DW_ROLE_COLOR] = contents->source->parts[DW_PART_SHOWN];
  describe_picture (contents);
}

gboolean
dw_file_holds_depth (const char *path)
{
  g_autoptr (GBytes)  bytes = dw_file_read (path, "", G_MAXSIZE, NULL);
  g_autoptr (DwPhoto) photo = bytes ? dw_photo_open (bytes, "", NULL) : NULL;

  return photo && dw_photo_has (photo, DW_PART_DEPTH);
}
