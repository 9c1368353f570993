/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The glow is the mean of three Gaussian blurs, which gives it a bright core
 * and a long tail. They are taken on a map of square cells, counted from the
 * picture's corner so that every region finds the same ones. */
#include "config.h"

#include "effects/common/glow.h"

#include "core/memory.h"
#include "core/vector.h"
#include "effects/render.h"

/* Standard deviations, in radii. */
static const float deviations[] = { 0.08f, 0.2f, 0.5f };

#define N_BLURS ((int) G_N_ELEMENTS (deviations))
#define TAIL 3.0f /* deviations, after which a blur ends */

/* The narrowest deviation spans this many cells at least, or they would show.
 */
#define CELLS_PER_DEVIATION 1.2f

/* Cells to each side. Only very narrow pixels would ask for more. */
#define MAX_REACH 255

typedef struct
{
  int   reach;
  float weights[2 * MAX_REACH + 1];
} Kernel;

typedef struct
{
  const DwGlowingLayer *layer;
  const DwScene        *scene;
  float                 strength;
  int                   cell; /* its side in pixels */
  GeglRectangle         map;  /* the cells that the three planes hold */
  float                *emitted, *smeared, *spread;
  Kernel                across, down;
} Work;

/* Lowered to end at 0, so that a bright source shows no square. */
static void
make_kernel (Kernel *kernel, float deviation)
{
  float sum = 0.0f;

  deviation = dw_clamp (deviation, 0.1f, MAX_REACH / TAIL);
  kernel->reach = (int) (TAIL * deviation);
  for (int i = 0; i <= 2 * kernel->reach; i++)
    {
      const float t = (float) (i - kernel->reach) / deviation;

      kernel->weights[i] =
          dw_max (expf (-0.5f * t * t) - expf (-0.5f * TAIL * TAIL), 0.0f);
      sum += kernel->weights[i];
    }
  for (int i = 0; i <= 2 * kernel->reach; i++)
    kernel->weights[i] /= sum;
}

static void
make_kernels (Work *work, float deviation)
{
  const float cells = deviation / (float) work->cell;

  make_kernel (&work->across, cells / work->scene->camera.pixel_aspect);
  make_kernel (&work->down, cells);
}

/* The cells that hold an area of pixels, and all that the kernels carry there.
 */
static GeglRectangle
cells_around (const Work *work, GeglRectangle area)
{
  const int cell = work->cell;
  const int wider = work->across.reach + 2, taller = work->down.reach + 2;
  const int left = MAX (area.x / cell - wider, 0);
  const int top = MAX (area.y / cell - taller, 0);
  const int right = MIN ((area.x + area.width) / cell + wider,
                         (work->scene->width - 1) / cell);
  const int bottom = MIN ((area.y + area.height) / cell + taller,
                          (work->scene->height - 1) / cell);

  return (GeglRectangle){ left, top, right - left + 1, bottom - top + 1 };
}

static inline float *
row_of (const Work *work, float *plane, int row)
{
  return plane +
         (size_t) CLAMP (row, 0, work->map.height - 1) * work->map.width;
}

static void
emit_row (const Work *work, int row)
{
  const DwGlowingLayer *layer = work->layer;
  const int             cell = work->cell, top = (work->map.y + row) * cell;
  const int             rows = MIN (cell, work->scene->height - top);
  GeglRectangle part = { work->map.x * cell, top, work->map.width * cell,
                         rows };
  float        *sums = row_of (work, work->emitted, row);
  float         light[DW_SPAN];

  memset (sums, 0, work->map.width * sizeof *sums);
  gegl_rectangle_intersect (&part, &part, &layer->bounds);
  for (int y = part.y; y < part.y + part.height; y++)
    for (int x = part.x; x < part.x + part.width; x += DW_SPAN)
      {
        const int count = MIN (DW_SPAN, part.x + part.width - x);

        layer->emitter (layer->state, work->scene, x, y, count, light);
        for (int i = 0; i < count; i++)
          sums[(x + i) / cell - work->map.x] += light[i];
      }

  for (int i = 0; i < work->map.width; i++)
    sums[i] /= (float) rows * (float) MIN (cell, work->scene->width -
                                                     (work->map.x + i) * cell);
}

static void
emit_rows (int start, int end, gpointer data)
{
  const Work *work = data;

  for (int row = start; row < end; row++)
    {
      emit_row (work, row);
      memset (row_of (work, work->spread, row), 0,
              work->map.width * sizeof (float));
    }
}

static inline void
add_share (float *restrict sums, const float *restrict values, int count,
           float share)
{
  for (int i = 0; i < count; i++)
    sums[i] += share * values[i];
}

/* Both blurs repeat the border, so light that leaves the picture stays even. */
static void
blur_across (int start, int end, gpointer data)
{
  const Work *work = data;
  const int   width = work->map.width, reach = work->across.reach;
  float       padded[DW_SPAN + 2 * MAX_REACH];

  for (int row = start; row < end; row++)
    for (int x = 0; x < width; x += DW_SPAN)
      {
        const int    count = MIN (DW_SPAN, width - x);
        const float *from = row_of (work, work->emitted, row);
        float       *to = row_of (work, work->smeared, row) + x;

        for (int i = 0; i < count + 2 * reach; i++)
          padded[i] = from[CLAMP (x + i - reach, 0, width - 1)];
        memset (to, 0, count * sizeof *to);
        for (int i = 0; i <= 2 * reach; i++)
          add_share (to, padded + i, count, work->across.weights[i]);
      }
}

static void
blur_down (int start, int end, gpointer data)
{
  const Work *work = data;

  for (int row = start; row < end; row++)
    for (int i = 0; i <= 2 * work->down.reach; i++)
      add_share (row_of (work, work->spread, row),
                 row_of (work, work->smeared, row + i - work->down.reach),
                 work->map.width, work->down.weights[i] / N_BLURS);
}

DW_VECTORISED_RANGE (blur_across)
DW_VECTORISED_RANGE (blur_down)

/* The cell whose centre is the last before a pixel's, or −1; and how far the
 * pixel lies on towards the next. */
static inline int
cell_before (int pixel, int cell, float *share)
{
  const int halves = 2 * pixel + 1 + cell;

  *share = (float) (halves % (2 * cell)) / (float) (2 * cell);
  return halves / (2 * cell) - 1;
}

static void
shade_with_glow (const void *state, const DwScene *scene, const DwBand *band)
{
  const Work           *work = state;
  const DwGlowingLayer *layer = work->layer;
  const int             last = work->map.width - 1;
  DwColor              *pixel = band->pixels;

  layer->shader (layer->state, scene, band);
  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    {
      float        down, along;
      const int    row = cell_before (y, work->cell, &down) - work->map.y;
      const float *above = row_of (work, work->spread, row);
      const float *below = row_of (work, work->spread, row + 1);

      for (int x = band->area.x; x < band->area.x + band->area.width;
           x++, pixel++)
        {
          const int column = cell_before (x, work->cell, &along) - work->map.x;
          const int left = MAX (column, 0), right = MIN (column + 1, last);
          const float amount =
              dw_mix (dw_mix (above[left], above[right], along),
                      dw_mix (below[left], below[right], along), down);

          if (amount > 0.0f)
            *pixel = dw_pixel_with_light (*pixel, layer->blend, layer->color,
                                          work->strength * amount);
        }
    }
}

static gboolean
for_map_rows (Work *work, DwRangeFunc func, double progress, DwJob *job,
              GError **error)
{
  dw_job_aim (job, progress);
  return dw_parallel_for (job, work->map.height,
                          MAX (DW_BAND_ROWS / work->cell, 1), func, work,
                          error);
}

gboolean
dw_glow_render (DwGlow glow, const DwGlowingLayer *layer, const DwScene *scene,
                const DwBand *region, DwJob *job, GError **error)
{
  if (glow.strength == 0.0f)
    return dw_render_in_bands (layer->shader, layer->state, scene, region, job,
                               error);

  Work work = { layer, scene, glow.strength,
                MAX ((int) (glow.radius * deviations[0] / CELLS_PER_DEVIATION),
                     1) };

  make_kernels (&work, glow.radius * deviations[N_BLURS - 1]);
  work.map = cells_around (&work, region->area);

  const size_t      size = (size_t) work.map.width * work.map.height;
  g_autofree float *planes = dw_alloc (size, 3 * sizeof *planes, error);

  if (!planes)
    return FALSE;
  work.emitted = planes;
  work.smeared = planes + size;
  work.spread = planes + 2 * size;
  if (!for_map_rows (&work, emit_rows, 0.35, job, error))
    return FALSE;

  for (int n = 0; n < N_BLURS; n++)
    {
      make_kernels (&work, glow.radius * deviations[n]);
      if (!for_map_rows (&work, blur_across_fast, 0.37 + 0.04 * n, job,
                         error) ||
          !for_map_rows (&work, blur_down_fast, 0.39 + 0.04 * n, job, error))
        return FALSE;
    }
  return dw_render_in_bands (shade_with_glow, &work, scene, region, job, error);
}
