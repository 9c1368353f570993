/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edge-avoiding à trous smoothing of 1/z, after Dammertz et al., "Edge-Avoiding
 * À-Trous Wavelet Transform for fast Global Illumination Filtering", 2010. Ours
 * weighs second differences, not first, so that a plane keeps its slope. Beside
 * an edge it fits a line to the pixel's own side. */
#include "config.h"

#include "decode/depth/repair.h"

#include <string.h>

#include "core/memory.h"
#include "core/vector.h"

/* In standard deviations: a bend up to half this is noise, and one beyond it is
 * an edge. */
#define EDGE 14.0f

/* In pixels. Each stride cancels the period of twice its length, and the last
 * two hide the seams that the wide ones leave. */
static const int strides[] = { 1, 2, 4, 8, 2, 1 };

/* From this stride on, the noise is measured anew, and taken as this many times
 * its median, since what is left of it is uneven. */
#define WIDE 4
#define LEFT_MARGIN 2.0f

typedef struct
{
  DwScene    *scene;
  float      *nearness, *across; /* NaN on the sky */
  DwDepthStep edge;
  int         stride;
} Denoising;

/* From 1 for noise to 0 for an edge, the sky or the border. */
static inline float
trust (float bend, float per_edge)
{
  const float share = 2.0f - 2.0f * fabsf (bend) * per_edge;

  return dw_select (share > 0.0f, dw_min (share, 1.0f), 0.0f);
}

static inline float
weighted (float bend, float weight)
{
  return dw_select (weight > 0.0f, weight * bend, 0.0f);
}

/* `taps` are five lines, two strides to each side of the middle one. */
static inline void
smooth_line (DwDepthStep edge, const float *const taps[5], int count,
             float *restrict to)
{
  for (int i = 0; i < count; i++)
    {
      const float own = taps[2][i];
      const float per_edge = 1.0f / (edge.c + own * (edge.b + own * edge.a));
      const float centred = taps[1][i] - 2 * own + taps[3][i];
      const float before = taps[0][i] - 2 * taps[1][i] + own;
      const float after = own - 2 * taps[3][i] + taps[4][i];
      const float in_line = trust (centred, per_edge);
      const float to_before = trust (before, per_edge);
      const float to_after = trust (after, per_edge);

      /* The end of three points lies a sixth of their bend off their line. */
      const float sided =
          (weighted (before, to_before) + weighted (after, to_after)) /
          (6.0f * dw_max (to_before + to_after, 1.0f));

      to[i] =
          own + 0.25f * weighted (centred, in_line) - (1.0f - in_line) * sided;
    }
}

static void
smooth_across (int start, int end, gpointer data)
{
  const Denoising  *work = data;
  const int         width = work->scene->width, margin = 2 * work->stride;
  g_autofree float *line = g_new (float, width + 2 * margin);
  const float      *taps[5];

  for (int i = 0; i < width + 2 * margin; i++)
    line[i] = NAN;
  for (int i = 0; i < 5; i++)
    taps[i] = line + (ptrdiff_t) i * work->stride;

  for (int y = start; y < end; y++)
    {
      const size_t first = dw_scene_index (work->scene, 0, y);

      memcpy (line + margin, work->nearness + first, width * sizeof *line);
      smooth_line (work->edge, taps, width, work->across + first);
    }
}

DW_VECTORISED_RANGE (smooth_across)

static void
smooth_down (int start, int end, gpointer data)
{
  const Denoising  *work = data;
  const DwScene    *scene = work->scene;
  g_autofree float *outside = g_new (float, scene->width);
  const float      *taps[5];

  for (int x = 0; x < scene->width; x++)
    outside[x] = NAN;

  for (int y = start; y < end; y++)
    {
      for (int i = 0; i < 5; i++)
        {
          const int row = y + (i - 2) * work->stride;

          taps[i] = row < 0 || row >= scene->height
                        ? outside
                        : work->across + dw_scene_index (scene, 0, row);
        }
      smooth_line (work->edge, taps, scene->width,
                   work->nearness + dw_scene_index (scene, 0, y));
    }
}

DW_VECTORISED_RANGE (smooth_down)

/* At the very end of a map's range the noise is as large as 1/z itself, and the
 * depth is then kept. */
static void
store_rows (int start, int end, gpointer data)
{
  const Denoising *work = data;
  const float     *nearness = work->nearness;
  float           *depth = work->scene->depth;

  for (size_t i = dw_scene_index (work->scene, 0, start);
       i < dw_scene_index (work->scene, 0, end); i++)
    depth[i] = dw_select (
        nearness[i] * depth[i] > 0.5f,
        dw_clamp (1.0f / nearness[i], DW_MIN_DEPTH, DW_MAX_DEPTH), depth[i]);
}

DW_VECTORISED_RANGE (store_rows)

static gboolean
for_rows (Denoising *work, DwRangeFunc func, DwJob *job, GError **error)
{
  return dw_parallel_for (job, work->scene->height, DW_BAND_ROWS, func, work,
                          error);
}

gboolean
dw_depth_denoise (DwScene *scene, DwDepthStep noise, DwJob *job, GError **error)
{
  const size_t      size = dw_scene_size (scene);
  g_autofree float *planes = dw_alloc (size, 2 * sizeof *planes, error);

  if (!planes)
    return FALSE;

  Denoising work = { scene, planes, planes + size };

  for (size_t i = 0; i < size; i++)
    planes[i] = dw_is_sky (scene->depth[i]) ? NAN : 1.0f / scene->depth[i];

  for (size_t n = 0; n < G_N_ELEMENTS (strides); n++)
    {
      /* A wide stride would round the creases for nothing once the noise is
       * gone. */
      const float left =
          strides[n] < WIDE
              ? 1.0f
              : dw_min (1.0f, LEFT_MARGIN * dw_depth_noise_left (scene, noise,
                                                                 strides[n]));

      if (!(left > 0.0f))
        continue;

      work.stride = strides[n];
      work.edge = dw_depth_step_scale (noise, EDGE * left);
      if (!for_rows (&work, smooth_across_fast, job, error) ||
          !for_rows (&work, smooth_down_fast, job, error) ||
          !for_rows (&work, store_rows_fast, job, error))
        return FALSE;
    }
  return TRUE;
}
