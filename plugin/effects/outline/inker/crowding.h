/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How crowded the page is to either side of a line. */
#pragma once

#include "effects/outline/inker/grid.h"

typedef struct
{
  DwGrid   grid;
  float   *ranks;    /* of each spot, from 0 to 1: how much its line matters */
  DwPoint *tangents; /* of each spot */

  /* A summed-area table of the ink, in square cells of `cell` pixels. */
  double *sums;
  int     cell, columns, rows;
} DwCrowding;

/* One side of a point. */
typedef struct
{
  float cover; /* the ink that lies there, per area; overlaps add up */

  /* Pixels to the next line that runs alongside, or infinite; and how much of
   * the room between them is this one's due. */
  float gap, due;
} DwSide;

gboolean dw_crowding_init (DwCrowding *crowding, const DwInking *inking,
                           GError **error);
void     dw_crowding_clear (DwCrowding *crowding);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwCrowding, dw_crowding_clear)

/* Reads the widths of other lines too. */
void dw_crowding_measure (const DwCrowding *crowding, int line, int index,
                          DwSide sides[2]);
