/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Selects by distance, facing and name, or cuts the picture into slices. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/vector.h"
#include "effects/common/edge-repair.h"
#include "effects/common/ground.h"
#include "effects/mask/picks.h"
#include "effects/mask/slices.h"

/* The share of the picture that the automatic range holds. */
#define AUTO_SHARE 0.5f

typedef enum
{
  FACING_ANY,
  FACING_UP,
  FACING_CAMERA,
  FACING_DIRECTION,
} Facing;

typedef struct
{
  float       near, far, feather;
  gboolean    invert, sky;
  int         output; /* DwOutput */
  int         facing;
  DwVec3      direction, up;
  float       facing_angle, facing_feather;
  gboolean    antialias, repair;
  DwSlices    slices;
  int         source;
  const char *objects, *materials;

  float *picked;    /* the share of each pixel; NULL if nothing is named */
  float  low, high; /* the range, open where it reaches the scene's ends */
} Mask;

static const DwChoice outputs[] = {
  [DW_OUTPUT_LAYER] = { "layer", N_ ("New layer") },
  [DW_OUTPUT_LAYER_MASK] = { "layer-mask", N_ ("Layer mask") },
  [DW_OUTPUT_CHANNEL] = { "channel", N_ ("Channel") },
  [DW_OUTPUT_SELECTION] = { "selection", N_ ("Selection") },
  { NULL, NULL },
};

static const DwChoice facings[] = {
  { "any", N_ ("Any way") },
  { "up", N_ ("Up") },
  { "camera", N_ ("The camera") },
  { "direction", N_ ("A direction") },
  { NULL, NULL },
};

static const DwChoice spacings[] = {
  { "area", N_ ("Equal areas") },
  { "distance", N_ ("Equal distances") },
  { "parallax", N_ ("Equal parallax") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (Mask, name)
#define ONE_MASK "slices=0"
#define OBJECT_ROLES \
  (DW_ROLE_BIT (DW_ROLE_ID) | DW_ROLE_BIT (DW_ROLE_CRYPTOMATTE))

static const DwParam params[] = {
  { "near", N_ ("From"), N_ ("The nearest distance that is selected"),
    DW_PARAM_POSITION, FIELD (near), "auto", .max = DW_PARAM_HUGE,
    .shown_when = ONE_MASK },
  { "far", N_ ("To"), N_ ("The farthest distance that is selected"),
    DW_PARAM_POSITION, FIELD (far), "auto", .max = DW_PARAM_HUGE,
    .shown_when = ONE_MASK },
  { "feather", N_ ("Feather"),
    N_ ("The distance beyond each end over which the mask fades out"),
    DW_PARAM_SPAN, FIELD (feather), "0", .max = DW_PARAM_HUGE,
    .shown_when = ONE_MASK, .anchor = "far", .reach = DW_REACH_FARTHER },
  { "sky", N_ ("Include the sky"), N_ ("Select the sky as well as the range"),
    DW_PARAM_BOOL, FIELD (sky), "no", .shown_when = ONE_MASK },
  { "invert", N_ ("Invert"), N_ ("Select all the rest instead"), DW_PARAM_BOOL,
    FIELD (invert), "no", .shown_when = ONE_MASK },
  { "output", N_ ("Make"), N_ ("What the mask becomes in GIMP"),
    DW_PARAM_CHOICE, FIELD (output), "layer", .choices = outputs,
    .shown_when = ONE_MASK },

  { "facing", N_ ("Facing"), N_ ("Select only the surfaces that face this way"),
    DW_PARAM_CHOICE, FIELD (facing), "any", .choices = facings,
    .group = N_ ("Facing"), .shown_when = ONE_MASK },
  { "direction", N_ ("Direction"),
    N_ ("The way that the selected surfaces face"), DW_PARAM_DIRECTION,
    FIELD (direction), "-1,1,1", .group = N_ ("Facing"),
    .shown_when = ONE_MASK " facing=direction" },
  { "up", N_ ("Up"), N_ ("Which way is up, if the passes do not tell"),
    DW_PARAM_DIRECTION, FIELD (up), "auto", .group = N_ ("Facing"),
    .shown_when = ONE_MASK " facing=up" },
  { "facing-angle", N_ ("Within"),
    N_ ("How far a selected surface may turn from that way"), DW_PARAM_NUMBER,
    FIELD (facing_angle), "35", .max = 180, .slider_max = 90, .unit = N_ ("°"),
    .group = N_ ("Facing"), .shown_when = ONE_MASK " facing!=any" },
  { "facing-feather", N_ ("Angle feather"),
    N_ ("The further turn over which the mask fades out"), DW_PARAM_NUMBER,
    FIELD (facing_feather), "15", .max = 180, .slider_max = 90,
    .unit = N_ ("°"), .group = N_ ("Facing"),
    .shown_when = ONE_MASK " facing!=any" },

  { "slices", N_ ("Slices"),
    N_ ("Instead of a mask, cut the picture into this many layers by depth"),
    DW_PARAM_INTEGER, FIELD (slices.count), "0", .max = DW_MAX_SLICES,
    .slider_max = 16, .group = N_ ("Slices") },
  { "spacing", N_ ("Spacing"), N_ ("Where the cuts between the slices lie"),
    DW_PARAM_CHOICE, FIELD (slices.spacing), "area", .choices = spacings,
    .group = N_ ("Slices"), .shown_when = "slices!=0" },
  { "defringe", N_ ("Defringe"),
    N_ ("Take the colour of what lay behind out of each slice's edge, for "
        "moving the slices apart"),
    DW_PARAM_BOOL, FIELD (slices.defringe), "no", .group = N_ ("Slices"),
    .shown_when = "slices!=0 edge-repair=yes" },
  DW_SOURCE_PARAM (Mask, source, N_ ("Slices")),

  { "antialias", N_ ("Anti-aliasing"),
    N_ ("Smooth the border where the range ends on a slope"), DW_PARAM_BOOL,
    FIELD (antialias), "yes", .group = N_ ("Edges"), .shown_when = ONE_MASK },
  DW_EDGE_REPAIR_PARAM (Mask, repair, N_ ("Edges")),

  { "objects", N_ ("Objects"),
    N_ ("Select only these objects of a Cryptomatte or ID pass"),
    DW_PARAM_NAMES, FIELD (objects), "", .named_by = OBJECT_ROLES,
    .shown_when = ONE_MASK },
  { "materials", N_ ("Materials"),
    N_ ("Select only these materials, and any objects that are named"),
    DW_PARAM_NAMES, FIELD (materials), "",
    .named_by = DW_ROLE_BIT (DW_ROLE_MATERIAL), .shown_when = ONE_MASK },
  { NULL },
};

static const DwPreset presets[] = {
  { "background", N_ ("Background"), "invert=yes" },
  { "sky", N_ ("Sky"), "far=100% invert=yes" },
  { "tops", N_ ("Floors and tops"), "far=100% facing=up" },
  { "parallax", N_ ("Slices for parallax"), "slices=5 defringe=yes" },
  { NULL, NULL, NULL },
};

static DwNeeds
needs (const void *state)
{
  const Mask *mask = state;
  DwNeeds     wanted = { .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
                         .smooth_depth = TRUE,
                         .stacked = mask->source == DW_SOURCE_VISIBLE };

  if (mask->slices.count > 0)
    wanted.required |= DW_ROLE_BIT (DW_ROLE_COLOR);
  else if (mask->repair)
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_COLOR);
  if (mask->slices.count == 0 && mask->facing != FACING_ANY)
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_NORMAL);
  if (mask->slices.count == 0 && *mask->objects)
    wanted.optional |= OBJECT_ROLES;
  if (mask->slices.count == 0 && *mask->materials)
    wanted.required |= DW_ROLE_BIT (DW_ROLE_MATERIAL);
  return wanted;
}

static gboolean
resolve_range (Mask *mask, const DwScene *scene, GError **error)
{
  if (mask->far <= mask->near)
    return dw_fail (
        error, DW_ERROR_SETTING,
        _ ("The range is empty: far (%g) is not beyond near (%g). "
           "Make far greater than near, and use invert=yes for what "
           "lies outside a range."),
        mask->far, mask->near);

  /* Whoever gives only the near end means all that lies beyond it. */
  dw_resolve (&mask->far, mask->near > scene->nearest ||
                                  mask->facing != FACING_ANY || mask->picked
                              ? fmaxf (scene->farthest, mask->near)
                              : dw_scene_quantile (scene, AUTO_SHARE));
  dw_resolve (&mask->near, dw_min (scene->nearest, mask->far));

  mask->low = mask->near <= scene->nearest ? -G_MAXFLOAT : mask->near;
  mask->high =
      mask->far >= scene->farthest && mask->far <= scene->farthest * 1.000001f
          ? G_MAXFLOAT
          : mask->far;
  return TRUE;
}

static gboolean
pick (Mask *mask, const DwScene *scene, DwJob *job, GError **error)
{

  if (!*mask->objects && !*mask->materials)
    return TRUE;
  if (*mask->objects && !dw_scene_id_map (scene, OBJECT_ROLES))
    return dw_fail (error, DW_ERROR_MISSING_PASS,
                    _ ("“objects” needs a Cryptomatte or ID pass, and there is "
                       "none. Render one, or add its file."));

  mask->picked = dw_alloc (dw_scene_size (scene), sizeof (float), error);
  if (!mask->picked)
    return FALSE;
  memset (mask->picked, 0, dw_scene_size (scene) * sizeof (float));
  return (!*mask->objects ||
          dw_picks_cover (scene, OBJECT_ROLES, "objects", mask->objects,
                          mask->picked, job, error)) &&
         (!*mask->materials ||
          dw_picks_cover (scene, DW_ROLE_BIT (DW_ROLE_MATERIAL), "materials",
                          mask->materials, mask->picked, job, error));
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Mask    *mask = state;
  DwGround ground;

  if (mask->slices.count > 0)
    {
      dw_slices_place (&mask->slices, scene);
      return TRUE;
    }

  if (mask->facing == FACING_UP)
    {
      if (!dw_ground_find (scene, mask->up, &ground, error))
        return FALSE;
      mask->direction = mask->up = ground.up;
    }
  return pick (mask, scene, job, error) && resolve_range (mask, scene, error);
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  const Mask *mask = state;

  if (mask->slices.count > 0)
    return (DwProduct){ DW_PRODUCT_SLICES, DW_BLEND_REPLACE,
                        .n_pictures = mask->slices.count };
  return (DwProduct){ DW_PRODUCT_MATTE, .output = mask->output };
}

/* How far a depth lies outside the range; negative inside. */
static inline float
excess (const Mask *mask, float z)
{
  return dw_max (mask->low - z, z - mask->high);
}

static inline float
in_range (const Mask *mask, float z)
{
  /* Without a feather this divides by 0, and smoothstep makes that a step. */
  const float faded = 1.0f - dw_smoothstep (excess (mask, z) / mask->feather);

  return dw_max (faded, (float) (mask->sky & dw_is_sky (z)));
}

static float
faces (const Mask *mask, const DwScene *scene, size_t index)
{
  if (mask->facing == FACING_ANY || dw_is_sky (scene->depth[index]))
    return 1.0f;

  const size_t row = index / scene->width, column = index % scene->width;
  const DwVec3 way = mask->facing == FACING_CAMERA
                         ? dw_scene_to_camera (scene, (float) column + 0.5f,
                                               (float) row + 0.5f)
                         : mask->direction;
  const float  turn =
      acosf (dw_clamp (dw_vec3_dot (scene->normal[index], way), -1.0f, 1.0f));
  const float outside = turn - (float) DW_RADIANS (mask->facing_angle);

  return outside <= 0.0f
             ? 1.0f
             : 1.0f - dw_smoothstep (outside /
                                     (float) DW_RADIANS (mask->facing_feather));
}

/* Whether an end of the range passes between a pixel and its neighbours. */
static inline int
is_on_border (const Mask *mask, float z, float left, float above, float below)
{
  return 2.0f * fabsf (excess (mask, z)) <
         dw_max (fabsf (z - left),
                 dw_min (fabsf (z - above), fabsf (z - below)));
}

/* Softens the pixels of a row where an end of the range passes between
 * neighbours, unless the feather is wider than they are. */
static void
antialias_border (const Mask *mask, const DwScene *scene, int left, int y,
                  int count, float *values)
{
  const float *depth = &scene->depth[dw_scene_index (scene, 0, y)];
  const float *above = &scene->depth[dw_scene_clamped_index (scene, 0, y - 1)];
  const float *below = &scene->depth[dw_scene_clamped_index (scene, 0, y + 1)];

  int flags[DW_SPAN], any = 0;

  if (left == 0)
    any = flags[0] = is_on_border (mask, *depth, *depth, *above, *below);
  for (int x = MAX (left, 1); x < left + count; x++)
    any |= flags[x - left] =
        is_on_border (mask, depth[x], depth[x - 1], above[x], below[x]);

  for (int x = left; any && x < left + count; x++)
    {
      if (!flags[x - left])
        continue;

      const float outside = excess (mask, depth[x]);
      const float span = dw_slope_span (dw_limited_gradient (scene, x, y));

      if (span > mask->feather)
        values[x - left] =
            dw_sat (0.5f - outside / span) -
            dw_sat (0.5f - (mask->high - mask->low + outside) / span);
    }
}

static float
selected (const Mask *mask, const DwScene *scene, size_t index)
{
  return in_range (mask, scene->depth[index]) * faces (mask, scene, index);
}

static void
repair_row (const Mask *mask, const DwScene *scene, int left, int y, int count,
            float *values)
{
  DwEdgeSplit split;
  size_t      across;

  for (int x = left;
       (x = dw_edge_next (scene, x, y, left + count)) < left + count; x++)
    {
      if (!dw_step_find (scene, x, y, &across))
        continue;

      const float own = selected (mask, scene, dw_scene_index (scene, x, y));
      const float other = selected (mask, scene, across);

      if ((own != other || own != values[x - left]) &&
          dw_edge_split_at (scene, x, y, across, &split))
        values[x - left] = split.far_index == across
                               ? dw_mix (other, own, split.near_share)
                               : dw_mix (own, other, split.near_share);
    }
}

/* An object's soft border reaches into the sky, so a range that holds all that
 * is solid must not cut it. */
static void
keep_picked (const Mask *mask, const DwScene *scene, size_t first, int count,
             float *values)
{
  const gboolean is_all = mask->low == -G_MAXFLOAT &&
                          mask->high == G_MAXFLOAT &&
                          mask->facing == FACING_ANY;

  for (int i = 0; i < count; i++)
    {
      const float picked = mask->picked[first + i];

      if (mask->sky && dw_is_sky (scene->depth[first + i]))
        values[i] = 1.0f;
      else
        values[i] = is_all ? picked : dw_min (values[i], picked);
    }
}

static void
shade_span (const void *state, const DwScene *scene, int left, int y, int count,
            DwColor *restrict pixels)
{
  const Mask  *mask = state;
  float        values[DW_SPAN] = { 0 };
  const size_t first = dw_scene_index (scene, left, y);

  for (int i = 0; i < count; i++)
    values[i] = in_range (mask, scene->depth[first + i]);
  if (mask->antialias)
    antialias_border (mask, scene, left, y, count, values);
  for (int i = 0; mask->facing != FACING_ANY && i < count; i++)
    if (values[i] > 0.0f)
      values[i] *= faces (mask, scene, first + i);
  if (mask->repair && scene->color)
    repair_row (mask, scene, left, y, count, values);
  if (mask->picked)
    keep_picked (mask, scene, first, count, values);

  const DwQuad black = { 0, 0, 0, 1 }, white = { 1, 1, 1, 1 };
  const DwQuad none = mask->invert ? white : black;
  const DwQuad rise = mask->invert ? black - white : white - black;

  for (int i = 0; i < count; i++)
    dw_quad_store (&pixels[i], none + rise * values[i]);
}

DW_VECTORISED_SPAN (shade_span)

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  const Mask *mask = state;

  if (mask->slices.count > 0)
    dw_slices_render (&mask->slices, mask->repair, scene, band);
  else
    dw_band_fill (band, scene, shade_span_fast, mask);
}

static void
clear (void *state)
{
  g_free (((Mask *) state)->picked);
}

const DwEffect dw_mask_effect = {
  .name = "mask",
  .title = N_ ("Depth Mask"),
  .menu_label = N_ ("Depth Mask…"),
  .blurb = N_ ("Select by distance, facing, object or material, or cut the "
               "picture into depth slices"),
  .params = params,
  .state_size = sizeof (Mask),
  .needs = needs,
  .prepare = prepare,
  .render = render,
  .describe = describe,
  .presets = presets,
  .clear = clear,
};
