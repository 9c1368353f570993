/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Steps in blurred depth, as zero crossings of a Laplacian: Marr and Hildreth,
 * "Theory of Edge Detection", 1980. Ours has no Gaussian: it compares a pixel
 * with a ring as wide as the measured blur. Such crossings join up in every
 * direction, which peaks of the slope along rows and columns do not. */
#include "config.h"

#include "effects/outline/find/criteria.h"

#define N_PROBE_LINES 48 /* rows, and as many columns: a sample will do */
#define PROBE_REACH 12   /* pixels to each side; a longer ramp is a slope */
#define MAX_BLUR 8       /* pixels; CREASE_REACH in detect.c depends on it */

/* A step clear enough to measure the map's blur by, whatever the settings: a
 * share of the distance, and quantisation steps. */
#define CLEAR_SHARE 0.05f
#define CLEAR_STEPS 8.0f

/* A slope under this share of the steepest is no longer part of the step. */
#define SHOULDER 0.08f

/* The share of the steps that must have a far shoulder in a blurred map. */
#define SOFT_SHARE 0.25

/* What a step must rise by, for each pixel of blur: blurred maps are lumpy. */
#define THRESHOLDS_PER_PIXEL 8.0f
#define STEPS_PER_PIXEL 2.0f

/* The slopes beside a step explain this many times their own rise. */
#define SURFACE_WEIGHT 1.5f

/* An orthographic sky needs a finite depth, clearly behind every surface. */
static float
nearness_at (const DwScene *scene, int x, int y)
{
  const float z = scene->depth[dw_scene_clamped_index (scene, x, y)];

  if (dw_is_sky (z) && scene->camera.projection != DW_PERSPECTIVE)
    return -scene->farthest - dw_nearness_scale (scene, 0.0f);
  return dw_scene_nearness (scene, z);
}

static float
nearness_along (const DwScene *scene, DwCrack crack, int pixels)
{
  const DwCrack moved = dw_crack_along (crack, pixels);

  return nearness_at (scene, moved.x, moved.y);
}

/* A clear step's height over its steepest slope, if that is at this crack;
 * else 0. */
static float
step_width (const DwScene *scene, DwCrack crack, gboolean *has_far_shoulder)
{
  const float peak =
      nearness_along (scene, crack, 1) - nearness_along (scene, crack, 0);
  float width = 1.0f;

  if (peak == 0.0f)
    return 0.0f;

  const float clear = dw_least_step (scene, crack, CLEAR_SHARE, CLEAR_STEPS);

  if (fabsf (peak) * PROBE_REACH < clear)
    return 0.0f;

  for (int way = -1; way <= 1; way += 2)
    for (int i = way;; i += way)
      {
        const float share = (nearness_along (scene, crack, i + 1) -
                             nearness_along (scene, crack, i)) /
                            peak;

        if (share > 1.0f || ABS (i) > PROBE_REACH)
          return 0.0f;
        if (share < SHOULDER)
          break;
        width += share;
        *has_far_shoulder |= (way < 0) == (peak > 0.0f);
      }
  return width * fabsf (peak) > clear ? width : 0.0f;
}

int
dw_measure_blur (const DwScene *scene)
{
  g_autoptr (GArray) widths = g_array_new (FALSE, FALSE, sizeof (float));
  int                n_soft = 0;

  for (int line = 0; line < 2 * N_PROBE_LINES; line++)
    {
      const int axis = line % 2, place = line | 1;
      DwCrack   crack = { axis * place * scene->width / (2 * N_PROBE_LINES),
                          (1 - axis) * place * scene->height /
                              (2 * N_PROBE_LINES),
                          axis };

      for (; dw_crack_exists (scene, crack); crack = dw_crack_along (crack, 1))
        {
          gboolean    has_far_shoulder = FALSE;
          const float width = step_width (scene, crack, &has_far_shoulder);

          if (width > 0.0f)
            {
              g_array_append_val (widths, width);
              n_soft += has_far_shoulder;
            }
        }
    }

  /* The rim of a round body widens a sharp step too, but only on its near side.
   */
  if (n_soft <= SOFT_SHARE * widths->len)
    return 0;

  g_array_sort (widths, dw_compare_floats);
  return MIN ((int) ceilf (g_array_index (widths, float, widths->len / 2)),
              MAX_BLUR);
}

/* Negated: positive where the pixel is nearer than its ring. */
static float
laplacian (const DwCracks *cracks, DwCrack at)
{
  const DwScene *scene = cracks->scene;
  const int      reach = cracks->blur,
            slant = (int) lroundf (0.707f * (float) reach);
  const float here = nearness_at (scene, at.x, at.y);
  float       sum = 0.0f;

  for (int way = -1; way <= 1; way += 2)
    sum += (here - nearness_at (scene, at.x + way * reach, at.y)) +
           (here - nearness_at (scene, at.x, at.y + way * reach)) +
           (here - nearness_at (scene, at.x + way * slant, at.y + slant)) +
           (here - nearness_at (scene, at.x + way * slant, at.y - slant));
  return sum;
}

/* Bilinear, at pixel coordinates. */
static float
sample (const DwScene *scene, float x, float y)
{
  const float left = floorf (x - 0.5f), top = floorf (y - 0.5f);
  const int   column = (int) left, row = (int) top;

  return dw_mix (dw_mix (nearness_at (scene, column, row),
                         nearness_at (scene, column + 1, row), x - 0.5f - left),
                 dw_mix (nearness_at (scene, column, row + 1),
                         nearness_at (scene, column + 1, row + 1),
                         x - 0.5f - left),
                 y - 0.5f - top);
}

/* The rise across the crack, less what the surfaces beyond the blur explain. */
static float
unexplained_rise (const DwCracks *cracks, DwCrack crack)
{
  const DwScene *scene = cracks->scene;
  const float    x = (float) crack.x + 1.0f - 0.5f * (float) crack.axis,
              y = (float) crack.y + 0.5f + 0.5f * (float) crack.axis;
  const float reach = (float) cracks->blur;
  const float right = sample (scene, x + 1.0f, y) - sample (scene, x - 1.0f, y);
  const float down = sample (scene, x, y + 1.0f) - sample (scene, x, y - 1.0f);
  const float steepness = hypotf (right, down);
  float       profile[5];

  if (steepness == 0.0f)
    return 0.0f;

  for (int i = 0; i < 5; i++)
    {
      const float along = (float) (i - 2) * reach / steepness;

      profile[i] =
          i == 2 ? 0.0f : sample (scene, x + right * along, y + down * along);
    }

  const float rise = profile[3] - profile[1];
  const float beside = dw_max (profile[1] - profile[0], 0.0f) +
                       dw_max (profile[4] - profile[3], 0.0f);

  /* A crossing on a step's shoulder is flatter than the step. */
  return steepness * reach > rise ? rise - SURFACE_WEIGHT * beside : 0.0f;
}

gboolean
dw_is_soft_step (const DwCracks *cracks, DwCrack crack)
{
  const DwScene *scene = cracks->scene;

  if (dw_is_sky (
          dw_crack_depth (scene, crack, dw_crack_owner (scene, crack))) ||
      (laplacian (cracks, crack) > 0.0f) ==
          (laplacian (cracks, dw_crack_along (crack, 1)) > 0.0f))
    return FALSE;

  const float threshold = dw_least_step (
      scene, crack, cracks->rules.step_threshold * THRESHOLDS_PER_PIXEL,
      STEPS_PER_PIXEL);

  return unexplained_rise (cracks, crack) > threshold * (float) cracks->blur;
}

DwCrossing
dw_locate_soft_step (const DwCracks *cracks, DwCrack crack)
{
  const float first = laplacian (cracks, crack),
              second = laplacian (cracks, dw_crack_along (crack, 1));

  return (DwCrossing){ dw_sat (first / (first - second)), 0.5f };
}
