/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where the scene lies on the canvas, and what that does to a result's keys. */
#include "config.h"

#include "gimp/layers/tree.h"

#include "gimp/layers/record.h"
#include "gimp/layers/used.h"

/* What a crop deleted does not come back with a larger canvas. */
DwLay
dw_tree_lay (const DwTree *tree)
{
  const DwCanvasChange *change = &tree->frame.change;
  const GeglRectangle   frame = dw_box_round (dw_change_box (change));
  const DwTreeLayer    *depth = NULL;
  DwLay                 lay = { dw_turn_of (&change->matrix),
                                { 0, 0, change->width, change->height },
                                change->width,
                                change->height };

  if (dw_change_is_none (change))
    return lay;

  gegl_rectangle_intersect (&lay.window, &lay.window, &frame);
  if (dw_tree_find (tree, DW_ROLE_DEPTH, &depth, NULL) && depth)
    {
      GeglRectangle kept = depth->info.bounds;

      if (tree->color)
        gegl_rectangle_bounding_box (&kept, &kept, &tree->color->info.bounds);
      gegl_rectangle_intersect (&lay.window, &lay.window, &kept);
    }
  return lay;
}

DwInsets
dw_tree_frame_insets (const DwTree *tree)
{
  const DwLay         lay = dw_tree_lay (tree);
  const GeglRectangle window = dw_lay_upright (&lay);
  const GeglMatrix3   lifting = dw_matrix_inverse (dw_lay_matrix (&lay));

  return dw_insets_of (
      dw_box_map (&lifting, dw_change_box (&tree->frame.change)),
      MAX (window.width, 1), MAX (window.height, 1));
}

DwSettings *
dw_tree_settings (const DwTree *tree, const DwTreeLayer *result,
                  const DwEffect **effect, GError **error)
{
  DwSettings *settings =
      dw_record_settings (result->record, result->info.name, effect, error);
  const DwCanvasChange change =
      dw_frame_change_since (&tree->frame, result->record, "canvas");

  if (!settings)
    return NULL;
  if (!dw_change_is_none (&change))
    dw_settings_follow (settings, (*effect)->params, &change);
  dw_used_follow_names (tree, result, settings);
  return settings;
}
