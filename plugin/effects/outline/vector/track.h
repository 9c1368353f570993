/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The points that a curve is fitted to. */
#pragma once

#include "effects/outline/plane.h"

typedef struct
{
  DwPoint  at;
  float    tolerance; /* pixels by which the curve may miss it */
  gboolean is_corner;
} DwSample;

typedef struct
{
  DwSample *samples;
  int       count;
  gboolean  is_closed;
} DwTrack;

/* Index `i` wraps round a closed track, and is clamped to an open one. */
static inline DwSample *
dw_track_sample (const DwTrack *track, int i)
{
  const int count = track->count;

  if (i < 0 || i >= count)
    i = track->is_closed ? (i % count + count) % count
                         : CLAMP (i, 0, count - 1);
  return &track->samples[i];
}

static inline DwPoint
dw_track_at (const DwTrack *track, int i)
{
  return dw_track_sample (track, i)->at;
}

/* A corner or an end. */
static inline gboolean
dw_track_is_break (const DwTrack *track, int i)
{
  return dw_track_sample (track, i)->is_corner ||
         (!track->is_closed && (i == 0 || i == track->count - 1));
}

/* The least-squares line through a stretch, and pointing along it. */
DwAxis dw_track_axis (const DwTrack *track, int first, int last);

/* A traced line, with its corners found and made sharp. Free the samples. */
DwTrack dw_track_of_line (const DwLine *line);
