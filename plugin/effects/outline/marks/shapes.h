/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Closed borders that are drawn for the company that they keep. */
#pragma once

#include "effects/outline/find/corner.h"

typedef struct
{
  guint    start; /* among the arms */
  int      count;
  DwBox    box;
  float    good_share; /* of its cracks, that are strong and clear of lines */
  gboolean is_drawn;
} DwShape;

/* Marks the DwShapes that are drawn, the other letters of their words, and the
 * holes in them all. They are sorted by the tops of their boxes. */
void dw_shapes_mark (GArray *shapes, const GArray *arms, DwLineKind kind,
                     DwCracks *marked, DwJob *job);
