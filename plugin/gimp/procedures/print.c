/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/procedures/print.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/layers/maps.h"
#include "ui/host.h"

gboolean
dw_take_print_scale (DwSettings *settings, float *scale, GError **error)
{
  if (!dw_params_fill (dw_print_params, NULL, settings, NULL, scale, error))
    return FALSE;
  dw_settings_set (settings, DW_KEY_PRINT_SCALE, NULL);
  return TRUE;
}

static gboolean
holds_numbers (const DwTree *tree, int index)
{
  const DwTreeLayer *layer = &tree->layers[index];

  return layer->is_pass && !layer->info.is_group && layer != tree->color &&
         !layer->record;
}

static gboolean
report (DwJob *job, double fraction, GError **error)
{
  if (job->on_progress)
    job->on_progress (fraction, job->progress_data);
  return dw_job_continues (job, error);
}

/* A loose map covers the canvas whatever its size, and so keeps its own. */
static gboolean
stretch_pass (const DwPrint *print, const DwTree *tree, const DwTreeLayer *pass,
              int group, GError **error)
{
  const int twin = dw_gimp_layer_copy (pass->info.id, print->call.image, error);
  const GeglRectangle bounds = dw_box_round (
      dw_box_map (&print->change.matrix, dw_box_of (pass->info.bounds)));
  DwInsets frame;

  if (twin == DW_NO_ITEM)
    return FALSE;
  dw_gimp_layer_insert (print->call.image, twin, group, pass->position);
  dw_gimp_item_set_tattoo (twin, dw_gimp_item_tattoo (pass->info.id));
  if (!dw_map_is_loose (tree, pass, &frame))
    dw_gimp_layer_stretch (twin, &bounds);
  return TRUE;
}

/* The passes sit out Scale Image, which would invent depths between an object
 * and its background. The frame is laid first, for an image that
 * has none yet, so that the copy knows by how much it was enlarged. */
static gboolean
enlarge (DwPrint *print, const DwTree *tree, DwJob *job, GError **error)
{
  const int          copy = print->call.image;
  const DwTreeLayer *active = dw_tree_layer (tree, print->call.drawable);
  g_autoptr (DwTree) twins = dw_tree_list_twins (tree, copy, error);
  DwFrame            frame = tree->frame;

  if (!twins)
    return FALSE;

  frame.image = copy;
  dw_frame_keep (&frame, NULL);
  for (int i = 0; i < tree->count; i++)
    if (holds_numbers (tree, i))
      dw_gimp_layer_remove (copy, twins->layers[i].info.id);
  dw_gimp_image_scale (copy, print->change.width, print->change.height);
  for (int i = 0; i < tree->count; i++)
    if (holds_numbers (tree, i) &&
        (!report (job, (double) i / tree->count, error) ||
         !stretch_pass (print, tree, &tree->layers[i],
                        dw_tree_group_id (twins, tree->layers[i].group),
                        error)))
      return FALSE;

  print->call.drawable =
      active && !holds_numbers (tree, (int) (active - tree->layers))
          ? twins->layers[active - tree->layers].info.id
          : DW_NO_ITEM;
  return TRUE;
}

gboolean
dw_print_open (DwPrint *print, const DwCall *call, const DwSettings *settings,
               float scale, DwJob *job, GError **error)
{
  *print = (DwPrint){ *call };
  if (scale == 1.0f)
    return TRUE;

  g_autoptr (DwTree) tree = dw_tree_new (call, settings, error);

  if (!tree)
    return FALSE;

  const DwCanvas old = dw_canvas_new (tree->image.width, tree->image.height);
  const DwCanvas now = dw_canvas_new (dw_print_side (old.width, scale),
                                      dw_print_side (old.height, scale));

  if (MAX (now.width, now.height) > DW_MAX_SIDE)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("The new image would be %d × %d pixels, and no side may "
                       "pass %d. Lower “%s”."),
                    now.width, now.height, DW_MAX_SIDE, DW_KEY_PRINT_SCALE);

  print->change = dw_canvas_change (&old, &now);
  print->call.image = dw_gimp_image_copy (call->image, error);
  if (print->call.image == DW_NO_ITEM)
    return FALSE;

  print->is_copy = TRUE;
  print->call.origin = call;
  print->call.scale = scale;

  const double dpi = dw_gimp_image_resolution (call->image);

  dw_gimp_image_set_resolution (
      print->call.image,
      dw_resolution_given (settings, dw_resolution_round (dpi * scale)));
  return enlarge (print, tree, job, error) || dw_print_close (print, FALSE);
}

DwCall
dw_print_call (const DwPrint *print, gboolean changes_view)
{
  DwCall call = print->call;

  if (changes_view)
    call.origin = NULL;
  return call;
}

void
dw_print_follow (const DwPrint *print, DwSettings *settings,
                 const DwParam *table)
{
  if (print->is_copy)
    dw_settings_follow (settings, table, &print->change);
}

gboolean
dw_print_close (const DwPrint *print, gboolean is_well)
{
  if (print->is_copy && is_well)
    dw_gimp_image_finish (print->call.image, print->call.mode != DW_RUN_BATCH);
  else if (print->is_copy)
    dw_gimp_image_delete (print->call.image);
  return is_well;
}
