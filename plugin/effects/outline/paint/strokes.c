/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cuts lines into segments, and bins those by the rows that they touch. */
#include "config.h"

#include "effects/outline/paint/strokes.h"

#include "core/gather.h"
#include "core/memory.h"

#define LINES_PER_BATCH 32

typedef struct
{
  const DwStrokes *strokes;
  GArray          *lines;
  gboolean         uses_up;
} Building;

static void
cut_lines (int start, int end, GArray *segments, gpointer data)
{
  const Building *building = data;

  for (int i = start; i < end; i++)
    {
      DwLine *line = &g_array_index (building->lines, DwLine, i);

      dw_line_cut (line, &building->strokes->painter, segments);
      if (building->uses_up)
        g_clear_pointer (&line->points, g_array_unref);
    }
}

/* Counts each band's segments into `cursors`, and lists them if there is a
 * list. */
static void
visit_bands (const DwStrokes *strokes, size_t *cursors)
{
  for (guint i = 0; i < strokes->segments->len; i++)
    {
      const GeglRectangle bounds =
          dw_segment_bounds (&g_array_index (strokes->segments, DwSegment, i));
      const int bottom =
          MIN (bounds.y + bounds.height, strokes->painter.scene->height);

      for (int band = MAX (bounds.y, 0) / DW_BAND_ROWS;
           band * DW_BAND_ROWS < bottom; band++)
        {
          if (strokes->band_segments)
            strokes->band_segments[cursors[band]] = i;
          cursors[band]++;
        }
    }
}

static gboolean
bin_by_band (DwStrokes *strokes, GError **error)
{
  const int n_bands = strokes->painter.scene->height / DW_BAND_ROWS + 1;

  strokes->band_starts = g_new0 (size_t, n_bands + 1);
  visit_bands (strokes, strokes->band_starts + 1);
  for (int band = 0; band < n_bands; band++)
    strokes->band_starts[band + 1] += strokes->band_starts[band];

  g_autofree size_t *cursors =
      g_memdup2 (strokes->band_starts, n_bands * sizeof (size_t));

  strokes->band_segments =
      dw_alloc (strokes->band_starts[n_bands], sizeof (guint), error);
  if (strokes->band_segments)
    visit_bands (strokes, cursors);
  return strokes->band_segments != NULL;
}

gboolean
dw_strokes_build (DwStrokes *strokes, GArray *lines, gboolean uses_up,
                  DwJob *job, GError **error)
{
  strokes->segments = g_array_new (FALSE, FALSE, sizeof (DwSegment));
  if (!dw_parallel_gather (job, (int) lines->len, LINES_PER_BATCH, cut_lines,
                           &(Building){ strokes, lines, uses_up },
                           strokes->segments, error))
    return FALSE;

  if (uses_up)
    dw_memory_give_back ();
  return bin_by_band (strokes, error);
}

void
dw_strokes_clear (DwStrokes *strokes)
{
  g_clear_pointer (&strokes->segments, g_array_unref);
  g_clear_pointer (&strokes->band_starts, g_free);
  g_clear_pointer (&strokes->band_segments, g_free);
}
