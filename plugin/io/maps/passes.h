/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An archive's arrays, and a picture's halves, as the passes of a file. */
#pragma once

#include "io/source.h"

/* Lists the arrays in the bytes of the source's raster, and gives them their
 * roles. */
gboolean dw_contents_list_arrays (DwContents *contents, GPtrArray *notes,
                                  GError **error);

const DwRaster *dw_contents_array (const DwContents *contents,
                                   const DwFilePass *pass);

/* Adds what a NumPy map's names say of it as depth, without the role's prefix.
 */
void dw_contents_array_keys (const DwContents *contents, const DwFilePass *pass,
                             DwSettings *keys);

/* Makes two passes of a plain picture that shows its depth beside it. */
gboolean dw_contents_split (DwContents *contents, GPtrArray *notes,
                            GError **error);

/* Crops what was read from the whole picture to the listed half. */
void dw_contents_crop_half (const DwContents *contents,
                            const DwFilePass *listed, DwPass *pass);
