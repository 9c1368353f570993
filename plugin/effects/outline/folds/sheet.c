/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/folds/sheet.h"

#include <string.h>

#include "core/memory.h"
#include "effects/outline/folds/scraps.h"

/* Folds replace a scrap if they cover this share of it. */
#define COVERED_SHARE 0.6f

/* Radii in units. */
#define EDGE_REACH 1.8f
#define END_REACH 5.0f
#define END_SPREAD 3.0f /* to either side, and back */
#define SPACING 3.8f
#define NEAR_REACH 9.0f

#define MARK_PACE 0.5f /* cells: none is skipped on a slant */

/* A fold carries on from an end if their directions have this cosine. */
#define SAME_WAY 0.7f
#define TANGENT_UNITS 4.0f

static float
distance (DwPoint a, DwPoint b)
{
  return dw_length (a.x - b.x, a.y - b.y);
}

const DwAnchor *
dw_sheet_anchor (const DwSheet *sheet, size_t cell)
{
  return sheet->edges[cell]
             ? &g_array_index (sheet->anchors, DwAnchor, sheet->edges[cell] - 1)
             : NULL;
}

/* A cell keeps its nearest anchor, unless it lies by a loose end. */
static gboolean
claims (const DwSheet *sheet, const DwAnchor *anchor, DwPoint at)
{
  const DwAnchor *other =
      dw_sheet_anchor (sheet, dw_relief_cell (sheet->relief, at));
  const DwPoint off = dw_point_sub (at, anchor->at);
  const float   unit = dw_max (sheet->relief->unit, 1.0f);

  if (anchor->is_end)
    return dw_dot (off, anchor->way) > -END_SPREAD * unit &&
           fabsf (dw_dot (off, dw_across (anchor->way))) < END_SPREAD * unit &&
           (!other || other->line == anchor->line);
  return distance (at, anchor->at) <
         (other ? distance (at, other->at) : EDGE_REACH * unit);
}

static void
add_anchor (DwSheet *sheet, DwAnchor anchor)
{
  const int reach = (int) ceilf ((anchor.is_end ? END_REACH : EDGE_REACH) *
                                 dw_max (sheet->relief->unit, 1.0f));

  g_array_append_val (sheet->anchors, anchor);
  for (int dy = -reach; dy <= reach; dy++)
    for (int dx = -reach; dx <= reach; dx++)
      {
        const DwPoint at = { floorf (anchor.at.x + 0.5f) + (float) dx,
                             floorf (anchor.at.y + 0.5f) + (float) dy };

        if (claims (sheet, &anchor, at))
          sheet->edges[dw_relief_cell (sheet->relief, at)] =
              sheet->anchors->len;
      }
}

static DwPoint
place_of (const DwSheet *sheet, const DwLine *line, int i)
{
  return dw_relief_place (sheet->relief, dw_line_point (line, i));
}

/* Folds run on under paint and wires. */
static gboolean
is_of_shape (const DwLinePoint *point)
{
  return point->kind != DW_LINE_MATERIAL && point->kind != DW_LINE_WIRE;
}

static void
add_edge (DwSheet *sheet, int index, const DwScrap scraps[2])
{
  const DwRelief *relief = sheet->relief;
  const DwLine   *line = &g_array_index (sheet->lines, DwLine, index);
  const int       tips[] = { scraps[0].count,
                             dw_line_count (line) - 1 - scraps[1].count };
  const int       span = (int) (TANGENT_UNITS * relief->unit) * relief->pace;

  for (int i = tips[0]; i <= tips[1]; i += relief->pace)
    if (is_of_shape (dw_line_point (line, i)))
      add_anchor (sheet, (DwAnchor){ place_of (sheet, line, i),
                                     dw_heading_or_zero (
                                         place_of (sheet, line, i - span),
                                         place_of (sheet, line, i + span)),
                                     .line = index });
  for (int end = 0; end < 2; end++)
    if (!line->is_closed && line->ends[end] == DW_END_LOOSE &&
        tips[0] < tips[1] && is_of_shape (dw_line_point (line, tips[end])))
      {
        const DwPoint at = place_of (sheet, line, tips[end]);
        const DwPoint inner =
            place_of (sheet, line, tips[end] + (end ? -2 : 2) * span);

        add_anchor (sheet,
                    (DwAnchor){ at, dw_heading_or_zero (inner, at), TRUE, index,
                                end, dw_line_point (line, tips[end])->kind });
      }
}

gboolean
dw_sheet_init (DwSheet *sheet, const DwRelief *relief, GArray *lines,
               GError **error)
{
  const size_t size = dw_relief_size (relief);

  *sheet =
      (DwSheet){ relief, lines, g_array_new (FALSE, FALSE, sizeof (DwAnchor)) };
  sheet->scraps = g_array_new (FALSE, FALSE, sizeof (DwScrap));
  if (!(sheet->edges = dw_alloc (size, sizeof *sheet->edges, error)) ||
      !(sheet->marks = dw_alloc (size, 1, error)) ||
      !dw_memory_expect (dw_lines_count_points (lines) / relief->pace +
                             2 * (size_t) lines->len,
                         2 * sizeof (DwAnchor), error))
    return FALSE;

  memset (sheet->edges, 0, size * sizeof *sheet->edges);
  memset (sheet->marks, 0, size);
  for (int i = 0; i < (int) lines->len; i++)
    {
      DwScrap scraps[2];

      dw_line_find_scraps (relief, &g_array_index (lines, DwLine, i), scraps);
      g_array_append_vals (sheet->scraps, scraps, 2);
      add_edge (sheet, i, scraps);
    }
  return TRUE;
}

void
dw_sheet_clear (DwSheet *sheet)
{
  g_clear_pointer (&sheet->anchors, g_array_unref);
  g_clear_pointer (&sheet->scraps, g_array_unref);
  g_clear_pointer (&sheet->edges, g_free);
  g_clear_pointer (&sheet->marks, g_free);
}

const DwAnchor *
dw_sheet_meet (const DwSheet *sheet, DwPoint at, DwPoint heading)
{
  const DwAnchor *anchor =
      dw_sheet_anchor (sheet, dw_relief_cell (sheet->relief, at));

  return anchor && anchor->is_end && dw_dot (heading, anchor->way) > -SAME_WAY
             ? NULL
             : anchor;
}

/* Marks the cells to one side of a fold, as far as its surface goes. */
static void
mark_aside (DwSheet *sheet, DwPoint at, DwPoint way)
{
  const DwRelief *relief = sheet->relief;

  for (int i = 0; (float) i * MARK_PACE < NEAR_REACH * relief->unit; i++)
    {
      const DwPoint next = dw_step (at, way, MARK_PACE);

      sheet->marks[dw_relief_cell (relief, at)] |=
          (float) i * MARK_PACE < SPACING * relief->unit
              ? DW_FOLD_TAKEN | DW_FOLD_NEAR
              : DW_FOLD_NEAR;
      if (dw_relief_ends (relief, at, next))
        break;
      at = next;
    }
}

void
dw_sheet_add (DwSheet *sheet, DwLine fold)
{
  const int pace = sheet->relief->pace;

  g_array_append_val (sheet->lines, fold);
  for (int i = 0; i < dw_line_count (&fold); i += pace)
    {
      const DwPoint along = dw_heading_or_zero (
          place_of (sheet, &fold, i - pace), place_of (sheet, &fold, i + pace));

      for (int n = 0; n < 4; n++)
        mark_aside (
            sheet,
            dw_step (place_of (sheet, &fold, i), along,
                     n < 2 ? 0.0f : MARK_PACE),
            dw_across (n % 2 ? along : (DwPoint){ -along.x, -along.y }));
    }
}

static gboolean
is_covered (const DwSheet *sheet, const DwLine *line, DwScrap scrap)
{
  const guint mark = scrap.is_slight ? DW_FOLD_NEAR : DW_FOLD_TAKEN;
  int         covered = 0;

  for (int i = scrap.first; i < scrap.first + scrap.count; i++)
    covered += (sheet->marks[dw_relief_cell (sheet->relief,
                                             place_of (sheet, line, i))] &
                mark) != 0;
  return (float) covered > COVERED_SHARE * (float) scrap.count;
}

/* From the back, so that what is still to do stays in its place. */
void
dw_sheet_drop_scraps (DwSheet *sheet)
{
  for (guint n = sheet->scraps->len; n-- > 0;)
    {
      const DwScrap scrap = g_array_index (sheet->scraps, DwScrap, n);
      const DwLine *line = &g_array_index (sheet->lines, DwLine, n / 2);

      if (is_covered (sheet, line, scrap))
        g_array_remove_range (line->points, scrap.first, scrap.count);
      if (n % 2 == 0 && dw_line_count (line) < 2)
        g_array_remove_index_fast (sheet->lines, n / 2);
    }
}
