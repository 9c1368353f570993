/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Bevels (fillets, rounded edges): finds places to start following them. */
#include "config.h"

#include "effects/outline/find/bevels.h"

#include "core/gather.h"
#include "effects/outline/find/corner.h"
#include "effects/outline/find/follow.h"
#include "effects/outline/find/sift.h"

#define LEAST_ANGLE 40 /* degrees */

/* Shares of the picture's height: the widest bevel, and the space between the
 * rows, and between the columns, that are searched. */
#define MAX_WIDTH 0.15f
#define SCAN_SPACING 0.005f

#define MAX_CREASE_WIDTH                               \
  8 /* cracks; over more, none turns enough for a dash \
     */
#define SCANS_PER_BATCH 8
#define ENDS_PER_BATCH 512

typedef struct
{
  const DwCracks *cracks;
  DwBendRules     rules;
  int             spacing, n_rows;
  const GArray   *loose; /* DwCrack */
} Search;

/* The rows come first, and then the columns. */
static void
scan (int start, int end, GArray *seeds, gpointer data)
{
  const Search   *search = data;
  const DwCracks *cracks = search->cracks;

  for (int i = start; i < end; i++)
    {
      DwCrack crack =
          i < search->n_rows
              ? (DwCrack){ 0, i * search->spacing, 0 }
              : (DwCrack){ (i - search->n_rows) * search->spacing, 0, 1 };

      while (dw_crack_exists (cracks->scene, crack))
        {
          DwBend bend;

          if (dw_bend_find (cracks, &search->rules, crack, &bend) &&

              dw_bend_is_edge (cracks, &search->rules, &bend))
            g_array_append_val (seeds, bend);

          /* Halfway only: a bend that failed may hold two that do not. */
          crack = dw_crack_along (crack, 1 + bend.reach[1] / 2);
        }
    }
}

gboolean
dw_bevels_mark (DwCracks *cracks, DwJob *job, GError **error)
{
  const DwScene *scene = cracks->scene;
  const float    height = dw_scene_frame_height (scene);
  const int      spacing = MAX (1, (int) (SCAN_SPACING * height));
  const int      n_rows = (scene->height - 1) / spacing + 1;
  const int      n_scans = n_rows + (scene->width - 1) / spacing + 1;

  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (DwBend));
  Search             search = { cracks,
                                { DW_LINE_BEVEL, (float) DW_RADIANS (LEAST_ANGLE),
                                  MAX (MAX_CREASE_WIDTH, (int) (MAX_WIDTH * height)) },
                                spacing,
                                n_rows };

  return dw_parallel_gather (job, n_scans, SCANS_PER_BATCH, scan, &search,
                             seeds, error) &&
         dw_bends_follow (cracks, &search.rules, seeds, job, error);
}

static gboolean
is_loose_crease (const DwCracks *cracks, DwCrack crack)
{
  return dw_crack_bits (cracks, crack) == DW_LINE_CREASE &&
         dw_crack_hangs_loose (cracks, crack);
}

static void
try_ends (int start, int end, GArray *seeds, gpointer data)
{
  const Search *search = data;
  DwBend        bend;

  for (int i = start; i < end; i++)
    if (dw_bend_find (search->cracks, &search->rules,
                      g_array_index (search->loose, DwCrack, i), &bend) &&
        dw_bend_is_edge (search->cracks, &search->rules, &bend))
      g_array_append_val (seeds, bend);
}

gboolean
dw_creases_mend (DwCracks *cracks, DwJob *job, GError **error)
{
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (DwBend));
  g_autoptr (GArray) loose = dw_cracks_sift (cracks, is_loose_crease, error);
  Search             search = { cracks,
                                { DW_LINE_CREASE,
                                  (float) DW_RADIANS (cracks->rules.crease_angle),
                                  MAX_CREASE_WIDTH },
                                .loose = loose };

  return loose &&
         dw_parallel_gather (job, (int) loose->len, ENDS_PER_BATCH, try_ends,
                             &search, seeds, error) &&
         dw_bends_follow (cracks, &search.rules, seeds, job, error);
}
