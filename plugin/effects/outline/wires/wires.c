/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From tracks to lines: which part of a rod is a wire, and where its middle
 * runs. */
#include "config.h"

#include "effects/outline/wires/wires.h"

#include <string.h>

#include "core/memory.h"
#include "effects/outline/find/curves.h"
#include "effects/outline/wires/erase.h"
#include "effects/outline/wires/joints.h"
#include "effects/outline/wires/rods.h"
#include "effects/outline/wires/footprint.h"

#define WIDEST_WIRE 2.7f /* pixels; a wider rod has room for two contours */
#define WIDEST_PLAIN_ROD 4.5f /* and a wider one for lines between them */

/* Whole pixels measure a girth poorly. A rod that changes by less than this
 * keeps one girth, and no part is shorter than this. */
#define LEAST_WIDENING 0.8f
#define SHORTEST_PART 12

#define RING_GAP 2.5f  /* pixels between the ends of a closed track */
#define FOOT 4         /* pixels at the end of a rod that keep their lines */
#define FORK_LENGTH 24 /* pixels */

/* Pixels by which the middle may be off: where it was seen, and in a gap. */
#define TOLERANCE 0.42f
#define GAP_TOLERANCE 1.0f

/* Of a line's points, so many in a row may be covered and still be drawn. */
#define OVERLAP 1

/* Pixel widths in depth: a wire this near a surface is fixed in it. */
#define SUNK 2.0f

/* A wire has a seed at about every other point, and each point is kept twice.
 */
#define BYTES_PER_SEED (4 * sizeof (DwLinePoint))

typedef struct
{
  DwFootprint footprint;
  DwWires    *wires;
  GArray     *traced; /* DwLine */
  DwLineKind  kind;
} Tracing;

typedef struct
{
  DwStation *stations;
  int        count;
} Span;

/* Girth as a + b·index, by least squares. Gaps count as 0. */
static void
fit_girth (Span rod, float *a, float *b)
{
  double n = 0, t = 0, tt = 0, g = 0, tg = 0;

  for (int i = 0; i < rod.count; i++)
    if (rod.stations[i].sight != DW_SIGHT_COVERED)
      {
        n++;
        t += i;
        tt += (double) i * i;
        g += rod.stations[i].girth;
        tg += i * (double) rod.stations[i].girth;
      }

  *b = (float) ((tg - t * g / n) / (tt - t * t / n));
  if (fabsf (*b) * (float) rod.count < LEAST_WIDENING)
    *b = 0.0f;
  *a = (float) ((g - *b * t) / n);
}

/* Between two runs, the places that were only expected and the depth. */
static void
interpolate_gaps (Span rod)
{
  for (int i = 0, seen = -1, hit = -1; i < rod.count; i++)
    {
      DwStation *to = &rod.stations[i];

      for (int j = seen + 1; to->is_measured && seen >= 0 && j < i; j++)
        for (int axis = 0; axis < 2; axis++)
          rod.stations[j].at[axis] =
              dw_mix (rod.stations[seen].at[axis], to->at[axis],
                      (float) (j - seen) / (float) (i - seen));
      for (int j = hit + 1; to->sight == DW_SIGHT_RUN && hit >= 0 && j < i; j++)
        rod.stations[j].run.nearness =
            dw_mix (rod.stations[hit].run.nearness, to->run.nearness,
                    (float) (j - hit) / (float) (i - hit));
      seen = to->is_measured ? i : seen;
      hit = to->sight == DW_SIGHT_RUN ? i : hit;
    }
}

static gboolean
is_ring (Span rod)
{
  const float *first = rod.stations[0].at,
              *last = rod.stations[rod.count - 1].at;

  return rod.count > SHORTEST_PART &&
         dw_length (last[0] - first[0], last[1] - first[1]) < RING_GAP;
}

static void
smooth (Span rod)
{
  g_autofree DwCurvePoint *points = g_new (DwCurvePoint, (guint) rod.count);

  for (int i = 0; i < rod.count; i++)
    points[i] = (DwCurvePoint){ .crack = rod.stations[i].run.start,
                                .x = rod.stations[i].at[0],
                                .y = rod.stations[i].at[1],
                                .tolerance = rod.stations[i].is_measured
                                                 ? TOLERANCE
                                                 : GAP_TOLERANCE };
  dw_curve_smooth (&(DwCurve){ points, rod.count, is_ring (rod) });
  for (int i = 0; i < rod.count; i++)
    {
      rod.stations[i].at[0] = points[i].x;
      rod.stations[i].at[1] = points[i].y;
    }
}

static void
add_fork (const Tracing *tracing, Span rod, int at, int way)
{
  const DwStation
      *from = &rod.stations[at],
      *to = &rod.stations[CLAMP (at + way * FORK_LENGTH, 0, rod.count - 1)];
  const float  dx = to->at[0] - from->at[0], dy = to->at[1] - from->at[1];
  const float  length = dw_max (dw_length (dx, dy), 1.0f);
  const DwFork fork = { from->at[0], from->at[1], dx / length,
                        dy / length, length,      from->run.nearness };

  g_array_append_val (tracing->wires->forks, fork);
}

/* Its points name a pixel whose depth, colour and IDs are the wire's. */
static DwLine
make_line (const DwScene *scene, Span wire, DwLineKind kind)
{
  DwLine           line = dw_line_new (wire.count);
  const DwStation *hit = wire.stations;

  while (hit < wire.stations + wire.count - 1 && hit->sight != DW_SIGHT_RUN)
    hit++;
  for (const DwStation *station = wire.stations;
       station < wire.stations + wire.count; station++)
    {
      hit = station->sight == DW_SIGHT_RUN ? station : hit;

      const guint32 pixel =
          dw_crack_pixel (scene, hit->run.start, hit->run.length / 2);
      const DwLinePoint point = { station->at[0],
                                  station->at[1],
                                  kind,
                                  1.0f,
                                  dw_scene_depth_of_nearness (
                                      scene, station->run.nearness),
                                  INFINITY,
                                  .pixels = { pixel, pixel } };

      g_array_append_val (line.points, point);
    }
  return line;
}

static void
add_rod (const Tracing *tracing, Span rod)
{
  float a, b;
  int   first = 0, end = rod.count;

  fit_girth (rod, &a, &b);
  while (first < end && a + b * (float) first > WIDEST_WIRE)
    first++;
  while (end > first && a + b * (float) (end - 1) > WIDEST_WIRE)
    end--;
  if (end - first < rod.count && end - first < SHORTEST_PART)
    first = end = 0;
  else if (rod.count - (end - first) < SHORTEST_PART)
    {
      first = 0;
      end = rod.count;
    }

  interpolate_gaps (rod);
  smooth (rod);
  for (int i = FOOT; i < rod.count - FOOT; i++)
    if ((i < first || i >= end) && a + b * (float) i < WIDEST_PLAIN_ROD)
      g_array_append_vals (tracing->wires->rods,
                           &(DwCrack){ (int) rod.stations[i].at[0],
                                       (int) rod.stations[i].at[1] },
                           1);
  if (first == end)
    return;

  dw_footprint_add (&tracing->footprint, rod.stations + first, end - first,
                    a + b * (float) first, b);
  if (first > 0)
    add_fork (tracing, rod, --first, -1);
  if (end < rod.count)
    add_fork (tracing, rod, end++, 1);

  DwLine line =
      make_line (tracing->footprint.tracker.scene,
                 (Span){ rod.stations + first, end - first }, tracing->kind);

  line.is_closed = end - first == rod.count && is_ring (rod);
  g_array_append_val (tracing->traced, line);
}

static gboolean
is_hidden (const DwWires *wires, const DwLinePoint *point)
{
  const DwScene *bare = wires->bare;
  const size_t   pixel =
      dw_scene_clamped_index (bare, (int) point->x, (int) point->y);

  const float nearness = dw_scene_nearness (bare, point->z);

  return !(wires->mask[pixel] & DW_WIRE_HOLE) &&
         dw_covers_rod (bare, pixel,
                        nearness - SUNK * dw_pixel_nearness (bare, nearness));
}

static DwLineEnd
kind_of_end (const DwWires *wires, const DwLinePoint *end,
             const DwLinePoint *inner)
{
  const DwScene *bare = wires->bare;
  const DwCrack  beyond = { (int) floorf (2.0f * end->x - inner->x),
                            (int) floorf (2.0f * end->y - inner->y) };

  if (!dw_pixel_exists (bare, beyond))
    return DW_END_BORDER;
  return is_hidden (wires, end) || wires->mask[dw_crack_pixel (bare, beyond, 0)]
             ? DW_END_JOINED
             : DW_END_LOOSE;
}

/* Appends the parts that no solid thing hides. */
static void
add_visible_parts (const DwWires *wires, const DwLine *whole, GArray *lines)
{
  const int count = dw_line_count (whole);

  for (int first = 0, end; first < count; first = end + 1)
    {
      for (end = first;
           end < count && !is_hidden (wires, dw_line_point (whole, end));)
        end++;
      if (end - first < 2)
        continue;

      const int from = MAX (first - OVERLAP, 0),
                to = MIN (end + OVERLAP, count);
      DwLine part = dw_line_new (to - from);

      g_array_append_vals (part.points, dw_line_point (whole, from), to - from);
      part.is_closed = whole->is_closed && end - first == count;
      part.ends[0] = kind_of_end (wires, dw_line_point (whole, from),
                                  dw_line_point (whole, from + 1));
      part.ends[1] = kind_of_end (wires, dw_line_point (whole, to - 1),
                                  dw_line_point (whole, to - 2));
      g_array_append_val (lines, part);
    }
}

static gboolean
trace_rods (const Tracing *tracing, const GArray *seeds, DwJob *job,
            GError **error)
{
  g_autoptr (GArray) track = g_array_new (FALSE, FALSE, sizeof (DwStation));

  for (guint i = 0; i < seeds->len && dw_job_continues (job, NULL); i++)
    if (dw_track_rod (&tracing->footprint.tracker,
                      &g_array_index (seeds, DwSeed, i), track))
      add_rod (tracing, (Span){ (DwStation *) track->data, (int) track->len });
  return dw_job_continues (job, error);
}

/* Without silhouettes, a wire is still the border of its ID. */
static DwLineKind
kind_of_wires (const DwScene *scene, const DwLineRules *rules)
{
  if (rules->drawn[DW_LINE_SILHOUETTE])
    return DW_LINE_WIRE;
  return rules->drawn[DW_LINE_ID] && scene->id_maps[DW_ROLE_ID] ? DW_LINE_ID
                                                                : DW_LINE_NONE;
}

gboolean
dw_wires_find (DwWires *wires, const DwScene *scene, gboolean is_blurred,
               const DwLineRules *rules, GArray *lines, DwJob *job,
               GError **error)
{
  wires->bare = dw_scene_derive ((DwScene *) scene);
  wires->rods = g_array_new (FALSE, FALSE, sizeof (DwCrack));
  wires->forks = g_array_new (FALSE, FALSE, sizeof (DwFork));

  const DwLineKind kind = kind_of_wires (scene, rules);

  /* Blurred depth shows no wires, but its ringing can pass for them. */
  if (is_blurred)
    return TRUE;

  g_autoptr (GArray) seeds =
      dw_seeds_find (scene, rules->step_threshold, job, error);

  if (!seeds || seeds->len == 0)
    return seeds != NULL;

  g_autofree guint8 *flags = dw_alloc (dw_scene_size (scene), 1, error);
  g_autoptr (GArray) tinted = g_array_new (FALSE, FALSE, sizeof (DwCrack));
  g_autoptr (GArray) traced = dw_lines_new ();
  const Tracing      tracing = {
         { { scene, rules->step_threshold, flags }, tinted }, wires, traced, kind
  };

  if (!flags || !dw_memory_expect (seeds->len, BYTES_PER_SEED, error))
    return FALSE;
  memset (flags, 0, dw_scene_size (scene));
  if (!trace_rods (&tracing, seeds, job, error))
    return FALSE;
  if (traced->len == 0)
    return TRUE;

  dw_wires_join (traced, scene);
  dw_footprint_add_knots (&tracing.footprint, traced);
  for (size_t i = 0, size = dw_scene_size (scene); i < size; i++)
    flags[i] &= DW_WIRE_TINTED | DW_WIRE_HOLE | DW_WIRE_COVERING;
  wires->mask = g_steal_pointer (&flags);
  if (!dw_wires_erase (scene, wires->mask, tinted, wires->bare, wires->id_maps,
                       job, error))
    return FALSE;

  for (guint i = 0; kind != DW_LINE_NONE && i < traced->len; i++)
    add_visible_parts (wires, &g_array_index (traced, DwLine, i), lines);
  return TRUE;
}

void
dw_wires_keep_depth (DwWires *wires)
{
  dw_scene_take_normal (wires->bare, NULL);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      dw_scene_use_id_map (wires->bare, role, NULL);
      g_clear_pointer (&wires->id_maps[role].ids, g_free);
    }
}

void
dw_wires_clear (DwWires *wires)
{
  g_clear_pointer (&wires->bare, dw_scene_unref);
  g_clear_pointer (&wires->mask, g_free);
  g_clear_pointer (&wires->rods, g_array_unref);
  g_clear_pointer (&wires->forks, g_array_unref);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    g_clear_pointer (&wires->id_maps[role].ids, g_free);
}
