/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Flow-based difference of Gaussians (Kang, Lee and Chui, "Coherent Line
 * Drawing", 2007), with the flow from the smoothed structure tensor. Averaging
 * along the flow joins a line's pieces, and lets noise cancel. */
#include "config.h"

#include "effects/tone/shapes/flow.h"

#include "core/memory.h"

/* In multiples of `sigma`. */
#define SURROUND 2.0f
#define FLOW_BLUR 2.5f
#define STEP 1.4f

/* A difference counts against the light round it (Weber's law), plus this. */
#define DARK_CONTRAST 0.1f

#define N_STEPS 5 /* each way along the flow */
#define N_TAPS 6  /* to each side in a blur; a wide one skips pixels */

typedef struct
{
  const DwSheet *sheet;
  float          sigma;

  /* `cosine` and `sine` are the tensor: the gradient with its angle doubled, so
   * that opposite ones agree. They then become the flow's unit vector. */
  float *dog, *spare, *cosine, *sine;
} Flow;

typedef struct
{
  const DwScene *scene;
  const float   *from;
  float         *to;
  int            dx, dy;
  float          weights[N_TAPS + 1];
} Blur;

static void
blur_rows (int start, int end, gpointer data)
{
  const Blur    *blur = data;
  const DwScene *scene = blur->scene;

  for (int y = start; y < end; y++)
    {
      float *to = blur->to + dw_scene_index (scene, 0, y);

      for (int x = 0; x < scene->width; x++)
        to[x] = 0.0f;
      for (int n = -N_TAPS; n <= N_TAPS; n++)
        {
          const float *from =
              blur->from + dw_scene_clamped_index (scene, 0, y + n * blur->dy);
          const float weight = blur->weights[abs (n)];
          const int   shift = n * blur->dx, last = scene->width - 1;

          for (int x = 0; x <= last; x++)
            to[x] += weight * from[CLAMP (x + shift, 0, last)];
        }
    }
}

/* `to` may be `from`. */
static gboolean
gaussian (const Flow *flow, const float *from, float *to, float sigma,
          DwJob *job, GError **error)
{
  const DwScene *scene = flow->sheet->scene;
  const int      pace = (int) ceilf (2.4f * sigma / N_TAPS);
  Blur           blur = { scene, from, flow->spare, pace, 0 };
  float          sum = -1.0f;

  for (int n = 0; n <= N_TAPS; n++)
    {
      const float distance = (float) (n * pace) / sigma;

      blur.weights[n] = expf (-0.5f * distance * distance);
      sum += 2.0f * blur.weights[n];
    }
  for (int n = 0; n <= N_TAPS; n++)
    blur.weights[n] /= sum;
  if (!dw_parallel_for (job, scene->height, DW_BAND_ROWS, blur_rows, &blur,
                        error))
    return FALSE;

  blur.from = flow->spare;
  blur.to = to;
  blur.dx = 0;
  blur.dy = pace;
  return dw_parallel_for (job, scene->height, DW_BAND_ROWS, blur_rows, &blur,
                          error);
}

static void
grey_rows (int start, int end, gpointer data)
{
  const Flow    *flow = data;
  const DwScene *scene = flow->sheet->scene;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    flow->dog[i] = dw_luma_chroma (flow->sheet->local[i]).x;
}

static void
tensor_rows (int start, int end, gpointer data)
{
  const Flow    *flow = data;
  const DwScene *scene = flow->sheet->scene;
  const float   *grey = flow->dog;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const float dx = grey[dw_scene_clamped_index (scene, x + 1, y)] -
                         grey[dw_scene_clamped_index (scene, x - 1, y)];
        const float dy = grey[dw_scene_clamped_index (scene, x, y + 1)] -
                         grey[dw_scene_clamped_index (scene, x, y - 1)];

        flow->cosine[dw_scene_index (scene, x, y)] = dx * dx - dy * dy;
        flow->sine[dw_scene_index (scene, x, y)] = 2.0f * dx * dy;
      }
}

/* The half-angle formulas, turned by a right angle. */
static void
direction_rows (int start, int end, gpointer data)
{
  const Flow    *flow = data;
  const DwScene *scene = flow->sheet->scene;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    {
      const float x = flow->cosine[i], y = flow->sine[i];
      const float cosine = x / dw_max (sqrtf (x * x + y * y), 1e-15f);

      flow->cosine[i] = -copysignf (sqrtf (dw_sat (0.5f - 0.5f * cosine)), y);
      flow->sine[i] = sqrtf (dw_sat (0.5f + 0.5f * cosine));
    }
}

/* Bilinear; a pixel's centre is at whole coordinates. */
static inline float
sample (const DwScene *scene, const float *plane, float x, float y)
{
  const int    left = (int) x, top = (int) y;
  const float *at = plane + dw_scene_index (scene, left, top);
  const int    right = left + 1 < scene->width;
  const int    down = top + 1 < scene->height ? scene->width : 0;

  return dw_mix (dw_mix (at[0], at[right], x - (float) left),
                 dw_mix (at[down], at[down + right], x - (float) left),
                 y - (float) top);
}

/* Line integral convolution, with a triangular kernel. */
static float
follow (const Flow *flow, int start_x, int start_y)
{
  const DwScene *scene = flow->sheet->scene;
  const size_t   start = dw_scene_index (scene, start_x, start_y);
  const float    step = STEP * flow->sigma;
  float          sum = (N_STEPS + 1) * flow->dog[start];

  for (int way = -1; way <= 1; way += 2)
    {
      float x = (float) start_x, y = (float) start_y;
      float dx = (float) way * flow->cosine[start],
            dy = (float) way * flow->sine[start];

      for (int weight = N_STEPS; weight > 0; weight--)
        {
          x = dw_clamp (x + step * dx, 0.0f, (float) (scene->width - 1));
          y = dw_clamp (y + step * dy, 0.0f, (float) (scene->height - 1));
          sum += (float) weight * sample (scene, flow->dog, x, y);

          const size_t i =
              dw_scene_index (scene, (int) rintf (x), (int) rintf (y));
          const float sign =
              copysignf (1.0f, dx * flow->cosine[i] + dy * flow->sine[i]);

          dx = sign * flow->cosine[i];
          dy = sign * flow->sine[i];
        }
    }
  return sum / ((N_STEPS + 1) * (N_STEPS + 1));
}

static void
follow_rows (int start, int end, gpointer data)
{
  const Flow    *flow = data;
  const DwScene *scene = flow->sheet->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);

        flow->spare[i] = follow (flow, x, y);
      }
}

static gboolean
each_row (Flow *flow, DwRangeFunc func, DwJob *job, GError **error)
{
  return dw_parallel_for (job, flow->sheet->scene->height, DW_BAND_ROWS, func,
                          flow, error);
}

float *
dw_flow_dog (const DwSheet *sheet, float sigma, DwJob *job, GError **error)
{
  const size_t      size = dw_scene_size (sheet->scene);
  g_autofree float *lines = dw_alloc (size, sizeof *lines, error);
  g_autofree float *planes =
      lines ? dw_alloc (size, 4 * sizeof *planes, error) : NULL;

  if (!planes)
    return NULL;

  Flow flow = { sheet, sigma, planes, lines, planes + size, planes + 2 * size };
  float *surround = planes + 3 * size;

  if (!each_row (&flow, grey_rows, job, error) ||
      !gaussian (&flow, flow.dog, flow.dog, sigma, job, error) ||
      !gaussian (&flow, flow.dog, surround, SURROUND * sigma, job, error) ||
      !each_row (&flow, tensor_rows, job, error) ||
      !gaussian (&flow, flow.cosine, flow.cosine, FLOW_BLUR * sigma, job,
                 error) ||
      !gaussian (&flow, flow.sine, flow.sine, FLOW_BLUR * sigma, job, error) ||
      !each_row (&flow, direction_rows, job, error))
    return NULL;

  for (size_t i = 0; i < size; i++)
    flow.dog[i] = (surround[i] - flow.dog[i]) /
                  (DARK_CONTRAST + surround[i] * surround[i]);
  return each_row (&flow, follow_rows, job, error) ? g_steal_pointer (&lines)
                                                   : NULL;
}
