/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Bevels (fillets, rounded edges): finds places to start following them. */
#include "config.h"

#include "effects/outline/find/bevels.h"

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

typedef struct
{
  const DwCracks *cracks;
  DwBendRules     rules;
  int             spacing, n_rows;
  GArray        **seeds; /* DwBend; for each row, and then each column */
} Search;

static void
scan (int start, int end, gpointer data)
{
  const Search   *search = data;
  const DwCracks *cracks = search->cracks;

  for (int i = start; i < end; i++)
    {
      DwCrack crack =
          i < search->n_rows
              ? (DwCrack){ 0, i * search->spacing, 0 }
              : (DwCrack){ (i - search->n_rows) * search->spacing, 0, 1 };

      search->seeds[i] = g_array_new (FALSE, FALSE, sizeof (DwBend));
      while (dw_crack_exists (cracks->scene, crack))
        {
          DwBend bend;

          if (dw_bend_find (cracks, &search->rules, crack, &bend) &&

              dw_bend_is_edge (cracks, &search->rules, &bend))
            g_array_append_val (search->seeds[i], bend);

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

  g_autofree GArray **found = g_new0 (GArray *, n_scans);
  g_autoptr (GArray)  seeds = g_array_new (FALSE, FALSE, sizeof (DwBend));
  Search              search = { cracks,
                                 { DW_LINE_BEVEL, (float) DW_RADIANS (LEAST_ANGLE),
                                   MAX (MAX_CREASE_WIDTH, (int) (MAX_WIDTH * height)) },
                                 spacing,
                                 n_rows,
                                 found };
  const gboolean      finished =
      dw_parallel_for (job, n_scans, SCANS_PER_BATCH, scan, &search, error);

  for (int i = 0; i < n_scans; i++)
    if (found[i])
      {
        g_array_append_vals (seeds, found[i]->data, found[i]->len);
        g_array_unref (found[i]);
      }
  return finished && dw_bends_follow (cracks, &search.rules, seeds, job, error);
}

gboolean
dw_creases_mend (DwCracks *cracks, DwJob *job, GError **error)
{
  const DwBendRules  rules = { DW_LINE_CREASE,
                               (float) DW_RADIANS (cracks->rules.crease_angle),
                               MAX_CREASE_WIDTH };
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (DwBend));
  DwBend             bend;

  g_autoptr (GArray) loose = dw_cracks_sift (cracks, dw_crack_hangs_loose);

  for (guint i = 0; i < loose->len && dw_job_continues (job, NULL); i++)
    {
      const DwCrack crack = g_array_index (loose, DwCrack, i);

      if (dw_crack_bits (cracks, crack) == DW_LINE_CREASE &&
          dw_bend_find (cracks, &rules, crack, &bend) &&
          dw_bend_is_edge (cracks, &rules, &bend))
        g_array_append_val (seeds, bend);
    }
  return dw_bends_follow (cracks, &rules, seeds, job, error);
}
