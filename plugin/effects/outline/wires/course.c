/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/wires/course.h"

#define RUN_MEMORY 28 /* runs that the depth is fitted to */
#define AXIS_HYSTERESIS 1.25f

static float
distance_along (const DwCourse *course, const float at[2])
{
  return (at[0] - course->centre[0]) * course->way[0] +
         (at[1] - course->centre[1]) * course->way[1];
}

/* Total least squares. The old direction decides where the points do not. */
static void
fit_direction (DwCourse *course, const GArray *track, int memory)
{
  const float *origin = dw_station_at (track, (int) track->len - 1)->at,
              prior = 4.0f;
  float x = 0, y = 0, n = 0, xx = prior * course->way[0] * course->way[0],
        xy = prior * course->way[0] * course->way[1],
        yy = prior * course->way[1] * course->way[1];

  for (int i = (int) track->len - 1; i >= 0 && n < (float) memory; i--)
    if (dw_station_at (track, i)->is_measured)
      {
        const float dx = dw_station_at (track, i)->at[0] - origin[0],
                    dy = dw_station_at (track, i)->at[1] - origin[1];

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

  *course = (DwCourse){ { origin[0] + x / n, origin[1] + y / n },
                        { sign * cosf (angle), sign * sinf (angle) } };
}

void
dw_course_fit (DwCourse *course, const GArray *track, int memory)
{
  const float prior = 8.0f; /* square pixels; keeps a short dash level */
  float       t = 0, tt = 0, v = 0, tv = 0, origin = NAN;

  fit_direction (course, track, memory);
  for (int i = (int) track->len - 1; i >= 0 && course->n_runs < RUN_MEMORY; i--)
    {
      const DwStation *station = dw_station_at (track, i);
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

DwStation
dw_course_next (const DwCourse *course, const DwStation *last)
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
