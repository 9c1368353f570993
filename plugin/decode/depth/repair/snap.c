/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Moves soft depth edges onto the colour's: a joint (cross) bilateral filter,
 * as in Kopf et al., "Joint Bilateral Upsampling", 2007. That averages all
 * taps, and leaves depths between two surfaces. Here they vote for the near or
 * the far side, and only the winner's are averaged. The kernels are Cauchy, not
 * Gaussian, and a tap on a slope, where the map is blurred, counts for less. */
#include "config.h"

#include "decode/depth/repair.h"

#include "core/memory.h"
#include "core/vector.h"
#include "decode/depth/repair/guide.h"

/* Taps to each side, whatever the reach, so that the cost is fixed. */
#define HALF_SIDE 4
#define SIDE (2 * HALF_SIDE + 1)
#define N_TAPS (SIDE * SIDE)

/* The least step: a share of the nearer side's 1/z, a share of the scene's span
 * of 1/z, and in quantisation steps. It is measured across the window, not
 * between neighbours, since an estimator smears it over many pixels. */
#define MIN_SHARE 0.05f
#define MIN_SPAN 0.02f
#define MIN_STEPS 4.0f

/* A slope that would climb 1 / this of the step across the window has lost most
 * of its trust. */
#define STEEP 2.5f

/* The mean trust that each side needs; a slope or a crease has less. Snapping
 * fades in from here to twice this, since a verdict would tear the step. */
#define LEVEL 0.07f

/* The difference of two colours, as square roots, that halves a weight. */
#define RANGE_SIGMA 0.08f

/* Taps within this share of the step belong to one surface. */
#define SAME_SURFACE 0.15f
#define SHIFTS 2

/* No pixel is left without a vote on where the step lies. */
#define LEAST_CERTAINTY 0.01f

typedef struct
{
  const DwScene *scene;
  const DwColor *tones;
  float         *nearness, *slopes; /* the latter for each pixel of distance */
  float         *snapped, *certainty;
  int            reach;
  float          span;
  float          spatial[N_TAPS];
} Snapping;

typedef struct
{
  float nearness[N_TAPS], trust[N_TAPS], weight[N_TAPS];
  float low, step;
} Window;

typedef struct
{
  float count, trust, weight;
  float best, best_weight;
} Side;

static inline float
nearness_at (const Snapping *work, int x, int y)
{
  return work->nearness[dw_scene_clamped_index (work->scene, x, y)];
}

static inline int
tap_offset (const Snapping *work, int n)
{
  return (n - HALF_SIDE) * work->reach / HALF_SIDE;
}

static void
measure_slopes (int start, int end, gpointer data)
{
  const Snapping *work = data;
  const int       d = MAX (work->reach / 8, 1);

  for (int y = start; y < end; y++)
    for (int x = 0; x < work->scene->width; x++)
      {
        const float right =
            nearness_at (work, x + d, y) - nearness_at (work, x - d, y);
        const float down =
            nearness_at (work, x, y + d) - nearness_at (work, x, y - d);

        work->slopes[dw_scene_index (work->scene, x, y)] =
            sqrtf (right * right + down * down) / (2.0f * (float) d);
      }
}

static inline gboolean
is_near_step (const Snapping *work, int x, int y)
{
  const DwDepthStep code = work->scene->depth_step;
  float             low = INFINITY, high = 0.0f;

  for (int j = -1; j <= 1; j++)
    for (int i = -1; i <= 1; i++)
      {
        const float nearness =
            nearness_at (work, x + i * work->reach, y + j * work->reach);

        low = dw_min (low, nearness);
        high = dw_max (high, nearness);
      }
  return high - low > dw_max (MIN_SHARE * high, MIN_SPAN * work->span) &&
         high - low > MIN_STEPS * (code.c + high * (code.b + high * code.a));
}

static inline void
weigh_window (const Snapping *work, int x, int y, Window *window)
{
  const DwScene *scene = work->scene;
  const DwQuad tone = dw_quad_load (&work->tones[dw_scene_index (scene, x, y)]);
  int          columns[SIDE];
  float        low = INFINITY, high = 0.0f;

  for (int i = 0; i < SIDE; i++)
    columns[i] = CLAMP (x + tap_offset (work, i), 0, scene->width - 1);
  for (int j = 0, n = 0; j < SIDE; j++)
    {
      const size_t row =
          dw_scene_clamped_index (scene, 0, y + tap_offset (work, j));

      for (int i = 0; i < SIDE; i++, n++)
        {
          const size_t at = row + columns[i];
          const DwQuad gap = tone - dw_quad_load (&work->tones[at]);
          const DwQuad square = gap * gap;

          window->nearness[n] = work->nearness[at];
          window->trust[n] = work->slopes[at];
          window->weight[n] = square[0] + square[1] + square[2];
          low = dw_min (low, work->nearness[at]);
          high = dw_max (high, work->nearness[at]);
        }
    }
  window->low = low;
  window->step = high - low;

  const float per_slope = STEEP * 2.0f * (float) work->reach / window->step;

  for (int n = 0; n < N_TAPS; n++)
    {
      const float steepness = window->trust[n] * per_slope;
      const float doubt = 1.0f + steepness * steepness;

      window->trust[n] = 1.0f / (doubt * doubt);
      window->weight[n] =
          window->trust[n] * work->spatial[n] /
          (1.0f + window->weight[n] * (1.0f / (RANGE_SIGMA * RANGE_SIGMA)));
    }
}

static inline void
tally_sides (const Window *window, Side sides[2])
{
  for (int n = 0; n < N_TAPS; n++)
    {
      Side *side = &sides[window->nearness[n] > window->low + window->step / 2];

      side->count++;
      side->trust += window->trust[n];
      side->weight += window->weight[n];
      if (window->weight[n] >= side->best_weight)
        {
          side->best = window->nearness[n];
          side->best_weight = window->weight[n];
        }
    }
}

/* Mean shift from the best tap. Colour has no say, or the surface would take on
 * the picture's texture. */
static inline float
surface_nearness (const Snapping *work, const Window *window, float mode)
{
  const float per_gap = 1.0f / (SAME_SURFACE * window->step);

  for (int shift = 0; shift < SHIFTS && mode > 0.0f; shift++)
    {
      float sum = 0.0f, total = FLT_MIN;

      for (int n = 0; n < N_TAPS; n++)
        {
          const float gap = window->nearness[n] - mode;
          const float weight = window->trust[n] * work->spatial[n] *
                               dw_sat (1.5f - fabsf (gap) * per_gap);

          sum += weight * gap;
          total += weight;
        }
      mode += sum / total;
    }
  return mode;
}

static inline void
snap_pixel (const Snapping *work, int x, int y)
{
  const size_t at = dw_scene_index (work->scene, x, y);
  const float  own = work->nearness[at];
  Window       window;
  Side         sides[2] = { { 0 } };

  weigh_window (work, x, y, &window);
  tally_sides (&window, sides);

  const float level =
      dw_min (sides[0].trust / sides[0].count, sides[1].trust / sides[1].count);

  if (!(sides[1].count > 0.0f && level > LEVEL))
    return;

  /* Where the colours tell nothing, the map's own middle decides. */
  const float place = (own - window.low) / window.step;
  const float prior = dw_mix (0.2f, 0.8f, place);
  const float near = sides[1].weight * prior;
  const float far = sides[0].weight * (1.0f - prior);
  const int   is_near = near > far;
  const float kept = is_near == (place > 0.5f)
                         ? dw_sat (2.0f * window.trust[N_TAPS / 2])
                         : 0.0f;

  work->certainty[at] =
      dw_max (fabsf (near - far) / (near + far), LEAST_CERTAINTY);
  if (kept == 1.0f)
    return;

  work->snapped[at] =
      dw_mix (surface_nearness (work, &window, sides[is_near].best), own,
              dw_max (kept, dw_sat (2.0f - level / LEVEL)));
}

static void
snap_rows (int start, int end, gpointer data)
{
  const Snapping *work = data;

  for (int y = start; y < end; y++)
    for (int x = 0; x < work->scene->width; x++)
      {
        const size_t at = dw_scene_index (work->scene, x, y);

        work->snapped[at] = work->nearness[at];
        work->certainty[at] = 1.0f;
        if (is_near_step (work, x, y))
          snap_pixel (work, x, y);
      }
}

DW_VECTORISED_RANGE (snap_rows)

static inline float
median_of_three (float a, float b, float c)
{
  return dw_clamp (a, dw_min (b, c), dw_max (b, c));
}

/* A pixel that was moved stays within what its neighbours show: their median
 * (Paeth, "Median Finding on a 3×3 Grid", 1990) takes out the specks that a
 * texture leaves. */
static void
despeckle_rows (int start, int end, gpointer data)
{
  const Snapping *work = data;
  const DwScene  *scene = work->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t at = dw_scene_index (scene, x, y);
        float        low = 0.0f, high = INFINITY, middles[3];

        if (work->snapped[at] == work->nearness[at])
          continue;
        for (int j = 0; j < 3; j++)
          {
            float row[3];

            for (int i = 0; i < 3; i++)
              row[i] = work->snapped[dw_scene_clamped_index (scene, x + i - 1,
                                                             y + j - 1)];
            low = dw_max (low, dw_min (row[0], dw_min (row[1], row[2])));
            high = dw_min (high, dw_max (row[0], dw_max (row[1], row[2])));
            middles[j] = median_of_three (row[0], row[1], row[2]);
          }

        const float median = median_of_three (
            low, median_of_three (middles[0], middles[1], middles[2]), high);

        scene->depth[at] = median > DW_MIN_DEPTH ? 1.0f / median : DW_SKY;
      }
}

gboolean
dw_depth_snap (DwScene *scene, const DwPass *color, int reach,
               float **certainty, DwJob *job, GError **error)
{
  const size_t        size = dw_scene_size (scene);
  g_autofree DwColor *tones = dw_guide_new (scene, color, job, error);
  g_autofree float   *planes =
      tones ? dw_alloc (size, 3 * sizeof *planes, error) : NULL;

  *certainty = planes ? dw_alloc (size, sizeof **certainty, error) : NULL;
  if (!*certainty)
    return FALSE;

  Snapping work = { scene,
                    tones,
                    planes,
                    planes + size,
                    planes + 2 * size,
                    *certainty,
                    MAX (reach, HALF_SIDE),
                    1.0f / dw_scene_quantile (scene, 0.05f) -
                        1.0f / dw_scene_quantile (scene, 0.95f) };

  for (int n = 0; n < N_TAPS; n++)
    {
      const float dx =
          (float) tap_offset (&work, n % SIDE) / (float) work.reach;
      const float dy =
          (float) tap_offset (&work, n / SIDE) / (float) work.reach;

      work.spatial[n] = 1.0f / (1.0f + 2.0f * (dx * dx + dy * dy));
    }
  for (size_t i = 0; i < size; i++)
    planes[i] = 1.0f / scene->depth[i];
  return dw_parallel_for (job, scene->height, DW_BAND_ROWS, measure_slopes,
                          &work, error) &&
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, snap_rows_fast,
                          &work, error) &&
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, despeckle_rows,
                          &work, error);
}
