/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/contents.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "core/settings/role-find.h"
#include "core/settings/tag.h"
#include "io/exr/camera.h"
#include "io/exr/header.h"
#include "io/exr/producer.h"
#include "io/file-camera.h"
#include "io/maps/npy.h"
#include "io/maps/passes.h"
#include "io/photo/segments.h"
#include "io/raster/plain-file.h"
#include "io/source.h"

#define EXR_MAGIC "v/1\x01"
#define MAX_LISTED 24 /* passes in one message */

static gboolean
parse_stored_tag (DwContents *contents, const char *text, GError **error)
{
  g_autoptr (GError)     problem = NULL;
  g_autoptr (DwSettings) tag =
      text ? dw_tag_parse (text, strlen (text), contents->name, &problem)
           : NULL;

  dw_settings_merge (contents->source->tag, tag);
  return !problem ||
         dw_fail (error, DW_ERROR_FILE,
                  _ ("The tag in “%s” is damaged, or from a newer version of "
                     "Depthwright. Write the file again with this version."),
                  contents->name);
}

/* Bare R, G and B beside named passes are the picture, and never data. */
static const DwFilePass *
find_plain_exr_pass (const DwContents *contents)
{
  const DwExrPass *plain = NULL;

  for (guint i = 0; i < contents->passes->len; i++)
    {
      const DwExrPass *pass = contents->passes->pdata[i];

      if (contents->passes->len > 1 && (!pass->is_bare || pass->part > 0))
        return NULL;
      if (pass->is_plain)
        plain = pass;
    }
  return plain ? &plain->listed : NULL;
}

static gboolean
open_exr (DwContents *contents, const char *path, GPtrArray *notes,
          GError **error)
{
  struct DwFileSource *source = contents->source;
  g_autoptr (GError)   problem = NULL;

  source->exr = dw_exr_open (path, DW_MAX_SIDE, &problem);
  if (!source->exr)
    return dw_raster_fail_damaged (&source->raster, problem->message, error);

  const DwExrInfo *info = dw_exr_info (source->exr);

  if (!dw_raster_check_size (&source->raster, info->width, info->height,
                             error) ||
      !dw_raster_check_size (&source->raster, info->data_width,
                             info->data_height, error))
    return FALSE;
  if (info->n_channels > DW_MAX_FILE_CHANNELS)
    return dw_fail (error, DW_ERROR_FILE,
                    _ ("“%s” has %d channels. Save it with at most %d."),
                    contents->name, info->n_channels, DW_MAX_FILE_CHANNELS);

  contents->format = "EXR";
  contents->width = (int) info->width;
  contents->height = (int) info->height;
  contents->premultiplied = TRUE;
  contents->usual_view = dw_exr_usual_view (source->exr);
  dw_exr_list_passes (source->exr, contents->passes);
  source->plain = find_plain_exr_pass (contents);
  if (!dw_exr_choose (contents, source->exr, source->settings, notes, error))
    return FALSE;

  const DwExrPass *depth = (const DwExrPass *) contents->roles[DW_ROLE_DEPTH];

  dw_exr_camera (source->exr, depth ? depth->part : 0, contents->name,
                 contents->camera, notes);
  if (dw_exr_numbers (source->exr, 0, "xDensity", &contents->dpi, 1))
    contents->dpi = dw_resolution_accept (
        contents->dpi *
        dw_file_camera_get (contents->camera, "pixel-aspect", 1.0));
  return parse_stored_tag (
      contents, dw_exr_text (source->exr, 0, DW_EXR_TAG_ATTRIBUTE), error);
}

const DwFilePass *
dw_contents_add_raster (DwContents *contents, char *name,
                        const DwRaster *raster)
{
  static const char *const channels[] = { "Y", "Y A", "R G B", "R G B A" };
  DwExrPass               *pass = g_new0 (DwExrPass, 1);

  pass->listed =
      (DwFilePass){ name, g_strdup (""), g_strdup (""),
                    g_strsplit (channels[raster->channels - 1], " ", -1),
                    raster->storage };
  g_ptr_array_add (contents->passes, pass);
  return &pass->listed;
}

static gboolean
open_plain (DwContents *contents, GError **error)
{
  DwRaster *raster = &contents->source->raster;

  contents->format = dw_plain_file_read (raster, error);
  if (!contents->format)
    return FALSE;

  const gboolean    swap = dw_raster_is_transposed (raster);
  const DwFilePass *pass = dw_contents_add_raster (
      contents, g_path_get_basename (contents->name), raster);

  contents->source->plain = pass;
  if (raster->storage >= DW_STORAGE_HALF &&
      raster->transfer == DW_TRANSFER_LINEAR)
    contents->usual_view = "standard";
  contents->width = swap ? raster->height : raster->width;
  contents->height = swap ? raster->width : raster->height;
  contents->dpi = dw_resolution_accept (swap && raster->pixel_aspect > 0.0
                                            ? raster->dpi / raster->pixel_aspect
                                            : raster->dpi);
  if (raster->pixel_aspect > 0.0)
    dw_file_camera_set_pixel_aspect (contents->camera,
                                     swap ? 1.0 / raster->pixel_aspect
                                          : raster->pixel_aspect);
  contents->orientation =
      dw_raster_is_turned (raster) ? raster->orientation : 0;
  contents->profile = raster->profile;
  contents->exif = raster->exif;
  contents->view_layers = g_new0 (char *, 1);
  contents->views = g_new0 (char *, 1);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (g_strcmp0 (dw_role_layer_setting (role, contents->source->settings),
                   pass->name) == 0)
      contents->roles[role] = pass;
  return parse_stored_tag (contents, raster->tag, error);
}

gboolean
dw_contents_has_depth_in_alpha (const DwContents *contents)
{
  const char *channel =
      dw_settings_get (contents->source->settings, "depth-channel");

  return contents->source->plain && channel &&
         g_ascii_strcasecmp (channel, "alpha") == 0;
}

static DwRoles
guess_plain_roles (const DwContents *contents)
{
  g_autofree char *name = g_path_get_basename (contents->name);
  const DwRoles    tagged = dw_tag_roles (contents->source->tag);
  const gboolean   is_grey =
      g_strv_length (contents->source->plain->channels) < 3;
  DwRole role;

  if (tagged)
    return tagged;
  if (dw_role_guess_from_name (name, &role) > 0 &&
      (is_grey || !dw_role_is_extra (role)))
    return DW_ROLE_BIT (role);
  if (!is_grey && dw_contents_has_depth_in_alpha (contents))
    return DW_ROLE_BIT (DW_ROLE_COLOR) | DW_ROLE_BIT (DW_ROLE_DEPTH);
  return DW_ROLE_BIT (is_grey ||
                              dw_raster_is_painted (&contents->source->raster)
                          ? DW_ROLE_DEPTH
                          : DW_ROLE_COLOR);
}

/* Only a file's one picture needs its role guessed, and only if no setting has
 * given it one. */
static void
assign_plain_roles (DwContents *contents)
{
  const DwFilePass *plain = contents->source->plain;
  const DwExrPass  *pass = (const DwExrPass *) plain;

  if (!plain || contents->passes->len > 1 || pass->slots[DW_SLOT_RY] ||
      dw_kind_is_extra (pass->kind))
    return;
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (dw_role_layer_setting (role, contents->source->settings))
      return;

  const DwRoles roles = guess_plain_roles (contents);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    contents->roles[role] = roles & DW_ROLE_BIT (role) ? plain : NULL;
}

static char *
list_passes (const DwContents *contents)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (contents->passes->len, MAX_LISTED); i++)
    {
      const DwFilePass *pass = contents->passes->pdata[i];
      g_autofree char  *channels = g_strjoinv (", ", pass->channels);

      g_string_append_printf (list, "%s%s (%s)", i ? ", " : "", pass->name,
                              channels);
    }
  if (contents->passes->len > MAX_LISTED)
    g_string_append (list, ", …");
  return g_string_free (list, FALSE);
}

gboolean
dw_contents_lacks_depth (const DwContents *contents, GError **error)
{
  const DwPhoto *photo = contents->source->photo;

  if (contents->roles[DW_ROLE_DEPTH] ||
      (photo ? dw_photo_has (photo, DW_PART_DEPTH)
             : g_strcmp0 (contents->format, "JPEG") != 0))
    return FALSE;

  if (photo && photo->fault)
    dw_fail (error, DW_ERROR_FILE, "%s", photo->fault);
  else
    dw_fail (error, DW_ERROR_FILE,
             _ ("“%s” holds no depth. A phone stores it in portrait mode, and "
                "sharing or editing a photo often strips it. Use the original "
                "from the phone, add a depth map, or estimate the depth."),
             contents->name);
  return TRUE;
}

void
dw_contents_fail_role (const DwContents *contents, DwRole role, GError **error)
{
  g_autofree char *list = list_passes (contents);
  const char *name = dw_role_layer_setting (role, contents->source->settings);

  if (!name && dw_role_base (role) == DW_ROLE_DEPTH &&
      dw_contents_lacks_depth (contents, error))
    return;

  if (name)
    dw_fail (error, DW_ERROR_FILE,
             _ ("“%s” has no pass “%s” that can be read as %s; this file "
                "has %s."),
             contents->name, name, dw_role_name (role), list);
  else
    dw_fail (error, DW_ERROR_FILE,
             _ ("“%s” has no %s channel; this file has %s. Render that "
                "pass, or name one of these with %s-layer=NAME."),
             contents->name, dw_role_name (role), list, dw_role_name (role));
}

static gboolean
check_named_passes (const DwContents *contents, GError **error)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (!contents->roles[role] &&
        dw_role_layer_setting (role, contents->source->settings))
      {
        dw_contents_fail_role (contents, role, error);
        return FALSE;
      }
  return TRUE;
}

static gboolean
open_any (DwContents *contents, const char *path, GPtrArray *notes,
          GError **error)
{
  g_autoptr (GBytes) start =
      dw_file_read (path, contents->name, sizeof EXR_MAGIC, error);
  DwRaster *raster = &contents->source->raster;

  if (!start)
    return FALSE;
  if (dw_bytes_have (start, 0, EXR_MAGIC))
    return dw_exr_header_check (path, raster, error) &&
           open_exr (contents, path, notes, error);

  g_autoptr (GBytes) bytes =
      dw_file_read (path, contents->name, G_MAXSIZE, error);
  GError *problem = NULL;

  if (!bytes)
    return FALSE;

  contents->source->photo = dw_photo_open (bytes, contents->name, &problem);
  if (problem)
    {
      g_propagate_error (error, problem);
      return FALSE;
    }
  if (contents->source->photo)
    {
      dw_contents_list_photo (contents, notes);
      return TRUE;
    }

  raster->path = path;
  raster->bytes = g_bytes_get_data (bytes, &raster->size);
  raster->file = bytes;
  if (dw_bytes_have (bytes, 0, DW_NPZ_MAGIC))
    return dw_contents_list_arrays (contents, notes, error);
  return open_plain (contents, error) &&
         dw_contents_split (contents, notes, error);
}

DwContents *
dw_contents_open (const char *path, const DwSettings *settings,
                  GPtrArray *notes, GError **error)
{
  g_autoptr (DwContents) contents = g_new (DwContents, 1);
  struct DwFileSource   *source = g_new0 (struct DwFileSource, 1);

  *contents = (DwContents){
    .name = g_filename_display_name (path),
    .passes = g_ptr_array_new_with_free_func (dw_exr_pass_free),
    .view_layer = "",
    .view = "",
    .camera = dw_settings_new (),
    .source = source,
  };
  source->path = g_strdup (path);
  source->raster.name = contents->name;
  source->tag = dw_settings_new ();
  source->settings = dw_settings_copy (settings);

  if (!dw_map_keys_read (source->settings, &contents->map_keys, error) ||
      !open_any (contents, path, notes, error) ||
      !check_named_passes (contents, error))
    return NULL;

  assign_plain_roles (contents);
  dw_camera_keys_copy (source->tag, contents->camera);
  return g_steal_pointer (&contents);
}

void
dw_contents_free (DwContents *contents)
{
  if (!contents)
    return;

  for (size_t i = 0; i < G_N_ELEMENTS (contents->source->sweeps); i++)
    dw_exr_sweep_clear (&contents->source->sweeps[i]);
  dw_exr_close (contents->source->exr);
  dw_photo_free (contents->source->photo);
  g_clear_pointer (&contents->source->arrays, g_ptr_array_unref);
  dw_raster_clear (&contents->source->raster);
  dw_settings_free (contents->source->tag);
  dw_settings_free (contents->source->settings);
  g_free (contents->source->path);
  g_free (contents->source);
  dw_settings_free (contents->camera);
  g_strfreev (contents->views);
  g_strfreev (contents->view_layers);
  g_ptr_array_unref (contents->passes);
  g_free (contents->name);
  g_free (contents);
}

gboolean
dw_contents_uses (const DwContents *contents, const DwFilePass *pass)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (contents->roles[role] == pass)
      return TRUE;
  return FALSE;
}
