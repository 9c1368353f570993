/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A step is a crest of the depth's slope, as in Canny's edge detector, that
 * levels out on both sides. A floor does not. */
#include "config.h"

#include "decode/border/contour.h"

#include <stdlib.h>

#include "core/memory.h"

/* The least step: a share of the range, and of the nearer side's nearness. */
#define LEAST_STEP 0.07f
#define LEAST_SHARE 0.08f

/* A matte vouches for its rim, so it needs less. */
#define LEAST_MATTE_STEP 0.02f

#define LEVELLED 0.15f /* a ramp ends at this share of its steepest slope */

/* The slope is a central difference, so the first pixel may rise by more. */
#define FIRST_RISE 1.3f

/* In units: the longest half of a ramp, and how far a depth map's step may lie
 * from a matte's rim. */
#define LONGEST_RAMP 16.0f
#define MATTE_REACH 24.0f
#define RIM_TAPS 7 /* a side of the square in which that is sought */

/* Each pixel mixes two surfaces at most. So a step gives way to one that is
 * this many times as high, in its own square of so many units or the next. */
#define MAJOR 2.0f
#define RIVAL_SQUARE 24.0f

typedef struct
{
  float x, y;
} Slope;

static inline Slope
slope_at (const DwCells *cells, int x, int y)
{
  return (Slope){
    0.5f * (dw_cells_at (cells, x + 1, y) - dw_cells_at (cells, x - 1, y)),
    0.5f * (dw_cells_at (cells, x, y + 1) - dw_cells_at (cells, x, y - 1))
  };
}

static inline float
along (const DwCells *cells, int x, int y, Slope way, float distance)
{
  return dw_cells_between (cells, (float) x + way.x * distance,
                           (float) y + way.y * distance);
}

/* Pixels to where a ramp levels out, up (`sign` 1) or down; 0 if it does not.
 */
static float
ramp_length (const DwCells *nearness, int x, int y, Slope way, float sign,
             float steepest, float unit)
{
  float last = dw_cells_at (nearness, x, y);

  for (int i = 1; (float) i <= LONGEST_RAMP * unit; i++)
    {
      const float next = along (nearness, x, y, way, sign * (float) i);
      const float rise = sign * (next - last);

      if (rise > steepest * (i == 1 ? FIRST_RISE : 1.0f))
        return 0.0f;
      if (rise < LEVELLED * steepest)
        return (float) i;
      last = next;
    }
  return 0.0f;
}

static gboolean
find_step (const DwCells *nearness, int x, int y, float unit,
           DwContourPoint *point)
{
  const Slope slope = slope_at (nearness, x, y);
  const float steepest = sqrtf (slope.x * slope.x + slope.y * slope.y);

  if (!(steepest * LONGEST_RAMP * unit > LEAST_STEP))
    return FALSE;

  const Slope way = { slope.x / steepest, slope.y / steepest };
  const float up = ramp_length (nearness, x, y, way, 1.0f, steepest, unit);
  const float down =
      up > 0.0f ? ramp_length (nearness, x, y, way, -1.0f, steepest, unit) : 0;
  const float near = along (nearness, x, y, way, up);
  const float far = along (nearness, x, y, way, -down);

  *point = (DwContourPoint){
    x, y, near, far, dw_max (up, down), DW_FROM_DEPTH, way.x, way.y
  };
  return down > 0.0f && near - far > dw_max (LEAST_STEP, LEAST_SHARE * near) &&
         fabsf (dw_cells_at (nearness, x, y) - 0.5f * (near + far)) <
             dw_max (steepest, 0.3f * (near - far));
}

static inline gboolean
is_on_rim (const DwCells *matte, int x, int y)
{
  return dw_cells_at (matte, x, y) >= 0.5f &&
         dw_min (dw_min (dw_cells_at (matte, x - 1, y),
                         dw_cells_at (matte, x + 1, y)),
                 dw_min (dw_cells_at (matte, x, y - 1),
                         dw_cells_at (matte, x, y + 1))) < 0.5f;
}

typedef struct
{
  float levels[RIM_TAPS * RIM_TAPS];
  int   count;
} Side;

/* Of a side that is sorted. */
static float
quartile (const Side *side, int which)
{
  return side->levels[which * (side->count - 1) / 4];
}

/* The map's step may lie to either side of the rim, so each side's depth is
 * the quartile that is least like the other's. */
static DwContourPoint
measure_rim (const DwCells *nearness, const DwCells *matte, int x, int y,
             float unit)
{
  const int half = RIM_TAPS / 2;
  const int pace = MAX ((int) (MATTE_REACH * unit / (float) half), 1);
  Side      in = { .count = 0 }, out = { .count = 0 };

  for (int v = y - half * pace; v <= y + half * pace; v += pace)
    for (int u = x - half * pace; u <= x + half * pace; u += pace)
      {
        Side *side = dw_cells_at (matte, u, v) >= 0.5f ? &in : &out;

        side->levels[side->count++] = dw_cells_at (nearness, u, v);
      }
  if (out.count == 0) /* a gap that no tap has met */
    return (DwContourPoint){ x, y, .source = DW_FROM_NOTHING };

  qsort (in.levels, in.count, sizeof (float), dw_compare_floats);
  qsort (out.levels, out.count, sizeof (float), dw_compare_floats);

  const gboolean is_in_front = quartile (&in, 3) - quartile (&out, 1) >=
                               quartile (&out, 3) - quartile (&in, 1);
  const float near = quartile (is_in_front ? &in : &out, 3);
  const float far = quartile (is_in_front ? &out : &in, 1);

  if (!(near - far > LEAST_MATTE_STEP))
    return (DwContourPoint){ x, y, .source = DW_FROM_NOTHING };
  return (DwContourPoint){ x,
                           y,
                           near,
                           far,
                           0.5f * MATTE_REACH * unit,
                           is_in_front ? DW_FROM_MATTE : DW_FROM_HOLDOUT };
}

/* A matte's rim outranks any step of the depth. */
static float
rank_of (const DwContourPoint *point)
{
  return point->source == DW_FROM_MATTE || point->source == DW_FROM_HOLDOUT
             ? INFINITY
             : point->near - point->far;
}

static gboolean
drop_minor_steps (GArray *points, const DwCells *nearness, float unit,
                  GError **error)
{
  const int        side = (int) (RIVAL_SQUARE * unit);
  DwContourPoint  *all = (DwContourPoint *) points->data;
  g_auto (DwCells) ranks = { 0 };
  guint            kept = 0;

  if (!dw_cells_init (&ranks, nearness->width, nearness->height, side, error))
    return FALSE;
  for (guint i = 0; i < points->len; i++)
    {
      float *rank = dw_cells_address (&ranks, all[i].x / side, all[i].y / side);

      *rank = dw_max (*rank, rank_of (all + i));
    }

  for (guint i = 0; i < points->len; i++)
    {
      float rival = 0.0f;

      for (int j = 0; j < 9; j++)
        rival = dw_max (rival, dw_cells_at (&ranks, all[i].x / side + j % 3 - 1,
                                            all[i].y / side + j / 3 - 1));
      if (all[i].source != DW_FROM_DEPTH || MAJOR * rank_of (all + i) >= rival)
        all[kept++] = all[i];
    }
  g_array_set_size (points, kept);
  return TRUE;
}

GArray *
dw_contour_find (const DwCells *nearness, const DwCells *matte,
                 gboolean finds_steps, float unit, GError **error)
{
  g_autoptr (GArray) points =
      g_array_new (FALSE, FALSE, sizeof (DwContourPoint));

  for (int y = 0; y < nearness->height; y++)
    for (int x = 0; x < nearness->width; x++)
      {
        DwContourPoint point;

        if (matte->values && is_on_rim (matte, x, y))
          point = measure_rim (nearness, matte, x, y, unit);
        else if (!finds_steps || !find_step (nearness, x, y, unit, &point))
          continue;
        if (!dw_array_append (points, &point, error))
          return NULL;
      }
  return drop_minor_steps (points, nearness, unit, error)
             ? g_steal_pointer (&points)
             : NULL;
}
