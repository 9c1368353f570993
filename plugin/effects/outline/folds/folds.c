/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The folds of cloth and the features of faces. They are ridges of the tilt
 * (relief.h), which are followed with hysteresis, the highest first (track.h),
 * among the lines that are there already (sheet.h). */
#include "config.h"

#include "effects/outline/folds/folds.h"

#include "core/memory.h"
#include "effects/outline/folds/ridge.h"
#include "effects/outline/folds/track.h"

/* With no detail and with all: radians, and units of length. */
#define COARSE_HEIGHT 0.5f
#define FINE_HEIGHT 0.04f
#define COARSE_LENGTH 50.0f
#define FINE_LENGTH 10.0f

#define END_SHARE 0.25f /* of the height at which a fold starts */

/* Radians to a square cell: a crest that curves less is rounding on a plane. */
#define FLATTEST_CREST 1e-5f

typedef struct
{
  const DwSheet *sheet;
  float         *heights; /* of the ridge through each cell, or 0 */
} Seeding;

typedef struct
{
  float   height;
  guint32 cell;
} Seed;

static float
geometric_mix (float from, float to, float share)
{
  return from * powf (to / from, share);
}

static gboolean
is_crest (const float *own, ptrdiff_t pace)
{
  return *own >= own[-pace] && *own > own[pace] &&
         2.0f * *own - own[-pace] - own[pace] > FLATTEST_CREST;
}

static gboolean
is_any_crest (const DwRelief *relief, size_t cell)
{
  return is_crest (relief->broad + cell, 1) ||
         is_crest (relief->broad + cell, relief->width) ||
         is_crest (relief->tilt + cell, 1) ||
         is_crest (relief->tilt + cell, relief->width);
}

static void
measure_crests (int start, int end, gpointer data)
{
  const Seeding  *seeding = data;
  const DwRelief *relief = seeding->sheet->relief;

  for (int y = start; y < end; y++)
    for (int x = 0; x < relief->width; x++)
      {
        const size_t    cell = (size_t) y * relief->width + x;
        const DwAnchor *anchor = dw_sheet_anchor (seeding->sheet, cell);
        DwRidge         ridge = { 0 };

        if (x > 0 && y > 0 && x + 1 < relief->width && y + 1 < relief->height &&
            (!anchor || anchor->is_end) && is_any_crest (relief, cell))
          ridge = dw_relief_ridge (relief, (DwPoint){ (float) x, (float) y });

        /* Where an edge leaves off, any ridge that can be followed will do. */
        seeding->heights[cell] =
            fabsf (ridge.offset) < 1.0f
                ? ridge.height / (anchor ? END_SHARE : 1.0f)
                : 0.0f;
      }
}

static int
compare_seeds (gconstpointer a, gconstpointer b)
{
  return dw_compare_floats (&((const Seed *) b)->height,
                            &((const Seed *) a)->height);
}

/* Sorted from the highest down. */
static gboolean
find_seeds (const DwSheet *sheet, float least_height, GArray *seeds, DwJob *job,
            GError **error)
{
  const size_t      size = dw_relief_size (sheet->relief);
  g_autofree float *heights = dw_alloc (size, sizeof *heights, error);

  if (!heights ||
      !dw_parallel_for (job, sheet->relief->height, DW_BAND_ROWS,
                        measure_crests, &(Seeding){ sheet, heights }, error))
    return FALSE;

  for (size_t cell = 0; cell < size; cell++)
    if (heights[cell] >= least_height &&
        !dw_array_append (seeds, &(Seed){ heights[cell], (guint32) cell },
                          error))
      return FALSE;
  g_array_sort (seeds, compare_seeds);
  return TRUE;
}

gboolean
dw_folds_find (const DwCracks *cracks, const float *widths, GArray *lines,
               DwJob *job, GError **error)
{
  g_auto (DwRelief)  relief = dw_relief_new (cracks);
  g_auto (DwSheet)   sheet = { NULL };
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (Seed));
  const float        detail = cracks->rules.fold_detail;
  const float height = geometric_mix (COARSE_HEIGHT, FINE_HEIGHT, detail);
  const DwFoldLimits limits = {
    END_SHARE * height,
    relief.unit * geometric_mix (COARSE_LENGTH, FINE_LENGTH, detail), widths
  };

  if (!dw_sheet_init (&sheet, &relief, lines, error) ||
      !dw_relief_measure (&relief, sheet.edges, job, error) ||
      !find_seeds (&sheet, height, seeds, job, error))
    return FALSE;

  for (guint i = 0; i < seeds->len; i++)
    {
      const guint32 cell = g_array_index (seeds, Seed, i).cell;
      const guint32 column = cell % relief.width, row = cell / relief.width;

      if (!dw_job_continues (job, error))
        return FALSE;
      if (!(sheet.marks[cell] & (DW_FOLD_TRIED | DW_FOLD_TAKEN)))
        dw_fold_track (&sheet, &limits,
                       (DwPoint){ (float) column, (float) row });
    }
  dw_sheet_drop_scraps (&sheet);
  return TRUE;
}
