/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Depth from a pass of positions. */
#pragma once

#include <glib.h>

typedef struct
{
  int    width, height;
  int    channels; /* X, Y and Z, and maybe more */
  float *samples;  /* 0, 0, 0 where a ray hit nothing */
  double pixel_aspect;
} DwPositions;

typedef struct
{
  double rows[3][4]; /* from a position to right, up and ahead */
  /* In pixel heights: the focal length, which is NaN if unknown or not in
   * perspective, and the picture's centre, right of the optical axis and above.
   */
  double focal, centre[2];
} DwViewpoint;

/* Finds the perspective camera that sees each position at its pixel. Fails if
 * there is none, or many, as for one flat wall. */
gboolean dw_positions_fit (const DwPositions *positions, DwViewpoint *view);

/* Overwrites the first samples with one depth a pixel, or NaN. `coverage` is
 * the picture's alpha, or NULL. */
void dw_positions_to_depth (const DwPositions *positions,
                            const DwViewpoint *view, const float *coverage);
