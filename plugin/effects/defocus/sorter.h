/* One thread's block in the making: takes pixels row by row, and sorts
 * them by layer. */
#pragma once

#include "effects/defocus/guess.h"
#include "effects/defocus/points.h"

/* Free it with g_free. */
typedef struct DwSorter DwSorter;

DwSorter *dw_sorter_new (const DwBlur *blur);

/* Begins the block whose corner is at pixel (left, top). */
void dw_sorter_start (DwSorter *sorter, int left, int top);

/* A pixel may have two surfaces at most. */
void dw_sorter_add (DwSorter *sorter, int x, int y, DwSurface surface,
                    float cover);

/* The same for pixels side by side, each with its whole cover. */
void dw_sorter_add_row (DwSorter *sorter, int x, int y, const DwColor *colors,
                        const float *radii, int count);

/* Adds a share of a pixel's colour. FALSE if the block has no room for it. */
gboolean dw_sorter_add_lamp (DwSorter *sorter, int x, int y, DwSurface surface,
                             float share);

/* FALSE if there is no memory. */
gboolean dw_sorter_finish (DwSorter *sorter, DwBlock *block);
