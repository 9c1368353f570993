/* Sums on a result's pixels before they become a layer. `shares` is the
 * selection in the band's area, or NULL if all is selected. */
#pragma once

#include "effects/effect.h"

gboolean dw_band_is_opaque (const DwBand *band);
gboolean dw_band_is_grey (const DwBand *band);

void dw_band_fade (const DwBand *band, const float *shares);

/* Brings colours within 0..1, for an integer layer, by trading them for alpha,
 * so that the canvas stays the same. */
void dw_band_fit_range (const DwBand *band, DwBlend blend,
                        const DwScene *scene);

/* Lays the band on a picture that is `width` pixels wide. */
void dw_lay_on (DwColor *canvas, int width, const DwBand *band,
                const float *shares, DwBlend blend);
