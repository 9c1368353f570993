/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/mask/matte.h"

#include "core/vector.h"
#include "effects/common/edge-repair.h"

/* How far a depth lies outside the range; negative inside. */
static inline float
excess (const DwMask *mask, float z)
{
  return dw_max (mask->low - z, z - mask->high);
}

static inline float
in_range (const DwMask *mask, float z)
{
  /* Without a feather this divides by 0, and smoothstep makes that a step. */
  const float faded = 1.0f - dw_smoothstep (excess (mask, z) / mask->feather);

  return dw_max (faded, (float) (mask->sky & dw_is_sky (z)));
}

static float
faces (const DwMask *mask, const DwScene *scene, size_t index)
{
  if (mask->facing == DW_FACING_ANY || dw_is_sky (scene->depth[index]))
    return 1.0f;

  const size_t row = index / scene->width, column = index % scene->width;
  const DwVec3 way = mask->facing == DW_FACING_CAMERA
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
is_on_border (const DwMask *mask, float z, float left, float above, float below)
{
  return 2.0f * fabsf (excess (mask, z)) <
         dw_max (fabsf (z - left),
                 dw_min (fabsf (z - above), fabsf (z - below)));
}

/* Softens the pixels of a row where an end of the range passes between
 * neighbours, unless the feather is wider than they are. */
static void
antialias_border (const DwMask *mask, const DwScene *scene, int left, int y,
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
selected (const DwMask *mask, const DwScene *scene, size_t index)
{
  return in_range (mask, scene->depth[index]) * faces (mask, scene, index);
}

static void
repair_row (const DwMask *mask, const DwScene *scene, int left, int y,
            int count, float *values)
{
  DwEdgeSplit split;
  size_t      across;

  for (int x = left;
       (x = dw_edge_next (scene, x, y, left + count)) < left + count; x++)
    {
      if (dw_scene_border_at (scene, dw_scene_index (scene, x, y)) ||
          !dw_step_find (scene, x, y, &across))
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

/* One of the two surfaces in a pixel of a photo's border. The pixel's `own`
 * value is anti-aliased, and serves if it is of that surface. */
static float
selected_at (const DwMask *mask, const DwScene *scene, size_t index, float z,
             float own)
{
  if (z == scene->depth[index])
    return own;

  const float share = in_range (mask, z);

  return share > 0.0f && !dw_is_sky (z) ? share * faces (mask, scene, index)
                                        : share;
}

static void
cover_border (const DwMask *mask, const DwScene *scene, size_t first, int count,
              float *values)
{
  for (int i = 0; i < count; i++)
    {
      const size_t         index = first + i;
      const DwBorderPixel *border = dw_scene_border_at (scene, index);

      if (border)
        values[i] = dw_mix (
            selected_at (mask, scene, index, border->far_depth, values[i]),
            selected_at (mask, scene, index, border->near_depth, values[i]),
            border->coverage);
    }
}

/* An object's soft border reaches into the sky, so a range that holds all that
 * is solid must not cut it. */
static void
keep_picked (const DwMask *mask, const DwScene *scene, size_t first, int count,
             float *values)
{
  const gboolean is_all = mask->low == -G_MAXFLOAT &&
                          mask->high == G_MAXFLOAT &&
                          mask->facing == DW_FACING_ANY;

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
select_row (const DwMask *mask, const DwScene *scene, int left, int y,
            int count, float *values)
{
  const size_t first = dw_scene_index (scene, left, y);

  for (int i = 0; i < count; i++)
    values[i] = in_range (mask, scene->depth[first + i]);
  if (mask->antialias)
    antialias_border (mask, scene, left, y, count, values);
  for (int i = 0; mask->facing != DW_FACING_ANY && i < count; i++)
    if (values[i] > 0.0f)
      values[i] *= faces (mask, scene, first + i);
  if (mask->repair && scene->color)
    repair_row (mask, scene, left, y, count, values);
  if (mask->repair && scene->border)
    cover_border (mask, scene, first, count, values);
  if (mask->picked)
    keep_picked (mask, scene, first, count, values);
}

static void
shade_span (const void *state, const DwScene *scene, int left, int y, int count,
            DwColor *restrict pixels)
{
  const DwMask *mask = state;
  float         values[DW_SPAN] = { 0 };

  if (scene->depth)
    select_row (mask, scene, left, y, count, values);
  else
    memcpy (values, mask->picked + dw_scene_index (scene, left, y),
            count * sizeof *values);

  const DwQuad black = { 0, 0, 0, 1 }, white = { 1, 1, 1, 1 };
  const DwQuad none = mask->invert ? white : black;
  const DwQuad rise = mask->invert ? black - white : white - black;

  for (int i = 0; i < count; i++)
    dw_quad_store (&pixels[i], none + rise * values[i]);
}

DW_VECTORISED_SPAN (shade_span)

void
dw_mask_render (const DwMask *mask, const DwScene *scene, const DwBand *band)
{
  dw_band_fill (band, scene, shade_span_fast, mask);
}
