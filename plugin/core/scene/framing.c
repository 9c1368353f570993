/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/scene/framing.h"

#include <string.h>

#include "core/job.h"

typedef struct
{
  const guint8 *from;
  guint8       *to;
  size_t        size;
  gboolean      lifts;
  int           width;               /* of the upright picture */
  ptrdiff_t     first, across, down; /* its steps, in the canvas's pixels */
} Copying;

DwInsets
dw_insets_of (DwBox box, int width, int height)
{
  return (DwInsets){ box.x / width, box.y / height,
                     1.0 - (box.x + box.width) / width,
                     1.0 - (box.y + box.height) / height };
}

DwBox
dw_insets_box (DwInsets insets, int width, int height)
{
  return (DwBox){ insets.left * width, insets.top * height,
                  (1.0 - insets.left - insets.right) * width,
                  (1.0 - insets.top - insets.bottom) * height };
}

static int
nearest_edge (double place)
{
  return (int) floor (CLAMP (place, -1e9, 1e9) + 0.5);
}

GeglRectangle
dw_box_round (DwBox box)
{
  const int x = nearest_edge (box.x), y = nearest_edge (box.y);

  return (GeglRectangle){ x, y, nearest_edge (box.x + box.width) - x,
                          nearest_edge (box.y + box.height) - y };
}

DwBox
dw_box_map (const GeglMatrix3 *matrix, DwBox box)
{
  double x[] = { box.x, box.x + box.width },
         y[] = { box.y, box.y + box.height };

  for (int i = 0; i < 2; i++)
    gegl_matrix3_transform_point (matrix, &x[i], &y[i]);
  return (DwBox){ MIN (x[0], x[1]), MIN (y[0], y[1]), fabs (x[1] - x[0]),
                  fabs (y[1] - y[0]) };
}

GeglMatrix3
dw_matrix_after (GeglMatrix3 outer, GeglMatrix3 inner)
{
  GeglMatrix3 both;

  gegl_matrix3_multiply (&outer, &inner, &both);
  return both;
}

GeglMatrix3
dw_matrix_inverse (GeglMatrix3 matrix)
{
  gegl_matrix3_invert (&matrix);
  return matrix;
}

double
dw_matrix_zoom (const GeglMatrix3 *matrix)
{
  return sqrt (fabs (gegl_matrix3_determinant (matrix)));
}

DwTurn
dw_turn_of (const GeglMatrix3 *matrix)
{
  const gboolean swaps =
      fabs (matrix->coeff[0][1]) > fabs (matrix->coeff[0][0]);

  return (DwTurn){ swaps, matrix->coeff[0][swaps] < 0.0,
                   matrix->coeff[1][!swaps] < 0.0 };
}

/* Rows run down, and +Y up. Adding 0 makes −0 plain. */
DwVec3
dw_turn_direction (DwTurn turn, DwVec3 direction)
{
  const float x = turn.swaps ? -direction.y : direction.x;
  const float y = turn.swaps ? -direction.x : direction.y;

  return (DwVec3){ (turn.flips_x ? -x : x) + 0.0f,
                   (turn.flips_y ? -y : y) + 0.0f, direction.z };
}

gboolean
dw_lay_is_plain (const DwLay *lay)
{
  return dw_turn_is_upright (lay->turn) &&
         gegl_rectangle_equal_coords (&lay->window, 0, 0, lay->width,
                                      lay->height);
}

GeglRectangle
dw_lay_upright (const DwLay *lay)
{
  const GeglRectangle *window = &lay->window;

  return lay->turn.swaps
             ? (GeglRectangle){ 0, 0, window->height, window->width }
             : (GeglRectangle){ 0, 0, window->width, window->height };
}

GeglMatrix3
dw_lay_matrix (const DwLay *lay)
{
  const DwTurn turn = lay->turn;
  GeglMatrix3  matrix = { .coeff[2][2] = 1.0 };

  matrix.coeff[0][turn.swaps] = turn.flips_x ? -1.0 : 1.0;
  matrix.coeff[1][!turn.swaps] = turn.flips_y ? -1.0 : 1.0;
  matrix.coeff[0][2] = lay->window.x + (turn.flips_x ? lay->window.width : 0);
  matrix.coeff[1][2] = lay->window.y + (turn.flips_y ? lay->window.height : 0);
  return matrix;
}

static void
copy_rows (int start, int end, gpointer data)
{
  const Copying work = *(const Copying *) data;
  const int     run = work.across == 1 ? work.width : 1;

  for (int y = start; y < end; y++)
    for (int x = 0; x < work.width; x += run)
      {
        const size_t upright = ((size_t) y * work.width + x) * work.size;
        const size_t canvas =
            (work.first + y * work.down + x * work.across) * work.size;

        memcpy (work.to + (work.lifts ? upright : canvas),
                work.from + (work.lifts ? canvas : upright), run * work.size);
      }
}

static void
copy (const DwLay *lay, Copying work)
{
  const DwTurn         turn = lay->turn;
  const GeglRectangle *window = &lay->window;
  const GeglRectangle  upright = dw_lay_upright (lay);
  const ptrdiff_t      right = turn.flips_x ? -1 : 1;
  const ptrdiff_t      down = turn.flips_y ? -lay->width : lay->width;

  work.width = upright.width;
  work.first = (ptrdiff_t) lay->width *
                   (window->y + (turn.flips_y ? window->height - 1 : 0)) +
               window->x + (turn.flips_x ? window->width - 1 : 0);
  work.across = turn.swaps ? down : right;
  work.down = turn.swaps ? right : down;
  dw_parallel_for (NULL, upright.height, DW_BAND_ROWS, copy_rows, &work, NULL);
}

void
dw_lay_lift (const DwLay *lay, gconstpointer canvas, gpointer upright,
             size_t size)
{
  copy (lay, (Copying){ canvas, upright, size, TRUE });
}

void
dw_lay_put (const DwLay *lay, gconstpointer upright, gpointer canvas,
            size_t size)
{
  copy (lay, (Copying){ upright, canvas, size, FALSE });
}
