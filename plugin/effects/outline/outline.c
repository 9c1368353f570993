/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ink lines of a true width. They are found (wires/, find/, marks/, folds/) as
 * polylines (lines.h), shaped (inker/), and painted (paint/) or fitted with
 * curves (vector/). */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "effects/common/lettering/lettering.h"
#include "effects/outline/find/criteria.h"
#include "effects/outline/find/detect.h"
#include "effects/outline/find/trace.h"
#include "effects/outline/folds/folds.h"
#include "effects/outline/inker/inker.h"
#include "effects/outline/marks/materials.h"
#include "effects/outline/marks/textures.h"
#include "effects/outline/paint/bilevel.h"
#include "effects/outline/paint/zoom.h"
#include "effects/outline/params.h"
#include "effects/outline/vector/vector.h"
#include "effects/outline/wires/footprint.h"
#include "effects/outline/wires/rods.h"
#include "effects/outline/wires/wires.h"

/* The shares of the picture that lie nearer than each automatic distance. They
 * are not its ends, so that a few stray pixels do not decide. */
#define TAPER_QUANTILE 0.1f
#define FADE_START_QUANTILE 0.25f
#define FADE_END_QUANTILE 0.97f

/* From twice the size on; it evens out what is left of the pixels' stairs. */
#define LEAST_SMOOTHING 0.5f

static DwNeeds
needs (const void *state)
{
  const DwOutline *outline = state;
  const gboolean  *drawn = outline->rules.drawn;
  DwNeeds wanted = { .required = DW_ROLE_BIT (DW_ROLE_DEPTH), .traces = TRUE };

  if (drawn[DW_LINE_CREASE] || drawn[DW_LINE_BEVEL] || drawn[DW_LINE_FOLD])
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_NORMAL);
  if (drawn[DW_LINE_SILHOUETTE]) /* to follow wires */
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_COLOR);
  if (drawn[DW_LINE_ID])
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_ID);
  if (drawn[DW_LINE_MATERIAL])
    wanted.optional |= DW_MATERIAL_ROLES;
  if (drawn[DW_LINE_TEXTURE])
    wanted.optional |= DW_TEXTURE_ROLES;
  if (outline->pen.surface_color > 0.0f)
    wanted.required |= DW_ROLE_BIT (DW_ROLE_COLOR);

  if (!outline->pen.lettering)
    wanted.optional |= DW_LETTERING_ROLES;
  wanted.optional |= dw_inker_roles (&outline->pen);
  wanted.from_original = wanted.optional;
  wanted.unranked = DW_OBJECT_ID_ROLES;
  if (dw_pen_has_names (&outline->pen))
    wanted.unranked = 0;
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
find_lines (DwOutline *outline, const DwScene *scene, DwJob *job,
            GError **error)
{
  const gboolean *drawn = outline->rules.drawn;
  DwCracks       *cracks = &outline->cracks;
  GArray         *lines = outline->lines = dw_lines_new ();

  const int blur = dw_measure_blur (scene);

  if (!dw_wires_find (&outline->wires, scene, blur > 0, &outline->rules, lines,
                      job, error))
    return FALSE;

  *cracks = (DwCracks){ outline->wires.bare, outline->rules, scene,
                        outline->wires.mask, blur };
  if (!dw_cracks_detect (cracks, job, error))
    return FALSE;

  dw_rods_clean (outline->wires.rods, cracks);
  if (!dw_cracks_trace (cracks, dw_locate_edge, NULL, lines, job, error))
    return FALSE;

  if (drawn[DW_LINE_SILHOUETTE])
    dw_footprint_adopt_crumbs (outline->wires.mask, scene, lines);
  dw_forks_pinch (outline->wires.forks, scene, lines);
  return (!drawn[DW_LINE_FOLD] ||
          dw_folds_find (cracks, outline->pen.relative_width, lines, job,
                         error)) &&
         (!drawn[DW_LINE_TEXTURE] ||
          dw_textures_find (cracks, lines, job, error));
}

static void
list_parts (DwOutline *outline)
{
  static const struct
  {
    DwLineKind  kind, switched_with;
    const char *label;
  } kinds[] = {
    { DW_LINE_SILHOUETTE, DW_LINE_SILHOUETTE, N_ ("Silhouettes") },
    { DW_LINE_WIRE, DW_LINE_SILHOUETTE, N_ ("Wires") },
    { DW_LINE_CREASE, DW_LINE_CREASE, N_ ("Creases") },
    { DW_LINE_BEVEL, DW_LINE_BEVEL, N_ ("Bevels") },
    { DW_LINE_ID, DW_LINE_ID, N_ ("ID borders") },
    { DW_LINE_MATERIAL, DW_LINE_MATERIAL, N_ ("Materials") },
    { DW_LINE_FOLD, DW_LINE_FOLD, N_ ("Folds") },
    { DW_LINE_TEXTURE, DW_LINE_TEXTURE, N_ ("Textures") },
  };

  for (size_t i = 0, n = 0; i < G_N_ELEMENTS (kinds); i++)
    if (outline->rules.drawn[kinds[i].switched_with])
      {
        outline->part_kinds[n] = kinds[i].kind;
        outline->parts[n++] = kinds[i].label;
      }

  /* In each part's own layer, the paper would hide the parts below. */
  outline->strokes.painter.pen.style.separate_paper = TRUE;
  outline->strokes.painter.splits_kinds = TRUE;
}

/* The pen for the original, where the table gave lengths for the result. */
static DwPen
unzoomed_pen (const DwOutline *outline, float zoom)
{
  DwOutline copy = *outline;

  for (const DwParam *param = dw_outline_params; param->key; param++)
    if (param->type == DW_PARAM_LENGTH)
      G_STRUCT_MEMBER (float, &copy, param->offset) /= zoom;
  copy.pen.zoom = zoom;
  copy.pen.smoothing =
      dw_max (copy.pen.smoothing, LEAST_SMOOTHING * dw_sat (zoom - 1.0f));
  return copy.pen;
}

/* Takes the lines from the scene that they were found in to `scene`. */
static gboolean
ink_lines (DwOutline *outline, const DwScene *scene, DwJob *job, GError **error)
{
  const DwCracks *cracks = &outline->cracks;
  const DwZoom    zoom = dw_zoom_between (cracks->scene, scene);
  const DwPen     pen = unzoomed_pen (outline, zoom.y);
  DwPainter      *painter = &outline->strokes.painter;

  if (scene->original && !dw_lines_weld (outline->lines, job, error))
    return FALSE;

  dw_job_aim (job, 0.7);
  if (!dw_lines_ink (outline->lines, cracks, &pen, job, error))
    return FALSE;

  outline->strokes =
      (DwStrokes){ { outline->pen, cracks->scene, zoom.y }, *cracks };
  if (scene->original)
    {
      dw_lines_zoom (outline->lines, &zoom);
      painter->scene = outline->occluders =
          dw_occluders_new (scene, cracks->scene, outline->lines, job, error);
    }
  if (pen.bilevel)
    dw_lines_make_opaque (outline->lines, &painter->pen, scene);
  return painter->scene != NULL;
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  DwOutline *outline = state;

  if (!resolve_distances (&outline->pen, scene, error) ||
      !find_lines (outline, scene->original ? scene->original : scene, job,
                   error) ||
      !ink_lines (outline, scene, job, error))
    return FALSE;

  outline->notes = g_ptr_array_new_with_free_func (g_free);
  dw_materials_note (scene, &outline->rules, outline->notes);
  if (outline->separate_kinds)
    list_parts (outline);
  dw_wires_keep_depth (&outline->wires);
  return dw_strokes_build (&outline->strokes, outline->lines,
                           !outline->makes_paths, job, error);
}

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  const DwOutline *outline = state;

  dw_strokes_paint (&outline->strokes,
                    band->picture > 0 ? outline->part_kinds[band->picture - 1]
                                      : DW_LINE_NONE,
                    band);
}

typedef struct
{
  const DwOutline *outline;
  float           *depth;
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

static DwDrawing *
draw (const void *state, const DwScene *scene, DwJob *job, GError **error)
{
  const DwOutline *outline = state;

  return dw_lines_draw (outline->lines, &outline->strokes,
                        outline->plain_vectors, job, error);
}

static void
clear (void *state)
{
  DwOutline *outline = state;

  dw_strokes_clear (&outline->strokes);
  g_clear_pointer (&outline->lines, g_array_unref);
  g_clear_pointer (&outline->occluders, dw_scene_unref);
  g_clear_pointer (&outline->notes, g_ptr_array_unref);
  g_free (outline->cracks.map);
  dw_wires_clear (&outline->wires);
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  const DwOutline *outline = state;

  return (DwProduct){
    .paper = dw_ink_style_paper (&outline->strokes.painter.pen.style, TRUE),
    .notes = outline->notes,
    .parts = outline->parts[0] ? outline->parts : NULL,
    .fits_pixels = outline->pen.bilevel,
    .output = outline->makes_paths ? DW_OUTPUT_PATHS : DW_OUTPUT_LAYER
  };
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwPen *pen = &((const DwOutline *) state)->pen;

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
  .params = dw_outline_params,
  .state_size = sizeof (DwOutline),
  .needs = needs,
  .prepare = prepare,
  .render = render,
  .render_depth = render_depth,
  .draw = draw,
  .describe = describe,
  .explain_empty = explain_empty,
  .presets = dw_outline_presets,
  .first_use = dw_outline_first_use,
  .clear = clear,
};
