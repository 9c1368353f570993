/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A result that is a path: the centre lines of an effect's strokes. */
#include "config.h"

#include "gimp/results/builder.h"

#include <glib/gi18n-lib.h>

#define PER_ANCHOR 6 /* x and y of a handle, the anchor and another handle */
#define STROKES_PER_REPORT 256
#define SELECTED 0.5f /* of a pixel: where GIMP draws a selection's border */

/* A cubic Bézier curve between two anchors. */
typedef struct
{
  DwPoint points[4];
} Piece;

static void
add_stroke (int path, const GArray *anchors, gboolean is_closed)
{
  g_autofree double *numbers =
      g_new (double, (size_t) PER_ANCHOR * anchors->len);
  double *next = numbers;

  for (guint i = 0; i < anchors->len; i++)
    {
      const DwAnchor *anchor = &g_array_index (anchors, DwAnchor, i);
      const DwPoint   points[] = { anchor->in, anchor->at, anchor->out };

      for (size_t j = 0; j < G_N_ELEMENTS (points); j++)
        {
          *next++ = points[j].x;
          *next++ = points[j].y;
        }
    }
  dw_gimp_path_add_stroke (path, numbers, (int) (next - numbers), is_closed);
}

static Piece
piece_of (const DwStroke *stroke, guint index)
{
  const DwAnchor *from = dw_stroke_anchor (stroke, index);
  const DwAnchor *to = dw_stroke_anchor (stroke, index + 1);

  return (Piece){ { from->at, from->out, to->in, to->at } };
}

/* The curve's blossom (Ramshaw 1987): de Casteljau's algorithm with a parameter
 * for each round. It gives the curve's points, and the handles of its parts. */
static DwPoint
blossom (Piece piece, float a, float b, float c)
{
  const float shares[] = { a, b, c };
  DwPoint    *p = piece.points;

  for (int round = 0; round < 3; round++)
    for (int i = 0; i < 3 - round; i++)
      p[i] = (DwPoint){ dw_mix (p[i].x, p[i + 1].x, shares[round]),
                        dw_mix (p[i].y, p[i + 1].y, shares[round]) };
  return p[0];
}

/* Steps of a pixel at most: a cubic moves no faster than three times its
 * longest leg. */
static int
count_steps (const Piece *piece)
{
  const DwPoint *p = piece->points;
  float          longest = 0.0f;

  for (int i = 0; i < 3; i++)
    longest =
        fmaxf (longest, hypotf (p[i + 1].x - p[i].x, p[i + 1].y - p[i].y));
  return 1 + (int) fminf (3.0f * longest, DW_MAX_SIDE);
}

static gboolean
is_selected (const DwBuilder *work, const Piece *piece, int step, int n_steps)
{
  const GeglRectangle *area = &work->area;
  const float          t = ((float) step + 0.5f) / (float) n_steps;
  const DwPoint        point = blossom (*piece, t, t, t);
  const double x = (double) point.x - area->x, y = (double) point.y - area->y;

  return x >= 0.0 && y >= 0.0 && x < area->width && y < area->height &&
         work->shares[(size_t) y * area->width + (size_t) x] >= SELECTED;
}

/* Carries the run on along the piece, from `start` to `end`. */
static void
extend (GArray *run, const Piece *piece, float start, float end)
{
  const DwPoint  first = blossom (*piece, start, start, start);
  const DwPoint  last = blossom (*piece, end, end, end);
  const DwAnchor head = { first, first, first };
  const DwAnchor tail = { blossom (*piece, start, end, end), last, last };

  if (run->len == 0)
    g_array_append_val (run, head);
  g_array_index (run, DwAnchor, run->len - 1).out =
      blossom (*piece, start, start, end);
  g_array_append_val (run, tail);
}

static void
end_run (int path, GArray *run)
{
  if (run->len > 0)
    add_stroke (path, run, FALSE);
  g_array_set_size (run, 0);
}

/* Cuts the stroke where it crosses the selection's border. */
static void
add_selected (const DwBuilder *work, int path, const DwStroke *stroke)
{
  g_autoptr (GArray) run = g_array_new (FALSE, FALSE, sizeof (DwAnchor));
  gboolean           is_whole = TRUE;

  for (guint i = 0; i + !stroke->is_closed < stroke->anchors->len; i++)
    {
      const Piece piece = piece_of (stroke, i);
      const int   count = count_steps (&piece);

      for (int end = 0; end < count; end++)
        {
          const int start = end;

          while (end < count && is_selected (work, &piece, end, count))
            end++;
          if (end > start)
            extend (run, &piece, (float) start / (float) count,
                    (float) end / (float) count);
          if (end < count)
            {
              end_run (path, run);
              is_whole = FALSE;
            }
        }
    }
  if (is_whole)
    add_stroke (path, stroke->anchors, stroke->is_closed);
  else
    end_run (path, run);
}

gboolean
dw_builder_make_path (DwBuilder *work, GError **error)
{
  if (!dw_builder_check_new (work, error))
    return FALSE;

  g_autoptr (DwDrawing) drawing =
      dw_render_drawing (work->render, work->job, error);

  if (!drawing)
    return FALSE;

  const int path =
      dw_gimp_path_new (work->tree->image.id, _ (work->effect->title));

  g_array_append_val (work->draft->layers, path);
  work->draft->output = DW_OUTPUT_PATHS;
  for (guint i = 0; i < drawing->strokes->len; i++)
    {
      const DwStroke *stroke = &g_array_index (drawing->strokes, DwStroke, i);

      if (work->shares)
        add_selected (work, path, stroke);
      else
        add_stroke (path, stroke->anchors, stroke->is_closed);
      if (i % STROKES_PER_REPORT == 0 &&
          !dw_builder_report (work, work->job->done, (int) i,
                              (int) drawing->strokes->len, error))
        return FALSE;
    }
  return (drawing->strokes->len > 0 && !work->shares) ||
         dw_builder_note_blank (work, error);
}
