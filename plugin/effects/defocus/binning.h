/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Bins one block's pixels by layer, as splats: a splat is a cell's worth of one
 * surface. The more blurred layers are downsampled here, with a box filter. */
#pragma once

#include "effects/defocus/inpaint.h"
#include "effects/defocus/sprites.h"

#define DW_BLOCK 64 /* pixels a side; its splats can be counted in 16 bits */

#define DW_LIGHT_PADDING 5

/* Splats that stand side by side and blur alike. */
typedef struct
{
  guint16 first; /* in the block's lights */
  guint16 psf;
  guint8  x, y; /* in cells, from the block's corner */
  guint8  count;
} DwSplatRun;

/* What a block has in one layer. */
typedef struct
{
  guint16 first, count; /* its runs, from top to bottom */
  guint8  has_sprites;
} DwLayerBin;

typedef struct
{
  DwLight    *memory; /* of the next three */
  DwLight    *lights; /* DW_LIGHT_PADDING more can be read on each side */
  DwSplatRun *runs;

  /* Lights whose first channel is the transparent part of their cover. NULL if
   * all is opaque. */
  DwLight *transparencies;

  DwLayerBin bins[DW_N_LAYERS];
  DwSprite  *sprites;
  int        n_sprites;
} DwBlock;

/* One thread's block in the making. Free it with g_free. */
typedef struct DwBinner DwBinner;

DwBinner *dw_binner_new (const DwBlur *blur);

/* Begins the block whose corner is at pixel (left, top). */
void dw_binner_start (DwBinner *binner, int left, int top);

/* Pixels come row by row, and may have two surfaces at most. */
void dw_binner_add (DwBinner *binner, int x, int y, DwSurface surface,
                    float cover);

/* The same for pixels side by side, each with its whole cover. */
void dw_binner_add_row (DwBinner *binner, int x, int y, const DwColor *colors,
                        const float *radii, int count);

/* Adds a share of a pixel's colour. FALSE if the block has no room for it. */
gboolean dw_binner_add_sprite (DwBinner *binner, int x, int y,
                               DwSurface surface, float share);

gboolean dw_binner_finish (DwBinner *binner, DwBlock *block, GError **error);
