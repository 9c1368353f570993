/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Most borders of paint are also silhouettes or creases, but passes that are
 * sampled differently disagree by a pixel about where. So the cracks beside a
 * line are left out, what remains is judged in whole chains, lest it come in
 * dashes, and the ends are then joined up again. */
#include "config.h"

#include "effects/outline/marks/borders.h"

#include "core/memory.h"
#include "effects/outline/marks/shapes.h"

/* Pixels within which a border only repeats a line. Where a bevel or
 * another border lies is less sure. */
#define LINE_REACH 2
#define LOOSE_REACH 3.0f

/* A chain needs this many cracks that are strong and repeat no line, and they
 * must be the source's share of it unless they are plenty. */
#define LEAST_GOOD 2.0f
#define PLENTY_GOOD 60.0f

#define MAX_OPENING 0.15f /* between the ends of a shape, for each crack */

#define MAX_JOIN 10  /* cracks; enough to pass behind a wire at a slant */
#define END_CRACKS 6 /* that give an end its direction */

typedef struct
{
  const DwCracks       *cracks;
  const DwBorderSource *source;
  DwCracks             *marked;
  DwCracks              found; /* its map holds DwBorders */
} Marking;

/* The corners that lead up to a chain's end, the last one first. */
typedef struct
{
  DwArm corners[END_CRACKS + 1];
} End;

static gboolean
is_taken (const Marking *marking, DwCrack crack)
{
  return dw_crack_is_taken (marking->cracks, crack) ||
         dw_crack_is_taken (marking->marked, crack);
}

static gboolean
is_beside_line (const Marking *marking, DwCrack crack)
{
  for (int side = 0; side < 2; side++)
    for (int axis = 0; axis < 2; axis++)
      {
        const DwCrack pixel = dw_crack_along (crack, side),
                      after = { pixel.x, pixel.y, axis };

        if (is_taken (marking, after) ||
            is_taken (marking, dw_crack_along (after, -1)))
          return TRUE;
      }
  return FALSE;
}

static gboolean
repeats_line (const Marking *marking, DwCrack crack)
{
  const DwCracks *cracks = marking->cracks;
  const int       reach = (int) (LOOSE_REACH * dw_marks_scale (cracks->scene));

  for (int i = -reach - cracks->blur; i <= reach + cracks->blur; i++)
    if (ABS (i) <= LINE_REACH + cracks->blur
            ? is_taken (marking, dw_crack_along (crack, i))
            : dw_crack_kind (cracks, dw_crack_along (crack, i)) ==
                      DW_LINE_BEVEL ||
                  (ABS (i) < reach &&
                   dw_crack_kind (marking->marked, dw_crack_along (crack, i)) ==
                       marking->source->kind))
      return TRUE;
  return FALSE;
}

static void
find_rows (int start, int end, gpointer data)
{
  const Marking  *marking = data;
  const DwCracks *cracks = marking->cracks;
  const DwScene  *scene = cracks->scene;
  const int       length = 2 * scene->width;

  for (int y = start; y < end; y++)
    {
      guint8 *row = &marking->found.map[2 * dw_scene_index (scene, 0, y)];

      memset (row, DW_BORDER_NONE, length);
      marking->source->find_row (cracks, y, row, marking->source->data);
      for (int i = dw_skip_zeros (row, 0, length); i < length;
           i = dw_skip_zeros (row, i + 1, length))
        {
          const DwCrack crack = { i / 2, y, i % 2 };

          if (!dw_shows_paint (cracks, dw_crack_pixel (scene, crack, 0)) ||
              !dw_shows_paint (cracks, dw_crack_pixel (scene, crack, 1)) ||
              is_beside_line (marking, crack))
            row[i] = DW_BORDER_NONE;
          else if (row[i] == DW_BORDER_STRONG && repeats_line (marking, crack))
            row[i] = DW_BORDER_WEAK;
        }
    }
}

/* FALSE at an end or a fork. */
static gboolean
advance (const DwCracks *found, DwArm *arm)
{
  const DwArm back = dw_arm_reverse (*arm);

  const int count = dw_corner_count_lines (found, back);

  if (count % 2 != 0)
    return FALSE;

  *arm = back;
  if (count == DW_N_ARMS) /* two corners touch */
    {
      arm->way ^= 1;
      return TRUE;
    }

  do
    arm->way = (arm->way + 1) % DW_N_ARMS;
  while (dw_crack_bits (found, dw_arm_crack (*arm)) == DW_BORDER_NONE);
  return TRUE;
}

/* Fills `chain` with the DwArms of the one that `seed` is in. */
static void
follow (DwCracks *found, DwArm seed, GArray *chain)
{
  DwArm arm = seed;

  while (advance (found, &arm) && memcmp (&arm, &seed, sizeof arm) != 0)
    ;

  arm = dw_arm_reverse (arm);
  g_array_set_size (chain, 0);
  do
    {
      dw_crack_mark (found, dw_arm_crack (arm), DW_CRACK_LINKED);
      g_array_append_val (chain, arm);
    }
  while (advance (found, &arm) && memcmp (&arm, chain->data, sizeof arm) != 0);
}

/* Whether it ends at a fork, or was cut short by a line or a wire. */
static gboolean
is_anchored (const Marking *marking, DwArm end)
{
  const DwScene *scene = marking->cracks->scene;

  for (int i = 0; i < DW_N_ARMS; i++)
    {
      const DwCrack crack = dw_arm_crack ((DwArm){ end.x, end.y, i });

      if (!dw_crack_exists (scene, crack) || is_beside_line (marking, crack) ||
          !dw_shows_paint (marking->cracks, dw_crack_pixel (scene, crack, 0)) ||
          !dw_shows_paint (marking->cracks, dw_crack_pixel (scene, crack, 1)))
        return TRUE;
    }
  return dw_corner_count_lines (&marking->found, end) > 2;
}

static float
measure_opening (const DwArm *arms, int count)
{
  const DwArm last = dw_arm_reverse (arms[count - 1]);

  return dw_length ((float) (last.x - arms[0].x), (float) (last.y - arms[0].y));
}

/* Measures a chain, which need not be closed, and judges it by itself. */
static DwShape
judge_chain (const Marking *marking, const DwArm *arms, int count)
{
  const DwBorderSource *source = marking->source;
  const float           scale = dw_marks_scale (marking->cracks->scene);
  const DwArm           last = dw_arm_reverse (arms[count - 1]);
  DwArm                 low = last, high = last;
  int                   n_good = 0;

  for (int i = 0; i < count; i++)
    {
      n_good += (dw_crack_bits (&marking->found, dw_arm_crack (arms[i])) &
                 DW_CRACK_KIND) == DW_BORDER_STRONG;
      low = (DwArm){ MIN (low.x, arms[i].x), MIN (low.y, arms[i].y) };
      high = (DwArm){ MAX (high.x, arms[i].x), MAX (high.y, arms[i].y) };
    }

  DwShape        shape = { 0,
                           count,
                           { low.x, low.y, high.x - low.x, high.y - low.y },
                           (float) n_good / (float) count };
  const gboolean is_good =
      ((float) n_good >= LEAST_GOOD * scale &&
       shape.good_share > source->good_share) ||
      (!source->is_for_shapes && (float) n_good > PLENTY_GOOD * scale);

  shape.is_drawn =
      is_good &&
      ((float) MAX (shape.box.width, shape.box.height) >= source->least_size ||
       (!source->is_for_shapes && measure_opening (arms, count) > 0.0f &&
        is_anchored (marking, arms[0]) && is_anchored (marking, last)));
  return shape;
}

static void
add_ends (const DwArm *arms, int count, GArray *ends)
{
  End both[2];

  for (int i = 0; i <= END_CRACKS; i++)
    {
      both[0].corners[i] =
          i < count ? arms[i] : dw_arm_reverse (arms[count - 1]);
      both[1].corners[i] =
          i < count ? dw_arm_reverse (arms[count - 1 - i]) : arms[0];
    }
  g_array_append_vals (ends, both, 2);
}

static gboolean
meets_line (const Marking *marking, const End *end, DwArm corner)
{
  for (int i = 0; i <= END_CRACKS; i++)
    if (corner.x == end->corners[i].x && corner.y == end->corners[i].y)
      return FALSE;
  return dw_corner_is_on_border (marking->cracks->scene, corner) ||
         dw_corner_count_lines (marking->cracks, corner) > 0 ||
         dw_corner_count_lines (marking->marked, corner) > 0;
}

/* Carries a loose end straight on, if that leads to within a crack of a line.
 */
static void
join (const Marking *marking, const End *end)
{
  const DwArm tip = end->corners[0];
  const int   dx = tip.x - end->corners[END_CRACKS].x,
            dy = tip.y - end->corners[END_CRACKS].y;
  const int across = dx < 0 ? DW_ARM_LEFT : DW_ARM_RIGHT,
            down = dy < 0 ? DW_ARM_UP : DW_ARM_DOWN;
  DwArm path[MAX_JOIN], at = tip;

  if (!dw_corner_is_loose_end (marking->marked, tip))
    return;

  for (int length = 0; length < MAX_JOIN; length++)
    {
      /* Bresenham's step, then the two to its sides. */
      const int ahead = (2 * ABS (at.x - tip.x) + 1) * ABS (dy) <
                                (2 * ABS (at.y - tip.y) + 1) * ABS (dx)
                            ? across
                            : down;
      const int turns[] = { 0, 1, DW_N_ARMS - 1 };

      for (size_t i = 0; i < G_N_ELEMENTS (turns); i++)
        {
          path[length] = (DwArm){ at.x, at.y, (ahead + turns[i]) % DW_N_ARMS };
          if (!meets_line (marking, end, dw_arm_reverse (path[length])))
            continue;

          for (int j = 0; j <= length; j++)
            dw_crack_set_kind (marking->marked, dw_arm_crack (path[j]),
                               marking->source->kind);
          return;
        }
      path[length].way = ahead;
      at = dw_arm_reverse (path[length]);
    }
}

gboolean
dw_borders_mark (const DwCracks *cracks, const DwBorderSource *source,
                 DwCracks *marked, DwJob *job, GError **error)
{
  const DwScene     *scene = cracks->scene;
  g_autofree guint8 *map = dw_alloc (dw_scene_size (scene), 2, error);
  Marking marking = { cracks, source, marked, { scene, .map = map } };
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (DwArm));
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (DwArm));
  g_autoptr (GArray) shapes = g_array_new (FALSE, FALSE, sizeof (DwShape));
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (End));

  if (!map || !dw_parallel_for (job, scene->height, DW_BAND_ROWS, find_rows,
                                &marking, error))
    return FALSE;

  for (int y = 0; y < scene->height && dw_job_continues (job, NULL); y++)
    for (DwCrack crack = { 0, y, -1 };
         dw_cracks_next_in_row (&marking.found, &crack);)
      {
        follow (&marking.found, dw_arm_of (crack), chain);

        const DwArm *arms = (DwArm *) chain->data;
        const int    count = (int) chain->len;

        DwShape shape = judge_chain (&marking, arms, count);

        if (source->is_for_shapes
                ? measure_opening (arms, count) > MAX_OPENING * (float) count
                : !shape.is_drawn)
          continue;

        shape.start = kept->len;
        g_array_append_val (shapes, shape);
        g_array_append_vals (kept, arms, count);
        if (measure_opening (arms, count) > 0.0f)
          add_ends (arms, count, ends);
      }

  dw_shapes_mark (shapes, kept, source->kind, marked, job);
  for (guint i = 0; i < ends->len; i++)
    join (&marking, &g_array_index (ends, End, i));
  return dw_job_continues (job, error);
}
