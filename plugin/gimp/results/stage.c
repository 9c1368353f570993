/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/stage.h"

#include "gimp/layers/record.h"

/* Times the pixels of the canvas, or of the passes as they came. */
#define MOST_WIDENING 4.0

#define FINER 1.01 /* times as many pixels along a side */

static gboolean
has_finer_result (const DwTree *tree)
{
  const double own = dw_matrix_zoom (&tree->frame.change.matrix);

  for (int i = 0; i < tree->count; i++)
    if (dw_record_is_result (tree->layers[i].record))
      {
        const DwCanvasChange change = dw_frame_change_since (
            &tree->frame, tree->layers[i].record, "canvas");

        if (own > FINER * dw_matrix_zoom (&change.matrix))
          return TRUE;
      }
  return FALSE;
}

static gboolean
has_result_that_fits_pixels (const DwTree *tree)
{
  for (int i = 0; i < tree->count; i++)
    if (dw_settings_get (tree->layers[i].record, "fits-pixels"))
      return TRUE;
  return FALSE;
}

static gboolean
wants_own_size (const DwTree *tree, const DwTreeLayer *depth,
                const DwReloading *reloading)
{
  const DwCanvasChange *change = &tree->frame.change;
  const int             height = dw_reloading_height (reloading, depth);

  if (height == 0 || !dw_change_resamples (change) ||
      has_result_that_fits_pixels (tree))
    return FALSE;
  return dw_matrix_zoom (&change->matrix) <= 1.0 ||
         (height <= FINER * change->old_height && !has_finer_result (tree));
}

/* The frame then lies on whole pixels. That moves it by less than one, which
 * matters only to the layers that are not read again. */
static void
scale_back (DwFrame *frame)
{
  const DwCanvasChange *change = &frame->change;
  const DwBox  unit = dw_box_map (&change->matrix, (DwBox){ 0, 0, 1, 1 });
  const DwBox  box = dw_change_box (change);
  const DwTurn turn = dw_turn_of (&change->matrix);
  const DwLay  lay = {
     turn,
     { (int) lround (box.x / unit.width), (int) lround (box.y / unit.height),
      turn.swaps ? change->old_height : change->old_width,
      turn.swaps ? change->old_width : change->old_height },
  };
  const DwCanvas canvas = {
    dw_matrix_after (dw_lay_matrix (&lay), frame->filled.ruler),
    (int) CLAMP (lround (change->width / unit.width), 1, DW_MAX_SIDE),
    (int) CLAMP (lround (change->height / unit.height), 1, DW_MAX_SIDE),
  };

  dw_gimp_image_scale (frame->image, canvas.width, canvas.height);
  dw_frame_set_canvas (frame, &canvas);
}

static GeglRectangle
choose_area (const DwTree *tree, const DwFrame *frame, const DwTreeLayer *depth,
             const DwReloading *reloading)
{
  const DwTreeLayer *const holders[] = { depth, tree->color };
  const DwCanvasChange    *change = &frame->change;
  const DwCanvasChange     scaling =
      dw_canvas_change (&tree->frame.now, &frame->now);
  const GeglRectangle canvas = { 0, 0, frame->now.width, frame->now.height };
  const double        usual = MAX ((double) canvas.width * canvas.height,
                                   (double) change->old_width * change->old_height);
  GeglRectangle       area = dw_box_round (dw_change_box (change));

  for (size_t i = 0; i < G_N_ELEMENTS (holders); i++)
    if (dw_reloading_height (reloading, holders[i]) == 0)
      {
        const GeglRectangle held = dw_box_round (
            dw_box_map (&scaling.matrix, dw_box_of (holders[i]->info.bounds)));

        gegl_rectangle_intersect (&area, &area, &held);
      }
  gegl_rectangle_bounding_box (&area, &area, &canvas);
  return (double) area.width * area.height <= MOST_WIDENING * usual ? area
                                                                    : canvas;
}

void
dw_stage_set (const DwTree *tree, int copy, const DwReloading *reloading)
{
  const DwTreeLayer *depth = NULL;
  DwFrame            frame = tree->frame;

  dw_tree_find (tree, DW_ROLE_DEPTH, &depth, NULL);
  if (!depth || !tree->color || dw_change_is_none (&frame.change))
    return;

  frame.image = copy;
  if (wants_own_size (tree, depth, reloading))
    scale_back (&frame);

  const GeglRectangle area = choose_area (tree, &frame, depth, reloading);
  const DwCanvas      canvas = dw_canvas_part (&frame.now, area);

  dw_gimp_image_resize (copy, &area);
  dw_frame_set_canvas (&frame, &canvas);
  dw_frame_keep (&frame, NULL);
}
