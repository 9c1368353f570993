/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Moves pixels between layers and arrays. `profile` is the name of the image's
 * colour profile, or NULL for sRGB. */
#pragma once

#include "gimp/adapter/adapter.h"
#include "gimp/frame/canvas.h"

/* The layer's pixels in image coordinates, and `outside` around them. */
DwPass *dw_pixels_read (const DwImageInfo *image, const DwLayerInfo *layer,
                        const Babl *format, float outside, GError **error);

/* Likewise for a layer's `mask`, or a channel: its shares, and 0 around them.
 */
DwPass *dw_pixels_read_shares (const DwImageInfo *image, DwLayerInfo layer,
                               int mask, GError **error);

/* The same as DwColors. */
DwPass *dw_pixels_read_color (const DwImageInfo *image, const char *profile,
                              const DwLayerInfo *layer, GError **error);

/* Whether converting the pass's numbers to the image's profile, as if they were
 * colours, would have changed them. Greys outlast one with sRGB's curve. */
gboolean dw_pixels_feel_profile (const DwImageInfo *image, const DwPass *pass);

/* dw_band_fit_range, for the range of the image's layers. */
gboolean dw_pixels_fit_range (const DwImageInfo *image, const char *profile,
                              const DwBand *band, DwBlend blend, DwScene *scene,
                              GError **error);

/* These fill a new, clear layer, and may spoil the band. Colours are dithered
 * in an 8-bit image; numbers are stored as they are. Given the `canvas` that it
 * fills, the layer gets a fingerprint. */
void dw_pixels_write_color (const DwImageInfo *image, const char *profile,
                            int layer, const DwBand *band,
                            const DwCanvas *canvas);
void dw_pixels_write_numbers (int layer, const DwBand *band,
                              const DwCanvas *canvas);

/* The selection or a saved one, in `area`. Free it with g_free. */
float *dw_pixels_read_mask (GeglBuffer *mask, const GeglRectangle *area,
                            GError **error);

/* Writes the band's grey into a mask or channel whose corner is at `place`. */
gboolean dw_pixels_write_mask (int mask, const GeglRectangle *place,
                               const DwBand *band, GError **error);

/* The value of a tag's `transfer` that reads numbers written so. */
const char *dw_pixels_transfer_name (const DwImageInfo *image);
