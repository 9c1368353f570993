/* SPDX-License-Identifier: GPL-3.0-or-later */
/* All that the lens sees, as splats in square blocks: each pixel's own surface,
 * a second one that is mixed into it or inpainted behind it, and sprites. */
#pragma once

#include "effects/defocus/binning.h"

typedef struct
{
  const DwCocMap *coc;
  GeglRectangle   area; /* whole blocks, in pixels; it passes the border */
  DwBlock        *blocks;
  int             n_dropped, n_collected; /* those between the two are ready */
  GError *error; /* the first that a thread met, while they are collected */
} DwSplats;

/* The whole blocks that come within `reach` of an area, all in pixels. */
GeglRectangle dw_blocks_around (GeglRectangle area, int reach);

gboolean dw_splats_init (DwSplats *splats, GeglRectangle area,
                         const DwCocMap *coc, GError **error);

/* Makes ready the blocks of these rows, which lie no higher than the last ones,
 * and frees those above. */
gboolean dw_splats_advance (DwSplats *splats, GeglRectangle rows, DwJob *job,
                            GError **error);
void     dw_splats_clear (DwSplats *splats);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwSplats, dw_splats_clear)

/* The block whose corner is at pixel (x, y). */
static inline const DwBlock *
dw_splats_block (const DwSplats *splats, int x, int y)
{
  const GeglRectangle area = splats->area;

  return splats->blocks +
         (size_t) (y - area.y) / DW_BLOCK * (area.width / DW_BLOCK) +
         (x - area.x) / DW_BLOCK;
}
