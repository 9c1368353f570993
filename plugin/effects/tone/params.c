/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/params.h"

#include <glib/gi18n-lib.h>

static const DwChoice patterns[] = {
  { "dots", N_ ("Dots") },
  { "lines", N_ ("Lines") },
  { "cross", N_ ("Crossed lines") },
  { "noise", N_ ("Sand") },
  { "hatch", N_ ("Hatching") },
  { "flat", N_ ("Flat") },
  { NULL, NULL },
};

static const DwChoice shade_sources[] = {
  { "shadow", N_ ("Shadow pass") },
  { "picture", N_ ("Colour over albedo") },
  { "sun", N_ ("A sun") },
  { NULL, NULL },
};

static const DwChoice skies[] = {
  { "white", N_ ("White") },
  { "light", N_ ("Lightest tone") },
  { "dark", N_ ("Darkest tone") },
  { "black", N_ ("Black") },
  { "picture", N_ ("As in the picture") },
  { NULL, NULL },
};

static const DwChoice paper_shapes[] = {
  { "picture", N_ ("The picture") },
  { "objects", N_ ("All but the sky") },
  { "page", N_ ("The whole page") },
  { "none", N_ ("Nothing") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (DwToneKeys, name)

#define TONE(key, label, index, when)                                   \
  {                                                                     \
    key, label, N_ ("How much of the paper this tone covers with ink"), \
        DW_PARAM_NUMBER, FIELD (percent[index]), "auto",                \
        .max = 100, .unit = N_ ("%"), .group = N_ ("Tones"),            \
        .shown_when = (when)                                            \
  }

const DwParam dw_tone_params[] = {
  { "pattern", N_ ("Pattern"), N_ ("What the tones are made of"),
    DW_PARAM_CHOICE, FIELD (pattern), "dots", .choices = patterns },
  { "levels", N_ ("Levels"),
    N_ ("How many tones lie between white paper and solid black"),
    DW_PARAM_INTEGER, FIELD (levels), "3", .min = 1, .max = DW_MOST_LEVELS },
  { "period", N_ ("Spacing"),
    N_ ("The distance from one row of dots, or one line, to the next"),
    DW_PARAM_LENGTH, FIELD (period), "auto", .min = 2, .max = 500,
    .slider_min = 2, .slider_max = 40, .shown_when = "pattern!=flat lpi=auto",
    .decided_by = "lpi", .is_found_anew = TRUE },
  { "lpi", N_ ("Lines per inch"),
    N_ ("The spacing as a printer gives it; manga tones usually have 60"),
    DW_PARAM_NUMBER, FIELD (lpi), "auto", .min = 1, .max = 600,
    .slider_min = 20, .slider_max = 100, .shown_when = "pattern!=flat",
    .decided_by = "period", .is_found_anew = TRUE },
  { "angle", N_ ("Angle"), N_ ("How the pattern is turned on the page"),
    DW_PARAM_NUMBER, FIELD (angle), "45", .min = -360, .max = 360,
    .slider_min = -90, .slider_max = 90, .unit = N_ ("°"),
    .shown_when = "pattern=dots|lines|cross|hatch" },
  { "own-colors", N_ ("Own colours"),
    N_ ("Lays the picture's own colours in flat shapes, for cel shading"),
    DW_PARAM_BOOL, FIELD (own_colors), "no", .shown_when = "pattern=flat" },
  { "shade-color", N_ ("Shadow colour"),
    N_ ("What the colours are multiplied by in shadow"), DW_PARAM_COLOR,
    FIELD (shade_color), "#c0bcdc",
    .shown_when = "pattern=flat own-colors=yes" },
  { "local-color", N_ ("Local colour"),
    N_ ("How much tone a thing gets for being dark in itself"), DW_PARAM_NUMBER,
    FIELD (local_color), "1", .max = 2 },
  { "shadows", N_ ("Shadows"), N_ ("How many levels darker a shadow is"),
    DW_PARAM_NUMBER, FIELD (shadows), "1", .max = DW_MOST_LEVELS + 1,
    .slider_max = 3 },

  { "white", N_ ("White up to"),
    N_ ("What is no darker than this stays bare paper: 0 is white and 1 is "
        "black"),
    DW_PARAM_NUMBER, FIELD (white), "auto", .max = 1, .group = N_ ("Tones") },
  { "black", N_ ("Black from"),
    N_ ("What is darker than this is solid black; at 1 nothing is"),
    DW_PARAM_NUMBER, FIELD (black), "auto", .max = 1, .group = N_ ("Tones") },
  { "brighten", N_ ("Brighten"),
    N_ ("A gamma that gives the dark greys more of the tones; automatic does "
        "so for a dark picture without an albedo"),
    DW_PARAM_NUMBER, FIELD (brighten), "auto", .min = 0.2, .max = 5,
    .slider_min = 0.5, .slider_max = 3, .group = N_ ("Tones") },
  TONE ("tone1", N_ ("Tone 1"), 0, NULL),
  TONE ("tone2", N_ ("Tone 2"), 1, "levels!=1"),
  TONE ("tone3", N_ ("Tone 3"), 2, "levels=3|4"),
  TONE ("tone4", N_ ("Tone 4"), 3, "levels=4"),
  { "sky", N_ ("Sky"), N_ ("The tone of the sky"), DW_PARAM_CHOICE, FIELD (sky),
    "white", .choices = skies, .group = N_ ("Tones") },
  { "gradation", N_ ("Gradation"),
    N_ ("Screens every grey of the picture as it is, with no levels or shapes"),
    DW_PARAM_BOOL, FIELD (gradation), "no", .group = N_ ("Tones"),
    .shown_when = "pattern!=hatch" },

  { "light", N_ ("Shadows from"),
    N_ ("What tells light from shadow; automatic takes the first that the "
        "passes allow"),
    DW_PARAM_CHOICE, FIELD (shade_source), "auto", .choices = shade_sources,
    .group = N_ ("Light") },
  { "shade-bias", N_ ("More shadow"),
    N_ ("Counts more of the half-lit surfaces as shadow, or fewer"),
    DW_PARAM_NUMBER, FIELD (shade_bias), "0", .min = -1, .max = 1,
    .group = N_ ("Light") },
  { "light-direction", N_ ("Light from"), N_ ("Where the light comes from"),
    DW_PARAM_DIRECTION, FIELD (sun), "auto", .min = -1, .max = 1,
    .group = N_ ("Light"), .shown_when = "light=auto|sun" },
  { "shadow-length", N_ ("Shadow length"), N_ ("How far a shadow reaches"),
    DW_PARAM_SPAN, FIELD (shadow_length), "auto", .max = DW_PARAM_HUGE,
    .group = N_ ("Light"), .shown_when = "light=auto|sun" },

  { "speck-size", N_ ("Smallest shape"),
    N_ ("Specks of tone that are smaller across than this are removed"),
    DW_PARAM_LENGTH, FIELD (speck), "0.8%", .max = 2000, .slider_max = 60,
    .group = N_ ("Shapes") },
  { "smoothing", N_ ("Simplify"),
    N_ ("Joins similar greys into larger shapes, with smoother borders"),
    DW_PARAM_NUMBER, FIELD (smoothing), "0.5", .max = 1,
    .group = N_ ("Shapes") },
  { "lettering", N_ ("Lettering"),
    N_ ("How faint a fine mark is still drawn, in solid black or white; 0 "
        "draws none"),
    DW_PARAM_NUMBER, FIELD (lettering), "0.5", .max = 1,
    .group = N_ ("Shapes") },
  { "penwork", N_ ("Penwork"),
    N_ ("How much of the picture's fine detail is drawn in black strokes; "
        "automatic draws it for photos only"),
    DW_PARAM_NUMBER, FIELD (penwork), "auto", .max = 1,
    .group = N_ ("Shapes") },
  { "margin", N_ ("White margin"),
    N_ ("Clears the tone round near things, to lift them off their background"),
    DW_PARAM_LENGTH, FIELD (margin), "0", .max = 500, .slider_max = 40,
    .group = N_ ("Shapes") },
  { "fade", N_ ("Fade"), N_ ("How much lighter the tones get with distance"),
    DW_PARAM_NUMBER, FIELD (fade), "0", .max = 1, .group = N_ ("Shapes") },
  { "fade-start", N_ ("Fade from"),
    N_ ("The distance at which the tones begin to fade"), DW_PARAM_POSITION,
    FIELD (fade_start), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Shapes"),
    .shown_when = "fade!=0" },
  { "fade-end", N_ ("Fade to"),
    N_ ("The distance at which the tones are lightest"), DW_PARAM_POSITION,
    FIELD (fade_end), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Shapes"),
    .shown_when = "fade!=0" },

  { "color", N_ ("Colour"), N_ ("The colour of the ink"), DW_PARAM_COLOR,
    FIELD (color), "black", .group = N_ ("Ink") },
  { "stroke-length", N_ ("Stroke length"),
    N_ ("How long a stroke of the pen is at most"), DW_PARAM_LENGTH,
    FIELD (stroke_length), "auto", .max = 20000, .slider_max = 600,
    .group = N_ ("Ink"), .shown_when = "pattern=hatch" },
  { "wobble", N_ ("Unevenness"),
    N_ ("Varies the course and the width of the strokes, as a hand does"),
    DW_PARAM_NUMBER, FIELD (wobble), "0.3", .max = 1, .group = N_ ("Ink"),
    .shown_when = "pattern=hatch" },
  { "seed", N_ ("Seed"), N_ ("Each number gives another unevenness"),
    DW_PARAM_INTEGER, FIELD (seed), "0", .max = 1e6, .slider_max = 100,
    .group = N_ ("Ink"), .shown_when = "pattern=noise|hatch" },

  { "bilevel", N_ ("Black and white only"),
    N_ ("Every pixel is all ink or none"), DW_PARAM_BOOL, FIELD (bilevel), "no",
    .group = N_ ("Output") },
  { "paper", N_ ("Paper under"),
    N_ ("Where a layer of paper lies under the tones"), DW_PARAM_CHOICE,
    FIELD (paper_shape), "picture", .choices = paper_shapes,
    .group = N_ ("Output") },
  { "background", N_ ("Paper colour"), N_ ("The colour of the paper"),
    DW_PARAM_COLOR, FIELD (paper), "white", .group = N_ ("Output"),
    .shown_when = "paper!=none" },
  { "separate-tones", N_ ("A layer for each tone"),
    N_ ("Puts solid black and each tone on a layer of its own, with its area "
        "as a mask"),
    DW_PARAM_BOOL, FIELD (separate_tones), "no", .group = N_ ("Output") },
  { "penwork-width", N_ ("Pen width"),
    N_ ("About how wide the penwork's strokes are; a wider pen leaves out "
        "finer detail"),
    DW_PARAM_LENGTH, FIELD (penwork_width), "0.125%", .max = 200,
    .slider_max = 20, .group = N_ ("Shapes"), .shown_when = "penwork!=0" },
  { "detail-size", N_ ("Finest detail"),
    N_ ("Shapes and lettering are found on a copy whose pixels are this large; "
        "a smaller size finds finer ones, and takes longer"),
    DW_PARAM_LENGTH, FIELD (detail), "auto", .max = 64, .slider_max = 8,
    .group = N_ ("Shapes") },
  { NULL },
};

const DwPreset dw_tone_presets[] = {
  { "manga", N_ ("Manga"),
    "bilevel=yes separate-tones=yes smoothing=0.4 tone2=21 tone3=38" },
  { "shadows", N_ ("Shadows only"), "levels=1 tone1=15 local-color=0 black=1" },
  { "night", N_ ("Night"),
    "sky=black white=0.12 tone1=21 tone2=38 tone3=55 shadows=1.5 margin=0.3%" },
  { "distant", N_ ("Distant background"),
    "pattern=lines angle=0 fade=0.7 margin=0.6%" },
  { "sand", N_ ("Sand"), "pattern=noise levels=4" },
  { "engraving", N_ ("Engraving"),
    "pattern=hatch wobble=0 stroke-length=200% white=0.3" },
  { "pen", N_ ("Pen hatching"), "pattern=hatch wobble=0.6 stroke-length=8%" },
  { "greys", N_ ("Flat greys"), "pattern=flat levels=4" },
  { "cel", N_ ("Cel shading"),
    "pattern=flat own-colors=yes sky=picture smoothing=0.35" },
  { NULL, NULL, NULL },
};
