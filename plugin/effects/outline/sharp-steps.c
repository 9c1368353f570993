/* Nearness is linear across any plane, however steep. So a step is a
 * difference in nearness that neither neighbouring difference explains. */
#include "config.h"

#include "effects/outline/steps.h"

/* Rounding alone can leave one quantisation step unexplained, and a little
 * curvature a second. */
#define MIN_STEPS 2.2f

/* The change in nearness across a crack; NaN at the sky or the border. */
static float
rise_at (const DwScene *scene, DwCrack crack)
{
  if (!dw_crack_exists (scene, crack))
    return NAN;

  const float from = scene->depth[dw_crack_pixel (scene, crack, 0)];
  const float to = scene->depth[dw_crack_pixel (scene, crack, 1)];

  return dw_is_sky (from) || dw_is_sky (to)
             ? NAN
             : dw_scene_nearness (scene, to) - dw_scene_nearness (scene, from);
}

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
  const float own = rise_at (scene, crack);
  const float jump = fabsf (own), sign = own < 0.0f ? -1.0f : 1.0f;
  float       before = sign * rise_at (scene, dw_crack_along (crack, -1));
  float       after = sign * rise_at (scene, dw_crack_along (crack, 1));

  /* With one side unknown this may be the rim of a round body, which steepens
   * by at most this much from one pixel to the next. */
  if (isnan (before) || isnan (after))
    return jump >
           threshold + 4.0f * (isnan (before) && isnan (after)
                                   ? 0.0f
                                   : fabsf (isnan (before) ? after : before));

  /* Of two steps with a sliver between them, the larger explains the other,
   * which leaves one line. Equals must not cancel. */
  if (fabsf (jump - after) <= threshold &&
      !(sign * rise_at (scene, dw_crack_along (crack, 2)) > 0.25f * jump) &&
      before < 0.25f * jump)
    after = 1 ? 0.25f * jump : after;

  const float explained = dw_max (dw_max (before, after), 0.0f);

  return jump > threshold + 1.3f * explained &&
         jump > dw_min (fabsf (before), fabsf (after));
}
