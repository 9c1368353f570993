/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/shapes/shapes.h"

#include "core/memory.h"
#include "effects/tone/letters/letters.h"
#include "effects/tone/light/shade.h"

gboolean
dw_tones_lay (DwTones *tones, DwToneKeys *keys, const DwScene *scene,
              GPtrArray *notes, DwJob *job, GError **error)
{
  const DwScene      *source = dw_tone_source (scene);
  const size_t        size = dw_scene_size (source);
  g_autofree float   *shade = dw_shade_find (keys, scene, notes, job, error);
  g_autofree guint8  *erased = g_malloc0 (size);
  g_autofree DwColor *colors = g_memdup2 (
      source->albedo ? source->albedo : source->color, size * sizeof (DwColor));

  if (!shade)
    return FALSE;

  g_autoptr (DwLetters) letters =
      dw_letters_lift (keys, source, colors, erased, job, error);

  for (int i = 0; i < keys->levels; i++)
    {
      dw_resolve (&keys->percent[i], 10.0f + 20.0f * (float) i);
      tones->coverage[i + 1] = keys->percent[i] / 100.0f;
    }
  tones->coverage[DW_LEVEL_SOLID] = 1.0f;
  dw_resolve (&keys->white, 0.3f);
  dw_resolve (&keys->black, 0.75f);
  tones->mixes = g_new (DwLevelMix, dw_scene_size (scene));
  if (dw_tone_is_cel (keys))
    tones->colors = g_new (DwColor, dw_scene_size (scene));
  for (int y = 0; y < scene->height; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i =
            dw_scene_index (source, x * source->width / scene->width,
                            y * source->height / scene->height);
        const float dark = dw_darkness (colors[i]);
        int         level = (int) dw_clamp (
                    dw_max (1 + (float) keys->levels * (dark - keys->white) /
                                    (keys->black - keys->white),
                            0.0f) +
                        keys->shadows * roundf (shade[i]),
                    0.0f, (float) keys->levels);

        if (dark > keys->black)
          level = DW_LEVEL_SOLID;
        if (dw_is_sky (source->depth[i]))
          level = DW_LEVEL_PAPER;
        tones->mixes[dw_scene_index (scene, x, y)] =
            (DwLevelMix){ level, level };
        if (tones->colors)
          tones->colors[dw_scene_index (scene, x, y)] = colors[i];
      }
  return letters && dw_letters_stamp (letters, scene, tones, job, error);
}

void
dw_tones_clear (DwTones *tones)
{
  g_free (tones->mixes);
  g_free (tones->colors);
}
