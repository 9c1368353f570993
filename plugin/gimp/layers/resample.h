/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Colours at another size, as Scale Image makes them by default. */
#pragma once

#include "effects/effect.h"

/* Fills `area` of the band from `source` of a colour pass; NULL is all of
 * either. `to_pass` leads from the band's pixel coordinates to the pass's. */
void dw_resample_colors (const DwPass *pass, const GeglRectangle *source,
                         const GeglMatrix3 *to_pass, GeglSamplerType method,
                         const DwBand *band, const GeglRectangle *area);
