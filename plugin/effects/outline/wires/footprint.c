/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/wires/footprint.h"

#define TINT_REACH                                                             \
  0.9f                   /* pixels beyond a wire that anti-aliasing spreads to \
                          */
#define STAMP_REACH 3    /* pixels that hold that and half the widest wire */
#define LARGEST_KNOT 128 /* pixels */
#define LONGEST_CRUMB 64 /* points; a longer line merely runs behind a wire */

static void
tint (const DwFootprint *footprint, DwCrack pixel, float nearness)
{
  const DwScene *scene = footprint->tracker.scene;

  if (!dw_pixel_exists (scene, pixel))
    return;

  guint8 *flags = &footprint->tracker.flags[dw_crack_pixel (scene, pixel, 0)];

  if (!(*flags & DW_WIRE_TINTED))
    g_array_append_val (footprint->tinted, pixel);
  *flags |= DW_WIRE_TINTED | (*flags & DW_WIRE_EARLIER ? DW_WIRE_CROSSED : 0);
  if (dw_covers_rod (scene, dw_crack_pixel (scene, pixel, 0), nearness))
    *flags |= DW_WIRE_COVERING;
}

static void
flag_pixels (const DwFootprint *footprint, const DwStation *station,
             float girth)
{
  const DwRun *run = &station->run;
  const float  reach = 0.5f * girth + TINT_REACH;
  const int    x = (int) floorf (station->at[0]),
            y = (int) floorf (station->at[1]);

  for (int row = y - STAMP_REACH; row <= y + STAMP_REACH; row++)
    for (int column = x - STAMP_REACH; column <= x + STAMP_REACH; column++)
      if (dw_length ((float) column + 0.5f - station->at[0],
                     (float) row + 0.5f - station->at[1]) <= reach)
        tint (footprint, (DwCrack){ column, row }, run->nearness);
  for (int i = 0; i < run->length; i++)
    tint (footprint, dw_crack_along (run->start, i), run->nearness);
  dw_run_flag (&footprint->tracker, run, DW_WIRE_HOLE, 0);
}

void
dw_footprint_add (const DwFootprint *footprint, const DwStation *stations,
                  int count, float girth, float widening)
{
  const guint first = footprint->tinted->len;

  for (int i = 0; i < count; i++)
    flag_pixels (footprint, &stations[i], girth + widening * (float) i);
  for (guint i = first; i < footprint->tinted->len; i++)
    footprint->tracker.flags[dw_crack_pixel (
        footprint->tracker.scene, g_array_index (footprint->tinted, DwCrack, i),
        0)] |= DW_WIRE_EARLIER;
}

static gboolean
is_beside_wire (const DwTracker *tracker, DwCrack pixel)
{
  guint flags = 0;

  for (int i = 0; i < 9; i++)
    flags |= tracker->flags[dw_scene_clamped_index (
        tracker->scene, pixel.x + i % 3 - 1, pixel.y + i / 3 - 1)];
  return (flags & DW_WIRE_TINTED) != 0;
}

/* Such as a knob on the end of a wire. */
static gboolean
is_inside_body (const DwScene *scene, DwCrack pixel, float nearness)
{
  for (int i = 0; i < 9; i++)
    if (!dw_covers_rod (scene,
                        dw_scene_clamped_index (scene, pixel.x + i % 3 - 1,
                                                pixel.y + i / 3 - 1),
                        nearness))
      return FALSE;
  return TRUE;
}

/* Where wires meet, their pixels make no run. Such a knot is a patch at their
 * depth that lies wholly beside them. */
typedef struct
{
  float    nearness;
  DwCrack  pixels[LARGEST_KNOT];
  int      count;
  guint    flags;    /* of any of its pixels */
  gboolean is_solid; /* it is part of something else */
} Knot;

static void
grow_knot (const DwTracker *tracker, Knot *knot, DwCrack pixel)
{
  const DwScene *scene = tracker->scene;

  if (knot->is_solid || !dw_pixel_exists (scene, pixel))
    return;

  const size_t index = dw_crack_pixel (scene, pixel, 0);

  if (tracker->flags[index] & DW_WIRE_HOLE ||
      !dw_covers_rod (scene, index, knot->nearness))
    return;

  knot->is_solid =
      knot->count == LARGEST_KNOT || !is_beside_wire (tracker, pixel);
  if (!knot->is_solid)
    {
      knot->pixels[knot->count++] = pixel;
      knot->flags |= tracker->flags[index];
      tracker->flags[index] |= DW_WIRE_HOLE;
    }
}

static void
add_knot (const DwFootprint *footprint, DwCrack seed, float nearness)
{
  const DwTracker *tracker = &footprint->tracker;
  const DwScene   *scene = tracker->scene;
  Knot             knot = { nearness };

  grow_knot (tracker, &knot, seed);
  for (int next = 0; next < knot.count; next++)
    for (int i = 0; i < 4; i++)
      grow_knot (tracker, &knot,
                 dw_crack_along ((DwCrack){ knot.pixels[next].x,
                                            knot.pixels[next].y, i / 2 },
                                 i % 2 ? 1 : -1));

  for (int i = 0; i < knot.count && !(knot.flags & DW_WIRE_CROSSED); i++)
    knot.is_solid |= is_inside_body (scene, knot.pixels[i], nearness);
  for (int i = 0; i < knot.count; i++)
    if (knot.is_solid)
      tracker->flags[dw_crack_pixel (scene, knot.pixels[i], 0)] &=
          ~DW_WIRE_HOLE;
    else
      tint (footprint, knot.pixels[i], nearness);
}

void
dw_footprint_add_knots (const DwFootprint *footprint, const GArray *wires)
{
  const DwScene *scene = footprint->tracker.scene;

  for (guint i = 0; i < wires->len; i++)
    {
      const DwLine *line = &g_array_index (wires, DwLine, i);

      for (int j = 0; j < dw_line_count (line); j++)
        for (int k = 0; k < 9; k++)
          {
            const DwLinePoint *point = dw_line_point (line, j);

            add_knot (footprint,
                      (DwCrack){ (int) point->x + k % 3 - 1,
                                 (int) point->y + k / 3 - 1 },
                      dw_scene_nearness (scene, point->z));
          }
    }
}

static gboolean
is_crumb (const guint8 *mask, const DwScene *scene, const DwLine *line)
{
  for (int i = 0; i < dw_line_count (line); i++)
    {
      const DwLinePoint *point = dw_line_point (line, i);
      guint              flags = 0;

      for (int j = 0; j < 4; j++)
        flags |=
            mask[dw_scene_clamped_index (scene, (int) (point->x - 0.5f) + j % 2,
                                         (int) (point->y - 0.5f) + j / 2)];
      if (!flags || point->kind == DW_LINE_WIRE)
        return FALSE;
    }
  return dw_line_count (line) <= LONGEST_CRUMB;
}

void
dw_footprint_adopt_crumbs (const guint8 *mask, const DwScene *scene,
                           GArray *lines)
{
  for (guint i = 0; mask && i < lines->len; i++)
    {
      const DwLine  *line = &g_array_index (lines, DwLine, i);
      const gboolean is_taken = is_crumb (mask, scene, line);

      for (int j = 0; is_taken && j < dw_line_count (line); j++)
        {
          dw_line_point (line, j)->kind = DW_LINE_WIRE;
          dw_line_point (line, j)->owner_side = 0;
        }
    }
}
