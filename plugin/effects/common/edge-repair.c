/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A layer has one pixel where the picture has two surfaces. This inverts the
 * blend to find the pixel that treats both rightly. */
#include "config.h"

#include "effects/common/edge-repair.h"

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
