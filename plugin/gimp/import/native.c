/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/native.h"

#include <string.h>

#include "gimp/layers/maps.h"

void
dw_native_clear (DwNative *native)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    g_clear_pointer (&native->passes[role], dw_pass_free);
}

static DwPass *
copy_pixels (const DwPass *pass, GError **error)
{
  DwPass *copy = dw_pass_new (pass->name, pass->width, pass->height,
                              pass->channels, error);

  if (!copy)
    return NULL;
  memcpy (copy->pixels, pass->pixels,
          dw_pass_size (pass) * pass->channels * sizeof (float));
  copy->frame = pass->frame;
  return copy;
}

/* Scale Image has blurred the colours, which would cost lettering and move the
 * borders of tones. */
static void
sharpen_from_file (const DwTree *tree, DwRole role, const DwPass *pass,
                   DwPass *reduced)
{
  const DwTreeLayer *layer = NULL;
  g_autoptr (DwPass) filed = dw_tree_find (tree, role, &layer, NULL) && layer
                                 ? dw_map_cut_from_file (tree, layer, pass)
                                 : NULL;

  if (filed && filed->width == reduced->width &&
      filed->height == reduced->height && filed->channels == reduced->channels)
    memcpy (reduced->pixels, filed->pixels,
            dw_pass_size (filed) * filed->channels * sizeof (float));
}

gboolean
dw_native_keep (DwNative *native, DwRole role, const DwPass *pass,
                GError **error)
{
  const DwLay         lay = dw_tree_lay (native->tree);
  const GeglRectangle window = dw_lay_upright (&lay);
  DwPass *kept = pass->width == window.width && pass->height == window.height
                     ? dw_map_reduce (native->tree, native->depth, pass, error)
                     : copy_pixels (pass, error);

  if (!kept)
    return FALSE;

  if (dw_role_is_color (role) && kept->width < pass->width)
    sharpen_from_file (native->tree, role, pass, kept);
  kept->storage = pass->storage;
  kept->transfer = pass->transfer;
  kept->is_file = pass->is_file;
  kept->names = g_strdupv (pass->names);
  dw_settings_merge (kept->tag, pass->tag);
  dw_pass_free (native->passes[role]);
  native->passes[role] = kept;
  return TRUE;
}

DwPass *
dw_native_read (DwRole role, gboolean required, gpointer native, GError **error)
{
  return g_steal_pointer (&((DwNative *) native)->passes[role]);
}
