/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/procedures/run.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/settings/tag.h"
#include "gimp/layers/parasites.h"
#include "gimp/layers/passes.h"
#include "ui/ui.h"

/* `request` is NULL while it is not known. */
static int
find_layer (const DwCall *call, const DwSettings *request, GError **error)
{
  DwImageInfo image;

  if (!dw_call_image (call, &image, error))
    return DW_NO_ITEM;

  const char *role = dw_settings_get (request, "role");

  if (dw_gimp_is_channel (call->image, call->drawable) &&
      (!role || dw_word_index (role, "matte none") >= 0))
    return call->drawable;

  const int layer = dw_gimp_drawable_layer (call->drawable);

  if (layer == DW_NO_ITEM)
    dw_fail (error, DW_ERROR_SETTING,
             _ ("Only a layer can be tagged, or a channel as the matte. Choose "
                "one in the Layers or the Channels dialog."));
  return layer;
}

/* Tagging is the remedy for a damaged tag, so here that counts as none. */
static DwSettings *
read_tag (int image, int layer)
{
  DwSettings *tag = dw_parasite_read_tag (image, layer, NULL);

  return tag ? tag : dw_settings_new ();
}

static DwSettings *
ask (const DwCall *call, GError **error)
{
  const int layer = find_layer (call, NULL, error);

  if (layer == DW_NO_ITEM || !dw_call_start_ui (error))
    return NULL;

  g_autofree char       *name = dw_gimp_layer_info (layer).name;
  g_autoptr (DwSettings) layer_tag = read_tag (call->image, layer);
  g_autoptr (DwSettings) image_tag = read_tag (call->image, DW_NO_ITEM);
  DwSettings *request = dw_tag_dialog_run (name, layer_tag, image_tag);

  if (!request)
    {
      dw_call_cancel (error);
      return NULL;
    }

  g_autofree char *text = dw_settings_to_string (request);

  dw_gimp_set_last_values (call->procedure, text);
  return request;
}

static DwSettings *
recall (const DwCall *call, GError **error)
{
  g_autofree char *last = call->mode == DW_RUN_REPEAT
                              ? dw_gimp_get_last_values (call->procedure)
                              : NULL;

  return dw_settings_parse (last ? last : call->settings, error);
}

/* Another layer's depth is another scene, in the same frame. */
static void
renew_scene (const DwCall *call)
{
  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, NULL);

  if (!tree)
    return;
  dw_frame_renew (&tree->frame, FALSE);
  dw_frame_keep (&tree->frame, NULL);
}

gboolean
dw_tag_layer (const DwCall *call, const DwSettings *request, GError **error)
{
  const int layer = find_layer (call, request, error);

  if (layer == DW_NO_ITEM)
    return FALSE;

  g_autoptr (DwSettings) layer_tag = read_tag (call->image, layer);
  g_autoptr (DwSettings) image_tag = read_tag (call->image, DW_NO_ITEM);
  g_autoptr (DwSettings) camera = dw_settings_new ();
  const DwRoles          depth = DW_ROLE_BIT (DW_ROLE_DEPTH);
  const DwRoles          old_roles = dw_tag_roles (layer_tag);

  if (!dw_tag_apply (request, layer_tag, image_tag, error))
    return FALSE;

  /* A tag that cannot be read is kept unless the request is about it. */
  dw_gimp_change_begin (call->image);
  if (dw_settings_get (request, "role"))
    dw_parasite_write_tag (call->image, layer, layer_tag);
  if (dw_camera_keys_copy (request, camera))
    dw_parasite_write_tag (call->image, DW_NO_ITEM, image_tag);
  if (dw_tag_roles (layer_tag) & ~old_roles & depth)
    renew_scene (call);
  if (dw_settings_count (camera) > 0 ||
      dw_tag_roles (layer_tag) & (depth | DW_ROLE_BIT (DW_ROLE_NORMAL)))
    dw_passes_learn (call);
  dw_gimp_change_end (call->image);
  return TRUE;
}

/* A bad request changes nothing, so it is tried before the view changes. */
static gboolean
tag_with_view (const DwCall *call, const DwSettings *request,
               const DwSettings *view, GError **error)
{
  g_autoptr (DwSettings) scratch = dw_settings_new ();

  if (find_layer (call, request, error) == DW_NO_ITEM ||
      !dw_tag_apply (request, scratch, scratch, error))
    return FALSE;
  dw_gimp_change_begin (call->image);

  const gboolean is_well =
      dw_tag_layer (call, request, error) && dw_change_view (call, view, error);

  dw_gimp_change_end (call->image);
  return is_well;
}

gboolean
dw_run_tag (const DwCall *call, int *made, GError **error)
{
  g_autoptr (DwSettings) request =
      call->mode == DW_RUN_DIALOG ? ask (call, error) : recall (call, error);
  g_autoptr (DwSettings) view = NULL;
  const guint            n_given = dw_settings_count (request);

  if (!request || !dw_plan_view (call, request, &view, error))
    return FALSE;
  if (n_given > 0 && dw_settings_count (request) == 0)
    return !view || dw_change_view (call, view, error);
  return view ? tag_with_view (call, request, view, error)
              : dw_tag_layer (call, request, error);
}
