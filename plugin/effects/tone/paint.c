/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/paint.h"

#include "effects/common/colors.h"

typedef struct
{
  const DwTone *tone;
  gboolean      is_bilevel;
  DwColor       color;
  int           level; /* of the part that is painted */
} Painting;

static inline float
other_share (const Painting *work, DwLevelMix mix)
{
  return work->is_bilevel ? 0.0f : (float) mix.share / 255.0f;
}

static inline float
level_share (const Painting *work, DwLevelMix mix, int level)
{
  const float other = other_share (work, mix);

  return (mix.level == level ? 1.0f - other : 0.0f) +
         (mix.other == level ? other : 0.0f);
}

static inline const DwLevelMix *
mixes_at (const Painting *work, const DwScene *scene, int x, int y)
{
  return work->tone->tones.mixes + dw_scene_index (scene, x, y);
}

static gboolean
has_border (const Painting *work, const DwLevelMix *mixes, int count)
{
  for (int i = 0; !work->is_bilevel && i < count; i++)
    if (mixes[i].share > 0)
      return TRUE;
  return FALSE;
}

static inline DwColor
ink_pixel (const Painting *work, float ink)
{
  return dw_with_alpha (work->color, work->is_bilevel ? (float) (ink >= 0.5f)
                                                      : work->color.a * ink);
}

static void
put_ink (const Painting *work, const float *ink, int count, DwColor *pixels)
{
  for (int i = 0; i < count; i++)
    pixels[i] = ink_pixel (work, ink[i]);
}

/* The pattern of each pixel's own level, or of the other one. */
static void
print_levels (const Painting *work, const DwLevelMix *mixes, gboolean of_other,
              int x, int y, int count, float *ink)
{
  const float *coverages = work->tone->tones.coverage;
  float        coverage[DW_SPAN] = { 0 };

  for (int i = 0; i < count; i++)
    coverage[i] = coverages[of_other && mixes[i].share > 0 ? mixes[i].other
                                                           : mixes[i].level];
  dw_screen_print (work->tone->screen, x, y, count, coverage, ink);
}

static void
paint_screened (const void *state, const DwScene *scene, int x, int y,
                int count, DwColor *pixels)
{
  const Painting   *work = state;
  const DwLevelMix *mixes = mixes_at (work, scene, x, y);
  float             ink[DW_SPAN], other[DW_SPAN];

  print_levels (work, mixes, FALSE, x, y, count, ink);
  if (has_border (work, mixes, count))
    {
      print_levels (work, mixes, TRUE, x, y, count, other);
      for (int i = 0; i < count; i++)
        ink[i] = dw_mix (ink[i], other[i], other_share (work, mixes[i]));
    }
  put_ink (work, ink, count, pixels);
}

static float
sky_coverage (const DwTone *tone)
{
  switch (tone->keys.sky)
    {
    case DW_SKY_LIGHT:
      return tone->tones.coverage[1];
    case DW_SKY_DARK:
      return tone->tones.coverage[tone->keys.levels];
    default:
      return tone->keys.sky == DW_SKY_BLACK ? 1.0f : 0.0f;
    }
}

typedef struct
{
  const DwTone  *tone;
  const DwScene *scene;
} Gradation;

static float
gradation_at (int x, int y, gconstpointer data)
{
  const Gradation *gradation = data;
  const DwScene   *scene = gradation->scene;
  const size_t     i = dw_scene_clamped_index (scene, x, y);

  if (gradation->tone->keys.sky != DW_SKY_AS_PICTURED &&
      dw_is_sky (scene->depth[i]))
    return sky_coverage (gradation->tone);
  return dw_darkness (scene->color[i]) * dw_sat (scene->color[i].a);
}

static void
paint_gradation (const void *state, const DwScene *scene, int x, int y,
                 int count, DwColor *pixels)
{
  const Painting *work = state;
  float           coverage[DW_SPAN], ink[DW_SPAN];

  dw_screen_sample (work->tone->screen, x, y, count, gradation_at,
                    &(Gradation){ work->tone, scene }, coverage);
  dw_screen_print (work->tone->screen, x, y, count, coverage, ink);
  put_ink (work, ink, count, pixels);
}

/* The colours end where the paper does, as the picture has no others. */
static void
paint_cel (const void *state, const DwScene *scene, int x, int y, int count,
           DwColor *pixels)
{
  const Painting *work = state;
  const DwTone   *tone = work->tone;
  const size_t    first = dw_scene_index (scene, x, y);

  for (size_t i = first; i < first + count; i++)
    {
      const float alpha = dw_sat (scene->color[i].a);
      const float share = tone->paper_shape
                              ? (float) tone->paper_shape[i] / 255.0f
                              : (float) (alpha > 0.0f);

      *pixels++ =
          dw_with_alpha (tone->tones.colors[i],
                         work->is_bilevel ? share * (float) (alpha > 0.0f)
                                          : dw_min (share, alpha));
    }
}

/* The pixels come with the alpha of their strokes. */
static void
paint_strokes (const void *state, const DwScene *scene, int x, int y, int count,
               DwColor *pixels)
{
  for (int i = 0; i < count; i++)
    pixels[i] = ink_pixel (state, pixels[i].a);
}

/* Likewise, and solid black lies over them. */
static void
paint_hatched (const void *state, const DwScene *scene, int x, int y, int count,
               DwColor *pixels)
{
  const Painting   *work = state;
  const DwLevelMix *mixes = mixes_at (work, scene, x, y);

  for (int i = 0; i < count; i++)
    {
      const float solid =
          ink_pixel (work, level_share (work, mixes[i], DW_LEVEL_SOLID)).a;

      pixels[i] = ink_pixel (work, pixels[i].a);
      pixels[i].a += solid * (1.0f - pixels[i].a);
    }
}

/* One level's pattern, all over the page. */
static void
paint_sheet (const void *state, const DwScene *scene, int x, int y, int count,
             DwColor *pixels)
{
  const Painting *work = state;
  float           coverage[DW_SPAN] = { 0 }, ink[DW_SPAN];

  for (int i = 0; i < count; i++)
    ink[i] = coverage[i] = work->tone->tones.coverage[work->level];
  if (work->level != DW_LEVEL_SOLID)
    dw_screen_print (work->tone->screen, x, y, count, coverage, ink);
  put_ink (work, ink, count, pixels);
}

/* On a border, the upper layer hides some of the lower. The lower one's mask
 * makes up for that, or a pale seam would show. */
static void
paint_area (const void *state, const DwScene *scene, int x, int y, int count,
            DwColor *pixels)
{
  const Painting   *work = state;
  const DwLevelMix *mixes = mixes_at (work, scene, x, y);
  float             upper[DW_SPAN] = { 0 }, ink[DW_SPAN];

  for (int i = 0; i < count; i++)
    pixels[i] =
        dw_with_alpha (work->color, level_share (work, mixes[i], work->level));
  if (work->level == DW_LEVEL_SOLID || !has_border (work, mixes, count))
    return;

  for (int i = 0; i < count; i++)
    if (mixes[i].share > 0 &&
        MAX (mixes[i].level, mixes[i].other) > work->level)
      upper[i] =
          work->tone->tones.coverage[MAX (mixes[i].level, mixes[i].other)];
  dw_screen_print (work->tone->screen, x, y, count, upper, ink);
  for (int i = 0; i < count; i++)
    if (pixels[i].a > 0.0f)
      pixels[i].a /= 1.0f - ink_pixel (work, ink[i]).a * (1.0f - pixels[i].a);
}

static DwSpanShader
whole_shader (const DwTone *tone)
{
  if (tone->tones.colors)
    return paint_cel;
  return dw_tone_is_gradation (&tone->keys) ? paint_gradation : paint_screened;
}

void
dw_tone_paint (const void *state, const DwScene *scene, const DwBand *band)
{
  const DwTone  *tone = state;
  const gboolean is_whole = band->picture == 0;
  const Painting work = {
    tone, dw_tone_is_bilevel (&tone->keys, scene), tone->keys.color,
    is_whole ? DW_ALL_STROKES
             : dw_tone_part_level (&tone->keys, ABS (band->picture) - 1)
  };
  DwSpanShader shader = is_whole ? whole_shader (tone) : paint_sheet;

  if (band->picture < 0)
    shader = paint_area;
  else if (tone->hatching && work.level != DW_LEVEL_SOLID)
    {
      dw_hatching_paint (tone->hatching, work.level, band);
      shader = is_whole ? paint_hatched : paint_strokes;
    }
  dw_band_fill (band, scene, shader, &work);
}
