/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/inker/along.h"

#define TANGENT_POINTS 3 /* to each side, past a stair of pixels */
#define HEADING_POINTS 6
#define MAX_RANK_RADIUS 64.0f /* bounds the time of dilating and eroding */

/* The radius of an eased step: this many points, and widths. */
#define EASE_POINTS 3.0f
#define EASE_WIDTHS 1.5f

float
dw_line_length (const DwLine *line)
{
  float length = 0.0f;

  for (int i = 0; i < dw_line_count (line); i++)
    length += dw_point_distance (dw_line_point (line, i),
                                 dw_line_point (line, i + 1));
  return length;
}

float
dw_line_mean_width (const DwLine *line)
{
  float sum = 0.0f;

  for (int i = 0; i < dw_line_count (line); i++)
    sum += dw_line_point (line, i)->width;
  return sum / (float) dw_line_count (line);
}

static DwPoint
direction (const DwLine *line, int from, int to)
{
  const DwLinePoint *a = dw_line_point (line, from),
                    *b = dw_line_point (line, to);
  const float length = dw_max (dw_point_distance (a, b), 1e-6f);

  return (DwPoint){ (b->x - a->x) / length, (b->y - a->y) / length };
}

DwPoint
dw_line_tangent (const DwLine *line, int index)
{
  const int reach = CLAMP (dw_line_count (line) / 4, 1, TANGENT_POINTS);

  return direction (line, index - reach, index + reach);
}

DwPoint
dw_line_heading (const DwLine *line, int which)
{
  const int end = dw_end_index (line, which);

  return direction (line, end + (which ? -HEADING_POINTS : HEADING_POINTS),
                    end);
}

/* A window goes at most once round a closed line. */
static int
whole_radius (const DwLine *line, float radius)
{
  const int count = dw_line_count (line);

  return (int) dw_clamp (radius + 0.5f, 0.0f,
                         (float) (line->is_closed ? (count - 1) / 2 : count));
}

/* A copy with `reach` more at each end: wrapped, or else `beyond`. */
static float *
pad (const float *profile, const DwLine *line, int reach, float beyond)
{
  const int count = dw_line_count (line);
  float    *padded = g_new0 (float, count + 2 * reach);

  for (int i = -reach; i < count + reach; i++)
    padded[i + reach] = i >= 0 && i < count ? profile[i]
                        : line->is_closed
                            ? profile[i < 0 ? i + count : i - count]
                            : beyond;
  return padded;
}

void
dw_profile_blur (float *profile, const DwLine *line, float radius)
{
  const int count = dw_line_count (line), reach = whole_radius (line, radius);
  g_autofree float *padded = pad (profile, line, reach, 0.0f);
  double            sum = 0.0;

  for (int i = 0; i < 2 * reach; i++)
    sum += padded[i];
  for (int i = 0; i < count; i++)
    {
      const int n = line->is_closed
                        ? 2 * reach + 1
                        : MIN (i, reach) + 1 + MIN (count - 1 - i, reach);

      sum += padded[i + 2 * reach];
      profile[i] = (float) (sum / n);
      sum -= padded[i];
    }
}

/* The greatest of the values times `sign`. */
static void
take_extreme (float *profile, const DwLine *line, float radius, float sign)
{
  const int reach = whole_radius (line, dw_min (radius, MAX_RANK_RADIUS));
  const int count = dw_line_count (line);
  g_autofree float *padded = pad (profile, line, reach, -sign * INFINITY);
  const int         length = 2 * reach + 1;
  int               span = 1;

  /* Each becomes the extreme of `span` from itself on, and that doubles. */
  for (; 2 * span <= length; span *= 2)
    for (int i = 0; i + span < count + 2 * reach; i++)
      padded[i] = sign * dw_max (sign * padded[i], sign * padded[i + span]);
  for (int i = 0; i < count; i++)
    profile[i] =
        sign * dw_max (sign * padded[i], sign * padded[i + length - span]);
}

void
dw_profile_dilate (float *profile, const DwLine *line, float radius)
{
  take_extreme (profile, line, radius, 1.0f);
}

void
dw_profile_erode (float *profile, const DwLine *line, float radius)
{
  take_extreme (profile, line, radius, -1.0f);
}

void
dw_profile_vote (float *profile, const DwLine *line, float radius)
{
  dw_profile_blur (profile, line, radius);
  for (int i = 0; i < dw_line_count (line); i++)
    profile[i] = profile[i] >= 0.5f ? 1.0f : 0.0f;
}

void
dw_profile_ease (float *profile, const DwLine *line)
{
  const float radius = EASE_POINTS + EASE_WIDTHS * dw_line_mean_width (line);

  dw_profile_blur (profile, line, radius);
  dw_profile_blur (profile, line, radius);
}
