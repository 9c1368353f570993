/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From the tones and their pattern to the pixels of each layer. */
#pragma once

#include "effects/tone/hatch/hatch.h"
#include "effects/tone/screen/screen.h"

#define DW_MOST_TONE_PARTS (DW_MOST_LEVELS + 1)

typedef struct
{
  DwToneKeys  keys; /* first, since the table's offsets are into it */
  DwScene    *page; /* the scene with its coarse `original`, for hatching */
  DwTones     tones;
  DwScreen   *screen;
  DwHatching *hatching; /* NULL for the other patterns */
  GPtrArray  *notes;

  /* As in DwProduct. */
  guint8     *paper_shape;
  const char *parts[DW_MOST_TONE_PARTS + 1];
  char       *part_names[DW_MOST_TONE_PARTS];
} DwTone;

static inline gboolean
dw_tone_is_gradation (const DwToneKeys *keys)
{
  return keys->gradation && keys->pattern != DW_PATTERN_HATCH &&
         !dw_tone_is_cel (keys);
}

/* Solid black lies on top, and then the tones from the darkest. */
static inline int
dw_tone_part_level (const DwToneKeys *keys, int part)
{
  return part == 0 ? DW_LEVEL_SOLID : keys->levels + 1 - part;
}

/* Whether every alpha is 0 or 1. A reduced preview shows their mean. */
static inline gboolean
dw_tone_is_bilevel (const DwToneKeys *keys, const DwScene *scene)
{
  return keys->bilevel && dw_scene_reduction (scene) >= 1.0;
}

void dw_tone_paint (const void *state, const DwScene *scene,
                    const DwBand *band);
