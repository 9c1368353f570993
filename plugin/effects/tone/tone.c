/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Screentone, solid blacks and hatching. The scene becomes flat shapes
 * (shapes/, with light/ and letters/), which get a pattern (screen/, hatch/).
 */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "effects/tone/light/shade.h"
#include "effects/tone/paint.h"
#include "effects/tone/paper.h"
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
  wanted.unranked = DW_ROLE_BIT (DW_ROLE_MATERIAL);
  return wanted;
}

/* A layer keeps its label when its percentage changes, and so its paint. */
static void
list_parts (DwTone *tone)
{
  static const char *const labels[][DW_MOST_LEVELS] = {
    { "tone1", "tone2", "tone3", "tone4" },
    { "strokes1", "strokes2", "strokes3", "strokes4" },
  };
  const gboolean is_hatched = tone->keys.pattern == DW_PATTERN_HATCH;

  tone->parts[0] = "solid";
  tone->part_names[0] = g_strdup (_ ("Solid black"));
  for (int part = 1; part <= tone->keys.levels; part++)
    {
      const int level = dw_tone_part_level (&tone->keys, part);

      tone->parts[part] = labels[is_hatched][level - 1];
      tone->part_names[part] =
          is_hatched ? g_strdup_printf (_ ("Hatching %d"), level)
                     : g_strdup_printf (_ ("Tone %.3g%%"),
                                        100.0 * tone->tones.coverage[level]);
    }
}

static gboolean
prepare_layers (DwTone *tone, const DwScene *scene, DwJob *job, GError **error)
{
  DwToneKeys *keys = &tone->keys;

  if (keys->separate_tones && !dw_tone_is_gradation (keys) &&
      !dw_tone_is_cel (keys))
    list_parts (tone);
  if (keys->paper_shape == DW_PAPER_NONE)
    return TRUE;

  tone->paper_shape = dw_paper_shape_new (
      keys->paper_shape, dw_tone_is_bilevel (keys, scene), scene, job, error);
  return tone->paper_shape != NULL;
}

/* A whole factor keeps the anti-aliasing exact, which places the borders. */
static DwScene *
coarsen (DwToneKeys *keys, const DwScene *scene, DwJob *job, GError **error)
{
  const DwScene *source = dw_tone_source (scene);
  const float    zoom = (float) scene->height / (float) source->height;

  dw_resolve (&keys->detail,
              (float) (dw_scene_coarseness (source) * source->scale) * zoom);
  return dw_scene_coarsen (scene, keys->detail / zoom, job, error);
}

static gboolean
prepare (void *state, const DwScene *given, DwJob *job, GError **error)
{
  DwTone        *tone = state;
  DwToneKeys    *keys = &tone->keys;
  const DwScene *scene = tone->page = coarsen (keys, given, job, error);

  if (!scene)
    return FALSE;

  tone->notes = g_ptr_array_new_with_free_func (g_free);
  tone->screen = dw_screen_new (keys, scene, tone->notes, error);
  if (!tone->screen ||
      !dw_tones_lay (&tone->tones, keys, scene, dw_tone_source (given),
                     tone->notes, job, error) ||
      !prepare_layers (tone, scene, job, error))
    return FALSE;
  if (keys->pattern != DW_PATTERN_HATCH)
    {
      g_clear_pointer (&tone->page, dw_scene_unref);
      return TRUE;
    }

  tone->hatching = dw_hatching_new (keys, &tone->tones, scene, job, error);
  return tone->hatching != NULL;
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  const DwTone     *tone = state;
  const DwToneKeys *keys = &tone->keys;
  DwColor           paper = tone->paper_shape ? keys->paper : (DwColor){ 0 };

  if (keys->bilevel)
    paper.a = paper.a > 0.0f ? 1.0f : 0.0f;
  return (DwProduct){
    .paper = paper,
    .paper_shape = tone->paper_shape,
    .parts = tone->parts[0] ? tone->parts : NULL,
    .part_names = tone->part_names,
    .masked_parts = tone->hatching ? 1u : ~0u,
    .fits_pixels = keys->bilevel || keys->pattern != DW_PATTERN_FLAT,
    .notes = tone->notes,
  };
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwTone *tone = state;

  if (dw_tone_is_gradation (&tone->keys) || dw_tone_is_cel (&tone->keys))
    return g_strdup (_ ("The picture is white or transparent. Check which "
                        "layer or file is the colour."));

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    if (tone->tones.mixes[i].level != DW_LEVEL_PAPER)
      return g_strdup (_ ("Its tones are too light to print. Raise “tone1” and "
                          "the others."));
  return g_strdup (_ ("Everything is light enough to stay bare paper. Lower "
                      "“white”, or raise “local-color” or “shadows”."));
}

static void
clear (void *state)
{
  DwTone *tone = state;

  for (int i = 0; i < DW_MOST_TONE_PARTS; i++)
    g_clear_pointer (&tone->part_names[i], g_free);
  g_clear_pointer (&tone->paper_shape, g_free);
  dw_tones_clear (&tone->tones);
  g_clear_pointer (&tone->screen, dw_screen_free);
  g_clear_pointer (&tone->hatching, dw_hatching_free);
  g_clear_pointer (&tone->page, dw_scene_unref);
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
  .explain_empty = explain_empty,
  .makes_screens = TRUE,
  .presets = dw_tone_presets,
  .first_use = "bilevel=yes separate-tones=yes",
  .clear = clear,
};
