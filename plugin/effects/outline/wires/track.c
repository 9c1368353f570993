/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A wire thinner than a pixel is in the depth only where it crosses a pixel's
 * centre, as dashes. The tracker expects it on the line through its last
 * sightings, and coasts across the gaps, guided by the colour if it can. */
#include "config.h"

#include "effects/outline/wires/track.h"

#include "core/scene/geometry.h"

/* Sightings that the course is fitted to: as a rule, and in a tight bend. */
#define MEMORY 14
#define BEND_MEMORY 5

/* Pixels by which a run may miss the course. After a gap, it is a row on. */
#define REACH 1.0f
#define GAP_REACH 1.45f

/* Pixel widths by which a run may miss the expected depth: at once, and more
 * for each pixel of gap. */
#define DEPTH_LEEWAY 12.0f
#define DEPTH_DRIFT 2.0f
#define COVER_LEEWAY 1.5f

/* The longest gap: in dashes, so a wire of a sixth of a pixel; in pixels, for
 * one that shows as dots; and as a share of the picture's height. */
#define GAP_DASHES 5
#define GAP_PIXELS 9
#define GAP_SHARE 0.15f

#define SURE_DASH 3       /* runs in a row, after a long gap or a body */
#define DASHED_BELOW 1.2f /* mean length of runs; a wider rod has no gaps */
#define MAX_SWELLING 1.3f /* pixels of girth; a wider run holds two rods */

/* A ridge counts from this contrast, and this share of that at the dashes. */
#define LEAST_CONTRAST 0.015f
#define CONTRAST_SHARE 0.2f

#define OFF_CENTRE 0.05f /* pixels; only anti-aliasing moves a ridge so far */
#define LONGEST_COVER 60 /* pixels */
#define END_REACH 4 /* pixels that an end runs on to what it nearly touches */
#define PARTNER_REACH 8 /* pixels from a lone dot to the next */

/* What a track needs to count as a rod. */
#define LEAST_LENGTH 7
#define LEAST_SLENDERNESS 5.0f
#define LEAST_DASHES 4 /* if short, and if its gaps are blind */
#define BLIND_SHARE 0.25f
#define CLUTTER_SHARE 0.6f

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

static gboolean
is_in_scene (const DwScene *scene, const DwStation *station)
{
  const float z = dw_scene_depth_of_nearness (scene, station->run.nearness);

  return dw_pixel_exists (scene, station->run.start) && z > 0.0f &&
         !dw_is_sky (z);
}

static DwStation
look (const DwTracker *tracker, DwStation station, const DwCourse *course,
      int gap)
{
  const DwScene *scene = tracker->scene;
  const DwCrack  pixel = station.run.start;
  const float    near = station.at[pixel.axis], nearness = station.run.nearness;
  const gboolean may_dash = course->run_length < DASHED_BELOW;

  if (!is_in_scene (scene, &station))
    return station;

  const DwRun run = dw_run_near (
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

/* What a track shows of its dashes. */
typedef struct
{
  int      count;
  int      length, longest; /* in even steps, as a true dash has */
  gboolean is_antialiased;  /* the colour is, and so can show the gaps */
} Dashes;

static void
count_dash (Dashes *dashes, const GArray *track, int i)
{
  const DwStation *station = dw_station_at (track, i);
  const int        axis = station->run.start.axis;

  if (station->sight != DW_SIGHT_RUN)
    {
      dashes->length = 0;
      return;
    }

  const float middle = dw_run_middle (&station->run);

  dashes->count += dashes->length == 0;
  if (dashes->length >= 2 && middle + dw_run_middle (&station[-2].run) !=
                                 2.0f * dw_run_middle (&station[-1].run))
    dashes->length = 0;
  dashes->length++;
  dashes->longest = MAX (dashes->longest, dashes->length);
  dashes->is_antialiased |= fabsf (station->at[axis] - middle) > OFF_CENTRE;
}

static Dashes
count_dashes (const GArray *track)
{
  Dashes dashes = { 0 };

  for (int i = 0; i < (int) track->len; i++)
    count_dash (&dashes, track, i);
  return dashes;
}

/* The longest stretch in which nothing need show. */
static float
patience_of (const Dashes *dashes, const DwCourse *course)
{
  if (course->run_length >= DASHED_BELOW)
    return END_REACH;
  if (dashes->is_antialiased && dashes->count < 2)
    return GAP_PIXELS;
  return (float) MAX (GAP_PIXELS, GAP_DASHES * dashes->longest);
}

static DwStation
advance (const DwTracker *tracker, const GArray *track, const DwCourse *course,
         int gap)
{
  const DwStation *last = dw_station_at (track, (int) track->len - 1);
  const DwStation  ahead =
      look (tracker, dw_course_next (course, last), course, gap);
  DwCourse bend = *course;

  if (gap > 0 || ahead.sight == DW_SIGHT_RUN)
    return ahead;

  dw_course_fit (&bend, track, BEND_MEMORY);

  const DwStation aside =
      look (tracker, dw_course_next (&bend, last), &bend, gap);

  return aside.sight == DW_SIGHT_RUN ? aside : ahead;
}

/* Cuts a track after the last station that is sure, or just after that at what
 * it runs into. */
static void
trim (const DwTracker *tracker, GArray *track, int n_sure,
      gboolean left_picture)
{
  const int count = (int) track->len;
  int       end = n_sure;

  while (end < count && dw_station_at (track, end)->sight != DW_SIGHT_COVERED)
    end++;
  if (end - n_sure > END_REACH || (end == count && !left_picture))
    end = n_sure - 1;
  for (int i = end + 1; i < count; i++)
    dw_run_flag (tracker, &dw_station_at (track, i)->run, 0, DW_WIRE_TAKEN);
  g_array_set_size (track, MIN (end + 1, count));
}

/* Doubt grows where nothing shows. A whole dash clears that of its gap, which
 * the pixel or two of a crossing wire do not. */
static void
extend (const DwTracker *tracker, GArray *track, DwCourse *course,
        int longest_gap)
{
  static const float doubts[] = { [DW_SIGHT_NOTHING] = 1.0f,
                                  [DW_SIGHT_RIDGE] = -0.5f,
                                  [DW_SIGHT_RUN] = -2.0f * GAP_DASHES };
  Dashes             dashes = count_dashes (track);
  int                n_sure = (int) track->len, gap = 0, covered = 0;
  float              doubt = 0.0f, patience = GAP_PIXELS;
  gboolean           needs_dash = FALSE;

  dw_course_fit (course, track, MEMORY);
  while (gap <= longest_gap && doubt <= patience)
    {
      const DwStation next = advance (tracker, track, course, gap);

      if (!is_in_scene (tracker->scene, &next))
        {
          trim (tracker, track, n_sure, TRUE);
          return;
        }

      g_array_append_val (track, next);
      dw_run_flag (tracker, &next.run, DW_WIRE_TAKEN, 0);
      count_dash (&dashes, track, (int) track->len - 1);
      if (next.is_measured)
        dw_course_fit (course, track, MEMORY);

      gap = next.sight == DW_SIGHT_RUN ? 0 : gap + 1;
      covered = gap == 0 ? 0 : covered + (next.sight == DW_SIGHT_COVERED);
      patience = patience_of (&dashes, course);

      needs_dash = (needs_dash || doubt > GAP_PIXELS || covered >= SURE_DASH) &&
                   dashes.length < MIN (dashes.longest, SURE_DASH);

      /* A long rod may be hidden for longer. */
      if (next.sight == DW_SIGHT_COVERED)
        doubt += patience / (float) CLAMP ((int) track->len - gap, END_REACH,
                                           LONGEST_COVER);
      else if (gap > 0 || !needs_dash)
        doubt = dw_max (doubt + doubts[next.sight], 0.0f);
      if (doubt == 0.0f && covered <= END_REACH)
        n_sure = (int) track->len;
    }
  trim (tracker, track, n_sure, FALSE);
}

static void
reverse (GArray *track, DwCourse *course)
{
  for (int i = 0, j = (int) track->len - 1; i < j; i++, j--)
    {
      const DwStation first = *dw_station_at (track, i);

      *dw_station_at (track, i) = *dw_station_at (track, j);
      *dw_station_at (track, j) = first;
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

/* Whether the surface on one side of a station has a step along the track. */
static gboolean
is_rough_beside (const DwScene *scene, const DwStation *station, int way)
{
  const DwRun  *run = &station->run;
  const DwCrack at =
      dw_crack_along (run->start, way < 0 ? -2 : MAX (run->length, 1) + 1);
  const int dx = at.axis, dy = !at.axis;

  return fabsf (dw_clamped_nearness (scene, at.x - dx, at.y - dy) +
                dw_clamped_nearness (scene, at.x + dx, at.y + dy) -
                2.0f * dw_clamped_nearness (scene, at.x, at.y)) >
         COVER_LEEWAY * dw_pixel_nearness (scene, run->nearness);
}

/* In foliage, slivers of leaves lie end to end, with others all round them. */
static gboolean
is_clutter (const DwScene *scene, const GArray *track)
{
  int upsets = 0;

  for (int i = 0; i < (int) track->len; i++)
    upsets += is_rough_beside (scene, dw_station_at (track, i), -1) ||
              is_rough_beside (scene, dw_station_at (track, i), 1);
  return (float) upsets > CLUTTER_SHARE * (float) track->len;
}

/* Specks line up by chance, and a row of studs has true gaps. */
static gboolean
is_rod (const GArray *track)
{
  const int    count = (int) track->len;
  const Dashes dashes = count_dashes (track);
  int          n_runs = 0, n_blind = 0, n_seen = 0;
  float        girth = 0.0f, low[2] = { INFINITY, INFINITY }, high[2] = { 0 };

  for (int i = 0; i < count; i++)
    {
      const DwStation *station = dw_station_at (track, i);

      n_blind += station->sight == DW_SIGHT_NOTHING;
      n_seen += station->sight >= DW_SIGHT_RIDGE;
      if (station->sight != DW_SIGHT_RUN)
        continue;

      n_runs++;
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
          ((dashes.count >= LEAST_DASHES ||
            (!dashes.is_antialiased && dashes.longest >= LEAST_LENGTH)) &&
           dw_min (high[0] - low[0], high[1] - low[1]) > 0.9f));
}

static gboolean
try_seed (const DwTracker *tracker, const DwRun *run, DwCourse course,
          int longest_gap, GArray *track)
{
  DwCourse        back = course;
  const DwStation first = station_of_run (tracker->scene, *run, course.way);

  g_array_set_size (track, 0);
  g_array_append_val (track, first);
  dw_run_flag (tracker, run, DW_WIRE_TAKEN, 0);
  extend (tracker, track, &course, longest_gap);
  reverse (track, &back);
  extend (tracker, track, &back, longest_gap);
  if (is_rod (track) && !is_clutter (tracker->scene, track))
    return TRUE;

  for (int i = 0; i < (int) track->len; i++)
    dw_run_flag (tracker, &dw_station_at (track, i)->run, 0, DW_WIRE_TAKEN);
  return FALSE;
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

  const float    length = dw_length (way[0], way[1]);
  const DwCourse course = { .way = { way[0] / length, way[1] / length } };
  const int      longest_gap =
      GAP_PIXELS + (int) (GAP_SHARE * dw_scene_frame_height (tracker->scene));

  /* If the gaps are true ones, a long dash is still a rod by itself. */
  if (try_seed (tracker, &seed->run, course, longest_gap, track) ||
      (seed->support >= LEAST_LENGTH &&
       try_seed (tracker, &seed->run, course, 1, track)))
    return TRUE;

  for (int i = 0; i < (int) track->len; i++)
    dw_run_flag (tracker, &dw_station_at (track, i)->run, DW_WIRE_TRIED, 0);
  return FALSE;
}
