/* What a lens sees and the picture does not hold: light that was clipped, and
 * surfaces behind an edge or beyond the frame. */
#pragma once

#include "effects/defocus/field.h"

/* One pixel of one surface. */
typedef struct
{
  DwColor color;
  float   radius;
} DwSurface;

/* What to multiply the colour by, of a surface that shows at (x, y). */
float dw_guess_highlight (const DwBlur *blur, const DwScene *scene, int x,
                          int y, DwSurface surface);

/* FALSE if the lens sees nothing behind the pixel. */
gboolean dw_guess_hidden (const DwField *field, const DwScene *scene, int x,
                          int y, DwSurface *hidden);

/* The surface at (x, y), as it would go on away from the direction (dx, dy). */
DwSurface dw_guess_onwards (const DwField *field, const DwScene *scene, int x,
                            int y, int dx, int dy);

static inline float
dw_highlight_level (DwColor color)
{
  return 0.5f * (dw_max (color.r, dw_max (color.g, color.b)) +
                 dw_color_luminance (color));
}
