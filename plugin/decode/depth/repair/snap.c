/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Moves soft depth edges onto the colour's: a joint (cross) bilateral filter,
 * as in Kopf et al., "Joint Bilateral Upsampling", 2007. That averages all
 * taps, and leaves depths between two surfaces. Here they vote for the near or
 * the far side, and only the winner's are averaged. The kernels are Cauchy, not
 * Gaussian, and a tap on a slope, where the map is blurred, counts for less. */
#include "config.h"

#include "decode/depth/repair.h"

#include "core/memory.h"

/* Taps to each side, whatever the reach, so that the cost is fixed. */
#define HALF_SIDE 4
#define N_TAPS ((2 * HALF_SIDE + 1) * (2 * HALF_SIDE + 1))

/* The least step: a share of the nearer side's 1/z, a share of the scene's span
 * of 1/z, and in quantisation steps. It is measured across the window, not
 * between neighbours, since an estimator smears it over many pixels. */
#define MIN_SHARE 0.05f
#define MIN_SPAN 0.02f
#define MIN_STEPS 4.0f

/* A slope that would climb 1 / this of the step across the window has lost most
 * of its trust. */
#define STEEP 2.5f

/* The mean trust that each side needs; a slope or a crease has less. */
#define LEVEL 0.1f

/* The difference of two colours, as square roots, that halves a weight. */
#define RANGE_SIGMA 0.08f

/* Taps within this share of the step belong to one surface. */
#define SAME_SURFACE 0.15f

typedef struct
{
  const DwScene *scene;
  const DwColor *color;
  float         *snapped;
  int            reach;
} Snapping;

typedef struct
{
  int   x, y;
  float nearness, trust, weight;
} Tap;

typedef struct
{
  float      count, trust, weight;
  const Tap *best;
} Side;

static inline float
nearness_at (const DwScene *scene, int x, int y)
{
  return 1.0f / scene->depth[dw_scene_clamped_index (scene, x, y)];
}

static gboolean
is_near_step (const Snapping *snapping, int x, int y)
{
  const DwScene *scene = snapping->scene;
  float          low = INFINITY, high = 0.0f;

  for (int i = 0; i < 9; i++)
    {
      const float nearness =
          nearness_at (scene, x + (i % 3 - 1) * snapping->reach,
                       y + (i / 3 - 1) * snapping->reach);

      low = dw_min (low, nearness);
      high = dw_max (high, nearness);
    }

  const float span = 1.0f / dw_scene_quantile (scene, 0.05f) -
                     1.0f / dw_scene_quantile (scene, 0.95f);

  return high - low > dw_max (MIN_SHARE * high, MIN_SPAN * span) &&
         high - low >
             MIN_STEPS * dw_scene_depth_step (scene, 1.0f / high) * high * high;
}

/* `rise` is the slope that would climb the whole step across the window. */
static float
trust_at (const Snapping *snapping, int x, int y, float rise)
{
  const DwScene *scene = snapping->scene;
  const int      d = MAX (snapping->reach / 8, 1);
  const float    right =
      nearness_at (scene, x + d, y) - nearness_at (scene, x - d, y);
  const float down =
      nearness_at (scene, x, y + d) - nearness_at (scene, x, y - d);
  const float scale = STEEP / (2.0f * (float) d * rise);
  const float doubt = 1.0f + (right * right + down * down) * scale * scale;

  return 1.0f / (doubt * doubt);
}

static inline DwVec3
tone_at (const Snapping *snapping, int x, int y)
{
  const DwColor color =
      snapping->color[dw_scene_clamped_index (snapping->scene, x, y)];

  return (DwVec3){ sqrtf (dw_sat (color.r)), sqrtf (dw_sat (color.g)),
                   sqrtf (dw_sat (color.b)) };
}

static void
weigh_bilateral (const Snapping *snapping, Tap *tap, int x, int y, DwVec3 tone,
                 float rise)
{
  const DwVec3 gap = dw_vec3_sub (tone, tone_at (snapping, tap->x, tap->y));
  const float  range =
      1.0f + dw_vec3_dot (gap, gap) / (RANGE_SIGMA * RANGE_SIGMA);
  const float dx = (float) (tap->x - x), dy = (float) (tap->y - y);
  const float spatial =
      1.0f + 2.0f * (dx * dx + dy * dy) /
                 ((float) snapping->reach * (float) snapping->reach);

  tap->trust = trust_at (snapping, tap->x, tap->y, rise);
  tap->weight = tap->trust / (range * spatial);
}

static float
surface_nearness (const Tap *taps, const Tap *best, float step)
{
  float sum = 0.0f, weight = 0.0f;

  for (int i = 0; i < N_TAPS; i++)
    if (fabsf (taps[i].nearness - best->nearness) < SAME_SURFACE * step)
      {
        sum += taps[i].weight * taps[i].nearness;
        weight += taps[i].weight;
      }
  return best->nearness > 0.0f ? sum / weight : 0.0f;
}

static float
snap_pixel (const Snapping *snapping, int x, int y, float own)
{
  Tap   taps[N_TAPS];
  Side  sides[2] = { { 0 } };
  float low = INFINITY, high = 0.0f;

  for (int i = 0; i < N_TAPS; i++)
    {
      const int column = i % (2 * HALF_SIDE + 1) - HALF_SIDE;
      const int row = i / (2 * HALF_SIDE + 1) - HALF_SIDE;

      taps[i].x = x + column * snapping->reach / HALF_SIDE;
      taps[i].y = y + row * snapping->reach / HALF_SIDE;
      taps[i].nearness = nearness_at (snapping->scene, taps[i].x, taps[i].y);
      low = dw_min (low, taps[i].nearness);
      high = dw_max (high, taps[i].nearness);
    }

  const float step = high - low, rise = step / (2.0f * (float) snapping->reach);
  const DwVec3 tone = tone_at (snapping, x, y);

  for (Tap *tap = taps; tap < taps + N_TAPS; tap++)
    {
      Side *side = &sides[tap->nearness > low + step / 2];

      weigh_bilateral (snapping, tap, x, y, tone, rise);
      side->count++;
      side->trust += tap->trust;
      side->weight += tap->weight;
      if (!side->best || tap->weight > side->best->weight)
        side->best = tap;
    }
  if (!(sides[0].trust > LEVEL * sides[0].count &&
        sides[1].trust > LEVEL * sides[1].count))
    return own;

  /* Where the colours tell nothing, the map's own middle decides. */
  const float place = (1.0f / own - low) / step;
  const float prior = dw_mix (0.2f, 0.8f, place);
  const int   is_near =
      sides[1].weight * prior > sides[0].weight * (1.0f - prior);
  const float trust = trust_at (snapping, x, y, rise);
  const float kept = is_near == (place > 0.5f) ? dw_sat (2.0f * trust) : 0.0f;

  if (kept == 1.0f)
    return own;

  const float nearness = dw_mix (
      surface_nearness (taps, sides[is_near].best, step), 1.0f / own, kept);

  return nearness > DW_MIN_DEPTH ? 1.0f / nearness : DW_SKY;
}

static void
snap_rows (int start, int end, gpointer data)
{
  const Snapping *snapping = data;
  const DwScene  *scene = snapping->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t index = dw_scene_index (scene, x, y);

        snapping->snapped[index] =
            is_near_step (snapping, x, y)
                ? snap_pixel (snapping, x, y, scene->depth[index])
                : scene->depth[index];
      }
}

gboolean
dw_depth_snap (DwScene *scene, const DwColor *color, int reach, DwJob *job,
               GError **error)
{
  g_autofree float *snapped =
      dw_alloc (dw_scene_size (scene), sizeof *snapped, error);
  Snapping snapping = { scene, color, snapped, MAX (reach, HALF_SIDE) };

  if (!snapped || !dw_parallel_for (job, scene->height, DW_BAND_ROWS, snap_rows,
                                    &snapping, error))
    return FALSE;

  g_free (scene->depth);
  scene->depth = g_steal_pointer (&snapped);
  return TRUE;
}
