/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lays a flat layer on the picture, less what stands in front of it. Unlike a
 * merge it leaves the picture alone, so a host can do it with a mask. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "effects/common/edge-repair.h"
#include "effects/common/subject/subject.h"

/* Of the scene's range of nearness: the layer stands this much before its
 * depth, so that a surface that was picked does not show through. */
#define STAND_OFF 0.02f

typedef struct
{
  float    distance, overlap;
  gboolean repair;

  float plane;
} Place;

#define FIELD(name) offsetof (Place, name)

static const DwParam params[] = {
  { "distance", N_ ("Stands at"),
    N_ ("The distance of the layer. On auto, it is just behind the subject"),
    DW_PARAM_POSITION, FIELD (distance), "auto", .min = 1e-9,
    .max = DW_PARAM_HUGE },
  { "overlap", N_ ("Soft overlap"),
    N_ ("The depth over which the layer fades into what it meets"),
    DW_PARAM_SPAN, FIELD (overlap), "0", .max = DW_PARAM_HUGE,
    .anchor = "distance" },
  DW_EDGE_REPAIR_PARAM (Place, repair, N_ ("Advanced")),
  { NULL },
};

static const DwPreset presets[] = {
  { "soft", N_ ("Soft contact"), "overlap=5%" },
  { NULL, NULL, NULL },
};

static DwNeeds
needs (const void *state)
{
  return (DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_DEPTH) |
                                DW_ROLE_BIT (DW_ROLE_OBJECT_COLOR),
                    .optional = DW_BORDER_ROLES,
                    .smooth_depth = TRUE,
                    .stacked = TRUE };
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Place      *place = state;
  const float range = dw_scene_nearness (scene, scene->nearest) -
                      dw_scene_nearness (scene, scene->farthest);

  if (isnan (place->distance))
    place->distance = dw_depth_behind_subject (scene);

  const float nearness = dw_scene_nearness (scene, place->distance);

  place->plane =
      dw_max (dw_scene_depth_of_nearness (scene, nearness + STAND_OFF * range),
              place->distance * (1.0f - STAND_OFF));
  return TRUE;
}

/* How much of a surface lies behind the layer. `span` is how much its depth
 * changes across the pixel. */
static float
behind (const Place *place, float z, float span)
{
  return dw_smoothstep (0.5f +
                        (z - place->plane) / dw_max (place->overlap, span));
}

/* The share of the pixel in which the layer shows. */
static float
uncovered (const Place *place, const DwScene *scene, int x, int y)
{
  const size_t         index = dw_scene_index (scene, x, y);
  const DwBorderPixel *border = dw_scene_border_at (scene, index);
  DwEdgeSplit          split;

  if (place->repair && border)
    return dw_mix (behind (place, border->far_depth, 0.0f),
                   behind (place, border->near_depth, 0.0f), border->coverage);
  if (place->repair && scene->color && dw_edge_split (scene, x, y, &split))
    return dw_mix (behind (place, split.far_depth, 0.0f),
                   behind (place, split.near_depth, 0.0f), split.near_share);
  return behind (place, scene->depth[index],
                 dw_slope_span (dw_limited_gradient (scene, x, y)));
}

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  DwColor *out = band->pixels;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    for (int x = band->area.x; x < band->area.x + band->area.width; x++, out++)
      {
        *out = band->picture == DW_PLACING_MASK
                   ? (DwColor){ 1.0f, 1.0f, 1.0f, 1.0f }
                   : scene->object->color[dw_scene_index (scene, x, y)];
        if (out->a > 0.0f)
          out->a *= uncovered (state, scene, x, y);
      }
}

static gboolean
render_depth (const void *state, const DwScene *scene, float *depth, DwJob *job,
              GError **error)
{
  const Place *place = state;

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    if (scene->object->color[i].a > 0.0f)
      depth[i] = place->plane;
  return dw_job_continues (job, error);
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  return g_strdup (_ ("The layer is clear, or hidden behind the scene. Lower "
                      "“distance”."));
}

const DwEffect dw_place_effect = {
  .name = "place",
  .title = N_ ("Place at Depth"),
  .menu_label = N_ ("Place at Depth…"),
  .blurb = N_ ("Put a text or any other layer behind the subject, or at a "
               "depth that you pick"),
  .menu_group = DW_MENU_DATA,
  .params = params,
  .state_size = sizeof (Place),
  .needs = needs,
  .prepare = prepare,
  .render = render,
  .render_depth = render_depth,
  .explain_empty = explain_empty,
  .presets = presets,
};
