/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The classic game shaders for edges, exactly, for tuning their numbers on a
 * still: the Roberts cross on depth and normals (Roberts, "Machine Perception
 * of Three-Dimensional Solids", 1963), and the Sobel operator on luminance.
 * Their constants and tests for a step are the shaders' own, and must stay so.
 * Offsets are (right, up), as in a shader, and clamped at the border. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "effects/common/ink-style.h"
#include "effects/effect.h"

/* Unity's default far plane, and its scale of the stereographic normal code. */
#define DEFAULT_FAR 1000.0f
#define STEREO_SCALE 1.7777f

#define DEPTH_GAIN 0.01f    /* on a difference in depth over the far plane */
#define RELATIVE_LIMIT 0.1f /* a share of the depth, or of the normal code */

typedef enum
{
  METHOD_ROBERTS,
  METHOD_ROBERTS_RELATIVE,
  METHOD_LUMINANCE,
} Method;

typedef struct
{
  int        method;
  float      depth_threshold, normal_threshold;
  float      sample_distance, depth_sensitivity, normal_sensitivity;
  float      luminance_threshold;
  DwInkStyle style;

  float far;
  int ahead, behind; /* the whole-pixel offsets that ±sample_distance reads */
} Edges;

static const DwChoice methods[] = {
  { "roberts", N_ ("Roberts cross") },
  { "roberts-relative", N_ ("Roberts cross, relative depth") },
  { "luminance", N_ ("Sobel on luminance") },
  { NULL, NULL },
};

static const DwParam params[] = {
  { "method", N_ ("Method"), N_ ("Which shader finds the edges"),
    DW_PARAM_CHOICE, offsetof (Edges, method), "roberts", .choices = methods },
  { "depth-threshold", N_ ("Depth threshold"),
    N_ ("An edge lies where 0.01 times the difference in depth, as a share of "
        "the far plane, reaches this"),
    DW_PARAM_NUMBER, offsetof (Edges, depth_threshold), "0.0001", .max = 1,
    .slider_min = 1e-6, .slider_max = 0.01, .shown_when = "method=roberts" },
  { "normal-threshold", N_ ("Normal threshold"),
    N_ ("An edge lies where the dot product of two normals falls to this"),
    DW_PARAM_NUMBER, offsetof (Edges, normal_threshold), "0.95", .min = -1,
    .max = 1, .slider_max = 1, .shown_when = "method=roberts" },
  { "sample-distance", N_ ("Sample distance"),
    N_ ("How far from the pixel the shader samples"), DW_PARAM_LENGTH,
    offsetof (Edges, sample_distance), "1", .max = 1000, .slider_min = 0.5,
    .slider_max = 8, .shown_when = "method=roberts-relative" },
  { "depth-sensitivity", N_ ("Depth sensitivity"),
    N_ ("Higher values find smaller steps in depth"), DW_PARAM_NUMBER,
    offsetof (Edges, depth_sensitivity), "1", .max = 10000, .slider_max = 10,
    .shown_when = "method=roberts-relative" },
  { "normal-sensitivity", N_ ("Normal sensitivity"),
    N_ ("Higher values find gentler turns of the surface"), DW_PARAM_NUMBER,
    offsetof (Edges, normal_sensitivity), "1", .max = 10000, .slider_max = 4,
    .shown_when = "method=roberts-relative" },
  { "luminance-threshold", N_ ("Luminance threshold"),
    N_ ("The smallest step in linear luminance that is an edge"),
    DW_PARAM_NUMBER, offsetof (Edges, luminance_threshold), "0.1", .max = 100,
    .slider_max = 1, .shown_when = "method=luminance" },
  DW_INK_STYLE_PARAMS (Edges, style),
  DW_SEPARATE_PAPER_PARAM (Edges, style),
  { NULL },
};

static const DwPreset presets[] = {
  { "line-art", N_ ("Line art"), "method=roberts-relative edges-only=1" },
  { "fine", N_ ("Fine lines"),
    "method=roberts-relative sample-distance=0.5 depth-sensitivity=3" },
  { "blueprint", N_ ("Blueprint"),
    "method=roberts-relative color=white edges-only=1 background=#12407a" },
  { NULL, NULL, NULL },
};

static DwNeeds
needs (const void *state)
{
  const Edges *edges = state;

  if (edges->method == METHOD_LUMINANCE)
    return (DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_COLOR) };
  return (DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
                    .optional = DW_ROLE_BIT (DW_ROLE_NORMAL) };
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Edges *edges = state;

  edges->far = isnan (scene->far_plane) ? DEFAULT_FAR : scene->far_plane;

  /* Nearest-pixel sampling, halves rounding up. A reduced preview keeps the
   * smallest cross, where rounding would leave it none. */
  if (scene->scale < 1.0 && edges->sample_distance >= 0.5 * scene->scale)
    edges->sample_distance = dw_max (edges->sample_distance, 0.5f);
  edges->ahead = (int) floorf (0.5f + edges->sample_distance);
  edges->behind = (int) floorf (0.5f - edges->sample_distance);
  return TRUE;
}

static size_t
tap (const DwScene *scene, int x, int y, int right, int up)
{
  return dw_scene_clamped_index (scene, x + right, y - up);
}

static float
depth01 (const Edges *edges, const DwScene *scene, size_t index)
{
  return dw_min (scene->depth[index] / edges->far, 1.0f);
}

static gboolean
differs (const Edges *edges, const DwScene *scene, size_t a, size_t b)
{
  return DEPTH_GAIN * fabsf (depth01 (edges, scene, a) -
                             depth01 (edges, scene, b)) >=
             edges->depth_threshold ||
         dw_vec3_dot (scene->normal[a], scene->normal[b]) <=
             edges->normal_threshold;
}

/* The stereographic code, less its constant offset. */
static DwVec3
normal_code (DwVec3 normal)
{
  return dw_vec3_scale (
      normal, 0.5f / (STEREO_SCALE * dw_max (1.0f + normal.z, 1e-6f)));
}

static gboolean
differs_relatively (const Edges *edges, const DwScene *scene, size_t a,
                    size_t b)
{
  const float  depth_a = depth01 (edges, scene, a);
  const DwVec3 turn = dw_vec3_sub (normal_code (scene->normal[a]),
                                   normal_code (scene->normal[b]));

  return fabsf (depth_a - depth01 (edges, scene, b)) *
                 edges->depth_sensitivity >=
             RELATIVE_LIMIT * depth_a ||
         (fabsf (turn.x) + fabsf (turn.y)) * edges->normal_sensitivity >=
             RELATIVE_LIMIT;
}

/* The Sobel gradient, scaled so that a sharp step gives its own height. */
static float
luminance_step (const DwScene *scene, int x, int y)
{
  float across = 0.0f, along = 0.0f;

  for (int up = -1; up <= 1; up++)
    for (int right = -1; right <= 1; right++)
      {
        const DwColor color = scene->color[tap (scene, x, y, right, up)];
        const float   luminance = dw_color_luminance (color) * color.a;

        across += luminance * (float) (up == 0 ? 2 * right : right);
        along += luminance * (float) (right == 0 ? 2 * up : up);
      }
  return sqrtf (across * across + along * along) / 4.0f;
}

static gboolean
is_edge (const Edges *edges, const DwScene *scene, int x, int y)
{
  const int ahead = edges->ahead, behind = edges->behind;

  switch (edges->method)
    {
    case METHOD_ROBERTS:
      return differs (edges, scene, tap (scene, x, y, 1, 0),
                      tap (scene, x, y, 0, 1)) ||
             differs (edges, scene, tap (scene, x, y, 0, 0),
                      tap (scene, x, y, 1, 1));
    case METHOD_ROBERTS_RELATIVE:
      return differs_relatively (edges, scene, tap (scene, x, y, ahead, ahead),
                                 tap (scene, x, y, behind, behind)) ||
             differs_relatively (edges, scene, tap (scene, x, y, behind, ahead),
                                 tap (scene, x, y, ahead, behind));
    default:
      return luminance_step (scene, x, y) > edges->luminance_threshold;
    }
}

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  const Edges  *edges = state;
  const DwColor line =
      dw_ink_style_pixel (&edges->style, edges->style.color, 1.0f);
  const DwColor blank =
      dw_ink_style_pixel (&edges->style, edges->style.color, 0.0f);
  const GeglRectangle *area = &band->area;
  DwColor             *out = band->pixels;

  for (int y = area->y; y < area->y + area->height; y++)
    for (int x = area->x; x < area->x + area->width; x++)
      *out++ = is_edge (edges, scene, x, y) ? line : blank;
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  const Edges *edges = state;

  return (DwProduct){ .paper = dw_ink_style_paper (&edges->style, TRUE) };
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const Edges *edges = state;

  return g_strdup (edges->style.intensity == 0.0f
                       ? _ ("“intensity” is 0. Raise it.")
                       : _ ("No edge is strong enough. Lower the thresholds, "
                            "or raise the sensitivities."));
}

const DwEffect dw_edges_effect = {
  .name = "edges",
  .title = N_ ("Edge Detect"),
  .menu_label = N_ ("Edge Detect…"),
  .blurb = N_ ("Find edges exactly as the classic game shaders do"),
  .menu_group = DW_MENU_INK,
  .params = params,
  .state_size = sizeof (Edges),
  .needs = needs,
  .prepare = prepare,
  .render = render,
  .describe = describe,
  .explain_empty = explain_empty,
  .presets = presets,
};
