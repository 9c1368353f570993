/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An image's canvas at one time. Two of them give the change between. */
#pragma once

#include "core/scene/follow.h"

typedef struct
{
  GeglMatrix3 ruler; /* from the unit square of ruler.h to pixel coordinates */
  int         width, height;
} DwCanvas;

/* One that the ruler spans. */
DwCanvas dw_canvas_new (int width, int height);

/* As if it had been cropped to the area. */
DwCanvas dw_canvas_part (const DwCanvas *canvas, GeglRectangle area);

DwCanvasChange dw_canvas_change (const DwCanvas *old, const DwCanvas *now);

/* Where all of the old canvas lies now. */
DwBox dw_change_box (const DwCanvasChange *change);

/* Whether pixels have been mixed, and not only moved. */
gboolean dw_change_resamples (const DwCanvasChange *change);

gboolean dw_change_is_none (const DwCanvasChange *change);

/* Whether the ruler keeps the axes parallel, and has a sensible size. */
gboolean dw_canvas_is_valid (const DwCanvas *canvas);

/* The text has eight numbers: the size, and the matrix's first two rows. The
 * canvas stays as it is if the key is missing or damaged. */
gboolean dw_canvas_read (const DwSettings *from, const char *key,
                         DwCanvas *canvas);
void dw_canvas_write (DwSettings *to, const char *key, const DwCanvas *canvas);

/* The one of `count` columns or rows that holds a coordinate. */
static inline int
dw_cell_at (double place, int count)
{
  return (int) CLAMP (floor (place), 0, count - 1);
}
