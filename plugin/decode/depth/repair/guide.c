/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/depth/repair/guide.h"

#include "core/memory.h"
#include "core/vector.h"
#include "decode/enlarge.h"

typedef struct
{
  const DwScene *scene;
  const DwPass  *color;
  DwColor       *tones;
} Reducing;

/* What one of the map's rows or columns covers of the picture's. */
typedef struct
{
  double from, to;
} Stretch;

static inline Stretch
stretch_of (DwAxis axis, int n, int count)
{
  const double from = CLAMP (dw_axis_place (axis, n), 0.0, count - 0.5);

  return (Stretch){ from,
                    CLAMP (dw_axis_place (axis, n + 1), from + 0.5, count) };
}

static inline float
share_of (Stretch stretch, int n)
{
  return (float) ((MIN (stretch.to, n + 1) - MAX (stretch.from, n)) /
                  (stretch.to - stretch.from));
}

static void
reduce_rows (int start, int end, gpointer data)
{
  const Reducing     *work = data;
  const DwPass       *color = work->color;
  const DwBox         own = dw_scene_frame (work->scene);
  const DwAxis        across = dw_axis_across (own, dw_pass_frame (color));
  const DwAxis        down = dw_axis_down (own, dw_pass_frame (color));
  const size_t        count = 4 * (size_t) color->width;
  g_autofree DwColor *line = g_new (DwColor, color->width);
  float *restrict sums = (float *) line;

  for (int y = start; y < end; y++)
    {
      const Stretch rows = stretch_of (down, y, color->height);

      memset (sums, 0, count * sizeof *sums);
      for (int row = (int) rows.from; row < rows.to; row++)
        {
          const float *numbers = color->pixels + row * count;
          const float  share = share_of (rows, row);

          for (size_t i = 0; i < count; i++)
            sums[i] += share * sqrtf (dw_sat (numbers[i]));
        }
      for (int x = 0; x < work->scene->width; x++)
        {
          const Stretch columns = stretch_of (across, x, color->width);
          DwQuad        tone = { 0 };

          for (int i = (int) columns.from; i < columns.to; i++)
            tone += share_of (columns, i) * dw_quad_load ((DwColor *) sums + i);
          dw_quad_store (&work->tones[dw_scene_index (work->scene, x, y)],
                         tone);
        }
    }
}

DW_VECTORISED_RANGE (reduce_rows)

DwColor *
dw_guide_new (const DwScene *scene, const DwPass *color, DwJob *job,
              GError **error)
{
  g_autofree DwColor *tones =
      dw_alloc (dw_scene_size (scene), sizeof *tones, error);

  if (!tones ||
      !dw_parallel_for (job, scene->height, DW_BAND_ROWS, reduce_rows_fast,
                        &(Reducing){ scene, color, tones }, error))
    return NULL;
  return g_steal_pointer (&tones);
}
