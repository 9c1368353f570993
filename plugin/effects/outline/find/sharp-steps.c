/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Depth discontinuities, by second differences. Nearness is linear across any
 * plane, so a step is a difference that neither neighbouring one explains. The
 * steeper one counts, not minmod's gentler, so that a crease is no step. */
#include "config.h"

#include "effects/outline/find/criteria.h"

/* Quantisation steps: rounding can leave one unexplained, curvature another. */
#define MIN_STEPS 2.2f

/* The same as DW_STEEPENING, at the rim of a round body. */
#define RIM_STEEPENING 4.0f

/* A difference this much smaller than a step is part of the surface beside it.
 */
#define MINOR 0.25f

gboolean
dw_is_sharp_step (const DwCracks *cracks, DwCrack crack)
{
  const DwScene *scene = cracks->scene;
  const float    threshold =
      dw_least_step (scene, crack, cracks->rules.step_threshold, MIN_STEPS);
  const float own = dw_crack_rise (scene, crack);
  const float jump = fabsf (own), sign = own < 0.0f ? -1.0f : 1.0f;
  const float before = sign * dw_crack_rise (scene, dw_crack_along (crack, -1));
  float       after = sign * dw_crack_rise (scene, dw_crack_along (crack, 1));

  /* With one side unknown this may be a rim. */
  if (isnan (before) || isnan (after))
    return jump >
           threshold + RIM_STEEPENING *
                           fmaxf (fmaxf (fabsf (before), fabsf (after)), 0.0f);

  /* Of two steps with a sliver between them, the larger explains the other,
   * which leaves one line. Equals must not cancel. */
  if (fabsf (jump - after) <= threshold &&
      !(sign * dw_crack_rise (scene, dw_crack_along (crack, 2)) >
        MINOR * jump) &&
      before < MINOR * jump)
    after = MINOR * jump;

  const float explained = dw_max (dw_max (before, after), 0.0f);

  return jump > threshold + DW_STEEPENING * explained &&
         jump > dw_min (fabsf (before), fabsf (after));
}
