/* A lens sees past a surface only within that surface's own blur of its edge.
 * Elsewhere, a fold in the surface must not let the background through. */
#pragma once

#include "effects/defocus/field.h"

/* Sets the last layer that may show at each of the tile's pixels, in rows of
 * DW_TILE_WIDTH. Returns the last of them all. */
int dw_find_last_layers (const DwBlur *blur, const DwField *field,
                         GeglRectangle tile, guint8 *last_layers);
