/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Closes gaps by good continuation. Two ends that are each other's best match
 * are chained into one stroke. An end that is still loose then runs on to the
 * line ahead of it. */
#include "config.h"

#include "core/memory.h"
#include "effects/outline/inker/along.h"
#include "effects/outline/inker/bridges.h"
#include "effects/outline/inker/grid.h"

#define NO_END (-1) /* an end is twice its line's index, plus 0 or 1 */

#define TOUCHING 2.0f /* pixels: so short a gap has no direction of its own */

/* Cosines: of the turn where lines that touch carry on, and of the angle at
 * which two that make a corner must face each other. */
#define STRAIGHT_COSINE 0.85f
#define FACING_COSINE 0.3f

#define CONE_SLOPE 0.4f  /* to each side of an end's heading */
#define ASIDE_COST 2.0f  /* of a pixel off the heading, to one along it */
#define SAME_DEPTH 0.03f /* a share of the distance, besides the slopes */
#define FADED 0.5f       /* the strength of a line that is meant to die away */

typedef struct
{
  const DwGrid *grid;
  const DwSpot *spot;
  DwLinePoint   point;
  DwPoint       heading;
  DwLineEnd     state;
} End;

typedef struct
{
  DwGrid       grid;
  int         *partners; /* of each end */
  DwLinePoint *targets;  /* of each end; of no kind if it has none */
} Closing;

static End
end_of (const DwGrid *grid, int end)
{
  const DwLine *line = dw_inking_line (grid->inking, end / 2);
  const int     index = dw_end_index (line, end % 2);
  DwLineEnd     state = line->is_closed ? DW_END_BORDER : line->ends[end % 2];

  /* The line that it met may have been too short to keep. */
  if (state == DW_END_JOINED && !dw_grid_contact (grid, end / 2, end % 2))
    state = DW_END_LOOSE;
  return (End){ grid, dw_grid_spot (grid, end / 2, index),
                g_array_index (line->points, DwLinePoint, index),
                dw_line_heading (line, end % 2), state };
}

static int
end_at (const DwGrid *grid, const DwSpot *spot)
{
  if (spot->index == 0)
    return 2 * spot->line;
  return spot + 1 == dw_grid_spot (grid, spot->line + 1, 0) ? 2 * spot->line + 1
                                                            : NO_END;
}

/* The edges of surfaces turn into one another; other kinds keep apart. */
static DwLineKind
family_of (DwLineKind kind)
{
  return kind == DW_LINE_WIRE || kind == DW_LINE_TEXTURE || kind == DW_LINE_FOLD
             ? kind
             : DW_LINE_SILHOUETTE;
}

/* The gaps in lettering are meant. */
static float
reach_of (const End *end)
{
  const float gap = end->grid->inking->pen->close_gaps;

  if (end->state != DW_END_LOOSE)
    return TOUCHING;
  return end->point.kind == DW_LINE_TEXTURE ? dw_min (gap, TOUCHING) : gap;
}

static gboolean
are_level (const DwScene *scene, const DwLinePoint *a, const DwLinePoint *b)
{
  const float nearness = dw_scene_nearness (scene, a->z);

  return fabsf (nearness - dw_scene_nearness (scene, b->z)) <=
         SAME_DEPTH * dw_nearness_scale (scene, nearness) +
             2.0f * dw_nearness_step (scene, a->z) +
             (a->slopes[DW_OWNER] + b->slopes[DW_OWNER]) *
                 dw_point_distance (a, b);
}

static float
pairing_cost (const DwSpot *spot, float distance, gconstpointer data)
{
  const End *own = data;
  const int  end = end_at (own->grid, spot);

  if (end == NO_END)
    return INFINITY;

  const End     other = end_of (own->grid, end);
  const DwPoint gap = { spot->x - own->spot->x, spot->y - own->spot->y };
  const float   straightness = -dw_dot (own->heading, other.heading);
  const float   ahead =
      dw_min (dw_dot (gap, own->heading), -dw_dot (gap, other.heading));
  const float    aside = dw_max (fabsf (dw_cross (gap, own->heading)),
                                 fabsf (dw_cross (gap, other.heading)));
  const gboolean are_loose =
      own->state == DW_END_LOOSE && other.state == DW_END_LOOSE;
  const gboolean carries_on =
      straightness > (are_loose ? DW_CORNER_COSINE : STRAIGHT_COSINE) &&
      (distance <= TOUCHING ||
       (ahead > 0.0f && aside <= 1.0f + CONE_SLOPE * ahead));
  const gboolean makes_corner =
      are_loose && straightness <= DW_CORNER_COSINE &&
      ahead > FACING_COSINE * distance &&
      dw_cross (gap, own->heading) * dw_cross (gap, other.heading) > 0.0f;

  if (other.state == DW_END_BORDER || (!are_loose && distance > TOUCHING) ||
      !(carries_on || makes_corner) ||
      family_of (own->point.kind) != family_of (other.point.kind) ||
      !are_level (own->grid->inking->scene, &own->point, &other.point))
    return INFINITY;
  return distance + ASIDE_COST * (aside + 1.0f - straightness);
}

static void
find_partners (const DwInking *inking, int index, gpointer data)
{
  const Closing *closing = data;

  for (int end = 2 * index; end < 2 * index + 2; end++)
    {
      const End     own = end_of (&closing->grid, end);
      const DwSpot *best =
          own.state == DW_END_BORDER
              ? NULL
              : dw_grid_find (&closing->grid, own.spot, reach_of (&own),
                              pairing_cost, &own);

      closing->partners[end] = best ? end_at (&closing->grid, best) : NO_END;
    }
}

static int
partner_of (const Closing *closing, int end)
{
  const int other = closing->partners[end];

  return other != NO_END && closing->partners[other] == end ? other : NO_END;
}

/* The stroke that a line is part of. Its lines are marked as used. */
static DwLine
chain_from (const Closing *closing, int index, guint8 *is_used)
{
  const DwInking *inking = closing->grid.inking;
  DwLine stroke = dw_line_new (dw_line_count (dw_inking_line (inking, index)));
  int    first = 2 * index;

  for (int before;
       !stroke.is_closed && (before = partner_of (closing, first)) != NO_END;)
    {
      first = before ^ 1;
      stroke.is_closed = first == 2 * index;
    }
  stroke.is_closed |= dw_inking_line (inking, index)->is_closed;
  stroke.ends[0] = dw_inking_line (inking, first / 2)->ends[first % 2];

  for (int entry = first, next; entry != NO_END && !is_used[entry / 2];
       entry = next)
    {
      const DwLine *line = dw_inking_line (inking, entry / 2);
      const int     count = dw_line_count (line);

      for (int i = 0; i < count; i++)
        {
          DwLinePoint point =
              *dw_line_point (line, entry % 2 ? count - 1 - i : i);

          point.owner_side *= entry % 2 ? -1 : 1;
          g_array_append_val (stroke.points, point);
        }
      is_used[entry / 2] = TRUE;
      stroke.ends[1] = line->ends[1 - entry % 2];
      next = partner_of (closing, entry ^ 1);
      if (next != NO_END)
        {
          const End to = end_of (&closing->grid, next);

          dw_bridge (stroke.points, dw_line_heading (line, 1 - entry % 2),
                     to.point, to.heading);
        }
    }
  return stroke;
}

static gboolean
chain_lines (const DwInking *inking, GError **error)
{
  const guint     count = inking->lines->len;
  g_autofree int *partners = dw_alloc (count, 2 * sizeof (int), error);
  Closing         closing = { .partners = partners };
  const gboolean  is_done =
      partners && dw_grid_init (&closing.grid, inking, error) &&
      dw_inking_each (inking, find_partners, &closing, error) &&
      dw_lines_expect (dw_lines_count_points (inking->lines), error);

  if (is_done)
    {
      g_autofree guint8 *is_used = g_new0 (guint8, count);

      for (guint i = 0; i < count; i++)
        if (!is_used[i])
          {
            const DwLine stroke = chain_from (&closing, (int) i, is_used);

            g_array_append_val (inking->lines, stroke);
          }
      g_array_remove_range (inking->lines, 0, count);
    }
  dw_grid_clear (&closing.grid);
  return is_done;
}

static float
target_cost (const DwSpot *spot, float distance, gconstpointer data)
{
  const End         *own = data;
  const DwLinePoint *target = dw_grid_point (own->grid, spot);
  const DwPoint      gap = { spot->x - own->spot->x, spot->y - own->spot->y };
  const float        ahead = dw_dot (gap, own->heading),
              aside = fabsf (dw_cross (gap, own->heading));

  if (target->strength < FADED ||
      (target->kind == DW_LINE_TEXTURE && own->point.kind != DW_LINE_TEXTURE) ||
      (distance > 1.0f && (ahead < 0.0f || aside > 1.0f + CONE_SLOPE * ahead)))
    return INFINITY;
  return distance <= 1.0f ? distance : distance + ASIDE_COST * aside;
}

static void
find_targets (const DwInking *inking, int index, gpointer data)
{
  const Closing *closing = data;

  for (int end = 2 * index; end < 2 * index + 2; end++)
    {
      const End     own = end_of (&closing->grid, end);
      const DwSpot *best =
          own.state == DW_END_LOOSE && own.point.strength >= FADED
              ? dw_grid_find (&closing->grid, own.spot, reach_of (&own),
                              target_cost, &own)
              : NULL;

      closing->targets[end] =
          best ? *dw_grid_point (&closing->grid, best) : (DwLinePoint){ 0 };
    }
}

static void
run_on (const DwInking *inking, int index, gpointer data)
{
  const Closing *closing = data;
  DwLine        *line = dw_inking_line (inking, index);

  for (int which = 0; which < 2; which++)
    {
      const DwLinePoint *target = &closing->targets[2 * index + which];
      const DwLinePoint end = *dw_line_point (line, dw_end_index (line, which));
      DwLinePoint       tip = end;

      if (target->kind == DW_LINE_NONE)
        continue;

      line->ends[which] = DW_END_JOINED;
      tip.x = target->x;
      tip.y = target->y;
      if (are_level (inking->scene, &end, target))
        tip.z = target->z;
      if (dw_point_distance (&end, &tip) <= 1.0f)
        continue;

      g_autoptr (GArray) added =
          g_array_new (FALSE, FALSE, sizeof (DwLinePoint));

      dw_bridge_straight (added, which ? end : tip, which ? tip : end);
      g_array_insert_val (added, which ? added->len : 0, tip);
      g_array_insert_vals (line->points, which ? line->points->len : 0,
                           added->data, added->len);
    }
}

static gboolean
extend_lines (const DwInking *inking, GError **error)
{
  g_autofree DwLinePoint *targets =
      dw_alloc (inking->lines->len, 2 * sizeof (DwLinePoint), error);
  Closing        closing = { .targets = targets };
  const gboolean is_done =
      targets && dw_grid_init (&closing.grid, inking, error) &&
      dw_inking_each (inking, find_targets, &closing, error) &&
      dw_inking_each (inking, run_on, &closing, error);

  dw_grid_clear (&closing.grid);
  return is_done;
}

gboolean
dw_close_gaps (const DwInking *inking, GError **error)
{
  return inking->pen->close_gaps == 0.0f || inking->lines->len == 0 ||
         (chain_lines (inking, error) && extend_lines (inking, error));
}
