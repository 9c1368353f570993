/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How crowded the page is to either side of a line. */
#pragma once

#include "effects/outline/inker/grid.h"

typedef struct
{
  DwGrid   grid;
  float   *ranks;    /* of each spot, from 0 to 1: how much its line matters */
  DwPoint *tangents; /* of each spot */
  guint8  *is_inked; /* of each spot: whether it is a neighbour; at first all */

  /* A summed-area table of the ink, in square cells of `cell` pixels. */
  double *sums;
  int     cell, columns, rows;
} DwCrowding;

gboolean dw_crowding_init (DwCrowding *crowding, const DwInking *inking,
                           GError **error);
void     dw_crowding_clear (DwCrowding *crowding);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwCrowding, dw_crowding_clear)

static inline const DwLinePoint *
dw_crowding_point (const DwCrowding *crowding, guint32 spot)
{
  return dw_grid_point (&crowding->grid, &crowding->grid.spots[spot]);
}

/* How much room a spot is due, in proportion to others. */
float dw_crowding_claim (const DwCrowding *crowding, guint32 spot);

/* At every how many points a line's surroundings are worth measuring. */
int dw_crowding_stride (const DwLine *line);

/* The ink beside a spot, per area; overlaps add up. `side` is 0 or 1. */
float dw_crowding_cover (const DwCrowding *crowding, guint32 spot, int side);

typedef struct
{
  guint32 spot; /* 0 if there is none */
  float   gap;  /* in pixels; infinite if there is none */
} DwNeighbor;

/* The next line within `sight` pixels that runs alongside. One so close that
 * the two are drawn as one does not count, nor does one far behind. */
DwNeighbor dw_crowding_neighbor (const DwCrowding *crowding, guint32 spot,
                                 int side, float sight);
