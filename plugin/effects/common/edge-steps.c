/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds depth discontinuities, and a pixel's coverage beside one from the
 * length of its stair, as morphological anti-aliasing does from colour (MLAA:
 * Reshetov, "Morphological Antialiasing", 2009). */
#include "config.h"

#include "effects/common/edge-steps.h"

#include "core/vector.h"

/* The least step, as a share of the depth (or of an orthographic height). */
#define MIN_STEP 0.01f

/* Beyond every depth, and safe to add. */
#define FINITE_SKY 1e18f

#define RUN 32   /* pixels tested at once, by a loop that vectorises */
#define N_WAYS 8 /* to the neighbours */

/* In pixels; a longer stair counts as level. */
#define LONGEST_STAIR 48

static DwDepthStep
least_step (const DwScene *scene)
{
  const DwDepthStep code = scene->depth_step;
  DwDepthStep       least = { DW_JUMP_CODES * code.a, DW_JUMP_CODES * code.b,
                              DW_JUMP_CODES * code.c };

  if (scene->camera.projection == DW_PERSPECTIVE)
    least.b += MIN_STEP;
  else
    least.a += MIN_STEP * dw_scene_frame_height (scene) /
               scene->camera.pixels_per_unit;
  return least;
}

static inline float
step_at (DwDepthStep step, float z)
{
  return step.a + z * (step.b + z * step.c);
}

/* Whether the depth strays from a straight slope in any direction. */
static inline int
bends (const float *above, const float *row, const float *below, int left,
       int x, int right, DwDepthStep least)
{
  const float z = dw_min (row[x], FINITE_SKY);
  const float across = row[left] + row[right];
  const float down = above[x] + below[x];
  const float falling = above[left] + below[right];
  const float rising = below[left] + above[right];
  const float most = dw_max (dw_max (across, down), dw_max (falling, rising));
  const float nearest =
      dw_min (dw_min (dw_min (dw_min (row[left], row[right]),
                              dw_min (above[x], below[x])),
                      dw_min (dw_min (above[left], below[right]),
                              dw_min (below[left], above[right]))),
              z);
  const float fewest = dw_min (dw_min (across, down), dw_min (falling, rising));

  return (nearest < FINITE_SKY) &
         (dw_max (most - 2 * z, 2 * z - fewest) > step_at (least, nearest));
}

static void
find_bend (const DwScene *scene, int y, int end, int *column)
{
  const DwDepthStep least = least_step (scene);
  const int         last = scene->width - 1;
  const float *above = scene->depth + dw_scene_clamped_index (scene, 0, y - 1);
  const float *row = scene->depth + dw_scene_index (scene, 0, y);
  const float *below = scene->depth + dw_scene_clamped_index (scene, 0, y + 1);
  int          x = *column;

  while (x < end && !bends (above, row, below, MAX (x - 1, 0), x,
                            MIN (x + 1, last), least))
    for (x++; x < end && x + RUN <= last; x += RUN)
      {
        int first = RUN;

        for (int i = 0; i < RUN; i++)
          {
            const int found =
                bends (above, row, below, x + i - 1, x + i, x + i + 1, least);
            const int place = i + (found ? 0 : RUN);

            first = MIN (first, place);
          }
        if (first < RUN)
          {
            *column = MIN (x + first, end);
            return;
          }
      }
  *column = MIN (x, end);
}

DW_VECTORISED (static, find_bend_fast, find_bend,
               (const DwScene *scene, int y, int end, int *column),
               (scene, y, end, column))

int
dw_edge_next (const DwScene *scene, int x, int y, int end)
{
  if (!scene->color || !scene->depth)
    return end;

  find_bend_fast (scene, y, end, &x);
  return x;
}

/* Numbers along the lines from a pixel through each of its neighbours. */
typedef union
{
  struct
  {
    float behind[N_WAYS], here[N_WAYS], there[N_WAYS], beyond[N_WAYS];
  };
  float all[4 * N_WAYS];
} Star;

/* A slope, however steep, goes on at one end or the other. */
static inline int
is_slope (const Star *nearness, int way)
{
  const float here = nearness->here[way], there = nearness->there[way];
  const float before = (here - nearness->behind[way]) / (there - here);
  const float after = (nearness->beyond[way] - there) / (there - here);

  return ((before > 0.5f) & (before < 2.0f)) |
         ((after > 0.5f) & (after < 2.0f));
}

/* Opposite ways lie equally far from the middle of the list. */
static const int way_x[N_WAYS] = { -1, 0, 1, -1, 1, -1, 0, 1 };
static const int way_y[N_WAYS] = { -1, -1, -1, 0, 0, 1, 1, 1 };

static void
read_star (const DwScene *scene, int x, int y, Star *star)
{
  const float *rows[5];
  int          columns[5];

#pragma GCC unroll 5
  for (int i = 0; i < 5; i++)
    {
      rows[i] = scene->depth + dw_scene_clamped_index (scene, 0, y + i - 2);
      columns[i] = CLAMP (x + i - 2, 0, scene->width - 1);
    }

#pragma GCC unroll 8
  for (int way = 0; way < N_WAYS; way++)
    {
      star->here[way] = rows[2][x];
      star->there[way] = star->behind[N_WAYS - 1 - way] =
          rows[2 + way_y[way]][columns[2 + way_x[way]]];
      star->beyond[way] = rows[2 + 2 * way_y[way]][columns[2 + 2 * way_x[way]]];
    }
}

/* Leaves `best` alone if there is no step. Unrolled, its loops would not
 * vectorise. */
static void
find_step (const DwScene *scene, int x, int y, int *best)
{
  static const float weights[N_WAYS] = { 0.4f, 1, 0.4f, 1, 1, 0.4f, 1, 0.4f };
  const DwDepthStep  least = least_step (scene);
  Star               star, nearness;
  float              scores[N_WAYS], highest = 0.0f;

  read_star (scene, x, y, &star);
#pragma GCC unroll 1
  for (int i = 0; i < 4 * N_WAYS; i++)
    nearness.all[i] = dw_scene_nearness (scene, star.all[i]);

#pragma GCC unroll 1
  for (int way = 0; way < N_WAYS; way++)
    {
      const float here = star.here[way], there = star.there[way];
      const float jump = fabsf (there - here);
      const int   meets_sky = dw_max (here, there) == DW_SKY;
      const int   is_step = (jump > step_at (least, dw_min (here, there))) &
                          (meets_sky | !is_slope (&nearness, way));

      /* NaN against the sky, which then counts as 1. */
      const float contrast = jump / (here + there);
      const float score = dw_min (contrast, 1.0f) * weights[way];

      scores[way] = is_step ? score : 0.0f;
    }

  for (int way = 0; way < N_WAYS; way++)
    {
      *best = scores[way] > highest ? way : *best;
      highest = dw_max (scores[way], highest);
    }
}

DW_VECTORISED (static, find_step_fast, find_step,
               (const DwScene *scene, int x, int y, int *restrict best),
               (scene, x, y, best))

gboolean
dw_step_find (const DwScene *scene, int x, int y, size_t *across)
{
  int way = -1;

  find_step_fast (scene, x, y, &way);
  if (way >= 0)
    *across = dw_scene_clamped_index (scene, x + way_x[way], y + way_y[way]);
  return way >= 0;
}

typedef struct
{
  const float *depth;  /* at the pixel */
  float        divide; /* a depth between the two surfaces' */
  gboolean     other_is_far;

  /* The steps to the pixels from 1 behind it to 2 towards the other surface,
   * and along the edge. `room` is how far the picture goes on, back and on. */
  ptrdiff_t out[4], along;
  int       room[2];
} Stair;

static inline gboolean
is_other (const Stair *stair, int along, int out)
{
  return (stair->depth[along * stair->along + stair->out[out + 1]] >
          stair->divide) == stair->other_is_far;
}

/* Where the stair ends, the true edge crosses a pixel's centre: half a pixel in
 * or out. A corner tells nothing. Returns the distance to the end. */
static float
follow (const Stair *stair, int pace, float *shift)
{
  *shift = 0.0f;
  for (int i = 1; i <= MIN (LONGEST_STAIR, stair->room[pace > 0]); i++)
    {
      if (is_other (stair, i * pace, 0))
        *shift = is_other (stair, i * pace, -1) ? 0.0f : -0.5f;
      else if (!is_other (stair, i * pace, 1))
        *shift = is_other (stair, i * pace, 2) ? 0.5f : 0.0f;
      else
        continue;
      return (float) i - 0.5f;
    }
  return LONGEST_STAIR;
}

float
dw_step_cover (const DwScene *scene, int x, int y, float other)
{
  static const int sides[][2] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
  const float      own = dw_clamped_depth (scene, x, y);
  const float      divide = 2.0f / (1.0f / own + 1.0f / other);
  float            cover = 1.0f;

  for (size_t i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      const int       dx = sides[i][0], dy = sides[i][1];
      const ptrdiff_t here = (ptrdiff_t) dw_scene_index (scene, x, y);
      float           shift_back, shift_on;

      if ((dw_clamped_depth (scene, x + dx, y + dy) > divide) != (other > own))
        continue;

      Stair stair = { scene->depth + here, divide, other > own,
                      .along = dx ? scene->width : 1,
                      .room = { dx ? y : x, dx ? scene->height - 1 - y
                                               : scene->width - 1 - x } };

      for (int out = -1; out <= 2; out++)
        stair.out[out + 1] = (ptrdiff_t) dw_scene_clamped_index (
                                 scene, x + out * dx, y + out * dy) -
                             here;

      const float back = follow (&stair, -1, &shift_back);
      const float on = follow (&stair, 1, &shift_on);

      cover = dw_min (cover,
                      1.0f + dw_mix (shift_back, shift_on, back / (back + on)));
    }
  return cover;
}
