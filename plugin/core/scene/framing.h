/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How a picture lies on a canvas that was cropped, scaled, flipped or turned.
 *
 * The frame is all that the camera saw. The window is the part of the canvas
 * that shows some of it. Upright is the way round that it was rendered. Every
 * matrix here keeps the axes parallel, though it may swap them. */
#pragma once

#include <gegl.h>

#include "core/maths.h"

/* In pixel coordinates. */
typedef struct
{
  double x, y, width, height;
} DwBox;

/* A box by its distances from a picture's sides, inwards, in shares of that
 * picture. They hold at any scale, and zeros are the whole picture. */
typedef struct
{
  double left, top, right, bottom;
} DwInsets;

DwInsets dw_insets_of (DwBox box, int width, int height);
DwBox    dw_insets_box (DwInsets insets, int width, int height);

static inline DwBox
dw_box_of (GeglRectangle area)
{
  return (DwBox){ area.x, area.y, area.width, area.height };
}

/* The pixels whose centres it holds. */
GeglRectangle dw_box_round (DwBox box);

DwBox dw_box_map (const GeglMatrix3 *matrix, DwBox box);

/* First `inner`, and then `outer`. */
GeglMatrix3 dw_matrix_after (GeglMatrix3 outer, GeglMatrix3 inner);
GeglMatrix3 dw_matrix_inverse (GeglMatrix3 matrix);

/* By how much it lengthens a line: the geometric mean of both ways. */
double dw_matrix_zoom (const GeglMatrix3 *matrix);

/* The axes are swapped first; the flips are the canvas's. Zeros are upright. */
typedef struct
{
  gboolean swaps, flips_x, flips_y;
} DwTurn;

DwTurn dw_turn_of (const GeglMatrix3 *matrix);

static inline gboolean
dw_turn_is_upright (DwTurn turn)
{
  return !turn.swaps && !turn.flips_x && !turn.flips_y;
}

/* A view-space direction, as it is once the picture has had that turn. */
DwVec3 dw_turn_direction (DwTurn turn, DwVec3 direction);

/* An upright picture, pixel for pixel in a window of a canvas. */
typedef struct
{
  DwTurn        turn;
  GeglRectangle window;
  int           width, height; /* the canvas's */
} DwLay;

/* Whether the picture is the canvas. */
gboolean dw_lay_is_plain (const DwLay *lay);

/* The upright picture's size, at 0, 0. */
GeglRectangle dw_lay_upright (const DwLay *lay);

/* From the upright picture's pixel coordinates to the canvas's. */
GeglMatrix3 dw_lay_matrix (const DwLay *lay);

/* These copy pixels of `size` bytes between the two. The canvas is left as it
 * is outside the window. */
void dw_lay_lift (const DwLay *lay, gconstpointer canvas, gpointer upright,
                  size_t size);
void dw_lay_put (const DwLay *lay, gconstpointer upright, gpointer canvas,
                 size_t size);
