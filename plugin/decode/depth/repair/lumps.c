/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Faults of a sensor or an 8-bit map that are too wide to smooth away, and are
 * hidden by a coarser depth step instead. Lumps are measured as the median
 * absolute deviation (MAD) of fourth differences of 1/z. */
#include "config.h"

#include "decode/depth/repair.h"

#include <stdlib.h>

#include "decode/probes.h"

/* The root of the sum of the squares of 1, −4, 6, −4, 1. */
#define KERNEL_GAIN 8.37f

/* A run that bends by this share of its distance, and by this many steps,
 * crosses an edge. The usual test for a step needs the noise to be known. */
#define EDGE_SHARE 0.01f
#define EDGE_STEPS 4.0f

/* Rounding alone leaves a median deviation of 0.2 steps. */
#define ROUNDING 0.28f

/* It leaves up to 0.48 on a slope whose terraces keep time with a run's points.
 * But under noise, at least this share of runs both rise and fall. */
#define MIN_WAVERING 0.05f

/* The step that hides as much as the noise does, in median deviations. */
#define STEP_PER_DEVIATION 10.0f

/* Sensors and JPEG both make lumps that are several pixels wide. */
#define SPACING 4

/* With fewer runs than this, a median is not trusted. */
#define MIN_RUNS 64

/* A terrace is at most this many pixels wide, and its riser this share of its
 * distance; this share of the surfaces must be terraces. */
#define WIDEST_TERRACE 64
#define HIGHEST_RISER 0.02f
#define TERRACED_SHARE 0.2f

/* The deviation of a run of five points, in steps; NaN if it is no surface. */
static float
run_deviation (const DwScene *scene, int n, gboolean *wavers)
{
  static const float kernel[] = { 1.0f, -4.0f, 6.0f, -4.0f, 1.0f };
  const size_t start = dw_scattered_index (scene->width, scene->height, n);
  const size_t pace = (size_t) SPACING * (n % 2 ? scene->width : 1);
  const size_t room = n % 2 ? scene->height - start / scene->width
                            : scene->width - start % scene->width;
  double       sum = 0.0;
  gboolean     rises = FALSE, falls = FALSE;

  if (room <= (size_t) SPACING * 4)
    return NAN;

  for (int i = 0; i < 5; i++)
    {
      const float *point = scene->depth + start + i * pace;

      if (!isfinite (*point))
        return NAN;
      sum += (double) kernel[i] / *point;
      rises |= i > 0 && *point > *(point - pace);
      falls |= i > 0 && *point < *(point - pace);
    }
  *wavers = rises && falls;

  const float z = scene->depth[start + 2 * pace];
  const float deviation = (float) (fabs (sum) * z * z / KERNEL_GAIN);
  const float step = dw_scene_depth_step (scene, z);

  return deviation > dw_max (EDGE_SHARE * z, EDGE_STEPS * step)
             ? NAN
             : deviation / step;
}

float
dw_depth_measure_lumps (const DwScene *scene)
{
  g_autofree float *deviations = g_new (float, DW_N_PROBES);
  int               count = 0, wavering = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      gboolean wavers = FALSE;

      deviations[count] = run_deviation (scene, n, &wavers);
      if (!isfinite (deviations[count]))
        continue;
      count++;
      wavering += wavers;
    }
  if (count < MIN_RUNS || wavering < MIN_WAVERING * count)
    return 1.0f;

  qsort (deviations, count, sizeof *deviations, dw_compare_floats);
  return deviations[count / 2] > ROUNDING
             ? STEP_PER_DEVIATION * deviations[count / 2]
             : 1.0f;
}

/* The rise from the level patch at `index` to the next, along `pace`, over the
 * square of the depth; 0 if that is no terrace. */
static float
riser_after (const DwScene *scene, size_t index, size_t pace)
{
  const float *depth = scene->depth + index;
  const size_t room =
      MIN ((dw_scene_size (scene) - index - 1) / pace, WIDEST_TERRACE);
  const float z = *depth;
  size_t      n = 1;

  while (n < room && depth[n * pace] == z)
    n++;
  if (n == 1 || n >= room || depth[n * pace] != depth[(n + 1) * pace])
    return 0.0f;

  const float rise = fabsf (depth[n * pace] - z);

  return rise < HIGHEST_RISER * z &&
                 rise > 2.5f * dw_scene_depth_step (scene, z)
             ? rise / (z * z)
             : 0.0f;
}

/* A stereo sensor rounds disparity, so its steps grow as the depth's square. */
float
dw_depth_measure_terraces (const DwScene *scene)
{
  g_autoptr (GArray) risers = g_array_new (FALSE, FALSE, sizeof (float));
  int                solid = 0;

  for (int n = 0; n < DW_N_PROBES / 4; n++)
    {
      const size_t index = dw_scattered_index (scene->width, scene->height, n);

      if (!isfinite (scene->depth[index]))
        continue;

      const float riser = dw_max (riser_after (scene, index, 1),
                                  riser_after (scene, index, scene->width));

      solid++;
      if (riser > 0.0f)
        g_array_append_val (risers, riser);
    }
  return risers->len > MAX (MIN_RUNS, TERRACED_SHARE * solid)
             ? dw_quantile (risers, 0.5f, 0.0f)
             : 0.0f;
}
