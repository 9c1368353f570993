/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From the tones and their pattern to the pixels of each layer. */
#pragma once

#include "effects/tone/hatch/hatch.h"
#include "effects/tone/screen/screen.h"

typedef struct
{
  DwToneKeys  keys; /* first, since the table's offsets are into it */
  DwTones     tones;
  DwScreen   *screen;
  DwHatching *hatching; /* NULL for the other patterns */
  GPtrArray  *notes;
} DwTone;

void dw_tone_paint (const void *state, const DwScene *scene,
                    const DwBand *band);
