/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/find/sift.h"

#include "core/gather.h"

typedef struct
{
  const DwCracks *cracks;
  DwCrackTest     test;
} Search;

static void
search_rows (int start, int end, GArray *found, gpointer data)
{
  const Search *search = data;

  for (int y = start; y < end; y++)
    for (DwCrack crack = { 0, y, -1 };
         dw_cracks_next_in_row (search->cracks, &crack);)
      if (search->test (search->cracks, crack))
        g_array_append_val (found, crack);
}

GArray *
dw_cracks_sift (const DwCracks *cracks, DwCrackTest test, GError **error)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (DwCrack));

  return dw_parallel_gather (NULL, cracks->scene->height, DW_BAND_ROWS,
                             search_rows, &(Search){ cracks, test }, all, error)
             ? g_steal_pointer (&all)
             : NULL;
}
