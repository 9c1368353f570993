/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A layer has one pixel where the picture has two surfaces. This inverts the
 * blend to find the pixel that treats both rightly. */
#include "config.h"

#include "effects/common/edge-repair.h"

#include "effects/common/border.h"

/* Gives premultiplied colour. */
static DwColor
mix (DwColor near, DwColor far, float near_share)
{
  const float a = near.a * near_share, b = far.a * (1.0f - near_share);

  return (DwColor){ near.r * a + far.r * b, near.g * a + far.g * b,
                    near.b * a + far.b * b, a + b };
}

/* A transparent surface takes no light. */
static DwColor
added (const DwEdgeSplit *split, DwColor on_near, DwColor on_far)
{
  const float near = split->near_share * split->near_color.a;
  const float both = near + (1.0f - split->near_share) * split->far_color.a;

  return dw_color_unpremultiply (
      mix (on_near, on_far, both > 0.0f ? near / both : split->near_share));
}

/* Solves for the colour that turns the pixel into the goal, and raises the
 * alpha until that colour is one that a layer can hold. */
DwColor
dw_overlay_reaching (DwColor pixel, DwColor goal, DwColor guess)
{
  const float plain = guess.a;
  const float clear = 1.0f - pixel.a;
  const float have[] = { pixel.r, pixel.g, pixel.b };
  const float want[] = { goal.r, goal.g, goal.b };
  float       base[3], slope[3], color[3];

  if (plain <= 0.0f)
    return dw_with_alpha (guess, 0.0f);

  const float exact =
      clear > 1e-3f ? dw_sat ((goal.a - pixel.a) / clear) : plain;
  float alpha = exact;

  /* The layer's premultiplied colour is base + slope × alpha. */
  for (int c = 0; c < 3; c++)
    {
      base[c] = want[c] * pixel.a - have[c];
      slope[c] = want[c] * clear + have[c];
      if (base[c] < 0.0f && slope[c] > 0.0f)
        alpha = dw_max (alpha, -base[c] / slope[c]);
      if (base[c] > 0.0f && slope[c] < 1.0f)
        alpha = dw_max (alpha, base[c] / (1.0f - slope[c]));
    }

  /* More alpha also thickens an edge against a transparent sky. */
  const float opaque = pixel.a * pixel.a;

  alpha = dw_min (alpha, dw_max (exact, dw_mix (plain, 1.0f, opaque * opaque)));
  if (alpha < 1e-9f)
    return dw_with_alpha (guess, 0.0f);

  for (int c = 0; c < 3; c++)
    color[c] = dw_clamp (slope[c] + base[c] / alpha, 0.0f,
                         want[c] > 1.0f || slope[c] > 1.0f ? FLT_MAX : 1.0f);
  return (DwColor){ color[0], color[1], color[2], dw_sat (alpha) };
}

static DwColor
laid_over (const DwEdgeSplit *split, DwColor on_near, DwColor on_far)
{
  const float   share = split->near_share;
  const DwColor goal = dw_color_unpremultiply (
      mix (dw_color_over (on_near, split->near_color),
           dw_color_over (on_far, split->far_color), share));

  return dw_overlay_reaching (
      mix (split->near_color, split->far_color, share), goal,
      dw_with_alpha (on_near, dw_mix (on_far.a, on_near.a, share)));
}

DwColor
dw_edge_overlay (const DwEdgeSplit *split, DwBlend blend, DwColor on_near,
                 DwColor on_far)
{
  if (blend == DW_BLEND_NORMAL)
    return laid_over (split, on_near, on_far);
  if (blend == DW_BLEND_ADDITION)
    return added (split, on_near, on_far);
  return dw_color_unpremultiply (mix (on_near, on_far, split->near_share));
}

gboolean
dw_border_split (const DwScene *scene, int x, int y, DwEdgeSplit *split)
{
  const DwBorderPixel *border =
      dw_scene_border_at (scene, dw_scene_index (scene, x, y));

  if (!dw_border_is_mixed (border))
    return FALSE;

  const DwBorderColors colors =
      scene->color ? dw_border_colors (scene, x, y)
                   : (DwBorderColors){ dw_grey (1.0f), dw_grey (1.0f) };

  *split = (DwEdgeSplit){ border->coverage, border->near_depth,
                          border->far_depth, colors.near, colors.far };
  return TRUE;
}

/* The pixels from x on that are on the border, up to `most`. */
static int
measure_run (const DwScene *scene, int x, int y, int most)
{
  const size_t first = dw_scene_index (scene, x, y);
  int          count = 0;

  while (count < most && dw_scene_border_at (scene, first + count))
    count++;
  return count;
}

static void
repair_run (const DwScene *scene, int x, int y, int count, DwBlend blend,
            DwSurfaceShader shader, const void *state, DwColor *pixels)
{
  const DwBorderPixel *border = scene->border + dw_scene_index (scene, x, y);
  float                depths[DW_SPAN] = { 0 };
  DwColor              behind[DW_SPAN];
  DwEdgeSplit          split;
  int                  first = count, end = 0; /* of the mixed pixels */

  for (int i = 0; i < count; i++)
    {
      depths[i] = border[i].coverage > 0.0f ? border[i].near_depth
                                            : border[i].far_depth;
      if (dw_border_is_mixed (border + i))
        {
          first = MIN (first, i);
          end = i + 1;
        }
    }
  shader (state, scene, x, y, count, depths, pixels);
  if (first >= end)
    return;

  for (int i = first; i < end; i++)
    depths[i] = border[i].far_depth;
  shader (state, scene, x + first, y, end - first, depths + first,
          behind + first);

  for (int i = first; i < end; i++)
    if (!dw_color_equal (pixels[i], behind[i]) &&
        dw_border_split (scene, x + i, y, &split))
      pixels[i] = dw_edge_overlay (&split, blend, pixels[i], behind[i]);
}

void
dw_border_repair (const DwScene *scene, const DwBand *band, DwBlend blend,
                  DwSurfaceShader shader, const void *state)
{
  const GeglRectangle area = band->area;
  const int           end = area.x + area.width;

  for (int y = area.y; scene->border && y < area.y + area.height; y++)
    for (int x = area.x, count; x < end; x += MAX (count, 1))
      {
        count = measure_run (scene, x, y, MIN (DW_SPAN, end - x));
        if (count > 0)
          repair_run (scene, x, y, count, blend, shader, state,
                      dw_band_pixel_at (band, x, y));
      }
}
