/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pixels of an island, and those round it. */
#pragma once

#include "effects/common/lettering/islands.h"

typedef enum
{
  DW_SPOT_OPEN, /* on the other side of the island's level */
  DW_SPOT_ISLAND,
  DW_SPOT_RIVAL, /* on its side of the level, but apart from it */
  DW_SPOT_BLOCKED,
} DwSpotKind;

typedef struct
{
  guint8 kind;     /* DwSpotKind */
  guint8 distance; /* from the island, in a king's moves, and at most 255 */
} DwSpot;

/* It may overhang the picture, and is blocked there. Start from zeros; it can
 * be filled many times. */
typedef struct
{
  int     left, top, width, height;
  DwSpot *spots;
  int    *stack;
  int     room;
} DwPatch;

/* It reaches `margin` pixels, at least 2, beyond the island. */
void dw_patch_fill (DwPatch *patch, const DwPaint *paint,
                    const DwIsland *island, int margin);
void dw_patch_clear (DwPatch *patch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwPatch, dw_patch_clear)

/* For a spot that is not blocked. */
static inline size_t
dw_patch_pixel (const DwPatch *patch, const DwScene *scene, int x, int y)
{
  return dw_scene_index (scene, patch->left + x, patch->top + y);
}
