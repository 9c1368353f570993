/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scattering (splatting): adds each splat's PSF to one layer of a tile. A large
 * PSF writes only its rim, and a prefix sum fills it in, as in Kosloff, Tao and
 * Barsky, "Depth of Field Postprocessing for Layered Scenes Using Constant-Time
 * Rectangle Spreading", 2009. We sum along rows alone, so any shape will do. */
#pragma once

#include "effects/defocus/splats.h"

typedef enum
{
  DW_SCATTER_COLOR,
  DW_SCATTER_TRANSPARENCY, /* in the first channel */
  DW_SCATTER_SPRITES,
} DwScatterPass;

typedef struct
{
  int start, end;
} DwSpan;

/* One thread's cells: those of the tile, and a border for enlarging them. */
typedef struct
{
  const DwBlur   *blur;
  const DwSplats *splats;
  GeglRectangle   tile;
  DwScatterPass   pass;
  int             level;
  int      zone; /* of the aperture, for the block in hand; 0 is on the axis */
  DwLight *memory, *cells;
  DwSpan   spans[DW_TILE_HEIGHT + 2]; /* each row's cells that are not zero */
  DwLight  mixed[DW_TILE_WIDTH / 2 + 2], enlarged[DW_TILE_WIDTH];
} DwScatter;

/* Free its `memory` afterwards. */
void dw_scatter_init (DwScatter *scatter, const DwSplats *splats);

/* Replaces the layer before. FALSE if this one does not reach the tile. */
gboolean dw_scatter_layer (DwScatter *scatter, int layer, DwScatterPass pass);

/* One of the tile's rows, at full size. Only the pixels in `span` are set. */
const DwLight *dw_scatter_row (DwScatter *scatter, int y, DwSpan *span);
