/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Jobard and Lefer, "Creating Evenly-Spaced Streamlines of Arbitrary Density",
 * 1997. A line seeds others beside it, and ends when it comes too near to one.
 * Here a seed in a narrow gap lies in its middle; only lines that run the same
 * way count as neighbours, so that each surface is filled to its rim; and the
 * next lines but one count too, or all the lines of a fan would end at once. */

#include "config.h"

#include "effects/tone/hatch/streamlines.h"

#include "core/memory.h"
#include "effects/common/value-noise.h"

/* The room that a line needs, in spacings: to the nearest line, and as the mean
 * of the gaps round it. A seed needs more, lest its line end at once. */
typedef struct
{
  float nearest, mean;
} Room;

static const Room to_run = { 0.52f, 0.73f }, to_finish = { 0.3f, 0.0f },
                  to_start = { 0.68f, 0.86f }, to_start_alone = { 0.9f, 0.9f };

/* In spacings: the gap past which there is no neighbour, how far the next but
 * one is sought, within what two points are of one line, and the shortest line.
 */
#define OPEN_GAP 2.0f
#define FAR_GAP 2.8f
#define SAME_LINE 0.3f
#define SHORTEST 0.7f

/* In spacings. A crowded line runs on if it then soon comes to its end anyway;
 * and one that crowding keeps shorter than a stub is left out. */
#define LAST_STRETCH 3.0f
#define STUB 4.0f

#define OUTER_WEIGHT 0.5f /* in the mean, of the gap beyond a neighbour */

#define PARALLEL 0.8f /* the cosine (37°) within which lines are neighbours */
#define ABREAST 0.6f  /* steps within which a point lies beside another */
#define PROBE 0.75f   /* pixels between the places where a path is checked */

/* At full unevenness the hand turns by up to this many radians, over this many
 * spacings. */
#define FULL_DRIFT 0.22f
#define DRIFT_SIZE 16.0f

/* Points to an area of one spacing by one step. Even lines have one. */
#define MOST_DENSITY 4.0

#define NONE (-1)

typedef struct
{
  const DwStrokeSet *set;
  const DwField     *field;
  DwPoint            origin; /* the frame's */
  DwStreamPoint     *points;
  int                count, capacity;

  /* Square bins list their points, the newest first. */
  int   columns, rows;
  float per_pixel;
  int  *heads, *links;
} Tracer;

/* To the nearest line and the one beyond, on the left and on the right. */
typedef struct
{
  float inner[2], outer[2];
} Gaps;

static inline int
bin_along (const Tracer *tracer, float place, int count)
{
  return (int) dw_clamp (place * tracer->per_pixel, 0.0f, count - 1);
}

static inline int *
head_at (const Tracer *tracer, DwPoint at)
{
  return &tracer
              ->heads[bin_along (tracer, at.y, tracer->rows) * tracer->columns +
                      bin_along (tracer, at.x, tracer->columns)];
}

static void
push (Tracer *tracer, DwStreamPoint point)
{
  int *head = head_at (tracer, point.at);

  tracer->points[tracer->count] = point;
  tracer->links[tracer->count] = *head;
  *head = tracer->count++;
}

/* Takes points off the lists, and leaves them in the array. */
static void
pop_to (Tracer *tracer, int count)
{
  while (tracer->count > count)
    {
      tracer->count--;
      *head_at (tracer, tracer->points[tracer->count].at) =
          tracer->links[tracer->count];
    }
}

/* No more than `reach`. The points from `own` up to `end` are left out. */
static Gaps
gaps_at (const Tracer *tracer, DwPoint at, DwPoint way, float reach, int own,
         int end)
{
  const float window = ABREAST * tracer->set->step;
  const float wide = reach * fabsf (way.y) + window * fabsf (way.x);
  const float high = reach * fabsf (way.x) + window * fabsf (way.y);
  const int   first = bin_along (tracer, at.x - wide, tracer->columns);
  const int   last = bin_along (tracer, at.x + wide, tracer->columns);
  const int   bottom = bin_along (tracer, at.y + high, tracer->rows);
  Gaps        gaps = { { reach, reach }, { reach, reach } };

  for (int y = bin_along (tracer, at.y - high, tracer->rows); y <= bottom; y++)
    for (int x = first; x <= last; x++)
      for (int i = tracer->heads[y * tracer->columns + x]; i != NONE;
           i = tracer->links[i])
        {
          const DwStreamPoint *other = &tracer->points[i];
          const DwPoint        offset = dw_way (at, other->at);
          const float          aside = dw_cross (way, offset);

          if (fabsf (dw_dot (way, offset)) > window || (i >= own && i < end) ||
              fabsf (dw_dot (way, other->way)) < PARALLEL)
            continue;

          const int   side = aside >= 0.0f;
          const float gap = fabsf (aside);

          if (fabsf (gap - gaps.inner[side]) > SAME_LINE * tracer->set->spacing)
            gaps.outer[side] =
                dw_min (gaps.outer[side], dw_max (gap, gaps.inner[side]));
          gaps.inner[side] = dw_min (gaps.inner[side], gap);
        }
  return gaps;
}

static gboolean
has_room (const Tracer *tracer, DwPoint at, DwPoint way, Room room)
{
  const float spacing = tracer->set->spacing, reach = FAR_GAP * spacing;
  const Gaps  gaps = gaps_at (tracer, at, way, reach, 0, 0);
  float       spare = 0.0f;

  for (int side = 0; side < 2; side++)
    {
      const float inner = gaps.inner[side], outer = gaps.outer[side];

      if (inner < room.nearest * spacing)
        return FALSE;
      if (inner < OPEN_GAP * spacing)
        spare += inner - room.mean * spacing;
      if (outer < reach)
        spare += OUTER_WEIGHT * (outer - inner - room.mean * spacing);
    }
  return spare >= 0.0f;
}

static inline gboolean
belongs (const DwStrokeSet *set, DwPoint at)
{
  const DwScene *scene = set->scene;

  return at.x >= 0.0f && at.y >= 0.0f && at.x < scene->width &&
         at.y < scene->height &&
         set->covers[set->mixes[dw_scene_index (scene, (int) at.x, (int) at.y)]
                         .level];
}

/* The share of a straight path that comes before a break or the tone's end. */
static float
free_share (const Tracer *tracer, DwPoint from, DwPoint way, float length)
{
  const int probes = 1 + (int) (length / PROBE);
  int       cell = dw_field_cell (tracer->field, from);

  for (int n = 0; n < probes; n++)
    {
      const DwPoint at = dw_step (from, way, length * (n + 1) / probes);
      const int     next = dw_field_cell (tracer->field, at);

      if (!belongs (tracer->set, at) ||
          (next != cell && dw_field_parts (tracer->field, cell, next)))
        return (float) n / probes;
      cell = next;
    }
  return 1.0f;
}

/* With the sign that is nearer to `like`. */
static DwPoint
way_at (const Tracer *tracer, DwPoint at, DwPoint like)
{
  const DwStrokeSet *set = tracer->set;
  const DwPoint      way = dw_field_way (tracer->field, at, set->rank);
  const DwPoint      place = dw_way (tracer->origin, at);
  const float        size = DRIFT_SIZE * set->spacing;
  const float        drift =
      set->wobble * FULL_DRIFT *
      dw_value_noise (place.x / size, place.y / size, set->salt);
  const DwPoint turned = dw_step (way, dw_left_of (way), drift);

  return dw_dot (turned, like) < 0.0f ? dw_heading (turned, (DwPoint){ 0 })
                                      : dw_heading ((DwPoint){ 0 }, turned);
}

typedef struct
{
  float    length;
  gboolean is_crowded; /* else it ends at a break, or with its tone */
} Run;

/* Adds the points that follow one, by the midpoint method. */
static Run
advance (Tracer *tracer, DwPoint at, DwPoint way)
{
  const float step = tracer->set->step;
  const int   first = tracer->count;
  int         crowded = 0; /* steps since there was room */
  float       last_share = 0.0f;

  while (tracer->count < tracer->capacity)
    {
      const DwPoint middle =
          way_at (tracer, dw_step (at, way, 0.5f * step), way);
      const DwPoint chord = dw_dot (middle, way) > PARALLEL ? middle : way;
      const float   share = free_share (tracer, at, chord, step);

      at = dw_step (at, chord, share * step);
      if (share < 1.0f)
        {
          last_share = share;
          break;
        }
      way = way_at (tracer, at, chord);
      if (dw_dot (way, chord) < PARALLEL)
        break;
      if (crowded > 0 || !has_room (tracer, at, way, to_run))
        {
          if (crowded * step > LAST_STRETCH * tracer->set->spacing ||
              !has_room (tracer, at, way, to_finish))
            {
              pop_to (tracer, tracer->count - crowded);
              return (Run){ step * (tracer->count - first), TRUE };
            }
          crowded++;
        }
      push (tracer, (DwStreamPoint){ at, way });
    }

  const float length = step * (tracer->count - first + last_share);

  if (last_share > 0.0f)
    push (tracer, (DwStreamPoint){ at, way });
  return (Run){ length, FALSE };
}

/* Adds the line through a seed, if that has the room. */
static void
grow (Tracer *tracer, DwPoint seed, Room room)
{
  if (tracer->count == tracer->capacity || !belongs (tracer->set, seed))
    return;

  const DwPoint  way = way_at (tracer, seed, (DwPoint){ 0 });
  const int      first = tracer->count;
  DwStreamPoint *points = tracer->points;

  if (!has_room (tracer, seed, way, room))
    return;

  push (tracer, (DwStreamPoint){ seed, way });

  const Run ahead = advance (tracer, seed, way);
  const int turn = tracer->count;
  const Run behind = advance (tracer, seed, (DwPoint){ -way.x, -way.y });
  const int end = tracer->count;

  pop_to (tracer, first);
  if (ahead.length + behind.length <
      (ahead.is_crowded || behind.is_crowded ? STUB : SHORTEST) *
          tracer->set->spacing)
    return;

  /* The first half is turned round, to lead into the second. */
  for (int a = first, b = turn - 1; a <= b; a++, b--)
    {
      const DwStreamPoint p = points[a], q = points[b];

      points[a] = (DwStreamPoint){ q.at, { -q.way.x, -q.way.y } };
      points[b] = (DwStreamPoint){ p.at, { -p.way.x, -p.way.y } };
    }
  for (int i = first; i < end; i++)
    push (tracer, (DwStreamPoint){ points[i].at, points[i].way, 0.0f, end });
}

static void
seed_beside (Tracer *tracer, DwPoint at, DwPoint aside, float gap)
{
  if (gap > 2.0f * to_start.nearest * tracer->set->spacing &&
      free_share (tracer, at, aside, 0.5f * gap) == 1.0f)
    grow (tracer, dw_step (at, aside, 0.5f * gap), to_start);
}

/* From the line's middle on, so that the spacing is truest there. */
static void
seed_along (Tracer *tracer, int first)
{
  const int end = tracer->points[first].end, count = end - first;

  for (int n = 0; n < count; n++)
    {
      const DwStreamPoint point =
          tracer->points[first + (n + count / 2) % count];
      const DwPoint left = dw_left_of (point.way);
      const Gaps    gaps = gaps_at (tracer, point.at, point.way,
                                    OPEN_GAP * tracer->set->spacing, first, end);

      seed_beside (tracer, point.at, left, gaps.inner[0]);
      seed_beside (tracer, point.at, (DwPoint){ -left.x, -left.y },
                   gaps.inner[1]);
    }
}

/* Each surface is filled from the first seed of a lattice that falls on it. */
static gboolean
fill (Tracer *tracer, DwJob *job, GError **error)
{
  const DwScene *scene = tracer->set->scene;
  const float    pitch = tracer->set->step;
  int            seeded = 0;

  for (int y = 0; y * pitch < scene->height; y++)
    for (int x = 0; x * pitch < scene->width; x++)
      {
        grow (tracer, (DwPoint){ (x + 0.5f) * pitch, (y + 0.5f) * pitch },
              to_start_alone);
        for (; seeded < tracer->count; seeded = tracer->points[seeded].end)
          {
            if (!dw_job_continues (job, error))
              return FALSE;
            seed_along (tracer, seeded);
          }
      }
  return TRUE;
}

static void
measure_room (const Tracer *tracer)
{
  const float spacing = tracer->set->spacing, reach = OPEN_GAP * spacing;

  for (int i = 0, first = 0; i < tracer->count; i++)
    {
      DwStreamPoint *point = &tracer->points[i];
      const Gaps     gaps =
          gaps_at (tracer, point->at, point->way, reach, first, point->end);

      for (int side = 0; side < 2; side++)
        point->room +=
            0.5f * (gaps.inner[side] < reach ? gaps.inner[side] : spacing);
      if (i + 1 == point->end)
        first = i + 1;
    }
}

gboolean
dw_streamlines_trace (DwStreamlines *lines, const DwStrokeSet *set,
                      const DwField *field, DwJob *job, GError **error)
{
  const DwScene *scene = set->scene;
  const DwBox    frame = dw_scene_frame (scene);
  const float    bin = dw_max (set->spacing, set->step);
  const int      columns = 1 + (int) (scene->width / bin);
  const int      rows = 1 + (int) (scene->height / bin);
  const size_t   bins = (size_t) columns * rows;
  const int      capacity =
      (int) MIN (MOST_DENSITY * bins * bin * bin / (set->spacing * set->step),
                 G_MAXINT / 8);
  g_autofree int *heads = dw_alloc (bins + capacity, sizeof *heads, error);

  lines->points =
      heads ? dw_alloc (capacity, sizeof *lines->points, error) : NULL;
  if (!lines->points)
    return FALSE;

  Tracer tracer = {
    set,           field,       { (float) frame.x, (float) frame.y },
    lines->points, 0,           capacity,
    columns,       rows,        1.0f / bin,
    heads,         heads + bins
  };

  for (size_t i = 0; i < bins; i++)
    heads[i] = NONE;
  if (!fill (&tracer, job, error))
    return FALSE;
  measure_room (&tracer);
  lines->count = tracer.count;
  return TRUE;
}
