/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/tagged-file.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/settings/role-find.h"
#include "core/settings/tag.h"
#include "decode/color.h"
#include "decode/transfer.h"
#include "gimp/layers/pixels.h"
#include "io/maps/upright.h"
#include "io/raster/plain-file.h"

/* Gives every key its role's prefix, and sets `only` to the role that the
 * settings ask for, if they do. */
static DwSettings *
prefix_keys (const DwSettings *given, DwRole *only, GError **error)
{
  g_autoptr (DwSettings) keys = dw_settings_new ();
  g_autoptr (DwSettings) request = dw_settings_new ();
  const char            *role = dw_settings_get (given, "role");

  for (guint i = 0; i < dw_settings_count (given); i++)
    {
      const char    *key = dw_settings_key (given, i);
      const char    *value = dw_settings_value (given, i);
      const DwParam *param = dw_reading_param (key);

      if (param && !dw_param_check (param, key, value, error))
        return NULL;
      dw_settings_set (param || dw_is_file_key (key) ? keys : request, key,
                       value);
    }

  g_autoptr (DwSettings) tag = dw_settings_new ();

  if (dw_settings_count (request) > 0 &&
      !dw_tag_apply (request, tag, tag, error))
    return NULL;

  dw_settings_set (tag, "roles", NULL);
  dw_settings_merge (keys, tag);
  if (!role || !dw_role_from_name (role, only))
    *only = DW_NO_ROLE;
  return g_steal_pointer (&keys);
}

static void
clear_pass (gpointer data)
{
  DwTaggedPass *entry = data;

  dw_pass_free (entry->pass);
  dw_settings_free (entry->tag);
}

/* What the settings say of the role outranks what the file says. */
static gboolean
add_tag (DwTaggedPass *entry, DwRole role, const DwSettings *said,
         const DwSettings *keys, GError **error)
{
  g_autoptr (DwSettings) request = dw_tag_role_keys (said, role);
  g_autoptr (DwSettings) given = dw_tag_role_keys (keys, role);
  g_autoptr (DwSettings) camera = dw_settings_new ();

  dw_settings_merge (request, given);
  dw_settings_set (request, "role", dw_role_name (role));

  DwPassKeys read = { 0 };

  /* A colour layer holds the picture as it looks, which uses up its keys. */
  if (dw_role_is_color (role))
    {
      if (!dw_params_fill (dw_role_params (role), NULL, request, NULL, &read,
                           error) ||
          (read.space > DW_PRIMARIES_SRGB &&
           !dw_color_decode (entry->pass, read.space, NULL, error)))
        return FALSE;
      dw_settings_set (request, "transfer", NULL);
      dw_settings_set (request, "space", NULL);
    }
  return dw_tag_apply (request, entry->tag, camera, error);
}

static gboolean
read_role (DwTaggedFile *tagged, DwRole role, const DwSettings *keys,
           GError **error)
{
  const DwContents     *contents = tagged->contents;
  g_autoptr (GPtrArray) unsaid = g_ptr_array_new_with_free_func (g_free);

  /* The layer's name tells that it is the unblurred picture. */
  g_autoptr (DwPass) pass = dw_contents_read (
      contents, role,
      role == DW_ROLE_COLOR && dw_contents_is_unblurred (contents)
          ? unsaid
          : tagged->notes,
      error);

  if (!pass)
    return FALSE;

  /* A plain picture is one layer, however many roles it has. */
  if (tagged->passes->len == 0 || g_str_equal (contents->format, "EXR") ||
      contents->passes->len > 1 || dw_contents_has_depth_in_alpha (contents))
    {
      const DwTaggedPass entry = { contents->roles[role], role, pass,
                                   dw_settings_new () };

      g_array_append_val (tagged->passes, entry);
    }

  DwTaggedPass *last = dw_tagged_file_pass (tagged, tagged->passes->len - 1);
  const DwSettings *said = pass->tag;

  if (last->pass == pass)
    pass = NULL;
  return add_tag (last, role, said, keys, error);
}

static gboolean
read_roles (DwTaggedFile *tagged, DwRoles roles, const DwSettings *keys,
            GError **error)
{
  dw_contents_expect (tagged->contents, roles);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (roles & DW_ROLE_BIT (role) && !read_role (tagged, role, keys, error))
      return FALSE;
  return TRUE;
}

static DwRoles
choose_roles (DwTaggedFile *tagged, DwRole lone_role, gboolean has_picture,
              GError **error)
{
  const DwContents *contents = tagged->contents;
  const DwRoles     color = DW_ROLE_BIT (DW_ROLE_COLOR);
  DwRoles           roles = 0;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    roles |= contents->roles[role] ? DW_ROLE_BIT (role) : 0;

  /* Beside a picture, "albedo.png" is no second picture. */
  g_autofree char *name = g_path_get_basename (contents->name);
  DwRole           named;

  if (lone_role == DW_NO_ROLE && has_picture && roles == color &&
      dw_role_guess_from_name (name, &named) > 0 && dw_role_is_extra (named))
    return DW_ROLE_BIT (named);
  if (lone_role != DW_NO_ROLE && !(roles & DW_ROLE_BIT (lone_role)))
    return DW_ROLE_BIT (lone_role);
  if (roles == 0)
    dw_contents_fail_role (contents, DW_ROLE_DEPTH, error);
  if (!has_picture || lone_role == DW_ROLE_COLOR || !(roles & color) ||
      dw_contents_is_unblurred (contents))
    return roles;

  if (roles == color && contents->exif &&
      dw_contents_lacks_depth (contents, error))
    return 0;
  if (roles == color)
    dw_fail (error, DW_ERROR_PASS,
             _ ("“%s” seems to hold only a picture, and the image has one. "
                "Say what to add it as, such as role=depth or role=color."),
             contents->name);
  else if (!contents->is_photo)
    dw_notes_add (tagged->notes, _ ("The file's colour was left out, since the "
                                    "image has a picture. To replace that, add "
                                    "the file again as the colour."));
  return roles & ~color;
}

gboolean
dw_tagged_file_turn (DwTaggedFile *tagged, int orientation, GError **error)
{
  for (guint i = 0; i < tagged->passes->len; i++)
    if (!dw_map_turn (dw_tagged_file_pass (tagged, i)->pass,
                      dw_tagged_file_pass (tagged, i)->role, orientation,
                      error))
      return FALSE;
  return TRUE;
}

static DwTaggedFile *
new_empty (void)
{
  DwTaggedFile *tagged = g_new0 (DwTaggedFile, 1);

  tagged->notes = g_ptr_array_new_with_free_func (g_free);
  tagged->passes = g_array_new (FALSE, FALSE, sizeof (DwTaggedPass));
  g_array_set_clear_func (tagged->passes, clear_pass);
  return tagged;
}

DwTaggedFile *
dw_tagged_file_read (const char *file, const DwSettings *settings,
                     DwRole lone_role, gboolean has_picture, GError **error)
{
  g_autoptr (DwTaggedFile) tagged = new_empty ();
  DwRole                   only;
  g_autoptr (DwSettings)   keys = prefix_keys (settings, &only, error);

  if (keys)
    tagged->contents = dw_contents_open (file, keys, tagged->notes, error);
  if (!tagged->contents)
    return NULL;

  const DwRoles roles =
      only != DW_NO_ROLE ? DW_ROLE_BIT (only)
                         : choose_roles (tagged, lone_role, has_picture, error);

  const DwRoles color = DW_ROLE_BIT (DW_ROLE_COLOR),
                depth = DW_ROLE_BIT (DW_ROLE_DEPTH);

  if (!read_roles (tagged, roles & color, keys, error) ||
      !read_roles (tagged, roles & depth, keys, error) ||
      !read_roles (tagged, roles & ~(color | depth), keys, error) ||
      (!tagged->contents->orientation &&
       !dw_tagged_file_turn (tagged, tagged->contents->map_keys.orientation,
                             error)))
    return NULL;

  tagged->checksum = dw_file_checksum (file);
  tagged->keys = dw_settings_copy (keys);
  tagged->camera = dw_settings_copy (tagged->contents->camera);
  dw_camera_keys_copy (keys, tagged->camera);
  return roles ? g_steal_pointer (&tagged) : NULL;
}

DwTaggedFile *
dw_tagged_file_of_estimate (DwPass *depth, const DwSettings *keys,
                            GError **error)
{
  g_autoptr (DwTaggedFile) tagged = new_empty ();
  DwTaggedPass entry = { NULL, DW_ROLE_DEPTH, depth, dw_settings_new () };

  g_array_append_val (tagged->passes, entry);
  tagged->keys = dw_settings_copy (keys);
  tagged->camera = dw_settings_new ();
  dw_camera_keys_copy (depth->tag, tagged->camera);
  return add_tag (&entry, DW_ROLE_DEPTH, depth->tag, NULL, error)
             ? g_steal_pointer (&tagged)
             : NULL;
}

void
dw_tagged_file_free (DwTaggedFile *tagged)
{
  if (!tagged)
    return;

  g_array_unref (tagged->passes);
  g_clear_pointer (&tagged->contents, dw_contents_free);
  g_free (tagged->checksum);
  dw_settings_free (tagged->keys);
  dw_settings_free (tagged->camera);
  g_ptr_array_unref (tagged->notes);
  g_free (tagged);
}

DwStorage
dw_storage_join (DwStorage a, DwStorage b)
{
  if (a == b)
    return a;
  return MAX (a, b) <= DW_STORAGE_U32 ? MAX (a, b) : DW_STORAGE_FLOAT;
}

DwImageInfo
dw_tagged_file_widen (const DwTaggedFile *tagged, DwImageInfo image)
{
  for (guint i = 0; i < tagged->passes->len; i++)
    {
      const DwPass *pass = dw_tagged_file_pass (tagged, i)->pass;

      /* An EXR's integers are not scaled to 0..1. */
      image.storage = dw_storage_join (
          image.storage,
          pass->storage == DW_STORAGE_U32 ? DW_STORAGE_FLOAT : pass->storage);
      image.is_grey &= pass->channels < 3;
    }
  return image;
}

void
dw_tagged_file_describe (const DwTaggedFile *tagged, const DwTaggedPass *entry,
                         const char *file, DwOrigin *origin,
                         DwImportNotes *import)
{
  g_autofree char *whole = file ? g_canonicalize_filename (file, NULL) : NULL;

  *origin = (DwOrigin){ file ? g_filename_display_name (whole) : NULL,
                        entry->pass->width, entry->pass->height,
                        entry->pass->storage, .is_estimate = !file };
  *import = (DwImportNotes){ dw_settings_copy (tagged->keys),
                             dw_settings_copy (entry->tag),
                             dw_settings_copy (tagged->camera),
                             g_strdup (tagged->checksum) };
  if (file)
    dw_settings_set (import->request, "role", dw_role_name (entry->role));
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

      if (dw_role_is_color (role) ||
          !(dw_tag_roles (entry->tag) & DW_ROLE_BIT (role)))
        continue;

      if (said && role == entry->role)
        dw_transfer_apply (entry->pass,
                           g_ascii_strcasecmp (said, "linear") == 0
                               ? DW_TRANSFER_LINEAR
                               : DW_TRANSFER_SRGB,
                           NULL, NULL);
      dw_settings_set (entry->tag, key, dw_pixels_transfer_name (image));
    }
}

void
dw_tagged_file_settle (const DwTaggedFile *tagged, const DwImageInfo *image)
{
  for (guint i = 0; i < tagged->passes->len; i++)
    set_transfers (image, dw_tagged_file_pass (tagged, i));
}

char *
dw_file_checksum (const char *file)
{
  g_autoptr (GBytes) bytes = dw_file_read (file, "", G_MAXSIZE, NULL);

  return bytes ? g_compute_checksum_for_bytes (G_CHECKSUM_MD5, bytes) : NULL;
}
