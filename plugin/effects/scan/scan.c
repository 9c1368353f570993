/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The scan: its settings, and what "auto" makes of them. */
#include "config.h"

#include "effects/scan/render.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/scene/geometry.h"
#include "effects/common/edge-repair.h"

/* The shares of the picture that lie nearer than an automatic band's leading
 * edge, its tail, the first of several bands, and the ends of a sweep. */
#define FRONT_QUANTILE 0.55f
#define TAIL_QUANTILE 0.35f
#define REPEATS_QUANTILE 0.75f
#define SWEEP_START_QUANTILE 0.02f
#define SWEEP_END_QUANTILE 0.9f

/* An automatic sphere lies this far down the picture, where the ground is, and
 * its radius is a share of the view's height there. */
#define CENTER_DOWN 0.67f
#define RADIUS_OF_VIEW 0.7f
#define WIDTH_OF_RADIUS 0.35f
#define SWEEP_RADII 3.0f /* in the last frame */

/* Automatic repeats fill this share of their spacing. */
#define HARD_DUTY 0.12f
#define SOFT_DUTY 0.55f

/* An automatic grid's cells are a share of the view's height in the middle
 * ground, and it trails for this many times the length of the bands, and some
 * cells. */
#define CELL_OF_VIEW 0.06f
#define TRAIL_OF_BANDS 2.0f
#define TRAIL_CELLS 6.0f

#define TINY 1e-12f /* scene units; keeps divisions finite */

static const DwChoice shapes[] = {
  { "plane", N_ ("Away from the camera") },
  { "sphere", N_ ("Out from a point") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (DwScan, name)

static const DwParam params[] = {
  { "shape", N_ ("Spreads"),
    N_ ("Whether the band is a slice of depth or the shell of a sphere"),
    DW_PARAM_CHOICE, FIELD (shape), "plane", .choices = shapes },
  { "distance", N_ ("Distance"), N_ ("The depth of the band's leading edge"),
    DW_PARAM_POSITION, FIELD (distance), "auto", .max = DW_PARAM_HUGE,
    .shown_when = "shape=plane frames=1" },
  { "center", N_ ("Centre"), N_ ("The point that the sphere spreads from"),
    DW_PARAM_POINT, FIELD (center), "auto", .min = -1e6, .max = 1e6,
    .shown_when = "shape=sphere" },
  { "center-depth", N_ ("Centre depth"),
    N_ ("The depth of that point; automatic puts it on the surface"),
    DW_PARAM_POSITION, FIELD (center_depth), "auto", .max = DW_PARAM_HUGE,
    .shown_when = "shape=sphere", .anchor = "center" },
  { "radius", N_ ("Radius"), N_ ("How far the sphere has spread"),
    DW_PARAM_SPAN, FIELD (radius), "auto", .max = DW_PARAM_HUGE,
    .shown_when = "shape=sphere frames=1", .anchor = "center" },
  { "width", N_ ("Width"),
    N_ ("How far the band reaches behind its leading edge"), DW_PARAM_SPAN,
    FIELD (width), "auto", .max = DW_PARAM_HUGE, .anchor = "distance",
    .reach = DW_REACH_NEARER },
  { "softness", N_ ("Softness"),
    N_ ("0 is a hard band, and 1 a tail that fades from the leading edge"),
    DW_PARAM_NUMBER, FIELD (softness), "1", .max = 1 },
  { "color", N_ ("Colour"), N_ ("The light that the band adds"), DW_PARAM_COLOR,
    FIELD (color), "red" },

  { "grid", N_ ("Grid"),
    N_ ("The brightness of a grid that the scan leaves on the surfaces"),
    DW_PARAM_NUMBER, FIELD (grid_strength), "0", .max = 100, .slider_max = 3,
    .group = N_ ("Grid") },
  { "grid-size", N_ ("Cell size"), N_ ("The width of one cell"), DW_PARAM_SPAN,
    FIELD (grid.size), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Grid"),
    .shown_when = "grid!=0" },
  { "grid-line", N_ ("Line width"),
    N_ ("The width of the lines, as a share of a cell"), DW_PARAM_NUMBER,
    FIELD (grid.line), "0.05", .max = 1, .slider_max = 0.3,
    .group = N_ ("Grid"), .shown_when = "grid!=0" },
  { "grid-trail", N_ ("Trail"),
    N_ ("How far behind the leading edge the grid fades away"), DW_PARAM_SPAN,
    FIELD (grid_trail), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Grid"),
    .shown_when = "grid!=0" },
  { "grid-fill", N_ ("Fill"),
    N_ ("How much of the band's own light stays between the lines"),
    DW_PARAM_NUMBER, FIELD (grid_fill), "0.1", .max = 1, .group = N_ ("Grid"),
    .shown_when = "grid!=0" },
  { "grid-shade", N_ ("Darkening"),
    N_ ("Darkens the picture under the grid, so that the lines show by day"),
    DW_PARAM_NUMBER, FIELD (grid_shade), "0", .max = 1, .group = N_ ("Grid"),
    .shown_when = "grid!=0" },

  DW_GLOW_PARAMS (DwScan, NULL, "glow!=0"),

  { "bands", N_ ("Bands"), N_ ("How many bands there are, one behind another"),
    DW_PARAM_INTEGER, FIELD (bands), "1", .min = 1, .max = 1000,
    .slider_min = 1, .slider_max = 40, .group = N_ ("Repeats") },
  { "spacing", N_ ("Spacing"),
    N_ ("The distance from one band's leading edge to the next"), DW_PARAM_SPAN,
    FIELD (spacing), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Repeats"),
    .shown_when = "bands!=1" },

  { "frames", N_ ("Frames"),
    N_ ("More than 1 makes a sweep through the scene, a layer for each frame"),
    DW_PARAM_INTEGER, FIELD (frames), "1", .min = 1, .max = 1000,
    .slider_min = 1, .slider_max = 60, .group = N_ ("Animation") },
  { "sweep-start", N_ ("Sweep from"),
    N_ ("The depth of the leading edge in the first frame"), DW_PARAM_POSITION,
    FIELD (sweep_start), "auto", .max = DW_PARAM_HUGE,
    .group = N_ ("Animation"), .shown_when = "shape=plane frames!=1" },
  { "sweep-end", N_ ("Sweep to"),
    N_ ("The depth of the leading edge in the last frame"), DW_PARAM_POSITION,
    FIELD (sweep_end), "auto", .max = DW_PARAM_HUGE, .group = N_ ("Animation"),
    .shown_when = "shape=plane frames!=1" },
  { "sweep-radius", N_ ("Last radius"),
    N_ ("How far the sphere has spread in the last frame"), DW_PARAM_SPAN,
    FIELD (sweep_radius), "auto", .max = DW_PARAM_HUGE,
    .group = N_ ("Animation"), .shown_when = "shape=sphere frames!=1",
    .anchor = "center" },

  { "antialias", N_ ("Anti-aliasing"), N_ ("Smooth the borders of the bands"),
    DW_PARAM_BOOL, FIELD (antialias), "yes", .group = N_ ("Finish") },
  DW_EDGE_REPAIR_PARAM (DwScan, edge_repair, N_ ("Finish")),
  { NULL },
};

static const DwPreset presets[] = {
  { "pulse", N_ ("Pulse"), "color=#22d3ff" },
  { "slice", N_ ("Hard slice"), "softness=0 color=#ff8a1eb0" },
  { "sonar", N_ ("Sonar"), "shape=sphere bands=4 color=#2dffb0" },
  { "contours", N_ ("Contour lines"), "bands=24 softness=0 color=#35c8ff" },
  { "grid", N_ ("Grid scan"),
    "grid=1.3 grid-shade=0.9 glow=0.7 color=#30c0ff" },
  { "grid-sonar", N_ ("Grid sonar"),
    "shape=sphere grid=1.1 grid-shade=0.9 glow=0.7 color=#30ffa0" },
  { "sweep", N_ ("Animated sweep"), "frames=24 color=#22d3ff" },
  { NULL },
};

static DwNeeds
needs (const void *state)
{
  const DwScan  *scan = state;
  const gboolean is_solid =
      scan->shape == DW_SCAN_SPHERE || scan->grid_strength > 0.0f;

  return (DwNeeds){
    .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
    .optional = (scan->edge_repair ? DW_ROLE_BIT (DW_ROLE_COLOR) : 0) |
                (is_solid ? DW_CAMERA_ROLES : 0),
    .smooth_depth = TRUE,
    .stacked = TRUE,
    .follows_blur = TRUE,
    .light = dw_scan_blend (scan) == DW_BLEND_ADDITION ? DW_LIGHT_ADDED
                                                       : DW_LIGHT_UNUSED,
  };
}

static gboolean
resolve_sphere (DwScan *scan, const DwScene *scene, GError **error)
{
  const gboolean is_picked = !isnan (scan->center.x);

  if (!is_picked)
    scan->center = (DwPoint){ 0.5f * (float) scene->width,
                              CENTER_DOWN * (float) scene->height };
  dw_resolve (&scan->center_depth,
              dw_depth_at (scene, scan->center.x, scan->center.y));

  if (dw_is_sky (scan->center_depth))
    {
      if (is_picked && scan->shape == DW_SCAN_SPHERE)
        return dw_fail (
            error, DW_ERROR_SETTING,
            _ ("“center” lies on the sky, which has no depth. Move it onto "
               "an object, or set “center-depth”."));
      scan->center_depth = dw_scene_quantile (scene, 0.5f);
    }

  scan->origin = dw_scene_point (scene, scan->center.x, scan->center.y,
                                 scan->center_depth);

  /* A centre at the camera has no view round it to measure by. */
  const float depth = dw_max (scan->center_depth, scene->nearest);

  dw_resolve (&scan->radius, dw_view_height (scene, RADIUS_OF_VIEW, depth));
  dw_resolve (&scan->sweep_radius, SWEEP_RADII * scan->radius);
  return TRUE;
}

/* Returns the width that suits one band. */
static float
resolve_plane (DwScan *scan, const DwScene *scene)
{
  const float front = dw_scene_quantile (scene, FRONT_QUANTILE);
  const float far = dw_scene_quantile (scene, SWEEP_END_QUANTILE);
  const float extent = far > scene->nearest ? far - scene->nearest : far;
  const float width = dw_max (front - dw_scene_quantile (scene, TAIL_QUANTILE),
                              0.03f * dw_min (extent, front));

  /* The margin keeps a wall at that very depth inside the band. */
  dw_resolve (
      &scan->distance,
      (scan->bands > 1 ? dw_scene_quantile (scene, REPEATS_QUANTILE) : front) +
          0.02f * width);
  dw_resolve (&scan->sweep_start,
              dw_scene_quantile (scene, SWEEP_START_QUANTILE) + 0.25f * width);
  dw_resolve (&scan->sweep_end, far + width);
  return width;
}

/* Automatic repeats fill the `room` behind the leading edge. */
static gboolean
resolve_bands (DwScan *scan, float width, float room, GError **error)
{
  if (scan->bands > 1 && scan->spacing < scan->width)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("The bands overlap: “spacing” is %g and “width” is %g. "
                       "Raise “spacing” or lower “width”."),
                    scan->spacing, scan->width);

  dw_resolve (&scan->spacing,
              dw_max (1.5f * scan->width,
                      (room > 0.0f ? room : width) / (float) scan->bands));
  dw_resolve (&scan->width,
              scan->bands > 1 ? dw_mix (HARD_DUTY, SOFT_DUTY, scan->softness) *
                                    scan->spacing
                              : width);
  scan->width = dw_max (scan->width, TINY);
  scan->spacing = dw_max (scan->spacing, TINY);
  return TRUE;
}

static void
resolve_grid (DwScan *scan, const DwScene *scene)
{
  const float middle = dw_scene_quantile (scene, 0.5f);
  const float length = scan->width + (float) (scan->bands - 1) * scan->spacing;

  dw_resolve (&scan->grid.size, CELL_OF_VIEW * dw_typical_size (scene));
  dw_resolve (&scan->grid_trail,
              dw_min (TRAIL_OF_BANDS * length + TRAIL_CELLS * scan->grid.size,
                      DW_PARAM_HUGE));
  if (scan->grid_strength == 0.0f)
    return;

  scan->grid.origin =
      scan->shape == DW_SCAN_SPHERE ? scan->origin : (DwVec3){ 0, 0, -middle };
  dw_surface_grid_align (&scan->grid, scene, scene);
}

static gboolean
resolve_sweep (DwScan *scan, const DwScene *scene, GError **error)
{
  const gboolean sweeps = scan->frames > 1;
  const float    width = resolve_plane (scan, scene);

  if (!resolve_sphere (scan, scene, error))
    return FALSE;

  if (scan->shape == DW_SCAN_SPHERE)
    {
      scan->last = sweeps ? scan->sweep_radius : scan->radius;
      scan->first = scan->last / (float) scan->frames;
      return resolve_bands (scan, WIDTH_OF_RADIUS * scan->radius, scan->radius,
                            error);
    }

  scan->first = sweeps ? scan->sweep_start : scan->distance;
  scan->last = sweeps ? scan->sweep_end : scan->distance;
  return resolve_bands (scan, width, scan->distance - scene->nearest, error);
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  if (!resolve_sweep (state, scene, error))
    return FALSE;

  resolve_grid (state, scene);
  return TRUE;
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  const DwScan *scan = state;

  return (DwProduct){ scan->frames > 1 ? DW_PRODUCT_FRAMES : DW_PRODUCT_PICTURE,
                      dw_scan_blend (scan), .n_pictures = scan->frames };
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwScan *scan = state;

  if (scan->shape == DW_SCAN_SPHERE)
    return g_strdup (
        _ ("The sphere touches nothing. Change its radius, or move “center”."));
  return g_strdup_printf (
      _ ("The band meets nothing in the scene, which runs from %g to %g. "
         "Change its distance, or raise “width”."),
      scene->nearest, scene->farthest);
}

const DwEffect dw_scan_effect = {
  .name = "scan",
  .title = N_ ("Scan"),
  .menu_label = N_ ("Scan…"),
  .blurb = N_ ("Send a band of light through the scene"),
  .menu_group = DW_MENU_LIGHT,
  .params = params,
  .state_size = sizeof (DwScan),
  .needs = needs,
  .prepare = prepare,
  .render_region = dw_scan_render,
  .describe = describe,
  .explain_empty = explain_empty,
  .presets = presets,
};
