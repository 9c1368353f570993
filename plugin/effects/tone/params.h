/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the user asks of Tone. Lengths are in the scene's pixels. */
#pragma once

#include "effects/effect.h"

#define DW_MOST_LEVELS 4

typedef enum
{
  DW_PATTERN_DOTS,
  DW_PATTERN_LINES,
  DW_PATTERN_CROSS,
  DW_PATTERN_NOISE,
  DW_PATTERN_HATCH,
  DW_PATTERN_FLAT,
} DwPattern;

typedef enum
{
  DW_SHADE_FROM_PASS,
  DW_SHADE_FROM_PICTURE, /* its colour over its albedo */
  DW_SHADE_FROM_SUN,
} DwShadeSource;

typedef enum
{
  DW_SKY_WHITE,
  DW_SKY_LIGHT,
  DW_SKY_DARK,
  DW_SKY_BLACK,
  DW_SKY_AS_PICTURED,
} DwSkyTone;

typedef enum
{
  DW_PAPER_PICTURE, /* wherever that is not transparent */
  DW_PAPER_OBJECTS, /* all but the sky */
  DW_PAPER_PAGE,
  DW_PAPER_NONE,
} DwPaperShape;

typedef struct
{
  int      pattern;
  float    period, lpi;
  float    angle; /* degrees, anticlockwise from the page's rows */
  int      seed;
  gboolean bilevel;

  int      levels;
  float    percent[DW_MOST_LEVELS]; /* of ink, the lightest tone first */
  float    white, black;            /* darkness: 1 − the sRGB grey */
  float    local_color, brighten;
  int      sky;
  gboolean gradation, own_colors;
  DwColor  shade_color;

  float  shadows; /* levels */
  int    shade_source;
  float  shade_bias;
  DwVec3 sun;
  float  shadow_length;

  float speck, smoothing, lettering, penwork, penwork_width;
  float detail; /* the size of a pixel of dw_tone_source */
  float fade, fade_start, fade_end;
  float margin;

  float stroke_length, wobble;

  DwColor  color, paper;
  int      paper_shape;
  gboolean separate_tones;
} DwToneKeys;

extern const DwParam  dw_tone_params[];
extern const DwPreset dw_tone_presets[];
