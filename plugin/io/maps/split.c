/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A picture's halves as the passes "Photo" and "Depth". */
#include "config.h"

#include "io/maps/passes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "core/settings/tag.h"

/* Estimators' scripts write 8 or 16 bits, and no tag of ours. */
static DwLayout
guess_layout (const DwContents *contents)
{
  const struct DwFileSource *source = contents->source;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (contents->roles[role])
      return DW_LAYOUT_SINGLE;
  if (source->raster.storage > DW_STORAGE_U16 || dw_tag_roles (source->tag) ||
      dw_settings_get (source->settings, "depth-channel"))
    return DW_LAYOUT_SINGLE;
  return dw_halves_guess (&source->raster);
}

static void
add_half (DwContents *contents, const char *name)
{
  const DwFilePass *pass = dw_contents_add_raster (contents, g_strdup (name),
                                                   &contents->source->raster);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (g_strcmp0 (dw_role_layer_setting (role, contents->source->settings),
                   name) == 0)
      contents->roles[role] = pass;
}

gboolean
dw_contents_split (DwContents *contents, GPtrArray *notes, GError **error)
{
  struct DwFileSource *source = contents->source;
  const int            asked = contents->map_keys.layout;
  const DwLayout       layout =
      asked == DW_AUTO ? guess_layout (contents) : (DwLayout) asked;

  if (layout == DW_LAYOUT_SINGLE)
    return TRUE;

  source->halves = dw_halves_measure (&source->raster, layout);
  if (gegl_rectangle_is_empty (&source->halves.map))
    return dw_fail (error, DW_ERROR_FILE,
                    _ ("“%s” is too small to have two halves. Set "
                       "layout=single."),
                    contents->name);
  if (asked == DW_AUTO)
    dw_notes_add (notes,
                  _ ("“%s” is split into a picture and its depth map, as by "
                     "layout=%s. To keep it whole, set layout=single."),
                  contents->name, dw_map_file_params[0].choices[layout].name);

  source->plain = NULL;
  memset (contents->roles, 0, sizeof contents->roles);
  g_ptr_array_set_size (contents->passes, 0);
  add_half (contents, "Photo");
  add_half (contents, "Depth");
  if (!dw_role_layer_setting (DW_ROLE_COLOR, source->settings))
    contents->roles[DW_ROLE_COLOR] = contents->passes->pdata[0];
  if (!dw_role_layer_setting (DW_ROLE_DEPTH, source->settings))
    contents->roles[DW_ROLE_DEPTH] = contents->passes->pdata[1];
  contents->width = source->halves.map.width;
  contents->height = source->halves.map.height;
  return TRUE;
}

void
dw_contents_crop_half (const DwContents *contents, const DwFilePass *listed,
                       DwPass *pass)
{
  const DwHalves     *halves = &contents->source->halves;
  const GeglRectangle area =
      listed == contents->passes->pdata[0] ? halves->picture : halves->map;
  const size_t row = (size_t) area.width * pass->channels;

  for (size_t y = 0; y < (size_t) area.height; y++)
    memmove (pass->pixels + y * row,
             dw_pass_pixel (pass, (area.y + y) * pass->width + area.x),
             row * sizeof (float));
  pass->width = area.width;
  pass->height = area.height;
}
