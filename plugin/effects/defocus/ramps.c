#include "config.h"

#include "effects/defocus/ramps.h"

#define MAX_LENGTH 8   /* pixels to each side */
#define RAMP_END 0.15f /* of its height */
#define HIGH_RAMP 6.0f
#define LINES_TRIED 64
#define SOFT_SHARE 0.12

typedef struct
{
  size_t near, far; /* the pixels at its ends */
  float  low, high; /* and their radii */
} Ramp;

/* Follows radii that rise (`sign` 1) or fall steeply. FALSE if they go on. */
static gboolean
find_end (const DwLens *lens, const DwScene *scene, int x, int y, int dx,
          int dy, int sign, size_t *end)
{
  float radius = dw_lens_radius_at (lens, scene, x, y), steepest = 0.0f;

  for (int i = 0; i < MAX_LENGTH; i++, x += sign * dx, y += sign * dy)
    {
      const float next =
          dw_lens_radius_at (lens, scene, x + sign * dx, y + sign * dy);
      const float slope = sign * (next - radius);

      steepest = dw_max (steepest, slope);
      if (slope < dw_max (DW_RAMP_SLOPE, 0.1f * steepest))
        {
          *end = dw_scene_clamped_index (scene, x, y);
          return TRUE;
        }
      radius = next;
    }
  return FALSE;
}

static gboolean
find_ramp (const DwLens *lens, const DwScene *scene, int x, int y, int dx,
           int dy, Ramp *ramp)
{
  if (!find_end (lens, scene, x, y, dx, dy, 1, &ramp->far) ||
      !find_end (lens, scene, x, y, dx, dy, -1, &ramp->near))
    return FALSE;

  ramp->low = dw_lens_radius (lens, scene->depth[ramp->near]);
  ramp->high = dw_lens_radius (lens, scene->depth[ramp->far]);

  /* A low ramp softens a ragged edge, and does no harm unless it crosses the
   * focus. */
  return ramp->high - ramp->low >= HIGH_RAMP ||
         dw_min (-ramp->low, ramp->high) >= DW_BLUR_STEP;
}

typedef struct
{
  int steps, soft;
} Tally;

/* A step is soft if the one before or after it is a good part of its size. */
static void
tally_line (const DwLens *lens, const DwScene *scene, int x, int y, int dx,
            int dy, Tally *tally)
{
  float radius = dw_lens_radius_at (lens, scene, x, y);
  float before = 0.0f, step = 0.0f;

  for (; x <= scene->width && y <= scene->height; x += dx, y += dy)
    {
      const float next = dw_lens_radius_at (lens, scene, x, y);
      const float after = next - radius;

      if (fabsf (step) >=
          dw_max (DW_BLUR_STEP, dw_max (fabsf (before), fabsf (after))))
        {
          tally->steps++;
          tally->soft += dw_max (before / step, after / step) > 0.3f;
        }
      before = step;
      step = after;
      radius = next;
    }
}

gboolean
dw_has_ramps (const DwLens *lens, const DwScene *scene)
{
  Tally tally = { 0 };

  for (int i = 1; i < 2 * LINES_TRIED; i += 2)
    {
      tally_line (lens, scene, 0, i * scene->height / (2 * LINES_TRIED), 1, 0,
                  &tally);
      tally_line (lens, scene, i * scene->width / (2 * LINES_TRIED), 0, 0, 1,
                  &tally);
    }

  /* A scaled scene has lost some of its ramps. */
  return tally.soft > SOFT_SHARE * scene->scale * tally.steps;
}

static float
color_distance (DwColor p, DwColor q)
{
  return fabsf (p.r * p.a - q.r * q.a) + fabsf (p.g * p.a - q.g * q.a) +
         fabsf (p.b * p.a - q.b * q.a) + fabsf (p.a - q.a) + 0.02f;
}

float
dw_ramp_snap (const DwLens *lens, const DwScene *scene, int x, int y, int dx,
              int dy)
{
  const float radius = dw_lens_radius_at (lens, scene, x, y);
  Ramp        ramp;

  if (!find_ramp (lens, scene, x, y, dx, dy, &ramp))
    return radius;

  const DwColor color = scene->color[dw_scene_index (scene, x, y)];
  const float   along = (radius - ramp.low) / (ramp.high - ramp.low);

  /* Colour has a say only in the middle. */
  if (along < RAMP_END || along > 1.0f - RAMP_END)
    return along < 0.5f ? ramp.low : ramp.high;
  return color_distance (color, scene->color[ramp.near]) * along <
                 color_distance (color, scene->color[ramp.far]) * (1.0f - along)
             ? ramp.low
             : ramp.high;
}
