/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Corners are peaks of the k-cosine measure (Rosenfeld and Johnston, "Angle
 * Detection on Digital Curves", 1973). */
#include "config.h"

#include "effects/outline/vector/track.h"

/* Pixels. What is left of the stairs lies within this, and is not followed. */
#define TOLERANCE 0.45f

/* Lines hook where they meet, so points by an end or a corner count less. */
#define HOOK_POINTS 6
#define HOOK_TOLERANCE 1.0f

/* A stair: a sidestep of about a pixel between two parallel treads. */
#define RISER_POINTS 4
#define TREAD_POINTS 4
#define LEAST_STAIR 0.6f /* pixels */
#define MOST_STAIR 1.75f
#define PARALLEL 0.25f /* radians between the treads */
#define RAMP_POINTS 16 /* to each side, that a stair is spread over */

#define ARM 3         /* points to each side that measure a turn */
#define SIDE_POINTS 6 /* that give a corner's side its direction */
#define END_POINTS 2  /* that cannot be corners */
#define FILLET_POINTS 7
#define MAX_MITRE 1.25f /* pixels that a corner moves to become sharp */

/* Radians. Between these, a corner is told from a tight curve by how little
 * the line turns before and after it, as a share of its own turn. */
#define LEAST_TURN 0.5f
#define SURE_TURN 1.15f
#define MOST_TURN_BESIDE 0.4f

DwAxis
dw_track_axis (const DwTrack *track, int first, int last)
{
  const DwPoint origin = dw_track_at (track, first);
  double        total = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;

  for (int i = first; i <= last; i++)
    {
      const DwSample *sample = dw_track_sample (track, i);
      const DwPoint   at = dw_way (origin, sample->at);
      const double    weight = 1.0f / (sample->tolerance * sample->tolerance);

      total += weight;
      x += weight * at.x;
      y += weight * at.y;
      xx += weight * at.x * at.x;
      xy += weight * at.x * at.y;
      yy += weight * at.y * at.y;
    }

  const double  angle = 0.5 * atan2 (2.0 * (xy - x * y / total),
                                     xx - yy - (x * x - y * y) / total);
  const DwPoint way = { (float) cos (angle), (float) sin (angle) };
  const float   sense = copysignf (
        1.0f, dw_dot (way, dw_way (origin, dw_track_at (track, last))));

  return (DwAxis){ { origin.x + (float) (x / total),
                     origin.y + (float) (y / total) },
                   { sense * way.x, sense * way.y } };
}

/* Spreads the sidesteps of the riser that starts at `first` along `way`. */
static void
make_ramp (const DwTrack *track, int first, DwPoint way)
{
  const int     middle = first + RISER_POINTS / 2;
  const DwPoint left = dw_left_of (way), origin = dw_track_at (track, middle);
  const int     room = track->is_closed ? track->count / 2
                                        : MIN (middle, track->count - 1 - middle);
  float         rises[RISER_POINTS];
  int           reach = RISER_POINTS / 2;

  for (int i = 0; i < RISER_POINTS; i++)
    rises[i] = dw_dot (left, dw_way (dw_track_at (track, first + i),
                                     dw_track_at (track, first + i + 1)));

  /* It stops short of a corner. */
  while (reach < MIN (room, RAMP_POINTS) &&
         fabsf (dw_dot (left,
                        dw_way (origin, dw_track_at (track, middle - reach)))) <
             2.0f * MOST_STAIR &&
         fabsf (dw_dot (left,
                        dw_way (origin, dw_track_at (track, middle + reach)))) <
             2.0f * MOST_STAIR)
    reach++;

  for (int i = middle - reach; i <= middle + reach; i++)
    {
      const float ramp = (float) (i - middle + reach) / (float) (2 * reach);
      DwSample   *sample = dw_track_sample (track, i);

      for (int j = 0; j < RISER_POINTS; j++)
        sample->at = dw_step (sample->at, left,
                              rises[j] * (ramp - (float) (i > first + j)));
    }
}

/* The height of the stair whose riser starts at `first`, or 0. */
static float
measure_stair (const DwTrack *track, int first, DwPoint *way)
{
  const int last = first + RISER_POINTS;

  if (!track->is_closed &&
      (first < TREAD_POINTS || last + TREAD_POINTS >= track->count))
    return 0.0f;

  const DwPoint foot = dw_track_at (track, first),
                top = dw_track_at (track, last);
  const DwPoint before = dw_heading (dw_track_at (track, first - TREAD_POINTS),
                                     foot),
                after =
                    dw_heading (top, dw_track_at (track, last + TREAD_POINTS));

  *way = dw_heading ((DwPoint){ 0 }, dw_step (before, after, 1.0f));
  return dw_distance (before, after) < PARALLEL
             ? fabsf (dw_cross (*way, dw_way (foot, top)))
             : 0.0f;
}

/* The finders leave one where a shallow line passes from one row of pixels to
 * the next, and they cannot tell how. Enlarged, it would be a kink. */
static void
level_stairs (const DwTrack *track)
{
  for (int i = 0; i < track->count; i++)
    {
      DwPoint     way = { 0 }, next_way;
      const float height = measure_stair (track, i, &way);

      if (height > LEAST_STAIR && height < MOST_STAIR &&
          height >= measure_stair (track, i + 1, &next_way))
        make_ramp (track, i, way);
    }
}

static float
turn_at (const DwTrack *track, const float *turns, int i)
{
  return turns[dw_track_sample (track, i) - track->samples];
}

static gboolean
is_corner (const DwTrack *track, const float *turns, int i)
{
  const float turn = fabsf (turns[i]);

  if (turn < LEAST_TURN)
    return FALSE;
  for (int j = 1; j < ARM; j++)
    if (fabsf (turn_at (track, turns, i - j)) > turn ||
        fabsf (turn_at (track, turns, i + j)) > turn ||
        dw_track_sample (track, i - j)->is_corner ||
        dw_track_sample (track, i + j)->is_corner)
      return FALSE;

  return turn > SURE_TURN ||
         (turn_at (track, turns, i - ARM) + turn_at (track, turns, i + ARM)) /
                 turns[i] <
             MOST_TURN_BESIDE;
}

static void
find_corners (const DwTrack *track)
{
  const int         margin = track->is_closed ? 0 : END_POINTS;
  g_autofree float *turns = g_new0 (float, track->count);

  for (int i = margin; i < track->count - margin; i++)
    turns[i] =
        dw_angle (dw_way (dw_track_at (track, i - ARM), track->samples[i].at),
                  dw_way (track->samples[i].at, dw_track_at (track, i + ARM)));
  for (int i = margin; i < track->count - margin; i++)
    track->samples[i].is_corner = is_corner (track, turns, i);

  /* On pixels, a small fillet looks like two blunt corners. */
  for (int i = margin; i < track->count - margin; i++)
    for (int j = i + 1; j <= i + FILLET_POINTS && track->samples[i].is_corner;
         j++)
      if (dw_track_sample (track, j)->is_corner &&
          turns[i] * turn_at (track, turns, j) > 0.0f &&
          dw_max (fabsf (turns[i]), fabsf (turn_at (track, turns, j))) <
              SURE_TURN)
        track->samples[i].is_corner = dw_track_sample (track, j)->is_corner =
            FALSE;
}

/* The line along one side of a corner: `sense` is −1 before it, and 1 after. */
static DwAxis
side_of (const DwTrack *track, int corner, int sense)
{
  int reach = 2;

  while (reach < SIDE_POINTS &&
         !dw_track_sample (track, corner + sense * (reach + 1))->is_corner)
    reach++;
  return dw_track_axis (track, MIN (corner + sense, corner + sense * reach),
                        MAX (corner + sense, corner + sense * reach));
}

/* Tracing cuts every corner off. */
static void
sharpen_corner (const DwTrack *track, int corner)
{
  dw_axes_meet (side_of (track, corner, -1), side_of (track, corner, 1),
                MAX_MITRE, &track->samples[corner].at);
}

static void
loosen_around (const DwTrack *track, int index)
{
  for (int i = 1 - HOOK_POINTS; i < HOOK_POINTS; i++)
    {
      DwSample *sample = dw_track_sample (track, index + i);

      sample->tolerance =
          dw_max (sample->tolerance, dw_mix (HOOK_TOLERANCE, TOLERANCE,
                                             (float) ABS (i) / HOOK_POINTS));
    }
}

DwTrack
dw_track_of_line (const DwLine *line)
{
  const int     count = dw_line_count (line);
  const DwTrack track = { g_new0 (DwSample, count), count, line->is_closed };

  for (int i = 0; i < count; i++)
    track.samples[i] = (DwSample){ dw_line_at (line, i), TOLERANCE };

  level_stairs (&track);
  find_corners (&track);
  for (int i = 0; i < count; i++)
    {
      if (track.samples[i].is_corner)
        sharpen_corner (&track, i);
      if (dw_track_is_break (&track, i))
        loosen_around (&track, i);
    }
  return track;
}
