/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A set's lines, and the gaps between those that run the same way. */
#pragma once

#include "effects/common/points.h"
#include "effects/tone/hatch/set.h"

#define DW_OPEN_GAP 2.0f /* spacings, past which a line has no neighbour */

typedef struct
{
  DwPoint at, way;
  float   room; /* the width of the strip of paper that is nearest to it */
  int     end;  /* one past its line's last point */
} DwStreamPoint;

/* One line after another, each of at least two points. */
typedef struct
{
  const DwStrokeSet *set;
  DwStreamPoint     *points;
  int                count, capacity;

  /* Square bins list their points, the newest first. */
  int   columns, rows;
  float per_pixel;
  int  *heads, *links;
} DwStreamlines;

gboolean dw_streamlines_init (DwStreamlines *lines, const DwStrokeSet *set,
                              GError **error);
void     dw_streamlines_clear (DwStreamlines *lines);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwStreamlines, dw_streamlines_clear)

/* The count must be below the capacity. */
void dw_streamlines_push (DwStreamlines *lines, DwStreamPoint point);

/* Lowers the count, and leaves the points in the array. */
void dw_streamlines_pop_to (DwStreamlines *lines, int count);

/* To the nearest line and the one beyond, on the left and on the right. */
typedef struct
{
  float inner[2], outer[2];
} DwGaps;

/* No more than `reach`. The points from `own` up to `end` are left out. */
DwGaps dw_streamlines_gaps (const DwStreamlines *lines, DwPoint at, DwPoint way,
                            float reach, int own, int end);

/* In spacings: to the nearest line, and as the mean of the gaps round it. */
typedef struct
{
  float nearest, mean;
} DwRoom;

gboolean dw_streamlines_have_room (const DwStreamlines *lines, DwPoint at,
                                   DwPoint way, DwRoom room);

/* Sets each point's `room`, once all lines are there. */
void dw_streamlines_measure (const DwStreamlines *lines);
