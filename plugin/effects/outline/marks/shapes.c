/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Some letters of a word are bold enough for an outline and others are not, and
 * their counters are too small for one. An inker treats them all alike. */
#include "config.h"

#include "effects/outline/marks/shapes.h"

#include "effects/outline/marks/surface.h"

/* Letters of a word differ in height by less than this factor, and the gap
 * between them is less than this share of it. They are not mere hairlines. */
#define HEIGHT_RATIO 1.7
#define WORD_GAP 0.7
#define LEAST_GOOD_SHARE 0.04f

/* A hole is at least this many cracks round. All but a share of them are within
 * so many pixels of an outline. */
#define LEAST_HOLE 10
#define HOLE_OPENING 0.4f
#define HOLE_REACH 14.0f
#define SMALL_HOLE_REACH 7.0f /* or it might be a letter on a small sign */

static gboolean
is_next_letter (DwBox a, DwBox b)
{
  const double height = MIN (a.height, b.height);
  const double gap = MAX (a.x - b.x - b.width, b.x - a.x - a.width);
  const double overlap = MIN (a.y + a.height, b.y + b.height) - MAX (a.y, b.y);

  return MAX (a.height, b.height) < HEIGHT_RATIO * height &&
         2 * overlap > height && gap < WORD_GAP * height;
}

static void
complete_words (DwShape *shapes, int count, DwJob *job)
{
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (int));

  for (int i = 0; i < count; i++)
    if (shapes[i].is_drawn)
      g_array_append_val (queue, i);

  for (guint next = 0; next < queue->len && queue->len < (guint) count &&
                       dw_job_continues (job, NULL);
       next++)
    {
      const int   own = g_array_index (queue, int, next);
      const DwBox box = shapes[own].box;

      for (int way = -1; way <= 1; way += 2)
        for (int i = own + way;
             i >= 0 && i < count && fabs (shapes[i].box.y - box.y) < box.height;
             i += way)
          if (!shapes[i].is_drawn && shapes[i].good_share > LEAST_GOOD_SHARE &&
              is_next_letter (box, shapes[i].box))
            {
              shapes[i].is_drawn = TRUE;
              g_array_append_val (queue, i);
            }
    }
}

static gboolean
is_hole (const DwCracks *marked, DwLineKind kind, const DwArm *arms,
         DwShape shape)
{
  const int count = shape.count;
  const int reach =
      (int) ((shape.good_share > LEAST_GOOD_SHARE ? HOLE_REACH
                                                  : SMALL_HOLE_REACH) *
             dw_marks_scale (marked->scene));
  const int most = (int) (HOLE_OPENING * (float) count);
  int       n_open = 0;

  for (int i = 0; i < count && n_open <= most; i++)
    {
      const DwCrack crack = dw_arm_crack (arms[i]);
      int           offset = -reach;

      while (offset <= reach &&
             dw_crack_kind (marked, dw_crack_along (crack, offset)) != kind)
        offset++;
      n_open += offset > reach;
    }
  return n_open <= most;
}

static void
mark_drawn (const GArray *shapes, const GArray *arms, DwLineKind kind,
            DwCracks *marked)
{
  for (guint i = 0; i < shapes->len; i++)
    {
      const DwShape shape = g_array_index (shapes, DwShape, i);

      for (int j = 0; shape.is_drawn && j < shape.count; j++)
        dw_crack_set_kind (
            marked, dw_arm_crack (g_array_index (arms, DwArm, shape.start + j)),
            kind);
    }
}

void
dw_shapes_mark (GArray *shapes, const GArray *arms, DwLineKind kind,
                DwCracks *marked, DwJob *job)
{
  complete_words ((DwShape *) shapes->data, (int) shapes->len, job);
  mark_drawn (shapes, arms, kind, marked);

  for (guint i = 0; i < shapes->len && dw_job_continues (job, NULL); i++)
    {
      DwShape *shape = &g_array_index (shapes, DwShape, i);

      shape->is_drawn =
          !shape->is_drawn && shape->count >= LEAST_HOLE &&
          is_hole (marked, kind, &g_array_index (arms, DwArm, shape->start),
                   *shape);
    }
  mark_drawn (shapes, arms, kind, marked);
}
