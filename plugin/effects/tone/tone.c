/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Screentone, solid blacks and hatching. The scene becomes flat shapes
 * (shapes/, with light/ and letters/), which get a pattern (screen/, hatch/).
 */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "effects/tone/light/shade.h"
#include "effects/tone/paint.h"
#include "effects/tone/shapes/shapes.h"

static DwNeeds
needs (const void *state)
{
  const DwTone *tone = state;
  DwNeeds       wanted = dw_shade_needs (&tone->keys);

  wanted.required |= DW_ROLE_BIT (DW_ROLE_DEPTH) | DW_ROLE_BIT (DW_ROLE_COLOR);
  wanted.optional |= DW_ROLE_BIT (DW_ROLE_ALBEDO) |
                     DW_ROLE_BIT (DW_ROLE_MATERIAL) |
                     DW_ROLE_BIT (DW_ROLE_NORMAL);
  wanted.traces = TRUE;
  wanted.from_original = wanted.required | wanted.optional;
  return wanted;
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  DwTone     *tone = state;
  DwToneKeys *keys = &tone->keys;

  tone->notes = g_ptr_array_new_with_free_func (g_free);
  tone->screen = dw_screen_new (keys, scene, tone->notes, error);
  if (!tone->screen ||
      !dw_tones_lay (&tone->tones, keys, scene, tone->notes, job, error))
    return FALSE;
  if (keys->pattern != DW_PATTERN_HATCH)
    return TRUE;

  tone->hatching = dw_hatching_new (keys, &tone->tones, scene, job, error);
  return tone->hatching != NULL;
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  const DwTone *tone = state;

  return (DwProduct){ .paper = tone->keys.paper, .notes = tone->notes };
}

static void
clear (void *state)
{
  DwTone *tone = state;

  dw_tones_clear (&tone->tones);
  g_clear_pointer (&tone->screen, dw_screen_free);
  g_clear_pointer (&tone->hatching, dw_hatching_free);
  g_clear_pointer (&tone->notes, g_ptr_array_unref);
}

const DwEffect dw_tone_effect = {
  .name = "tone",
  .title = N_ ("Tone"),
  .menu_label = N_ ("Tone…"),
  .blurb = N_ ("Lay screentone, solid blacks or hatching in a few flat shapes"),
  .menu_group = DW_MENU_INK,
  .params = dw_tone_params,
  .state_size = sizeof (DwTone),
  .needs = needs,
  .prepare = prepare,
  .render = dw_tone_paint,
  .describe = describe,
  .presets = dw_tone_presets,
  .clear = clear,
};
