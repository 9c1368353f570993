/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/paint.h"

static void
paint_span (const void *state, const DwScene *scene, int x, int y, int count,
            DwColor *pixels)
{
  const DwTone     *tone = state;
  const size_t      first = dw_scene_index (scene, x, y);
  const DwLevelMix *mixes = tone->tones.mixes + first;
  float             coverage[DW_SPAN] = { 0 }, ink[DW_SPAN];

  for (int i = 0; i < count; i++)
    coverage[i] = tone->keys.gradation ? dw_darkness (scene->color[first + i])
                                       : tone->tones.coverage[mixes[i].level];
  dw_screen_print (tone->screen, x, y, count, coverage, ink);
  for (int i = 0; i < count; i++)
    {
      if (tone->hatching)
        ink[i] = mixes[i].level == DW_LEVEL_SOLID ? 1.0f : pixels[i].a;
      pixels[i] = tone->keys.color;
      pixels[i].a *= ink[i];
      if (tone->tones.colors)
        pixels[i] = tone->tones.colors[first + i];
    }
}

void
dw_tone_paint (const void *state, const DwScene *scene, const DwBand *band)
{
  const DwTone *tone = state;

  if (tone->hatching)
    dw_hatching_paint (tone->hatching, DW_ALL_STROKES, band);
  dw_band_fill (band, scene, paint_span, tone);
}
