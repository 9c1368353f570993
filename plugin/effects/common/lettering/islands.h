/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Small areas that are lighter or darker than all round them. */
#pragma once

#include "core/scene/scene.h"

/* A code is the logarithm of a colour channel, so that a contrast is a
 * difference, and much the same in any light. */
#define DW_NO_PAINT 0 /* the code of the sky, and of both sides of a step */

typedef struct
{
  const DwScene *scene;
  const DwColor *colors;
  guint8        *codes[3]; /* red, green and blue */
  float          scale;    /* pixels to one of a frame that is 1280 long */
  int            fringe;   /* pixels over which a mark's edge may be blurred */
  float          least_contrast; /* in codes */
} DwPaint;

#define DW_LONGEST_RUN 160.0f /* pixels, times the scale */

/* All that lies beyond `level` in one channel, and hangs together. */
typedef struct
{
  int channel, level;
  int sign;                     /* 1 if it lies above, and −1 if below */
  int left, top, right, bottom; /* its outermost pixels */
  int peak, peak_x, peak_y;     /* its farthest code, times `sign` */
  int area, perimeter;
  int n_runs, n_holes; /* a run is a stretch of one row */

  gboolean is_broad; /* one of its rows is longer than DW_LONGEST_RUN */
} DwIsland;

/* 1 above a level, −1 below it, and 0 where there is no paint. */
static inline int
dw_side_of_level (guint8 code, guint8 level)
{
  return 2 * (code > level) - (code != DW_NO_PAINT);
}

static inline size_t
dw_island_peak (const DwIsland *island, const DwPaint *paint)
{
  return dw_scene_index (paint->scene, island->peak_x, island->peak_y);
}

typedef void (*DwIslandFunc) (const DwIsland *island, gpointer data);

/* Calls `func` for each island at a level, on either side of it, that is not
 * broad. */
void dw_islands_visit (const DwPaint *paint, int channel, int level,
                       DwIslandFunc func, gpointer data);
