/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Depth compositing (Z-combine) of a second picture into the scene. Each pair
 * of the surfaces in a pixel is ordered by itself, to anti-alias the join. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "effects/common/colors.h"
#include "effects/common/edge-repair.h"

/* A cut-out stands this share of the distance before what is at its foot. */
#define STAND_OFF 0.02f

/* Pixels by which an object's soft alpha can overhang its depth. */
#define OVERHANG 2

typedef struct
{
  float    distance, offset, overlap, opacity;
  int      source;
  gboolean repair;

  gboolean is_flat;
} Merge;

/* What one picture shows in a share of a pixel. */
typedef struct
{
  DwColor color;
  float   depth, share;
} Surface;

#define FIELD(name) offsetof (Merge, name)

static const DwParam params[] = {
  { "distance", N_ ("Stands at"),
    N_ ("The distance of the second picture, as a flat cut-out. On auto, its "
        "own depth pass is used if it has one"),
    DW_PARAM_POSITION, FIELD (distance), "auto", .min = 1e-9,
    .max = DW_PARAM_HUGE },
  { "offset", N_ ("Offset"),
    N_ ("Moves the second picture away from the camera, or towards it if "
        "negative"),
    DW_PARAM_SPAN, FIELD (offset), "0", .min = -DW_PARAM_HUGE,
    .max = DW_PARAM_HUGE },
  { "overlap", N_ ("Soft overlap"),
    N_ ("The depth over which the two pictures fade into each other where they "
        "meet"),
    DW_PARAM_SPAN, FIELD (overlap), "0", .max = DW_PARAM_HUGE,
    .anchor = "distance" },
  { "opacity", N_ ("Opacity"), N_ ("How opaque the second picture is"),
    DW_PARAM_NUMBER, FIELD (opacity), "1", .max = 1 },
  DW_SOURCE_PARAM (Merge, source, N_ ("Advanced")),
  DW_EDGE_REPAIR_PARAM (Merge, repair, N_ ("Advanced")),
  { NULL },
};

static const DwPreset presets[] = {
  { "backdrop", N_ ("Behind everything"), "distance=100% offset=1%" },
  { "soft", N_ ("Soft contact"), "overlap=1%" },
  { "ghost", N_ ("Ghost"), "opacity=0.6 overlap=2%" },
  { NULL, NULL, NULL },
};

static DwNeeds
needs (const void *state)
{
  const Merge *merge = state;

  return (DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_DEPTH) |
                                DW_ROLE_BIT (DW_ROLE_COLOR) |
                                DW_ROLE_BIT (DW_ROLE_OBJECT_COLOR),
                    .optional = isnan (merge->distance)
                                    ? DW_ROLE_BIT (DW_ROLE_OBJECT_DEPTH)
                                    : 0,
                    .smooth_depth = TRUE,
                    .stacked = merge->source == DW_SOURCE_VISIBLE };
}

/* The scene's median depth along the cut-out's lowest row. */
static float
depth_at_foot (const DwScene *scene)
{
  g_autoptr (GArray) depths = g_array_new (FALSE, FALSE, sizeof (float));

  for (int y = scene->height - 1; y >= 0 && depths->len == 0; y--)
    for (size_t i = dw_scene_index (scene, 0, y);
         i < dw_scene_index (scene, 0, y + 1); i++)
      if (scene->object->color[i].a >= 0.5f)
        g_array_append_val (depths, scene->depth[i]);

  g_array_sort (depths, dw_compare_floats);
  return depths->len > 0 ? g_array_index (depths, float, depths->len / 2)
                         : DW_SKY;
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Merge *merge = state;

  merge->is_flat = !isnan (merge->distance) || !scene->object->depth;
  if (merge->is_flat && isnan (merge->distance))
    {
      const float foot = depth_at_foot (scene);

      merge->distance =
          (dw_is_sky (foot) ? dw_scene_quantile (scene, 0.9f) : foot) *
          (1.0f - STAND_OFF);
    }
  return TRUE;
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  return (DwProduct){ .blend = DW_BLEND_REPLACE, .replaces_depth = TRUE };
}

static float
moved (const Merge *merge, float z)
{
  return dw_max (z + merge->offset, z * 1e-3f);
}

/* Before the offset. A soft border takes the depth of the body beside it. */
static float
object_depth (const Merge *merge, const DwScene *object, int x, int y)
{
  if (merge->is_flat)
    return merge->distance;

  const size_t index = dw_scene_index (object, x, y);
  float        z = object->depth[index];

  for (int reach = 1;
       reach <= OVERHANG && dw_is_sky (z) && object->color[index].a < 1.0f;
       reach++)
    for (int dy = -reach; dy <= reach; dy++)
      for (int dx = -reach; dx <= reach; dx++)
        z = dw_min (z, dw_clamped_depth (object, x + dx, y + dy));
  return z;
}

/* Returns how many surfaces share the pixel. */
static int
split_pixel (const DwScene *scene, int x, int y, gboolean repair, float z,
             Surface surfaces[2])
{
  DwEdgeSplit split;

  surfaces[0] =
      (Surface){ scene->color[dw_scene_index (scene, x, y)], z, 1.0f };
  if (!repair || !dw_edge_split (scene, x, y, &split))
    return 1;

  surfaces[0] =
      (Surface){ split.near_color, split.near_depth, split.near_share };
  surfaces[1] =
      (Surface){ split.far_color, split.far_depth, 1.0f - split.near_share };
  return 2;
}

/* How much of the object lies in front. `span` is how much the gap between the
 * two changes across the pixel. Of two skies, the scene's is in front. */
static float
share_in_front (const Merge *merge, float scene_z, float object_z, float span)
{
  const float gap = scene_z - moved (merge, object_z);

  if (merge->overlap > span)
    return dw_smoothstep (0.5f + gap / merge->overlap);
  return dw_sat (0.5f + gap / span);
}

static DwColor
merge_pixel (const Merge *merge, const DwScene *scene, int x, int y)
{
  const DwScene *object = scene->object;
  const size_t   index = dw_scene_index (scene, x, y);
  const gboolean is_solid = !merge->is_flat && object->color[index].a >= 1.0f;
  Surface        ours[2], theirs[2];
  const int      n_ours =
      split_pixel (scene, x, y, merge->repair, scene->depth[index], ours);
  const int     n_theirs = split_pixel (object, x, y, merge->repair && is_solid,
                                        object_depth (merge, object, x, y), theirs);
  const DwSlope our_slope = dw_limited_gradient (scene, x, y);
  const DwSlope their_slope =
      merge->is_flat ? (DwSlope){ 0 } : dw_limited_gradient (object, x, y);
  const float span = dw_slope_span ((DwSlope){
      our_slope.right - their_slope.right, our_slope.down - their_slope.down });
  DwColor     sum = { 0 };

  for (const Surface *our = ours; our < ours + n_ours; our++)
    for (const Surface *their = theirs; their < theirs + n_theirs; their++)
      {
        const float front =
            share_in_front (merge, our->depth, their->depth, span);
        DwColor laid = their->color;

        laid.a *= merge->opacity;
        dw_color_accumulate (&sum, dw_color_over (laid, our->color),
                             our->share * their->share * front);
        dw_color_accumulate (&sum, dw_color_over (our->color, laid),
                             our->share * their->share * (1.0f - front));
      }

  return dw_color_unpremultiply (sum);
}

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  DwColor *out = band->pixels;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    for (int x = band->area.x; x < band->area.x + band->area.width; x++)
      {
        const size_t index = dw_scene_index (scene, x, y);

        *out++ = scene->object->color[index].a > 0.0f
                     ? merge_pixel (state, scene, x, y)
                     : scene->color[index];
      }
}

typedef struct
{
  const Merge   *merge;
  const DwScene *scene;
  float         *depth;
} DepthWork;

static void
merge_depth_rows (int start, int end, gpointer data)
{
  const DepthWork *work = data;
  const DwScene   *object = work->scene->object;

  for (int y = start; y < end; y++)
    for (int x = 0; x < object->width; x++)
      {
        const size_t index = dw_scene_index (object, x, y);

        if (object->color[index].a * work->merge->opacity >= 0.5f)
          work->depth[index] = dw_min (
              work->depth[index],
              moved (work->merge, object_depth (work->merge, object, x, y)));
      }
}

static gboolean
render_depth (const void *state, const DwScene *scene, float *depth, DwJob *job,
              GError **error)
{
  return dw_parallel_for (job, scene->height, DW_BAND_ROWS, merge_depth_rows,
                          &(DepthWork){ state, scene, depth }, error);
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const Merge *merge = state;

  return g_strdup (merge->opacity == 0.0f
                       ? _ ("“opacity” is 0. Raise it.")
                       : _ ("The second picture is clear, or hidden behind the "
                            "scene. Lower “distance” or “offset”."));
}

const DwEffect dw_merge_effect = {
  .name = "merge",
  .title = N_ ("Depth Merge"),
  .menu_label = N_ ("Depth Merge…"),
  .blurb = N_ ("Put a second render or a flat layer into the scene at a depth"),
  .menu_group = DW_MENU_DATA,
  .params = params,
  .state_size = sizeof (Merge),
  .needs = needs,
  .prepare = prepare,
  .render = render,
  .describe = describe,
  .render_depth = render_depth,
  .explain_empty = explain_empty,
  .presets = presets,
};
