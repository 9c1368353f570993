/* Nearness is linear across any plane, however steep. So a step is a
 * difference in nearness that neither neighbouring difference explains. */
#include "config.h"

#include "effects/outline/steps.h"

/* Rounding alone can leave one quantisation step unexplained, and a little
 * curvature a second. */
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
  const float    z = dw_min (scene->depth[dw_crack_pixel (scene, crack, 0)],
                             scene->depth[dw_crack_pixel (scene, crack, 1)]);
  const float    threshold =
      dw_max (cracks->rules.step_threshold *
                  dw_nearness_scale (scene, dw_scene_nearness (scene, z)),
              MIN_STEPS * dw_nearness_step (scene, z));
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
