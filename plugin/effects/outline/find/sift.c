/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/find/sift.h"

typedef struct
{
  const DwCracks *cracks;
  DwCrackTest     test;
  GArray        **bands;
} Search;

static void
search_rows (int start, int end, gpointer data)
{
  const Search *search = data;
  GArray       *found = g_array_new (FALSE, FALSE, sizeof (DwCrack));

  for (int y = start; y < end; y++)
    for (DwCrack crack = { 0, y, -1 };
         dw_cracks_next_in_row (search->cracks, &crack);)
      if (search->test (search->cracks, crack))
        g_array_append_val (found, crack);
  search->bands[start / DW_BAND_ROWS] = found;
}

GArray *
dw_cracks_sift (const DwCracks *cracks, DwCrackTest test)
{
  const int n_bands = (cracks->scene->height + DW_BAND_ROWS - 1) / DW_BAND_ROWS;
  g_autofree GArray **bands = g_new0 (GArray *, n_bands);
  GArray             *all = g_array_new (FALSE, FALSE, sizeof (DwCrack));

  dw_parallel_for (NULL, cracks->scene->height, DW_BAND_ROWS, search_rows,
                   &(Search){ cracks, test, bands }, NULL);
  for (int i = 0; i < n_bands; i++)
    {
      g_array_append_vals (all, bands[i]->data, bands[i]->len);
      g_array_unref (bands[i]);
    }
  return all;
}
