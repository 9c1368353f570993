/* What a lens sees and the picture does not hold: surfaces behind an edge or
 * beyond the frame. */
#pragma once

#include "effects/defocus/field.h"

/* One pixel of one surface. */
typedef struct
{
  DwColor color;
  float   radius;
} DwSurface;

/* FALSE if the lens sees nothing behind the pixel. */
gboolean dw_guess_hidden (const DwField *field, const DwScene *scene, int x,
                          int y, DwSurface *hidden);

/* The surface at (x, y), as it would go on away from the direction (dx, dy). */
DwSurface dw_guess_onwards (const DwField *field, const DwScene *scene, int x,
                            int y, int dx, int dy);
