/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/inker/inking.h"

#define LINES_PER_BATCH 32

typedef struct
{
  const DwInking *inking;
  DwLineFunc      func;
  gpointer        data;
} Loop;

static void
run_batch (int start, int end, gpointer data)
{
  const Loop *loop = data;

  for (int i = start; i < end; i++)
    loop->func (loop->inking, i, loop->data);
}

gboolean
dw_inking_each (const DwInking *inking, DwLineFunc func, gpointer data,
                GError **error)
{
  return dw_parallel_for (inking->job, (int) inking->lines->len,
                          LINES_PER_BATCH, run_batch,
                          &(Loop){ inking, func, data }, error);
}

/* The first point from `start` on that is taken out, or else `end`. */
static int
next_cut (const DwLine *line, int start, int end)
{
  while (start < end && dw_line_point (line, start)->kind != DW_LINE_NONE)
    start++;
  return start;
}

static void
add_pieces (const DwLine *line, GArray *pieces)
{
  const int count = dw_line_count (line);
  const int first = line->is_closed ? next_cut (line, 0, count) : 0;

  for (int start = first, end; start < first + count; start = end + 1)
    {
      end = next_cut (line, start, first + count);
      if (end - start < 2)
        continue;

      DwLine piece = dw_line_new (end - start);

      for (int i = start; i < end; i++)
        g_array_append_vals (piece.points, dw_line_point (line, i), 1);
      if (!line->is_closed && start == 0)
        piece.ends[0] = line->ends[0];
      if (!line->is_closed && end == count)
        piece.ends[1] = line->ends[1];
      g_array_append_val (pieces, piece);
    }
}

void
dw_inking_cut (const DwInking *inking)
{
  gsize              count;
  g_autofree DwLine *old = g_array_steal (inking->lines, &count);

  for (const DwLine *line = old; count > 0; line++, count--)
    if (next_cut (line, 0, dw_line_count (line)) == dw_line_count (line))
      g_array_append_vals (inking->lines, line, 1);
    else
      {
        add_pieces (line, inking->lines);
        g_array_unref (line->points);
      }
}

static float
nearness_at (const DwScene *scene, float x, float y)
{
  return dw_scene_nearness (
      scene, scene->depth[dw_scene_index (
                 scene, (int) dw_clamp (x, 0.0f, (float) scene->width - 1.0f),
                 (int) dw_clamp (y, 0.0f, (float) scene->height - 1.0f))]);
}

void
dw_inking_move (const DwInking *inking, DwLinePoint *point, DwPoint by)
{
  static const DwPoint nib[] = {
    { 0, 0 }, { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }
  };
  const DwScene *scene = inking->scene;
  const float    own = dw_scene_nearness (scene, point->z);
  const float    reach = (point->side ? 1.0f : 0.5f) * point->width;
  float          lift = 0.0f;

  for (size_t i = 0; i < G_N_ELEMENTS (nib); i++)
    {
      const float x = point->x + reach * nib[i].x,
                  y = point->y + reach * nib[i].y;

      lift = dw_max (lift, nearness_at (scene, x + by.x, y + by.y) -
                               dw_max (nearness_at (scene, x, y), own));
    }
  point->x += by.x;
  point->y += by.y;

  /* What hides enlarged ink follows the lines over a small move. */
  if (lift > 0.0f &&
      (inking->pen->zoom <= 1.0f || dw_length (by.x, by.y) > 1.0f))
    point->z = dw_scene_depth_of_nearness (scene, own + lift);
}

void
dw_inking_weigh (const DwInking *inking, DwLinePoint *point, float factor)
{
  point->width = dw_clamp (point->width * factor,
                           dw_min (point->width, dw_solid_width (inking)),
                           DW_MAX_LINE_WIDTH);
}
