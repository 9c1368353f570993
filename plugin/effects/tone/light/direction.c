/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a picture's light comes from. Without an albedo, a dark wall may be in
 * shadow or painted so. But two places that are near each other and of one hue
 * mostly have one paint, and differ by their light alone. The direction is that
 * under which such differences are likeliest. */
#include "config.h"

#include "effects/tone/light/daylight.h"

#include "core/scene/geometry.h"
#include "effects/common/colors.h"

#define GRID 200 /* first pixels of pairs, along a side */
#define MOST_PAIRS 1024
#define FEWEST_PAIRS 30
#define GAP 0.012f /* between a pair, as a share of the picture's height */

#define LEAST_GAP 5 /* pixels */

#define FLAT 0.97f     /* the cosine (14°) between normals on one plane */
#define SAME_HUE 0.1f  /* the most that the channels' shares differ in all */
#define DARKEST 0.004f /* a luminance whose hue is still known */

/* Steps in brightness are natural logarithms. A smaller one than the first may
 * be the ambient light's; one that is off by the second is not explained. */
#define LEAST_STEP 0.2f
#define TOLERANCE 0.35f

/* How likely the causes of a step are. */
#define BOTH_LIT 0.6f
#define ONE_LIT 0.2f
#define OTHER_PAINT 0.05f

#define N_COSINES 32

#define N_DIRECTIONS 400        /* over the sphere, so 10° apart */
#define GOLDEN_ANGLE 2.3999632f /* radians */

/* A sun is not far below the camera's level, or straight behind things. */
#define LOWEST (-0.3f)
#define FARTHEST_BEHIND (-0.6f)

/* By this much the likelihood must pass that of a picture without a sun. */
#define LEAST_GAIN 0.5f

/* The sun's, as multiples of the ambient light. */
static const float strengths[] = { 0.7f, 1.4f, 2.8f, 5.6f, 11.0f };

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

/* The mean colour round a pixel, against noise; black if faces meet there. */
static DwColor
color_at (const DwFaces *faces, int x, int y)
{
  const DwScene *scene = faces->scene;
  DwColor        sum = { 0 };

  if (!dw_face_is_pure (faces, dw_scene_clamped_index (scene, x, y)))
    return sum;
  for (int n = 0; n < 9; n++)
    {
      const size_t i =
          dw_scene_clamped_index (scene, x + n % 3 - 1, y + n / 3 - 1);

      if (dw_face_is_pure (faces, i))
        dw_color_accumulate (&sum, scene->color[i], 1.0f);
    }
  return dw_color_unpremultiply (sum);
}

static gboolean
find_step (DwColor a, DwColor b, float *step)
{
  if (dw_min (dw_color_luminance (a), dw_color_luminance (b)) < DARKEST)
    return FALSE;

  const DwVec3 shift = dw_vec3_sub (hue (a), hue (b));

  *step = logf (dw_color_luminance (a) / dw_color_luminance (b));
  return fabsf (*step) > LEAST_STEP &&
         fabsf (shift.x) + fabsf (shift.y) + fabsf (shift.z) < SAME_HUE;
}

/* A pair on one plane tells only that the sun is before it, and may be a
 * pattern. So those never outnumber the others. */
static int
gather (const DwFaces *faces, Pair *pairs)
{
  const DwScene *scene = faces->scene;
  const int gap = MAX (LEAST_GAP, (int) (GAP * dw_scene_frame_height (scene)));
  const int stride = 7919; /* a prime, so that any first part is even */
  int       count = 0, n_flat = 0;

  for (int n = 0, x, y; n < GRID * GRID && count < MOST_PAIRS; n++)
    {
      dw_grid_pixel (scene, GRID, n * stride % (GRID * GRID), &x, &y);

      const int to_x = x + (n % 2 ? gap : 0), to_y = y + (n % 2 ? 0 : gap);
      Pair      pair = {
             faces->shape.normal[dw_scene_index (scene, x, y)],
             faces->shape.normal[dw_scene_clamped_index (scene, to_x, to_y)]
      };
      const gboolean is_flat = dw_vec3_dot (pair.first, pair.second) > FLAT;

      if ((!is_flat || 2 * n_flat < count) &&
          find_step (color_at (faces, x, y), color_at (faces, to_x, to_y),
                     &pair.step))
        {
          pairs[count++] = pair;
          n_flat += is_flat;
        }
    }
  return count;
}

/* How well an expected step explains the one seen, up to 1. */
static inline float
match (float expected, float seen)
{
  const float off = dw_sat (fabsf (seen - expected) * (1.0f / TOLERANCE));

  return (1.0f - off * off) * (1.0f - off * off);
}

/* The pairs under one direction of the sun: each place's cosine to it, in even
 * steps. */
typedef struct
{
  int    count;
  guint8 first[MOST_PAIRS], second[MOST_PAIRS];
  float  steps[MOST_PAIRS];
} Facings;

static inline guint8
facing (DwVec3 normal, DwVec3 direction)
{
  return (guint8) (dw_sat (dw_vec3_dot (normal, direction)) * N_COSINES + 0.5f);
}

static void
face (const Pair *restrict pairs, int count, DwVec3 direction,
      Facings *restrict facings)
{
  facings->count = count;
  for (int n = 0; n < count; n++)
    {
      facings->first[n] = facing (pairs[n].first, direction);
      facings->second[n] = facing (pairs[n].second, direction);
      facings->steps[n] = pairs[n].step;
    }
}

/* The mean logarithm of the pairs' likelihoods. Either place in a pair may lie
 * in a cast shadow. The loops are apart so that the middle one vectorises. */
static float
likelihood (const Facings *facings, float strength)
{
  const int count = facings->count;
  float  gains[N_COSINES + 1]; /* the logarithm of what the sun multiplies by */
  float  first[MOST_PAIRS], second[MOST_PAIRS], chances[MOST_PAIRS];
  double sum = 0.0, product = 1.0;

  for (int n = 0; n <= N_COSINES; n++)
    gains[n] = log1pf (strength * (float) n / N_COSINES);
  for (int n = 0; n < count; n++)
    {
      first[n] = gains[facings->first[n]];
      second[n] = gains[facings->second[n]];
    }
  for (int n = 0; n < count; n++)
    {
      const float step = facings->steps[n];

      chances[n] =
          OTHER_PAINT + BOTH_LIT * match (first[n] - second[n], step) +
          ONE_LIT * (match (first[n], step) + match (-second[n], step));
    }
  for (int n = 0; n < count; n++)
    {
      product *= chances[n];
      if (product < 1e-100)
        {
          sum += log (product);
          product = 1.0;
        }
    }
  return (float) ((sum + log (product)) / count);
}

/* The nth point of a Fibonacci lattice on the sphere. */
static DwVec3
nth_direction (int n)
{
  const float y = 1.0f - (2.0f * (float) n + 1.0f) / N_DIRECTIONS;
  const float ring = sqrtf (1.0f - y * y), turn = (float) n * GOLDEN_ANGLE;

  return (DwVec3){ ring * cosf (turn), y, ring * sinf (turn) };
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

  if (count < FEWEST_PAIRS)
    return FALSE;

  Facings facings;

  face (pairs, count, (DwVec3){ 0 }, &facings);

  const float least = likelihood (&facings, 0.0f) + LEAST_GAIN;
  float       best = least;

  for (int n = 0; n < N_DIRECTIONS; n++)
    {
      const DwVec3 way = nth_direction (n);

      if (way.y < LOWEST || way.z < FARTHEST_BEHIND)
        continue;

      face (pairs, count, way, &facings);
      for (size_t s = 0; s < G_N_ELEMENTS (strengths); s++)
        {
          const float score = likelihood (&facings, strengths[s]);

          if (score > best)
            {
              best = score;
              *direction = way;
            }
        }
    }

  return best > least;
}
