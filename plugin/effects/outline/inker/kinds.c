/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A shallow step or a narrow ledge is a silhouette at some pixels and a crease
 * at others. Drawn so, a straight edge would bead, or change its colour. */
#include "config.h"

#include "effects/outline/inker/inking.h"

#define STRAIGHT \
  2.0f /* pixels that a straight stretch may stray from its chord */
#define LONGEST 1024 /* points in a stretch; bounds the search */

/* The point that strays most from the chord, or 0 if none does. */
static int
find_bend (const DwLinePoint *points, int count)
{
  const float dx = points[count - 1].x - points->x,
              dy = points[count - 1].y - points->y;
  const float length = dw_length (dx, dy);
  float       most = STRAIGHT;
  int         bend = 0;

  for (int i = 1; i < count - 1; i++)
    {
      const float x = points[i].x - points->x, y = points[i].y - points->y;
      const float stray = length > STRAIGHT ? fabsf (x * dy - y * dx) / length
                                            : dw_length (x, y);

      if (stray > most)
        {
          most = stray;
          bend = i;
        }
    }
  return bend;
}

/* One change of kind is a true one; more are flicker, and the most common kind
 * takes the stretch. */
static void
settle_stretch (DwLinePoint *points, int count)
{
  int        votes[DW_N_LINE_KINDS] = { 0 }, changes = 0;
  DwLineKind winner = points->kind;

  for (int i = 0; i < count; i++)
    {
      changes += i > 0 && points[i].kind != points[i - 1].kind;
      if (++votes[points[i].kind] > votes[winner])
        winner = points[i].kind;
    }
  for (int i = 0; changes > 1 && i < count; i++)
    points[i].kind = winner;
}

static void
settle_line (const DwInking *inking, int index, gpointer data)
{
  const DwLine *line = dw_inking_line (inking, index);
  DwLinePoint  *points = dw_line_point (line, 0);

  for (int left = dw_line_count (line); left > 1;)
    {
      int count = MIN (left, LONGEST);

      for (int bend; (bend = find_bend (points, count)) != 0;)
        count = bend + 1;
      settle_stretch (points, count);
      points += count - 1;
      left -= count - 1;
    }
}

gboolean
dw_settle_kinds (const DwInking *inking, GError **error)
{
  return dw_inking_each (inking, settle_line, NULL, error);
}
