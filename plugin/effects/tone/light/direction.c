/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a picture's light comes from. Without an albedo, a dark wall may be in
 * shadow or painted so. But two places that are near each other and of one hue
 * mostly have one paint, and differ by their light alone. The direction is that
 * whose shading correlates best with such differences. */
#include "config.h"

#include "effects/tone/light/daylight.h"

#include "core/scene/geometry.h"

#define GRID 160 /* first pixels of pairs, along a side */
#define MOST_PAIRS 4096
#define FEWEST_PAIRS 30
#define GAP 0.012f /* between a pair, as a share of the picture's height */

#define SAME_HUE 0.06f /* the most that the channels' shares differ in all */
#define TURNED 0.94f   /* the cosine (20°) below which two normals differ */
#define DARKEST 0.004f /* a luminance whose hue is still known */

/* In natural logarithms. A larger step counts as this. */
#define LARGEST_STEP 0.7f

#define N_DIRECTIONS 400        /* over the sphere, so 10° apart */
#define GOLDEN_ANGLE 2.3999632f /* radians */

/* A sun is not far below the camera's level, or straight behind things. */
#define LOWEST (-0.3f)
#define FARTHEST_BEHIND (-0.6f)

#define LEAST_CORRELATION 0.35f
#define FAINTEST_STEP 0.05f /* the root mean square in a shaded picture */

typedef struct
{
  DwVec3 first, second; /* normals */
  float  step;          /* how much brighter the first is */
} Pair;

static DwVec3
hue (DwColor color)
{
  return dw_vec3_scale ((DwVec3){ color.r, color.g, color.b },
                        1.0f / (color.r + color.g + color.b));
}

static gboolean
make_pair (const DwFaces *faces, size_t i, size_t j, Pair *pair)
{
  const DwVec3 *normals = faces->shape->normal;
  const DwColor a = faces->scene->color[i], b = faces->scene->color[j];

  if (!dw_face_is_pure (faces, i) || !dw_face_is_pure (faces, j) ||
      dw_vec3_dot (normals[i], normals[j]) > TURNED ||
      dw_min (dw_color_luminance (a), dw_color_luminance (b)) < DARKEST)
    return FALSE;

  const DwVec3 shift = dw_vec3_sub (hue (a), hue (b));

  *pair =
      (Pair){ normals[i], normals[j],
              dw_clamp (logf (dw_color_luminance (a) / dw_color_luminance (b)),
                        -LARGEST_STEP, LARGEST_STEP) };
  return fabsf (shift.x) + fabsf (shift.y) + fabsf (shift.z) < SAME_HUE;
}

static int
gather (const DwFaces *faces, Pair *pairs)
{
  const DwScene *scene = faces->scene;
  const int      gap = MAX (3, (int) (GAP * dw_scene_frame_height (scene)));
  const int      stride = 7919; /* a prime, so that any first part is even */
  int            count = 0;

  for (int n = 0, x, y; n < GRID * GRID && count + 2 <= MOST_PAIRS; n++)
    {
      dw_grid_pixel (scene, GRID, n * stride % (GRID * GRID), &x, &y);

      const size_t i = dw_scene_index (scene, x, y);

      count += make_pair (faces, i, dw_scene_clamped_index (scene, x + gap, y),
                          pairs + count);
      count += make_pair (faces, i, dw_scene_clamped_index (scene, x, y + gap),
                          pairs + count);
    }
  return count;
}

static float
correlation (const Pair *pairs, int count, DwVec3 direction)
{
  float product = 0.0f, shading = 1e-6f, steps = 0.0f;

  for (int n = 0; n < count; n++)
    {
      const float change =
          dw_max (dw_vec3_dot (pairs[n].first, direction), 0.0f) -
          dw_max (dw_vec3_dot (pairs[n].second, direction), 0.0f);

      product += change * pairs[n].step;
      shading += change * change;
      steps += pairs[n].step * pairs[n].step;
    }
  return product /
         sqrtf (shading *
                dw_max (steps, FAINTEST_STEP * FAINTEST_STEP * (float) count));
}

gboolean
dw_light_direction_find (const DwFaces *faces, DwVec3 *direction)
{
  DwDaylight daylight;

  if (faces->scene->albedo && dw_daylight_fit (faces, &daylight))
    {
      *direction = dw_vec3_normalize (daylight.sun);
      return TRUE;
    }

  g_autofree Pair *pairs = g_new (Pair, MOST_PAIRS);
  const int        count = gather (faces, pairs);
  float            best = LEAST_CORRELATION;

  /* A Fibonacci lattice. */
  for (int n = 0; n < N_DIRECTIONS && count >= FEWEST_PAIRS; n++)
    {
      const float  y = 1.0f - (2.0f * (float) n + 1.0f) / N_DIRECTIONS;
      const float  ring = sqrtf (1.0f - y * y);
      const DwVec3 way = { ring * cosf ((float) n * GOLDEN_ANGLE), y,
                           ring * sinf ((float) n * GOLDEN_ANGLE) };
      const float  score = way.y > LOWEST && way.z > FARTHEST_BEHIND
                               ? correlation (pairs, count, way)
                               : 0.0f;

      if (score > best)
        {
          best = score;
          *direction = way;
        }
    }
  return best > LEAST_CORRELATION;
}
