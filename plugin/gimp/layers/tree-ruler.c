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
  double x, y;
} Shift;

typedef struct
{
  DwBox   box;
  DwColor color;
} Landmark;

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

static double
misfit (const DwLikeness *likeness, const GArray *landmarks, Shift shift)
{
  double sum = 0.0;
  int    count = 0;

  for (guint i = 0; i < landmarks->len; i++)
    {
      Landmark landmark = g_array_index (landmarks, Landmark, i);
      DwColor  mean;

      landmark.box.x += shift.x;
      landmark.box.y += shift.y;
      if (!dw_likeness_mean (likeness, landmark.box, &mean))
        continue;
      sum += dw_likeness_gap (mean, landmark.color);
      count++;
    }
  return count > 0 ? sum / count : INFINITY;
}

/* The turn may have come before a scaling, or after it. */
static gboolean
search (const DwLikeness *likeness, Shift *best)
{
  g_autoptr (GArray) landmarks = find_landmarks (likeness);
  const DwBox        unit =
      dw_box_map (&likeness->change.matrix, (DwBox){ 0, 0, 1, 1 });
  const Shift steps[] = { { 0.5, 0.5 },
                          { 0.5 * unit.width, 0.5 * unit.height } };
  double      least = CLEARLY_BETTER * misfit (likeness, landmarks, *best);

  for (size_t n = 0; n < G_N_ELEMENTS (steps); n++)
    for (int y = -REACH; y <= REACH; y++)
      for (int x = -REACH; x <= REACH; x++)
        {
          const Shift  shift = { x * steps[n].x, y * steps[n].y };
          const double error = misfit (likeness, landmarks, shift);

          if (error < least)
            {
              least = error;
              *best = shift;
            }
        }
  return landmarks->len > 0;
}

/* With nothing to go by, an image that was not scaled has whole pixels. */
static Shift
guess (const DwFrame *frame)
{
  const DwBox box = dw_change_box (&frame->change);

  return dw_matrix_zoom (&frame->change.matrix) == 1.0
             ? (Shift){ round (box.x) - box.x, round (box.y) - box.y }
             : (Shift){ 0 };
}

static Shift
measure (const DwTree *tree)
{
  for (int i = tree->count - 1; i >= 0; i--)
    {
      g_auto (DwLikeness) likeness = { NULL };
      Shift               shift = { 0 };

      if (dw_likeness_read (&likeness, &tree->frame.now,
                            &tree->layers[i].info) &&
          likeness.pixels && search (&likeness, &shift))
        return shift;
    }
  return guess (&tree->frame);
}

static gboolean
is_same (const DwCanvas *a, const DwCanvas *b)
{
  const DwCanvasChange change = dw_canvas_change (a, b);

  return dw_change_is_none (&change);
}

/* A run lists its image and copies of it many times, and measuring is slow. */
static DwBox
register_frame (const DwTree *tree, DwBox box)
{
  static DwCanvas measured;
  static Shift    shift;

  if (measured.width == 0 || !is_same (&measured, &tree->frame.now))
    shift = measure (tree);
  measured = tree->frame.now;
  return (DwBox){ box.x + shift.x, box.y + shift.y, box.width, box.height };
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
  const DwBox  right = whole ? dw_box_of (*whole) : register_frame (tree, box);
  const double across = right.width / box.width,
               down = right.height / box.height;
  const GeglMatrix3 correction = { { { across, 0, right.x - across * box.x },
                                     { 0, down, right.y - down * box.y },
                                     { 0, 0, 1 } } };
  const DwCanvas    canvas = { dw_matrix_after (correction, frame->now.ruler),
                               frame->now.width, frame->now.height };

  if (!is_same (&canvas, &frame->now))
    dw_frame_set_canvas (frame, &canvas);
}
