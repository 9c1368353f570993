/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Removes flying pixels beside an empty background. Averaged with its 0, a rim
 * pixel holds its surface's distance times its coverage, and so seems to hang
 * in front of the object. A true rim lies as far as the pixels inside it, or
 * farther. */
#include "config.h"

#include "decode/depth/repair.h"

#include "core/memory.h"

#define N_LINES 64 /* rows, and as many columns: a sample will do */

/* In pixels: the width of a wide pixel filter, or of a slight blur. */
#define REACH 8

/* A rim is mixed if it is under this share of the depth inside it. A pass has a
 * fringe if this share of its rims are, and at least this many. */
#define MIXED 0.8f
#define FRINGE_SHARE 0.3
#define MIN_MIXED 6

/* From one pixel to the next, a smaller rise is the surface's own slope. */
#define LEAST_RISE 1.02f

/* The colour's alpha is the depth's coverage if it is this close to it, at this
 * share of the mixed rims. */
#define SAME_COVERAGE 0.1f
#define AGREEING_SHARE 0.7

typedef struct
{
  const DwScene *scene;
  const DwPass  *color; /* NULL unless its alpha may be the coverage */
  float         *unmixed;
  int            n_rims, n_mixed, n_agreeing;
} Unmixing;

/* The depth at which the climb from (x, y) to ever farther neighbours ends:
 * that of the surface which the pixel partly shows. */
static float
surface_behind (const Unmixing *unmixing, int x, int y)
{
  const DwScene *scene = unmixing->scene;
  size_t         top = dw_scene_index (scene, x, y);

  for (int n = 0; n < REACH; n++)
    {
      const float least = LEAST_RISE * scene->depth[top];
      size_t      next = top;

      for (int i = 0; i < 9; i++)
        {
          const size_t index =
              dw_scene_clamped_index (scene, x + i % 3 - 1, y + i / 3 - 1);
          const float z = scene->depth[index];

          if (z > least && z > scene->depth[next] && !dw_is_sky (z))
            next = index;
        }
      if (next == top)
        break;

      top = next;
      x = (int) (top % scene->width);
      y = (int) (top / scene->width);
    }
  return scene->depth[top];
}

static float
alpha_at (const DwPass *color, size_t index)
{
  return dw_pass_pixel (color, index)[3];
}

static void
judge_rim (Unmixing *unmixing, int x, int y, int dx, int dy)
{
  const DwScene *scene = unmixing->scene;
  const size_t   index = dw_scene_index (scene, x, y);
  const float    inside =
      scene->depth[dw_scene_clamped_index (scene, x + 2 * dx, y + 2 * dy)];

  if (!isfinite (inside))
    return;

  const float coverage = scene->depth[index] / inside;

  unmixing->n_rims++;
  unmixing->n_mixed += coverage < MIXED;
  if (unmixing->color && coverage < MIXED)
    unmixing->n_agreeing +=
        fabsf (alpha_at (unmixing->color, index) -
               scene->depth[index] / surface_behind (unmixing, x, y)) <
        SAME_COVERAGE;
}

static void
judge_rims (Unmixing *unmixing)
{
  const DwScene *scene = unmixing->scene;

  unmixing->n_rims = unmixing->n_mixed = 0;
  for (int line = 0; line < 2 * N_LINES; line++)
    {
      const int dy = line % 2, dx = 1 - dy;
      int       x = dy * (line | 1) * scene->width / (2 * N_LINES);
      int       y = dx * (line | 1) * scene->height / (2 * N_LINES);

      for (; x + dx < scene->width && y + dy < scene->height; x += dx, y += dy)
        {
          const float here = scene->depth[dw_scene_index (scene, x, y)];
          const float next =
              scene->depth[dw_scene_index (scene, x + dx, y + dy)];

          if (isnan (here) && isfinite (next))
            judge_rim (unmixing, x + dx, y + dy, dx, dy);
          else if (isfinite (here) && isnan (next))
            judge_rim (unmixing, x, y, -dx, -dy);
        }
    }
}

/* The depth of the side that covers more of the pixel. */
static float
unmix (const Unmixing *unmixing, int x, int y)
{
  const size_t index = dw_scene_index (unmixing->scene, x, y);
  const float  own = unmixing->scene->depth[index];

  /* Only the alpha tells the depth of what is thinner than a pixel. */
  if (unmixing->color)
    {
      const float alpha = alpha_at (unmixing->color, index);
      const float surface = surface_behind (unmixing, x, y);

      if (alpha < 0.5f)
        return NAN;
      if (alpha >= 1.0f)
        return own;
      return fabsf (own / surface - alpha) < SAME_COVERAGE ? surface
                                                           : own / alpha;
    }

  const float surface = surface_behind (unmixing, x, y);

  return own < 0.5f * surface ? NAN : surface;
}

/* The pixel must lie on a rise from an empty one; a step between two surfaces
 * that is merely close to the background is left alone. */
static gboolean
is_in_fringe (const DwScene *scene, int x, int y)
{
  for (int i = 0; i < 9; i++)
    {
      const int dx = i % 3 - 1, dy = i / 3 - 1;
      float     last = scene->depth[dw_scene_index (scene, x, y)];

      for (int n = 1; n <= REACH; n++)
        {
          const float z = scene->depth[dw_scene_clamped_index (
              scene, x + n * dx, y + n * dy)];

          if (isnan (z))
            return TRUE;
          if (z * LEAST_RISE > last)
            break;
          last = z;
        }
    }
  return FALSE;
}

static void
unmix_rows (int start, int end, gpointer data)
{
  const Unmixing *unmixing = data;
  const DwScene  *scene = unmixing->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t index = dw_scene_index (scene, x, y);
        const float  z = scene->depth[index];

        unmixing->unmixed[index] = isfinite (z) && is_in_fringe (scene, x, y)
                                       ? unmix (unmixing, x, y)
                                       : z;
      }
}

gboolean
dw_depth_unmix_empty (DwScene *scene, const DwOtherPasses *others,
                      DwDepthReading *reading, DwJob *job, GError **error)
{
  Unmixing unmixing = { scene };

  if (!reading->has_empty || reading->encoding != DW_DEPTH_DISTANCE)
    return TRUE;

  judge_rims (&unmixing);
  reading->had_fringe =
      unmixing.n_mixed >= MAX (MIN_MIXED, FRINGE_SHARE * unmixing.n_rims);
  if (!reading->had_fringe)
    return TRUE;

  const DwPass *color = dw_other_pass (others, DW_ROLE_COLOR);

  if (color && color->width == scene->width && color->height == scene->height)
    {
      unmixing.color = color;
      judge_rims (&unmixing);
      if (unmixing.n_agreeing < AGREEING_SHARE * unmixing.n_mixed)
        unmixing.color = NULL;
    }

  g_autofree float *unmixed = unmixing.unmixed =
      dw_alloc (dw_scene_size (scene), sizeof *unmixed, error);

  if (!unmixed || !dw_parallel_for (job, scene->height, DW_BAND_ROWS,
                                    unmix_rows, &unmixing, error))
    return FALSE;

  g_free (scene->depth);
  scene->depth = g_steal_pointer (&unmixed);
  return TRUE;
}
