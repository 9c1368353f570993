/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/hatch/streamlines.h"

#include "core/memory.h"

#define FAR_GAP                                                 \
  2.8f /* spacings within which the next line but one is sought \
        */
#define SAME_LINE 0.3f    /* spacings within which two points are of one line */
#define OUTER_WEIGHT 0.5f /* in the mean, of the gap beyond a neighbour */
#define PARALLEL 0.8f /* the cosine (37°) within which lines are neighbours */
#define ABREAST 0.6f  /* steps within which a point lies beside another */

/* Points to an area of one spacing by one step. Even lines have one. */
#define MOST_DENSITY 4.0

#define NONE (-1)

gboolean
dw_streamlines_init (DwStreamlines *lines, const DwStrokeSet *set,
                     GError **error)
{
  const float bin = dw_max (set->spacing, set->step);

  *lines = (DwStreamlines){ .set = set,
                            .columns = 1 + (int) (set->scene->width / bin),
                            .rows = 1 + (int) (set->scene->height / bin),
                            .per_pixel = 1.0f / bin };

  const size_t bins = (size_t) lines->columns * lines->rows;

  lines->capacity =
      (int) MIN (MOST_DENSITY * bins * bin * bin / (set->spacing * set->step),
                 G_MAXINT / 8);
  lines->heads = dw_alloc (bins + lines->capacity, sizeof (int), error);
  if (!lines->heads)
    return FALSE;

  for (size_t i = 0; i < bins; i++)
    lines->heads[i] = NONE;
  lines->links = lines->heads + bins;
  lines->points = dw_alloc (lines->capacity, sizeof *lines->points, error);
  return lines->points != NULL;
}

void
dw_streamlines_clear (DwStreamlines *lines)
{
  g_free (lines->points);
  g_free (lines->heads);
}

static inline int
bin_along (const DwStreamlines *lines, float place, int count)
{
  return (int) dw_clamp (place * lines->per_pixel, 0.0f, count - 1);
}

static inline int *
head_at (const DwStreamlines *lines, DwPoint at)
{
  return &lines->heads[bin_along (lines, at.y, lines->rows) * lines->columns +
                       bin_along (lines, at.x, lines->columns)];
}

void
dw_streamlines_push (DwStreamlines *lines, DwStreamPoint point)
{
  int *head = head_at (lines, point.at);

  lines->points[lines->count] = point;
  lines->links[lines->count] = *head;
  *head = lines->count++;
}

void
dw_streamlines_pop_to (DwStreamlines *lines, int count)
{
  while (lines->count > count)
    {
      lines->count--;
      *head_at (lines, lines->points[lines->count].at) =
          lines->links[lines->count];
    }
}

DwGaps
dw_streamlines_gaps (const DwStreamlines *lines, DwPoint at, DwPoint way,
                     float reach, int own, int end)
{
  const float window = ABREAST * lines->set->step;
  const float wide = reach * fabsf (way.y) + window * fabsf (way.x);
  const float high = reach * fabsf (way.x) + window * fabsf (way.y);
  const int   first = bin_along (lines, at.x - wide, lines->columns);
  const int   last = bin_along (lines, at.x + wide, lines->columns);
  const int   bottom = bin_along (lines, at.y + high, lines->rows);
  DwGaps      gaps = { { reach, reach }, { reach, reach } };

  for (int y = bin_along (lines, at.y - high, lines->rows); y <= bottom; y++)
    for (int x = first; x <= last; x++)
      for (int i = lines->heads[y * lines->columns + x]; i != NONE;
           i = lines->links[i])
        {
          const DwStreamPoint *other = &lines->points[i];
          const DwPoint        offset = dw_way (at, other->at);
          const float          aside = dw_cross (way, offset);

          if (fabsf (dw_dot (way, offset)) > window || (i >= own && i < end) ||
              fabsf (dw_dot (way, other->way)) < PARALLEL)
            continue;

          const int   side = aside >= 0.0f;
          const float gap = fabsf (aside);

          if (fabsf (gap - gaps.inner[side]) > SAME_LINE * lines->set->spacing)
            gaps.outer[side] =
                dw_min (gaps.outer[side], dw_max (gap, gaps.inner[side]));
          gaps.inner[side] = dw_min (gaps.inner[side], gap);
        }
  return gaps;
}

gboolean
dw_streamlines_have_room (const DwStreamlines *lines, DwPoint at, DwPoint way,
                          DwRoom room)
{
  const float  spacing = lines->set->spacing, reach = FAR_GAP * spacing;
  const DwGaps gaps = dw_streamlines_gaps (lines, at, way, reach, 0, 0);
  float        spare = 0.0f;

  for (int side = 0; side < 2; side++)
    {
      const float inner = gaps.inner[side], outer = gaps.outer[side];

      if (inner < room.nearest * spacing)
        return FALSE;
      if (inner < DW_OPEN_GAP * spacing)
        spare += inner - room.mean * spacing;
      if (outer < reach)
        spare += OUTER_WEIGHT * (outer - inner - room.mean * spacing);
    }
  return spare >= 0.0f;
}

void
dw_streamlines_measure (const DwStreamlines *lines)
{
  const float spacing = lines->set->spacing, reach = DW_OPEN_GAP * spacing;

  for (int i = 0, first = 0; i < lines->count; i++)
    {
      DwStreamPoint *point = &lines->points[i];
      const DwGaps   gaps = dw_streamlines_gaps (lines, point->at, point->way,
                                                 reach, first, point->end);

      for (int side = 0; side < 2; side++)
        point->room +=
            0.5f * (gaps.inner[side] < reach ? gaps.inner[side] : spacing);
      if (i + 1 == point->end)
        first = i + 1;
    }
}
