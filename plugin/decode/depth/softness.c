/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells a photo's map from a render by its steps. A renderer's step is over
 * within a pixel, anti-aliased or not. One that a network or stereo matching
 * made has shoulders: it trails off, or overshoots. */
#include "config.h"

#include "decode/depth/depth.h"

/* Rows, and as many columns, that are searched for steps. */
#define N_LINES 96

/* In pixels, to each side of a step's steepest part. */
#define REACH 4

/* The least step, as a share of the scene's span of 1/z. */
#define MIN_SPAN 0.06f

/* Both ends of a step together rise by less than this share of its steepest; a
 * crease goes on rising. */
#define LEVEL_ENDS 0.5f

/* In pixels. Disparity that was scaled up has steps too wide to be found
 * between neighbours, so ever wider strides are tried. */
#define WIDEST_STRIDE 8

/* A shoulder bends by this share of the steepest rise, beyond what rounding
 * does. */
#define SHOULDER 0.05f

/* The share of steps with shoulders in a photo's map. Renderers seldom write
 * disparity, so it takes less evidence there. */
#define SOFT_SHARE 0.6f
#define SOFT_SHARE_OF_DISPARITY 0.3f

/* Fewer steps tell nothing. */
#define MIN_STEPS 16

typedef struct
{
  const DwScene *scene;
  float          least_step;
  int            stride, n_steps, n_soft;
  float          widths; /* their sum */
} Tally;

/* Judges the crack after `depth`, along a line whose pixels are `pace` apart.
 */
static void
judge_crack (Tally *tally, const float *depth, ptrdiff_t pace, ptrdiff_t aside)
{
  const float peak = fabsf (1.0f / depth[pace] - 1.0f / depth[0]);
  float       all[2 * REACH + 1], total = 0.0f;
  float      *rises = all + REACH;

  if (!(peak * (2 * REACH + 1) > tally->least_step))
    return;
  for (int i = -REACH; i <= REACH; i++)
    {
      rises[i] = 1.0f / depth[(i + 1) * pace] - 1.0f / depth[i * pace];
      total += rises[i];
      if (fabsf (rises[i]) > peak)
        return;
    }

  /* A line that grazes a step finds it wider than it is. */
  const float across = 1.0f / depth[aside] + 1.0f / depth[aside + pace] -
                       1.0f / depth[-aside] - 1.0f / depth[pace - aside];
  const float ends = fabsf (rises[-REACH]) + fabsf (rises[REACH]);

  if (fabsf (total) < tally->least_step || fabsf (across) > 4 * peak ||
      ends > LEVEL_ENDS * peak)
    return;

  const float z = dw_min (depth[0], depth[pace]);
  const float rounding = dw_scene_depth_step (tally->scene, z) / (z * z);
  const float bend = dw_max (fabsf (rises[-2] - rises[-REACH]),
                             fabsf (rises[2] - rises[REACH]));

  tally->n_steps++;
  tally->widths += (float) tally->stride * fabsf (total) / peak;
  tally->n_soft += bend > SHOULDER * peak + rounding;
}

static void
search_lines (Tally *tally, int n_lines, int length, ptrdiff_t pace,
              ptrdiff_t aside)
{
  const int stride = tally->stride;

  for (int line = stride; line < n_lines - stride;
       line += n_lines / N_LINES + 1)
    for (int i = REACH * stride; i < length - (REACH + 1) * stride; i += stride)
      judge_crack (tally, tally->scene->depth + line * aside + i * pace,
                   pace * stride, aside * stride);
}

void
dw_depth_judge_steps (const DwScene *scene, DwDepthReading *reading)
{
  const gboolean is_disparity = reading->encoding == DW_DEPTH_INVERSE;
  const float soft_share = is_disparity ? SOFT_SHARE_OF_DISPARITY : SOFT_SHARE;
  const float span = 1.0f / scene->nearest - 1.0f / scene->farthest;
  const float usual = 1.0f / dw_scene_quantile (scene, 0.02f);
  Tally       tally = { scene, MIN_SPAN * dw_min (span, usual) };

  for (tally.stride = 1; tally.n_steps < MIN_STEPS &&
                         tally.stride <= (is_disparity ? WIDEST_STRIDE : 1);
       tally.stride *= 2)
    {
      search_lines (&tally, scene->height, scene->width, 1, scene->width);
      search_lines (&tally, scene->width, scene->height, scene->width, 1);
    }
  reading->step_width = tally.widths / (float) MAX (tally.n_steps, 1);
  reading->has_soft_steps =
      tally.n_steps >= MIN_STEPS &&
      (float) tally.n_soft > soft_share * (float) tally.n_steps;

  /* A sensor's steps are hard, and so are some phones', but their surfaces are
   * lumpy. */
  if ((reading->is_lumpy && reading->source == DW_STORAGE_U8) ||
      (reading->is_noisy &&
       (is_disparity ||
        (reading->has_empty && reading->empty == DW_EMPTY_FILL))))
    reading->has_soft_steps = TRUE;
}
