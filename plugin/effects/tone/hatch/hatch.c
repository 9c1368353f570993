/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/hatch/hatch.h"

struct DwHatching
{
  int count;
};

DwHatching *
dw_hatching_new (DwToneKeys *keys, const DwTones *tones, const DwScene *scene,
                 DwJob *job, GError **error)
{
  return g_new0 (DwHatching, 1);
}

void
dw_hatching_free (DwHatching *hatching)
{
  g_free (hatching);
}

void
dw_hatching_paint (const DwHatching *hatching, int level, const DwBand *band)
{
  for (size_t i = 0; i < dw_band_size (band); i++)
    band->pixels[i].a = 0.0f;
}
