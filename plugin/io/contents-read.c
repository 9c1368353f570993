/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the pass that holds a role. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/settings/tag.h"
#include "io/contents.h"
#include "io/exr/producer.h"
#include "io/maps/passes.h"
#include "io/source.h"

static const DwFilePass *
find_pass (const DwContents *contents, DwRole role, GError **error)
{
  const DwFilePass   *pass = contents->roles[role];
  const DwExrChannel *channels[4];

  if (!pass)
    pass = contents->roles[dw_role_base (role)];
  if (!pass && role == DW_ROLE_ID)
    pass = contents->roles[DW_ROLE_CRYPTOMATTE];
  if (!pass && role == DW_ROLE_ID)
    pass = contents->roles[DW_ROLE_MATERIAL];
  if (!pass)
    pass = contents->source->plain;
  if (pass && contents->source->exr &&
      !dw_exr_pass_channels ((const DwExrPass *) pass, role, channels))
    pass = NULL;
  if (!pass)
    dw_contents_fail_role (contents, role, error);
  return pass;
}

gboolean
dw_contents_assign (DwContents *contents, DwRole role, GError **error)
{
  const DwFilePass *pass = find_pass (contents, role, error);

  if (!pass)
    return FALSE;

  for (DwRole other = 0; other < DW_N_ROLES; other++)
    contents->roles[other] = other == role ? pass : NULL;
  return TRUE;
}

static void
note_assumptions (const DwRaster *raster, int transfer, GPtrArray *notes)
{
  const gboolean is_float =
      raster->storage == DW_STORAGE_HALF || raster->storage == DW_STORAGE_FLOAT;

  if (dw_raster_is_turned (raster))
    dw_notes_add (notes,
                  _ ("“%s” was turned upright, as its orientation tag asks."),
                  raster->name);

  if (dw_role_is_color (raster->role) && transfer == DW_AUTO && is_float &&
      raster->transfer == DW_TRANSFER_SRGB && !raster->profile)
    dw_notes_add (notes,
                  _ ("“%s” has no colour profile and was read as "
                     "sRGB. If it is linear, add "
                     "%s-transfer=linear."),
                  raster->name, dw_role_name (raster->role));
}

/* `raster` is a copy: it shares its samples and its profile. */
static DwPass *
convert (const DwContents *contents, DwRaster raster, const DwPassKeys *keys,
         float **spare, GPtrArray *notes, GError **error)
{
  if (dw_role_is_color (raster.role) && keys->transfer != DW_AUTO)
    {
      raster.transfer = keys->transfer;
      raster.profile = NULL;
    }

  if (dw_role_is_color (raster.role) && keys->space != DW_AUTO)
    raster.profile = NULL;
  raster.is_opaque =
      raster.role == DW_ROLE_COLOR && dw_contents_has_depth_in_alpha (contents);
  raster.premultiplied &= !raster.is_opaque;

  /* A distance is counted in codes, whatever the greatest one is said to be. */
  if (dw_role_base (raster.role) == DW_ROLE_DEPTH &&
      (keys->encoding == DW_DEPTH_DISTANCE ||
       (keys->encoding == DW_AUTO && !isnan (keys->scale))))
    raster.top_code = 0;
  if (contents->is_photo)
    return dw_raster_to_pass (&raster, spare, error);

  note_assumptions (&raster, keys->transfer, notes);

  /* So that a complaint about its size gives the cause. */
  g_autofree char *turned_name =
      g_strdup_printf (_ ("%s (turned by its orientation tag)"), raster.name);

  if (dw_raster_is_turned (&raster))
    raster.name = turned_name;
  return dw_raster_to_pass (&raster, spare, error);
}

/* A stored tag's keys serve a second object as they would the scene. */
static void
tag_pass (const DwContents *contents, DwRole role, DwSettings *keys,
          DwSettings *tag)
{
  const DwRole roles[] = { dw_role_base (role), role };

  for (size_t i = 0; i < G_N_ELEMENTS (roles); i++)
    {
      g_autoptr (DwSettings) stored =
          dw_tag_role_keys (contents->source->tag, roles[i]);

      dw_settings_merge (keys, stored);
    }

  dw_settings_set (tag, "roles", dw_role_name (role));
  for (guint i = 0; i < dw_settings_count (keys); i++)
    {
      g_autofree char *key = dw_role_key (role, dw_settings_key (keys, i));

      dw_settings_set (tag, key, dw_settings_value (keys, i));
    }
}

static gboolean
is_cryptomatte (const DwExrPass *pass, DwRole role)
{
  return dw_exr_pass_is_cryptomatte (pass) && dw_role_is_id (role);
}

void
dw_contents_expect (const DwContents *contents, DwRoles roles)
{
  contents->source->expected = roles;
}

/* Cryptomattes shrink once they are read, so they have a sweep of their own. */
static void
sweep_expected (const DwContents *contents, gboolean of_cryptomattes)
{
  struct DwFileSource *source = contents->source;
  const DwExrInfo     *info = dw_exr_info (source->exr);
  DwExrSweep          *sweep = &source->sweeps[of_cryptomattes];

  if (!dw_raster_check_size (&source->raster, info->width, info->height, NULL))
    return;

  dw_exr_sweep_clear (sweep);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      const DwExrPass *pass = (const DwExrPass *) contents->roles[role];

      if (!(source->expected & DW_ROLE_BIT (role)) || !pass ||
          is_cryptomatte (pass, role) != of_cryptomattes)
        continue;

      source->expected &= ~DW_ROLE_BIT (role);
      if (of_cryptomattes)
        dw_exr_sweep_cryptomatte (sweep, source->exr, contents, pass);
      else
        dw_exr_sweep_add (sweep, source->exr, dw_exr_request (pass, role));
    }
  dw_exr_sweep_run (sweep, source->exr);
}

/* What the file says goes to `keys`, without their prefix, and `camera`. */
static DwPass *
read_exr (const DwContents *contents, const DwExrPass *listed, DwRole role,
          const DwPassKeys *asked, DwSettings *keys, DwSettings *camera,
          GPtrArray *notes, GError **error)
{
  DwExr           *exr = contents->source->exr;
  g_autofree char *name =
      contents->passes->len > 1
          ? g_strdup_printf ("%s: %s", contents->name, listed->listed.name)
          : g_strdup (contents->name);
  g_auto (DwRaster) raster = { .name = name, .role = role };
  const gboolean    is_packed = is_cryptomatte (listed, role);
  DwExrSweep       *sweep = &contents->source->sweeps[is_packed];

  if (contents->source->expected & DW_ROLE_BIT (role) && contents->roles[role])
    sweep_expected (contents, is_packed);
  if (is_packed)
    return dw_exr_read_cryptomatte (exr, sweep, contents, listed,
                                    contents->source->path, name, notes, error);
  if (!dw_exr_read (exr, sweep, listed, &raster, keys, error))
    return NULL;

  if (dw_role_is_color (role) && asked->space == DW_AUTO &&
      asked->transfer == DW_AUTO)
    dw_exr_color_keys (exr, listed->part, name, keys, notes);
  if (dw_role_is_color (role) && dw_settings_get (keys, "space"))
    g_clear_pointer (&raster.profile, g_bytes_unref);

  if (!dw_exr_shows_data (exr, listed->part))
    dw_notes_add (notes,
                  _ ("“%s” is empty: its data window lies "
                     "outside its display window."),
                  name);

  if (listed->kind == DW_KIND_POSITION && dw_role_base (role) == DW_ROLE_DEPTH)
    {
      if (!dw_exr_position_to_depth (
              exr, listed, (const DwExrPass *) contents->roles[DW_ROLE_COLOR],
              &raster, camera, error))
        return NULL;
      dw_notes_add (notes,
                    _ ("The depth was worked out from "
                       "the positions in “%s”."),
                    name);
    }
  return convert (contents, raster, asked, (float **) &raster.samples, notes,
                  error);
}

/* A picture's samples are not kept: each host reads it once. */
static DwPass *
read_photo (const DwContents *contents, const DwFilePass *listed, DwRole role,
            const DwPassKeys *asked, DwSettings *keys, GPtrArray *notes,
            GError **error)
{
  DwPart           part = *dw_contents_photo_part (contents, listed);
  const gboolean   was_decoded = part.raster.samples != NULL;
  g_autofree char *name =
      contents->passes->len > 1
          ? g_strdup_printf ("%s: %s", contents->name, listed->name)
          : g_strdup (contents->name);

  if (!dw_part_decode (&part, error))
    return NULL;

  G_GNUC_UNUSED g_autofree void *samples =
      was_decoded ? NULL : part.raster.samples;

  part.raster.name = name;
  part.raster.role = role;
  dw_contents_photo_keys (contents, listed, role, keys, notes);
  return convert (contents, part.raster, asked, NULL, notes, error);
}

DwPass *
dw_contents_read (const DwContents *contents, DwRole role, GPtrArray *notes,
                  GError **error)
{
  const DwFilePass      *listed = find_pass (contents, role, error);
  g_autoptr (DwSettings) keys = dw_settings_new ();
  g_autoptr (DwSettings) camera = dw_settings_copy (contents->camera);
  DwRaster               raster = contents->source->raster;
  DwPassKeys             asked = { 0 };

  if (!listed ||
      !dw_params_fill (dw_role_params (role), dw_role_name (role),
                       contents->source->settings, NULL, &asked, error))
    return NULL;

  if (contents->source->arrays)
    raster = *dw_contents_array (contents, listed);
  raster.role = role;

  if (dw_role_base (role) == DW_ROLE_DEPTH &&
      g_str_has_prefix (contents->format, "NP"))
    dw_contents_array_keys (contents, listed, keys);

  /* Iray writes each canvas to a file that is named for it. */
  if (dw_role_base (role) == DW_ROLE_DEPTH &&
      g_regex_match_simple ("canvas\\d*-distance\\b[^/]*$", contents->name,
                            G_REGEX_CASELESS, 0))
    dw_settings_set (keys, "radial", "yes");

  DwPass *pass =
      contents->source->exr
          ? read_exr (contents, (const DwExrPass *) listed, role, &asked, keys,
                      camera, notes, error)
      : contents->is_photo
          ? read_photo (contents, listed, role, &asked, keys, notes, error)
          : convert (contents, raster, &asked, NULL, notes, error);

  if (pass && contents->source->halves.map.width > 0)
    dw_contents_crop_half (contents, listed, pass);
  if (pass)
    {
      tag_pass (contents, role, keys, pass->tag);
      dw_settings_merge (pass->tag, camera);
    }
  return pass;
}
