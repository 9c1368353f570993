/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pen strokes that follow the form. */
#pragma once

#include "effects/tone/tones.h"

typedef struct DwHatching DwHatching;

/* Each tone adds a set of strokes, which also covers the darker tones. Takes
 * the progress to 0.7. */
DwHatching *dw_hatching_new (DwToneKeys *keys, const DwTones *tones,
                             const DwScene *scene, DwJob *job, GError **error);
void        dw_hatching_free (DwHatching *hatching);

#define DW_ALL_STROKES 0

/* Sets the alpha of the band's pixels to the ink of the strokes that tone
 * `level` adds, or of DW_ALL_STROKES. Solid black is not its job. */
void dw_hatching_paint (const DwHatching *hatching, int level,
                        const DwBand *band);
