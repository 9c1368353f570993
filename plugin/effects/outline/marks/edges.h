/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The edges of broad areas of paint, in the picture that dw_paint_of gives. */
#pragma once

#include "effects/outline/find/cracks.h"

typedef struct
{
  DwLineKind kind;
  float      least_contrast;
  float      least_size;  /* as in DwBorderSource */
  float      least_width; /* pixels; of a shape's strokes */
} DwEdgeRules;

/* As dw_borders_mark. */
gboolean dw_paint_edges_mark (const DwCracks *cracks, DwEdgeRules rules,
                              DwCracks *marked, DwJob *job, GError **error);

/* A DwLocator for them. */
DwCrossing dw_locate_paint_edge (const DwCracks *cracks, DwCrack crack,
                                 gconstpointer data);
