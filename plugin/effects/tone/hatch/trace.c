/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Jobard and Lefer, "Creating Evenly-Spaced Streamlines of Arbitrary Density",
 * 1997. A line seeds others beside it, and ends when it comes too near to one.
 * Here a seed in a narrow gap lies in its middle; only lines that run the same
 * way count as neighbours, so that each surface is filled to its rim; and the
 * next lines but one count too, or all the lines of a fan would end at once. */
#include "config.h"

#include "effects/tone/hatch/trace.h"

#include "effects/common/value-noise.h"

/* A seed needs more room than a line that runs on, lest its line end at once.
 */
static const DwRoom to_run = { 0.52f, 0.73f }, to_finish = { 0.3f, 0.0f },
                    to_start = { 0.68f, 0.86f },
                    to_start_alone = { 0.9f, 0.9f };

#define SHORTEST 0.7f /* spacings to a line */

/* In spacings. A crowded line runs on if it then soon comes to its end anyway;
 * and one that crowding keeps shorter than a stub is left out. */
#define LAST_STRETCH 3.0f
#define STUB 4.0f

#define KINK 0.8f   /* the cosine (37°) of a turn that ends a line */
#define PROBE 0.75f /* pixels between the places where a path is checked */

/* At full unevenness the hand turns by up to this many radians, over this many
 * spacings. */
#define FULL_DRIFT 0.22f
#define DRIFT_SIZE 16.0f

typedef struct
{
  const DwStrokeSet *set;
  const DwField     *field;
  DwPoint            origin; /* the frame's */
  DwStreamlines     *lines;
} Tracer;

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
  const int   first = tracer->lines->count;
  int         crowded = 0; /* steps since there was room */
  float       last_share = 0.0f;

  while (tracer->lines->count < tracer->lines->capacity)
    {
      const DwPoint middle =
          way_at (tracer, dw_step (at, way, 0.5f * step), way);
      const DwPoint chord = dw_dot (middle, way) > KINK ? middle : way;
      const float   share = free_share (tracer, at, chord, step);

      at = dw_step (at, chord, share * step);
      if (share < 1.0f)
        {
          last_share = share;
          break;
        }
      way = way_at (tracer, at, chord);
      if (dw_dot (way, chord) < KINK)
        break;
      if (crowded > 0 ||
          !dw_streamlines_have_room (tracer->lines, at, way, to_run))
        {
          if (crowded * step > LAST_STRETCH * tracer->set->spacing ||
              !dw_streamlines_have_room (tracer->lines, at, way, to_finish))
            {
              dw_streamlines_pop_to (tracer->lines,
                                     tracer->lines->count - crowded);
              return (Run){ step * (tracer->lines->count - first), TRUE };
            }
          crowded++;
        }
      dw_streamlines_push (tracer->lines, (DwStreamPoint){ at, way });
    }

  const float length = step * (tracer->lines->count - first + last_share);

  if (last_share > 0.0f)
    dw_streamlines_push (tracer->lines, (DwStreamPoint){ at, way });
  return (Run){ length, FALSE };
}

/* Adds the line through a seed, if that has the room. */
static void
grow (Tracer *tracer, DwPoint seed, DwRoom room)
{
  if (tracer->lines->count == tracer->lines->capacity ||
      !belongs (tracer->set, seed))
    return;

  const DwPoint  way = way_at (tracer, seed, (DwPoint){ 0 });
  const int      first = tracer->lines->count;
  DwStreamPoint *points = tracer->lines->points;

  if (!dw_streamlines_have_room (tracer->lines, seed, way, room))
    return;

  dw_streamlines_push (tracer->lines, (DwStreamPoint){ seed, way });

  const Run ahead = advance (tracer, seed, way);
  const int turn = tracer->lines->count;
  const Run behind = advance (tracer, seed, (DwPoint){ -way.x, -way.y });
  const int end = tracer->lines->count;

  dw_streamlines_pop_to (tracer->lines, first);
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
    dw_streamlines_push (
        tracer->lines,
        (DwStreamPoint){ points[i].at, points[i].way, 0.0f, end });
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
  const int end = tracer->lines->points[first].end, count = end - first;

  for (int n = 0; n < count; n++)
    {
      const DwStreamPoint point =
          tracer->lines->points[first + (n + count / 2) % count];
      const DwPoint left = dw_left_of (point.way);
      const DwGaps  gaps =
          dw_streamlines_gaps (tracer->lines, point.at, point.way,
                               DW_OPEN_GAP * tracer->set->spacing, first, end);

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
        for (; seeded < tracer->lines->count;
             seeded = tracer->lines->points[seeded].end)
          {
            if (!dw_job_continues (job, error))
              return FALSE;
            seed_along (tracer, seeded);
          }
      }
  return TRUE;
}

gboolean
dw_streamlines_trace (DwStreamlines *lines, const DwStrokeSet *set,
                      const DwField *field, DwJob *job, GError **error)
{
  const DwBox frame = dw_scene_frame (set->scene);
  Tracer tracer = { set, field, { (float) frame.x, (float) frame.y }, lines };

  if (!dw_streamlines_init (lines, set, error) || !fill (&tracer, job, error))
    return FALSE;
  dw_streamlines_measure (lines);
  return TRUE;
}
