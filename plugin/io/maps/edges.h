/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a map shows a picture: both have edges in the same places. */
#pragma once

#include "core/scene/pass.h"

#define DW_EDGE_CELLS 64 /* a side */

/* A pass with this many pixels a side has all that is looked at. */
#define DW_EDGE_SAMPLES (4 * DW_EDGE_CELLS)

/* For each cell of a pass's frame, how its edges differ from those round it. */
typedef struct
{
  DwVec3 cells[DW_EDGE_CELLS * DW_EDGE_CELLS];
} DwEdges;

/* Of the pass as it would be after the turn. Free it with g_free. */
DwEdges *dw_edges_new (const DwPass *pass, DwTurn turn);

/* A correlation: within 0.1 of 0 for pictures of different things. */
double dw_edges_agreement (const DwEdges *one, const DwEdges *other);
