/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A stretched depth map keeps the order of its depths, but not their relief:
 * neither its ends are known, nor whether z or 1/z runs evenly between them. */
#pragma once

#include "decode/normal/fit.h"

/* Fits with the relief that suits the normals best. `is_reciprocal` says that
 * the map was read as disparity. The camera stays as it was. */
DwNormalFit dw_normal_fit_relief (const DwSlopeProbes *probes,
                                  DwNormalFit start, gboolean is_reciprocal);

typedef enum
{
  DW_EDGES_UNCLEAR,
  DW_EDGES_FOREIGN,
  DW_EDGES_OWN,
} DwEdgeMatch;

/* Whether the pass has an edge where the depth has a step, as it must in any
 * space and with any relief if both show one frame. */
DwEdgeMatch dw_normal_match_edges (const DwScene        *scene,
                                   const DwNormalSource *source);
