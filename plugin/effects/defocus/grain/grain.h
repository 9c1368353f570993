/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gives blurred pixels as much noise as the blur took from them. A real lens
 * blurs before the sensor adds its noise, so a smooth background looks false.
 */
#pragma once

#include "effects/defocus/lens.h"
#include "effects/effect.h"

typedef struct DwGrain DwGrain;

/* `amount` multiplies the picture's own. NULL if that comes to none. Free it
 * with g_free. */
DwGrain *dw_grain_new (const DwScene *scene, const DwLens *lens, float amount);

gboolean dw_grain_add (const DwGrain *grain, const DwScene *scene,
                       const DwBand *region, DwJob *job, GError **error);
