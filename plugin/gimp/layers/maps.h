/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Maps: passes with fewer pixels than the picture, which an effect gets at
 * their own size and enlarges with care. One that was imported is stretched: it
 * fills its layer with repeated pixels, so that it stays in place when the
 * image is cropped or turned. One that was opened as a layer is loose. */
#pragma once

#include "gimp/layers/tree.h"

/* Whether the layer is a loose map. If so, `frame` is set as for its pass. */
gboolean dw_map_is_loose (const DwTree *tree, const DwTreeLayer *layer,
                          DwInsets *frame);

/* Whether it is stretched, or has a file and has been scaled since. */
gboolean dw_map_has_own_size (const DwTree *tree, const DwTreeLayer *layer);

/* The file's pixels that show in `pass`, which is such a layer's window,
 * upright. NULL if they are lost. A note tells what scaling has done to them.
 */
DwPass *dw_map_recover (const DwTree *tree, const DwTreeLayer *layer,
                        const DwPass *pass, GPtrArray *notes);

/* The same from the file alone, and without a note. */
DwPass *dw_map_cut_from_file (const DwTree *tree, const DwTreeLayer *layer,
                              const DwPass *pass);

/* That note, for a layer that was not imported. */
void dw_map_note_blur (const DwTreeLayer *layer, GPtrArray *notes);

/* Whether the image has been enlarged beyond the pixels of its render. */
gboolean dw_map_has_original (const DwTree *tree, const DwTreeLayer *depth);

/* One of those pixels from each block of `pass`, which is a window, upright. */
DwPass *dw_map_reduce (const DwTree *tree, const DwTreeLayer *depth,
                       const DwPass *pass, GError **error);
