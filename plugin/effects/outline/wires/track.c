/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A wire thinner than a pixel is in the depth only where it crosses a pixel's
 * centre, as dashes. The tracker expects it on the line through its last
 * sightings, and coasts across the gaps, guided by the colour if it can. */
#include "config.h"

#include "effects/outline/wires/track.h"

#define MEMORY 14 /* sightings that the course is fitted to */

/* Pixels by which a run may miss the course. After a gap, it is a row on. */
#define REACH 1.0f
#define GAP_REACH 1.45f

/* Pixel widths by which a run may miss the expected depth: at once, and more
 * for each pixel of gap. */
#define DEPTH_LEEWAY 12.0f
#define DEPTH_DRIFT 2.0f
#define COVER_LEEWAY 3.0f

/* The longest gap: in dashes, so a wire of a sixth of a pixel; in pixels, for
 * one that shows as dots; and as a share of the picture's height. */
#define GAP_DASHES 5
#define GAP_PIXELS 9
#define GAP_SHARE 0.15f

#define DASHED_BELOW 1.2f /* mean length of runs; a wider rod has no gaps */
#define MAX_SWELLING 1.3f /* pixels of girth; a wider run holds two rods */
#define AXIS_HYSTERESIS 1.25f

/* A ridge counts from this contrast, and this share of that at the dashes. */
#define LEAST_CONTRAST 0.015f
#define CONTRAST_SHARE 0.2f

#define END_REACH 4 /* pixels that an end runs on to what it nearly touches */
#define PARTNER_REACH 8 /* pixels from a lone dot to the next */

/* What a track needs to count as a rod. */
#define LEAST_LENGTH 7
#define LEAST_SLENDERNESS 5.0f
#define LEAST_DASHES \
  4 /* and two rows between its ends, if its gaps are blind */
#define BLIND_SHARE 0.25f

typedef struct
{
  float centre[2], way[2];
  float nearness, receding; /* at the centre, and for each pixel on */
  float run_length, girth, contrast;
  int   n_runs;
} Course;

static DwStation *
station_at (const GArray *track, int i)
{
  return &g_array_index (track, DwStation, i);
}

void
dw_run_flag (const DwTracker *tracker, const DwRun *run, guint set, guint clear)
{
  for (int i = 0; i < run->length; i++)
    {
      guint8 *flags =
          &tracker->flags[dw_crack_pixel (tracker->scene, run->start, i)];

      *flags = (*flags & ~clear) | set;
    }
}

static gboolean
all_have (const DwTracker *tracker, const DwRun *run, guint flags)
{
  for (int i = 0; i < run->length; i++)
    if (!(tracker->flags[dw_crack_pixel (tracker->scene, run->start, i)] &
          flags))
      return FALSE;
  return TRUE;
}

gboolean
dw_covers_rod (const DwScene *scene, size_t pixel, float nearness)
{
  return dw_scene_nearness (scene, scene->depth[pixel]) >
         nearness - COVER_LEEWAY * dw_pixel_nearness (scene, nearness);
}

static float
distance_along (const Course *course, const float at[2])
{
  return (at[0] - course->centre[0]) * course->way[0] +
         (at[1] - course->centre[1]) * course->way[1];
}

/* Total least squares. The old direction decides where the points do not. */
static void
fit_direction (const GArray *track, Course *course)
{
  const float *origin = station_at (track, (int) track->len - 1)->at,
              prior = 4.0f;
  float x = 0, y = 0, n = 0, xx = prior * course->way[0] * course->way[0],
        xy = prior * course->way[0] * course->way[1],
        yy = prior * course->way[1] * course->way[1];

  for (int i = (int) track->len - 1; i >= 0 && n < MEMORY; i--)
    if (station_at (track, i)->is_measured)
      {
        const float dx = station_at (track, i)->at[0] - origin[0],
                    dy = station_at (track, i)->at[1] - origin[1];

        x += dx;
        y += dy;
        xx += dx * dx;
        xy += dx * dy;
        yy += dy * dy;
        n++;
      }

  const float angle =
      0.5f * atan2f (2.0f * (xy - x * y / n), xx - yy - (x * x - y * y) / n);
  const float sign = copysignf (1.0f, cosf (angle) * course->way[0] +
                                          sinf (angle) * course->way[1]);

  *course = (Course){ { origin[0] + x / n, origin[1] + y / n },
                      { sign * cosf (angle), sign * sinf (angle) } };
}

static void
fit_course (const GArray *track, Course *course)
{
  const float prior = 8.0f; /* square pixels; keeps a short dash level */
  float       t = 0, tt = 0, v = 0, tv = 0, origin = NAN;

  fit_direction (track, course);
  for (int i = (int) track->len - 1; i >= 0 && course->n_runs < 2 * MEMORY; i--)
    {
      const DwStation *station = station_at (track, i);
      const float      along = distance_along (course, station->at);

      if (station->sight != DW_SIGHT_RUN)
        continue;

      origin = isnan (origin) ? station->run.nearness : origin;
      t += along;
      tt += along * along;
      v += station->run.nearness - origin;
      tv += along * (station->run.nearness - origin);
      course->run_length += (float) station->run.length;
      course->girth += station->girth;
      course->contrast += station->contrast;
      course->n_runs++;
    }

  const float n = (float) course->n_runs;

  course->receding = (tv - t * v / n) / (dw_max (tt - t * t / n, 0.0f) + prior);
  course->nearness = origin + (v - course->receding * t) / n;
  course->run_length /= n;
  course->girth /= n;
  course->contrast /= n;
}

static DwStation
station_of_run (const DwScene *scene, DwRun run, const float way[2])
{
  const int     axis = run.start.axis;
  const float   middle = dw_run_middle (&run);
  const DwRidge ridge = dw_ridge_near (scene, run.start, middle);
  DwStation     station = { { (float) run.start.x + 0.5f,
                              (float) run.start.y + 0.5f },
                            TRUE,
                            DW_SIGHT_RUN,
                            run,
                            (float) run.length * fabsf (way[!axis]),
                            ridge.contrast };

  station.at[axis] = run.length == 1 && ridge.contrast > LEAST_CONTRAST &&
                             fabsf (ridge.at - middle) < 0.5f
                         ? ridge.at
                         : middle;
  return station;
}

/* Where the course meets the next row or column after a station. */
static DwStation
expect_after (const DwStation *last, const Course *course)
{
  int axis = last->run.start.axis;

  if (fabsf (course->way[axis]) > AXIS_HYSTERESIS * fabsf (course->way[!axis]))
    axis = !axis;

  DwStation next = { 0 };

  next.at[!axis] =
      floorf (last->at[!axis] + copysignf (1.0f, course->way[!axis])) + 0.5f;
  next.at[axis] =
      course->centre[axis] + (next.at[!axis] - course->centre[!axis]) *
                                 course->way[axis] / course->way[!axis];
  next.run.start =
      (DwCrack){ (int) floorf (next.at[0]), (int) floorf (next.at[1]), axis };
  next.run.nearness =
      course->nearness + course->receding * distance_along (course, next.at);
  return next;
}

static DwStation
look (const DwTracker *tracker, DwStation station, const Course *course,
      int gap)
{
  const DwScene *scene = tracker->scene;
  const DwCrack  pixel = station.run.start;
  const float    near = station.at[pixel.axis], nearness = station.run.nearness;
  const gboolean may_dash = course->run_length < DASHED_BELOW;
  const DwRun    run = dw_run_near (
         scene, pixel,
         (DwExpected){ near, gap > 0 || course->n_runs < 3 ? GAP_REACH : REACH,
                       nearness,
                       dw_pixel_nearness (scene, nearness) *
                           (DEPTH_LEEWAY + DEPTH_DRIFT * (float) gap) },
         tracker->share);

  if (run.length > 0 && !all_have (tracker, &run, DW_WIRE_TAKEN) &&
      (float) run.length * fabsf (course->way[!pixel.axis]) <
          course->girth + MAX_SWELLING)
    return station_of_run (scene, run, course->way);

  if (run.length > 0 ||
      dw_covers_rod (scene, dw_crack_pixel (scene, pixel, 0), nearness))
    {
      station.sight = DW_SIGHT_COVERED;
      return station;
    }

  const DwRidge ridge = dw_ridge_near (scene, pixel, near);

  if (may_dash && ridge.contrast > dw_max (LEAST_CONTRAST,
                                           CONTRAST_SHARE * course->contrast))
    {
      station.sight = DW_SIGHT_RIDGE;
      station.is_measured = fabsf (ridge.at - near) < 0.7f;
      station.at[pixel.axis] = station.is_measured ? ridge.at : near;
    }
  return station;
}

static int
longest_dash (const GArray *track)
{
  int longest = 0;

  for (int i = 0, length = 0; i < (int) track->len; i++)
    {
      length = station_at (track, i)->sight == DW_SIGHT_RUN ? length + 1 : 0;
      longest = MAX (longest, length);
    }
  return longest;
}

/* Cuts a track after the last station that is sure, or just after that at what
 * it runs into. */
static void
trim (GArray *track, int n_sure, gboolean left_picture)
{
  const int count = (int) track->len;
  int       end = n_sure;

  while (end < count && station_at (track, end)->sight != DW_SIGHT_COVERED)
    end++;
  if (end - n_sure > END_REACH || (end == count && !left_picture))
    end = n_sure - 1;
  g_array_set_size (track, MIN (end + 1, count));
}

static gboolean
is_in_scene (const DwScene *scene, const DwStation *station)
{
  const float z = dw_scene_depth_of_nearness (scene, station->run.nearness);

  return dw_pixel_exists (scene, station->run.start) && z > 0.0f &&
         !dw_is_sky (z);
}

/* Doubt grows where nothing shows. A whole dash clears that of its gap, which
 * the pixel or two of a crossing wire do not. */
static void
extend (const DwTracker *tracker, GArray *track, Course *course)
{
  static const float doubts[] = { [DW_SIGHT_NOTHING] = 1.0f,
                                  [DW_SIGHT_RIDGE] = -0.5f,
                                  [DW_SIGHT_RUN] = -2.0f * GAP_DASHES };
  const int          longest_gap =
      GAP_PIXELS + (int) (GAP_SHARE * dw_scene_frame_height (tracker->scene));
  int   n_sure = (int) track->len, gap = 0, covered = 0, dash = 0;
  int   longest = longest_dash (track);
  float doubt = 0.0f, patience = GAP_PIXELS;

  for (gboolean is_stale = TRUE; gap <= longest_gap && doubt <= patience;)
    {
      if (is_stale)
        fit_course (track, course);

      DwStation next =
          expect_after (station_at (track, (int) track->len - 1), course);

      if (!is_in_scene (tracker->scene, &next))
        {
          trim (track, n_sure, TRUE);
          return;
        }

      next = look (tracker, next, course, gap);
      g_array_append_val (track, next);
      dw_run_flag (tracker, &next.run, DW_WIRE_TAKEN, 0);
      is_stale = next.is_measured;
      dash = next.sight == DW_SIGHT_RUN ? dash + 1 : 0;
      longest = MAX (longest, dash);
      gap = dash > 0 ? 0 : gap + 1;
      covered = dash > 0 ? 0 : covered + (next.sight == DW_SIGHT_COVERED);
      patience = course->run_length < DASHED_BELOW
                     ? (float) MAX (GAP_PIXELS, GAP_DASHES * longest)
                     : END_REACH;

      if (next.sight == DW_SIGHT_COVERED)
        doubt += patience / (float) CLAMP ((int) track->len - gap, END_REACH,
                                           longest_gap / 2);
      else
        doubt = dw_max (doubt + doubts[next.sight], 0.0f);
      if (doubt == 0.0f && covered <= END_REACH)
        n_sure = (int) track->len;
    }
  trim (track, n_sure, FALSE);
}

static void
reverse (GArray *track, Course *course)
{
  for (int i = 0, j = (int) track->len - 1; i < j; i++, j--)
    {
      const DwStation first = *station_at (track, i);

      *station_at (track, i) = *station_at (track, j);
      *station_at (track, j) = first;
    }
  course->way[0] = -course->way[0];
  course->way[1] = -course->way[1];
}

/* The way from a lone dot to the nearest other one at its depth. */
static gboolean
find_partner (const DwTracker *tracker, const DwRun *dot, float way[2])
{
  const DwScene *scene = tracker->scene;
  const float    leeway = dw_pixel_nearness (scene, dot->nearness) *
                       (DEPTH_LEEWAY + DEPTH_DRIFT * PARTNER_REACH);
  int nearest = PARTNER_REACH * PARTNER_REACH;

  for (int dy = -PARTNER_REACH; dy <= PARTNER_REACH; dy++)
    for (int dx = -PARTNER_REACH; dx <= PARTNER_REACH; dx++)
      {
        const DwCrack at = { dot->start.x + dx, dot->start.y + dy,
                             abs (dx) > abs (dy) };

        if (at.axis != dot->start.axis || dx * dx + dy * dy < 4 ||
            dx * dx + dy * dy >= nearest)
          continue;

        const DwRun run = dw_run_at (scene, at, tracker->share);

        if (run.length == 1 && fabsf (run.nearness - dot->nearness) < leeway &&
            !all_have (tracker, &run, DW_WIRE_TAKEN))
          {
            nearest = dx * dx + dy * dy;
            way[0] = (float) dx;
            way[1] = (float) dy;
          }
      }
  return nearest < PARTNER_REACH * PARTNER_REACH;
}

/* Specks of foliage line up by chance, and a row of studs has true gaps. */
static gboolean
is_rod (const GArray *track)
{
  const int count = (int) track->len;
  int       n_runs = 0, n_dashes = 0, n_blind = 0, n_seen = 0;
  float     girth = 0.0f, low[2] = { INFINITY, INFINITY }, high[2] = { 0 };

  for (int i = 0; i < count; i++)
    {
      const DwStation *station = station_at (track, i);

      n_blind += station->sight == DW_SIGHT_NOTHING;
      n_seen += station->sight >= DW_SIGHT_RIDGE;
      if (station->sight != DW_SIGHT_RUN)
        continue;

      n_runs++;
      n_dashes += i == 0 || station[-1].sight != DW_SIGHT_RUN;
      girth += station->girth;
      for (int axis = 0; axis < 2; axis++)
        {
          low[axis] = dw_min (low[axis], station->at[axis]);
          high[axis] = dw_max (high[axis], station->at[axis]);
        }
    }

  return n_runs >= 3 && n_seen + n_blind >= LEAST_LENGTH &&
         2 * (n_seen + n_blind) > count &&
         (float) count > LEAST_SLENDERNESS * girth / (float) n_runs &&
         ((float) n_blind <= BLIND_SHARE * (float) count ||
          (n_dashes >= LEAST_DASHES &&
           dw_min (high[0] - low[0], high[1] - low[1]) > 1.5f));
}

gboolean
dw_track_rod (const DwTracker *tracker, const DwSeed *seed, GArray *track)
{
  const int axis = seed->run.start.axis;
  float     way[2];

  way[axis] = seed->slope;
  way[!axis] = 1.0f;
  if (all_have (tracker, &seed->run, DW_WIRE_TAKEN | DW_WIRE_TRIED) ||
      (seed->support == 1 &&
       (seed->run.length > 1 || !find_partner (tracker, &seed->run, way))))
    return FALSE;

  const float     length = dw_length (way[0], way[1]);
  Course          course = { .way = { way[0] / length, way[1] / length } };
  Course          back = course;
  const DwStation first =
      station_of_run (tracker->scene, seed->run, course.way);

  g_array_set_size (track, 0);
  g_array_append_val (track, first);
  dw_run_flag (tracker, &seed->run, DW_WIRE_TAKEN, 0);
  extend (tracker, track, &course);
  reverse (track, &back);
  extend (tracker, track, &back);
  if (is_rod (track))
    return TRUE;

  for (int i = 0; i < (int) track->len; i++)
    dw_run_flag (tracker, &station_at (track, i)->run, DW_WIRE_TRIED,
                 DW_WIRE_TAKEN);
  return FALSE;
}
