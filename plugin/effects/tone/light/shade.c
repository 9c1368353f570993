/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/light/shade.h"

#include "core/memory.h"

DwNeeds
dw_shade_needs (const DwToneKeys *keys)
{
  return (DwNeeds){ .optional = DW_ROLE_BIT (DW_ROLE_SHADOW) };
}

float *
dw_shade_find (DwToneKeys *keys, const DwScene *scene, GPtrArray *notes,
               DwJob *job, GError **error)
{
  const DwScene *source = dw_tone_source (scene);
  float *shade = dw_alloc (dw_scene_size (source), sizeof *shade, error);

  for (size_t i = 0; shade && i < dw_scene_size (source); i++)
    shade[i] = source->shadow ? 1.0f - source->shadow[i] : 0.0f;
  return shade;
}
