#include "config.h"

#include "effects/edge-steps.h"

#include "effects/edge-repair.h"

/* The least step, as a share of the depth (or of an orthographic view's
 * height), and in quantisation steps. */
#define MIN_STEP 0.01f
#define MIN_CODES 2.5f

/* Beyond every depth, and safe to add. */
#define FINITE_SKY 1e18f

#define RUN 32

/* In pixels; a longer stair counts as level. */
#define LONGEST_STAIR 48

static DwDepthStep
least_step (const DwScene *scene)
{
  const DwDepthStep code = scene->depth_step;
  DwDepthStep       least = { MIN_CODES * code.a, MIN_CODES * code.b,
                              MIN_CODES * code.c };

  if (scene->camera.projection == DW_PERSPECTIVE)
    least.b += MIN_STEP;
  else
    least.a += MIN_STEP * (float) scene->height / scene->camera.pixels_per_unit;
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

int
dw_edge_next (const DwScene *scene, int x, int y, int end)
{
  if (!scene->color || !scene->depth)
    return end;

  const DwDepthStep least = least_step (scene);
  const int         last = scene->width - 1;
  const float *above = scene->depth + dw_scene_clamped_index (scene, 0, y - 1);
  const float *row = scene->depth + dw_scene_index (scene, 0, y);
  const float *below = scene->depth + dw_scene_clamped_index (scene, 0, y + 1);

  while (x < end)
    {
      int found[RUN], any = 0;

      if (bends (above, row, below, MAX (x - 1, 0), x, MIN (x + 1, last),
                 least))
        return x;
      if (++x + RUN > last)
        continue;

      for (int i = 0; i < RUN; i++)
        any |= found[i] =
            bends (above, row, below, x + i - 1, x + i, x + i + 1, least);
      for (int i = 0; any && i < RUN; i++)
        if (found[i])
          return MIN (x + i, end);
      x += RUN;
    }
  return end;
}

/* A slope, however steep, goes on at one end or the other. */
static gboolean
is_slope (const DwScene *scene, int x, int y, int dx, int dy)
{
  float nearness[4];

  for (int i = 0; i < 4; i++)
    nearness[i] = dw_scene_nearness (
        scene, dw_depth_at (scene, x + (i - 1) * dx, y + (i - 1) * dy));

  const float change = nearness[2] - nearness[1];
  const float before = (nearness[1] - nearness[0]) / change;
  const float after = (nearness[3] - nearness[2]) / change;

  return (before > 0.5f && before < 2.0f) || (after > 0.5f && after < 2.0f);
}

gboolean
dw_step_find (const DwScene *scene, int x, int y, size_t *across)
{
  const DwDepthStep least = least_step (scene);
  const float       here = dw_depth_at (scene, x, y);
  float             best = 0.0f;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      {
        const size_t index = dw_scene_clamped_index (scene, x + dx, y + dy);
        const float  there = scene->depth[index];

        if (!(fabsf (there - here) > step_at (least, dw_min (here, there))))
          continue;

        const float score =
            dw_depth_contrast (here, there) * (dx && dy ? 0.4f : 1.0f);

        if (score > best && (dw_is_sky (here) || dw_is_sky (there) ||
                             !is_slope (scene, x, y, dx, dy)))
          {
            best = score;
            *across = index;
          }
      }
  return best > 0.0f;
}

typedef struct
{
  const DwScene *scene;
  float          divide; /* a depth between the two surfaces' */
  gboolean       other_is_far;
  int            x, y;
  int            dx, dy; /* towards the other surface */
} Stair;

static inline gboolean
is_other (const Stair *stair, int along, int out)
{
  const float z =
      dw_depth_at (stair->scene, stair->x + out * stair->dx + along * stair->dy,
                   stair->y + out * stair->dy + along * stair->dx);

  return (z > stair->divide) == stair->other_is_far;
}

/* Where the stair ends, the true edge crosses a pixel's centre: half a pixel in
 * or out. A corner tells nothing. Returns the distance to the end. */
static float
follow (const Stair *stair, int pace, float *shift)
{
  *shift = 0.0f;
  for (int i = 1; i <= LONGEST_STAIR; i++)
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
  const float      own = dw_depth_at (scene, x, y);
  const float      divide = 2.0f / (1.0f / own + 1.0f / other);
  float            cover = 1.0f;

  for (size_t i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      const Stair stair = { scene, divide,      other > own, x,
                            y,     sides[i][0], sides[i][1] };
      float       shift_back, shift_on;

      if (!is_other (&stair, 0, 1))
        continue;

      const float back = follow (&stair, -1, &shift_back);
      const float on = follow (&stair, 1, &shift_on);

      cover = dw_min (cover,
                      1.0f + dw_mix (shift_back, shift_on, back / (back + on)));
    }
  return cover;
}
