/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lettering and other fine marks, which a screen would drown. */
#pragma once

#include "effects/tone/tones.h"

typedef struct DwLetters DwLetters;

/* `colors` holds the local colour of each pixel of `source`. The marks are
 * painted out of it, in the colour of the ground that they stand on. `erased`
 * starts as zeros, and is set for those pixels. Their shapes are taken from
 * `render`, which `source` is a copy of, perhaps a smaller one. */
DwLetters *dw_letters_lift (const DwToneKeys *keys, const DwScene *source,
                            const DwScene *render, DwColor *colors,
                            guint8 *erased, DwJob *job, GError **error);
void       dw_letters_free (DwLetters *letters);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwLetters, dw_letters_free)

/* Draws them into the finished tones, sharp at the size of `scene`. */
gboolean dw_letters_stamp (const DwLetters *letters, const DwScene *scene,
                           DwTones *tones, DwJob *job, GError **error);
