/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/hand-work.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "gimp/layers/fingerprint.h"
#include "gimp/layers/parasites.h"
#include "gimp/layers/record.h"
#include "gimp/results/changes.h"
#include "gimp/results/masks.h"

/* A loose one, with the layer's mode, opacity and mask, that is no result, pass
 * or picture. Takes the name. */
static int
copy_as_hand_work (const DwTree *tree, const DwTreeLayer *layer, char *name)
{
  const int image = tree->image.id;
  const int copy = dw_gimp_layer_copy (layer->info.id, image, NULL);

  if (copy != DW_NO_ITEM)
    {
      dw_gimp_layer_set_name (copy, name);
      dw_parasite_forget_pass (image, copy);
      dw_fingerprint_write (copy, NULL);
      dw_record_write_hand_work (image, copy);
    }
  g_free (name);
  return copy;
}

/* Among the frames it would be played as one. */
static void
set_aside (const DwTree *tree, const DwTreeLayer *layer, GPtrArray *news)
{
  const int copy = copy_as_hand_work (
      tree, layer,
      g_strdup_printf (_ ("%s before the update"), layer->info.name));

  if (copy == DW_NO_ITEM)
    return;

  dw_gimp_layer_set_visible (copy, FALSE);
  dw_gimp_layer_insert_beside (tree->image.id, copy,
                               dw_record_is_frame (layer->record)
                                   ? dw_tree_group_id (tree, layer->group)
                                   : layer->info.id,
                               DW_SIDE_ABOVE);

  g_autofree char *name = dw_gimp_layer_info (copy).name;

  dw_notes_add (news,
                _ ("“%s” had been changed by hand. It is kept as it was in the "
                   "hidden layer “%s”."),
                layer->info.name, name);
}

void
dw_hand_work_set_aside (const DwTree *tree, const DwTreeLayer *layer,
                        GPtrArray *news)
{
  g_auto (DwChanges) changes = { FALSE };
  g_autofree float  *paint = NULL;

  /* No layer succeeds to a frame's mask, which may hold earlier erasures. */
  if ((dw_record_is_frame (layer->record) &&
       dw_mask_find_paint (tree, &layer->info, &paint)) ||
      dw_changes_find (tree, &layer->info, FALSE, &changes))
    set_aside (tree, layer, news);
}

static void
clear_unpainted (int copy, const GeglRectangle *bounds, const guint8 *painted)
{
  g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_buffer (copy);
  const Babl            *format = gegl_buffer_get_format (buffer);
  const size_t           size = babl_format_get_bytes_per_pixel (format);
  g_autofree guint8     *row = g_malloc_n (bounds->width, size);

  for (int y = 0; y < bounds->height; y++)
    {
      const GeglRectangle line = { 0, y, bounds->width, 1 };

      gegl_buffer_get (buffer, &line, 1.0, format, row, GEGL_AUTO_ROWSTRIDE,
                       GEGL_ABYSS_NONE);
      for (int x = 0; x < bounds->width; x++)
        if (!*painted++)
          memset (row + x * size, 0, size);
      gegl_buffer_set (buffer, &line, 0, format, row, GEGL_AUTO_ROWSTRIDE);
    }
}

static void
lift_paint (const DwTree *tree, const DwTreeLayer *layer,
            const DwChanges *changes, GPtrArray *news)
{
  const int copy = copy_as_hand_work (
      tree, layer, g_strdup_printf (_ ("Painted on %s"), layer->info.name));

  if (copy == DW_NO_ITEM)
    return;

  clear_unpainted (copy, &layer->info.bounds, changes->painted);
  dw_gimp_layer_insert_beside (tree->image.id, copy, layer->info.id,
                               DW_SIDE_ABOVE);

  g_autofree char *name = dw_gimp_layer_info (copy).name;

  dw_notes_add (news, _ ("What was painted on “%s” is now the layer “%s”."),
                layer->info.name, name);
}

/* The layer has the canvas's bounds by now, and `old` those that it had. */
static void
mask_erasures (const DwTreeLayer *old, const DwChanges *changes,
               GPtrArray *news)
{
  const GeglRectangle *bounds = &old->info.bounds;
  const int            mask = dw_gimp_mask_copy (old->info.id);
  GeglBuffer          *buffer = dw_gimp_drawable_buffer (mask);
  const Babl          *format = dw_gimp_mask_format (buffer);
  g_autofree float    *row = g_new (float, bounds->width);
  const float         *left = changes->left;

  for (int y = 0; y < bounds->height; y++)
    {
      const GeglRectangle line = { bounds->x, bounds->y + y, bounds->width, 1 };

      gegl_buffer_get (buffer, &line, 1.0, format, row, GEGL_AUTO_ROWSTRIDE,
                       GEGL_ABYSS_NONE);
      for (int x = 0; x < bounds->width; x++)
        row[x] *= *left++;
      gegl_buffer_set (buffer, &line, 0, format, row, GEGL_AUTO_ROWSTRIDE);
    }
  g_object_unref (buffer);
  if (dw_gimp_layer_mask (old->info.id) != DW_NO_ITEM)
    dw_fingerprint_copy (mask, dw_gimp_layer_mask (old->info.id));
  dw_gimp_mask_replace (old->info.id, mask);
  dw_notes_add (news, _ ("What was erased from “%s” is now in its layer mask."),
                old->info.name);
}

/* A mask makes holes in a layer that clips the canvas, and none in a pass. */
static gboolean
may_be_masked (const DwTreeLayer *layer)
{
  const int id = layer->info.id;

  return !layer->is_pass &&
         dw_gimp_layer_any_mask (id) == dw_gimp_layer_mask (id) &&
         g_strcmp0 (dw_settings_get (layer->record, "blend"), "replace") != 0;
}

/* Without the memory, the old mask stays. */
static void
renew_mask (const DwTree *tree, int layer, int source, const float *paint)
{
  g_autofree float *shares = dw_mask_read (&tree->image, source, NULL);

  if (shares)
    dw_mask_write (tree, layer, shares, paint);
}

void
dw_hand_work_overwrite (const DwTree *tree, const DwTreeLayer *layer,
                        int source, gboolean only_aside, GPtrArray *news)
{
  const int      id = layer->info.id;
  const gboolean paint_hides =
      !dw_settings_get (layer->record, "blend") && dw_gimp_layer_is_plain (id);
  const gboolean brings_mask = dw_record_is_frame (layer->record) &&
                               dw_gimp_layer_mask (source) != DW_NO_ITEM;
  g_autofree float *paint = NULL;
  const gboolean    renews_mask =
      brings_mask &&
      (!dw_mask_find_paint (tree, &layer->info, &paint) || paint);

  /* A mask that was applied has taken the user's additions with it. */
  const gboolean lost_mask =
      brings_mask && dw_gimp_layer_any_mask (id) == DW_NO_ITEM;
  g_auto (DwChanges) changes = { FALSE };
  const gboolean     is_changed =
      news && dw_changes_find (tree, &layer->info, paint_hides, &changes);
  const gboolean stays = is_changed && !only_aside && !lost_mask &&
                         !changes.is_rewritten && may_be_masked (layer);

  if (is_changed && !stays)
    set_aside (tree, layer, news);
  if (stays && changes.has_paint)
    lift_paint (tree, layer, &changes, news);

  dw_gimp_layer_overwrite (id, source);
  dw_fingerprint_copy (id, source);
  if (renews_mask)
    renew_mask (tree, id, source, paint);
  if (stays && changes.has_erasures)
    mask_erasures (layer, &changes, news);
}
