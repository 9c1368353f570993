/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Morphological reconstruction by raster scans (Vincent, 1993), with a credit
 * that a path earns on hair and spends on gaps. */
#include "config.h"

#include "decode/border/islands.h"

#define N_SWEEPS 4 /* a curl turns back on itself */

#define SHALLOW_GAP 1.0f /* units inside the contour that need no way out */
#define FAINTEST 0.25f   /* the coverage that neither earns nor spends */

/* In units: the most that a hair may be broken by, and a gap crossed by. */
#define LONGEST_BREAK 4.0f
#define LONGEST_BRIDGE 2.0f

static void
sweep (const DwCells *coverage, const DwBorderSurvey *survey, DwCells *credit,
       int way, float gap)
{
  const int   width = credit->width, height = credit->height;
  const float pace = 1.0f / (FAINTEST * gap * survey->unit);

  for (int y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way)
    for (int x = way > 0 ? 0 : width - 1; x >= 0 && x < width; x += way)
      {
        const size_t at = dw_survey_index (survey, x, y);

        if (survey->closest[at] < 0 || credit->values[at] == 1.0f)
          continue;

        const float best =
            dw_max (dw_max (dw_cells_at (credit, x - way, y),
                            dw_cells_at (credit, x, y - way)),
                    dw_max (dw_cells_at (credit, x - 1, y - way),
                            dw_cells_at (credit, x + 1, y - way)));

        if (best > 0.0f)
          credit->values[at] =
              dw_clamp (best + pace * (coverage->values[at] - FAINTEST),
                        credit->values[at], 1.0f);
      }
}

/* Keeps of one side's share what is joined to its root, which ends `root` units
 * `outwards` (1 or −1) of the contour. Leaves the other side's share. */
static void
keep_joined (DwCells *share, const DwBorderSurvey *survey, DwCells *credit,
             float outwards, float root)
{
  for (size_t i = 0; i < dw_cells_size (share); i++)
    credit->values[i] =
        outwards * survey->distance.values[i] < root ? 1.0f : 0.0f;
  for (int i = 0; i < N_SWEEPS; i++)
    sweep (share, survey, credit, i % 2 ? -1 : 1,
           outwards > 0.0f ? LONGEST_BREAK : LONGEST_BRIDGE);
  for (size_t i = 0; i < dw_cells_size (share); i++)
    share->values[i] =
        1.0f - share->values[i] * dw_sat (2.0f * credit->values[i]);
}

gboolean
dw_coverage_drop_islands (DwCells *coverage, const DwBorderSurvey *survey,
                          GError **error)
{
  g_auto (DwCells) credit = { 0 };

  if (!dw_cells_init (&credit, coverage->width, coverage->height, 1, error))
    return FALSE;
  keep_joined (coverage, survey, &credit, 1.0f, 0.0f);
  keep_joined (coverage, survey, &credit, -1.0f, SHALLOW_GAP);
  return TRUE;
}
