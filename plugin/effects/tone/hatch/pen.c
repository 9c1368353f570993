/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A stroke swells where its neighbours are far, as an engraver's does, and
 * makes up in its body for its pointed ends. So the tone stays even. */
#include "config.h"

#include "effects/tone/hatch/pen.h"

#include "core/memory.h"
#include "effects/common/value-noise.h"

/* A line is cut into pieces from this share of the longest up. The first may be
 * shorter, so that the cuts of neighbours do not line up. */
#define SHORTEST_PIECE 0.6f
#define SHORTEST_END 0.25f
#define LEAST_LONGEST 6.0f /* steps */

#define LEAST_SEGMENTS 4 /* to a stroke, for its two points to show */
#define NIBS_PER_POINT 4 /* at most, given those limits */
#define ROOM_REACH 3     /* points to each side, over which room is averaged */

/* A point's length: in spacings for a steady hand, and at most as a share of
 * the stroke. */
#define TAPER 1.5f
#define FULL_TAPER 6.0f
#define MOST_TAPER 0.35f
#define MOST_SWELLING 1.5f

/* At full unevenness: how far a stroke strays, as a share of the paper between
 * two; how much its pressure differs; and the steps by which it stops short. */
#define FULL_STRAY 0.55f
#define FULL_PRESSURE 0.35f
#define FULL_SHORTFALL 1.5f

/* The limits of the first and the last, as shares of a short stroke. */
#define MOST_SKEW 0.15f
#define MOST_SHORTFALL 0.1f

#define PAGE_EDGE 1.0f /* pixels within which a line runs off the page */

typedef enum
{
  DRAW_LENGTH,
  DRAW_START,
  DRAW_END,
  DRAW_STRAY_START,
  DRAW_STRAY_END,
  DRAW_BOW,
  DRAW_PRESSURE,
} Draw;

typedef struct
{
  const DwStrokeSet   *set;
  DwPenwork           *work;
  const DwStreamPoint *points; /* of the line in hand */
  int                  count;
  int                  stroke;
} Pen;

/* From −1 to 1. */
static float
chance (const Pen *pen, Draw draw)
{
  return dw_lattice_value (pen->stroke, draw, pen->set->salt);
}

static float
chance_between (const Pen *pen, Draw draw, float low, float high)
{
  return dw_mix (low, high, 0.5f + 0.5f * chance (pen, draw));
}

/* `place` counts the line's points. */
static DwStreamPoint
point_at (const Pen *pen, float place)
{
  const int            i = MIN ((int) place, pen->count - 2);
  const DwStreamPoint *from = &pen->points[i], *to = from + 1;
  const float          share = place - (float) i;
  float                room = 0.0f;

  for (int n = 1 - ROOM_REACH; n <= ROOM_REACH; n++)
    room += pen->points[CLAMP (i + n, 0, pen->count - 1)].room;
  return (DwStreamPoint){ dw_between (from->at, to->at, share),
                          dw_between (from->way, to->way, share),
                          room / (2 * ROOM_REACH) };
}

static gboolean
runs_off (const Pen *pen, float place)
{
  const DwScene *scene = pen->set->scene;
  const DwPoint  at = point_at (pen, place).at;

  return dw_min (dw_min (at.x, scene->width - at.x),
                 dw_min (at.y, scene->height - at.y)) < PAGE_EDGE;
}

/* Sets the nibs' places, and the widths that they would have without points. */
static void
lay_course (const Pen *pen, float from, float to, DwNib *nibs, int segments)
{
  const DwStrokeSet *set = pen->set;
  const float        stray =
      set->wobble * FULL_STRAY * (1.0f - set->share) * (1.0f - set->share) *
      dw_min (set->spacing, MOST_SKEW * (to - from) * set->step);
  const float start = chance (pen, DRAW_STRAY_START),
              end = chance (pen, DRAW_STRAY_END);
  const float bow = 2.0f * chance (pen, DRAW_BOW);

  /* A stroke that cannot get thinner must not get thicker either. */
  const float leeway =
      dw_sat (1.0f - set->thinnest / (set->share * set->spacing));
  const float pressure = 1.0f + dw_min (set->wobble * FULL_PRESSURE, leeway) *
                                    chance (pen, DRAW_PRESSURE);

  for (int n = 0; n <= segments; n++)
    {
      const float         t = (float) n / segments;
      const DwStreamPoint point = point_at (pen, dw_mix (from, to, t));
      const float         aside = dw_mix (start, end, t) + bow * t * (1.0f - t);

      nibs[n] =
          (DwNib){ dw_step (point.at, dw_left_of (point.way), stray * aside),
                   set->share * point.room * pressure, pen->stroke };
    }
}

/* The length of stroke that a nib stands for. */
static float
span_of (const DwNib *nibs, int n, int segments)
{
  return 0.5f *
         dw_distance (nibs[MAX (n - 1, 0)].at, nibs[MIN (n + 1, segments)].at);
}

/* How full a stroke is, from 0 at a pointed end to 1. */
static float
fullness (int n, int segments, const gboolean is_pointed[2], float taper)
{
  const float rest =
      1.0f - dw_sat (dw_min (is_pointed[0] ? n : INFINITY,
                             is_pointed[1] ? segments - n : INFINITY) /
                     taper);

  return 1.0f - rest * rest;
}

/* The stroke gets `gain` times the ink that it had. */
static void
point_ends (const DwStrokeSet *set, DwNib *nibs, int segments,
            const gboolean is_pointed[2], float gain)
{
  const float tip = set->is_bilevel ? 1.0f : 0.0f;
  const float taper =
      dw_min (MOST_TAPER * segments,
              dw_mix (TAPER, FULL_TAPER, set->wobble * set->wobble) *
                  set->spacing / set->step);
  float wanted = 0.0f, body = 0.0f;

  for (int n = 0; n <= segments; n++)
    {
      const float span = span_of (nibs, n, segments);
      const float full = fullness (n, segments, is_pointed, taper);

      wanted += span * (gain * nibs[n].width - tip * (1.0f - full));
      body += span * full * nibs[n].width;
    }

  const float swelling = dw_clamp (wanted / body, 1.0f, MOST_SWELLING);

  for (int n = 0; n <= segments; n++)
    nibs[n].width =
        dw_mix (tip, dw_max (swelling * nibs[n].width, set->thinnest),
                fullness (n, segments, is_pointed, taper));
}

static void
draw_stroke (Pen *pen, float from, float to)
{
  const gboolean is_pointed[2] = { !runs_off (pen, from), !runs_off (pen, to) };
  const float    shortfall = pen->set->wobble * pen->set->wobble *
                          dw_min (FULL_SHORTFALL, MOST_SHORTFALL * (to - from));
  const float start =
      from + chance_between (pen, DRAW_START, 0, is_pointed[0] * shortfall);
  const float end =
      to - chance_between (pen, DRAW_END, 0, is_pointed[1] * shortfall);
  const int segments = MAX ((int) ceilf (end - start), LEAST_SEGMENTS);
  DwNib    *nibs = pen->work->nibs + pen->work->count;

  lay_course (pen, start, end, nibs, segments);
  point_ends (pen->set, nibs, segments, is_pointed,
              (to - from) / (end - start));
  pen->work->count += segments + 1;
  pen->stroke++;
}

static void
draw_line (Pen *pen)
{
  const float longest =
      dw_max (pen->set->longest / pen->set->step, LEAST_LONGEST);
  const float last = (float) (pen->count - 1);
  float       from = 0.0f;

  while (last - from > longest)
    {
      const float piece =
          longest * chance_between (pen, DRAW_LENGTH,
                                    from > 0.0f ? SHORTEST_PIECE : SHORTEST_END,
                                    1.0f);
      const float to = dw_min (from + piece, last - SHORTEST_END * longest);

      draw_stroke (pen, from, to);
      from = to;
    }
  draw_stroke (pen, from, last);
}

gboolean
dw_pen_draw (DwPenwork *work, const DwStrokeSet *set,
             const DwStreamlines *lines, GError **error)
{
  Pen pen = { set, work };

  work->nibs = dw_alloc ((size_t) lines->count + 1,
                         NIBS_PER_POINT * sizeof (DwNib), error);
  if (!work->nibs)
    return FALSE;

  for (int first = 0; first < lines->count; first += pen.count)
    {
      pen.points = lines->points + first;
      pen.count = pen.points->end - first;
      draw_line (&pen);
    }
  return TRUE;
}
