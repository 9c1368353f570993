/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ink lines of a true width: detected between pixels (detect.h), linked into
 * smooth curves (curves.h), stylised (stylise.h) and painted (capsules.c). */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "effects/outline/strokes.h"

/* The shares of the picture that lie nearer than each automatic distance. They
 * are not its ends, so that a few stray pixels do not decide. */
#define TAPER_QUANTILE 0.1f
#define FADE_START_QUANTILE 0.25f
#define FADE_END_QUANTILE 0.97f

typedef struct
{
  DwLineRules rules;
  DwPen       pen;

  DwStrokes strokes;
} Outline;

static const DwChoice alignments[] = {
  { "inside", N_ ("Inside") },
  { "center", N_ ("Centre") },
  { "outside", N_ ("Outside") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (Outline, name)

static const DwParam params[] = {
  { "width", N_ ("Width"), N_ ("How wide the lines are"), DW_PARAM_LENGTH,
    FIELD (pen.width), "2", .max = DW_MAX_LINE_WIDTH, .slider_max = 32 },
  { "step-threshold", N_ ("Step threshold"),
    N_ ("The smallest jump in depth that gets a line, as a share of its "
        "distance"),
    DW_PARAM_NUMBER, FIELD (rules.step_threshold), "0.002", .min = 1e-6,
    .max = 1, .slider_min = 1e-4, .slider_max = 0.5 },
  { "crease-angle", N_ ("Crease angle"),
    N_ ("The gentlest sharp turn of a surface that gets a line"),
    DW_PARAM_NUMBER, FIELD (rules.crease_angle), "30", .min = 1, .max = 180,
    .slider_min = 5, .slider_max = 120, .unit = N_ ("°"),
    .shown_when = "creases=yes" },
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
  DW_INK_STYLE_PARAMS (Outline, pen.style),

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
  DW_SEPARATE_PAPER_PARAM (Outline, pen.style),
  { NULL },
};

static const DwPreset presets[] = {
  { "comic", N_ ("Comic ink"),
    "width=0.9% taper=0.6 crease-width=0.5 min-width=0.2%" },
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

static DwNeeds
needs (const void *state)
{
  const Outline *outline = state;
  DwNeeds        wanted = { .required = DW_ROLE_BIT (DW_ROLE_DEPTH) };

  if (outline->rules.drawn[DW_LINE_CREASE])
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_NORMAL);
  if (outline->rules.drawn[DW_LINE_ID])
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_ID);
  if (outline->pen.surface_color > 0.0f)
    wanted.required |= DW_ROLE_BIT (DW_ROLE_COLOR);
  return wanted;
}

static gboolean
resolve_distances (DwPen *pen, const DwScene *scene, GError **error)
{
  if (pen->fade > 0.0f && pen->fade_end < pen->fade_start)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("The fade ends before it starts. Make fade-end "
                       "greater than fade-start."));

  if (isnan (pen->taper_distance))
    pen->taper_distance = dw_scene_quantile (scene, TAPER_QUANTILE);
  if (isnan (pen->fade_start))
    pen->fade_start =
        fminf (dw_scene_quantile (scene, FADE_START_QUANTILE), pen->fade_end);
  if (isnan (pen->fade_end))
    pen->fade_end =
        dw_max (dw_scene_quantile (scene, FADE_END_QUANTILE), pen->fade_start);
  return TRUE;
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Outline *outline = state;

  if (!resolve_distances (&outline->pen, scene, error))
    return FALSE;
  outline->strokes = (DwStrokes){ { scene, outline->rules }, outline->pen };
  return dw_strokes_build (&outline->strokes, job, error);
}

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  dw_strokes_paint (&((const Outline *) state)->strokes, band);
}

typedef struct
{
  const Outline *outline;
  float         *depth;
} Inking;

static void
ink_depth_rows (int start, int end, gpointer data)
{
  const Inking *inking = data;

  dw_strokes_paint_depth (&inking->outline->strokes, start, end, inking->depth);
}

static gboolean
render_depth (const void *state, const DwScene *scene, float *depth, DwJob *job,
              GError **error)
{
  return dw_parallel_for (job, scene->height, DW_BAND_ROWS, ink_depth_rows,
                          &(Inking){ state, depth }, error);
}

static void
clear (void *state)
{
  dw_strokes_clear (&((Outline *) state)->strokes);
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  const Outline *outline = state;

  return (DwProduct){ .paper = dw_ink_style_paper (&outline->pen.style, TRUE) };
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwPen *pen = &((const Outline *) state)->pen;

  if (pen->style.intensity == 0.0f)
    return g_strdup (_ ("“intensity” is 0. Raise it."));
  if (pen->width == 0.0f)
    return g_strdup (_ ("“width” is 0. Raise it."));
  return g_strdup (_ ("No line was found. Turn on “silhouettes” and “creases”, "
                      "or lower “step-threshold” and “crease-angle”."));
}

const DwEffect dw_outline_effect = {
  .name = "outline",
  .title = N_ ("Outline"),
  .menu_label = N_ ("Outline…"),
  .blurb = N_ ("Draw ink lines of a true width along silhouettes and creases"),
  .menu_group = DW_MENU_INK,
  .params = params,
  .state_size = sizeof (Outline),
  .needs = needs,
  .prepare = prepare,
  .render = render,
  .render_depth = render_depth,
  .describe = describe,
  .explain_empty = explain_empty,
  .presets = presets,
  .clear = clear,
};
