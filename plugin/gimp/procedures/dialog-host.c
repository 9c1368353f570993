/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/procedures/dialog-host.h"

#include <glib/gi18n-lib.h>

#include "core/memory.h"
#include "gimp/import/folder.h"
#include "gimp/import/import.h"
#include "gimp/import/offers.h"
#include "gimp/layers/parasites.h"
#include "gimp/layers/pixels.h"
#include "gimp/layers/view.h"
#include "gimp/procedures/run.h"
#include "gimp/results/build.h"
#include "gimp/results/below/scene.h"
#include "io/write/write.h"

static DwScene *
load_scene (DwNeeds needs, const DwSettings *settings, gpointer data,
            GError **error)
{
  DwDialogRun  *run = data;
  const DwCall *call = run->call;
  DwNeeds       own;

  if (!dw_effect_check (call->effect, settings, &own, error))
    return NULL;

  g_autoptr (DwTree) tree = dw_tree_new (call, settings, error);

  run->selects_matte = tree && dw_tree_selects_matte (tree);
  return tree ? dw_scene_below_load (tree, needs,
                                     dw_stack_source (settings, own),
                                     &run->loading, error)
              : NULL;
}

static char *
label_mask (const DwTreeLayer *item)
{
  if (item->kind == DW_ITEM_SELECTION)
    return g_strdup (_ ("The selection"));
  return g_strdup_printf (item->kind == DW_ITEM_CHANNEL ? _ ("Channel “%s”")
                                                        : _ ("Mask of “%s”"),
                          item->info.name);
}

static DwSettings *
read_estimate (int image, const DwTreeLayer *layer)
{
  g_auto (DwOrigin) origin = dw_parasite_read_origin (image, layer->info.id);

  if (!origin.is_estimate)
    return NULL;

  g_auto (DwImportNotes) import =
      dw_parasite_read_import (image, layer->info.id);

  return dw_settings_copy (import.request);
}

static GPtrArray *
list_layers (const DwSettings *settings, gpointer data)
{
  const DwCall *call = ((DwDialogRun *) data)->call;
  GPtrArray    *list =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dw_host_layer_free);
  g_autoptr (DwTree)     tree = dw_tree_list (call, settings, NULL);
  g_autoptr (DwSettings) camera =
      tree ? dw_parasite_read_tag (call->image, DW_NO_ITEM, NULL) : NULL;
  const DwTreeLayer *holders[DW_N_ROLES] = { NULL };

  g_autoptr (DwSettings) view =
      tree && !tree->makes_view ? dw_view_keys_of (tree, NULL) : NULL;

  for (DwRole role = 0; tree && role < DW_N_ROLES; role++)
    dw_tree_find (tree, role, &holders[role], NULL);

  for (int i = 0; tree && i < tree->n_items; i++)
    {
      const DwTreeLayer *layer = &tree->layers[i];
      const int          mask = dw_tree_matte_mask (tree, layer);

      if ((layer->info.is_group && mask == DW_NO_ITEM) || layer == tree->edited)
        continue;

      DwHostLayer *entry = g_new0 (DwHostLayer, 1);

      entry->id = layer->info.id;
      entry->name = g_strdup (layer->info.name);
      entry->tag = dw_settings_copy (camera);
      entry->file = dw_parasite_read_origin (call->image, layer->info.id).path;
      entry->estimate = read_estimate (call->image, layer);
      entry->mask = mask;
      entry->mask_label = mask == DW_NO_ITEM ? NULL : label_mask (layer);
      entry->is_only_mask =
          layer->info.is_group || layer->kind != DW_ITEM_LAYER;
      dw_settings_merge (entry->tag, layer->tag);
      dw_settings_merge (entry->tag, view);
      for (DwRole role = 0; role < DW_N_ROLES; role++)
        if (holders[role] == layer)
          entry->roles |= DW_ROLE_BIT (role);
      g_ptr_array_add (list, entry);
    }
  return list;
}

static guint8 *
thumbnail (int layer, int *width, int *height, gpointer data)
{
  return dw_gimp_layer_thumbnail (layer, width, height);
}

static char *
pass_folder (gpointer data)
{
  return dw_import_folder (((DwDialogRun *) data)->call);
}

static gboolean
add_pass (const char *file, DwRole role, gpointer data, GError **error)
{
  const int image =
      dw_import (((DwDialogRun *) data)->call, file, NULL, role, error);

  dw_gimp_progress_end ();
  return image != DW_NO_ITEM;
}

static GPtrArray *
list_offers (gpointer data)
{
  return dw_offers_list (((DwDialogRun *) data)->call);
}

static gboolean
take_offer (const DwOffer *offer, GPtrArray *notes, DwJob *job, gpointer data,
            GError **error)
{
  const gboolean is_taken =
      dw_offers_take (((DwDialogRun *) data)->call, offer, notes, job, error);

  dw_gimp_progress_end ();
  return is_taken;
}

static gboolean
tag_layer (int layer, const DwSettings *request, gpointer data, GError **error)
{
  DwCall call = *((DwDialogRun *) data)->call;

  call.drawable = layer;
  return dw_tag_layer (&call, request, error);
}

static guint8 *
read_selection (gpointer data)
{
  const DwDialogRun     *run = data;
  g_autoptr (DwTree)     tree = run->selects_matte && !run->call->is_update
                                    ? NULL
                                    : dw_tree_list (run->call, NULL, NULL);
  GeglRectangle          area;
  g_autoptr (GeglBuffer) selection =
      tree ? dw_tree_selection (tree, &area) : NULL;

  if (!selection)
    return NULL;

  const size_t      count = gegl_buffer_get_pixel_count (selection);
  g_autofree float *shares =
      dw_pixels_read_mask (selection, gegl_buffer_get_extent (selection), NULL);
  guint8 *codes = shares ? dw_alloc (count, 1, NULL) : NULL;

  for (size_t i = 0; codes && i < count; i++)
    codes[i] = (guint8) lrintf (255.0f * dw_sat (shares[i]));
  return codes;
}

static gboolean
export_svg (const DwSettings *settings, const char *file, DwJob *job,
            gpointer data, GError **error)
{
  const DwCall          *call = ((DwDialogRun *) data)->call;
  g_autoptr (DwSettings) as_paths = dw_settings_copy (settings);

  dw_settings_set (as_paths, "output", "paths");

  g_autoptr (DwTree)    tree = dw_tree_new (call, as_paths, error);
  g_autoptr (DwDrawing) drawing =
      tree ? dw_drawing_build (tree, call->effect, job, error) : NULL;

  return drawing && dw_svg_write (drawing, file, error);
}

DwHost
dw_dialog_host (DwDialogRun *run)
{
  return (DwHost){ .load_scene = load_scene,
                   .data = run,
                   .list_layers = list_layers,
                   .thumbnail = thumbnail,
                   .add_pass = add_pass,
                   .list_offers = list_offers,
                   .take_offer = take_offer,
                   .pass_folder = pass_folder,
                   .tag_layer = tag_layer,
                   .read_selection = read_selection,
                   .export_svg = export_svg,
                   .can_print = run->call->effect != &dw_view_effect,
                   .image = run->call->image,
                   .drawable = run->call->drawable,
                   .loading = &run->loading };
}
