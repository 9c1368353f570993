/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/params.h"

#include <glib/gi18n-lib.h>

static const DwChoice alignments[] = {
  { "inside", N_ ("Inside") },
  { "center", N_ ("Centre") },
  { "outside", N_ ("Outside") },
  { NULL, NULL },
};

static const DwChoice outputs[] = {
  { "layer", N_ ("New layer") },
  { "paths", N_ ("Path") },
  { NULL, NULL },
};

static const DwChoice vector_strokes[] = {
  { "outlined", N_ ("Varying width") },
  { "centerlines", N_ ("Centre lines") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (DwOutline, name)

#define KIND_SWITCH(key, label, tooltip, kind)                           \
  {                                                                      \
    key, label, tooltip, DW_PARAM_BOOL, FIELD (rules.drawn[kind]), "no", \
        .group = N_ ("Kinds of line")                                    \
  }

#define KIND_WIDTH(key, label, kind, initial, when)                          \
  {                                                                          \
    key, label, N_ ("The width of these lines, relative to the main width"), \
        DW_PARAM_NUMBER, FIELD (pen.relative_width[kind]), initial,          \
        .max = 10, .slider_max = 2, .group = N_ ("Kinds of line"),           \
        .shown_when = (when)                                                 \
  }

#define KIND_COLOR(key, label, kind, when)                                 \
  {                                                                        \
    key, label,                                                            \
        N_ ("The colour of these lines; automatic takes the main colour"), \
        DW_PARAM_COLOR, FIELD (pen.colors[kind]), "auto",                  \
        .anchor = "color", .group = N_ ("Colours"), .shown_when = (when)   \
  }

#define NAMES(key, label, tooltip, field)                       \
  {                                                             \
    key, label, tooltip, DW_PARAM_NAMES, FIELD (pen.field), "", \
        .if_empty = N_ ("None"), .named_by = DW_NAMING_ROLES,   \
        .group = N_ ("By object")                               \
  }

const DwParam dw_outline_params[] = {
  { "width", N_ ("Width"), N_ ("How wide the lines are"), DW_PARAM_LENGTH,
    FIELD (pen.width), "2", .max = DW_MAX_LINE_WIDTH, .slider_max = 32 },
  { "step-threshold", N_ ("Step threshold"),
    N_ ("The smallest jump in depth that gets a line, as a share of its "
        "distance"),
    DW_PARAM_NUMBER, FIELD (rules.step_threshold), "0.002", .min = 1e-6,
    .max = 1, .slider_min = 1e-4, .slider_max = 0.5,
    .group = N_ ("Kinds of line"), .under = "silhouette-width" },
  { "crease-angle", N_ ("Crease angle"),
    N_ ("The gentlest sharp turn of a surface that gets a line"),
    DW_PARAM_NUMBER, FIELD (rules.crease_angle), "30", .min = 1, .max = 180,
    .slider_min = 5, .slider_max = 120, .unit = N_ ("°"),
    .group = N_ ("Kinds of line"), .shown_when = "creases=yes",
    .under = "crease-width" },
  { "taper", N_ ("Taper"),
    N_ ("Thins the lines with distance: at 1, a line twice as far is half as "
        "wide"),
    DW_PARAM_NUMBER, FIELD (pen.taper), "0", .max = 1 },
  { "taper-distance", N_ ("Full width at"),
    N_ ("The distance at which a tapered line has the set width"),
    DW_PARAM_POSITION, FIELD (pen.taper_distance), "auto", .min = 1e-9,
    .max = DW_PARAM_HUGE, .shown_when = "taper!=0" },
  { "min-width", N_ ("Least width"),
    N_ ("Tapered lines get no thinner than this"), DW_PARAM_LENGTH,
    FIELD (pen.min_width), "0.5", .max = DW_MAX_LINE_WIDTH, .slider_max = 4,
    .shown_when = "taper!=0" },
  DW_INK_STYLE_PARAMS (DwOutline, pen.style),

  { "silhouettes", N_ ("Silhouettes"),
    N_ ("Draw where one surface passes in front of another"), DW_PARAM_BOOL,
    FIELD (rules.drawn[DW_LINE_SILHOUETTE]), "yes",
    .group = N_ ("Kinds of line") },
  { "silhouette-width", N_ ("Silhouette width"),
    N_ ("The width of silhouettes, relative to the main width"),
    DW_PARAM_NUMBER, FIELD (pen.relative_width[DW_LINE_SILHOUETTE]), "1",
    .max = 10, .slider_max = 2, .group = N_ ("Kinds of line"),
    .shown_when = "silhouettes=yes" },
  { "creases", N_ ("Creases"), N_ ("Draw where a surface turns sharply"),
    DW_PARAM_BOOL, FIELD (rules.drawn[DW_LINE_CREASE]), "yes",
    .group = N_ ("Kinds of line") },
  { "crease-width", N_ ("Crease width"),
    N_ ("The width of creases, relative to the main width"), DW_PARAM_NUMBER,
    FIELD (pen.relative_width[DW_LINE_CREASE]), "1", .max = 10, .slider_max = 2,
    .group = N_ ("Kinds of line"), .shown_when = "creases=yes" },
  { "ids", N_ ("ID borders"),
    N_ ("Draw where the object ID pass changes, if there is one"),
    DW_PARAM_BOOL, FIELD (rules.drawn[DW_LINE_ID]), "yes",
    .group = N_ ("Kinds of line") },
  { "id-width", N_ ("ID border width"),
    N_ ("The width of ID borders, relative to the main width"), DW_PARAM_NUMBER,
    FIELD (pen.relative_width[DW_LINE_ID]), "1", .max = 10, .slider_max = 2,
    .group = N_ ("Kinds of line"), .shown_when = "ids=yes" },

  { "antialias", N_ ("Anti-aliasing"), N_ ("Smooth the edges of the lines"),
    DW_PARAM_BOOL, FIELD (pen.antialias), "yes", .group = N_ ("Ink") },
  { "align", N_ ("Position"),
    N_ ("Where a silhouette's ink lies on the object that it belongs to"),
    DW_PARAM_CHOICE, FIELD (pen.align), "center", .choices = alignments,
    .group = N_ ("Ink") },
  { "surface-color", N_ ("Surface colour"),
    N_ ("How much of its colour a line takes from the surface that it belongs "
        "to"),
    DW_PARAM_NUMBER, FIELD (pen.surface_color), "0", .max = 1,
    .group = N_ ("Ink") },
  { "darken", N_ ("Darken"),
    N_ ("How much darker than the surface its colour is in the line"),
    DW_PARAM_NUMBER, FIELD (pen.darken), "0.5", .max = 1, .group = N_ ("Ink"),
    .shown_when = "surface-color!=0" },
  { "fade", N_ ("Fade"),
    N_ ("How much of their opacity the lines lose with distance"),
    DW_PARAM_NUMBER, FIELD (pen.fade), "0", .max = 1, .group = N_ ("Ink") },
  { "fade-start", N_ ("Fade from"),
    N_ ("The distance at which the lines begin to fade"), DW_PARAM_POSITION,
    FIELD (pen.fade_start), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Ink"),
    .shown_when = "fade!=0" },
  { "fade-end", N_ ("Fade to"),
    N_ ("The distance at which the lines are faintest"), DW_PARAM_POSITION,
    FIELD (pen.fade_end), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Ink"),
    .shown_when = "fade!=0" },
  DW_SEPARATE_PAPER_PARAM (DwOutline, pen.style),

  { "wire-width", N_ ("Wire width"),
    N_ ("The width of these lines, relative to the main width"),
    DW_PARAM_NUMBER, FIELD (pen.relative_width[DW_LINE_WIRE]), "1", .max = 10,
    .slider_max = 2, .group = N_ ("Kinds of line"),
    .shown_when = "silhouettes=yes", .under = "silhouette-width" },
  KIND_SWITCH ("bevels", N_ ("Bevels"),
               N_ ("Draw one line along each rounded edge"), DW_LINE_BEVEL),
  KIND_WIDTH ("bevel-width", N_ ("Bevel width"), DW_LINE_BEVEL, "1",
              "bevels=yes"),
  KIND_SWITCH ("materials", N_ ("Materials"),
               N_ ("Draw the borders between materials, from a material pass "
                   "or else from the albedo"),
               DW_LINE_MATERIAL),
  KIND_WIDTH ("material-width", N_ ("Material border width"), DW_LINE_MATERIAL,
              "1", "materials=yes"),
  KIND_SWITCH ("textures", N_ ("Textures"),
               N_ ("Draw lettering, bricks and tiles, from the albedo or else "
                   "from the colour"),
               DW_LINE_TEXTURE),
  KIND_WIDTH ("texture-width", N_ ("Texture line width"), DW_LINE_TEXTURE,
              "0.5", "textures=yes"),
  { "texture-detail", N_ ("Texture detail"),
    N_ ("How faint and how small a pattern is still drawn"), DW_PARAM_NUMBER,
    FIELD (rules.texture_detail), "0.5", .max = 1,
    .group = N_ ("Kinds of line"), .shown_when = "textures=yes" },
  KIND_SWITCH ("folds", N_ ("Folds"),
               N_ ("Draw the folds of cloth and the features of faces"),
               DW_LINE_FOLD),
  KIND_WIDTH ("fold-width", N_ ("Fold width"), DW_LINE_FOLD, "0.7",
              "folds=yes"),
  { "fold-detail", N_ ("Fold detail"),
    N_ ("How shallow and how short a fold is still drawn"), DW_PARAM_NUMBER,
    FIELD (rules.fold_detail), "0.5", .max = 1, .group = N_ ("Kinds of line"),
    .shown_when = "folds=yes" },

  { "max-width", N_ ("Greatest width"),
    N_ ("Tapered lines get no wider than this; automatic sets no limit"),
    DW_PARAM_LENGTH, FIELD (pen.max_width), "auto", .max = DW_MAX_LINE_WIDTH,
    .slider_max = 32, .shown_when = "taper!=0", .under = "min-width" },

  { "contour-width", N_ ("Outer contour"),
    N_ ("How much heavier the line round each object is than those inside it"),
    DW_PARAM_NUMBER, FIELD (pen.contour_width), "1", .max = 10, .slider_min = 1,
    .slider_max = 3, .group = N_ ("Strokes") },
  { "declutter", N_ ("Thin crowded lines"),
    N_ ("Thins or drops the inner lines where many lie close together, as in "
        "railings and foliage"),
    DW_PARAM_NUMBER, FIELD (pen.declutter), "0", .max = 1,
    .group = N_ ("Strokes") },
  { "pointed-ends", N_ ("Pointed ends"),
    N_ ("The length over which a stroke comes to a point"), DW_PARAM_LENGTH,
    FIELD (pen.pointed_ends), "0", .max = 2000, .slider_max = 60,
    .group = N_ ("Strokes") },
  { "close-gaps", N_ ("Close gaps"),
    N_ ("Joins strokes across gaps up to this long"), DW_PARAM_LENGTH,
    FIELD (pen.close_gaps), "0", .max = 200, .slider_max = 20,
    .group = N_ ("Strokes") },
  { "min-length", N_ ("Shortest stroke"),
    N_ ("Drops scraps that are shorter than this"), DW_PARAM_LENGTH,
    FIELD (pen.min_length), "0", .max = 2000, .slider_max = 40,
    .group = N_ ("Strokes") },
  { "smoothing", N_ ("Smoothing"),
    N_ ("Evens out the strokes, and keeps their corners"), DW_PARAM_NUMBER,
    FIELD (pen.smoothing), "0", .max = 1, .group = N_ ("Strokes") },
  { "shade-weight", N_ ("Weight in shade"),
    N_ ("Makes lines heavier on the side away from the light"), DW_PARAM_NUMBER,
    FIELD (pen.shade_weight), "0", .max = 1, .group = N_ ("Strokes") },
  { "light-direction", N_ ("Light from"), N_ ("Where the light comes from"),
    DW_PARAM_DIRECTION, FIELD (pen.light), "-0.5,0.7,0.5", .min = -1, .max = 1,
    .group = N_ ("Strokes"), .shown_when = "shade-weight!=0" },
  { "wobble", N_ ("Unevenness"),
    N_ ("Varies the course and the width of the strokes, as a hand does"),
    DW_PARAM_NUMBER, FIELD (pen.wobble), "0", .max = 1,
    .group = N_ ("Strokes") },
  { "seed", N_ ("Seed"), N_ ("Each number gives another unevenness"),
    DW_PARAM_INTEGER, FIELD (pen.seed), "0", .max = 1e6, .slider_max = 100,
    .group = N_ ("Strokes"), .shown_when = "wobble!=0" },

  NAMES ("exclude", N_ ("Leave out"),
         N_ ("Objects and materials that get no lines"), exclude),
  NAMES ("contour-only", N_ ("Contour only"),
         N_ ("Objects and materials that get only their outer contour"),
         contour_only),
  NAMES ("bold", N_ ("Bold"),
         N_ ("Objects and materials that get heavier lines"), bold),
  { "bold-width", N_ ("Bold width"),
    N_ ("The width of these lines, relative to the main width"),
    DW_PARAM_NUMBER, FIELD (pen.bold_width), "2", .max = 10, .slider_min = 1,
    .slider_max = 4, .group = N_ ("By object") },
  NAMES ("fine", N_ ("Fine"),
         N_ ("Objects and materials that get lighter lines"), fine),
  { "fine-width", N_ ("Fine width"),
    N_ ("The width of these lines, relative to the main width"),
    DW_PARAM_NUMBER, FIELD (pen.fine_width), "0.5", .max = 10, .slider_max = 1,
    .group = N_ ("By object") },

  KIND_COLOR ("silhouette-color", N_ ("Silhouettes"), DW_LINE_SILHOUETTE,
              "silhouettes=yes"),
  KIND_COLOR ("wire-color", N_ ("Wires"), DW_LINE_WIRE, "silhouettes=yes"),
  KIND_COLOR ("crease-color", N_ ("Creases"), DW_LINE_CREASE, "creases=yes"),
  KIND_COLOR ("id-color", N_ ("ID borders"), DW_LINE_ID, "ids=yes"),
  KIND_COLOR ("bevel-color", N_ ("Bevels"), DW_LINE_BEVEL, "bevels=yes"),
  KIND_COLOR ("material-color", N_ ("Materials"), DW_LINE_MATERIAL,
              "materials=yes"),
  KIND_COLOR ("texture-color", N_ ("Textures"), DW_LINE_TEXTURE,
              "textures=yes"),
  KIND_COLOR ("fold-color", N_ ("Folds"), DW_LINE_FOLD, "folds=yes"),

  { "bilevel", N_ ("Black and white only"),
    N_ ("Every pixel is all ink or none, and no line is lost"), DW_PARAM_BOOL,
    FIELD (pen.bilevel), "no", .group = N_ ("Output") },
  { "output", N_ ("Make"), N_ ("What the lines become in GIMP"),
    DW_PARAM_CHOICE, FIELD (makes_paths), "layer", .choices = outputs,
    .group = N_ ("Output") },
  { "separate-kinds", N_ ("A layer for each kind"),
    N_ ("Puts each kind of line on a layer of its own"), DW_PARAM_BOOL,
    FIELD (separate_kinds), "no", .group = N_ ("Output"),
    .shown_when = "output=layer" },
  { "vector-strokes", N_ ("Strokes in SVG"),
    N_ ("Whether an SVG file keeps the look of the ink, or has lines for a "
        "plotter"),
    DW_PARAM_CHOICE, FIELD (plain_vectors), "outlined",
    .choices = vector_strokes, .group = N_ ("Output") },
  { "lettering", N_ ("Lines on lettering"),
    N_ ("Draws lines on letters and other small marks; turn it off over Tone, "
        "which draws those itself"),
    DW_PARAM_BOOL, FIELD (pen.lettering), "yes", .group = N_ ("Output") },
  { NULL },
};

#define INKED                                                        \
  "bevels=yes materials=yes textures=yes folds=yes close-gaps=0.8% " \
  "min-length=1% smoothing=0.5 declutter=0.8 "

#define INK                                                                   \
  INKED "width=0.32% taper=0.4 min-width=0.14% contour-width=1.4 "            \
        "crease-width=0.7 bevel-width=0.7 wire-width=0.6 material-width=0.6 " \
        "texture-width=0.45 fold-width=0.8 pointed-ends=1.5%"

const char dw_outline_first_use[] = INK;

const DwPreset dw_outline_presets[] = {
  { "ink", N_ ("Clean ink"), INK },
  { "brush", N_ ("Brush ink"),
    INKED
    "width=0.65% taper=0.6 min-width=0.16% contour-width=1.2 "
    "crease-width=0.5 bevel-width=0.5 wire-width=0.4 material-width=0.4 "
    "texture-width=0.25 fold-width=0.55 pointed-ends=2% shade-weight=0.5" },
  { "hand", N_ ("Drawn by hand"),
    INKED "width=0.28% taper=0.3 min-width=0.14% contour-width=1.6 "
          "crease-width=0.8 bevel-width=0.8 wire-width=0.7 material-width=0.7 "
          "pointed-ends=2% shade-weight=0.3 wobble=0.45 color=#2a2430 "
          "edges-only=1 background=#faf6ec" },
  { "print", N_ ("Line art for print"), INK " bilevel=yes edges-only=1" },
  { "comic", N_ ("Comic ink"),
    "width=0.9% taper=0.6 crease-width=0.5 min-width=0.2% wire-width=0.35" },
  { "technical", N_ ("Technical drawing"),
    "width=0.3% crease-width=0.5 edges-only=1" },
  { "cel", N_ ("Coloured lines"),
    "width=0.4% taper=0.5 surface-color=1 darken=0.7" },
  { "pencil", N_ ("Pencil"),
    "width=0.3% color=#303038 edges-only=0.9 background=#faf6ec fade=0.5" },
  { "silhouette", N_ ("Bold silhouettes"),
    "width=1% taper=0.8 creases=no step-threshold=0.03" },
  { NULL, NULL, NULL },
};
