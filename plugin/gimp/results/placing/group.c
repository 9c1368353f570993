/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/placing/group.h"

#include <glib/gi18n-lib.h>

#include "gimp/layers/pixels.h"
#include "gimp/layers/record.h"
#include "gimp/results/masks.h"
#include "stack/blend.h"

gboolean
dw_placing_build (DwBuilder *work, GError **error)
{
  g_autofree DwColor *pixels = dw_render_picture (
      work->render, DW_PLACING_MASK, &work->area, work->job, error);
  const DwBand band = { work->area, pixels };
  const int    layer = pixels
                           ? dw_draft_add_layer (work->draft, work->tree->image.id,
                                                 _ (work->effect->title), error)
                           : DW_NO_ITEM;

  if (layer == DW_NO_ITEM)
    return FALSE;

  dw_band_fade (&band, work->shares);
  dw_pixels_write_numbers (layer, &band, NULL);
  return dw_builder_note_blank (work, error);
}

static int
wrap (const DwTree *tree)
{
  const int        image = tree->image.id, layer = tree->placed->info.id;
  g_autofree char *name =
      g_strdup_printf (_ ("%s at depth"), tree->placed->info.name);
  const int group = dw_gimp_group_new (image, name);

  dw_gimp_group_pass_through (group);
  dw_gimp_layer_insert_beside (image, group, layer, DW_SIDE_ABOVE);
  dw_gimp_layer_move (image, layer, group, 0);
  dw_gimp_layer_set_visible (layer, TRUE);
  return group;
}

/* A group is as large as its layers, and cuts its mask to that. So it gets a
 * clear one of the canvas's size. */
static void
hold_open (const DwTree *tree, int group)
{
  const GeglRectangle canvas = { 0, 0, tree->image.width, tree->image.height };
  const int           image = tree->image.id;

  if (tree->edited &&
      gegl_rectangle_contains (&tree->edited->info.bounds, &canvas))
    return;

  const int room = dw_gimp_layer_new (image, _ ("Room to move"), TRUE, NULL);

  if (room == DW_NO_ITEM)
    return;
  dw_record_write_frame (image, room, 1, NULL, NULL);
  dw_gimp_layer_insert (image, room, group, tree->count);
}

int
dw_placing_commit (const DwTree *tree, DwDraft *draft)
{
  const DwLayerInfo source =
      dw_gimp_layer_info (g_array_index (draft->layers, int, 0));
  g_autofree char   *name = source.name;
  g_autoptr (DwPass) mask = dw_pixels_read (
      &tree->image, &source, babl_format ("YA float"), 0.0f, NULL);
  g_autofree float *paint = NULL;

  if (tree->edited)
    dw_mask_find_paint (tree, &tree->edited->info, &paint);

  const int group = tree->edited ? tree->edited->info.id : wrap (tree);

  hold_open (tree, group);

  /* Without the memory, the old mask stays. */
  for (size_t i = 0; mask && i < dw_pass_size (mask); i++)
    mask->pixels[i] = mask->pixels[2 * i + 1];
  if (mask)
    dw_mask_write (tree, group, mask->pixels, paint);
  return group;
}

int
dw_placing_content (const DwTree *tree)
{
  const int index = (int) (tree->placed - tree->layers);

  return tree->edited && index + 1 < tree->count &&
                 dw_tree_is_inside (tree, index + 1, index)
             ? tree->layers[index + 1].info.id
             : tree->placed->info.id;
}
