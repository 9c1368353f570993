/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where the light does not reach. */
#pragma once

#include "effects/tone/tones.h"

/* The passes that these keys ask for. */
DwNeeds dw_shade_needs (const DwToneKeys *keys);

/* For each pixel of dw_tone_source: 0 in light and on the sky, 1 in shadow, and
 * the share in shadow on a border. The shapes are smooth, and free of what a
 * bump map or noise would add. Resolves the keys of the light. Use g_free. */
float *dw_shade_find (DwToneKeys *keys, const DwScene *scene, GPtrArray *notes,
                      DwJob *job, GError **error);
