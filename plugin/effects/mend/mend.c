/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Paints on the depth. Brushes mix nearness, in which a lens's blur is linear.
 */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/settings/strokes.h"
#include "effects/mend/footprint.h"

/* Of the scene's range of nearness: how far a full stroke moves the depth, and
 * the share of the pixels at each end that the range leaves out. */
#define STEP 0.25f
#define OUTLIERS 0.02f

/* Times the nearest depth: how far a flat scene can be pushed. */
#define LEAST_FAR 1.5f

typedef enum
{
  BRUSH_NEARER,
  BRUSH_FARTHER,
  BRUSH_SAME,
  BRUSH_ERASE,
} BrushKind;

typedef struct
{
  int   kind; /* BrushKind */
  float distance, strength;
  DwNib nib;
} Brush;

typedef struct
{
  Brush   brush;
  GArray *points;
} Stroke;

typedef struct
{
  Brush          brush;
  DwBrushStrokes written;

  GArray *strokes;
  float   near_end, far_end, step; /* as nearness */
} Mend;

static const DwChoice brushes[] = {
  [BRUSH_NEARER] = { "nearer", N_ ("Nearer") },
  [BRUSH_FARTHER] = { "farther", N_ ("Farther") },
  [BRUSH_SAME] = { "same", N_ ("Same as here") },
  [BRUSH_ERASE] = { "erase", N_ ("Erase") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (Mend, name)

static const DwParam params[] = {
  { "brush", N_ ("Brush"),
    N_ ("Whether a stroke brings the depth nearer, pushes it away, makes it "
        "that of a spot, or takes earlier strokes off"),
    DW_PARAM_CHOICE, FIELD (brush.kind), "nearer", .choices = brushes },
  { "distance", N_ ("Depth to paint"),
    N_ ("The depth that a stroke gives. On auto, it is that of the spot where "
        "the stroke starts"),
    DW_PARAM_POSITION, FIELD (brush.distance), "auto", .min = 1e-9,
    .max = DW_PARAM_HUGE, .shown_when = "brush=same" },
  { "size", N_ ("Size"), N_ ("The brush's diameter"), DW_PARAM_LENGTH,
    FIELD (brush.nib.size), "8%", .min = 1, .max = 100000, .slider_min = 4,
    .slider_max = 1000 },
  { "softness", N_ ("Softness"), N_ ("How gently the brush fades at its rim"),
    DW_PARAM_NUMBER, FIELD (brush.nib.softness), "0.3", .max = 1 },
  { "strength", N_ ("Strength"), N_ ("How much one stroke does"),
    DW_PARAM_NUMBER, FIELD (brush.strength), "1", .max = 1 },
  { "keep-to-edges", N_ ("Keep to the picture's edges"),
    N_ ("Paint only the thing that is under the middle of the brush"),
    DW_PARAM_BOOL, FIELD (brush.nib.keeps_to_edges), "yes" },
  { "strokes", N_ ("Strokes"),
    N_ ("What has been painted. Each stroke keeps the brush that made it"),
    DW_PARAM_STROKES, FIELD (written), "", .anchor = "brush" },
  { NULL },
};

static const DwPreset presets[] = {
  { "fine", N_ ("Fine brush"), "size=2% softness=0" },
  { "airbrush", N_ ("Airbrush"),
    "size=20% softness=1 strength=0.3 keep-to-edges=no" },
  { NULL, NULL, NULL },
};

static DwNeeds
needs (const void *state)
{
  return (DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
                    .optional = DW_BORDER_ROLES,
                    .smooth_depth = TRUE,
                    .stacked = TRUE };
}

static void
clear_stroke (gpointer data)
{
  g_array_unref (((Stroke *) data)->points);
}

static void
find_range (Mend *mend, const DwScene *scene)
{
  const float far = dw_max (scene->farthest, LEAST_FAR * scene->nearest);
  const float bulk =
      dw_scene_nearness (scene, dw_scene_quantile (scene, OUTLIERS)) -
      dw_scene_nearness (scene, dw_scene_quantile (scene, 1.0f - OUTLIERS));

  mend->near_end = dw_scene_nearness (scene, scene->nearest);
  mend->far_end = dw_scene_nearness (scene, far);
  mend->step = STEP * dw_max (bulk, STEP * (mend->near_end - mend->far_end));
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Mend              *mend = state;
  g_autoptr (GArray) written = dw_strokes_parse (mend->written.text);

  find_range (mend, scene);
  mend->strokes = g_array_new (FALSE, FALSE, sizeof (Stroke));
  g_array_set_clear_func (mend->strokes, clear_stroke);
  for (guint i = 0; i < written->len; i++)
    {
      Mend    own = *mend;
      GArray *points =
          dw_stroke_read (&g_array_index (written, DwBrushStroke, i),
                          &mend->written, params, &own, error);

      if (!points)
        return FALSE;
      g_array_append_vals (mend->strokes, &(Stroke){ own.brush, points }, 1);
    }
  return TRUE;
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  return (DwProduct){ .replaces_depth = TRUE };
}

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  memset (band->pixels, 0, dw_band_size (band) * sizeof *band->pixels);
}

typedef struct
{
  const Mend    *mend;
  const DwScene *scene;
  Brush          brush;
  DwFootprint   *print;
  float         *depth;
} Painting;

/* The sky counts as the far end. */
static float
nearness_of (const Painting *work, float z)
{
  return dw_is_sky (z) ? work->mend->far_end
                       : dw_scene_nearness (work->scene, z);
}

/* Where a full stroke takes a pixel. Only a spot's depth leaves the range. */
static float
goal_of (const Painting *work, size_t index)
{
  const Mend *mend = work->mend;
  const float z = work->depth[index], now = nearness_of (work, z);

  switch (work->brush.kind)
    {
    case BRUSH_NEARER:
      return dw_min (
          z, dw_scene_depth_of_nearness (
                 work->scene, dw_min (now + mend->step, mend->near_end)));
    case BRUSH_FARTHER:
      return dw_max (
          z, dw_scene_depth_of_nearness (
                 work->scene, dw_max (now - mend->step, mend->far_end)));
    case BRUSH_SAME:
      return work->brush.distance;
    default:
      return work->scene->depth[index];
    }
}

static float
painted (const Painting *work, size_t index, float share)
{
  const float z = work->depth[index], goal = goal_of (work, index);

  if (share >= 1.0f || goal == z || (dw_is_sky (goal) && share >= 0.5f))
    return goal;
  return dw_clamp (dw_scene_depth_of_nearness (
                       work->scene, dw_mix (nearness_of (work, z),
                                            nearness_of (work, goal), share)),
                   dw_min (z, goal), dw_max (z, goal));
}

static void
paint_rows (int start, int end, gpointer data)
{
  const Painting     *work = data;
  const GeglRectangle area = work->print->area;

  for (int y = area.y + start; y < area.y + end; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      {
        const size_t index = dw_scene_index (work->scene, x, y);
        const float  share =
            work->brush.strength * dw_footprint_at (work->print, x, y);

        if (share > 0.0f)
          work->depth[index] = painted (work, index, share);
      }
}

static float
depth_at_start (const Stroke *stroke, const DwScene *scene, const float *depth)
{
  const DwPoint start = g_array_index (stroke->points, DwPoint, 0);

  return depth[dw_scene_clamped_index (
      scene, (int) dw_clamp (start.x, 0.0f, (float) scene->width),
      (int) dw_clamp (start.y, 0.0f, (float) scene->height))];
}

static gboolean
render_depth (const void *state, const DwScene *scene, float *depth, DwJob *job,
              GError **error)
{
  const Mend *mend = state;

  for (guint i = 0; i < mend->strokes->len; i++)
    {
      const Stroke        *stroke = &g_array_index (mend->strokes, Stroke, i);
      g_auto (DwFootprint) print = { .shares = NULL };
      Painting             work = { mend, scene, stroke->brush, &print, depth };

      dw_resolve (&work.brush.distance, depth_at_start (stroke, scene, depth));
      if (!dw_footprint_init (&print, scene, work.brush.nib, stroke->points,
                              job, error) ||
          !dw_parallel_for (job, print.area.height, DW_BAND_ROWS, paint_rows,
                            &work, error))
        return FALSE;
    }
  return TRUE;
}

static void
clear (void *state)
{
  g_clear_pointer (&((Mend *) state)->strokes, g_array_unref);
}

const DwEffect dw_mend_effect = {
  .name = "mend",
  .title = N_ ("Mend Depth"),
  .menu_label = N_ ("Mend Depth…"),
  .blurb = N_ ("Paint over the picture to bring its depth nearer, push it "
               "away, or match a spot"),
  .menu_group = DW_MENU_DATA,
  .params = params,
  .state_size = sizeof (Mend),
  .needs = needs,
  .prepare = prepare,
  .render = render,
  .describe = describe,
  .render_depth = render_depth,
  .presets = presets,
  .clear = clear,
};
