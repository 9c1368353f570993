/* The points of light that a lens sees, in square blocks, sorted by layer. */
#pragma once

#include "effects/defocus/lamps.h"

#define DW_BLOCK 64

/* Points that stand side by side and blur alike. A point is a cell's worth of
 * one layer. */
typedef struct
{
  guint16 first; /* in the block's lights */
  guint16 stamp;
  guint8  x, y; /* in cells, from the block's corner */
  guint8  count;
} DwStretch;

/* A block's stretches in one layer, from top to bottom. */
typedef struct
{
  guint16 first, count;
} DwPointRun;

typedef struct
{
  DwLight   *lights; /* owns the next two */
  DwStretch *stretches;

  /* Lights whose first channel is the transparent part of their cover. NULL if
   * all is opaque. */
  DwLight *clears;

  DwPointRun runs[DW_N_LAYERS];
  DwLamp    *lamps;
  int        n_lamps;
} DwBlock;

typedef struct
{
  GeglRectangle grid; /* in blocks; it passes the picture's edges */
  DwBlock      *blocks;
} DwPoints;

/* The blocks that meet an area of pixels. */
GeglRectangle dw_blocks_in (GeglRectangle area);

gboolean dw_points_init (DwPoints *points, GeglRectangle grid,
                         const DwBlur *blur, const DwScene *scene,
                         const DwField *field, DwJob *job, GError **error);
void     dw_points_clear (DwPoints *points);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwPoints, dw_points_clear)

static inline const DwBlock *
dw_points_block (const DwPoints *points, int column, int row)
{
  return points->blocks + (size_t) (row - points->grid.y) * points->grid.width +
         (column - points->grid.x);
}
