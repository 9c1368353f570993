/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Borders that are painted on a surface, fitted in among the lines that its
 * shape has. */
#pragma once

#include "effects/outline/find/cracks.h"

/* Pixel sizes are given for a frame of this height. */
#define DW_MARKS_HEIGHT 720.0f

/* How many times larger they are here. The pixels themselves set a floor. */
static inline float
dw_marks_scale (const DwScene *scene)
{
  return dw_clamp (dw_scene_frame_height (scene) / DW_MARKS_HEIGHT, 1.0f, 8.0f);
}

/* Whether a pixel shows a surface's own paint: no sky and no wire. */
static inline gboolean
dw_shows_paint (const DwCracks *cracks, size_t pixel)
{
  return !dw_is_sky (cracks->scene->depth[pixel]) &&
         !(cracks->is_wire && cracks->is_wire[pixel]);
}

/* Whether a line or an undrawn step runs along a crack. */
static inline gboolean
dw_crack_is_taken (const DwCracks *cracks, DwCrack crack)
{
  return (dw_crack_bits (cracks, crack) & (DW_CRACK_KIND | DW_CRACK_STEP)) != 0;
}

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
