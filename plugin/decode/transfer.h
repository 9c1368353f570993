/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Getting a file's own numbers back from a layer.
 *
 * GIMP converts what it opens as a layer to the image's precision and curve,
 * as if it were colour. Reading the layer as linear, or as sRGB, undoes that;
 * nothing records which, but a file's codes show in only one of the two. */
#pragma once

#include "core/scene/pass.h"

/* A stored number in the given reading. */
double dw_transfer_read (const DwPass *pass, DwTransfer reading, double stored);

/* The reverse: what the pass stores for a number of that reading. */
double dw_transfer_store (const DwPass *pass, DwTransfer reading,
                          double number);

/* The coarsest kind of number that the first channel lands on in this
 * reading, beyond chance. DW_STORAGE_FLOAT if it shows none. */
DwStorage dw_transfer_find_grid (const DwPass *pass, DwTransfer reading);

/* `given` unless that is DW_AUTO; else the reading that the pass's origin or
 * its codes prove; else DW_AUTO. */
int dw_transfer_prove (const DwPass *pass, int given);

/* The likelier reading, for when nothing proves one. */
DwTransfer dw_transfer_presume (const DwPass *pass);

/* The given or proven reading, else the likelier. */
DwTransfer dw_transfer_resolve (const DwPass *pass, int given);

/* The file's number in the first channel; NaN where the pass is transparent. */
static inline float
dw_transfer_number (const DwPass *pass, DwTransfer reading, size_t index)
{
  if (dw_pass_is_transparent (pass, index))
    return NAN;
  return (float) dw_transfer_read (pass, reading, *dw_pass_pixel (pass, index));
}

static inline DwTransfer
dw_transfer_other (DwTransfer transfer)
{
  return transfer == DW_TRANSFER_SRGB ? DW_TRANSFER_LINEAR : DW_TRANSFER_SRGB;
}

/* Rewrites the pass's colour channels in the given reading. */
gboolean dw_transfer_apply (DwPass *pass, DwTransfer reading, DwJob *job,
                            GError **error);
