/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/wires/seeds.h"

#include "core/gather.h"
#include "core/memory.h"
#include "core/vector.h"

#define LONGEST_SEED 4  /* pixels: the widest wire, crossed at 45° */
#define SUPPORT_REACH 6 /* rows or columns to each side */
#define DEPTH_PACE                                                           \
  12.0f                  /* pixel widths that a rod may recede by in a pixel \
                          */
#define NOISY_SHARE 0.15 /* of the pixels of a band, as seeds */
#define SCREENED 64      /* pixels at once, by a loop that vectorises */

typedef struct
{
  const DwScene *scene;
  float          share;
} Search;

DwRun
dw_run_near (const DwScene *scene, DwCrack line, DwExpected expected,
             float share)
{
  const float first = expected.near - expected.reach - 0.5f * DW_LONGEST_RUN;
  DwRun       best = { line };

  for (int i = 0;
       (float) i < 2.0f * expected.reach + 0.5f * DW_LONGEST_RUN + 1.0f; i++)
    {
      const DwRun run =
          dw_run_at (scene, dw_section_pixel (line, first + (float) i), share);
      const float miss = fabsf (dw_run_middle (&run) - expected.near);

      if (run.length > 0 && miss <= expected.reach &&
          fabsf (run.nearness - expected.nearness) <= expected.leeway &&
          (best.length == 0 ||
           miss < fabsf (dw_run_middle (&best) - expected.near)))
        best = run;
    }
  return best;
}

static DwSeed
make_seed (const Search *search, DwRun run)
{
  const int axis = run.start.axis;
  DwSeed    seed = { run, 1 };

  for (int way = -1; way <= 1; way += 2)
    {
      DwRun last = run;

      for (int i = 0; i < SUPPORT_REACH; i++, seed.support++)
        {
          const DwRun next = dw_run_near (
              search->scene,
              (DwCrack){ last.start.x + way * axis, last.start.y + way * !axis,
                         axis },
              (DwExpected){ dw_run_middle (&last), 1.0f, last.nearness,
                            DEPTH_PACE * dw_pixel_nearness (search->scene,
                                                            last.nearness) },
              search->share);

          if (next.length == 0)
            break;
          last = next;
        }
      seed.slope +=
          (float) way * (dw_run_middle (&last) - dw_run_middle (&run));
    }
  seed.slope /= (float) MAX (seed.support - 1, 1);
  return seed;
}

/* Flags the pixels at which the depth comes nearer, and soon goes back. Says if
 * there are any. `room` is how many pixels lie beyond the last along the axis.
 */
static int
screen (const Search *search, const float *depth, ptrdiff_t pace, int count,
        int room, int *restrict flags)
{
  const DwScene *scene = search->scene;
  const gboolean is_relative = scene->camera.projection == DW_PERSPECTIVE;
  const float    fixed =
      is_relative ? 0.0f : search->share * dw_nearness_scale (scene, 0.0f);
  const float factor = is_relative ? 1.0f + search->share : 1.0f;
  int         any = 0, falls[SCREENED] = { 0 };

  for (int i = 0; i < count; i++)
    any |= flags[i] = depth[i - pace] > fixed + factor * depth[i];
  if (!any || room < LONGEST_SEED)
    return any;

  for (ptrdiff_t on = 0; on < LONGEST_SEED * pace; on += pace)
    for (int i = 0; i < count; i++)
      falls[i] |= depth[i + on + pace] > fixed + factor * depth[i + on];
  for (int i = 0; i < count; i++)
    flags[i] &= falls[i];
  return any;
}

static void
search_span (const Search *search, DwCrack start, int count, GArray *seeds)
{
  const DwScene *scene = search->scene;
  int            flags[SCREENED];

  if (!screen (search, &scene->depth[dw_crack_pixel (scene, start, 0)],
               start.axis ? scene->width : 1, count,
               start.axis ? scene->height - 1 - start.y
                          : scene->width - start.x - count,
               flags))
    return;

  for (int i = 0; i < count; i++)
    {
      if (!flags[i])
        continue;

      const DwRun run = dw_run_at (
          scene, (DwCrack){ start.x + i, start.y, start.axis }, search->share);

      if (run.length > 0 && run.length <= LONGEST_SEED)
        g_array_append_vals (seeds, &(DwSeed){ run }, 1);
    }
}

static void
search_rows (int start, int end, GArray *seeds, gpointer data)
{
  const Search *search = data;
  const int     width = search->scene->width;

  for (int y = start; y < end; y++)
    for (int axis = 0; axis < 1 + (y > 0); axis++)
      for (int x = !axis; x < width; x += SCREENED)
        search_span (search, (DwCrack){ x, y, axis }, MIN (SCREENED, width - x),
                     seeds);

  if (seeds->len > NOISY_SHARE * 2 * width * DW_BAND_ROWS)
    g_array_set_size (seeds, 0);
  for (guint i = 0; i < seeds->len; i++)
    g_array_index (seeds, DwSeed, i) =
        make_seed (search, g_array_index (seeds, DwSeed, i).run);
}

DW_VECTORISED (static, search_rows_fast, search_rows,
               (int start, int end, GArray *seeds, gpointer data),
               (start, end, seeds, data))

static int
compare_support (gconstpointer a, gconstpointer b)
{
  return ((const DwSeed *) b)->support - ((const DwSeed *) a)->support;
}

GArray *
dw_seeds_find (const DwScene *scene, float share, DwJob *job, GError **error)
{
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (DwSeed));

  /* Sorting takes as much again. */
  if (!dw_parallel_gather (job, scene->height, DW_BAND_ROWS, search_rows_fast,
                           &(Search){ scene, share }, seeds, error) ||
      !dw_memory_expect (seeds->len, sizeof (DwSeed), error))
    return NULL;

  g_array_sort (seeds, compare_support);
  return g_steal_pointer (&seeds);
}
