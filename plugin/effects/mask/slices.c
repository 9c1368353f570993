/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/mask/slices.h"

#include "effects/common/colors.h"
#include "effects/common/edge-repair.h"

static float
cut_at (const DwSlices *slices, const DwScene *scene, float share)
{
  if (slices->spacing == DW_SPACING_AREA)
    return dw_scene_quantile (scene, share);
  if (slices->spacing == DW_SPACING_DISTANCE)
    return dw_mix (scene->nearest, scene->farthest, share);
  return dw_scene_depth_of_nearness (
      scene, dw_mix (dw_scene_nearness (scene, scene->nearest),
                     dw_scene_nearness (scene, scene->farthest), share));
}

void
dw_slices_place (DwSlices *slices, const DwScene *scene)
{
  slices->cuts[0] = DW_SKY;
  for (int n = 1; n < slices->count; n++)
    slices->cuts[n] =
        fminf (cut_at (slices, scene, 1.0f - (float) n / (float) slices->count),
               slices->cuts[n - 1]);
  slices->cuts[slices->count] = 0.0f;
}

static inline gboolean
contains (const DwSlices *slices, int slice, float z)
{
  return z > slices->cuts[slice + 1] && z <= slices->cuts[slice];
}

/* Two slices that share a pixel each get a part of it, such that the near part
 * over the far one is the pixel. */
static DwColor
share_pixel (const DwSlices *slices, int slice, const DwEdgeSplit *split,
             DwColor whole, gboolean defringe)
{
  const gboolean has_near = contains (slices, slice, split->near_depth);

  if (has_near == contains (slices, slice, split->far_depth))
    return has_near ? whole : (DwColor){ 0 };

  const float near_alpha =
      dw_min (split->near_share * split->near_color.a, whole.a);
  const float far_alpha =
      near_alpha < 1.0f ? (whole.a - near_alpha) / (1.0f - near_alpha) : 0.0f;

  if (has_near)
    return dw_with_alpha (defringe ? split->near_color : whole, near_alpha);
  return dw_with_alpha (defringe ? split->far_color : whole, far_alpha);
}

/* Hair is mostly fringe, so its colours are always separated. */
static DwColor
cut_border (const DwSlices *slices, int slice, const DwScene *scene, int x,
            int y)
{
  const size_t         index = dw_scene_index (scene, x, y);
  const DwBorderPixel *border = &scene->border[index];
  DwEdgeSplit          split;

  if (contains (slices, slice, border->near_depth) !=
          contains (slices, slice, border->far_depth) &&
      dw_border_split (scene, x, y, &split))
    return share_pixel (slices, slice, &split, scene->color[index], TRUE);
  return contains (slices, slice, dw_main_depth (scene, index))
             ? scene->color[index]
             : (DwColor){ 0 };
}

void
dw_slices_render (const DwSlices *slices, gboolean repair, const DwScene *scene,
                  const DwBand *band)
{
  const int left = band->area.x, end = left + band->area.width;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    {
      const float   *depth = scene->depth + dw_scene_index (scene, 0, y);
      const DwColor *color = scene->color + dw_scene_index (scene, 0, y);
      DwColor       *out = dw_band_pixel_at (band, left, y);
      DwEdgeSplit    split;

      for (int x = left; x < end; x++)
        out[x - left] = contains (slices, band->picture, depth[x])
                            ? color[x]
                            : (DwColor){ 0 };

      for (int x = left; repair && (x = dw_edge_next (scene, x, y, end)) < end;
           x++)
        if (dw_edge_split (scene, x, y, &split))
          out[x - left] = share_pixel (slices, band->picture, &split, color[x],
                                       slices->defringe);

      for (int x = left; repair && scene->border && x < end; x++)
        if (dw_scene_border_at (scene, dw_scene_index (scene, x, y)))
          out[x - left] = cut_border (slices, band->picture, scene, x, y);
    }
}
