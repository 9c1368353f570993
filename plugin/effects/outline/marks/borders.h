/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Borders that are painted on a surface, fitted in among the lines that its
 * shape has. */
#pragma once

#include "effects/outline/marks/surface.h"

typedef enum
{
  DW_BORDER_NONE,
  DW_BORDER_WEAK, /* drawn only as a part of a border that is mostly strong */
  DW_BORDER_STRONG,
} DwBorder;

typedef struct
{
  /* Fills two DwBorders for each pixel of a row, which start as none, as in
   * DwCracks.map. Runs on many threads. */
  void (*find_row) (const DwCracks *cracks, int y, guint8 *borders,
                    gconstpointer data);
  gconstpointer data;

  DwLineKind kind;
  float      least_size; /* pixels across, of one that joins no two lines */
  float good_share; /* of a short one, that must be strong and clear of lines */

  /* Only borders that close, or nearly, count, and are helped by their
   * neighbours. */
  gboolean is_for_shapes;
} DwBorderSource;

/* Marks in `marked` the borders that double no line of either, and carries
 * them on to the lines that they run into. The two may be the same. */
gboolean dw_borders_mark (const DwCracks *cracks, const DwBorderSource *source,
                          DwCracks *marked, DwJob *job, GError **error);
