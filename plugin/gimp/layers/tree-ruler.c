/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GIMP turns an image's paths half a pixel off if one side is odd and the other
 * even, and further turns add to that. Scaling rounds the layers' bounds, and
 * not the paths. So a ruler that has moved is set right: by a layer that holds
 * the whole frame, or else by image registration of a layer with its
 * fingerprint. */
#include "config.h"

#include "gimp/layers/tree.h"

#include "core/scene/pass.h"
#include "gimp/layers/likeness.h"

#define REACH 4           /* in half pixels, each way */
#define ROUNDED_SIDE 0.99 /* pixels */
#define N_TRIED 40000
#define N_LANDMARKS 1500
#define LEAST_CONTRAST 0.03f /* in a fingerprint's codes */

/* Another place must fit this much better than the ruler's own. */
#define CLEARLY_BETTER 0.7

typedef struct
{
  DwBox   box;
  DwColor color;
} Landmark;

typedef struct
{
  const DwLikeness *likeness;
  const GArray     *landmarks;

  /* In the layer's coordinates: its bounds, and where that which the ruler puts
   * there seems to lie. */
  DwBox  layer, best;
  double least; /* the misfit to beat */
} Search;

static void
add_landmark (GArray *landmarks, const DwLikeness *likeness, size_t cell)
{
  const Landmark landmark = { dw_likeness_box (likeness, cell),
                              dw_fingerprint_cell (likeness->print, cell) };
  DwColor        mean;

  if (dw_likeness_mean (likeness, landmark.box, &mean))
    g_array_append_val (landmarks, landmark);
}

/* Neighbours that differ: one alone would fit best away from a blurred edge. */
static GArray *
find_landmarks (const DwLikeness *likeness)
{
  const DwFingerprint *print = likeness->print;
  GArray *landmarks = g_array_new (FALSE, FALSE, sizeof (Landmark));

  for (int n = 0;
       n < N_TRIED && landmarks->len < N_LANDMARKS && print->rows > 1; n++)
    {
      const size_t one =
          dw_scattered_index (print->columns, print->rows - 1, n);
      const size_t other = one + (n % 2 ? 1 : print->columns);

      if (dw_likeness_gap (dw_fingerprint_cell (print, one),
                           dw_fingerprint_cell (print, other)) < LEAST_CONTRAST)
        continue;
      add_landmark (landmarks, likeness, one);
      add_landmark (landmarks, likeness, other);
    }
  return landmarks;
}

/* The one that puts `box` in the place of `right`. */
static GeglMatrix3
correction (DwBox box, DwBox right)
{
  const double across = right.width / box.width,
               down = right.height / box.height;

  return (GeglMatrix3){ { { across, 0, right.x - across * box.x },
                          { 0, down, right.y - down * box.y },
                          { 0, 0, 1 } } };
}

static double
misfit (const Search *search, DwBox place)
{
  const GeglMatrix3 matrix = correction (search->layer, place);
  double            sum = 0.0;
  int               count = 0;

  for (guint i = 0; i < search->landmarks->len; i++)
    {
      const Landmark *landmark =
          &g_array_index (search->landmarks, Landmark, i);
      DwColor mean;

      if (!dw_likeness_mean (search->likeness,
                             dw_box_map (&matrix, landmark->box), &mean))
        continue;
      sum += dw_likeness_gap (mean, landmark->color);
      count++;
    }
  return count > 0 ? sum / count : INFINITY;
}

static void
try_place (Search *search, DwBox place)
{
  const double error = misfit (search, place);

  if (error < search->least)
    {
      search->least = error;
      search->best = place;
    }
}

/* The turn may have come before a scaling, or after it. */
static void
undo_turns (Search *search)
{
  const DwBox unit =
      dw_box_map (&search->likeness->change.matrix, (DwBox){ 0, 0, 1, 1 });
  const DwBox pixels[] = { { 0, 0, 1, 1 }, unit }, layer = search->layer;

  search->least = CLEARLY_BETTER * misfit (search, layer);
  for (size_t n = 0; n < G_N_ELEMENTS (pixels); n++)
    for (int y = -REACH; y <= REACH; y++)
      for (int x = -REACH; x <= REACH; x++)
        try_place (search, (DwBox){ 0.5 * x * pixels[n].width,
                                    0.5 * y * pixels[n].height, layer.width,
                                    layer.height });
}

/* The layer's bounds were whole pixels before the scaling, unless it has been
 * cropped since. */
static void
undo_rounding (Search *search, const DwFrame *frame,
               const GeglRectangle *bounds)
{
  const DwCanvas    own = dw_canvas_part (&frame->now, *bounds);
  const GeglMatrix3 since = dw_canvas_change (&frame->seen, &own).matrix;
  const GeglMatrix3 back = dw_matrix_inverse (since);
  const DwBox       exact = dw_box_map (
            &since, dw_box_of (dw_box_round (dw_box_map (&back, search->layer))));
  const GeglMatrix3 rounding = correction (exact, search->layer);

  search->least = misfit (search, search->best);
  if (exact.width > 0.0 && exact.height > 0.0)
    try_place (search, dw_box_map (&rounding, search->layer));
}

/* A layer that fills the canvas is scaled exactly. */
static gboolean
register_layer (const DwFrame *frame, const DwLayerInfo *layer,
                GeglMatrix3 *matrix)
{
  const GeglRectangle *bounds = &layer->bounds;
  g_auto (DwLikeness)  likeness = { NULL };

  if (!dw_likeness_read (&likeness, &frame->now, layer) || !likeness.pixels)
    return FALSE;

  g_autoptr (GArray) landmarks = find_landmarks (&likeness);
  const DwBox        box = { 0, 0, bounds->width, bounds->height };
  Search             search = { &likeness, landmarks, box, box };

  if (landmarks->len == 0)
    return FALSE;

  undo_turns (&search);
  if (dw_matrix_zoom (&likeness.change.matrix) != 1.0 &&
      !gegl_rectangle_equal_coords (bounds, 0, 0, frame->now.width,
                                    frame->now.height))
    undo_rounding (&search, frame, bounds);
  search.best.x += bounds->x;
  search.best.y += bounds->y;
  *matrix = correction (dw_box_of (*bounds), search.best);
  return TRUE;
}

/* With nothing to go by, an image that was not scaled has whole pixels. */
static GeglMatrix3
measure (const DwTree *tree)
{
  const DwFrame *frame = &tree->frame;
  const DwBox    box = dw_change_box (&frame->change);
  GeglMatrix3    matrix;

  for (int i = tree->count - 1; i >= 0; i--)
    if (register_layer (frame, &tree->layers[i].info, &matrix))
      return matrix;
  return correction (box, dw_matrix_zoom (&frame->change.matrix) == 1.0
                              ? dw_box_of (dw_box_round (box))
                              : box);
}

static gboolean
is_same (const DwCanvas *a, const DwCanvas *b)
{
  const DwCanvasChange change = dw_canvas_change (a, b);

  return dw_change_is_none (&change);
}

/* A run lists its image and copies of it many times, and measuring is slow. */
static GeglMatrix3
measure_once (const DwTree *tree)
{
  static DwCanvas    measured;
  static GeglMatrix3 matrix;

  if (measured.width == 0 || !is_same (&measured, &tree->frame.now))
    matrix = measure (tree);
  measured = tree->frame.now;
  return matrix;
}

static const GeglRectangle *
find_whole_layer (const DwTree *tree, DwBox box)
{
  const double reach =
      0.5 * REACH * MAX (1.0, dw_matrix_zoom (&tree->frame.change.matrix));

  for (int i = tree->count - 1; i >= 0; i--)
    {
      const GeglRectangle *bounds = &tree->layers[i].info.bounds;

      if (!tree->layers[i].info.is_group &&
          MAX (fabs (bounds->width - box.width),
               fabs (bounds->height - box.height)) < ROUNDED_SIDE &&
          MAX (fabs (bounds->x - box.x), fabs (bounds->y - box.y)) <= reach)
        return bounds;
    }
  return NULL;
}

void
dw_tree_check_ruler (DwTree *tree)
{
  DwFrame *frame = &tree->frame;

  if (frame->is_new || frame->ruler != DW_RULER_READ ||
      is_same (&frame->seen, &frame->now))
    return;

  const DwBox          box = dw_change_box (&frame->change);
  const GeglRectangle *whole = find_whole_layer (tree, box);
  const GeglMatrix3    matrix =
      whole ? correction (box, dw_box_of (*whole)) : measure_once (tree);
  const DwCanvas canvas = { dw_matrix_after (matrix, frame->now.ruler),
                            frame->now.width, frame->now.height };

  if (!is_same (&canvas, &frame->now))
    dw_frame_set_canvas (frame, &canvas);
}
