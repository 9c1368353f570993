/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A file's pass as a layer, where its picture lies on today's canvas. */
#pragma once

#include "gimp/import/tagged-file.h"
#include "gimp/layers/tree.h"

/* Refuses a pass that has not the shape of the canvas that it is to fill, and
 * with `colors_exactly` a picture that has not its size. */
gboolean dw_placing_check (const DwPass *pass, DwRole role,
                           const DwCanvas *filled, gboolean colors_exactly,
                           GError **error);

/* From a canvas's pixel coordinates to those of a pass that fills `filled`. */
GeglMatrix3 dw_placing_matrix (const DwCanvas *canvas, const DwCanvas *filled,
                               const DwPass *pass);

/* A loose layer of the part that shows on the canvas `now`. A pass of data may
 * be reduced on the way. */
int dw_placing_make_layer (const DwImageInfo *image, const DwCanvas *filled,
                           const DwCanvas *now, DwTaggedPass *entry,
                           const char *name, GPtrArray *notes, GError **error);
