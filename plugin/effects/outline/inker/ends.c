/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What follows from the way that lines rest on each other: scraps hold nothing
 * together and can go, and a free end can come to a point. */
#include "config.h"

#include "core/memory.h"
#include "effects/outline/inker/along.h"
#include "effects/outline/inker/grid.h"

#define NEAR_END 3 /* points from an end, where a contact is at that end */
#define CARRY_COSINE 0.7f   /* of the turn at which a line carries another on */
#define SLENDER_WIDTHS 3.0f /* the shortest point that looks like one */

/* Lettering is made of short strokes, which must stay legible. */
#define TEXTURE_SCALE 0.25f

/* A line, as a node of a disjoint-set forest of those that touch. */
typedef struct
{
  int      parent;
  float    length, total; /* its own, and at a root that of the whole set */
  gboolean is_held[2];    /* at each end */
  gboolean is_needed;     /* a line rests on its side, or it carries one on */
} Node;

static float
scale_of (const DwLine *line)
{
  return dw_line_point (line, 0)->kind == DW_LINE_TEXTURE ? TEXTURE_SCALE
                                                          : 1.0f;
}

static int
root_of (Node *nodes, int index)
{
  while (nodes[index].parent != index)
    index = nodes[index].parent = nodes[nodes[index].parent].parent;
  return index;
}

static void
add_contact (const DwGrid *grid, Node *nodes, int index, int which)
{
  const DwLine *line = dw_inking_line (grid->inking, index);
  const DwSpot *contact = dw_grid_contact (grid, index, which);

  nodes[index].is_held[which] = contact || line->ends[which] == DW_END_BORDER;
  if (!contact)
    return;

  const DwLine *host = dw_inking_line (grid->inking, contact->line);
  const int     from_end =
      MIN (contact->index, dw_line_count (host) - 1 - contact->index);

  const DwPoint own = dw_line_heading (line, which),
                other = dw_line_heading (host, contact->index > 0);

  if (host->is_closed || from_end > NEAR_END)
    nodes[contact->line].is_needed = TRUE;
  else if (from_end == 0 && dw_dot (own, other) < -CARRY_COSINE)
    nodes[index].is_needed = TRUE;
  nodes[root_of (nodes, index)].parent = root_of (nodes, contact->line);
}

gboolean
dw_drop_scraps (const DwInking *inking, float least, DwLineTest is_suspect,
                gconstpointer data, GError **error)
{
  const int       count = (int) inking->lines->len;
  g_auto (DwGrid) grid = { 0 };

  if (least == 0.0f || count == 0)
    return TRUE;

  g_autofree Node *nodes = dw_alloc (count, sizeof (Node), error);

  if (!nodes || !dw_grid_init (&grid, inking, error))
    return FALSE;
  for (int i = 0; i < count; i++)
    nodes[i] = (Node){ i, dw_line_length (dw_inking_line (inking, i)) };
  for (int i = 0; i < 2 * count; i++)
    add_contact (&grid, nodes, i / 2, i % 2);
  for (int i = 0; i < count; i++)
    nodes[root_of (nodes, i)].total += nodes[i].length;

  for (int i = 0; i < count; i++)
    {
      const DwLine  *line = dw_inking_line (inking, i);
      const Node    *node = &nodes[i];
      const float    shortest = least * scale_of (line);
      const gboolean is_link =
          node->is_needed || (node->is_held[0] && node->is_held[1]);

      if (node->length < shortest &&
          (!is_link || nodes[root_of (nodes, i)].total < shortest) &&
          (!is_suspect || is_suspect (inking, line, data)))
        for (int j = 0; j < dw_line_count (line); j++)
          dw_line_point (line, j)->kind = DW_LINE_NONE;
    }
  dw_inking_cut (inking);
  return dw_job_continues (inking->job, error);
}

static void
point_line (const DwInking *inking, int index, gpointer grid)
{
  const DwLine *line = dw_inking_line (inking, index);
  const float   length = dw_line_length (line);
  float         beyond[2]; /* infinite past an end that is held */
  float         walked = 0.0f;

  if (line->is_closed)
    return;
  for (int which = 0; which < 2; which++)
    beyond[which] = line->ends[which] == DW_END_BORDER ||
                            dw_grid_contact (grid, index, which)
                        ? INFINITY
                        : 0.0f;

  /* A short stroke still reaches its full width, unless that makes a blot. */
  const float room = isinf (beyond[0] + beyond[1]) ? length : 0.5f * length;
  const float run =
      dw_min (inking->pen->pointed_ends * scale_of (line),
              dw_max (room, SLENDER_WIDTHS * dw_line_mean_width (line)));

  for (int i = 0; i < dw_line_count (line); i++)
    {
      DwLinePoint *point = dw_line_point (line, i);
      const float  t = dw_sat (
           dw_min (walked + beyond[0], length - walked + beyond[1]) / run);

      /* A parabola, which meets the full width without a kink. */
      point->width *= t * (2.0f - t);
      walked += dw_point_distance (point, dw_line_point (line, i + 1));
    }
}

gboolean
dw_point_ends (const DwInking *inking, GError **error)
{
  g_auto (DwGrid) grid = { 0 };

  return inking->pen->pointed_ends == 0.0f ||
         (dw_grid_init (&grid, inking, error) &&
          dw_inking_each (inking, point_line, &grid, error));
}
