/* Blurs one layer's points into one tile. */
#pragma once

#include "effects/defocus/points.h"

/* Cells beside a tile's rows: a border, and room for taps that add nothing. */
#define DW_SCATTER_SLACK 16

typedef struct
{
  int start, end;
} DwSpan;

/* One thread's cells: those of the tile, and a border for enlarging them. */
typedef struct
{
  const DwBlur   *blur;
  const DwPoints *points;
  GeglRectangle   tile;

  /* Light becomes transparency, in its first channel. */
  gboolean of_clear;

  int      level;
  DwLight *memory, *cells;
  DwSpan   spans[DW_TILE_HEIGHT + 2]; /* each row's cells that are not zero */
  DwLight  mixed[DW_TILE_WIDTH / 2 + 2], enlarged[DW_TILE_WIDTH];
} DwScatter;

void dw_scatter_init (DwScatter *scatter, const DwBlur *blur,
                      const DwPoints *points);
void dw_scatter_clear (DwScatter *scatter);

/* How many pixels outside a tile a layer's points may lie and still reach it.
 */
int dw_scatter_reach (const DwBlur *blur, int layer);

/* Replaces the layer before. FALSE if this one does not reach the tile. */
gboolean dw_scatter_layer (DwScatter *scatter, int layer);

/* The same for the layer's lamps. */
gboolean dw_scatter_lamps (DwScatter *scatter, const DwField *field, int layer);

/* One of the tile's rows, at full size. Only the pixels in `span` are set. */
const DwLight *dw_scatter_row (DwScatter *scatter, int y, DwSpan *span);
