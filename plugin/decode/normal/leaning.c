/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/normal/leaning.h"

/* A normal that tilts by this sine (12°) leans as the slope does if their
 * directions in the picture are within this cosine (20°). */
#define MIN_TILT 0.2f
#define SAME_LEAN 0.94f

/* The share of the tilted probes that lean as the depth does. */
static float
leaning_share (const DwSlopeProbes *probes, const DwAxes *axes)
{
  int agreeing = 0, count = 0;

  for (const DwSlopeProbe *p = probes->probe; p < probes->probe + probes->count;
       p++)
    {
      const DwVec3 normal = dw_axes_apply (axes, p->stored);
      const float  tilt = hypotf (normal.x, normal.y);

      count += tilt > MIN_TILT;
      agreeing +=
          tilt > MIN_TILT && normal.x * p->right + normal.y * p->up >
                                 SAME_LEAN * tilt * hypotf (p->right, p->up);
    }
  return count < DW_MIN_PROBES ? 0.0f : (float) agreeing / (float) count;
}

float
dw_normal_fit_leaning (const DwSlopeProbes *probes, DwNormalFit *fit)
{
  const DwAxes start = fit->axes;
  float        to_beat = 0.0f, best = 0.0f, facing = 0.0f;

  for (int flips = 0; flips < 4; flips++)
    {
      const gboolean flip_x = flips & 1, flip_y = flips >> 1;
      DwAxes         axes = start;

      axes.axis[0].x *= flip_x ? -1.0f : 1.0f;
      axes.axis[1].y *= flip_y ? -1.0f : 1.0f;

      const float share = leaning_share (probes, &axes);

      if (share > to_beat && flip_x <= fit->may_flip[0] &&
          flip_y <= fit->may_flip[1])
        {
          fit->axes = axes;
          best = share;
          to_beat = share + 0.05f;
        }
    }

  for (int i = 0; i < probes->count; i++)
    facing += probes->probe[i].stored.z;
  if (fit->may_flip[2] && facing < -MIN_TILT * (float) probes->count)
    fit->axes.axis[2].z = -1.0f;
  return best;
}
