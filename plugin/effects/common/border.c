/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The two colours that best explain the pixels around, by least squares on the
 * compositing equation. Rings of taps grow until both sides have been seen, and
 * each counts for less than the last. */
#include "config.h"

#include "effects/common/border.h"

#include "core/vector.h"

#define MIXED_TRUST                                         \
  0.01f /* a half-covered tap's weight, beside a pure one's \
         */

/* The first ring's reach, as a share of the longer side: a large photo's edges
 * are soft. */
#define FIRST_RING 0.001f

#define N_RINGS 8
#define NEXT_RING 0.15f /* a ring's weight beside that of the last */

/* The search ends once the worse-known side has this many times the weight that
 * a further tap could add. */
#define ENOUGH 3.0f

/* The farther side's share of a pixel: less than the first tells nothing of its
 * colour, and more than the second is believed in full. */
#define GLIMPSE 0.2f
#define CLEAR_VIEW 0.7f

/* Added to a colour, gives how widely such a colour varies. */
#define DARKEST 0.02f

typedef struct
{
  float  near_near, near_far, far_far;
  DwQuad near, far;
} NormalEquations;

static inline void
add_tap (NormalEquations *sums, const DwScene *scene, size_t index,
         float parting, float weight)
{
  const float  share = dw_scene_share_before (scene, index, parting);
  const float  near = share > 1.0f - GLIMPSE ? 1.0f : share, far = 1.0f - near;
  const DwQuad color = dw_quad_load (scene->color + index);

  /* A mixed pixel's coverage may be wrong, and a clear one has no colour. */
  weight *=
      color[3] * (far > 0.0f ? MIXED_TRUST / (MIXED_TRUST + 4.0f * near * far)
                             : 1.0f - (1.0f - share) / GLIMPSE);
  sums->near_near += weight * near * near;
  sums->near_far += weight * near * far;
  sums->far_far += weight * far * far;
  sums->near += weight * near * color;
  sums->far += weight * far * color;
}

static inline float
determinant (const NormalEquations *sums)
{
  return sums->near_near * sums->far_far - sums->near_far * sums->near_far;
}

static NormalEquations
look_around (const DwScene *scene, int x, int y, float parting)
{
  const int first = MAX ((int) (FIRST_RING * dw_scene_longer_side (scene)), 1);
  NormalEquations sums = { 0 };
  float           weight = 1.0f;

  add_tap (&sums, scene, dw_scene_index (scene, x, y), parting, 2.0f);
  for (int ring = 0; ring < N_RINGS; ring++)
    {
      for (int i = 0; i < 9; i++)
        if (i != 4)
          add_tap (&sums, scene,
                   dw_scene_clamped_index (scene,
                                           x + (i % 3 - 1) * (first << ring),
                                           y + (i / 3 - 1) * (first << ring)),
                   parting, i % 2 ? weight : 0.5f * weight);
      weight *= NEXT_RING;
      if (determinant (&sums) >
          ENOUGH * weight * dw_max (sums.near_near, sums.far_far))
        break;
    }
  return sums;
}

DwBorderColors
dw_border_colors (const DwScene *scene, int x, int y)
{
  const size_t         index = dw_scene_index (scene, x, y);
  const DwBorderPixel *border = scene->border + index;
  const DwColor        own = scene->color[index];
  const float          a = border->coverage, b = 1.0f - a;

  if (a * b == 0.0f)
    return (DwBorderColors){ own, own, own };

  NormalEquations sums = look_around (scene, x, y, dw_border_parting (border));
  const DwQuad    color = dw_quad_load (&own);

  /* A side that was never seen gets the pixel's own colour. */
  const float doubt = 1e-4f * sums.near_far + 1e-12f;

  sums.near_near += doubt;
  sums.far_far += doubt;
  sums.near += doubt * color;
  sums.far += doubt * color;

  const float scale = 1.0f / dw_max (determinant (&sums), 1e-24f);
  DwQuad near = (sums.far_far * sums.near - sums.near_far * sums.far) * scale;
  DwQuad far = (sums.near_near * sums.far - sums.near_far * sums.near) * scale;

  DwQuad behind = far;

  /* What is left goes to each side by its share, and by how widely it varies.
   * Neither may pass black, or a white that the pixel does not pass. */
  for (int c = 0; c < 3; c++)
    {
      const float least = dw_min (color[c], 0.0f),
                  most = dw_max (color[c], 1.0f);
      const float usual_near = dw_clamp (near[c], least, most);
      const float usual_far = dw_clamp (far[c], least, most);
      const float near_lever = a * (fabsf (usual_near) + DARKEST);
      const float far_lever = b * (fabsf (usual_far) + DARKEST);
      const float rest = (color[c] - a * usual_near - b * usual_far) /
                         (a * near_lever + b * far_lever);

      near[c] = dw_clamp (usual_near + near_lever * rest, least, most);
      far[c] = dw_clamp ((color[c] - a * near[c]) / b, least, most);
      behind[c] = dw_mix (usual_far, far[c], dw_sat (b / CLEAR_VIEW));
      near[c] = dw_clamp ((color[c] - b * far[c]) / a, least, most);
    }
  return (DwBorderColors){ { near[0], near[1], near[2], own.a },
                           { far[0], far[1], far[2], own.a },
                           { behind[0], behind[1], behind[2], own.a } };
}
